//! Recognises system files and other files that are no student's work.

use std::collections::BTreeSet;

use super::contents::Contents;
use super::entry::UploadEntry;
use crate::grade::LEDGER_NAME;

/// What systems leave behind, besides names that start with a dot. The timestamp is nbgrader's.
const LITTER: [&str; 6] =
    ["timestamp.txt", "__macosx", "__pycache__", "thumbs.db", "desktop.ini", "icon\r"];

pub fn is_litter(name: &str) -> bool {
    (name.starts_with('.') && name != "..")
        || name.starts_with("~$")
        || LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter))
}

/// Leaves out litter, folders of feedback, and folders that have anything in them.
pub fn without_litter(mut entries: Vec<UploadEntry>) -> Vec<UploadEntry> {
    let ledgers = entries.iter().filter(|it| it.name() == LEDGER_NAME && it.parts.len() > 1);
    let feedback: BTreeSet<_> = ledgers.map(|ledger| folder(ledger).to_vec()).collect();
    entries.retain(|entry| !feedback.contains(folder(entry)));

    entries.iter_mut().for_each(cut_off_litter);
    entries.retain(|entry| entry.parts.iter().any(|part| !part.is_empty()));
    // Backwards, a folder that is not empty comes straight after something in it.
    entries.sort_by(|a, b| b.parts.cmp(&a.parts));
    entries
        .dedup_by(|entry, inner| entry.name().is_empty() && inner.parts.starts_with(folder(entry)));
    entries
}

fn folder(entry: &UploadEntry) -> &[String] {
    &entry.parts[..entry.parts.len().saturating_sub(1)]
}

/// Litter becomes the folder that it is in, since that may be all that shows a student.
fn cut_off_litter(entry: &mut UploadEntry) {
    let Some(at) = entry.parts.iter().position(|part| is_litter(part)) else { return };
    let within = entry.parts.split_off(at).join("/");
    entry.path = entry.path.strip_suffix(&within).unwrap_or(&entry.path).into();
    entry.parts.push(String::new());
    entry.contents = Contents::empty_folder();
}
