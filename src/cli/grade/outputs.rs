//! Where a class's results go.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::feedback::Draft;
use crate::cli::exit::Failure;
use crate::cli::messages::{is_quiet, remark};
use crate::cli::output::{resolved, write_file};
use crate::error::Error;
use crate::grade::Scheme;
use crate::grade::class::{Class, Gradebook, GradebookOptions, Job, Mark};
use crate::grade::export::{self, Feedback};
use crate::render::Colour;
use crate::render::report::counted;
use crate::text::checksum;

#[derive(clap::Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputFlags {
    /// One JSON object a student, instead of the table or into a file
    #[arg(long, value_name = "FILE", require_equals = true)]
    json: Option<Option<PathBuf>>,
    /// A CSV row a student, likewise
    #[arg(long, value_name = "FILE", require_equals = true)]
    csv: Option<Option<PathBuf>>,
    /// JUnit XML, likewise
    #[arg(long, value_name = "FILE", require_equals = true, hide_short_help = true)]
    junit: Option<Option<PathBuf>>,
    /// Gradescope's results.json, likewise. All the files are then one student's
    #[arg(long, value_name = "FILE", require_equals = true, hide_short_help = true)]
    pub gradescope: Option<Option<PathBuf>>,
    /// Write a page and a report for each student here, with an index
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Write a roster with a row for each student who needs a look, to fill in and pass to --roster
    #[arg(long, value_name = "FILE")]
    write_roster: Option<PathBuf>,
    /// Fill one column of this sheet from Canvas, Moodle, Blackboard or Brightspace, into a new file. It is the class list too
    #[arg(long, value_name = "FILE")]
    pub gradebook: Option<PathBuf>,
    #[command(flatten)]
    columns: GradebookOptions,
    /// The filled sheet [default: its name with -graded, beside it]
    #[arg(short, long, value_name = "FILE", requires = "gradebook")]
    output: Option<PathBuf>,
    /// What a score of 1 is worth [default: what the gradebook says, or 1]
    #[arg(long, value_parser = Scheme::read_points)]
    pub points: Option<f64>,
}

type Export = fn(&mut dyn Write, &[Mark]) -> io::Result<()>;

impl OutputFlags {
    /// Each format's flag, that flag's value, and its writer.
    fn formats(&self) -> [(&'static str, &Option<Option<PathBuf>>, Export); 4] {
        [
            ("--json", &self.json, |out, marks| export::json(out, marks)),
            ("--csv", &self.csv, |out, marks| export::csv(out, marks)),
            ("--junit", &self.junit, |out, marks| export::junit(out, marks)),
            ("--gradescope", &self.gradescope, |out, marks| match marks {
                [mark] => export::gradescope(out, mark),
                _ => Err(io::Error::other("--gradescope takes one student's files")),
            }),
        ]
    }

    /// The formats that ask for standard output.
    pub fn printed(&self) -> Vec<(&'static str, Export)> {
        let printed = self.formats().into_iter().filter(|(_, file, _)| **file == Some(None));
        printed.map(|(flag, _, export)| (flag, export)).collect()
    }

    fn filled_sheet(&self) -> Option<PathBuf> {
        let sheet = self.gradebook.as_ref()?;
        let name = format!("{}-graded.csv", sheet.file_stem().unwrap_or_default().display());
        Some(self.output.clone().unwrap_or_else(|| sheet.with_file_name(name)))
    }

    pub fn read_gradebook(&self, file: File) -> Result<Gradebook, Error> {
        Gradebook::read(file, &GradebookOptions { points: self.points, ..self.columns.clone() })
    }

    /// The single files that are written.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.formats().into_iter().filter_map(|(_, file, _)| file.clone().flatten());
        files.chain(self.filled_sheet()).chain(self.write_roster.clone())
    }

    /// Refuses outputs that would replace an input, each other, or an edited sheet.
    pub fn protect(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        let mut taken = Vec::new();
        for named in self.files().chain(self.feedback.clone()) {
            let output = resolved(&named);
            let why = if taken.contains(&output) {
                "is named twice"
            } else if output.exists() && inputs.iter().any(|it| resolved(it).starts_with(&output)) {
                if output.is_dir() { "holds an input" } else { "is an input" }
            } else {
                taken.push(output);
                continue;
            };
            return Err(Failure::new(format!("{} {why}: choose another output", named.display())));
        }
        self.protect_sheets()
    }

    /// Refuses to replace a sheet that was edited after it was written. One that was never written
    /// here is replaced only if `-o` names it.
    fn protect_sheets(&self) -> Result<(), Failure> {
        let read = |path: &Path| path.is_file().then(|| fs::read(path).ok())?;
        for path in self.filled_sheet().iter().chain(&self.write_roster) {
            let Some(bytes) = read(path).filter(|bytes| !bytes.is_empty()) else { continue };
            let (record, text) = record(path, &bytes);
            let is_named = self.output.as_ref() == Some(path);
            if !read(&record).map_or(is_named, |noted| noted == text.as_bytes()) {
                return Err(Failure::new(format_args!(
                    "{} has been edited, or was not written by hanoi: move it, or choose another \
                     output. A mark that you changed belongs in the roster, as an `override`",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// All that can be refused comes before the first change, and files before standard output, so
    /// that a closed pipe cannot lose them. `remarks` are for the index.
    pub fn write(
        &self,
        class: &Class,
        jobs: &[Job],
        marks: &mut [Mark],
        gradebook: Option<&Gradebook>,
        remarks: &[String],
    ) -> Result<(), Failure> {
        let filled = gradebook.map(|gradebook| gradebook.fill(marks)).transpose();
        let filled = filled.map_err(|why| Failure::new(format!("the gradebook: {why}")))?;
        let mut closing = Vec::from_iter(filled.as_ref().and_then(|filled| filled.remark.clone()));
        let draft = self.feedback.as_ref().map(|folder| {
            let index = Feedback::index(marks, &[remarks, &closing].concat());
            let outputs = Vec::from_iter(self.files().map(|file| resolved(&file)));
            Draft::write(folder, Feedback::for_class(jobs, marks), &index, &outputs)
        });
        let draft = draft.transpose()?;
        // Marking may have taken long enough for an edit.
        self.protect_sheets()?;

        for (_, file, export) in self.formats() {
            if let Some(Some(path)) = file {
                write_file(path, &[], |out| export(out, marks))?;
            }
        }
        if let Some(((gradebook, filled), path)) = gradebook.zip(filled).zip(self.filled_sheet()) {
            write_sheet(&path, &filled.bytes)?;
            let (cells, heading) = (counted(filled.cells, "cell"), gradebook.heading());
            closing.push(format!("Wrote {}, with {cells} of `{heading}` filled.", path.display()));
        }
        let open = marks.iter().filter(|mark| !mark.concerns.is_empty());
        let rows = Vec::from_iter(open.map(Mark::roster_row));
        let mut hint = "";
        if let Some(path) = &self.write_roster {
            write_sheet(path, &class.write_roster(&rows)?)?;
            let (path, students) = (path.display(), counted(rows.len(), "student"));
            let advice = "Fill it in, and pass it to --roster.";
            closing.push(format!("Wrote {path}, with {students} to look at. {advice}"));
        } else if !rows.is_empty() {
            hint = "--write-roster FILE gives a roster with a row for each of them.\n";
        }
        if let Some((draft, folder)) = draft.zip(self.feedback.as_ref()) {
            draft.put_in_place()?;
            closing.push(format!("Wrote {}.", folder.join("index.html").display()));
        }
        let printed = self.print(marks, hint);
        closing.iter().for_each(remark);
        Ok(printed?)
    }

    /// The `hint` follows the list of those who need a look.
    fn print(&self, marks: &[Mark], hint: &str) -> io::Result<()> {
        let text = |list: fn(&[Mark], Colour) -> String| {
            if is_quiet() { String::new() } else { list(marks, Colour::Ansi) + hint }
        };
        let Some((_, export)) = self.printed().pop() else {
            return anstream::stdout().write_all(text(export::overview).as_bytes());
        };
        // Losing the list is no reason to lose the results.
        let _ = anstream::stderr().write_all(text(export::needs_a_look).as_bytes());
        let mut out = BufWriter::new(io::stdout().lock());
        export(&mut out, marks).and_then(|()| out.flush())
    }
}

/// The path and the text of the hidden file that has a sheet's length and checksum.
fn record(sheet: &Path, bytes: &[u8]) -> (PathBuf, String) {
    let name = format!(".{}.hanoi", sheet.file_name().unwrap_or_default().display());
    (sheet.with_file_name(name), format!("{} {:08x}\n", bytes.len(), checksum(bytes)))
}

fn write_sheet(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let (record, text) = record(path, bytes);
    write_file(path, &[], |out| out.write_all(bytes))?;
    write_file(&record, &[], |out| out.write_all(text.as_bytes()))
}
