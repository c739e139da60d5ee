//! The files in a class's zip, which is read in place.

use std::io;
use std::path::Path;

use zip::ZipArchive;

use super::contents::{Contents, SharedFile};
use super::entry::{UploadEntry, spelled_bytes};
use super::litter::without_litter;

const MAX_ENTRIES: usize = 1_000_000;

/// Why an archive gives no entries.
pub enum ZipProblem {
    Damaged(io::Error),
    /// It is whole, but cannot be used. This says why, and what to do.
    Refused(String),
}

/// The entries of the zip file at `root`.
pub fn entries(zip: &Contents, root: &Path) -> Result<Vec<UploadEntry>, ZipProblem> {
    let archive = open(zip).map_err(ZipProblem::Damaged)?;
    list(&archive, root).map_err(ZipProblem::Refused)
}

fn open(zip: &Contents) -> io::Result<ZipArchive<SharedFile>> {
    match zip {
        Contents::File { open, .. } => Ok(ZipArchive::new(SharedFile::new(open()?))?),
        Contents::Unreadable(why) => Err(io::Error::other(why.as_str())),
        Contents::Packed { .. } => Err(io::Error::other("it is inside another archive")),
    }
}

pub fn list(archive: &ZipArchive<SharedFile>, root: &Path) -> Result<Vec<UploadEntry>, String> {
    if archive.len() > MAX_ENTRIES {
        return Err(format!(
            "it has more than {MAX_ENTRIES} entries, which is the limit: unpack it and name the folder"
        ));
    }
    if archive.has_duplicate_names() {
        return Err("two of its entries have one name: unpack it, keeping both".into());
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let about = archive.by_index_data(index).map_err(|why| why.to_string())?;
        let path = match about.name() {
            Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => name.into_owned(),
            _ => spelled_bytes(about.name_raw()),
        };
        let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let mut parts: Vec<String> = parts.map(Into::into).collect();
        let contents = if about.is_dir() {
            parts.push(String::new());
            Contents::empty_folder()
        } else {
            Contents::Packed { size: about.size(), archive: archive.clone(), index }
        };
        entries.push(UploadEntry::new(path, root, parts, contents));
    }
    Ok(without_litter(entries))
}
