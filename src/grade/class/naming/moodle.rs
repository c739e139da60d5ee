//! `Full name_id_assignsubmission_file`, as a folder or as the front of a file's name.

use crate::grade::class::label::{IdTrust, Label, Naming};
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
