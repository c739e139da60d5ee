//! A row of a roster, and how rows are written as CSV.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::person::Person;
use crate::grade::cell::escape_formula;
use crate::grade::overrides::{PUZZLE, READING};
use crate::remedy::OptionName;

/// The heading of the reason that a row was written for.
pub const WHY: &str = "why";
/// The heading of the checksum of the work that a row was written for.
pub const CHECKSUM: &str = "checksum";
/// The options that a roster has besides those that an item for `score` has too.
pub const OWN_OPTIONS: [OptionName; 3] =
    [OptionName::LargestFirst, OptionName::SmallestFirst, OptionName::Lines];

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
    pub(super) fn naming(Person { name, id }: Person) -> Self {
        Self { student: name, id, cells: BTreeMap::new() }
    }

    pub(super) fn cell(&self, heading: &str) -> Option<&str> {
        self.cells.get(heading).map(String::as_str)
    }

    fn is_same_student(&self, other: &Self) -> bool {
        self.id == other.id && (self.id.is_some() || self.student == other.student)
    }
}

/// The options that a roster can set for one student.
pub fn option_columns() -> impl Iterator<Item = OptionName> {
    PUZZLE.into_iter().chain(READING).chain(OWN_OPTIONS)
}

/// A CSV with these rows, and each of `changes` put into its student's row or a new one.
pub fn write(mut rows: Vec<RosterRow>, changes: &[RosterRow]) -> io::Result<Vec<u8>> {
    for change in changes {
        match rows.iter_mut().find(|row| row.is_same_student(change)) {
            Some(row) => row.cells.extend(change.cells.clone()),
            None => rows.push(change.clone()),
        }
    }
    let mut headings = vec!["override", "comment", "to", "file"];
    for heading in rows.iter().flat_map(|row| row.cells.keys()) {
        if !headings.contains(&heading.as_str()) && ![WHY, CHECKSUM].contains(&heading.as_str()) {
            headings.push(heading);
        }
    }
    headings.extend([WHY, CHECKSUM]);

    let mut text = csv::Writer::from_writer(Vec::new());
    let safe = |cell: &str| Vec::from_iter(cell.lines().map(escape_formula)).join("\n");
    text.write_record(["student", "id"].iter().chain(&headings).map(|it| safe(it)))?;
    for row in &rows {
        let cells = headings.iter().map(|heading| row.cell(heading));
        let cells = [Some(row.student.as_str()), row.id.as_deref()].into_iter().chain(cells);
        text.write_record(cells.map(|cell| safe(cell.unwrap_or_default())))?;
    }
    let text = text.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without a byte order mark, Excel garbles every accent.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}
