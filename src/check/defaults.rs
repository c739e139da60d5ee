//! A run that fails only because its start or its goal was assumed. The verdict stays as it is, and
//! the report says which options would accept the moves.

use super::options::Options;
use super::text_attempt::{Stop, TextAttempt};
use crate::findings::{Note, NoteKind};
use crate::kernel::{Goal, Peg, Puzzle, Referee};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::setup::PegName;
use crate::solve::minimum;

/// The note on a run that was read to its end, if its moves solve the puzzle for another peg.
pub fn other_ends(text: &TextAttempt, names: &[String], options: &Options) -> Option<Note> {
    let (referee, puzzle) = (&text.attempt.referee, text.attempt.referee.puzzle());
    let goal = puzzle.goal().tower_peg();
    // Other people's labels may differ, so a class's options go by place.
    let value = |peg: Peg| {
        let name = &names[peg.index()];
        if options.for_many || name.eq_ignore_ascii_case("any") {
            PegName::place_of(peg).to_string()
        } else {
            name.clone()
        }
    };
    let name = |peg: Peg| &names[peg.index()];
    match (&text.stop, &text.other_start) {
        (None, _) if text.defaults.goal && referee.position() != puzzle.start() => {
            let (end, goal) = (referee.position().tower_peg()?, goal?);
            let solution = describe(referee, options)?;
            let cause = format!(
                "{solution} to {}, but the goal {} was only assumed",
                name(end),
                name(goal)
            );
            let remedy =
                Remedy::set(OptionName::To, value(end)).when(format!("to accept {}", name(end)));
            Some(Note::new(NoteKind::DefaultGoal, Obstacle::new(cause).remedy(remedy)))
        }
        (Some(Stop::Illegal { .. }), Some(other)) => {
            other.solved()?;
            let (from, to) = (other.puzzle().start().tower_peg()?, other.position().tower_peg()?);
            let mut remedy = Remedy::set(OptionName::From, value(from)).when("to accept it");
            if text.defaults.goal {
                remedy = remedy.and(OptionName::To, value(to));
            } else if !matches!(puzzle.goal(), Goal::AnyOtherTower) && goal != Some(to) {
                return None;
            }
            let (solution, start) = (describe(other, options)?, name(puzzle.start().tower_peg()?));
            let cause = format!(
                "{solution} from {} to {}, but the start {start} was only assumed",
                name(from),
                name(to)
            );
            Some(Note::new(NoteKind::DefaultStart, Obstacle::new(cause).remedy(remedy)))
        }
        _ => None,
    }
}

/// How good the referee's moves are, as a way to where they ended.
fn describe(referee: &Referee, options: &Options) -> Option<&'static str> {
    let (puzzle, end) = (referee.puzzle(), Goal::Position(referee.position().clone()));
    let achieved = Puzzle::new(puzzle.start().clone(), end, puzzle.rules()).ok()?;
    let fewest = minimum(&achieved, options.budget);
    if fewest.is_some_and(|fewest| fewest.moves == referee.moves().into()) {
        return Some("this is a perfect solution");
    }
    Some("this is a legal solution")
}
