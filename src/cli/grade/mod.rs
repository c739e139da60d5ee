//! `hanoi grade`

mod feedback;
mod inputs;
mod outputs;

use std::fs::File;
use std::path::{Path, PathBuf};

use self::inputs::Inputs;
use self::outputs::OutputFlags;
use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, SchemeFlags, TranscriptFlags};
use super::messages::remark;
use super::output::resolved;
use super::program::{Confinement, ProgramFlags, RUN_HELP, Scratch};
use super::progress::in_parallel;
use crate::error::Error;
use crate::grade::class::{Class, Gradebook, Grouping, Naming, Upload, doubt_broken_commands};
use crate::grade::{Combine, Scheme};
use crate::program::CommandLine;
use crate::render::report::counted;

/// Judge a class's submissions: files, folders, or the zip from a course platform
///
/// Every student gets a row. Work that cannot be read gets no score, and is listed as needing a
/// look. Exits with 0 once the batch has run, and with 2 if --run could not start a command.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi grade -n 4 submissions.zip --csv=scores.csv\n  \
                        hanoi grade -n 1,3,5 submissions.zip --run auto")]
pub struct GradeArgs {
    /// The submissions. In a folder or zip, each file or subfolder is a student's
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A CSV with a row a student, for their own puzzle, an override or a comment
    ///
    /// It has `student` or `id`, and any of `file`, `disks`, `pegs`, `from`, `to`, `start`, `goal`,
    /// `rules`, `labels`, `pattern`, `ignore`, `lines`, `encoding`, `largest-first`,
    /// `smallest-first`, `run`, `build`, `override`, `comment`. --write-roster writes one to start from.
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    // The code in the braces is as in `RUN_HELP`.
    #[arg(
        help = "Of a student's several files, read the one with this name; with {\x1b[0mn} in it, one for each size"
    )]
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
    /// How the files are named after their students [default: as the batch shows]
    #[arg(long, value_name = "SCHEME", hide_short_help = true)]
    naming: Option<Naming>,
    /// How the scores of several sizes become one
    #[arg(long, value_name = "HOW", default_value = "worst")]
    combine: Combine,
    /// Give every file a row, whatever its name and folder say
    #[arg(long, conflicts_with_all = ["file", "gradescope", "gradebook"], hide_short_help = true)]
    each_file: bool,
    /// Add the learned wording and the skipped lines to the reports, and show those that need a look
    #[arg(long, hide_short_help = true)]
    explain: bool,
    #[command(flatten)]
    pass: PassFlags,
    #[arg(long, value_name = "COMMAND", help = RUN_HELP, help_heading = "Running a program")]
    run: Option<CommandLine>,
    #[command(flatten)]
    program: ProgramFlags,
    /// Run the programs with all your rights, and without limits on memory, processes and disk
    #[arg(long, help_heading = "Running a program")]
    unconfined: bool,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    scheme: SchemeFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(args: GradeArgs) -> CommandResult {
    let outputs = &args.outputs;
    let sheets = args.roster.iter().chain(&outputs.gradebook);
    let (mut inputs, mut remarks) = (Inputs::new(sheets, outputs.feedback.as_deref()), Vec::new());
    let commands = args.program.commands(args.run.as_ref())?;
    let mut options = args.pass.apply(args.transcript.options());
    options.reading.explain = args.explain;
    let mut class = Class::with_commands(options, commands.clone()).map_err(Failure::new)?;
    (class.wanted_file, class.naming) = (args.file.clone(), args.naming);
    if outputs.gradescope.is_some() {
        class.grouping = Grouping::AllFiles;
    } else if args.each_file {
        class.grouping = Grouping::EachFile;
    }
    if let Some(path) = &args.roster {
        remarks.extend(read_sheet("roster", path, |file| class.read_roster(file))?);
        let beside = |name: &str| Some(path.parent()?.join(name)).filter(|file| file.is_file());
        class.find_roster_files(|name| inputs.upload(&beside(name)?).ok());
    }
    if let [(one, _), (other, _), ..] = outputs.printed()[..] {
        let why = format!("{one} and {other} cannot both be printed: use {other}=FILE");
        return Err(Failure::new(why));
    }
    let read = |path| read_sheet("gradebook", path, |file| outputs.read_gradebook(file));
    let gradebook = outputs.gradebook.as_deref().map(read).transpose()?;
    gradebook.iter().for_each(|gradebook| class.enrol(gradebook));
    let uploads = args.paths.iter().map(|path| args.upload(path, &mut inputs));
    let uploads = uploads.collect::<Result<_, _>>()?;
    inputs.skipped.sort();
    for folder in &inputs.skipped {
        remarks.push(format!("{} is a folder of feedback, and was not graded.", folder.display()));
    }
    remarks.iter().for_each(remark);
    let jobs = class.jobs(uploads)?;
    outputs.protect(&inputs.paths)?;

    let points = outputs.points.or(gradebook.as_ref().map(Gradebook::points));
    let scheme = Scheme { combine: args.combine, points, ..args.scheme.scheme() };
    let scratch = commands.map(|_| Scratch::new()).transpose()?;
    let confined = scratch.as_ref().filter(|_| !args.unconfined);
    let confinement = confined.map(|scratch| args.confinement(scratch)).transpose()?;
    let marked = in_parallel(jobs, |mut job| {
        if let Some(scratch) = &scratch {
            job.run(|run| {
                scratch.empty_folder(confinement.as_ref().map(|it| it.for_commands(run)))
            })?;
        }
        let mark = job.mark(&scheme);
        let unstarted = job.unstarted().filter(|_| mark.score.is_none()).map(Error::with_flags);
        // A class's output can be large, and only the feedback reads it again.
        Ok((outputs.feedback.is_some().then_some(job), mark, unstarted))
    })?;
    let (jobs, mut marks, unstarted): (Vec<_>, Vec<_>, Vec<_>) =
        marked.into_iter().collect::<Result<_, Failure>>()?;
    let jobs = Vec::from_iter(jobs.into_iter().flatten());
    doubt_broken_commands(&mut marks);
    let written = outputs.write(&class, &jobs, &mut marks, gradebook.as_ref(), &remarks);
    if let Some(why) = unstarted.iter().flatten().next()
        && !matches!(written, Err(Failure::Message(_)))
    {
        let students = counted(unstarted.iter().flatten().count(), "student");
        let advice = "In a command, {file} stands for each one's source file.";
        return Err(Failure::new(format!(
            "{why}\nThat leaves {students} without a score. {advice}"
        )));
    }
    written.and(Ok(0))
}

impl GradeArgs {
    /// No program may read what grading reads and writes, wherever that lies.
    fn confinement(&self, scratch: &Scratch) -> Result<Confinement, Failure> {
        let Self { paths, roster, outputs, .. } = self;
        let named = [roster, &outputs.gradebook, &outputs.feedback].into_iter().flatten();
        let private = paths.iter().chain(named).cloned().chain([scratch.path().into()]);
        let private = private.chain(outputs.files()).map(|path| resolved(&path));
        Confinement::new(private.collect()).map_err(|why| {
            Failure::new(format_args!(
                "this system cannot confine the students' programs: {why}\n\
                 To run them with all your rights, as in a container of their own, pass --unconfined."
            ))
        })
    }

    fn upload(&self, path: &Path, inputs: &mut Inputs) -> Result<Upload, Failure> {
        let shown = path.display();
        if inputs.is_stray_sheet(path) {
            let why = "lists students, and is nobody's work: give it to --roster or --gradebook";
            return Err(Failure::new(format_args!("{shown} {why}")));
        }
        // A path that does not exist may have been meant as an output.
        let printed = self.outputs.printed().pop().filter(|_| !path.exists());
        let hint = printed.map(|(flag, _)| format!("; to write to a file, use {flag}=FILE"));
        let message = |why| format!("cannot read {shown}: {why}{}", hint.unwrap_or_default());
        inputs.upload(path).map_err(|why| Failure::new(message(why)))
    }
}

/// Opens the roster or the gradebook for `read`, and names it in any error.
fn read_sheet<T>(
    kind: &str,
    path: &Path,
    read: impl FnOnce(File) -> Result<T, Error>,
) -> Result<T, Failure> {
    let read = File::open(path).map_err(Error::Io).and_then(read).map_err(|why| why.with_flags());
    read.map_err(|why| Failure::new(format_args!("the {kind} {}: {why}", path.display())))
}
