//! Puts a fault into words.

use super::attempt::Attempt;
use super::report::Fault;
use super::text_attempt::TextAttempt;
use crate::findings::FaultKind;
use crate::kernel::{Move, Violation};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::setup::label_of;
use crate::transcript::{Claim, Place, Refusal};

/// The most characters of an unknown label that a message repeats.
const LONGEST_LABEL: usize = 40;
/// With more pegs than this, a message names only the first and the last.
const MOST_PEGS_NAMED: usize = 8;

/// The refusal of an input without moves, which may have other text.
pub fn no_moves(has_text: bool) -> Refusal {
    if !has_text {
        let cause = "there are no moves: the input is empty, or all `#` comments";
        return Refusal::new(FaultKind::NoMoves, cause);
    }
    let obstacle = Obstacle::new("no line reads as a move")
        .remedy(Remedy::give(OptionName::Pattern).when("to give a wording with {from} and {to}"));
    Refusal::new(FaultKind::NoMoves, obstacle)
}

pub fn unknown_goal(text: &TextAttempt, names: &[String]) -> Refusal {
    let end = text.attempt.referee.position().tower_peg().map_or("", |peg| &names[peg.index()]);
    let labels = names.join(",");
    let cause = format!(
        "the tower ends on {end}, but the labels {labels} do not say which peg is the goal"
    );
    let obstacle = Obstacle::new(cause)
        .remedy(Remedy::set(OptionName::To, end).when("if it is that one"))
        .remedy(Remedy::give(OptionName::Labels).when("to list the pegs in order"));
    Refusal::new(FaultKind::Ambiguous, obstacle)
}

pub fn unreadable(
    Refusal { kind, obstacle, excerpt, rule }: Refusal,
    next_move: Option<u64>,
) -> Fault {
    let line = excerpt.as_ref().map(|excerpt| excerpt.line);
    Fault { move_number: line.and(next_move), line, excerpt, rule, ..Fault::new(kind, obstacle) }
}

/// The rule that the attempt's next move breaks, with the answer's own labels and disk numbers.
pub fn broken_rule(
    attempt: &Attempt,
    violation: Violation,
    made: Move,
    claim: Option<&Claim>,
    names: &[String],
) -> Fault {
    let puzzle = attempt.referee.puzzle();
    let (from, to) = (label_of(names, made.from), label_of(names, made.to));
    let number = |disk| attempt.disk_numbers.stated_number(disk, puzzle.disks());
    let message = match violation {
        Violation::LargerOnSmaller { disk, onto } => {
            format!("disk {} cannot go on disk {}", number(disk), number(onto))
        }
        Violation::EmptyPeg => format!("peg {from} is empty, so there is nothing to move"),
        Violation::SamePeg => format!("a disk cannot move from {from} to {from}"),
        Violation::ForbiddenRoute => {
            format!("under {} rules no disk can go from {from} to {to}", puzzle.rules().name())
        }
        Violation::WrongDisk { stated, top } => {
            let written = claim.and_then(|claim| claim.disk).unwrap_or_else(|| number(stated));
            if stated.number() <= puzzle.disks() {
                format!("disk {} is on top of {from}, not disk {written}", number(top))
            } else if written == i64::MAX {
                "the puzzle has no disk with so large a number".into()
            } else {
                format!("the puzzle has no disk {written}")
            }
        }
        Violation::UnknownPeg(_) => {
            let place = match claim {
                Some(claim) if made.from.0 >= puzzle.pegs() => claim.from.as_ref(),
                claim => claim.map(|claim| &claim.to),
            };
            let written = match place {
                Some(Place::Peg(name)) => name.shown.chars().take(LONGEST_LABEL).collect(),
                Some(Place::OnDisk(disk)) => format!("with a disk {disk}"),
                _ => "with that label".into(),
            };
            let pegs = match names {
                [first, .., last] if names.len() > MOST_PEGS_NAMED => format!("{first} to {last}"),
                _ => names.join(", "),
            };
            format!("there is no peg {written}: the pegs are {pegs}")
        }
    };
    let move_number = Some(attempt.referee.moves() + 1);
    Fault { move_number, ..Fault::new(violation.into(), message) }
}
