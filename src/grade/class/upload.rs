//! Lists the files in what a teacher gives to be graded: folders, a class's zip, or a student's own.

use std::cell::RefCell;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contents::{Archive, Contents, Opener};
use super::file::{
    StudentFile, escape_invalid, is_ignored, path_text, total_size, without_ignored,
};
use super::naming::is_from_platform;
use crate::input::extension::extension;

const MAX_ENTRIES: usize = 1_000_000;
/// The limits on a student's own zip.
const MAX_OWN_ENTRIES: usize = 20_000;
const MAX_OWN_BYTES: u64 = 64 << 20;
const MAX_OWN_UNPACKED_BYTES: u64 = 256 << 20;

thread_local! {
    /// The student's zip that this thread read last. To keep a whole class's open would take too
    /// much memory, and a student's files are read one after the other.
    static LAST: RefCell<Option<(Arc<Contents>, Archive)>> = const { RefCell::new(None) };
}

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

    /// A file of `size` bytes, which is opened each time that it is read. Only a zip needs to seek.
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

    /// The file itself, unless this is a folder.
    pub(super) fn as_file(&self) -> Option<StudentFile> {
        let (path, contents) = (&self.path, self.contents.clone()?);
        let folder = path.parent().unwrap_or(path);
        let parts = vec![path_text(path.file_name().unwrap_or_default())];
        Some(StudentFile::new(path_text(path), folder, parts, Some(contents)))
    }

    /// All that it holds, in order. `is_alone` says that there is no other upload.
    pub(super) fn files(&self, is_alone: bool) -> Result<Vec<StudentFile>, String> {
        let Some(file) = self.as_file() else {
            return Ok(without_ignored(self.flatten(&self.path, Path::new(""))));
        };
        if extension(file.name()) != "zip" || is_from_platform(file.name()) {
            return Ok(Vec::from_iter((is_alone || !is_ignored(file.name())).then_some(file)));
        }
        let files = match file.contents.open_as_zip() {
            Ok(zip) => list_zip(Arc::new(move || Ok(zip.clone())), &self.path),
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

/// The files in the zip at `root`.
fn list_zip(open: Opener<Archive>, root: &Path) -> Result<Vec<StudentFile>, String> {
    let archive = open().map_err(|why| why.to_string())?;
    if archive.len() > MAX_ENTRIES {
        let advice = "unpack it and name the folder";
        return Err(format!(
            "it has more than {MAX_ENTRIES} entries, which is the limit: {advice}"
        ));
    } else if archive.has_duplicate_names() {
        return Err("two of its entries have one name: unpack it, keeping both".into());
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|why| why.to_string())?;
        let path = entry.name().ok().filter(|name| !name.contains(char::REPLACEMENT_CHARACTER));
        let path = path.map_or_else(|| escape_invalid(entry.name_raw()), String::from);
        let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let parts = parts.map(Into::into).collect();
        let contents = Contents::Packed { size: entry.size(), archive: Arc::clone(&open), index };
        files.push(StudentFile::new(path, root, parts, (!entry.is_dir()).then_some(contents)));
    }
    Ok(without_ignored(files))
}

/// The files in a student's own zip, or else the file itself. A zip inside that stays closed.
pub fn unpack_own(file: StudentFile) -> Vec<StudentFile> {
    if extension(file.name()) != "zip" {
        return vec![file];
    }
    list_own_zip(&file).unwrap_or_else(|why| {
        let why = format!("{} cannot be opened: {why}", file.original_name());
        vec![StudentFile { contents: Contents::Unreadable(why), ..file }]
    })
}

fn list_own_zip(zip: &StudentFile) -> Result<Vec<StudentFile>, String> {
    let contents = Arc::new(zip.contents.clone());
    let open = move || {
        LAST.with_borrow_mut(|last| match last {
            Some((known, archive)) if Arc::ptr_eq(known, &contents) => Ok(archive.clone()),
            _ => Ok(last.insert((Arc::clone(&contents), contents.open_as_zip()?)).1.clone()),
        })
    };
    let over = |limit: String| Err(format!("it holds over {limit}, which is the limit"));
    if zip.contents.size() > MAX_OWN_BYTES {
        return over(format!("{} MiB", MAX_OWN_BYTES >> 20));
    } else if open().is_ok_and(|archive| archive.len() > MAX_OWN_ENTRIES) {
        return over(format!("{MAX_OWN_ENTRIES} files"));
    }
    let mut files = list_zip(Arc::new(open), &zip.root)?;
    if total_size(&files) > MAX_OWN_UNPACKED_BYTES {
        return over(format!("{} MiB once it is unpacked", MAX_OWN_UNPACKED_BYTES >> 20));
    }
    for file in &mut files {
        file.path = format!("{}/{}", zip.path, file.parts.join("/"));
        file.parts.splice(..0, zip.parts.clone());
        file.label.clone_from(&zip.label);
    }
    if files.is_empty() { Err("it has no file in it".into()) } else { Ok(files) }
}
