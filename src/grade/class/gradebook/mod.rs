//! Fills the marks into a sheet from a platform. Every other byte stays as it was.

mod columns;
mod rows;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use self::columns::{ID, assignment, decimal_sign, grade_column, optional_column, read_points};
use self::rows::UnfilledNames;
pub use self::rows::assign;
use super::concern::{Concern, ConcernKind};
use super::listing::{Listing, is_naming, is_points_row, listings};
use super::mark::Mark;
use super::pairing::Claimant;
use super::sheet::{CsvSheet, SheetRow};
use crate::grade::cell::inert;
use crate::grade::scheme::decimal;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::report::counted;

/// What stands in the cell of a student who need not do the work.
const EXCUSES: [&str; 3] = ["ex", "excused", "n/a"];

/// What the user says about the sheet.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradebookOptions {
    /// The heading of the column to fill; by default `Grade`, or the only assignment.
    pub column: Option<String>,
    /// The heading of the column of ids; by default `ID`, `Identifier`, `OrgDefinedId` or `Username`.
    pub id_column: Option<String>,
    /// The heading of the column of teams; by default `Group`.
    pub group_column: Option<String>,
    /// The heading of the column for comments; by default `Feedback comments`.
    pub comment_column: Option<String>,
    /// What a score of 1 is worth; by default what the sheet says.
    pub points: Option<f64>,
}

/// A sheet from Canvas, Moodle, Blackboard or Brightspace, with one column to fill.
#[derive(Debug)]
pub struct Gradebook {
    sheet: CsvSheet,
    column: usize,
    comment_column: Option<usize>,
    /// Each student's row, by its index in the sheet.
    students: Vec<(usize, Listing)>,
    points: f64,
    decimal_sign: &'static str,
}

/// The new sheet.
#[derive(Debug)]
#[non_exhaustive]
pub struct FilledSheet {
    /// The sheet. Only the filled cells differ, except that UTF-16 becomes UTF-8.
    pub bytes: Vec<u8>,
    /// How many scores were filled in.
    pub cells: usize,
    /// The name, or else the id, in each row that no mark belongs to and that is not excused.
    pub without_work: Vec<String>,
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
        let column = grade_column(&sheet, options.column.as_deref())?;
        if sheet.column(&["scale"]) == Some(column + 1) {
            return Err("it is graded on a scale of words, and Moodle ignores any number in it: \
                        set the assignment's grade type to Point, and download the sheet again"
                .into());
        }
        let (groups, comments) =
            (options.group_column.as_deref(), options.comment_column.as_deref());
        let group_column = optional_column(&sheet, groups, "group", OptionName::GroupColumn)?;
        let comment_column =
            optional_column(&sheet, comments, "feedback comments", OptionName::CommentColumn)?;
        let mut in_use = vec![Some(id_column), group_column];
        for (filled, option) in
            [(Some(column), OptionName::Column), (comment_column, OptionName::CommentColumn)]
        {
            let Some(heading) = filled.map(|at| &sheet.headings[at]) else { continue };
            if in_use.contains(&filled) || is_naming(&heading.to_lowercase()) {
                let cause = format!("`{heading}` says who a student is, or is filled already");
                return Err(Obstacle::new(cause).remedy(Remedy::give(option)));
            }
            in_use.push(filled);
        }

        let mut students = Vec::new();
        for (index, mut listing) in listings(&sheet, Some(id_column)).into_iter().enumerate() {
            let record = &sheet.records[index];
            // Under a translated heading, any cell may be the name.
            listing
                .texts
                .extend(record.cells.iter().filter(|it| it.contains(char::is_alphabetic)).cloned());
            listing.team = record.get(group_column).map(Into::into);
            if listing.id.is_some() {
                students.push((index, listing));
            }
        }
        let stated = match sheet.records.iter().find(|record| is_points_row(record)) {
            Some(record) => record.get(column),
            None => sheet.records.first().and_then(|row| row.get(sheet.column(&["maximum grade"]))),
        };
        let stated = stated.or_else(|| assignment(&sheet.headings[column])?.1);
        let points = options.points.map_or_else(|| read_points(stated), Ok)?;
        let decimal_sign = decimal_sign(&sheet, stated);
        Ok(Self { sheet, column, comment_column, students, points, decimal_sign })
    }

    /// The heading of the column to fill.
    pub fn heading(&self) -> &str {
        &self.sheet.headings[self.column]
    }

    /// What a score of 1 is worth.
    pub fn points(&self) -> f64 {
        self.points
    }

    pub(super) fn listings(&self) -> Vec<&Listing> {
        self.students.iter().map(|(_, listing)| listing).collect()
    }

    /// A student without a score keeps the cell that they have, and so does one who is excused. A
    /// mark that finds no sure place gets a concern, and so does one whose cell has an old mark.
    pub fn fill(&self, marks: &mut [Mark]) -> Result<FilledSheet, Obstacle> {
        // A mark that only stands for a row must not take that from work which nearly fits it.
        let with_work =
            Vec::from_iter((0..marks.len()).filter(|&at| marks[at].gradebook_row.is_none()));
        let claimant = |&at: &usize| Claimant::new(&marks[at].person, marks[at].submitter.as_ref());
        let (pairing, _) =
            assign(&self.listings(), &Vec::from_iter(with_work.iter().map(claimant)));
        let doubted: BTreeSet<_> = pairing.doubted.iter().map(|&at| with_work[at]).collect();
        let stand_ins = marks.iter().zip(0..).filter_map(|(it, at)| Some((it.gradebook_row?, at)));
        let stand_ins: BTreeMap<usize, usize> = stand_ins.collect();
        let (mut bytes, mut copied, mut cells) = (Vec::new(), 0, 0);
        let (mut placed, mut unfilled, mut without_work) =
            (BTreeSet::new(), Vec::new(), Vec::new());
        for (row, ((index, listing), owner)) in self.students.iter().zip(pairing.owners).enumerate()
        {
            let record = &self.sheet.records[*index];
            unfilled.extend(owner.is_none().then_some(*index));
            let Some(owner) = owner.map(|at| with_work[at]).or(stand_ins.get(&row).copied()) else {
                if self.excuse(record).is_none() {
                    without_work.extend(listing.names.first().cloned());
                }
                continue;
            };
            placed.insert(owner);
            for (column, text) in self.new_cells(record, &mut marks[owner]) {
                let span = self.sheet.span(record, column).ok_or_else(|| {
                    format!(
                        "line {} is short or has a stray quote: download the sheet again",
                        record.line
                    )
                })?;
                bytes.extend(
                    [&self.sheet.bytes[copied..span.start], self.quoted(&text).as_bytes()].concat(),
                );
                copied = span.end;
                cells += usize::from(column == self.column);
            }
        }
        bytes.extend(&self.sheet.bytes[copied..]);

        let unfilled = UnfilledNames::new(&self.sheet, unfilled.into_iter());
        for (index, mark) in marks.iter_mut().enumerate() {
            let (kind, message) = if let Some(remedy) = unfilled.team_remedy(&self.sheet, mark) {
                (
                    ConcernKind::DoubtfulMatch,
                    format!("the gradebook has their name in rows with other ids; {remedy}"),
                )
            } else if doubted.contains(&index) {
                let why =
                    "the gradebook has a row that fits them in part, or fits someone else too";
                (ConcernKind::DoubtfulMatch, why.into())
            } else if !placed.contains(&index) && (!mark.missing || mark.score.is_some()) {
                (ConcernKind::NotInGradebook, String::new())
            } else {
                continue;
            };
            mark.concerns.push(Concern::new(kind, message));
        }
        Ok(FilledSheet { bytes, cells, without_work })
    }

    /// What to write in this row, from left to right.
    fn new_cells(&self, record: &SheetRow, mark: &mut Mark) -> Vec<(usize, String)> {
        let mut cells = Vec::new();
        if let Some(old) = self.excuse(record) {
            mark.concerns.retain(|concern| concern.kind != ConcernKind::Missing);
            if mark.score.is_some() {
                let why = format!("line {} has `{old}`", record.line);
                mark.concerns.push(Concern::new(ConcernKind::Excused, why));
            }
        } else if record
            .get(self.sheet.column(&["grade can be changed"]))
            .is_some_and(|it| it.eq_ignore_ascii_case("no"))
        {
            let why = format!("line {} says that its grade cannot be changed", record.line);
            mark.concerns.extend(mark.score.map(|_| Concern::new(ConcernKind::Locked, why)));
        } else {
            let new =
                mark.score.map(|it| decimal(it, self.points, 2).replace('.', self.decimal_sign));
            mark.concerns.extend(self.old_mark(record, new.as_deref()));
            cells.extend(new.map(|new| (self.column, new)));
        }
        cells.extend(self.comment_column.zip(mark.comment.as_deref().map(inert)));
        cells.sort();
        cells
    }

    /// The concern about the mark that the row has already, unless that is the new one.
    fn old_mark(&self, record: &SheetRow, new: Option<&str>) -> Option<Concern> {
        // Platforms write `-` or `Needs Grading` where there is none. `B+` is a mark.
        let is_mark = |cell: &&str| {
            cell.contains(char::is_numeric)
                || (cell.len() < 3 && cell.contains(char::is_alphabetic))
        };
        let (old, line) = (record.get(self.column).filter(is_mark)?, record.line);
        let value = |cell: &str| cell.replace(',', ".").parse::<f64>().ok();
        match new {
            Some(new) if value(new) == value(old) => None,
            Some(new) => {
                let message = format!("line {line} had {old}, and now has {new}");
                Some(Concern::new(ConcernKind::OldMarkReplaced, message))
            }
            None => {
                Some(Concern::new(ConcernKind::OldMarkKept, format!("line {line} keeps {old}")))
            }
        }
    }

    fn excuse<'a>(&self, record: &'a SheetRow) -> Option<&'a str> {
        record.get(self.column).filter(|old| EXCUSES.contains(&old.to_lowercase().as_str()))
    }

    fn quoted(&self, text: &str) -> String {
        if text.contains(['"', char::from(self.sheet.separator)]) {
            return format!("\"{}\"", text.replace('"', "\"\""));
        }
        text.into()
    }
}

impl FilledSheet {
    /// A sentence on the rows without work, if there are any. It is not yet safe to print.
    pub fn remark(&self) -> Option<String> {
        if self.without_work.is_empty() {
            return None;
        }
        let (rows, names) = (counted(self.without_work.len(), "row"), self.without_work.join("; "));
        Some(format!("No work was matched to {rows} of the gradebook: {names}."))
    }
}
