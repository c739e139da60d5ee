//! Looks for another plain reading of a failed run, under which it is a solution.
//!
//! A reading is a [`SelectedMoves`] of moves, each taken in one [`Meaning`].

use super::search::{CandidatePuzzle, Meaning, Search, has_look_alike};
use super::selections::{Difference, SelectedMoves};
use super::{CrossCheck, refusal};
use crate::check::playback::SizeSource;
use crate::check::report::Verdict;
use crate::findings::Fault;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::Role;

/// The refusal of a failed run that another reading would overturn.
pub fn find(run: &CrossCheck) -> Option<Fault> {
    let search = Search::new(run);
    let all = SelectedMoves { moves: search.moves[..].into(), goes_on: true, difference: None };
    if let Some(refusal) = search.numbered_example() {
        return Some(refusal);
    }
    // A solution for another goal is reported as that.
    if all.moves.is_empty() || search.is_solution(&all, Meaning::AsRead) {
        return None;
    }
    if let Some(refusal) = search.other_size() {
        return Some(refusal);
    }

    let (mut selections, outcome) = (vec![all], "they are a solution");
    let are_lines_given = run.input.options.reading.lines.is_some();
    if !are_lines_given && !run.learned.layout.is_boards() {
        if let runs @ Some(_) = search.several_runs() {
            return Some(search.refuse(outcome, runs, None));
        }
        selections.extend(search.parts());
        selections.extend(search.without_titled_moves());
        selections.extend(search.with_skipped_routes());
        selections.extend(search.in_order_of_steps());
    }
    for (meaning, difference) in search.meanings() {
        if let Some(found) = selections.iter().find(|it| search.is_solution(it, meaning)) {
            return Some(search.refuse(outcome, found.difference.clone(), difference));
        }
    }
    if are_lines_given { None } else { search.fails_by_first_line() }
}

impl Search<'_> {
    /// Whether the selection solves the puzzle. If no size was stated, most of the moves may solve
    /// one of any size.
    fn is_solution(
        &self,
        SelectedMoves { moves, goes_on, .. }: &SelectedMoves,
        meaning: Meaning,
    ) -> bool {
        let may_be_any_size =
            self.run.played.size == SizeSource::Moves && 2 * moves.len() >= self.moves.len();
        let fits = |it: &&CandidatePuzzle| {
            may_be_any_size || it.puzzle.disks() == self.run.puzzle().disks()
        };
        // Any single move solves one disk between some pegs.
        let tried = if moves.len() == 1 { 1 } else { usize::MAX };
        let mut candidates = self.candidates.iter().take(tried).filter(fits);
        candidates.any(|it| self.solve(it, moves, meaning, *goes_on))
    }

    /// The ways to take each move that the wording leaves open. A given pattern leaves none.
    fn meanings(&self) -> Vec<(Meaning, Option<Difference>)> {
        let (learned, layout) = (self.run.learned, &self.run.learned.layout);
        let mut meanings = vec![(Meaning::AsRead, None)];
        if layout.is_given() || layout.is_boards() {
            return meanings;
        }
        let mut add = |meaning, rule, how: &str, remedy| {
            meanings
                .push((meaning, Some(Difference { rule, how: how.into(), line: None, remedy })));
        };
        let patterns = layout.patterns().iter().map(|it| it.replace("{disk}", "{_}")).collect();
        let without_disk = Some(Remedy::set_each(OptionName::Pattern, patterns));
        if !self.disks.is_empty() && !learned.is_disk_cued {
            let how = "if the number that was taken for the disk is something else";
            add(Meaning::WithoutDisk, "number-is-no-disk", how, without_disk);
        } else if self.disks.windows(2).any(|pair| pair[1].number() - pair[0].number() > 1) {
            let how = "if the disks are numbered by their widths";
            add(Meaning::ByWidth, "disks-by-width", how, without_disk);
        }
        for (meaning, end) in [(Meaning::FromThirdPeg, Role::From), (Meaning::ToThirdPeg, Role::To)]
        {
            if let [wording] = &layout.wordings[..]
                && let Some(traded) = wording.with_spare_slot_as(end)
            {
                let how = "if each is between another two of the three pegs that it names";
                add(meaning, "third-peg", how, Some(Remedy::set(OptionName::Pattern, traded)));
            }
        }
        if learned.guesses_direction() {
            let how = "if each goes whichever way is legal, so print which way that is";
            add(Meaning::Undirected, "no-direction", how, None);
        }
        if self.run.played.parsed_moves.iter().any(|(_, parsed, _)| has_look_alike(parsed)) {
            let how = "if its Cyrillic or Greek letters are Latin ones, so type them again";
            add(Meaning::LatinLetters, "look-alike-letters", how, None);
        }
        meanings
    }

    /// The refusal of moves that are wrong as they were read, and have this better `outcome` with
    /// a difference in which moves count, in what each means, or in both.
    pub fn refuse(
        &self,
        outcome: &str,
        of_moves: Option<Difference>,
        of_meaning: Option<Difference>,
    ) -> Fault {
        let (run, fault) = (self.run, self.run.report.fault.as_ref());
        let as_read = match fault {
            Some(Fault { move_number: Some(number), cause, .. }) => {
                format!("move {number} is illegal ({cause})")
            }
            _ if run.report.verdict == Verdict::Suboptimal => "they are more than it takes".into(),
            _ => "they do not reach the goal".into(),
        };
        let differences = || of_moves.iter().chain(&of_meaning);
        let how = Vec::from_iter(differences().map(|it| it.how.as_str())).join(", and ");
        let cause =
            format!("the moves have two readings: as they stand, {as_read}, but {outcome} {how}");
        let excerpt = (differences().find_map(|it| it.line).map(|line| run.excerpt(line)))
            .or_else(|| fault?.excerpt.clone())
            .or_else(|| Some(run.excerpt(self.line_of(0)?)));
        let mut refusal = refusal(differences().next().map_or("", |it| it.rule), cause, excerpt);

        let settings = differences().map(|it| Some(it.remedy.clone()?.settings));
        if let Some(settings) = settings.collect::<Option<Vec<_>>>() {
            let remedy = Remedy { when: None, settings: settings.concat() };
            refusal = refusal.remedy(remedy.when("for the second reading"));
        }
        let as_they_stand = match of_moves {
            Some(_) => run.select_lines(*run.played.lines.start(), *run.played.lines.end()),
            None => run.with_pattern(None),
        };
        refusal.remedy(as_they_stand.when("for the first"))
    }
}
