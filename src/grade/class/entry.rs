//! One file among all that were handed in.

use std::path::{Path, PathBuf};

use super::contents::Contents;

/// What systems leave behind, besides names that start with a dot.
const LITTER: [&str; 5] = ["__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"];

/// A file, or a folder that has none.
#[derive(Clone, Debug)]
pub struct UploadEntry {
    /// What marks call it: its path, inside the archive if it is in one.
    pub path: String,
    /// The folder or archive that it was found in.
    pub root: PathBuf,
    /// The way from there to it. An empty folder ends in an empty part.
    pub parts: Vec<String>,
    pub contents: Contents,
}

impl UploadEntry {
    /// A file that was given by itself.
    pub fn alone(path: &Path, contents: Contents) -> Self {
        let parts = vec![path.file_name().unwrap_or_default().to_string_lossy().into_owned()];
        let root = path.parent().unwrap_or(path).into();
        Self { path: path.display().to_string(), root, parts, contents }
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }
}

pub fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && name != "..")
        || name.starts_with("~$")
        || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}
