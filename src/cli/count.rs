//! `hanoi count`

use std::io::{self, BufWriter, Write};

use super::exit::{CommandResult, Failure};
use super::flags::{OnePuzzleFlags, SolverFlags};
use super::messages::remark;
use crate::render::CountTable;
use crate::{Basis, Solution, Strategy, Unsolvable, minimum};

/// Print how many moves a puzzle takes, exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi count 64\n  hanoi count --start AAB --goal BBA\n  \
                        hanoi count -n 10 -k 3,4,5 --table")]
#[command(mut_arg("pegs", |pegs| as_list(pegs, "Number of pegs; for a table, a list such as 3,4,5 [default: 3]")))]
#[command(mut_arg("rules", |rules| as_list(rules, "classic, adjacent or cyclic; for a table, a list [default: classic]")))]
pub struct CountArgs {
    #[command(flatten)]
    solver: SolverFlags,
    /// List the count for each number of disks up to N
    #[arg(long, conflicts_with = "strategy")]
    table: bool,
    /// Print `minimum` and `minimum_basis` as JSON, or a table as JSON Lines
    #[arg(long, conflicts_with = "strategy")]
    json: bool,
    /// Print the table as CSV
    #[arg(long, requires = "table", conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    puzzle: OnePuzzleFlags,
}

fn as_list(arg: clap::Arg, help: &'static str) -> clap::Arg {
    arg.action(clap::ArgAction::Append).value_delimiter(',').help(help)
}

pub fn run(args: CountArgs) -> CommandResult {
    let puzzles: Result<Vec<_>, _> = args.puzzle.setups().iter().map(|it| it.puzzle()).collect();
    let (puzzles, strategy, budget) = (puzzles?, args.solver.strategy, args.solver.search.budget());
    match &puzzles[..] {
        _ if args.table => {
            let (table, mut out) =
                (CountTable::new(&puzzles, budget)?, BufWriter::new(io::stdout()));
            match (args.csv, args.json) {
                (true, _) => table.csv(&mut out)?,
                (_, true) => table.json(&mut out)?,
                _ => write!(out, "{table}")?,
            }
            out.flush()?;
            if table.has_conjectures() {
                remark(
                    "The counts with a *, or with best-known, are not proven to be the minimum.",
                );
            }
        }
        [puzzle] if strategy == Strategy::Naive => {
            writeln!(io::stdout(), "{}", Solution::new(puzzle, strategy, budget)?.total())?;
        }
        [puzzle] => {
            let cause = Unsolvable::BeyondSearchLimit(budget);
            let failure =
                Failure::new(format!("{cause}: raise --search-limit, or take fewer disks"));
            let fewest = minimum(puzzle, budget).ok_or(failure)?;
            let moves = fewest.moves.to_string();
            let json = serde_json::json!({ "minimum": moves, "minimum_basis": fewest.basis });
            writeln!(io::stdout(), "{}", if args.json { json.to_string() } else { moves })?;
            if fewest.basis == Basis::BestKnown {
                remark("This is the best known count; it is not proven to be the minimum.");
            }
        }
        _ => return Err(Failure::new("several numbers of pegs, or several rules, need --table")),
    }
    Ok(0)
}
