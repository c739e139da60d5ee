//! `hanoi count`

use std::io::{self, BufWriter, IsTerminal, Write};

use super::exit::{CommandResult, Failure};
use super::flags::{PuzzleFlags, SearchFlags};
use crate::render::count_table;
use crate::{Basis, Budget, Solution, Strategy, Unsolvable, minimum};

/// Print how many moves a puzzle takes, exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi count -n 64\n  hanoi count --start AAB --goal BBA\n  \
                        hanoi count -n 10 -k 4 --table")]
pub struct CountArgs {
    /// How to split a tower on four or more pegs: frame-stewart or naive
    #[arg(long, default_value = "frame-stewart")]
    strategy: Strategy,
    /// For each number of disks up to N, list the best split, the minimum and the naive count
    #[arg(long, conflicts_with = "strategy")]
    table: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: CountArgs) -> CommandResult {
    let (puzzle, budget) = (args.puzzle.setup().puzzle()?, args.search.budget());
    let mut out = BufWriter::new(io::stdout().lock());
    if args.table {
        write!(out, "{}", count_table(&puzzle)?)?;
        out.flush()?;
        return Ok(0);
    }
    let (moves, is_conjectured) = match args.strategy {
        Strategy::FrameStewart => {
            let minimum = minimum(&puzzle, budget).ok_or_else(|| beyond(budget))?;
            (minimum.moves, minimum.basis == Basis::BestKnown)
        }
        Strategy::Naive => {
            let solution = Solution::new(&puzzle, Strategy::Naive, budget)?;
            (solution.total().clone(), false)
        }
    };
    writeln!(out, "{moves}")?;
    out.flush()?;
    if is_conjectured && io::stdout().is_terminal() {
        writeln!(
            io::stderr(),
            "This is the best known count; it is not proven to be the minimum."
        )?;
    }
    Ok(0)
}

fn beyond(budget: Budget) -> Failure {
    let cause = Unsolvable::BeyondSearchLimit(budget);
    Failure::new(format_args!("{cause}: raise --search-limit, or take fewer disks"))
}
