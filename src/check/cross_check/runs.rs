//! Reads one failed run as several perfect ones.

use super::replay::{Candidate, Meaning, Replayer};

/// The perfect runs that all the moves can be cut into, if there are such.
///
/// They go between the same pegs, since any moves are perfect runs of one disk between some pegs. Only
/// a larger run that starts at one of the `breaks` may go between others.
pub fn cut<'a>(replayer: &'a Replayer, breaks: &[usize]) -> Option<Vec<&'a Candidate>> {
    let ends = |it: &Candidate| (it.puzzle.start().tower_peg(), it.puzzle.goal().tower_peg());
    let (mut runs, mut at) = (Vec::<&Candidate>::new(), 0);
    while at < replayer.moves.len() {
        let is_next = |it: &&Candidate| {
            let has_own_ends = breaks.contains(&at) && it.puzzle.disks() > 1;
            let moves =
                it.fewest.and_then(|fewest| replayer.moves.get(at..at.checked_add(fewest)?));
            (has_own_ends || runs.last().is_none_or(|last| ends(last) == ends(it)))
                && moves.is_some_and(|moves| {
                    !moves.is_empty() && replayer.solve(it, moves, Meaning::AsRead, false)
                })
        };
        // A solution starts with the solution for two disks less, so the longest is the one.
        let next = replayer.candidates.iter().rfind(is_next)?;
        at += next.fewest?;
        runs.push(next);
    }
    // One move over and over is a fault in a print.
    let has_real_run = runs.iter().any(|run| run.puzzle.disks() > 1);
    if runs.len() > 1 && has_real_run { Some(runs) } else { None }
}
