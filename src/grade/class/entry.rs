//! One file among all that were handed in.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::label::Label;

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
    /// What its name says, once that is known to be a platform's.
    pub label: Option<Label>,
}

impl UploadEntry {
    pub fn new(path: String, root: &Path, parts: Vec<String>, contents: Contents) -> Self {
        Self { path, root: root.into(), parts, contents, label: None }
    }

    /// A file that was given by itself.
    pub fn alone(path: &Path, contents: Contents) -> Self {
        let parts = vec![spelled(path.file_name().unwrap_or_default())];
        Self::new(spelled(path), path.parent().unwrap_or(path), parts, contents)
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    /// The name that the student gave the file.
    pub fn original_name(&self) -> &str {
        match &self.label {
            Some(Label { original, .. })
                if !original.is_empty() && self.name().ends_with(original) =>
            {
                original
            }
            _ => self.name(),
        }
    }

    /// The same without the `-1` of `Hanoi-1.java`, which Canvas adds to a second upload.
    pub fn name_before_renaming(&self) -> String {
        let name = self.original_name();
        if self.upload().is_some()
            && let Some((stem, extension)) = name.rsplit_once('.')
            && let Some((stem, number)) = stem.rsplit_once('-')
            && number.parse::<u8>().is_ok()
        {
            return format!("{stem}.{extension}");
        }
        name.into()
    }

    /// On Canvas, a number that grows with each upload.
    pub fn upload(&self) -> Option<u64> {
        self.label.as_ref()?.upload
    }

    /// On Blackboard and Brightspace, when it was handed in.
    pub fn attempt(&self) -> Option<&str> {
        self.label.as_ref()?.attempt.as_deref()
    }
}

impl AsRef<[String]> for UploadEntry {
    fn as_ref(&self) -> &[String] {
        &self.parts
    }
}

/// How many folders lie on the way to every one of these paths.
pub fn shared_folders(paths: &[impl AsRef<[String]>]) -> usize {
    let Some(first) = paths.first().map(AsRef::as_ref) else { return 0 };
    let is_shared = |&depth: &usize| {
        let mut paths = paths.iter().map(AsRef::as_ref);
        paths.all(|parts| parts.len() > depth + 1 && parts[depth] == first[depth])
    };
    (0..).take_while(is_shared).count()
}

/// A name as text.
pub fn spelled(name: impl AsRef<OsStr>) -> String {
    spelled_bytes(name.as_ref().as_encoded_bytes())
}

/// A byte that is not UTF-8 becomes `%E9`, so that different names stay different.
pub fn spelled_bytes(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}
