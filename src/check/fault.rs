//! Puts a fault into words.

use super::attempt::Attempt;
use super::report::Fault;
use crate::kernel::{Move, Peg, Violation};
use crate::transcript::{Claim, FaultKind, Refusal};

/// The refusal of an input without moves, which may have other text.
pub fn no_moves(has_text: bool) -> Refusal {
    let message = match has_text {
        false => "there are no moves: the input is empty, or all `#` comments",
        true => {
            "no line reads as a move: --explain lists what was skipped, and --pattern '... {from} ... {to}' gives a wording"
        }
    };
    Refusal::new(FaultKind::NoMoves, message)
}

pub fn unknown_goal(attempt: &Attempt, names: &[String]) -> Refusal {
    let end = attempt.referee.position().tower_peg().map_or("", |peg| &names[peg.index()]);
    let labels = names.join(",");
    let message = format!(
        "the tower ends on {end}, but the labels {labels} do not say which peg is the goal: name it with --to, or list the pegs in order with --labels"
    );
    Refusal::new(FaultKind::Ambiguous, message)
}

pub fn unreadable(Refusal { kind, obstacle, excerpt }: Refusal, next_move: Option<u64>) -> Fault {
    let line = excerpt.as_ref().map(|excerpt| excerpt.line);
    Fault { move_number: line.and(next_move), line, excerpt, ..Fault::new(kind, obstacle) }
}

/// The rule in plain words, with the transcript's own labels and disk numbers.
pub fn broken_rule(
    attempt: &Attempt,
    violation: Violation,
    made: Move,
    claim: Option<&Claim>,
    names: &[String],
) -> (FaultKind, String) {
    let puzzle = attempt.referee.puzzle();
    let name = |peg: Peg| names.get(peg.index()).map_or("?", String::as_str);
    let (from, to) = (name(made.from), name(made.to));
    let number = |disk| attempt.notation.stated_number(disk, puzzle.disks());
    match violation {
        Violation::LargerOnSmaller { disk, onto } => (
            FaultKind::LargerOnSmaller,
            format!("disk {} cannot go on disk {}", number(disk), number(onto)),
        ),
        Violation::EmptyPeg => {
            (FaultKind::EmptyPeg, format!("peg {from} is empty, so there is nothing to move"))
        }
        Violation::SamePeg => {
            (FaultKind::SamePeg, format!("a disk cannot move from {from} to {from}"))
        }
        Violation::ForbiddenRoute => {
            let rules = puzzle.rules().name();
            (
                FaultKind::ForbiddenRoute,
                format!("under {rules} rules no disk can go from {from} to {to}"),
            )
        }
        Violation::WrongDisk { stated, top } => {
            let written = claim.and_then(|claim| claim.disk).unwrap_or_else(|| number(stated));
            let message = match stated.number() > puzzle.disks() {
                true if written == i64::MAX => {
                    "the puzzle has no disk with so large a number".into()
                }
                true => format!("the puzzle has no disk {written}"),
                false => format!("disk {} is on top of {from}, not disk {written}", number(top)),
            };
            (FaultKind::WrongDisk, message)
        }
        Violation::UnknownPeg(_) => {
            let written = claim.map(|claim| {
                claim.from.as_ref().filter(|_| made.from.0 >= puzzle.pegs()).unwrap_or(&claim.to)
            });
            let written = written.map_or_else(
                || "with that label".into(),
                |name| name.shown.chars().take(40).collect::<String>(),
            );
            let pegs = if names.len() > 8 {
                format!("{from} to {}", names[names.len() - 1], from = names[0])
            } else {
                names.join(", ")
            };
            (FaultKind::UnknownPeg, format!("there is no peg {written}: the pegs are {pegs}"))
        }
    }
}
