//! Says which rule an illegal move breaks.

use super::attempt::Attempt;
use crate::findings::Fault;
use crate::kernel::{Move, Violation};
use crate::setup::label_of;
use crate::transcript::{Claim, Place};

/// The most characters of an unknown label that a message repeats.
const LONGEST_LABEL: usize = 40;
/// With more pegs than this, a message names only the first and the last.
const MOST_PEGS_NAMED: usize = 8;

/// The fault of the attempt's next move, with the answer's own labels and disk numbers.
pub fn broken_rule(
    attempt: &Attempt,
    made: Move,
    violation: Violation,
    claim: Option<&Claim>,
    names: &[String],
) -> Fault {
    let puzzle = attempt.puzzle();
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
