//! `hanoi score`

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, SchemeFlags, TranscriptFlags};
use super::messages::remark;
use super::output::{cannot, protect_from_page, resolved, write_file};
use super::progress;
use crate::grade::model::{RequiredForm, Scorer, Summary};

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
    /// Where a line has the model's text, chat or provider's reply, such as outputs.0 [default: response]
    #[arg(long, value_name = "PATH")]
    response: Option<String>,
    /// Be strict, for a reward: count only a closing `<answer>` block (tag) or only a closing
    /// `moves = [...]` (list), which holds nothing but moves
    #[arg(long, value_name = "tag|list")]
    answer: Option<RequiredForm>,
    /// The file of tasks, which gives a line its puzzle by its `custom_id`, `id` or `key`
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
    /// Write that plot alone, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    pass: PassFlags,
    #[command(flatten)]
    scheme: SchemeFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(args: ScoreArgs) -> CommandResult {
    let scorer = args.scorer()?;
    let is_piped = args.file == Path::new("-");
    args.protect_outputs(if is_piped { Path::new("/dev/stdin") } else { &args.file })?;
    let file: Box<dyn Read> =
        if is_piped { Box::new(io::stdin()) } else { Box::new(open(&args.file)?) };
    let (mut lines, mut summary) = (scorer.lines(file), Summary::default());
    let (workers, bar) = (progress::workers()?, progress::bar(None, "{spinner} {pos} scored"));
    loop {
        let batch = lines.batch().map_err(|why| cannot("read", &args.file, why))?;
        if batch.is_empty() {
            break;
        }
        let results: Vec<_> =
            workers.install(|| batch.par_iter().map(|line| scorer.score_line(line)).collect());
        let mut rows = Vec::new();
        for scored in &results {
            summary.add(scored);
            serde_json::to_writer(&mut rows, scored).map_err(io::Error::from)?;
            rows.push(b'\n');
        }
        match bar.suspend(|| io::stdout().write_all(&rows)).map_err(Failure::from) {
            // After `| head`, the files must still be about this input, and about all of it.
            Err(Failure::ClosedPipe) if args.files_to_write().next().is_some() => {}
            written => written?,
        }
        bar.inc(results.len() as u64);
    }
    drop(bar);
    summary.validate()?;
    if let Some(path) = &args.summary {
        write_file(path, &[], |out| writeln!(out, "{}", serde_json::to_string_pretty(&summary)?))?;
    }
    if let Some(path) = &args.html {
        write_file(path, &[], |out| write!(out, "{}", summary.page()))?;
    }
    if let Some(path) = &args.plot {
        write_file(path, &[], |out| writeln!(out, "{}", summary.plot()))?;
    }
    summary.with_flags().lines().for_each(remark);
    Ok(0)
}

fn open(path: &Path) -> Result<File, Failure> {
    File::open(path).map_err(|why| cannot("read", path, why))
}

impl ScoreArgs {
    fn scorer(&self) -> Result<Scorer, Failure> {
        let options = self.pass.apply(self.transcript.options());
        let mut scorer = Scorer::new(options, self.scheme.scheme()).map_err(Failure::new)?;
        (scorer.response_path, scorer.form) = (self.response.clone(), self.answer);
        self.by.iter().try_for_each(|path| scorer.group_by(path))?;
        self.keep.iter().try_for_each(|path| scorer.keep(path))?;
        if let Some(path) = &self.tasks {
            scorer.read_tasks(open(path)?).map_err(|why| cannot("read", path, why))?;
        }
        Ok(scorer)
    }

    fn files_to_write(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.summary, &self.html, &self.plot].into_iter().flatten()
    }

    fn protect_outputs(&self, input: &Path) -> Result<(), Failure> {
        let mut taken =
            Vec::from_iter(self.tasks.as_deref().into_iter().chain([input]).map(resolved));
        for path in self.files_to_write() {
            if taken.contains(&resolved(path)) {
                let cause = "is an input, or is named twice: choose another output";
                return Err(Failure::new(format_args!("{} {cause}", path.display())));
            }
            taken.push(resolved(path));
        }
        self.html.as_deref().map_or(Ok(()), protect_from_page)
    }
}
