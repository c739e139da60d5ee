//! The class list, with whatever differs from student to student.

use std::collections::BTreeMap;
use std::io::Read;

use super::choice::{Sought, is_called};
use super::entry::UploadEntry;
use super::identity::Submission;
use super::people::{Listing, Person};
use super::sheet::{CsvSheet, SheetRow};
use crate::check::Options;
use crate::grade::met_in;
use crate::grade::overrides::{self, PUZZLE, READING, whole};
use crate::program::{CommandLine, Commands};
use crate::remedy::{Obstacle, OptionName};

const NAME: [&str; 3] = ["student", "name", "full name"];
const ID: [&str; 3] = ["id", "student_id", "student id"];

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
    /// A file of that name from outside the uploads.
    pub file_elsewhere: Option<UploadEntry>,
}

impl Roster {
    /// A cell replaces the option that its column is named after, and an empty one leaves it.
    /// Without `commands` nothing is run, whatever the roster says.
    pub fn read(
        csv: impl Read,
        options: &Options,
        commands: Option<&Commands>,
    ) -> Result<Self, Obstacle> {
        let keys = [NAME, ID].concat();
        let sheet = CsvSheet::read(csv, &keys)?.ok_or("it needs a heading `student` or `id`")?;
        let mut known =
            [&keys[..], &PUZZLE.map(OptionName::name), &READING.map(OptionName::name), &["file"]]
                .concat();
        if commands.is_some() {
            known.extend(["run", "build"]);
        }
        let (mut used, mut unused) = (Vec::new(), Vec::new());
        for heading in sheet.headings.iter().filter(|heading| !heading.is_empty()) {
            match heading.to_lowercase() {
                name if used.contains(&name) => {
                    return Err(format!("it has two `{name}` columns").into());
                }
                name if known.contains(&name.as_str()) => used.push(name),
                _ => unused.push(heading.clone()),
            }
        }
        let (mut students, mut lines) = (Vec::new(), BTreeMap::new());
        for record in &sheet.records {
            let at_line = |why| met_in(&format!("line {}", record.line), why);
            let student = Student::new(&sheet, record, options, commands).map_err(at_line)?;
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
}

impl Student {
    fn new(
        sheet: &CsvSheet,
        record: &SheetRow,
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
        let cell = |names: &[&str]| record.get(sheet.column(names));
        let id = cell(&ID).map(|id| whole(id).to_owned());
        let name = cell(&NAME).map(str::to_owned).or(id.clone()).ok_or("it names no student")?;
        Ok(Self {
            listing: Listing { id, names: vec![name] },
            options: overrides::apply(options, |option| cell(&[option.name()]).map(Into::into))?,
            commands: commands
                .map(|it| own_commands(it, cell(&["run"]), cell(&["build"])))
                .transpose()?,
            file: cell(&["file"]).map(Into::into),
            file_elsewhere: None,
        })
    }

    /// The roster's name for them, and any id that is known.
    pub fn person(&self, submitter: Option<&Person>) -> Person {
        let id = self.listing.id.clone().or_else(|| submitter?.id.clone());
        Person { name: self.listing.names.concat(), id }
    }

    /// The file so named: among their own, or else in the batch, or else from elsewhere.
    pub fn find_file(
        &self,
        name: &str,
        own: &[UploadEntry],
        all: &[Submission],
    ) -> Result<UploadEntry, String> {
        // A bare `output.txt` must never find the one inside somebody else's folder.
        let is_meant =
            |it: &&UploadEntry| it.parts == [name] || (name.contains('/') && is_called(it, name));
        let in_batch = || {
            let mut found = all.iter().flat_map(|submission| &submission.files).filter(is_meant);
            match (found.next(), found.next()) {
                (Some(only), None) => Some(only.clone()),
                _ => None,
            }
        };
        Sought { name: Some(name), commands: self.commands.as_ref() }
            .pick(own)
            .ok()
            .filter(|entry| is_called(entry, name))
            .or_else(in_batch)
            .or_else(|| self.file_elsewhere.clone())
            .ok_or_else(|| {
                format!("the roster names the file {name}, but no one file is called that")
            })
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
