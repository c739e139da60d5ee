//! The files in a class's zip, which is read in place.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use zip::ZipArchive;

use super::contents::{Contents, SharedFile};
use super::entry::{UploadEntry, is_litter, spelled_bytes};
use crate::grade::LEDGER_NAME;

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

fn list(archive: &ZipArchive<SharedFile>, root: &Path) -> Result<Vec<UploadEntry>, String> {
    if archive.len() > MAX_ENTRIES {
        return Err(format!(
            "it has more than {MAX_ENTRIES} entries, which is the limit: unpack it and name the folder"
        ));
    }
    if archive.has_duplicate_names() {
        return Err("two of its entries have one name: unpack it, keeping both".into());
    }
    let (mut entries, mut feedback_folders) = (Vec::new(), BTreeSet::new());
    for index in 0..archive.len() {
        let about = archive.by_index_data(index).map_err(|why| why.to_string())?;
        let mut path = match about.name() {
            Ok(name) if !name.contains(char::REPLACEMENT_CHARACTER) => name.into_owned(),
            _ => spelled_bytes(about.name_raw()),
        };
        let parts = path.split(['/', '\\']).filter(|part| !["", "."].contains(part));
        let mut parts: Vec<String> = parts.map(Into::into).collect();
        // Litter goes, but the folder that it is in may be all that shows a student.
        let litter = parts.iter().position(|part| is_litter(part));
        if let Some(at) = litter {
            if at > 0 && parts[at] == LEDGER_NAME {
                feedback_folders.insert(parts[..at].to_vec());
            }
            parts.truncate(at);
            path = parts.join("/") + "/";
        }
        if parts.is_empty() {
            continue;
        }
        let contents = if about.is_dir() || litter.is_some() {
            parts.push(String::new());
            Contents::empty_folder()
        } else {
            Contents::Packed { size: about.size(), archive: archive.clone(), index }
        };
        entries.push(UploadEntry::new(path, root, parts, contents));
    }
    entries.retain(|entry| !feedback_folders.contains(&entry.parts[..entry.parts.len() - 1]));
    // Only empty folders stay. Backwards, any other comes straight after something in it.
    entries.sort_by(|a, b| b.parts.cmp(&a.parts));
    entries.dedup_by(|folder, inner| match folder.parts.split_last() {
        Some((last, parents)) => last.is_empty() && inner.parts.starts_with(parents),
        None => false,
    });
    Ok(entries)
}
