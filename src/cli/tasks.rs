//! `hanoi tasks`

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::exit::CommandResult;
use super::flags::PuzzleFlags;
use super::output::cannot;
use crate::grade::model::{Draw, TaskMaker};

/// Write seeded puzzles with prompts for a model, as JSON Lines
///
/// With a `response` added, each line is input for `hanoi score`.
#[derive(clap::Args)]
#[command(mut_arg("disks", |disks| disks.help("Numbers of disks, such as 3,4,5")))]
#[command(after_help = "Example:\n  hanoi tasks -n 3,4,5 --each 10 --random positions --seed 1")]
pub struct TasksArgs {
    /// How many tasks for each number of disks
    #[arg(long, value_name = "M", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    each: u32,
    /// The same seed gives the same tasks
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// What to draw at random [default: nothing]
    #[arg(long, value_name = "WHAT")]
    random: Option<Draw>,
    /// A file with your own prompt, in which {disks}, {pegs}, {labels}, {start}, {goal}, {from},
    /// {to} and {rules} are filled in
    #[arg(long, value_name = "FILE")]
    prompt: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

pub fn run(args: TasksArgs) -> CommandResult {
    let read = |path: &PathBuf| fs::read_to_string(path).map_err(|why| cannot("read", path, why));
    let template = args.prompt.as_ref().map(read).transpose()?;
    let TasksArgs { each, seed, random: draw, .. } = args;
    let maker = TaskMaker { setup: args.puzzle.setup(), each, seed, draw, template };
    let mut out = BufWriter::new(io::stdout().lock());
    for task in maker.tasks()? {
        writeln!(out, "{}", serde_json::to_string(&task).map_err(io::Error::from)?)?;
    }
    out.flush()?;
    Ok(0)
}
