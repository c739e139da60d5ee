//! The other plain readings of a run that failed.
//!
//! A reading is a [`Selection`] of moves, each taken in one [`Meaning`].

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::replay::{Candidate, Meaning, Replayer, WrittenMove, has_look_alike};
use super::{CrossCheck, refusal};
use crate::check::report::{Fault, Verdict};
use crate::check::text_attempt::SizeSource;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::{Refusal, Role, TextKind};

/// How a reading differs from the one that was judged.
#[derive(Clone)]
pub struct Difference {
    /// What `--explain` calls it.
    pub rule: &'static str,
    /// The words that complete "they are a solution ...".
    pub how: String,
    /// The line to show, if that is not the line of the fault.
    pub line: Option<u64>,
    /// The options under which the text is read that way, if any do that.
    pub remedy: Option<Remedy>,
    /// Whether it lies in what the wording means, and not in which moves count.
    pub is_of_wording: bool,
}

/// The moves that a reading takes from the text, in its order.
pub struct Selection<'a> {
    pub moves: Cow<'a, [WrittenMove<'a>]>,
    /// Whether the run's last moves are among them.
    pub goes_on: bool,
    pub difference: Option<Difference>,
}

/// The search for a reading under which a failed run would pass.
pub struct Search<'a> {
    pub run: &'a CrossCheck<'a>,
    pub replayer: &'a Replayer<'a>,
    /// After how many moves some text sets a part off, and the line where the next part starts.
    pub breaks: BTreeMap<usize, Option<u64>>,
}

/// The refusal of a failed run that another reading would overturn.
pub fn find(run: &CrossCheck) -> Option<Refusal> {
    let replayer = Replayer::new(run);
    let mut search = Search { run, replayer: &replayer, breaks: BTreeMap::new() };
    search.find_breaks();
    let all = Selection { moves: replayer.moves[..].into(), goes_on: true, difference: None };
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

    let mut selections = vec![all];
    let are_lines_given = run.options.reading.lines.is_some();
    if !are_lines_given && !run.text.frozen.layout.is_boards() {
        if let Some(runs) = search.several_runs() {
            return Some(search.refuse(&[runs]));
        }
        selections.extend(search.parts());
        selections.extend(search.without_titled_moves());
        selections.extend(search.with_skipped_routes());
        selections.extend(search.in_order_of_steps());
    }
    for (meaning, difference) in search.meanings() {
        if let Some(found) = selections.iter().find(|it| search.is_solution(it, meaning)) {
            let differences: Vec<_> = found.difference.iter().cloned().chain(difference).collect();
            return Some(search.refuse(&differences));
        }
    }
    if are_lines_given { None } else { search.fails_by_first_line() }
}

impl<'a> Search<'a> {
    pub fn line_of(&self, index: usize) -> Option<u64> {
        Some(self.replayer.moves.get(index)?.claim?.1)
    }

    fn find_breaks(&mut self) {
        let (run, moves) = (self.run, self.replayer.moves.len());
        for text in run.texts().iter().filter(|text| !run.recurs(text)) {
            let (at, line) = (text.after_moves, text.excerpt.line);
            self.breaks.entry(at).or_insert(Some(line));
            if matches!(text.kind, TextKind::Title | TextKind::Remark) {
                self.breaks.entry(at + 1).or_insert(Some(line + 1));
            }
        }
        // Listed runs may have nothing between them.
        if run.text.expects_next_run
            && let Some(fewest) = self.replayer.candidates[0].fewest
        {
            let line = self.line_of(fewest);
            self.breaks.entry(fewest).or_insert(line);
        }
        self.breaks.retain(|&at, _| at > 0 && at < moves);
    }

    /// Whether the selection solves the puzzle. If no size was stated, most of the moves may solve
    /// one of any size.
    fn is_solution(&self, selection: &Selection, meaning: Meaning) -> bool {
        let Selection { moves, goes_on, .. } = selection;
        let may_be_any_size =
            self.run.text.size == SizeSource::Moves && 2 * moves.len() >= self.replayer.moves.len();
        let fits =
            |it: &&Candidate| may_be_any_size || it.puzzle.disks() == self.run.puzzle().disks();
        // Any single move solves one disk between some pegs.
        let tried = if moves.len() == 1 { 1 } else { usize::MAX };
        let mut candidates = self.replayer.candidates.iter().take(tried).filter(fits);
        candidates.any(|it| self.replayer.solve(it, moves, meaning, *goes_on))
    }

    pub fn select_lines(&self, first: u64, last: u64) -> Remedy {
        let last = if last == u64::MAX { String::new() } else { last.to_string() };
        let remedy = Remedy::set(OptionName::Lines, format!("{first}-{last}"));
        if self.run.options.setup.disks.len() > 1 && self.run.ran.is_none() {
            return remedy.and(OptionName::Disks, self.run.puzzle().disks());
        }
        remedy
    }

    /// The ways to take each move that the wording leaves open. A given pattern leaves none.
    fn meanings(&self) -> Vec<(Meaning, Option<Difference>)> {
        let (frozen, disks) = (&self.run.text.frozen, &self.replayer.disks);
        let mut meanings = vec![(Meaning::AsRead, None)];
        if frozen.layout.is_given() || frozen.layout.is_boards() {
            return meanings;
        }
        let mut add = |meaning, rule, how: &str, remedy| {
            meanings.push((
                meaning,
                Some(Difference { rule, how: how.into(), line: None, remedy, is_of_wording: true }),
            ));
        };
        let patterns = frozen.layout.patterns().into_iter();
        let patterns = patterns.map(|pattern| pattern.replace("{disk}", "{_}")).collect();
        let without_disk = Some(Remedy::set_each(OptionName::Pattern, patterns));
        if !disks.is_empty() && !frozen.is_disk_cued {
            let how = "if the number that was taken for the disk is something else";
            add(Meaning::WithoutDisk, "number-is-no-disk", how, without_disk);
        } else if disks.windows(2).any(|pair| pair[1].number() - pair[0].number() > 1) {
            let how = "if the disks are numbered by their widths";
            add(Meaning::ByWidth, "disks-by-width", how, without_disk);
        }
        for (meaning, role) in
            [(Meaning::FromThirdPeg, Role::From), (Meaning::ToThirdPeg, Role::To)]
        {
            if let [wording] = frozen.layout.shapes()
                && let Some(traded) = wording.with_spare_slot_as(role)
            {
                let how = "if each is between another two of the three pegs that it names";
                add(meaning, "third-peg", how, Some(Remedy::set(OptionName::Pattern, traded)));
            }
        }
        if frozen.guesses_direction() {
            let how = "if each goes whichever way is legal, so print which way that is";
            add(Meaning::Undirected, "no-direction", how, None);
        }
        if self.run.text.claims.iter().any(|(_, claim, _)| has_look_alike(claim)) {
            let how = "if its Cyrillic or Greek letters are Latin ones, so type them again";
            add(Meaning::LatinLetters, "look-alike-letters", how, None);
        }
        meanings
    }

    /// The moves of one run are wrong as they were read, and right with these differences.
    fn refuse(&self, differences: &[Difference]) -> Refusal {
        self.refuse_as("they are a solution", differences)
    }

    pub fn refuse_as(&self, otherwise: &str, differences: &[Difference]) -> Refusal {
        let (run, fault) = (self.run, self.run.report.fault.as_ref());
        let as_read = match fault {
            Some(Fault { move_number: Some(number), cause, .. }) => {
                format!("move {number} is illegal ({cause})")
            }
            _ if run.report.verdict == Verdict::Suboptimal => "they are more than it takes".into(),
            _ => "they do not reach the goal".into(),
        };
        let how = Vec::from_iter(differences.iter().map(|it| it.how.as_str())).join(", and ");
        let mut obstacle = Obstacle::new(format!(
            "the moves have two readings: as they stand, {as_read}, but {otherwise} {how}"
        ));

        let remedies: Option<Vec<_>> = differences.iter().map(|it| it.remedy.clone()).collect();
        if let Some(remedies) = remedies {
            let settings = remedies.into_iter().flat_map(|remedy| remedy.settings).collect();
            obstacle.remedies.push(Remedy { when: None, settings }.when("for the second reading"));
        }
        let line = differences.iter().find_map(|difference| difference.line);
        let as_they_stand = if differences.iter().all(|difference| difference.is_of_wording) {
            run.with_pattern(None)
        } else {
            self.select_lines(*run.text.lines.start(), *run.text.lines.end())
        };
        obstacle.remedies.push(as_they_stand.when("for the first"));

        let excerpt = match (line, fault.and_then(|fault| fault.excerpt.clone())) {
            (None, Some(excerpt)) => Some(excerpt),
            (line, _) => line.or(self.line_of(0)).map(|line| run.excerpt(line)),
        };
        refusal(differences.first().map_or("", |it| it.rule), obstacle, excerpt)
    }
}
