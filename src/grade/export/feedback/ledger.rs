//! Which files in a folder of feedback may be replaced: those that were written there, and have not
//! changed since.

use std::collections::{BTreeMap, BTreeSet};

use memchr::memmem::find;
use serde::{Deserialize, Serialize};

use super::stem::slug;
use super::{FeedbackFile, INDEX};
use crate::grade::{LEDGER_NAME, checksum};
use crate::render::page::is_page;

/// The list of what was written to a folder. It is kept there too.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Ledger {
    /// Each file's length and checksum.
    files: BTreeMap<String, (usize, u32)>,
}

impl Ledger {
    /// The name of its own file.
    pub const NAME: &str = LEDGER_NAME;

    /// Notes that a file is written.
    pub fn add(&mut self, file: &FeedbackFile) {
        self.files.insert(file.name.clone(), stamp(file.text.as_bytes()));
    }

    /// The names of those files.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Its own file.
    pub fn file(&self) -> FeedbackFile {
        FeedbackFile { name: Self::NAME.into(), text: format!("{}\n", serde_json::json!(self)) }
    }

    /// Whether a folder is one of feedback. `read` gives a file in it, if there is one of that name.
    pub fn is_feedback(read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
        Self::read(&read).is_some() || read(INDEX).is_some_and(|index| is_index(&index))
    }

    /// Those of a folder's files that may be replaced or removed, the ledger among them.
    pub fn written(names: &[String], read: impl Fn(&str) -> Option<Vec<u8>>) -> BTreeSet<String> {
        let is_written: &dyn Fn(&str) -> bool = match Self::read(&read) {
            Some(Self { files }) => &move |name| match files.get(name) {
                Some(&noted) => read(name).is_some_and(|bytes| stamp(&bytes) == noted),
                None => name == Self::NAME,
            },
            None if Self::is_feedback(&read) => &|name| looks_written(name, &read),
            None => &|_| false,
        };
        names.iter().filter(|name| is_written(name)).cloned().collect()
    }

    fn read(read: impl Fn(&str) -> Option<Vec<u8>>) -> Option<Self> {
        serde_json::from_slice(&read(Self::NAME)?).ok()
    }
}

fn stamp(bytes: &[u8]) -> (usize, u32) {
    (bytes.len(), checksum(bytes))
}

fn is_index(bytes: &[u8]) -> bool {
    is_page(bytes) && find(bytes, b"<h1>Feedback</h1>").is_some()
}

/// Release 0.1.0 kept no ledger, so its files are known by what they hold.
fn looks_written(name: &str, read: impl Fn(&str) -> Option<Vec<u8>>) -> bool {
    let has_report = |stem| read(&format!("{stem}.txt")).is_some_and(|it| is_report(stem, &it));
    match name.split_once('.') {
        Some((stem, "txt")) => has_report(stem),
        Some((stem, "html")) => {
            name == INDEX || (has_report(stem) && read(name).is_some_and(|it| is_page(&it)))
        }
        _ => false,
    }
}

/// Whether it starts as a report does, and is named after that student. A copy is not.
fn is_report(stem: &str, bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let student = text.strip_prefix("student: ").and_then(|rest| rest.split_once("\nscore: "));
    let Some((student, _)) = student else { return false };
    let slug = slug(student);
    let is_suffix = |suffix: &str| suffix.chars().all(|c| c == '-' || c.is_ascii_hexdigit());
    [slug.clone(), format!("student{slug}")]
        .iter()
        .any(|own| stem.strip_prefix(own).is_some_and(is_suffix))
}
