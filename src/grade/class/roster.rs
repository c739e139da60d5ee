//! Reads and writes a roster: the class list, with whatever differs from student to student.

use std::collections::BTreeMap;
use std::io::{self, Read};

use serde::Serialize;

use super::person::Person;
use super::sheet::{
    ALIASES, CHECKSUM, CsvSheet, ListedStudent, NAME, SheetRow, names_students, read_number,
};
use super::student::{RosterRow, Student};
use crate::grade::cell::escape_formula;
use crate::grade::{met_in, overrides};
use crate::program::{CommandLine, Commands};
use crate::remedy::{Message, OptionName};

/// The heading of the reason that a row was written for.
pub const WHY: &str = "why";
const ID: [&str; 4] = ["id", "student_id", "student id", "identifier"];
/// What people put into a cell that has no value.
const NOTHING: [&str; 6] = ["n/a", "#n/a", "na", "none", "-", "–"];
/// What Canvas's export has besides names and assignments.
const EXPORTED: [&str; 3] = ["section", "integration id", "root account"];
/// The options that a roster has besides those that an item for `score` has too.
const OWN_OPTIONS: [OptionName; 3] =
    [OptionName::LargestFirst, OptionName::SmallestFirst, OptionName::Lines];

/// The options that a roster can set for one student.
pub fn option_columns() -> impl Iterator<Item = OptionName> {
    overrides::PUZZLE.into_iter().chain(overrides::READING).chain(OWN_OPTIONS)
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
        let is_from_blackboard = sheet.headings.iter().any(|it| it.contains("[Total Pts"));
        let is_for_marks = has(&["grade"]) || sheet.points_row().is_some() || is_from_blackboard;
        let is_for_settings = has(&["override", "comment", "file", "disks", "verdict", CHECKSUM]);
        if is_for_marks && !is_for_settings && !has(&["to"]) {
            return Some(Self::Gradebook);
        }
        let names_people = has(&["student", "full name", "username", "identifier"]);
        (is_for_settings || names_people || !has(&["from"])).then_some(Self::Roster)
    }
}

fn read_sheet(csv: impl Read) -> Result<CsvSheet, String> {
    let sheet = CsvSheet::read(csv, &[&NAME[..], &ID, &["username"]].concat())?;
    sheet.ok_or_else(|| "it needs a heading `student` or `id`".into())
}

#[derive(Debug, Default)]
pub struct Roster {
    /// How each row names its student.
    pub listed: Vec<ListedStudent>,
    /// How each row has its student graded.
    pub students: Vec<Student>,
    /// The headings that mean nothing here, in case one is mistyped.
    pub unused: Vec<String>,
    /// The headings that say more than who a student is.
    settings: Vec<&'static str>,
}

impl Roster {
    /// A cell replaces the setting of `everyone` that its column is named after, unless it is empty.
    /// If that has no commands, nothing is run, whatever the roster says.
    pub fn read(csv: impl Read, everyone: &Student) -> Result<Self, Message> {
        let sheet = read_sheet(csv)?;
        let mut settings = vec!["override", "comment", WHY, CHECKSUM];
        // In a sheet of results, `file` only says where the worst run was.
        let has_results = sheet.column(&["verdict"]).and(sheet.column(&["score"])).is_some();
        settings.extend((!has_results).then_some("file"));
        settings.extend(option_columns().map(OptionName::name));
        settings.extend(everyone.commands.iter().flat_map(|_| ["run", "build"]));
        let unused = unused_headings(&sheet, &settings)?;
        // The other columns are written again too, so that a teacher's notes are not lost.
        let is_kept = |heading: &String| {
            let name = heading.to_lowercase();
            settings.iter().chain(&ALIASES).any(|it| *it == name)
                || (unused.contains(heading) && !["file", "verdict"].contains(&name.as_str()))
        };

        // In Canvas's export, the rows down to this one describe the assignments.
        let preamble = sheet.points_row().map_or(0, |at| at + 1);
        let listed = sheet.students(sheet.column(&ID)).split_off(preamble);
        let (mut students, mut lines) = (Vec::new(), BTreeMap::new());
        for named in &listed {
            let record = &sheet.records[named.record];
            let at_line = |why| met_in(&format!("line {}", record.line), why);
            check_cells(&sheet, record).map_err(|why| at_line(why.into()))?;
            let cells = sheet.headings.iter().zip(&record.cells);
            let cells = cells.filter(|(heading, cell)| !cell.is_empty() && is_kept(heading));
            let cells = cells.map(|(heading, cell)| (heading.to_lowercase(), cell.clone()));
            students.push(read_student(named, cells.collect(), everyone).map_err(at_line)?);
            let Person { name, id } = named.person(None);
            if let Some(first) = lines.insert(id.ok_or(name.clone()), record.line) {
                let advice = "keep one row, or give each an `id`";
                return Err(at_line(format!("{name} is also on line {first}: {advice}").into()));
            }
        }
        Ok(Self { listed, students, unused, settings })
    }

    /// Whether it is meant to list everyone, and not only the exceptions among so many submitters.
    pub fn is_class_list(&self, submitters: usize) -> bool {
        // A row that was written for a concern is an exception, whatever the others are.
        let original = || self.students.iter().filter(|it| it.row.cell(WHY).is_none());
        let has_settings = |row: &RosterRow| self.settings.iter().any(|it| row.cell(it).is_some());
        original().any(|it| it.override_score.is_none() && it.row.cell("comment").is_none())
            && (2 * original().count() > submitters || !original().any(|it| has_settings(&it.row)))
    }

    /// Its rows as CSV, with each of `changes` put into its student's row or a new one.
    pub fn write(&self, changes: &[RosterRow]) -> io::Result<Vec<u8>> {
        let mut rows = Vec::from_iter(self.students.iter().map(|student| student.row.clone()));
        for new in changes {
            let is_same =
                |it: &RosterRow| it.id == new.id && (it.id.is_some() || it.student == new.student);
            match rows.iter().position(is_same) {
                Some(at) => rows[at].cells.extend(new.cells.clone()),
                None => rows.push(new.clone()),
            }
        }
        let mut headings =
            vec!["student", "id", "override", "comment", "to", "file", WHY, CHECKSUM];
        for heading in rows.iter().flat_map(|row| row.cells.keys()) {
            if !headings.contains(&heading.as_str()) {
                headings.insert(headings.len() - 2, heading);
            }
        }
        let mut text = csv::Writer::from_writer(Vec::new());
        let safe = |cell: &str| Vec::from_iter(cell.lines().map(escape_formula)).join("\n");
        text.write_record(headings.iter().copied().map(safe))?;
        for row in &rows {
            let cells = headings[2..].iter().map(|heading| row.cell(heading));
            let cells = [Some(row.student.as_str()), row.id.as_deref()].into_iter().chain(cells);
            text.write_record(cells.map(|cell| safe(cell.unwrap_or_default())))?;
        }
        let text = text.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Without a byte order mark, Excel garbles every accent.
        Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
    }
}

fn check_cells(sheet: &CsvSheet, record: &SheetRow) -> Result<(), &'static str> {
    if record.cells.iter().skip(sheet.headings.len()).any(|cell| !cell.is_empty()) {
        return Err("it has more cells than headings: put quotes round \"A,B,C\" and the like");
    }
    // A reason may quote a student's garbled text.
    let why = sheet.column(&[WHY]);
    let mut cells = record.cells.iter().zip(0..).filter(|&(_, column)| Some(column) != why);
    let is_garbled = cells.any(|(cell, _)| cell.contains(char::REPLACEMENT_CHARACTER));
    if is_garbled { Err("it is not UTF-8: save the sheet as CSV UTF-8") } else { Ok(()) }
}

fn unused_headings(sheet: &CsvSheet, settings: &[&str]) -> Result<Vec<String>, String> {
    let points = sheet.points_row().map(|at| &sheet.records[at]);
    let mut unused = Vec::new();
    for (column, heading) in sheet.headings.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        let name = &*heading.to_lowercase();
        let is_used = names_students(name) || ID.contains(&name) || settings.contains(&name);
        let is_exported = |row: &SheetRow| row.get(column).is_some() || EXPORTED.contains(&name);
        if is_used && sheet.column(&[name]) != Some(column) {
            return Err(format!("it has two `{name}` columns"));
        } else if !is_used && !points.is_some_and(is_exported) {
            unused.push(heading.clone());
        }
    }
    Ok(unused)
}

type Cells = BTreeMap<String, String>;

fn read_student(
    listed: &ListedStudent,
    cells: Cells,
    everyone: &Student,
) -> Result<Student, Message> {
    if listed.aliases.is_empty() {
        return Err("it names no student".into());
    }
    let mut row = RosterRow { cells, ..RosterRow::naming(&listed.person(None)) };
    // An id that stands in for the name is written once.
    if listed.name.is_none() && listed.id.is_some() {
        row.student.clear();
    }
    let value = |option: OptionName| row.cell(option.name()).map(String::from);
    let mut options = everyone.options.clone();
    // A row may have been written for the very reason that the student has no puzzle.
    if row.cell(WHY).is_none() || option_columns().any(|option| value(option).is_some()) {
        options = overrides::apply(&options, value)?;
    }
    for (option, text) in OWN_OPTIONS.into_iter().filter_map(|it| Some((it, value(it)?))) {
        options.set(option, &text).map_err(|why| why.to_string())?;
    }
    let score = row.cell("override").filter(|it| !NOTHING.contains(&&*it.to_lowercase()));
    let override_score = score.map(read_score).transpose()?;
    let commands = everyone.commands.clone().map(|class| own_commands(class, &row)).transpose()?;
    Ok(Student {
        row,
        options,
        commands,
        override_score,
        is_listed: Some(true),
        ..Student::default()
    })
}

/// `0.8`, `0,8`, `80%` or `8 of 10`
fn read_score(cell: &str) -> Result<f64, String> {
    let percent = cell.strip_suffix('%').map(|part| (part, "100"));
    let (part, whole) = percent.or(cell.split_once(" of ")).unwrap_or((cell, "1"));
    let score = read_number(part).zip(read_number(whole)).map(|(part, whole)| part / whole);
    let score = score.filter(|score| (0.0..=1.0).contains(score)).map(f64::abs);
    let advice = "give a score from 0 to 1, such as 0.8, or points as in 8 of 10";
    score.ok_or_else(|| format!("`override` is {cell}: {advice}"))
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
