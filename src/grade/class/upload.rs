//! What a teacher gives to be graded: files, folders and zips, wherever their bytes are.

use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{self, ZipProblem};
use super::contents::Contents;
use super::entry::{UploadEntry, spelled};
use super::litter::{is_litter, without_litter};
use super::naming::is_from_platform;
use crate::remedy::Obstacle;

/// A file or a folder. Its path is only a name: nothing is looked up in a file system.
///
/// A file that is in no folder, and whose name ends in `.zip`, is opened as the class's download.
#[derive(Clone, Debug)]
pub struct Upload {
    path: PathBuf,
    body: UploadBody,
}

#[derive(Clone, Debug)]
enum UploadBody {
    File(Contents),
    Folder(Vec<Upload>),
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
        Self { path: path.into(), body: UploadBody::File(Contents::lazy(size, open)) }
    }

    /// Something that cannot be read. Its owner's report says why.
    pub fn unreadable(path: impl Into<PathBuf>, why: impl Into<String>) -> Self {
        Self { path: path.into(), body: UploadBody::File(Contents::Unreadable(why.into())) }
    }

    /// A folder. The paths of what it holds start inside it: `ada.txt`, or `bob/out.txt`.
    pub fn folder(path: impl Into<PathBuf>, inside: impl IntoIterator<Item = Self>) -> Self {
        Self { path: path.into(), body: UploadBody::Folder(inside.into_iter().collect()) }
    }

    /// Whether a file or folder of this name is nobody's work, as `.git` and `Thumbs.db` are. Those
    /// are passed over, so they need not be fetched.
    pub fn is_litter(name: &str) -> bool {
        is_litter(name)
    }

    /// The file itself, unless this is a folder.
    pub(super) fn into_file(self) -> Option<UploadEntry> {
        match self.body {
            UploadBody::File(contents) => Some(UploadEntry::alone(&self.path, contents)),
            UploadBody::Folder(_) => None,
        }
    }

    /// All that it holds, in order. `is_alone` says that there is no other upload.
    pub(super) fn entries(self, is_alone: bool) -> Result<Vec<UploadEntry>, Obstacle> {
        let mut entries = match self.body {
            UploadBody::File(contents) => unpack(&self.path, contents, is_alone)
                .map_err(|why| format!("cannot read {}: {why}", self.path.display()))?,
            UploadBody::Folder(inside) => {
                without_litter(flatten(&self.path, Path::new(""), inside))
            }
        };
        entries.sort_by(|a, b| a.parts.cmp(&b.parts));
        Ok(entries)
    }
}

/// The entries of a class's zip, or else the file itself.
fn unpack(path: &Path, contents: Contents, is_alone: bool) -> Result<Vec<UploadEntry>, String> {
    let file = UploadEntry::alone(path, contents);
    let is_class_zip =
        file.name().to_lowercase().ends_with(".zip") && !is_from_platform(file.name());
    if !is_class_zip {
        let is_work = is_alone || !is_litter(file.name());
        return Ok(if is_work { vec![file] } else { Vec::new() });
    }
    match archive::entries(&file.contents, path) {
        Ok(entries) => Ok(entries),
        Err(ZipProblem::Refused(why)) => Err(why),
        Err(ZipProblem::Damaged(why)) if is_alone => Err(format!("{why}: download it again")),
        // Among other files, it is one student's.
        Err(ZipProblem::Damaged(_)) => Ok(vec![file]),
    }
}

/// The entries of the folder that lies at `way` inside `root`.
fn flatten(root: &Path, way: &Path, inside: Vec<Upload>) -> Vec<UploadEntry> {
    let mut entries = Vec::new();
    for Upload { path, body } in inside {
        let way = way.join(path);
        let mut parts: Vec<String> = way.iter().map(spelled).collect();
        let contents = match body {
            UploadBody::File(contents) => contents,
            UploadBody::Folder(inside) => {
                entries.extend(flatten(root, &way, inside));
                parts.push(String::new());
                Contents::empty_folder()
            }
        };
        entries.push(UploadEntry::new(spelled(root.join(way)), root, parts, contents));
    }
    entries
}
