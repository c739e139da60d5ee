//! Readings in which the moves solve other sizes: one, or several in a row.

use super::refusal;
use super::search::{CandidatePuzzle, Meaning, Search};
use super::selections::Difference;
use crate::check::playback::SizeSource;
use crate::findings::Fault;
use crate::remedy::OptionName::Disks;
use crate::remedy::Remedy;

impl Search<'_> {
    /// The refusal of moves that solve another size than the one that the text states.
    pub fn other_size(&self) -> Option<Fault> {
        let SizeSource::Text { line, inferred } = self.run.played.size else { return None };
        let stated = self.run.puzzle().disks();
        let mut others = self.candidates.iter().filter(|it| it.puzzle.disks() == inferred);
        let is_solved = |it: &&CandidatePuzzle| {
            let referee = self.play(&it.puzzle, &self.moves, Meaning::AsRead);
            (referee.moves() == self.run.move_count() as u64 && referee.solved().is_some())
                || self.solve(it, &self.moves, Meaning::AsRead, true)
        };
        others.find(|it| inferred != stated && is_solved(it))?;
        let cause =
            format!("this states {stated} as the number of disks, but the moves solve {inferred}");
        let fault = refusal("other-size", cause, self.run.excerpt(line));
        Some(fault.remedy(Remedy::set(Disks, stated)).remedy(Remedy::set(Disks, inferred)))
    }

    /// The reading in which the moves are several perfect runs, one after the other.
    pub fn several_runs(&self) -> Option<Difference> {
        let (run, runs) = (self.run, self.cut_into_runs()?);
        let sizes: Vec<_> = runs.iter().map(|it| it.puzzle.disks()).collect();
        // A solution of the stated size and one more move is one move too many.
        let has_one_more = sizes.len() == 2 && sizes.contains(&1) && !run.input.expects_next_run();
        let has_stated_size = sizes.contains(&run.puzzle().disks());
        if run.played.size != SizeSource::Moves && (has_one_more || !has_stated_size) {
            return None;
        }
        // A list of sizes cuts any text at words between its runs, and a short one by count.
        let is_parted = runs.len() == self.breaks.len() + 1 || run.learned.profile.is_whole;
        let can_list = is_parted && run.input.ran.is_none() && run.input.has_one_run();
        let list = Vec::from_iter(sizes.iter().map(u32::to_string)).join(",");
        Some(Difference {
            rule: "several-runs",
            how: format!("for each of {} runs, one after the other", runs.len()),
            line: self.line_of(runs[0].fewest?),
            remedy: can_list.then(|| Remedy::set(Disks, list)),
        })
    }

    /// The perfect runs that all the moves can be cut into, if there are such.
    ///
    /// They go between the same pegs, since any moves are perfect runs of one disk between some
    /// pegs. Only a larger run that starts at a break may go between others.
    fn cut_into_runs(&self) -> Option<Vec<&CandidatePuzzle>> {
        let ends =
            |it: &CandidatePuzzle| (it.puzzle.start().tower_peg(), it.puzzle.goal().tower_peg());
        let (mut runs, mut at) = (Vec::<&CandidatePuzzle>::new(), 0);
        // A run with more moves than are tried runs out of them here.
        while at < self.run.move_count() {
            let is_next = |it: &&CandidatePuzzle| {
                let has_own_ends = self.breaks.contains_key(&at) && it.puzzle.disks() > 1;
                let moves = it.fewest.filter(|&n| n > 0).and_then(|n| self.moves[at..].get(..n));
                (has_own_ends || runs.last().is_none_or(|last| ends(last) == ends(it)))
                    && moves.is_some_and(|moves| self.solve(it, moves, Meaning::AsRead, false))
            };
            // A solution starts with the solution for two disks less, so the longest is the one.
            let next = self.candidates.iter().rfind(is_next)?;
            at += next.fewest?;
            runs.push(next);
        }
        // One move over and over is a fault in a print.
        let has_real_run = runs.iter().any(|run| run.puzzle.disks() > 1);
        if runs.len() > 1 && has_real_run { Some(runs) } else { None }
    }
}
