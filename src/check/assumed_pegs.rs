//! A run that fails only because its start or its goal was assumed. The verdict stays as it is, and
//! the report says which options would accept the moves.

use super::options::Options;
use super::playback::Playback;
use crate::findings::{Note, NoteKind};
use crate::kernel::{Goal, Peg, Puzzle, Referee};
use crate::remedy::OptionName::{From, To};
use crate::remedy::{Obstacle, Remedy};
use crate::setup::PegName;
use crate::solve::minimum;

/// The note on a wrong run that was read to its end, if it solves the puzzle for another peg.
pub fn note(playback: &Playback, names: &[String], options: &Options) -> Option<Note> {
    let (attempt, puzzle) = (&playback.attempt, playback.attempt.puzzle());
    let (goal, name) = (puzzle.goal().tower_peg(), |peg: Peg| &names[peg.index()]);
    // Other people's labels may differ, so a class's options name pegs by position.
    let value = |peg| match options.for_many || name(peg).eq_ignore_ascii_case("any") {
        true => PegName::place_of(peg).to_string(),
        false => name(peg).clone(),
    };
    if playback.fault.is_none() && playback.defaults.goal && attempt.position() != puzzle.start() {
        let (end, goal) = (attempt.position().tower_peg()?, name(goal?));
        let (solution, reached) = (describe(&attempt.referee, options)?, name(end));
        let cause = format!("{solution} to {reached}, but the goal {goal} was only assumed");
        let remedy = Remedy::set(To, value(end)).when(format!("to accept {reached}"));
        return Some(Note::new(NoteKind::DefaultGoal, Obstacle::new(cause).remedy(remedy)));
    }
    let other = playback.other_start.as_ref().filter(|other| other.solved().is_some())?;
    let (from, to) = (other.puzzle().start().tower_peg()?, other.position().tower_peg()?);
    let mut remedy = Remedy::set(From, value(from)).when("to accept it");
    if playback.defaults.goal {
        remedy = remedy.and(To, value(to));
    } else if *puzzle.goal() != Goal::AnyOtherTower && goal != Some(to) {
        return None;
    }
    let solution = describe(other, options)?;
    let [from, to, start] = [from, to, puzzle.start().tower_peg()?].map(name);
    let cause = format!("{solution} from {from} to {to}, but the start {start} was only assumed");
    Some(Note::new(NoteKind::DefaultStart, Obstacle::new(cause).remedy(remedy)))
}

/// How good the referee's moves are, as a way to where they ended.
fn describe(referee: &Referee, options: &Options) -> Option<&'static str> {
    let (puzzle, end) = (referee.puzzle(), Goal::Position(referee.position().clone()));
    let achieved = Puzzle::new(puzzle.start().clone(), end, puzzle.rules()).ok()?;
    let fewest = minimum(&achieved, options.budget);
    let is_perfect = fewest.is_some_and(|fewest| fewest.moves == referee.moves().into());
    Some(if is_perfect { "this is a perfect solution" } else { "this is a legal solution" })
}
