//! What is known of a student before their work is checked.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::file::StudentFile;
use super::person::{IdTrust, Person};
use super::submission::Submission;
use crate::check::Options;
use crate::program::Commands;

/// Who a student is, what they handed in, and how that is to be graded.
#[derive(Clone, Debug, Default)]
pub struct Student {
    pub person: Person,
    pub submission: Option<Arc<Submission>>,
    pub options: Options,
    /// `None` if the work is a transcript.
    pub commands: Option<Commands>,
    pub override_score: Option<f64>,
    /// Their row of the roster, or one that would name them.
    pub row: RosterRow,
    /// Whether the roster lists them, if there is one.
    pub is_listed: Option<bool>,
    /// Their row of the gradebook, if that is all that is known of them.
    pub gradebook_row: Option<usize>,
}

impl Student {
    pub fn files(&self) -> &[StudentFile] {
        self.submission.as_ref().map_or(&[], |submission| &submission.files)
    }

    /// The person, and how far their id can be trusted. One that a class list has confirmed is sure.
    pub fn identity(&self) -> (Person, IdTrust) {
        let own = self.submission.as_ref().filter(|submission| submission.person == self.person);
        (self.person.clone(), own.map_or(IdTrust::Sure, |submission| submission.trust))
    }
}

/// One student's row of a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RosterRow {
    /// Their name.
    pub student: String,
    /// The platform's id for them.
    pub id: Option<String>,
    /// The other cells, by their headings in lower case.
    pub cells: BTreeMap<String, String>,
}

impl RosterRow {
    /// A row that only names the person.
    pub(super) fn naming(person: &Person) -> Self {
        Self { student: person.name.clone(), id: person.id.clone(), cells: BTreeMap::new() }
    }

    pub(super) fn cell(&self, heading: &str) -> Option<&str> {
        self.cells.get(heading).map(String::as_str)
    }
}
