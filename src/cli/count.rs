//! `hanoi count`

use std::io::{self, BufWriter, IsTerminal, Write};

use super::exit::{Failure, Outcome};
use super::flags::{PuzzleFlags, SearchFlags};
use super::solve::strategy;
use crate::Puzzle;
use crate::limits::MAX_DISKS_PLAYED;
use crate::solve::{Basis, Budget, Call, Solution, Strategy, Unsolvable, minimum};
use crate::transcript::write::Style;

/// Columns are aligned up to this many digits.
const WIDEST_COLUMN: usize = 40;

/// Print how many moves a puzzle takes, exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi count -n 64\n  hanoi count --start AAB --goal BBA\n  \
                        hanoi count -n 10 -k 4 --table")]
pub struct Args {
    /// How to split a tower on four or more pegs: frame-stewart or naive
    #[arg(long, default_value = "frame-stewart", value_parser = strategy)]
    strategy: Strategy,
    /// For each number of disks up to N, list the best split, the minimum and the naive count
    #[arg(long, conflicts_with = "strategy")]
    table: bool,
    #[command(flatten)]
    puzzle: PuzzleFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(args: Args) -> Outcome {
    let names = |pegs| Style::default().default_names(pegs);
    let setup = args.puzzle.unlimited();
    setup.validate_for_counting()?;
    let (puzzle, budget) = (setup.stated(names)?.puzzle, args.search.budget());
    let mut out = BufWriter::new(io::stdout().lock());
    if args.table {
        write_table(&mut out, &puzzle)?;
        out.flush()?;
        return Ok(0);
    }
    let (moves, is_conjectured) = match args.strategy {
        Strategy::FrameStewart => {
            let minimum = minimum(&puzzle, budget).ok_or_else(|| beyond(budget))?;
            (minimum.moves, minimum.basis == Basis::BestKnown)
        }
        Strategy::Naive => {
            let solution = Solution::new(&puzzle, Strategy::Naive, budget).map_err(Failure::new)?;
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

fn write_table(out: &mut impl Write, puzzle: &Puzzle) -> Result<(), Failure> {
    if puzzle.disks() > MAX_DISKS_PLAYED {
        return Err(Failure::new(format_args!(
            "the limit for --table is {MAX_DISKS_PLAYED} disks"
        )));
    }
    let tallest = Call::solving(puzzle).ok_or_else(|| {
        Failure::new("--table needs a tower to move, and on more than three pegs the classic rules")
    })?;
    let row = |disks| {
        let [best, naive] = [Strategy::FrameStewart, Strategy::Naive].map(|strategy| {
            let call = Call::tower(disks, puzzle.pegs(), tallest.source(), tallest.target());
            call.under(strategy, puzzle.rules())
        });
        [disks.into(), best.split().into(), best.moves(), naive.moves()].map(|it| it.to_string())
    };
    let titles = ["disks", "split", "minimum", "naive"];
    let last = row(tallest.height());
    let width = |column: usize| titles[column].len().max(last[column].len()).min(WIDEST_COLUMN);
    let mut write_row = |cells: [&str; 4], basis: &str| {
        for (column, cell) in cells.into_iter().enumerate() {
            write!(out, "{cell:>0$}  ", width(column))?;
        }
        writeln!(out, "{basis}")
    };
    write_row(titles, "basis")?;
    for disks in 1..=tallest.height() {
        let basis = Basis::of_tower(disks as usize, puzzle.pegs());
        write_row(row(disks).each_ref().map(String::as_str), basis.name())?;
    }
    Ok(())
}
