//! What a teacher gives to be graded: files, folders and zips, wherever their bytes are.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{self, is_zip};
use super::contents::{Contents, Opener};
use super::file::{StudentFile, is_ignored, path_text, without_ignored};
use super::naming::is_from_platform;

/// A file or a folder. Its path is only a name: nothing is looked up in a file system.
///
/// A file that is in no folder, and whose name ends in `.zip`, is opened as the class's download.
#[derive(Clone, Debug)]
pub struct Upload {
    path: PathBuf,
    /// `None` for a folder.
    contents: Option<Contents>,
    inside: Vec<Self>,
}

impl Upload {
    /// A file in memory.
    pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes: Arc<[u8]> = bytes.into().into();
        Self::lazy_file(path, bytes.len() as u64, move || Ok(Cursor::new(Arc::clone(&bytes))))
    }

    /// A file of `size` bytes, which is opened each time that it has to be read. Only a zip needs
    /// to seek.
    pub fn lazy_file<R: Read + Seek + Send + 'static>(
        path: impl Into<PathBuf>,
        size: u64,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        let contents = Contents::File { size, open: Arc::new(move || Ok(Box::new(open()?))) };
        Self { contents: Some(contents), ..Self::folder(path, []) }
    }

    /// Something that cannot be read. Its owner's report says why.
    pub fn unreadable(path: impl Into<PathBuf>, why: impl Into<String>) -> Self {
        Self { contents: Some(Contents::Unreadable(why.into())), ..Self::folder(path, []) }
    }

    /// A folder. The paths of what it holds start inside it: `ada.txt`, or `bob/out.txt`.
    pub fn folder(path: impl Into<PathBuf>, inside: impl IntoIterator<Item = Self>) -> Self {
        Self { path: path.into(), contents: None, inside: inside.into_iter().collect() }
    }

    /// Whether a file or folder of this name is nobody's work, as `.git` and `Thumbs.db` are. Those
    /// are skipped, so they need not be fetched.
    pub fn is_ignored(name: &str) -> bool {
        is_ignored(name)
    }

    /// The file itself, unless this is a folder.
    pub(super) fn as_file(&self) -> Option<StudentFile> {
        let (path, contents) = (&self.path, self.contents.clone()?);
        let parts = vec![path_text(path.file_name().unwrap_or_default())];
        Some(StudentFile::new(
            path_text(path),
            path.parent().unwrap_or(path),
            parts,
            Some(contents),
        ))
    }

    /// All that it holds, in order. `is_alone` says that there is no other upload.
    pub(super) fn files(&self, is_alone: bool) -> Result<Vec<StudentFile>, String> {
        let Some(file) = self.as_file() else {
            return Ok(without_ignored(self.flatten(&self.path, Path::new(""))));
        };
        if !is_zip(file.name()) || is_from_platform(file.name()) {
            return Ok(Vec::from_iter((is_alone || !is_ignored(file.name())).then_some(file)));
        }
        let files = match file.contents.open_as_zip() {
            Ok(zip) => archive::list(&(Arc::new(move || Ok(zip.clone())) as Opener<_>), &self.path),
            Err(why) if is_alone => Err(format!("{why}: download it again")),
            // Among other files, a damaged zip is one student's.
            Err(_) => Ok(vec![file]),
        };
        files.map_err(|why| format!("cannot read {}: {why}", self.path.display()))
    }

    /// All that is in this folder, which lies at `folder` inside `root`.
    fn flatten(&self, root: &Path, folder: &Path) -> Vec<StudentFile> {
        let mut files = Vec::new();
        for child in &self.inside {
            let path = folder.join(&child.path);
            files.extend(child.flatten(root, &path));
            let (parts, contents) = (path.iter().map(path_text).collect(), child.contents.clone());
            files.push(StudentFile::new(path_text(root.join(path)), root, parts, contents));
        }
        files
    }
}
