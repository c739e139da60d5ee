//! Fills the marks into a sheet from a platform. Every other byte stays as it was.

mod columns;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;

use self::columns::{ID, decimal_sign, grade_column, read_points, stated_points};
use super::concern::{Concern, ConcernKind};
use super::mark::Mark;
use super::matching::match_rows;
use super::naming::Naming;
use super::person::joined_name;
use super::sheet::{CellEdit, CsvSheet, ListedStudent, SheetRow, names_students, read_number};
use crate::error::Error;
use crate::grade::cell::escape_formula;
use crate::grade::needs;
use crate::grade::scheme::decimal;
use crate::remedy::OptionName::{Column, CommentColumn, GroupColumn, IdColumn};
use crate::remedy::{Message, Remedy};
use crate::render::report::counted;

/// What stands in the cell of a student who need not do the work.
const EXCUSES: [&str; 3] = ["ex", "excused", "n/a"];

/// What the user says about the sheet.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), group(requires = "gradebook"))]
#[non_exhaustive]
pub struct GradebookOptions {
    /// The column to fill [default: Grade, or the only assignment]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING"))]
    pub column: Option<String>,
    /// The column of ids [default: ID, Identifier, OrgDefinedId or Username]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING", hide_short_help = true))]
    pub id_column: Option<String>,
    /// The column of teams [default: Group]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING", hide_short_help = true))]
    pub group_column: Option<String>,
    /// The column for the roster's comments [default: Feedback comments]
    #[cfg_attr(feature = "cli", arg(long, value_name = "HEADING", hide_short_help = true))]
    pub comment_column: Option<String>,
    /// What a score of 1 is worth; by default what the sheet says.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub points: Option<f64>,
}

/// A sheet from Canvas, Moodle, Blackboard or Brightspace, with one column to fill.
#[derive(Debug)]
pub struct Gradebook {
    sheet: CsvSheet,
    column: usize,
    comment_column: Option<usize>,
    pub(super) students: Vec<ListedStudent>,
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
    /// A sentence on the rows that have no mark and no excuse, if any. It is not yet safe to print.
    pub remark: Option<String>,
}

impl Gradebook {
    /// Reads a CSV, and finds its columns and what the assignment is worth.
    pub fn read(csv: impl Read, options: &GradebookOptions) -> Result<Self, Error> {
        Self::parse(csv, options).map_err(Error::Gradebook)
    }

    fn parse(csv: impl Read, options: &GradebookOptions) -> Result<Self, Message> {
        let named = options.id_column.as_ref().map(|name| name.trim().to_lowercase());
        let keys = named.as_deref().map_or(ID.to_vec(), |name| vec![name]);
        let cause = format!("it has no heading `{}` for the column of ids", keys.join("` or `"));
        let sheet = CsvSheet::read(csv, &keys)?.ok_or(needs(IdColumn, cause))?;
        let id_column = sheet.column(&keys);
        let column = grade_column(&sheet, options.column.as_deref())?;
        if sheet.column(&["scale"]) == Some(column + 1) {
            return Err("it is graded on a scale of words, and Moodle ignores any number in it: \
                        set the assignment's grade type to Point, and download the sheet again"
                .into());
        }
        let find = |named: &Option<String>, usual, option| {
            let Some(name) = named else { return Ok(sheet.column(&[usual])) };
            let found = sheet.column(&[&name.trim().to_lowercase()]);
            found.map(Some).ok_or_else(|| needs(option, format!("it has no heading `{name}`")))
        };
        let group_column = find(&options.group_column, "group", GroupColumn)?;
        let comment_column = find(&options.comment_column, "feedback comments", CommentColumn)?;
        let mut in_use = vec![id_column, group_column];
        for (filled, option) in [(Some(column), Column), (comment_column, CommentColumn)] {
            let Some(heading) = filled.map(|at| &sheet.headings[at]) else { continue };
            if in_use.contains(&filled) || names_students(heading) {
                let cause = format!("`{heading}` says who a student is, or is filled already");
                return Err(needs(option, cause));
            }
            in_use.push(filled);
        }

        let mut students = sheet.students(id_column);
        students.retain(|student| student.id.is_some());
        for student in &mut students {
            let record = &sheet.records[student.record];
            // Under a translated heading, any cell may be the name.
            let words = record.cells.iter().filter(|cell| cell.contains(char::is_alphabetic));
            student.name_cells.extend(words.cloned());
            student.team = record.get(group_column).map(Into::into);
        }
        let stated = stated_points(&sheet, column);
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

    /// A student without a score keeps the cell that they have, and so does one who is excused. A
    /// mark that finds no sure place gets a concern, and so does one whose cell has an old mark.
    pub fn fill(&self, marks: &mut [Mark]) -> Result<FilledSheet, Error> {
        // A mark that only stands for a row must not take that from work which nearly fits it.
        let students = || marks.iter().map(|mark| &mark.student).enumerate();
        let stand_ins = students().filter_map(|(index, it)| Some((it.gradebook_row?, index)));
        let stand_ins = BTreeMap::from_iter(stand_ins);
        let with_work = students().filter(|(_, student)| student.gradebook_row.is_none());
        let people = with_work.map(|(index, student)| (index, student.identity()));
        let matches = match_rows(&self.students, people.collect());
        let (mut edits, mut placed, mut without_work) = (Vec::new(), BTreeSet::new(), Vec::new());
        // For each text in the rows that no work is matched to, the column that it is in.
        let mut unmatched = BTreeMap::new();
        for (row, (student, owner)) in self.students.iter().zip(matches.owners).enumerate() {
            let record = &self.sheet.records[student.record];
            if owner.is_none() {
                unmatched.extend(record.cells.iter().map(|cell| joined_name(cell)).zip(0..));
            }
            if let Some(owner) = owner.or(stand_ins.get(&row).copied()) {
                placed.insert(owner);
                edits.extend(self.new_cells(record, &mut marks[owner]));
            } else if self.excuse(record).is_none() {
                without_work.extend(student.aliases.first().cloned());
            }
        }
        let bytes = self.sheet.edited(&edits).map_err(|why| Error::Gradebook(why.into()))?;

        for (index, mark) in marks.iter_mut().enumerate() {
            if let Some(remedy) = self.team_remedy(mark, &unmatched) {
                let why = format!("the gradebook has their name in rows with other ids; {remedy}");
                mark.concerns.push(ConcernKind::DoubtfulMatch.with(why));
            } else if matches.doubted.contains(&index) {
                let why =
                    "the gradebook has a row that fits them in part, or fits someone else too";
                mark.concerns.push(ConcernKind::DoubtfulMatch.with(why));
            } else if !placed.contains(&index) && (!mark.missing || mark.score.is_some()) {
                mark.concerns.push(ConcernKind::NotInGradebook.with(""));
            }
        }
        let (rows, names) = (counted(without_work.len(), "row"), without_work.join("; "));
        let remark = format!("No work was matched to {rows} of the gradebook: {names}.");
        let cells = edits.iter().filter(|(_, column, _)| *column == self.column).count();
        Ok(FilledSheet { bytes, cells, remark: (!without_work.is_empty()).then_some(remark) })
    }

    /// The way to fill the unmatched rows, if they may be this team's under an unknown heading.
    fn team_remedy(&self, mark: &Mark, unmatched: &BTreeMap<String, usize>) -> Option<Remedy> {
        let heading = self.sheet.headings.get(*unmatched.get(&joined_name(&mark.person.name))?)?;
        (mark.naming == Some(Naming::Moodle) && !names_students(heading))
            .then(|| Remedy::set(GroupColumn, heading).when("if this is a team"))
    }

    /// What to write in this row, from left to right.
    fn new_cells<'a>(&self, record: &'a SheetRow, mark: &mut Mark) -> Vec<CellEdit<'a>> {
        let (mut cells, line) = (Vec::new(), record.line);
        let can_be_changed = record.get(self.sheet.column(&["grade can be changed"]));
        if let Some(old) = self.excuse(record) {
            mark.concerns.retain(|concern| concern.kind != ConcernKind::Missing);
            let why = format!("line {line} has `{old}`");
            mark.concerns.extend(mark.score.map(|_| ConcernKind::Excused.with(why)));
        } else if can_be_changed.is_some_and(|it| it.eq_ignore_ascii_case("no")) {
            let why = format!("line {line} says that its grade cannot be changed");
            mark.concerns.extend(mark.score.map(|_| ConcernKind::Locked.with(why)));
        } else {
            let new = mark.score.map(|score| decimal(score, self.points, 2));
            let new = new.map(|points| points.replace('.', self.decimal_sign));
            mark.concerns.extend(self.old_mark(record, new.as_deref()));
            cells.extend(new.map(|new| (record, self.column, new)));
        }
        if let Some((column, comment)) = self.comment_column.zip(mark.comment.as_ref()) {
            cells.push((record, column, escape_formula(comment)));
        }
        cells.sort_by_key(|&(_, column, _)| column);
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
        let Some(new) = new else {
            return Some(ConcernKind::OldMarkKept.with(format!("line {line} keeps {old}")));
        };
        let message = format!("line {line} had {old}, and now has {new}");
        (read_number(new) != read_number(old)).then(|| ConcernKind::OldMarkReplaced.with(message))
    }

    fn excuse<'a>(&self, record: &'a SheetRow) -> Option<&'a str> {
        record.get(self.column).filter(|old| EXCUSES.contains(&old.to_lowercase().as_str()))
    }
}
