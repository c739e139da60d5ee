//! `hanoi score`

mod batches;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use self::batches::Batches;
use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, SchemeFlags, TranscriptFlags};
use super::output::{resolved, write_file};
use super::page::protect_from_page;
use super::progress;
use super::voice::remark;
use crate::grade::model::{Scorer, Summary};

/// Score a model's answers: JSON Lines in and out, and a summary on standard error
///
/// Each line has `id`, `response`, and the puzzle: `disks` (and any of `pegs`, `from`, `to`,
/// `start`, `goal`, `rules`, `labels`), or reasoning-gym's `metadata`. Flags give what a line leaves
/// out. A response's final answer counts, and never its thoughts.
#[derive(clap::Args)]
#[command(mut_arg("disks", |disks| disks.help("Number of disks, for the lines that give none")))]
#[command(after_help = "Example:\n  hanoi score answers.jsonl > scores.jsonl")]
pub struct ScoreArgs {
    /// The answers, as JSON Lines or one JSON array; `-` or nothing for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
    /// Where a line has the model's text, such as response.body.choices.0.message.content
    #[arg(long, value_name = "PATH", default_value = "response")]
    response: String,
    /// The file of tasks, which gives a line its puzzle by its `custom_id` or `id`
    #[arg(long, value_name = "FILE")]
    tasks: Option<PathBuf>,
    /// Group the summary by this field, and copy it to the output; may be repeated
    #[arg(long, value_name = "FIELD")]
    by: Vec<String>,
    /// Copy this field to the output; may be repeated
    #[arg(long, value_name = "FIELD")]
    keep: Vec<String>,
    /// Write the summary as JSON too
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Write a page that plots accuracy against size
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The output is always JSON; this is for scripts that pass it to every command
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    pass: PassFlags,
    #[command(flatten)]
    scheme: SchemeFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(args: ScoreArgs) -> CommandResult {
    let scorer = args.scorer()?;
    args.protect_outputs()?;
    let file: Box<dyn Read + Send> = if args.file == Path::new("-") {
        Box::new(io::stdin())
    } else {
        Box::new(open(&args.file)?)
    };
    let batches = Batches::read(scorer.lines(file));

    let (workers, bar) = (progress::workers()?, progress::bar(None, "{spinner} {pos} scored"));
    let (mut out, mut summary) = (BufWriter::new(io::stdout().lock()), Summary::default());
    for batch in batches {
        let batch = batch.map_err(|why| unreadable(&args.file, why))?;
        let results: Vec<_> =
            workers.install(|| batch.par_iter().map(|line| scorer.score_line(line)).collect());
        bar.suspend(|| {
            for scored in &results {
                summary.add(scored);
                writeln!(out, "{}", serde_json::to_string(scored)?)?;
            }
            out.flush()
        })?;
        bar.inc(results.len() as u64);
    }
    drop(bar);
    if let Some(path) = &args.summary {
        write_file(path, &[], |out| writeln!(out, "{}", serde_json::to_string_pretty(&summary)?))?;
    }
    if let Some(path) = &args.html {
        write_file(path, &[], |out| write!(out, "{}", summary.page()))?;
    }
    summary.to_string().lines().for_each(remark);
    Ok(0)
}

fn unreadable(path: &Path, why: impl Display) -> Failure {
    Failure::new(format_args!("cannot read {}: {why}", path.display()))
}

fn open(path: &Path) -> Result<File, Failure> {
    File::open(path).map_err(|why| unreadable(path, why))
}

impl ScoreArgs {
    fn scorer(&self) -> Result<Scorer, Failure> {
        let options = self.pass.apply(self.transcript.options());
        let mut scorer = Scorer::new(options, self.scheme.scheme()).map_err(Failure::new)?;
        scorer.find_response_at(&self.response);
        self.by.iter().try_for_each(|path| scorer.group_by(path))?;
        self.keep.iter().try_for_each(|path| scorer.keep(path))?;
        if let Some(path) = &self.tasks {
            scorer.read_tasks(open(path)?).map_err(|why| unreadable(path, why))?;
        }
        Ok(scorer)
    }

    fn protect_outputs(&self) -> Result<(), Failure> {
        let input = if self.file == Path::new("-") { Path::new("/dev/stdin") } else { &self.file };
        let mut taken =
            Vec::from_iter(self.tasks.as_deref().into_iter().chain([input]).map(resolved));
        for path in self.summary.iter().chain(&self.html) {
            if taken.contains(&resolved(path)) {
                let path = path.display();
                return Err(Failure::new(format_args!(
                    "{path} is an input, or is named twice: choose another output"
                )));
            }
            taken.push(resolved(path));
        }
        self.html.as_deref().map_or(Ok(()), protect_from_page)
    }
}
