//! `hanoi score`

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, SchemeFlags, TranscriptFlags};
use super::progress;
use crate::grade::model::{InputLine, Scorer, Summary};

/// Lines are scored together until there are this many,
const BATCH_LINES: usize = 256;
/// or they hold this many bytes.
const BATCH_BYTES: usize = 16 << 20;

/// Score a model's answers: JSON Lines in and out, and a summary on standard error
///
/// Each line has `id`, `response`, and the puzzle: `disks` (and any of `pegs`, `from`, `to`,
/// `start`, `goal`, `rules`, `labels`), or reasoning-gym's `metadata`. Flags give what a line leaves
/// out. The last `<answer>` block or `moves = [...]` of a response is its answer.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi score answers.jsonl > scores.jsonl")]
pub struct ScoreArgs {
    /// The answers; `-` or nothing for standard input
    #[arg(default_value = "-", hide_default_value = true)]
    file: PathBuf,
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
    let options = args.pass.apply(args.transcript.options());
    let scorer = Scorer::new(options, args.scheme.scheme()).map_err(Failure::new)?;
    let unreadable = |why| Failure::new(format_args!("cannot read {}: {why}", args.file.display()));
    let file: Box<dyn Read> = if args.file == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        Box::new(File::open(&args.file).map_err(unreadable)?)
    };
    let mut lines = scorer.lines(file).fuse();

    let (workers, bar) = (progress::workers()?, progress::bar(None, "{spinner} {pos} scored"));
    let (mut out, mut summary) = (BufWriter::new(io::stdout().lock()), Summary::default());
    while let batch @ [_, ..] = &next_batch(&mut lines).map_err(unreadable)?[..] {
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
    write!(io::stderr(), "{summary}")?;
    Ok(0)
}

fn next_batch(lines: impl Iterator<Item = io::Result<InputLine>>) -> io::Result<Vec<InputLine>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for line in lines.take(BATCH_LINES) {
        let line = line?;
        bytes += line.bytes();
        batch.push(line);
        if bytes >= BATCH_BYTES {
            break;
        }
    }
    Ok(batch)
}
