//! Fills one column of a sheet from Canvas or Moodle. Every other byte stays as it was.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use super::job::Mark;
use super::people::{self, Listing, squash};
use super::sheet::{CsvSheet, SheetRow};
use crate::grade::overrides::whole;
use crate::grade::scheme::decimal;
use crate::remedy::{Obstacle, OptionName, Remedy};

const ID: [&str; 2] = ["id", "identifier"];
/// What a file that no platform named may be named after.
const NAMES: [&str; 6] =
    ["student", "full name", "sis login id", "sis user id", "email address", "id number"];

/// What the user says about the sheet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradebookOptions {
    /// The heading of the column to fill; by default `Grade`, or the only assignment.
    pub column: Option<String>,
    /// The heading of the column of ids; by default `ID` or `Identifier`.
    pub id_column: Option<String>,
    /// What a score of 1 is worth; by default what the sheet says.
    pub points: Option<f64>,
}

/// A sheet from Canvas or Moodle, with one column to fill.
#[derive(Debug)]
pub struct Gradebook {
    sheet: CsvSheet,
    column: usize,
    /// Each student's row, by its index in the sheet.
    students: Vec<(usize, Listing)>,
    points: f64,
    has_decimal_comma: bool,
}

/// The new sheet, and what became of the marks.
#[derive(Debug)]
#[non_exhaustive]
pub struct FilledSheet<'a> {
    /// The sheet. Only the filled cells differ, except that UTF-16 becomes UTF-8.
    pub bytes: Vec<u8>,
    /// How many cells were filled.
    pub cells: usize,
    /// Those who have a score, but no place in the sheet.
    pub unplaced: Vec<&'a Mark>,
}

impl Gradebook {
    /// Reads a CSV, and finds its columns and what the assignment is worth.
    pub fn read(csv: impl Read, options: &GradebookOptions) -> Result<Self, Obstacle> {
        let named = options.id_column.as_ref().map(|name| name.trim().to_lowercase());
        let keys = named.as_deref().map_or(ID.to_vec(), |name| vec![name]);
        let no_id = || {
            let keys = keys.join("` or `");
            Obstacle::new(format!("it has no heading `{keys}` for the column of ids"))
                .remedy(Remedy::give(OptionName::IdColumn))
        };
        let sheet = CsvSheet::read(csv, &keys)?.ok_or_else(no_id)?;
        let id_column = sheet.column(&keys).ok_or_else(no_id)?;
        let column = find_column(&sheet, options.column.as_deref())?;
        let name_columns: Vec<_> = NAMES.iter().filter_map(|name| sheet.column(&[name])).collect();
        if column == id_column || name_columns.contains(&column) {
            let heading = &sheet.headings[column];
            return Err(Obstacle::new(format!("`{heading}` says who a student is"))
                .remedy(Remedy::give(OptionName::Column)));
        }

        let (last, first) = (sheet.column(&["lastname"]), sheet.column(&["firstname"]));
        let listing = |(index, record): (usize, &SheetRow)| {
            let id = Some(bare_id(record.get(id_column)?).to_owned());
            let names = name_columns
                .iter()
                .chain([&id_column])
                .filter_map(|&at| record.get(at))
                .map(String::from);
            let parts = record.get(last).zip(record.get(first));
            let names =
                names.chain(parts.map(|(last, first)| format!("{last}, {first}"))).collect();
            Some((index, Listing { id, names }))
        };
        let students: Vec<_> = sheet.records.iter().enumerate().filter_map(listing).collect();
        let is_points =
            |row: &&SheetRow| row.cells.iter().any(|it| it.eq_ignore_ascii_case("points possible"));
        let stated = match sheet.records.iter().find(is_points) {
            Some(record) => record.get(column),
            None => sheet.records.first().and_then(|row| row.get(sheet.column(&["maximum grade"]))),
        };
        let has_decimal_comma =
            stated.map_or(sheet.separator == b';', |points| points.contains(','));
        let points = options.points.map_or_else(|| read_points(stated), Ok)?;
        Ok(Self { sheet, column, students, points, has_decimal_comma })
    }

    /// The heading of the column to fill.
    pub fn heading(&self) -> &str {
        &self.sheet.headings[self.column]
    }

    /// A student without a score keeps the cell that they have.
    pub fn fill<'a>(&self, marks: &'a [Mark]) -> Result<FilledSheet<'a>, Obstacle> {
        let Self { sheet, column, .. } = self;
        let (mut bytes, mut copied, mut cells) = (Vec::new(), 0, 0);
        let mut unplaced: Vec<_> = marks.iter().map(|mark| mark.score.and(Some(mark))).collect();
        for ((index, _), owner) in self.students.iter().zip(self.owners(marks)) {
            let Some((owner, Some(score))) = owner.map(|at| (at, marks[at].score)) else {
                continue;
            };
            let record = &sheet.records[*index];
            let span = sheet.span(record, *column).ok_or_else(|| {
                format!(
                    "line {} is short or has a stray quote: download the sheet again",
                    record.line
                )
            })?;
            bytes.extend([&sheet.bytes[copied..span.start], self.cell(score).as_bytes()].concat());
            (copied, cells, unplaced[owner]) = (span.end, cells + 1, None);
        }
        bytes.extend(&sheet.bytes[copied..]);
        Ok(FilledSheet { bytes, cells, unplaced: unplaced.into_iter().flatten().collect() })
    }

    fn cell(&self, score: f64) -> String {
        let point = if self.has_decimal_comma { "," } else { "." };
        let text = decimal(score, self.points, 2).replace('.', point);
        if text.as_bytes().contains(&self.sheet.separator) { format!("\"{text}\"") } else { text }
    }

    /// The index in `marks` of each student's work.
    fn owners(&self, marks: &[Mark]) -> Vec<Option<usize>> {
        // Moodle names team work after the group, and a group's id may equal a participant's.
        let column = self.sheet.column(&["group"]);
        let by_name: BTreeMap<_, _> =
            marks.iter().map(|mark| squash(&mark.person.name)).zip(0..).collect();
        let team = |(index, _): &(usize, Listing)| {
            by_name.get(&squash(self.sheet.records[*index].get(column)?)).copied()
        };
        let teams: Vec<_> = self.students.iter().map(team).collect();
        let is_team: BTreeSet<_> = teams.iter().flatten().collect();
        let alone: Vec<_> = (0..marks.len()).filter(|at| !is_team.contains(at)).collect();
        let people: Vec<_> = alone.iter().map(|&at| &marks[at].person).collect();
        let own = people::pair(self.students.iter().map(|(_, listing)| listing), &people);
        own.into_iter().zip(teams).map(|(own, team)| own.map(|at| alone[at]).or(team)).collect()
    }
}

/// Moodle writes `Participant 12`, in the site's language.
fn bare_id(cell: &str) -> &str {
    let cell = whole(cell);
    let digits = &cell[cell.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
    if digits.is_empty() { cell } else { digits }
}

/// A heading that Canvas does not know would make a new assignment, so it has to exist.
fn find_column(sheet: &CsvSheet, wanted: Option<&str>) -> Result<usize, Obstacle> {
    let title = |heading: &str| {
        let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
        id.parse::<u64>().is_ok().then(|| title.trim().to_lowercase())
    };
    let headings = || sheet.headings.iter().enumerate();
    let fits = |name: Option<&str>, heading: &str| match name.map(|it| it.trim().to_lowercase()) {
        Some(name) => heading.to_lowercase() == name || title(heading) == Some(name),
        None => heading.eq_ignore_ascii_case("grade") || title(heading).is_some(),
    };
    let fitting = |name| headings().filter(|(_, heading)| fits(name, heading)).collect::<Vec<_>>();
    if let [(column, _)] = fitting(wanted)[..] {
        return Ok(column);
    }
    let mut likely = fitting(None);
    if likely.is_empty() {
        likely = headings().collect();
    }
    let cause = match wanted {
        Some(name) => format!("no one column is called `{name}`"),
        None => "no one column is plainly the one to fill".into(),
    };
    let remedies = likely.iter().map(|(_, heading)| Remedy::set(OptionName::Column, heading));
    Err(remedies.fold(Obstacle::new(cause), Obstacle::remedy))
}

fn read_points(cell: Option<&str>) -> Result<f64, Obstacle> {
    let give_points = Remedy::give(OptionName::Points);
    let Some(cell) = cell else {
        return Err(
            Obstacle::new("it does not say what the assignment is worth").remedy(give_points)
        );
    };
    // 1,000 may be one point or a thousand.
    let is_plain = cell.rsplit_once([',', '.']).is_none_or(|(_, decimals)| decimals.len() != 3);
    let points = cell.replace(',', ".").parse::<f64>().ok();
    points.filter(|points| is_plain && points.is_finite() && *points > 0.0).ok_or_else(|| {
        Obstacle::new(format!("it says that the column is worth `{cell}`"))
            .remedy(give_points)
            .remedy(Remedy::give(OptionName::Column).when("if that is another column"))
    })
}
