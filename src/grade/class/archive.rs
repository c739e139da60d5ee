//! The files in a class's zip, which is read in place.

use std::io;
use std::path::Path;

use zip::ZipArchive;

use super::contents::{Contents, SharedFile};
use super::entry::{UploadEntry, is_litter};

const MAX_ENTRIES: usize = 20_000;
/// The most that an archive may hold, packed or unpacked.
const MAX_BYTES: u64 = 2 << 30;

/// Why an archive gives no entries.
pub enum ZipProblem {
    Damaged(io::Error),
    /// It is whole, but cannot be used. This says why, and what to do.
    Refused(String),
}

/// The entries of the zip file at `root`.
pub fn entries(zip: &Contents, root: &Path) -> Result<Vec<UploadEntry>, ZipProblem> {
    if zip.size() > MAX_BYTES {
        return Err(ZipProblem::Refused(too_large()));
    }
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

fn list(archive: &ZipArchive<SharedFile>, root: &Path) -> Result<Vec<UploadEntry>, String> {
    if archive.len() > MAX_ENTRIES {
        return Err(format!(
            "it has more than {MAX_ENTRIES} entries, which is the limit: unpack it and name the folder"
        ));
    }
    if archive.has_duplicate_names() {
        return Err("two of its entries have one name: unpack it, keeping both".into());
    }
    let (mut entries, mut total) = (Vec::new(), 0_u64);
    for index in 0..archive.len() {
        let about = archive.by_index_data(index).map_err(|why| why.to_string())?;
        let path =
            about.name().unwrap_or_else(|_| String::from_utf8_lossy(about.name_raw())).into_owned();
        let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let mut parts: Vec<String> = parts.map(Into::into).collect();
        total = total.saturating_add(about.size());
        if parts.is_empty() || parts.iter().any(|part| is_litter(part)) {
            continue;
        }
        let contents = if about.is_dir() {
            parts.push(String::new());
            Contents::empty_folder()
        } else {
            Contents::Packed { size: about.size(), archive: archive.clone(), index }
        };
        entries.push(UploadEntry { path, root: root.into(), parts, contents });
    }
    if total > MAX_BYTES {
        return Err(too_large());
    }
    // Only empty folders stay. Backwards, any other comes straight after something in it.
    entries.sort_by(|a, b| b.parts.cmp(&a.parts));
    entries.dedup_by(|folder, inner| match folder.parts.split_last() {
        Some((last, parents)) => last.is_empty() && inner.parts.starts_with(parents),
        None => false,
    });
    Ok(entries)
}

fn too_large() -> String {
    let limit = MAX_BYTES >> 30;
    format!("it holds more than {limit} GiB, which is the limit: unpack it and name the folder")
}
