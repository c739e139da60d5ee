//! The class list, with whatever differs from student to student.

use std::collections::BTreeMap;
use std::io::Read;

use super::listing::{Listing, NAME, is_naming, is_points_row, listings};
use super::people::Person;
use super::sheet::{CsvSheet, SheetRow};
use crate::check::Options;
use crate::grade::met_in;
use crate::grade::overrides::{self, PUZZLE, READING};
use crate::program::{CommandLine, Commands};
use crate::remedy::Obstacle;

const ID: [&str; 4] = ["id", "student_id", "student id", "identifier"];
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
    /// Whether the row says more than who they are.
    has_settings: bool,
}

/// What the teacher says of one student's work.
#[derive(Clone, Debug, Default)]
pub struct TeachersSay {
    pub score: Option<f64>,
    pub comment: Option<String>,
}

impl Roster {
    /// A cell replaces the option that its column is named after, and an empty one leaves it.
    /// Without `commands` nothing is run, whatever the roster says.
    pub fn read(
        csv: impl Read,
        options: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        let keys = [&NAME[..], &ID, &["username"]].concat();
        let sheet = CsvSheet::read(csv, &keys)?.ok_or("it needs a heading `student` or `id`")?;
        let mut settings = vec!["file", "override", "comment"];
        settings.extend(PUZZLE.iter().chain(&READING).map(|option| option.name()));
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
            let mut student =
                Student::new(&sheet, record, listing, options, commands).map_err(at_line)?;
            student.has_settings =
                settings.iter().any(|it| record.get(sheet.column(&[it])).is_some());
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
        let has_say = |it: &Student| it.say.score.is_some() || it.say.comment.is_some();
        if self.students.iter().all(has_say) {
            return false;
        }
        2 * self.students.len() > submitters || !self.students.iter().any(|it| it.has_settings)
    }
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
        sheet: &CsvSheet,
        record: &SheetRow,
        listing: Listing,
        options: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        if record.cells.iter().skip(sheet.headings.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "it has more cells than headings: put quotes round \"A,B,C\" and the like".into()
            );
        }
        if record.cells.iter().any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)) {
            return Err("it is not UTF-8: save the sheet as CSV UTF-8".into());
        }
        if listing.names.is_empty() {
            return Err("it names no student".into());
        }
        let cell = |name: &str| record.get(sheet.column(&[name]));
        let own = |class| own_commands(class, cell("run"), cell("build"));
        let score = cell("override").map(read_score).transpose()?;
        Ok(Self {
            listing,
            options: overrides::apply(options, |option| cell(option.name()).map(Into::into))?,
            commands: commands.map(own).transpose()?,
            file: cell("file").map(Into::into),
            say: TeachersSay { score, comment: cell("comment").map(Into::into) },
            has_settings: false,
        })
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

/// `0.8`, `0,8` or `80%`
fn read_score(cell: &str) -> Result<f64, String> {
    let (number, whole) = cell.strip_suffix('%').map_or((cell, 1.0), |number| (number, 100.0));
    let score = number.trim().replace(',', ".").parse::<f64>().map(|number| number / whole);
    match score {
        Ok(score) if (0.0..=1.0).contains(&score) => Ok(score.abs()),
        _ => Err(format!(
            "`override` is {cell}: give a score from 0 to 1, such as 0.8, and not points"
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
        None => Commands { build: build.or(class.build), ..class },
    })
}
