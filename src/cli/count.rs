//! `hanoi count`

use std::io::{self, BufWriter, Write};

use super::exit::{CommandResult, Failure};
use super::flags::{OnePuzzleFlags, SearchFlags};
use super::voice::remark;
use crate::render::CountTable;
use crate::{Basis, Budget, Puzzle, Solution, Strategy, Unsolvable, minimum};

/// Print how many moves a puzzle takes, exactly
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi count 64\n  hanoi count --start AAB --goal BBA\n  \
                        hanoi count -n 10 -k 3,4,5 --table")]
#[command(mut_arg("pegs", |pegs| as_list(pegs, "Number of pegs; for a table, a list such as 3,4,5 [default: 3]")))]
#[command(mut_arg("rules", |rules| as_list(rules, "classic, adjacent or cyclic; for a table, a list [default: classic]")))]
pub struct CountArgs {
    /// How to split a tower on four or more pegs: frame-stewart or naive
    #[arg(long, default_value = "frame-stewart")]
    strategy: Strategy,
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
    #[command(flatten)]
    search: SearchFlags,
}

fn as_list(arg: clap::Arg, help: &'static str) -> clap::Arg {
    arg.action(clap::ArgAction::Append).value_delimiter(',').help(help)
}

pub fn run(args: CountArgs) -> CommandResult {
    let puzzles: Result<Vec<_>, _> = args.puzzle.setups().iter().map(|it| it.puzzle()).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    let caveat = match &puzzles?[..] {
        puzzles if args.table => args.write_table(puzzles, &mut out)?,
        [puzzle] => args.write_count(puzzle, &mut out)?,
        _ => return Err(Failure::new("several numbers of pegs, or several rules, need --table")),
    };
    out.flush()?;
    caveat.iter().for_each(remark);
    Ok(0)
}

/// Each writer gives what has to be said of a conjectured count.
impl CountArgs {
    fn write_table(
        &self,
        puzzles: &[Puzzle],
        out: &mut impl Write,
    ) -> Result<Option<&'static str>, Failure> {
        let table = CountTable::new(puzzles, self.search.budget())?;
        if self.csv {
            table.csv(out)?;
        } else if self.json {
            table.json(out)?;
        } else {
            write!(out, "{table}")?;
        }
        Ok(table.has_conjectures().then_some(
            "The counts with a *, or with best-known, are not proven to be the minimum.",
        ))
    }

    fn write_count(
        &self,
        puzzle: &Puzzle,
        out: &mut impl Write,
    ) -> Result<Option<&'static str>, Failure> {
        let budget = self.search.budget();
        if self.strategy == Strategy::Naive {
            writeln!(out, "{}", Solution::new(puzzle, Strategy::Naive, budget)?.total())?;
            return Ok(None);
        }
        let fewest = minimum(puzzle, budget).ok_or_else(|| beyond(budget))?;
        if self.json {
            let moves = fewest.moves.to_string();
            writeln!(
                out,
                "{}",
                serde_json::json!({ "minimum": moves, "minimum_basis": fewest.basis })
            )?;
        } else {
            writeln!(out, "{}", fewest.moves)?;
        }
        let is_conjectured = fewest.basis == Basis::BestKnown;
        Ok(is_conjectured
            .then_some("This is the best known count; it is not proven to be the minimum."))
    }
}

fn beyond(budget: Budget) -> Failure {
    let cause = Unsolvable::BeyondSearchLimit(budget);
    Failure::new(format_args!("{cause}: raise --search-limit, or take fewer disks"))
}
