//! Where a class's results go.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{read_sheet, remark};
use crate::cli::exit::Failure;
use crate::cli::output::write_file;
use crate::cli::progress::in_parallel;
use crate::grade::class::{Gradebook, GradebookOptions, Job, Mark};
use crate::grade::export::{self, Feedback, FeedbackFile, title};
use crate::render::Colour;
use crate::render::report::counted;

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
    #[arg(long, value_name = "FILE", require_equals = true)]
    junit: Option<Option<PathBuf>>,
    /// Gradescope's results.json, likewise. All the files are then one student's
    #[arg(long, value_name = "FILE", require_equals = true, conflicts_with = "roster")]
    gradescope: Option<Option<PathBuf>>,
    /// Write each student's report and replay page here, with an index
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Fill one column of this sheet from Canvas or Moodle, into a new file
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The column to fill [default: Grade, or the only assignment]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// The column of ids [default: ID or Identifier]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    id_column: Option<String>,
    /// The filled sheet [default: its name with -graded, beside it]
    #[arg(short, long, value_name = "FILE", requires = "gradebook")]
    output: Option<PathBuf>,
    /// What a score of 1 is worth [default: what the sheet says; 1 for Gradescope]
    #[arg(long, value_parser = points)]
    points: Option<f64>,
}

#[derive(Clone, Copy)]
enum ExportFormat {
    Json,
    Csv,
    Junit,
    Gradescope,
}

fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.parse().ok().filter(|&points| points > 0.0 && points <= 1e9);
    points.ok_or("give a number above 0, such as 10")
}

impl OutputFlags {
    /// Each format with its flag and, if it is wanted, the file that it goes to, if any.
    fn formats(&self) -> [(ExportFormat, &'static str, &Option<Option<PathBuf>>); 4] {
        [
            (ExportFormat::Json, "--json", &self.json),
            (ExportFormat::Csv, "--csv", &self.csv),
            (ExportFormat::Junit, "--junit", &self.junit),
            (ExportFormat::Gradescope, "--gradescope", &self.gradescope),
        ]
    }

    /// The formats that ask for standard output.
    fn printed(&self) -> impl Iterator<Item = (ExportFormat, &'static str)> {
        self.formats()
            .into_iter()
            .filter(|(.., to)| **to == Some(None))
            .map(|(it, flag, _)| (it, flag))
    }

    /// For a path that does not exist, and may have been meant as an output.
    pub fn hint(&self) -> Option<String> {
        self.printed().next().map(|(_, flag)| format!("; to write to a file, use {flag}=FILE"))
    }

    pub fn is_for_one_student(&self) -> bool {
        self.gradescope.is_some()
    }

    pub fn has_feedback(&self) -> bool {
        self.feedback.is_some()
    }

    pub fn sheet(&self) -> Option<&Path> {
        self.gradebook.as_deref()
    }

    fn filled_sheet(&self) -> Option<PathBuf> {
        let sheet = self.sheet()?;
        let name = format!("{}-graded.csv", sheet.file_stem().unwrap_or_default().display());
        Some(self.output.clone().unwrap_or_else(|| sheet.with_file_name(name)))
    }

    /// Finds what is wrong with the flags or the gradebook before any work is done.
    pub fn prepare(&self) -> Result<Option<Gradebook>, Failure> {
        if let [(_, one), (_, other), ..] = self.printed().collect::<Vec<_>>()[..] {
            return Err(Failure::new(format_args!(
                "{one} and {other} cannot both be printed: use {other}=FILE"
            )));
        }
        if self.points.is_some() && self.gradebook.is_none() && self.gradescope.is_none() {
            return Err(Failure::new("--points is for --gradebook and --gradescope: leave it out"));
        }
        let (column, id_column) = (self.column.clone(), self.id_column.clone());
        let options = GradebookOptions { column, id_column, points: self.points };
        let read = |path| read_sheet("gradebook", path, |file| Gradebook::read(file, &options));
        self.sheet().map(read).transpose()
    }

    /// Refuses outputs that would replace an input, or each other.
    pub fn protect(&self, inputs: &[PathBuf]) -> Result<(), Failure> {
        let files = self.formats().into_iter().filter_map(|(.., to)| to.clone().flatten());
        let outputs: Vec<_> =
            files.chain(self.filled_sheet()).chain(self.feedback.clone()).collect();
        for (index, output) in outputs.iter().enumerate() {
            let refuse = |why| {
                Err(Failure::new(format_args!("{} {why}: choose another output", output.display())))
            };
            if outputs[..index].contains(output) {
                return refuse("is named twice");
            }
            if let Ok(output) = fs::canonicalize(output)
                && inputs.iter().flat_map(fs::canonicalize).any(|input| input.starts_with(&output))
            {
                return refuse(if output.is_dir() { "holds an input" } else { "is an input" });
            }
        }
        Ok(())
    }

    /// Files come first, so that a closed pipe cannot lose them.
    pub fn write(
        &self,
        jobs: &[Job],
        marks: &[Mark],
        gradebook: Option<&Gradebook>,
    ) -> Result<(), Failure> {
        for (format, _, to) in self.formats() {
            if let Some(Some(path)) = to {
                write_file(path, &[], |out| self.render(out, format, marks))?;
            }
        }
        let mut remarks = Vec::new();
        if let Some((gradebook, path)) = gradebook.zip(self.filled_sheet()) {
            remarks.extend(write_gradebook(&path, gradebook, marks)?);
        }
        if let Some(folder) = &self.feedback {
            write_feedback(folder, jobs, marks)?;
            remarks.push(format!("Wrote {}.", folder.join("index.html").display()));
        }
        let printed = match self.printed().next() {
            Some((format, _)) => {
                let mut out = BufWriter::new(io::stdout().lock());
                self.render(&mut out, format, marks).and_then(|()| out.flush())
            }
            None => anstream::stdout().write_all(export::overview(marks, Colour::Ansi).as_bytes()),
        };
        remarks.iter().for_each(remark);
        Ok(printed?)
    }

    fn render(&self, out: &mut dyn Write, format: ExportFormat, marks: &[Mark]) -> io::Result<()> {
        match (format, marks) {
            (ExportFormat::Json, _) => export::json(out, marks),
            (ExportFormat::Csv, _) => export::csv(out, marks),
            (ExportFormat::Junit, _) => export::junit(out, marks),
            (ExportFormat::Gradescope, [mark]) => {
                export::gradescope(out, mark, self.points.unwrap_or(1.0))
            }
            (ExportFormat::Gradescope, _) => {
                Err(io::Error::other("--gradescope takes one student's files"))
            }
        }
    }
}

/// Gives what the user has to know before uploading the sheet.
fn write_gradebook(
    path: &Path,
    gradebook: &Gradebook,
    marks: &[Mark],
) -> Result<Vec<String>, Failure> {
    let filled =
        gradebook.fill(marks).map_err(|why| Failure::new(format_args!("the gradebook: {why}")))?;
    write_file(path, &[], |out| out.write_all(&filled.bytes))?;
    let (cells, heading) = (counted(filled.cells, "cell"), gradebook.heading());
    let mut remarks =
        vec![format!("Wrote {}, with {cells} of `{heading}` filled.", path.display())];
    let unscored = marks.iter().filter(|mark| mark.score.is_none()).collect();
    for (why, marks) in
        [("No score, so left as it was", unscored), ("Not found in the sheet", filled.unplaced)]
    {
        let names: Vec<_> = Vec::into_iter(marks).map(title).collect();
        remarks.extend((!names.is_empty()).then(|| format!("{why}: {}.", names.join("; "))));
    }
    Ok(remarks)
}

fn write_feedback(folder: &Path, jobs: &[Job], marks: &[Mark]) -> Result<(), Failure> {
    fs::create_dir_all(folder)
        .map_err(|why| Failure::new(format_args!("cannot make {}: {why}", folder.display())))?;
    let save = |file: FeedbackFile| {
        write_file(&folder.join(&file.name), &[], |out| out.write_all(file.text.as_bytes()))
    };
    let class = in_parallel(Feedback::for_class(jobs, marks), |mut feedback| {
        save(feedback.report())?;
        match feedback.outputs() {
            Ok(outputs) => outputs.into_iter().try_for_each(save)?,
            Err(why) => {
                remark(format!("The output of {} is not kept: {why}", title(feedback.mark())))
            }
        }
        match feedback.replay_page() {
            Ok(Some(page)) => save(page)?,
            Ok(None) => {}
            Err(why) => remark(format!("{} has no replay page: {why}", title(feedback.mark()))),
        }
        Ok(feedback)
    })?;
    save(Feedback::index(&class.into_iter().collect::<Result<Vec<_>, Failure>>()?))
}
