//! Generates the moves that a program with a given kind of mistake would print.

use super::symptoms::{first_calls, with_disks};
use super::textbook;
use crate::findings::DiagnosisKind as Kind;
use crate::solve::{Call, Strategy};
use crate::{Move, Puzzle, Rules};

/// The kinds that show in the moves of one run.
pub const OF_MOVES: [Kind; 12] = [
    Kind::WrongTarget,
    Kind::WrongDiskCount,
    Kind::StoppedEarly,
    Kind::ReversedMoves,
    Kind::SwappedArguments,
    Kind::MisplacedPrint,
    Kind::BaseCase,
    Kind::NaiveSplit,
    Kind::UnusedPeg,
    Kind::MissingCall,
    Kind::WrongCallSize,
    Kind::WrongPrint,
];

/// Gives `try_out` what each program with this kind of mistake prints, the likeliest first, until
/// it has a result. None prints more than `most_moves`.
pub fn find_example<T>(
    puzzle: &Puzzle,
    names: &[String],
    kind: Kind,
    most_moves: usize,
    mut try_out: impl FnMut(Vec<Move>) -> Option<T>,
) -> Option<T> {
    let calls = first_calls(puzzle);
    let right = calls.first()?.clone();
    let call = match kind {
        Kind::WrongTarget => puzzle.goal().tower_peg().and(calls.get(1))?.clone(),
        Kind::WrongDiskCount => with_disks(&right, right.height() - 1),
        Kind::StoppedEarly | Kind::ReversedMoves => right,
        Kind::NaiveSplit => right.under(Strategy::Naive, Rules::Classic),
        Kind::UnusedPeg => {
            let fewer = right.spares().get(1..).filter(|spares| !spares.is_empty())?;
            Call::new(0, right.height(), right.source(), fewer.into(), right.target())
        }
        _ => return textbook::outputs(&right, puzzle, names, kind, most_moves).find_map(try_out),
    };
    if call.moves() > most_moves.into() {
        return None;
    }
    let mut moves = Vec::from_iter(call);
    if kind == Kind::StoppedEarly {
        moves.pop();
    } else if kind == Kind::ReversedMoves {
        moves.iter_mut().for_each(|made| (made.from, made.to) = (made.to, made.from));
    }
    try_out(moves)
}
