//! `hanoi trace`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::exit::CommandResult;
use super::flags::{OnePuzzleFlags, SolverFlags};
use super::output::{protect_from_page, write_file};
use super::solve::move_count;
use crate::BigUint;
use crate::render::Trace;
use crate::setup::whole_number;
use crate::write::Style;

/// Show the recursion behind the canonical solution: its call tree, its stack at one move, or a page
/// that steps through both
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi trace -n 3\n  hanoi trace -n 10 -k 4 --depth 2\n  \
                        hanoi trace -n 64 --at 1000000000000\n  hanoi trace -n 4 --html trace.html")]
pub struct TraceArgs {
    /// Fold the calls below this depth; the outermost call has depth 0
    #[arg(long, value_name = "D")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<usize>)]
    depth: Option<usize>,
    /// Show the call stack and the board at move I, counted from 1
    #[arg(long, value_name = "I", allow_negative_numbers = true, value_parser = move_count)]
    at: Option<BigUint>,
    /// Write one self-contained web page that steps through the tree, the stack and the board
    #[arg(long, value_name = "OUT", conflicts_with = "at")]
    html: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    puzzle: OnePuzzleFlags,
}

pub fn run(args: TraceArgs) -> CommandResult {
    let SolverFlags { strategy, search } = args.solver;
    let trace = Trace::new(args.puzzle.stated(Style::default())?, strategy, search.budget())?;
    let trace = trace.folded_below(args.depth.unwrap_or(usize::MAX));
    let mut out = BufWriter::new(io::stdout().lock());
    match (&args.at, &args.html) {
        (Some(at), _) => write!(out, "{}", trace.stack(at)?)?,
        (None, Some(path)) => {
            protect_from_page(path)?;
            let page = trace.page()?;
            write_file(path, &[], |out| write!(out, "{page}"))?;
        }
        (None, None) => write!(out, "{}", trace.tree()?)?,
    }
    out.flush()?;
    Ok(0)
}
