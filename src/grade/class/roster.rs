//! The class list, with whatever differs from student to student.

use std::collections::BTreeMap;
use std::io::Read;

use serde::{Deserialize, Serialize};

use super::listing::{ALIASES, Listing, NAME, WORK, is_naming, is_points_row, listings};
use super::people::Person;
use super::sheet::{CsvSheet, SheetRow};
use crate::check::Options;
use crate::grade::met_in;
use crate::grade::overrides::{self, PUZZLE, READING};
use crate::program::{CommandLine, Commands};
use crate::remedy::{Obstacle, OptionName};

/// The heading of the reason that a row was written for.
pub const WHY: &str = "why";
const ID: [&str; 4] = ["id", "student_id", "student id", "identifier"];
/// The options that a roster has besides those that an item for `score` has too.
const OWN_OPTIONS: [OptionName; 3] =
    [OptionName::LargestFirst, OptionName::SmallestFirst, OptionName::Lines];
/// What people put into a cell that has no value.
const NOTHING: [&str; 6] = ["n/a", "#n/a", "na", "none", "-", "–"];
/// What Canvas's export has besides names and assignments.
const EXPORTED: [&str; 3] = ["section", "integration id", "root account"];

#[derive(Debug)]
pub struct Roster {
    pub students: Vec<Student>,
    /// The headings that mean nothing here, in case one is mistyped.
    pub unused: Vec<String>,
}

#[derive(Debug)]
pub struct Student {
    pub listing: Listing,
    pub options: Options,
    pub commands: Option<Commands>,
    pub file: Option<String>,
    pub say: TeachersSay,
    /// Their row, to be written again.
    pub row: RosterRow,
    /// Whether the row says more than who they are.
    has_settings: bool,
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

/// What the teacher says of one student's work.
#[derive(Clone, Debug, Default)]
pub struct TeachersSay {
    pub score: Option<f64>,
    pub comment: Option<String>,
    /// The checksum of the work that it was said of.
    pub version: Option<String>,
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
        let sheet = CsvSheet::read(csv, &keys()).ok()??;
        let has = |headings: &[&str]| sheet.column(headings).is_some();
        let is_for_marks = has(&["grade"])
            || sheet.records.iter().any(is_points_row)
            || sheet.headings.iter().any(|heading| heading.contains("[Total Pts"));
        let is_for_settings = has(&["override", "comment", "file", "disks", "verdict", WORK]);
        let names_people = has(&["student", "full name", "username", "identifier"]);
        if is_for_marks && !is_for_settings && !has(&["to"]) {
            Some(Self::Gradebook)
        } else {
            (is_for_settings || names_people || !has(&["from"])).then_some(Self::Roster)
        }
    }
}

/// Whether a roster can set this option for one student.
pub fn is_column(option: OptionName) -> bool {
    option_columns().any(|column| column == option)
}

fn option_columns() -> impl Iterator<Item = OptionName> {
    PUZZLE.into_iter().chain(READING).chain(OWN_OPTIONS)
}

/// The headings of which a roster needs one.
fn keys() -> Vec<&'static str> {
    [&NAME[..], &ID, &["username"]].concat()
}

impl Roster {
    /// A cell replaces the option that its column is named after, and an empty one leaves it.
    /// Without `commands` nothing is run, whatever the roster says.
    pub fn read(
        csv: impl Read,
        options: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        let sheet = CsvSheet::read(csv, &keys())?.ok_or("it needs a heading `student` or `id`")?;
        let mut settings = vec!["override", "comment", WHY, WORK];
        // In a sheet of results, `file` only says where the worst run was.
        if ["verdict", "score"].iter().any(|result| sheet.column(&[result]).is_none()) {
            settings.push("file");
        }
        settings.extend(option_columns().map(OptionName::name));
        if commands.is_some() {
            settings.extend(["run", "build"]);
        }
        let unused = unused_headings(&sheet, &settings)?;

        // In Canvas's export, the rows down to this one describe the assignments.
        let preamble = sheet.records.iter().position(is_points_row).map_or(0, |at| at + 1);
        let rows = sheet.records.iter().zip(listings(&sheet, sheet.column(&ID))).skip(preamble);
        let (mut students, mut lines) = (Vec::new(), BTreeMap::new());
        for (record, listing) in rows {
            let at_line = |why| met_in(&format!("line {}", record.line), why);
            let is_kept = |heading: &String| {
                let name = heading.to_lowercase();
                settings.iter().chain(&ALIASES).any(|it| *it == name)
                    || (unused.contains(heading) && !["file", "verdict"].contains(&name.as_str()))
            };
            let cells = sheet.headings.iter().zip(&record.cells);
            let cells = cells.filter(|(heading, cell)| !cell.is_empty() && is_kept(heading));
            let cells = cells.map(|(heading, cell)| (heading.to_lowercase(), cell.clone()));
            let student = check_cells(&sheet, record)
                .and_then(|()| Student::new(listing, cells.collect(), options, commands));
            let mut student = student.map_err(at_line)?;
            student.has_settings = settings.iter().any(|it| student.row.cells.contains_key(*it));
            let Person { name, id } = student.person(None);
            if let Some(first) = lines.insert(id.ok_or(name.clone()), record.line) {
                let why =
                    format!("{name} is also on line {first}: keep one row, or give each an `id`");
                return Err(at_line(why.into()));
            }
            students.push(student);
        }
        Ok(Self { students, unused })
    }

    /// Whether it is meant to list everyone, and not only the exceptions among so many submitters.
    pub fn is_class_list(&self, submitters: usize) -> bool {
        // A row that was added for a doubt is an exception, whatever the others are.
        let is_original = |it: &&Student| !it.row.cells.contains_key(WHY);
        let original = Vec::from_iter(self.students.iter().filter(is_original));
        if original.iter().all(|it| it.say.score.is_some() || it.say.comment.is_some()) {
            return false;
        }
        2 * original.len() > submitters || !original.iter().any(|it| it.has_settings)
    }
}

fn check_cells(sheet: &CsvSheet, record: &SheetRow) -> Result<(), Obstacle> {
    if record.cells.iter().skip(sheet.headings.len()).any(|cell| !cell.is_empty()) {
        return Err(
            "it has more cells than headings: put quotes round \"A,B,C\" and the like".into()
        );
    }
    // A reason may quote a student's garbled text.
    let why = sheet.column(&[WHY]);
    let mut cells = record.cells.iter().zip(0..).filter(|&(_, column)| Some(column) != why);
    if cells.any(|(cell, _)| cell.contains(char::REPLACEMENT_CHARACTER)) {
        return Err("it is not UTF-8: save the sheet as CSV UTF-8".into());
    }
    Ok(())
}

fn unused_headings(sheet: &CsvSheet, settings: &[&str]) -> Result<Vec<String>, String> {
    let points = sheet.records.iter().find(|record| is_points_row(record));
    let (mut used, mut unused) = (Vec::new(), Vec::new());
    for (column, heading) in sheet.headings.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
        let name = heading.to_lowercase();
        let is_exported = points
            .is_some_and(|row| row.get(column).is_some() || EXPORTED.contains(&name.as_str()));
        if used.contains(&name) {
            return Err(format!("it has two `{name}` columns"));
        } else if is_naming(&name) || [&ID, settings].concat().contains(&name.as_str()) {
            used.push(name);
        } else if !is_exported {
            unused.push(heading.clone());
        }
    }
    Ok(unused)
}

impl Student {
    fn new(
        listing: Listing,
        cells: BTreeMap<String, String>,
        class: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        if listing.names.is_empty() {
            return Err("it names no student".into());
        }
        let cell = |name: &str| cells.get(name).map(String::as_str);
        let has_no_options = !option_columns().any(|option| cell(option.name()).is_some());
        // A doubt's row may be there because nothing gives the student a puzzle.
        let mut options = if has_no_options && cell(WHY).is_some() {
            class.clone()
        } else {
            overrides::apply(class, |option| cell(option.name()).map(Into::into))?
        };
        for option in OWN_OPTIONS {
            let set = cell(option.name()).map(|text| options.set(option, text)).transpose();
            set.map_err(|why| why.to_string())?;
        }
        let own = |class| own_commands(class, cell("run"), cell("build"));
        let score = cell("override").filter(|it| !NOTHING.contains(&it.to_lowercase().as_str()));
        let say = TeachersSay {
            score: score.map(read_score).transpose()?,
            comment: cell("comment").map(Into::into),
            version: cell(WORK).map(Into::into),
        };
        let (commands, file) = (commands.map(own).transpose()?, cell("file").map(Into::into));
        let Person { name, id } = listing.person();
        // An id that stands in for the name is written once.
        let student = if listing.name.is_some() || id.is_none() { name } else { String::new() };
        let row = RosterRow { student, id, cells };
        Ok(Self { listing, options, commands, file, say, row, has_settings: false })
    }

    /// What the roster says of them, and for the rest what their files say.
    pub fn person(&self, submitter: Option<&Person>) -> Person {
        let Listing { id, name, names, .. } = &self.listing;
        let name = name.as_ref().or(submitter.map(|it| &it.name)).or(names.first());
        Person {
            name: name.cloned().unwrap_or_default(),
            id: id.clone().or_else(|| submitter?.id.clone()),
        }
    }
}

/// `0.8`, `0,8`, `80%` or `8 of 10`
fn read_score(cell: &str) -> Result<f64, String> {
    let percent = cell.strip_suffix('%').map(|part| (part, "100"));
    let (part, whole) = percent.or(cell.split_once(" of ")).unwrap_or((cell, "1"));
    let [part, whole] = [part, whole].map(|it| it.trim().replace(',', ".").parse::<f64>().ok());
    match part.zip(whole).map(|(part, whole)| part / whole) {
        Some(score) if (0.0..=1.0).contains(&score) => Ok(score.abs()),
        _ => Err(format!(
            "`override` is {cell}: give a score from 0 to 1, such as 0.8, or points as in 8 of 10"
        )),
    }
}

/// A `run` of their own is for another language, so the class's build does not come with it.
fn own_commands(
    class: &Commands,
    run: Option<&str>,
    build: Option<&str>,
) -> Result<Commands, String> {
    let parse = |column: &str, text: Option<&str>| {
        let line = text.map(str::parse::<CommandLine>).transpose();
        line.map_err(|why| format!("`{column}`: {why}"))
    };
    let (run, build, class) = (parse("run", run)?, parse("build", build)?, class.clone());
    Ok(match run {
        Some(run) => Commands { run, build, ..class },
        None if class.is_auto() && build.is_some() => {
            return Err("`build` needs a `run` beside it".into());
        }
        None => Commands { build: build.or(class.build), ..class },
    })
}
