//! Readings in which the moves solve other sizes: one, or several in a row.

use super::readings::{Difference, Search};
use super::refusal;
use super::replay::{Candidate, Meaning, Replayer};
use crate::check::text_attempt::SizeSource;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::Refusal;

impl Search<'_> {
    /// The moves may solve another size than the one that the text states.
    pub fn other_size(&self) -> Option<Refusal> {
        let SizeSource::Text { line, inferred } = self.run.text.size else { return None };
        let (stated, moves) = (self.run.puzzle().disks(), &self.replayer.moves);
        let is_solved = |it: &Candidate| {
            let referee = self.replayer.play(&it.puzzle, moves, Meaning::AsRead);
            (referee.moves() == self.run.move_count() as u64 && referee.solved().is_some())
                || self.replayer.solve(it, moves, Meaning::AsRead, true)
        };
        self.replayer
            .candidates
            .iter()
            .find(|it| it.puzzle.disks() == inferred && inferred != stated && is_solved(it))?;
        let cause =
            format!("this states {stated} as the number of disks, but the moves solve {inferred}");
        let obstacle = Obstacle::new(cause)
            .remedy(Remedy::set(OptionName::Disks, stated))
            .remedy(Remedy::set(OptionName::Disks, inferred));
        Some(refusal("other-size", obstacle, Some(self.run.excerpt(line))))
    }

    pub fn several_runs(&self) -> Option<Difference> {
        let (run, breaks) = (self.run, Vec::from_iter(self.breaks.keys().copied()));
        let runs = cut(self.replayer, &breaks).filter(|_| !self.replayer.is_cut_short())?;
        let sizes: Vec<_> = runs.iter().map(|it| it.puzzle.disks()).collect();
        // A solution of the stated size and one more move is one move too many.
        let has_one_more = sizes.len() == 2 && sizes.contains(&1) && !run.text.expects_next_run;
        if run.text.size != SizeSource::Moves
            && (has_one_more || !sizes.contains(&run.puzzle().disks()))
        {
            return None;
        }
        // A list of sizes cuts a short text by count, and any text at words between its runs.
        let is_parted = runs.len() == breaks.len() + 1 || run.text.frozen.profile.is_whole;
        let can_list = is_parted && run.ran.is_none() && run.text.is_whole_input;
        let list = Vec::from_iter(sizes.iter().map(u32::to_string)).join(",");
        Some(Difference {
            rule: "several-runs",
            how: format!("for each of {} runs, one after the other", runs.len()),
            line: self.line_of(runs[0].fewest?),
            remedy: can_list.then(|| Remedy::set(OptionName::Disks, list)),
            is_of_wording: false,
        })
    }
}

/// The perfect runs that all the moves can be cut into, if there are such.
///
/// They go between the same pegs, since any moves are perfect runs of one disk between some pegs. Only
/// a larger run that starts at one of the `breaks` may go between others.
fn cut<'a>(replayer: &'a Replayer, breaks: &[usize]) -> Option<Vec<&'a Candidate>> {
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
