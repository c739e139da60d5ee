//! Checks moves that are already values, with no text to read.

use super::attempt::Attempt;
use super::fault::broken_rule;
use super::notation::DiskNumbers;
use super::options::Options;
use super::report::{Fault, Report};
use super::verdict::{self, Ending};
use crate::findings::FaultKind;
use crate::kernel::{Move, Puzzle};
use crate::setup::Stated;

/// Judges moves against a puzzle. The report calls the pegs A, B, C and so on.
///
/// ```
/// use hanoi_check::{Move, Peg, Puzzle, Verdict, check_moves};
///
/// let moves = [(0, 1), (0, 2), (1, 2)].map(|(from, to)| Move::new(Peg(from), Peg(to)));
/// assert_eq!(check_moves(&Puzzle::classic(2, 3)?, moves).verdict, Verdict::Optimal);
/// # Ok::<(), hanoi_check::SetupError>(())
/// ```
pub fn check_moves(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Report {
    check_moves_with(&puzzle.clone().into(), moves, &Options::default())
}

/// The same as [`check_moves`], for a puzzle whose pegs have names. Of the options, only those
/// count that say what passes and set limits.
pub fn check_moves_with(
    stated: &Stated,
    moves: impl IntoIterator<Item = Move>,
    options: &Options,
) -> Report {
    check_numbered_moves(stated, moves, DiskNumbers::FROM_ONE, options)
}

/// The same again, with a report that numbers the disks as the answer did.
pub fn check_numbered_moves(
    Stated { puzzle, names }: &Stated,
    moves: impl IntoIterator<Item = Move>,
    disk_numbers: DiskNumbers,
    options: &Options,
) -> Report {
    let mut attempt = Attempt::new(puzzle.clone(), options.max_moves);
    attempt.disk_numbers = disk_numbers;
    let (mut moves, mut batch, mut fault) = (moves.into_iter().peekable(), Vec::new(), None);
    while attempt.room() > 0 && moves.peek().is_some() {
        batch.clear();
        batch.extend(moves.by_ref().take(attempt.room()));
        let mut rest = &batch[..];
        if fault.is_none() {
            rest = &rest[attempt.play_while_legal(rest)..];
            if let [illegal, later @ ..] = rest {
                if let Err(violation) = attempt.play(*illegal) {
                    fault = Some(broken_rule(&attempt, violation, *illegal, None, names));
                }
                rest = later;
            }
        }
        attempt.count(rest);
    }
    attempt.is_complete = moves.peek().is_none();

    let ending = match fault {
        Some(fault) => Ending::Illegal(fault),
        None if attempt.is_complete => Ending::of_legal_moves(&attempt),
        None => Ending::Unreadable(Fault::new(FaultKind::Limit, attempt.too_many_moves())),
    };
    let mut report = verdict::report(&attempt, ending, names.clone(), options);
    report.passed = verdict::passes(&report, options);
    report
}
