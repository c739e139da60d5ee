//! Reads a roster: the class list, with whatever differs from student to student.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Serialize;

use super::class_list::{ALIASES, ListedStudent, NAME, listed_students, names_students};
use super::person::Person;
use super::roster_row::{CHECKSUM, OWN_OPTIONS, RosterRow, WHY, option_columns};
use super::sheet::{CsvSheet, SheetRow, read_number};
use crate::check::Options;
use crate::grade::{met_in, overrides};
use crate::program::{CommandLine, Commands};
use crate::remedy::{Obstacle, OptionName};

const ID: [&str; 4] = ["id", "student_id", "student id", "identifier"];
/// What people put into a cell that has no value.
const NOTHING: [&str; 6] = ["n/a", "#n/a", "na", "none", "-", "–"];
/// What Canvas's export has besides names and assignments.
const EXPORTED: [&str; 3] = ["section", "integration id", "root account"];

#[derive(Debug)]
pub struct Roster {
    pub entries: Vec<RosterEntry>,
    /// The headings that mean nothing here, in case one is mistyped.
    pub unused: Vec<String>,
    /// The headings that say more than who a student is.
    settings: Vec<&'static str>,
}

/// A student's row, and how their work is to be graded.
#[derive(Debug)]
pub struct RosterEntry {
    pub student: ListedStudent,
    pub row: RosterRow,
    pub options: Options,
    pub commands: Option<Commands>,
    pub override_score: Option<f64>,
}

/// What a CSV file is for, if it is nobody's work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum SheetKind {
    /// It lists students, perhaps with settings for each.
    Roster,
    /// It lists students, and has a column for their marks.
    Gradebook,
}

impl SheetKind {
    /// What the headings suggest. `None` for any other file, such as a table of moves.
    pub fn of(csv: impl Read) -> Option<Self> {
        let sheet = read_sheet(csv).ok()?;
        let has = |headings: &[&str]| sheet.column(headings).is_some();
        let is_for_marks = has(&["grade"])
            || sheet.points_row().is_some()
            || sheet.headings.iter().any(|heading| heading.contains("[Total Pts"));
        let is_for_settings = has(&["override", "comment", "file", "disks", "verdict", CHECKSUM]);
        let names_people = has(&["student", "full name", "username", "identifier"]);
        if is_for_marks && !is_for_settings && !has(&["to"]) {
            Some(Self::Gradebook)
        } else {
            (is_for_settings || names_people || !has(&["from"])).then_some(Self::Roster)
        }
    }
}

fn read_sheet(csv: impl Read) -> Result<CsvSheet, String> {
    let sheet = CsvSheet::read(csv, &[&NAME[..], &ID, &["username"]].concat())?;
    sheet.ok_or_else(|| "it needs a heading `student` or `id`".into())
}

impl Roster {
    /// A cell replaces the option that its column is named after, and an empty one leaves it.
    /// Without `commands` nothing is run, whatever the roster says.
    pub fn read(
        csv: impl Read,
        options: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        let sheet = read_sheet(csv)?;
        let mut settings = vec!["override", "comment", WHY, CHECKSUM];
        // In a sheet of results, `file` only says where the worst run was.
        if ["verdict", "score"].iter().any(|result| sheet.column(&[result]).is_none()) {
            settings.push("file");
        }
        settings.extend(option_columns().map(OptionName::name));
        settings.extend(commands.iter().flat_map(|_| ["run", "build"]));
        let unused = unused_headings(&sheet, &settings)?;
        // The other columns are written again too, so that a teacher's notes are not lost.
        let is_kept = |heading: &String| {
            let name = heading.to_lowercase();
            settings.iter().chain(&ALIASES).any(|it| *it == name)
                || (unused.contains(heading) && !["file", "verdict"].contains(&name.as_str()))
        };

        // In Canvas's export, the rows down to this one describe the assignments.
        let preamble = sheet.points_row().map_or(0, |at| at + 1);
        let (mut entries, mut lines) = (Vec::new(), BTreeMap::new());
        for student in listed_students(&sheet, sheet.column(&ID)).into_iter().skip(preamble) {
            let (record, Person { name, id }) =
                (&sheet.records[student.record], student.person(None));
            let at_line = |why| met_in(&format!("line {}", record.line), why);
            check_cells(&sheet, record).map_err(|why| at_line(why.into()))?;
            let cells = sheet.headings.iter().zip(&record.cells);
            let cells = cells.filter(|(heading, cell)| !cell.is_empty() && is_kept(heading));
            let cells = cells.map(|(heading, cell)| (heading.to_lowercase(), cell.clone()));
            entries.push(
                RosterEntry::new(student, cells.collect(), options, commands).map_err(at_line)?,
            );
            if let Some(first) = lines.insert(id.ok_or(name.clone()), record.line) {
                let advice = "keep one row, or give each an `id`";
                return Err(at_line(format!("{name} is also on line {first}: {advice}").into()));
            }
        }
        Ok(Self { entries, unused, settings })
    }

    /// Whether it is meant to list everyone, and not only the exceptions among so many submitters.
    pub fn is_class_list(&self, submitters: usize) -> bool {
        // A row that was written for a concern is an exception, whatever the others are.
        let original = || self.entries.iter().filter(|it| it.row.cell(WHY).is_none());
        let has_settings = |row: &RosterRow| self.settings.iter().any(|it| row.cell(it).is_some());
        original().any(|it| it.override_score.is_none() && it.row.cell("comment").is_none())
            && (2 * original().count() > submitters || !original().any(|it| has_settings(&it.row)))
    }
}

fn check_cells(sheet: &CsvSheet, record: &SheetRow) -> Result<(), &'static str> {
    // A reason may quote a student's garbled text.
    let why = sheet.column(&[WHY]);
    let mut cells = record.cells.iter().zip(0..).filter(|&(_, column)| Some(column) != why);
    if record.cells.iter().skip(sheet.headings.len()).any(|cell| !cell.is_empty()) {
        Err("it has more cells than headings: put quotes round \"A,B,C\" and the like")
    } else if cells.any(|(cell, _)| cell.contains(char::REPLACEMENT_CHARACTER)) {
        Err("it is not UTF-8: save the sheet as CSV UTF-8")
    } else {
        Ok(())
    }
}

fn unused_headings(sheet: &CsvSheet, settings: &[&str]) -> Result<Vec<String>, String> {
    let points = sheet.points_row().map(|at| &sheet.records[at]);
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for (column, heading) in sheet.headings.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        let name = heading.to_lowercase();
        let is_exported = |row: &SheetRow| row.get(column).is_some() || EXPORTED.contains(&&*name);
        if used.contains(&name) {
            return Err(format!("it has two `{name}` columns"));
        } else if names_students(&name) || [&ID, settings].concat().contains(&name.as_str()) {
            used.push(name);
        } else if !points.is_some_and(is_exported) {
            unused.push(heading.clone());
        }
    }
    Ok(unused)
}

impl RosterEntry {
    fn new(
        student: ListedStudent,
        cells: BTreeMap<String, String>,
        class: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        if student.aliases.is_empty() {
            return Err("it names no student".into());
        }
        let mut row = RosterRow { cells, ..RosterRow::naming(student.person(None)) };
        // An id that stands in for the name is written once.
        if student.name.is_none() && student.id.is_some() {
            row.student.clear();
        }
        let value = |option: OptionName| row.cell(option.name()).map(String::from);
        let mut options = class.clone();
        // A row may have been written for the very reason that the student has no puzzle.
        if row.cell(WHY).is_none() || option_columns().any(|option| value(option).is_some()) {
            options = overrides::apply(class, value)?;
        }
        for (option, text) in OWN_OPTIONS.into_iter().filter_map(|it| Some((it, value(it)?))) {
            options.set(option, &text).map_err(|why| why.to_string())?;
        }
        let score = row.cell("override").filter(|it| !NOTHING.contains(&&*it.to_lowercase()));
        let override_score = score.map(read_score).transpose()?;
        let commands = commands.map(|class| own_commands(class.clone(), &row)).transpose()?;
        Ok(Self { student, row, options, commands, override_score })
    }
}

/// `0.8`, `0,8`, `80%` or `8 of 10`
fn read_score(cell: &str) -> Result<f64, String> {
    let percent = cell.strip_suffix('%').map(|part| (part, "100"));
    let (part, whole) = percent.or(cell.split_once(" of ")).unwrap_or((cell, "1"));
    match read_number(part).zip(read_number(whole)).map(|(part, whole)| part / whole) {
        Some(score) if (0.0..=1.0).contains(&score) => Ok(score.abs()),
        _ => Err(format!(
            "`override` is {cell}: give a score from 0 to 1, such as 0.8, or points as in 8 of 10"
        )),
    }
}

/// A `run` of their own is for another language, so the class's build does not come with it.
fn own_commands(class: Commands, row: &RosterRow) -> Result<Commands, String> {
    let parse = |column: &str| {
        let line = row.cell(column).map(str::parse::<CommandLine>).transpose();
        line.map_err(|why| format!("`{column}`: {why}"))
    };
    match (parse("run")?, parse("build")?) {
        (Some(run), build) => Ok(Commands { run, build, ..class }),
        (None, Some(_)) if class.is_auto() => Err("`build` needs a `run` beside it".into()),
        (None, build) => Ok(Commands { build: build.or(class.build), ..class }),
    }
}
