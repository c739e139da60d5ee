//! `hanoi prove`

use std::io::{self, Write};

use indicatif::{HumanBytes, HumanCount};

use super::exit::{CommandResult, Failure};
use super::flags::OnePuzzleFlags;
use crate::solve::{Budget, Progress, Proof, Unproven, formula_minimum, prove};
use crate::write::Style;

const DEFAULT_BUDGET: Budget = Budget(16_000_000_000);

/// Confirm a count by exhaustive search, which knows no formula
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi prove -n 15 -k 4\n  hanoi prove -n 12 -k 5\n  \
                        hanoi prove -n 8 --rules cyclic\n\n\
                        Exits 1 if search and formula disagree, and 2 if the search will not fit.")]
pub struct ProveArgs {
    #[command(flatten)]
    puzzle: OnePuzzleFlags,
    /// The most positions that the search may hold; four take a byte
    #[arg(long, value_name = "POSITIONS", default_value_t = DEFAULT_BUDGET.0)]
    #[arg(help_heading = "Limits")]
    search_limit: u64,
}

pub fn run(args: ProveArgs) -> CommandResult {
    let puzzle = args.puzzle.stated(Style::default())?.puzzle;
    let budget = Budget(args.search_limit);

    let spinner = super::progress::bar(None, "{spinner} {msg}");
    let outcome = prove(&puzzle, budget, |progress| {
        let used = progress.spent.0 as f64 / budget.0 as f64 * 100.0;
        spinner.set_message(format!("{}, {used:.0}% of the search limit", extent(progress)));
    });
    spinner.finish_and_clear();
    let Proof { solved, search, .. } = outcome.map_err(|cause| refusal(cause, budget))?;

    let formula = formula_minimum(&puzzle).map(|minimum| minimum.moves);
    let mut out = io::stdout().lock();
    writeln!(out, "minimum: {}", solved.moves())?;
    writeln!(out, "search:  {}; no shorter solution exists", extent(search))?;
    writeln!(out, "checked: the solution found is legal and reaches the goal")?;
    let (comparison, code) = match formula {
        None => ("none is known".to_owned(), 0),
        Some(moves) if moves == solved.moves().into() => (format!("{moves}, confirmed"), 0),
        Some(moves) => (format!("{moves}, REFUTED"), 1),
    };
    writeln!(out, "formula: {comparison}")?;
    Ok(code)
}

fn extent(Progress { depth, positions, .. }: Progress) -> String {
    format!("depth {depth}, {} positions", HumanCount(positions))
}

fn refusal(cause: Unproven, budget: Budget) -> Failure {
    let limit = format!("the search limit of {} ({})", budget.0, HumanBytes(budget.bytes()));
    Failure::new(match cause {
        Unproven::TooLarge { needs } if needs < u64::MAX as f64 => format!(
            "this needs roughly {needs:.1e} positions (up to {}), beyond {limit}: \
             take fewer disks, or raise --search-limit",
            HumanBytes(Budget(needs as u64).bytes())
        ),
        Unproven::TooLarge { .. } => format!(
            "this needs more than {:.0e} positions, beyond any search limit: take fewer disks",
            u64::MAX as f64 / 2.0
        ),
        Unproven::OutOfRoom => {
            format!("this does not fit {limit}: take fewer disks, or raise --search-limit")
        }
        Unproven::TooManyDisks => format!("{cause}: take fewer disks"),
        Unproven::Rejected => cause.to_string(),
    })
}
