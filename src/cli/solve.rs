//! `hanoi solve`

use std::io;

use super::exit::CommandResult;
use super::flags::{OnePuzzleFlags, SolverFlags};
use super::form_flags::{FormFlags, warn_of_unused_labels};
use super::messages::remark;
use crate::BigUint;
use crate::write::{Mistake, SolutionText, WrongAnswer};

/// Print the canonical solution
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi solve 3\n  hanoi solve -n 8 -k 4 --style sentence\n  \
                        hanoi solve -n 64 --skip 1000000000000 --take 5")]
pub struct SolveArgs {
    #[command(flatten)]
    form: FormFlags,
    /// Leave out the first I moves, without making them
    #[arg(long, value_name = "I", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = move_count)]
    skip: BigUint,
    /// Print at most M moves
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = move_count)]
    take: Option<BigUint>,
    /// Print a wrong answer instead, such as extra-moves or empty-peg-last, and its verdict on standard error
    #[arg(long, value_name = "NAME", conflicts_with_all = ["skip", "take", "strategy"])]
    mistake: Option<Mistake>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    puzzle: OnePuzzleFlags,
}

pub fn run(args: SolveArgs) -> CommandResult {
    let (form, SolverFlags { strategy, search }) = (args.form.form(), args.solver);
    let stated = args.puzzle.stated(form.style)?;
    form.validate(&stated)?;
    warn_of_unused_labels(&form, "--labels", &args.puzzle.setup().labels);
    if let Some(mistake) = args.mistake {
        let answer = WrongAnswer::new(stated, mistake, form)?;
        answer.write(io::stdout().lock())?;
        remark(answer.expected().to_string());
        return Ok(0);
    }
    let mut text = SolutionText::new(stated, strategy, search.budget())?.skip(&args.skip);
    if let Some(moves) = &args.take {
        text = text.take(moves);
    }
    text.write(&form, io::stdout().lock())?;
    Ok(0)
}

/// A number of moves, of any size.
pub fn move_count(text: &str) -> Result<BigUint, &'static str> {
    text.trim().parse().map_err(|_| "give a whole number, 0 or more")
}
