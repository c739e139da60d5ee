//! `hanoi grade`

mod outputs;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use self::outputs::OutputFlags;
use super::exit::{Failure, Outcome};
use super::flags::{PassFlags, TranscriptFlags};
use crate::check::Options;
use crate::grade::class::roster::Roster;
use crate::grade::class::{Entry, Grouping, Intake, Job};
use crate::grade::export::title;
use crate::grade::scheme::Scheme;
use crate::grade::workers;
use crate::transcript::printable;

/// Judge a class's submissions: files, folders, or the zip from Canvas or Moodle
///
/// Every student gets a row. Work that cannot be read gets no score, and is listed as needing a
/// look. Exits with 0 once the batch has run.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi grade -n 4 submissions.zip --csv=scores.csv")]
pub struct Args {
    /// The submissions. In a folder or zip, each file or subfolder is a student's
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// A CSV with a row a student: `student` or `id`, and any of `file`, `disks`, `pegs`, `from`,
    /// `to`, `start`, `goal`, `rules`, `labels`, `pattern`, `ignore`, `encoding`
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Of a student's several files, read the one with this name
    #[arg(long, value_name = "NAME")]
    file: Option<String>,
    /// Give every file a row, whatever its name and folder say
    #[arg(long, conflicts_with_all = ["file", "gradescope", "gradebook"])]
    each_file: bool,
    /// Add the learned wording and the skipped lines to the reports, and show those that need a look
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    pass: PassFlags,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    scheme: SchemeFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

/// The flags that say what each verdict is worth.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Scores, from 0 to 1")]
pub struct SchemeFlags {
    /// The score of a longer solution [default: minimum / moves]
    #[arg(long, value_name = "SCORE", value_parser = share)]
    suboptimal: Option<f64>,
    /// The score of legal moves that do not reach the goal
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    unsolved: f64,
    /// The score of an attempt with an illegal move
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    illegal: f64,
    /// Add up to this much to those two, by how far the legal moves got towards the goal
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    progress: f64,
}

impl SchemeFlags {
    pub fn scheme(self) -> Scheme {
        let Self { suboptimal, unsolved, illegal, progress } = self;
        Scheme { suboptimal, unsolved, illegal, progress }
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(f64::abs).ok_or("give a number from 0 to 1, such as 0.5")
}

/// A bar that shows on a terminal, and leaves nothing behind.
pub fn progress_bar(length: Option<usize>) -> ProgressBar {
    let (bar, template) = match length {
        Some(length) => (ProgressBar::new(length as u64), "{wide_bar} {pos} of {len}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {pos} scored"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// Does each task on some thread, and keeps their order. A bar shows once it has taken a while.
fn in_parallel<T: Sync, R: Send>(
    tasks: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Failure> {
    let (bar, done) = (progress_bar(Some(tasks.len())), AtomicU64::new(0));
    let counted = |task| {
        let result = work(task);
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        if bar.elapsed() > Duration::from_millis(500) {
            bar.set_position(done);
        }
        result
    };
    Ok(workers().map_err(Failure::new)?.install(|| tasks.par_iter().map(counted).collect()))
}

/// Tells the user something beside the results.
fn remark(text: impl AsRef<str>) {
    // Losing a remark is no reason to lose the results.
    let _ = writeln!(io::stderr(), "{}", printable(text.as_ref()));
}

pub fn run(args: Args) -> Outcome {
    let mut options = args.pass.apply(args.transcript.options()?);
    (options.for_many, options.reading.explain) = (true, args.explain);
    let roster = args.roster.as_deref().map(|path| read_roster(path, &options)).transpose()?;
    if roster.is_none() && options.setup.sizes().is_empty() {
        return Err(Failure::new(
            "a submission cannot choose its puzzle: give -n, --start or --roster",
        ));
    }
    let gradebook = args.outputs.prepare()?;
    let sheets: Vec<&Path> =
        args.roster.as_deref().into_iter().chain(args.outputs.sheet()).collect();
    let roots = args.list(&sheets)?;

    let files = roots.iter().flatten().filter_map(Entry::on_disk);
    let mut inputs: Vec<PathBuf> = files.chain(sheets).map(Into::into).collect();
    let grouping = match (args.outputs.is_for_one_student(), args.each_file) {
        (true, _) => Grouping::AllFiles,
        (_, true) => Grouping::EachFile,
        _ => Grouping::ByName,
    };
    let intake = Intake {
        options: &options,
        roster: roster.as_ref(),
        wanted: args.file.as_deref(),
        grouping,
    };
    let jobs = intake.jobs(roots).map_err(Failure::new)?;
    if jobs.is_empty() {
        return Err(Failure::new(
            "there is no submission there: name the files, or their folder or zip",
        ));
    }
    inputs.extend(jobs.iter().filter_map(Job::on_disk).map(Into::into).chain(args.paths.clone()));
    args.outputs.protect(&inputs)?;

    let scheme = args.scheme.scheme();
    let rows = in_parallel(&jobs, |job| job.mark(&scheme))?;
    args.outputs.write(&jobs, &rows, gradebook.as_ref())?;
    let tied = jobs.iter().zip(&rows).filter(|(job, _)| job.is_tied);
    let tied: Vec<_> = tied.map(|(_, row)| title(row)).collect();
    if !tied.is_empty() {
        remark(format!(
            "Another file could as well be the transcript of: {}. \
             Choose with --file or --roster, or pass --each-file.",
            tied.join("; ")
        ));
    }
    Ok(0)
}

impl Args {
    /// The entries of each path. The `sheets` may lie among them, and are nobody's work.
    fn list(&self, sheets: &[&Path]) -> Result<Vec<Vec<Entry>>, Failure> {
        let sheets: Vec<_> = sheets.iter().flat_map(fs::canonicalize).collect();
        let is_sheet = |path: &Path| {
            !sheets.is_empty() && fs::canonicalize(path).is_ok_and(|path| sheets.contains(&path))
        };
        let list = |path: &PathBuf| {
            let mut entries = Entry::list(path, self.paths.len() == 1).map_err(|why| {
                let hint = self.outputs.hint().filter(|_| !path.exists());
                Failure::new(why + &hint.unwrap_or_default())
            })?;
            entries.retain(|entry| !entry.on_disk().is_some_and(is_sheet));
            Ok(entries)
        };
        self.paths.iter().map(list).collect()
    }
}

fn read_roster(path: &Path, flags: &Options) -> Result<Roster, Failure> {
    let roster = Roster::read(path, flags)
        .map_err(|why| Failure::new(format_args!("the roster {}: {why}", path.display())))?;
    if !roster.unused.is_empty() {
        remark(format!("These columns of the roster are not used: {}.", roster.unused.join(", ")));
    }
    Ok(roster)
}
