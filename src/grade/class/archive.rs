//! Lists the files in a class's zip or a student's own.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::contents::{Archive, Contents, Opener};
use super::file::{StudentFile, escape_invalid, without_ignored};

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

pub fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

/// The files in the zip at `root`.
pub fn list(open: &Opener<Archive>, root: &Path) -> Result<Vec<StudentFile>, String> {
    let archive = open().map_err(|why| why.to_string())?;
    if archive.len() > MAX_ENTRIES {
        return Err(format!(
            "it has more than {MAX_ENTRIES} entries, which is the limit: unpack it and name the folder"
        ));
    } else if archive.has_duplicate_names() {
        return Err("two of its entries have one name: unpack it, keeping both".into());
    }
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_data(index).map_err(|why| why.to_string())?;
        let path = match entry.name() {
            Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => name.into_owned(),
            _ => escape_invalid(entry.name_raw()),
        };
        let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let parts = parts.map(Into::into).collect();
        let contents = Contents::Packed { size: entry.size(), archive: Arc::clone(open), index };
        files.push(StudentFile::new(path, root, parts, (!entry.is_dir()).then_some(contents)));
    }
    Ok(without_ignored(files))
}

/// The files in a student's own zip, or else the file itself. A zip inside that stays closed.
pub fn unpack_own(file: StudentFile) -> Vec<StudentFile> {
    if !is_zip(file.name()) {
        return vec![file];
    }
    list_own(&file).unwrap_or_else(|why| {
        let why = format!("{} cannot be opened: {why}", file.original_name());
        vec![StudentFile { contents: Contents::Unreadable(why), ..file }]
    })
}

fn list_own(zip: &StudentFile) -> Result<Vec<StudentFile>, String> {
    let over = |limit: String| Err(format!("it holds over {limit}, which is the limit"));
    let open = cached_opener(Arc::new(zip.contents.clone()));
    if zip.contents.size() > MAX_OWN_BYTES {
        return over(format!("{} MiB", MAX_OWN_BYTES >> 20));
    } else if open().is_ok_and(|archive| archive.len() > MAX_OWN_ENTRIES) {
        return over(format!("{MAX_OWN_ENTRIES} files"));
    }
    let mut files = list(&open, &zip.root)?;
    if total_size(&files) > MAX_OWN_UNPACKED_BYTES {
        return over(format!("{} MiB once it is unpacked", MAX_OWN_UNPACKED_BYTES >> 20));
    } else if files.is_empty() {
        return Err("it has no file in it".into());
    }
    for file in &mut files {
        file.path = format!("{}/{}", zip.path, file.parts.join("/"));
        file.parts.splice(..0, zip.parts.clone());
        file.label.clone_from(&zip.label);
    }
    Ok(files)
}

pub fn total_size<'a>(files: impl IntoIterator<Item = &'a StudentFile>) -> u64 {
    files.into_iter().map(|file| file.contents.size()).fold(0, u64::saturating_add)
}

fn cached_opener(zip: Arc<Contents>) -> Opener<Archive> {
    Arc::new(move || {
        LAST.with_borrow_mut(|last| match last {
            Some((known, archive)) if Arc::ptr_eq(known, &zip) => Ok(archive.clone()),
            _ => Ok(last.insert((Arc::clone(&zip), zip.open_as_zip()?)).1.clone()),
        })
    })
}
