//! How the rows of a roster or gradebook say who a student is.

use super::people::Person;
use super::sheet::{CsvSheet, SheetRow};
use crate::grade::overrides::whole;

/// The heading of the checksum of the work that a roster's row was written for.
pub const WORK: &str = "checksum";
pub const NAME: [&str; 3] = ["student", "name", "full name"];
const LAST_NAME: [&str; 2] = ["lastname", "last name"];
const FIRST_NAME: [&str; 2] = ["firstname", "first name"];
/// What else a file that no platform named may be named after.
pub const ALIASES: [&str; 5] =
    ["sis login id", "sis user id", "email address", "id number", "username"];

/// How a sheet's row names someone.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    pub id: Option<String>,
    /// Their name, if the row has it.
    pub name: Option<String>,
    /// That, and whatever else a file may be named after.
    pub names: Vec<String>,
    /// The cells that could be a name.
    pub texts: Vec<String>,
    pub team: Option<String>,
}

/// Whether the column under this heading, in lower case, names students.
pub fn is_naming(heading: &str) -> bool {
    [&NAME[..], &LAST_NAME, &FIRST_NAME, &ALIASES].concat().contains(&heading)
}

/// A listing for each of the sheet's records.
pub fn listings(sheet: &CsvSheet, id_column: Option<usize>) -> Vec<Listing> {
    let is_worded = id_column.is_some_and(|column| is_worded(sheet, column));
    let [name, last, first] = [&NAME[..], &LAST_NAME, &FIRST_NAME].map(|it| sheet.column(it));
    let aliases: Vec<_> = ALIASES.iter().filter_map(|alias| sheet.column(&[alias])).collect();
    let listing = |record: &SheetRow| {
        let in_parts = record.get(last).zip(record.get(first));
        let first_name_first = in_parts.map(|(last, first)| format!("{first} {last}"));
        let in_parts = in_parts.map(|(last, first)| format!("{last}, {first}"));
        let name = record.get(name).map(String::from).or(in_parts);
        let id = record.get(id_column).map(whole);
        let aliases = aliases.iter().filter_map(|&column| record.get(column)).chain(id);
        Listing {
            id: id.map(|id| if is_worded { split_id(id).1 } else { id }.into()),
            names: name
                .iter()
                .cloned()
                .chain(aliases.map(String::from))
                .chain(first_name_first)
                .collect(),
            texts: name.iter().cloned().collect(),
            name,
            team: None,
        }
    };
    sheet.records.iter().map(listing).collect()
}

/// Whether every id is one word and a number, as Moodle's `Participant 12` is in any language.
/// Logins such as `ann12` and `ben12` are not.
fn is_worded(sheet: &CsvSheet, column: usize) -> bool {
    let mut ids = sheet
        .records
        .iter()
        .filter_map(|record| record.get(column))
        .map(whole)
        .map(split_id)
        .peekable();
    let Some(&(word, _)) = ids.peek() else { return false };
    // A roster that `hanoi` wrote has the ids as they are meant.
    !is_naming(&sheet.headings[column].to_lowercase())
        && sheet.column(&[WORK]).is_none()
        && ids.all(|(other, number)| other == word && !number.is_empty())
}

fn split_id(id: &str) -> (&str, &str) {
    id.split_at(id.trim_end_matches(|c: char| c.is_ascii_digit()).len())
}

impl Listing {
    pub fn person(&self) -> Person {
        let name = self.name.as_ref().or(self.names.first());
        Person { name: name.cloned().unwrap_or_default(), id: self.id.clone() }
    }
}

/// Canvas's row under the headings, which is no student.
pub fn is_points_row(record: &SheetRow) -> bool {
    record.cells.iter().any(|cell| cell.eq_ignore_ascii_case("points possible"))
}
