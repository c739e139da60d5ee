//! Opens the zip that a student handed in. A zip inside that stays closed.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::sync::Arc;

use zip::ZipArchive;

use super::archive;
use super::contents::{Contents, SharedFile};
use super::entry::UploadEntry;

const MAX_BYTES: u64 = 64 << 20;
const MAX_UNPACKED_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 20_000;

thread_local! {
    /// The zip that this thread read last. To keep a whole class's open would take too much memory,
    /// and a student's files are read one after the other.
    static LAST: RefCell<Option<(Arc<Contents>, ZipArchive<SharedFile>)>> = const { RefCell::new(None) };
}

/// The files inside the file if it is a zip, and otherwise the file itself.
pub fn unpack(file: UploadEntry) -> Vec<UploadEntry> {
    if !file.name().to_lowercase().ends_with(".zip") {
        return vec![file];
    }
    entries(&file).unwrap_or_else(|why| {
        let why = format!("{} cannot be opened: {why}", file.original_name());
        vec![UploadEntry { contents: Contents::Unreadable(why), ..file }]
    })
}

fn entries(file: &UploadEntry) -> Result<Vec<UploadEntry>, String> {
    let over = |limit: String| Err(format!("it holds over {limit}, which is the limit"));
    if file.contents.size() > MAX_BYTES {
        return over(format!("{} MiB", MAX_BYTES >> 20));
    }
    let zip = Arc::new(file.contents.clone());
    let opened = open(&zip).map_err(|why| why.to_string())?;
    if opened.len() > MAX_ENTRIES {
        return over(format!("{MAX_ENTRIES} files"));
    }
    let mut entries = archive::list(&opened, &file.root)?;
    if entries.iter().map(|it| it.contents.size()).fold(0, u64::saturating_add) > MAX_UNPACKED_BYTES
    {
        return over(format!("{} MiB once it is unpacked", MAX_UNPACKED_BYTES >> 20));
    } else if entries.is_empty() {
        return Err("it has no file in it".into());
    }
    entries.sort_by(|a, b| a.parts.cmp(&b.parts));
    for entry in &mut entries {
        entry.path = format!("{}/{}", file.path, entry.parts.join("/"));
        entry.parts.splice(..0, file.parts.clone());
        entry.label.clone_from(&file.label);
        if let Contents::Packed { size, index, .. } = entry.contents {
            let zip = Arc::clone(&zip);
            let unpacked = move || {
                let packed = Contents::Packed { size, index, archive: open(&zip)? };
                packed.bytes().map_err(io::Error::other)
            };
            entry.contents = Contents::lazy(size, move || Ok(Cursor::new(unpacked()?)));
        }
    }
    Ok(entries)
}

fn open(zip: &Arc<Contents>) -> io::Result<ZipArchive<SharedFile>> {
    LAST.with_borrow_mut(|last| match last {
        Some((known, archive)) if Arc::ptr_eq(known, zip) => Ok(archive.clone()),
        _ => {
            let bytes = zip.bytes().map_err(io::Error::other)?;
            let archive = ZipArchive::new(SharedFile::new(Box::new(Cursor::new(bytes))))?;
            Ok(last.insert((Arc::clone(zip), archive)).1.clone())
        }
    })
}
