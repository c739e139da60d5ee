//! The students that a roster or a gradebook lists.

use super::person::Person;
use super::roster_row::CHECKSUM;
use super::sheet::{CsvSheet, SheetRow};
use crate::grade::is_number;
use crate::grade::overrides::whole;

pub const NAME: [&str; 3] = ["student", "name", "full name"];
const LAST_NAME: [&str; 2] = ["lastname", "last name"];
const FIRST_NAME: [&str; 2] = ["firstname", "first name"];
/// What else a file that no platform named may be named after.
pub const ALIASES: [&str; 5] =
    ["sis login id", "sis user id", "email address", "id number", "username"];

/// How a sheet's row names someone.
#[derive(Clone, Debug, Default)]
pub struct ListedStudent {
    /// The index of the row among the sheet's records.
    pub record: usize,
    pub id: Option<String>,
    pub name: Option<String>,
    /// That name, and whatever else a file may be named after.
    pub aliases: Vec<String>,
    /// The cells that could be a name.
    pub name_cells: Vec<String>,
    pub team: Option<String>,
}

impl ListedStudent {
    /// Who the row says that they are, and for the rest who their files say.
    pub fn person(&self, submitter: Option<&Person>) -> Person {
        let name = self.name.as_ref().or(submitter.map(|it| &it.name)).or(self.aliases.first());
        let id = self.id.clone().or_else(|| submitter?.id.clone());
        Person { name: name.cloned().unwrap_or_default(), id }
    }
}

/// Whether the column under this heading names students.
pub fn names_students(heading: &str) -> bool {
    [&NAME[..], &LAST_NAME, &FIRST_NAME, &ALIASES].concat().contains(&&*heading.to_lowercase())
}

/// A student for each of the sheet's records.
pub fn listed_students(sheet: &CsvSheet, id_column: Option<usize>) -> Vec<ListedStudent> {
    let prefix = id_column.and_then(|column| id_prefix(sheet, column)).unwrap_or_default();
    let [name, last, first] = [&NAME[..], &LAST_NAME, &FIRST_NAME].map(|it| sheet.column(it));
    let alias_columns = ALIASES.map(|alias| sheet.column(&[alias]));
    let student = |(index, record): (usize, &SheetRow)| {
        let in_parts = record.get(last).zip(record.get(first));
        let last_name_first = in_parts.map(|(last, first)| format!("{last}, {first}"));
        let name = record.get(name).map(String::from).or(last_name_first);
        let id = record.get(id_column).map(whole);
        let others = alias_columns.iter().filter_map(|&column| record.get(column)).chain(id);
        let mut aliases = Vec::from_iter(name.iter().cloned().chain(others.map(String::from)));
        aliases.extend(in_parts.map(|(last, first)| format!("{first} {last}")));
        let (id, name_cells) =
            (id.map(|id| id[prefix.len()..].into()), Vec::from_iter(name.clone()));
        ListedStudent { record: index, id, name, aliases, name_cells, team: None }
    };
    sheet.records.iter().enumerate().map(student).collect()
}

/// The word that every id has before its number, as Moodle's `Participant 12` has in any language.
/// Logins such as `ann12` and `ben12` have none.
fn id_prefix(sheet: &CsvSheet, column: usize) -> Option<&str> {
    let ids = || sheet.records.iter().filter_map(|record| record.get(column)).map(whole);
    let prefix = ids().next()?.trim_end_matches(|c: char| c.is_ascii_digit());
    // A roster that `hanoi` wrote has the ids as they are meant.
    let is_verbatim =
        names_students(&sheet.headings[column]) || sheet.column(&[CHECKSUM]).is_some();
    (!is_verbatim && ids().all(|id| id.strip_prefix(prefix).is_some_and(is_number)))
        .then_some(prefix)
}
