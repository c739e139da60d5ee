//! Which files in a folder of feedback may be replaced: those that were written there, and have not
//! changed since.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::FeedbackFile;
use crate::grade::LEDGER_NAME;
use crate::text::checksum;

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

    /// Whether a file of this name was written with just these bytes.
    pub fn has(&self, name: &str, read: impl FnOnce() -> Option<Vec<u8>>) -> bool {
        self.files.get(name).is_some_and(|&noted| read().is_some_and(|it| stamp(&it) == noted))
    }
}

fn stamp(bytes: &[u8]) -> (usize, u32) {
    (bytes.len(), checksum(bytes))
}
