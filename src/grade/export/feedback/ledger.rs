//! Which files in a folder of feedback may be replaced: those that were written there, and have not
//! changed since.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::FeedbackFile;
use crate::grade::{LEDGER_NAME, checksum};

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
        Self::read(&read).is_some()
    }

    /// Those of a folder's files that may be replaced or removed, the ledger among them.
    pub fn written(names: &[String], read: impl Fn(&str) -> Option<Vec<u8>>) -> BTreeSet<String> {
        let Some(Self { files }) = Self::read(&read) else { return BTreeSet::new() };
        let is_written = |name: &str| match files.get(name) {
            Some(&noted) => read(name).is_some_and(|bytes| stamp(&bytes) == noted),
            None => name == Self::NAME,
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
