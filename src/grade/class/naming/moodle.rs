//! `Full name_id_assignsubmission_file`, as a folder or as the front of a file's name.

use super::label::{IdTrust, Label, Naming};
use crate::grade::class::entry::UploadEntry;
use crate::grade::is_number;

const MARK: &str = "_assignsubmission_";

pub fn label(name: &str) -> Option<Label> {
    let (front, rest) = name.split_once(MARK)?;
    let original = rest.split_once('_').map_or("", |(_, original)| original);
    // The default group has no id.
    let (name, id) = match front.rsplit_once('_') {
        Some((name, "" | "0")) => (name, None),
        Some((name, id)) if is_number(id) => (name, Some(id)),
        _ => (front, None),
    };
    Some(Label { trust: IdTrust::MayBeTeam, ..Label::new(Naming::Moodle, name, id, original) })
}

/// The first name on the way to the entry that could be Moodle's, and its depth.
pub fn named_part(entry: &UploadEntry) -> (usize, &str) {
    let above = entry.root.iter().filter_map(|part| part.to_str()).map(|part| (0, part));
    let within = entry.parts.iter().map(String::as_str).enumerate();
    above.chain(within).find(|(_, part)| part.contains(MARK)).unwrap_or((0, ""))
}
