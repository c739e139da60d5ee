//! Where a class's results go.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::folder::{Draft, Ready};
use super::kept::KeptSheet;
use super::read_sheet;
use crate::cli::exit::Failure;
use crate::cli::output::{resolved, write_file};
use crate::cli::progress::in_parallel;
use crate::cli::voice::{is_quiet, remark};
use crate::grade::Scheme;
use crate::grade::class::{Class, FilledSheet, Gradebook, GradebookOptions, Job, Mark};
use crate::grade::export::{self, Feedback, title};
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
    #[arg(hide_short_help = true)]
    junit: Option<Option<PathBuf>>,
    /// Gradescope's results.json, likewise. All the files are then one student's
    #[arg(long, value_name = "FILE", require_equals = true)]
    #[arg(hide_short_help = true)]
    gradescope: Option<Option<PathBuf>>,
    /// Write a page and a report for each student here, with an index
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Write a roster with a row for each student who needs a look, to fill in and pass to --roster
    #[arg(long, value_name = "FILE")]
    write_roster: Option<PathBuf>,
    /// Fill one column of this sheet from Canvas, Moodle, Blackboard or Brightspace, into a new file. It is the class list too
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The column to fill [default: Grade, or the only assignment]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    column: Option<String>,
    /// The column of ids [default: ID, Identifier, OrgDefinedId or Username]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    #[arg(hide_short_help = true)]
    id_column: Option<String>,
    /// The column of teams [default: Group]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    #[arg(hide_short_help = true)]
    group_column: Option<String>,
    /// The column for the roster's comments [default: Feedback comments]
    #[arg(long, value_name = "HEADING", requires = "gradebook")]
    #[arg(hide_short_help = true)]
    comment_column: Option<String>,
    /// The filled sheet [default: its name with -graded, beside it]
    #[arg(short, long, value_name = "FILE", requires = "gradebook")]
    output: Option<PathBuf>,
    /// What a score of 1 is worth [default: what the gradebook says, or 1]
    #[arg(long, value_parser = Scheme::read_points)]
    points: Option<f64>,
}

#[derive(Clone, Copy)]
enum ExportFormat {
    Json,
    Csv,
    Junit,
    Gradescope,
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

    pub fn feedback(&self) -> Option<&Path> {
        self.feedback.as_deref()
    }

    pub fn points(&self) -> Option<f64> {
        self.points
    }

    pub fn sheet(&self) -> Option<&Path> {
        self.gradebook.as_deref()
    }

    fn filled_sheet(&self) -> Option<KeptSheet> {
        let sheet = self.sheet()?;
        let name = format!("{}-graded.csv", sheet.file_stem().unwrap_or_default().display());
        let path = self.output.clone().unwrap_or_else(|| sheet.with_file_name(name));
        Some(KeptSheet { path, is_chosen: self.output.is_some() })
    }

    fn new_roster(&self) -> Option<KeptSheet> {
        Some(KeptSheet { path: self.write_roster.clone()?, is_chosen: false })
    }

    fn kept_sheets(&self) -> impl Iterator<Item = KeptSheet> {
        self.filled_sheet().into_iter().chain(self.new_roster())
    }

    /// Finds what is wrong with the flags or the gradebook before any work is done.
    pub fn prepare(&self) -> Result<Option<Gradebook>, Failure> {
        if let [(_, one), (_, other), ..] = self.printed().collect::<Vec<_>>()[..] {
            return Err(Failure::new(format_args!(
                "{one} and {other} cannot both be printed: use {other}=FILE"
            )));
        }
        let options = GradebookOptions {
            column: self.column.clone(),
            id_column: self.id_column.clone(),
            group_column: self.group_column.clone(),
            comment_column: self.comment_column.clone(),
            points: self.points,
        };
        let read = |path| read_sheet("gradebook", path, |file| Gradebook::read(file, &options));
        self.sheet().map(read).transpose()
    }

    /// The single files that are written.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.formats().into_iter().filter_map(|(.., to)| to.clone().flatten());
        files.chain(self.kept_sheets().map(|sheet| sheet.path))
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
            return Err(Failure::new(format_args!(
                "{} {why}: choose another output",
                named.display()
            )));
        }
        self.kept_sheets().try_for_each(|sheet| sheet.protect())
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
        let filled = filled
            .map_err(|why| Failure::new(format_args!("the gradebook: {}", why.with_flags())))?;
        let mut closing_remarks = Vec::from_iter(filled.as_ref().and_then(FilledSheet::remark));
        let remarks = [remarks, &closing_remarks].concat();
        let draft = |folder| self.draft_feedback(folder, jobs, marks, &remarks);
        let feedback = self.feedback().map(draft).transpose()?;
        // Marking may have taken long enough for an edit.
        self.kept_sheets().try_for_each(|sheet| sheet.protect())?;

        for (format, _, to) in self.formats() {
            if let Some(Some(path)) = to {
                write_file(path, &[], |out| render(out, format, marks))?;
            }
        }
        if let (Some(gradebook), Some(filled), Some(sheet)) =
            (gradebook, filled, self.filled_sheet())
        {
            sheet.write(&filled.bytes)?;
            let (cells, heading) = (counted(filled.cells, "cell"), gradebook.heading());
            closing_remarks.push(format!(
                "Wrote {}, with {cells} of `{heading}` filled.",
                sheet.path.display()
            ));
        }
        let open = marks.iter().filter(|mark| !mark.concerns.is_empty());
        let rows = Vec::from_iter(open.map(Mark::roster_row));
        if let Some(sheet) = self.new_roster() {
            sheet.write(&class.write_roster(&rows)?)?;
            let (path, students) = (sheet.path.display(), counted(rows.len(), "student"));
            closing_remarks.push(format!(
                "Wrote {path}, with {students} to look at. Fill it in, and pass it to --roster."
            ));
        }
        if let Some((feedback, folder)) = feedback.zip(self.feedback()) {
            feedback.put_in_place()?;
            closing_remarks.push(format!("Wrote {}.", folder.join("index.html").display()));
        }
        let printed = self.print(marks);
        closing_remarks.iter().for_each(remark);
        Ok(printed?)
    }

    fn print(&self, marks: &[Mark]) -> io::Result<()> {
        let Some((format, _)) = self.printed().next() else {
            let table =
                if is_quiet() { String::new() } else { export::overview(marks, Colour::Ansi) };
            return anstream::stdout().write_all(table.as_bytes());
        };
        if !is_quiet() {
            // Losing the list is no reason to lose the results.
            let _ =
                anstream::stderr().write_all(export::needs_a_look(marks, Colour::Ansi).as_bytes());
        }
        let mut out = BufWriter::new(io::stdout().lock());
        render(&mut out, format, marks).and_then(|()| out.flush())
    }

    fn draft_feedback(
        &self,
        folder: &Path,
        jobs: &[Job],
        marks: &[Mark],
        remarks: &[String],
    ) -> Result<Ready, Failure> {
        let draft = Draft::new(folder)?;
        let drafted = in_parallel(Feedback::for_class(jobs, marks), |feedback| {
            let changed = |why| {
                let student = title(feedback.mark());
                Failure::new(format_args!("cannot read the work of {student} a second time: {why}"))
            };
            feedback.files().map_err(changed)?.iter().try_for_each(|it| draft.add(it))
        })?;
        drafted.into_iter().collect::<Result<(), _>>()?;
        draft.add(&Feedback::index(marks, remarks))?;
        let outputs: Vec<_> = self.files().map(|file| resolved(&file)).collect();
        draft.finish(|path| !outputs.is_empty() && outputs.contains(&resolved(path)))
    }
}

fn render(out: &mut dyn Write, format: ExportFormat, marks: &[Mark]) -> io::Result<()> {
    match (format, marks) {
        (ExportFormat::Json, _) => export::json(out, marks),
        (ExportFormat::Csv, _) => export::csv(out, marks),
        (ExportFormat::Junit, _) => export::junit(out, marks),
        (ExportFormat::Gradescope, [mark]) => export::gradescope(out, mark),
        (ExportFormat::Gradescope, _) => {
            Err(io::Error::other("--gradescope takes one student's files"))
        }
    }
}
