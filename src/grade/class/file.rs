//! A submitted file, the names that it goes by, and the files that are ignored.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::naming::label::{Label, Naming};
use crate::grade::LEDGER_NAME;

const EMPTY_FOLDER: &str = "this folder has no file in it";

/// A file, or a folder that has none.
#[derive(Clone, Debug)]
pub struct StudentFile {
    /// What marks call it: its path, inside the archive if it is in one.
    pub path: String,
    /// The folder or archive that it was found in.
    pub root: PathBuf,
    /// Its path from there. A folder ends in an empty part.
    pub parts: Vec<String>,
    pub contents: Contents,
    pub label: Label,
}

impl StudentFile {
    /// Without `contents`, it is a folder.
    pub fn new(path: String, root: &Path, parts: Vec<String>, contents: Option<Contents>) -> Self {
        let parts = parts.into_iter().chain(contents.is_none().then(String::new)).collect();
        let contents = contents.unwrap_or(Contents::Unreadable(EMPTY_FOLDER.into()));
        Self { path, root: root.into(), parts, contents, label: Label::default() }
    }

    /// Whether a platform named it.
    pub fn is_labelled(&self) -> bool {
        self.label.naming != Naming::Plain
    }

    pub fn name(&self) -> &str {
        self.parts.last().map_or("", String::as_str)
    }

    pub fn folders(&self) -> &[String] {
        &self.parts[..self.parts.len().saturating_sub(1)]
    }

    /// The name that the student gave the file.
    pub fn original_name(&self) -> &str {
        let original = &self.label.original;
        if !original.is_empty() && self.name().ends_with(original) { original } else { self.name() }
    }

    /// The same without the `-1` of `Hanoi-1.java`, which Canvas adds to a second upload.
    pub fn name_before_renaming(&self) -> String {
        let name = self.original_name();
        if self.label.upload.is_some()
            && let Some((stem, extension)) = name.rsplit_once('.')
            && let Some((stem, number)) = stem.rsplit_once('-')
            && number.parse::<u8>().is_ok()
        {
            return format!("{stem}.{extension}");
        }
        name.into()
    }

    /// Whether `wanted` is its path, the end of that, or the name that the student gave it.
    pub fn is_called(&self, wanted: &str) -> bool {
        let [path, wanted] = [&self.path, wanted].map(|it| it.to_lowercase().replace('\\', "/"));
        path.strip_suffix(&wanted).is_some_and(|front| front.is_empty() || front.ends_with('/'))
            || self.original_name().to_lowercase() == wanted
            || self.name_before_renaming().to_lowercase() == wanted
    }

    /// The shortest name that tells it from the student's other files.
    pub fn distinct_name(&self, files: &[Self]) -> String {
        let endings = (0..self.parts.len()).rev().map(|from| self.parts[from..].join("/"));
        let mut names = [self.original_name().to_owned()].into_iter().chain(endings);
        let is_taken =
            |name: &str| files.iter().any(|it| it.path != self.path && it.is_called(name));
        names.find(|name| !is_taken(name)).unwrap_or_else(|| self.parts.join("/"))
    }
}

pub fn total_size<'a>(files: impl IntoIterator<Item = &'a StudentFile>) -> u64 {
    files.into_iter().map(|file| file.contents.size()).fold(0, u64::saturating_add)
}

/// How many folders all of these files' paths start with.
pub fn shared_folders(files: &[StudentFile]) -> usize {
    common_prefix(files.iter().map(StudentFile::folders))
}

/// How many parts all of these paths start with.
pub fn common_prefix<'a>(paths: impl Iterator<Item = &'a [String]>) -> usize {
    let common = |a: &'a [String], b| &a[..a.iter().zip(b).take_while(|(a, b)| a == b).count()];
    paths.reduce(common).map_or(0, <[_]>::len)
}

pub fn path_text(path: impl AsRef<OsStr>) -> String {
    escape_invalid(path.as_ref().as_encoded_bytes())
}

/// A byte that is not UTF-8 becomes `%E9`, so that different names stay different.
pub fn escape_invalid(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    text
}

/// Whether a file or folder is hidden or a system's, and so nobody's work. The timestamp is nbgrader's.
pub fn is_ignored(name: &str) -> bool {
    let of_systems =
        ["timestamp.txt", "__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"];
    (name.starts_with('.') && name != "..")
        || name.starts_with("~$")
        || of_systems.iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// Sorts a folder's or a zip's files. It leaves out ignored files, folders of feedback, and the
/// entries for folders that have anything in them.
pub fn without_ignored(mut files: Vec<StudentFile>) -> Vec<StudentFile> {
    let ledgers = files.iter().filter(|it| it.name() == LEDGER_NAME && it.parts.len() > 1);
    let feedback: BTreeSet<_> = ledgers.map(|ledger| ledger.folders().to_vec()).collect();
    files.retain(|file| !feedback.contains(file.folders()));
    // An ignored file becomes the folder that it is in, since that may be all that shows a student.
    for file in &mut files {
        let Some(at) = file.parts.iter().position(|part| is_ignored(part)) else { continue };
        let path = file.path.strip_suffix(&file.parts[at..].join("/")).unwrap_or(&file.path);
        *file = StudentFile::new(path.into(), &file.root, file.parts[..at].to_vec(), None);
    }
    files.retain(|file| file.parts.iter().any(|part| !part.is_empty()));
    // Backwards, a folder that is not empty comes straight after something in it.
    files.sort_by(|a, b| b.parts.cmp(&a.parts));
    files.dedup_by(|file, inner| file.name().is_empty() && inner.parts.starts_with(file.folders()));
    files.sort_by(|a, b| a.parts.cmp(&b.parts));
    files
}
