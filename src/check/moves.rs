//! Checks moves that are already values, with no text to read.

use super::attempt::Attempt;
use super::illegal_move::broken_rule;
use super::notation::DiskNumbers;
use super::options::Options;
use super::report::Report;
use super::verdict;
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

/// The same as [`check_moves`], for a puzzle whose pegs have names. It uses only the options
/// that say what passes, and the limits.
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
    let mut attempt = Attempt::new(puzzle.clone(), disk_numbers, options.max_moves);
    let (mut moves, mut batch, mut fault) = (moves.into_iter().peekable(), Vec::new(), None);
    while attempt.room() > 0 && moves.peek().is_some() {
        batch.clear();
        batch.extend(moves.by_ref().take(attempt.room()));
        let legal = if fault.is_none() { attempt.play_while_legal(&batch) } else { 0 };
        let mut rest = &batch[legal..];
        if fault.is_none()
            && let Some(&made) = rest.split_off_first()
        {
            fault =
                attempt.play(made).err().map(|why| broken_rule(&attempt, made, why, None, names));
        }
        attempt.count(rest);
    }
    attempt.is_complete = moves.peek().is_none();
    let fault = fault.or_else(|| (!attempt.is_complete).then(|| attempt.too_many_moves()));
    verdict::report(&attempt, fault, names.clone(), options)
}
