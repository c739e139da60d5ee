//! The other plain readings of a run that failed.
//!
//! A reading is a [`Selection`] of moves, each taken in one [`Meaning`].

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use super::replay::{Candidate, Meaning, Replayer, WrittenMove, has_look_alike};
use super::{CrossCheck, refusal, runs};
use crate::check::plan::SizeSource;
use crate::check::report::{Fault, Verdict};
use crate::kernel::Move;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::{FaultKind, Name, NamedRoute, OtherText, Reason, Refusal, TextKind};

/// Text sets parts of a run off only at its first and its last so many places.
const MOST_BREAKS: usize = 4;
/// At most this many groups of titles, and of skipped routes, are tried.
const MOST_GROUPS: usize = 8;
/// This many lines of one kind are the way that the program writes, and no stray lines.
const FEWEST_FOR_A_HABIT: usize = 3;

/// How a reading differs from the one that was judged.
#[derive(Clone)]
struct Difference {
    /// What `--explain` calls it.
    rule: &'static str,
    /// The words that complete "they are a solution ...".
    how: String,
    /// The line to show, if that is not the line of the fault.
    line: Option<u64>,
    /// The options under which the text is read that way, if any do that.
    remedy: Option<Remedy>,
    /// Whether it lies in what the wording means, and not in which moves count.
    is_of_wording: bool,
}

/// The moves that a reading takes from the text, in its order.
struct Selection<'a> {
    moves: Cow<'a, [WrittenMove<'a>]>,
    /// Whether the run's last moves are among them.
    goes_on: bool,
    difference: Option<Difference>,
}

/// The search for a reading under which a failed run would pass.
struct Search<'a> {
    run: &'a CrossCheck<'a>,
    replayer: &'a Replayer<'a>,
    /// After how many moves some text sets a part off, and the line where the next part starts.
    breaks: BTreeMap<usize, u64>,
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
    fn line_of(&self, index: usize) -> Option<u64> {
        Some(self.replayer.moves.get(index)?.claim?.1)
    }

    fn find_breaks(&mut self) {
        let (run, moves) = (self.run, self.replayer.moves.len());
        for text in run.texts().iter().filter(|text| !run.recurs(text)) {
            let (at, line) = (text.after_moves, text.excerpt.line);
            self.breaks.entry(at).or_insert(line);
            if matches!(text.kind, TextKind::Title | TextKind::Remark) {
                self.breaks.entry(at + 1).or_insert(line + 1);
            }
        }
        // Listed runs may have nothing between them.
        if run.text.expects_next_run
            && let Some(fewest) = self.replayer.candidates[0].fewest
        {
            let line = self.line_of(fewest).unwrap_or(0);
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

    /// Step numbers that start again make a run of any numbered example next to the answer.
    fn numbered_example(&self) -> Option<Refusal> {
        let (run, (_, first, line)) = (self.run, self.run.text.claims.first()?);
        let is_scrap =
            run.move_count() == 1 || Some(run.move_count()) < self.replayer.candidates[0].fewest;
        let has_no_size = run.text.size == SizeSource::Moves && run.notes.crash.is_none();
        if run.text.is_whole_input || first.step.is_none() || !is_scrap || !has_no_size {
            return None;
        }
        let obstacle = Obstacle::new(
            "these few moves may be an example or a part of the answer, and no run of their own",
        )
        .remedy(Remedy::give(OptionName::Lines).when("to select the answer"))
        .remedy(Remedy::give(OptionName::Disks).when("to list one size a run, as in 3,4"));
        Some(refusal("numbered-example", obstacle, Some(run.excerpt(*line))))
    }

    /// The moves may solve another size than the one that the text states.
    fn other_size(&self) -> Option<Refusal> {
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

    fn several_runs(&self) -> Option<Difference> {
        let (run, breaks) = (self.run, Vec::from_iter(self.breaks.keys().copied()));
        let runs = runs::cut(self.replayer, &breaks).filter(|_| !self.replayer.is_cut_short())?;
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

    /// Each stretch between two places where other text sets a part off.
    fn parts(&self) -> Vec<Selection<'a>> {
        let (breaks, moves) = (self.breaks.keys().copied(), self.replayer.moves.len());
        let mut starts: Vec<_> = [0].into_iter().chain(breaks.clone().take(MOST_BREAKS)).collect();
        if self.may_start_with_input() {
            starts.push(1);
        }
        let ends: Vec<_> = [moves].into_iter().chain(breaks.rev().take(MOST_BREAKS)).collect();
        let parts = starts.into_iter().flat_map(|start| ends.iter().map(move |&end| start..end));
        parts.filter(|part| (1..moves).contains(&part.len())).map(|part| self.part(part)).collect()
    }

    /// Whether the first line of moves may be typed input, a table's heading or the task instead.
    fn may_start_with_input(&self) -> bool {
        let is_bare = self.run.text.frozen.layout.shapes().iter().any(|wording| wording.is_bare());
        match self.run.texts().iter().take_while(|text| text.after_moves == 0).last() {
            Some(OtherText { kind: TextKind::Line { is_heading: true, .. }, .. }) => true,
            Some(_) => is_bare,
            None => self.starts_with_other_numbers(),
        }
    }

    /// Whether the first move is bare numbers that no board allows, or those of the disks and pegs.
    fn starts_with_other_numbers(&self) -> bool {
        let (run, puzzle) = (self.run, self.run.puzzle());
        let (Some(fault), Some((_, first, _))) = (&run.report.fault, run.text.claims.first())
        else {
            return false;
        };
        let is =
            |name: Option<&Name>, number: u32| name.is_some_and(|it| it.key.parse() == Ok(number));
        let is_size =
            is(first.source(), puzzle.disks()) && is(first.to.name(), puzzle.pegs().into());
        let is_impossible = matches!(fault.kind, FaultKind::SamePeg | FaultKind::UnknownPeg);
        run.report.moves == 0
            && run.text.frozen.layout.has_bare_numbers()
            && (is_size || is_impossible)
    }

    fn part(&self, part: Range<usize>) -> Selection<'a> {
        let goes_on = part.end == self.replayer.moves.len();
        // A part that starts within a line cannot be selected by lines.
        let start_of = |at: usize| {
            let line = self.breaks.get(&at).copied().or(self.line_of(at))?;
            let is_whole =
                self.line_of(at - 1) < Some(line) && self.line_of(at).is_none_or(|own| own >= line);
            if is_whole { Some(line) } else { None }
        };
        let lines = self.run.text.lines.clone();
        let first = if part.start == 0 { Some(*lines.start()) } else { start_of(part.start) };
        let last =
            if goes_on { Some(*lines.end()) } else { start_of(part.end).map(|next| next - 1) };
        let (how, line) = match (part.start, goes_on) {
            (0, _) => ("without the part that starts here", self.line_of(part.end)),
            (1, true) => {
                ("without this first one, which may be a title or typed input", self.line_of(0))
            }
            (_, true) => ("without the part that starts here", self.line_of(0)),
            (_, false) => ("without the part that starts here, and the last", self.line_of(0)),
        };
        let remedy = first.zip(last).map(|(first, last)| self.select_lines(first, last));
        let difference = Difference {
            rule: "part-set-off",
            how: how.into(),
            line,
            remedy,
            is_of_wording: false,
        };
        Selection { moves: self.replayer.moves[part].into(), goes_on, difference: Some(difference) }
    }

    fn select_lines(&self, first: u64, last: u64) -> Remedy {
        let last = if last == u64::MAX { String::new() } else { last.to_string() };
        let remedy = Remedy::set(OptionName::Lines, format!("{first}-{last}"));
        if self.run.options.setup.disks.len() > 1 && self.run.ran.is_none() {
            return remedy.and(OptionName::Disks, self.run.puzzle().disks());
        }
        remedy
    }

    /// The moves without those that follow one and the same title on their lines.
    fn without_titled_moves(&self) -> Vec<Selection<'a>> {
        let titles = self.run.texts().iter().filter(|text| text.kind == TextKind::Title);
        let without = |group: Vec<&OtherText>| {
            let is_titled =
                |at: &usize| group.binary_search_by_key(at, |it| it.after_moves).is_ok();
            let kept = self.replayer.moves.iter().enumerate().filter(|(at, _)| !is_titled(at));
            let title = group[0].excerpt.quote().trim_end_matches(|c: char| !c.is_alphabetic());
            let difference = Difference {
                rule: "titled-moves",
                how: format!("without the routes after `{title}`"),
                line: Some(group[0].excerpt.line),
                remedy: Some(Remedy::set(OptionName::Ignore, title)),
                is_of_wording: false,
            };
            let moves = kept.map(|(_, written)| *written).collect();
            Selection { moves, goes_on: true, difference: Some(difference) }
        };
        groups(titles.map(|title| (title.words, title))).map(without).collect()
    }

    /// The moves together with skipped lines that name two pegs: all of those, all that one rule
    /// skipped, or all that speak of one disk.
    fn with_skipped_routes(&self) -> Vec<Selection<'a>> {
        let mut routes = Vec::new();
        for text in self.run.texts() {
            if let TextKind::Line { reason, rule, .. } = text.kind
                && matches!(reason, Reason::Text | Reason::Banner | Reason::SubGoal | Reason::Total)
                && text.after_moves <= self.replayer.moves.len()
                && let Some(route) = self.run.message(text).route()
                && let [Some(from), Some(to)] = [&route.from, &route.to]
                    .map(|label| self.run.text.notation.labels.find(label.as_ref()?))
            {
                routes.push((rule, text, Move::new(from, to), route));
            }
        }
        let keyed = routes.iter().flat_map(|it @ (rule, .., route)| {
            let one_disk = (route.disks == Some(1)).then_some(("one disk", it));
            [("all", it), (*rule, it)].into_iter().chain(one_disk)
        });
        let with = |group: Vec<&(_, &OtherText, Move, NamedRoute)>| {
            let (mut moves, mut taken) = (Vec::new(), 0);
            for (_, text, made, _) in &group {
                moves.extend(&self.replayer.moves[taken..text.after_moves]);
                moves.push(WrittenMove { made: *made, claim: None });
                taken = text.after_moves;
            }
            moves.extend(&self.replayer.moves[taken..]);
            let (_, first, _, route) = group[0];
            let difference = Difference {
                rule: "skipped-moves",
                how: "if this line, and any like it, is a move too".into(),
                line: Some(first.excerpt.line),
                remedy: Some(self.run.with_pattern(Some(route.pattern.clone()))),
                is_of_wording: false,
            };
            Selection { moves: moves.into(), goes_on: true, difference: Some(difference) }
        };
        groups(keyed).map(with).collect()
    }

    fn in_order_of_steps(&self) -> Option<Selection<'a>> {
        let (mut numbered, mut last) = (Vec::new(), 0_i64);
        for written in &self.replayer.moves {
            last = match written.claim {
                Some((claim, _)) => claim.step.as_ref()?.number,
                None => last.saturating_add(1),
            };
            numbered.push((last, *written));
        }
        let out_of_order = numbered.windows(2).position(|pair| pair[0].0 > pair[1].0)?;
        numbered.sort_by_key(|&(step, _)| step);
        let difference = Difference {
            rule: "order-of-steps",
            how: "in the order of their step numbers, so write them in that order".into(),
            line: self.line_of(out_of_order),
            remedy: None,
            is_of_wording: false,
        };
        let moves = numbered.into_iter().map(|(_, written)| written).collect();
        Some(Selection { moves, goes_on: true, difference: Some(difference) })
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

    /// An illegal move among the first few may be the doing of a line that is no move. It is then
    /// not the writer's fault, even if the moves are no solution for another reason.
    fn fails_by_first_line(&self) -> Option<Refusal> {
        let (run, legal) = (self.run, self.run.report.moves);
        let (frozen, pegs) = (&run.text.frozen, run.puzzle().pegs());
        if run.report.verdict != Verdict::Illegal || legal >= pegs.into() {
            return None;
        }
        let wordings = frozen.layout.shapes();
        let is_typed = self.starts_with_other_numbers();
        let sets_first_off = |text: &OtherText| match text.kind {
            TextKind::Title | TextKind::Remark => text.after_moves == 0,
            TextKind::Line { .. } => text.after_moves == 1,
            TextKind::Blank => false,
        };
        if is_typed || run.texts().iter().any(|text| sets_first_off(text) && !run.recurs(text)) {
            let rest = self.part(1..self.replayer.moves.len());
            let played = self.replayer.play(run.puzzle(), &rest.moves, Meaning::AsRead).moves();
            if played >= legal.max(2) {
                return Some(self.refuse_as("they start well", rest.difference.as_slice()));
            }
        }

        let stays = run.report.fault.as_ref()?.kind == FaultKind::SamePeg && legal == 0;
        let is_habit = frozen.profile.moves_in_place >= FEWEST_FOR_A_HABIT
            && frozen.profile.census.entries().len() <= pegs.into()
            && run.text.size == SizeSource::Stated
            && run.puzzle().disks() != 2
            && wordings.iter().all(|wording| wording.has_only_two_like_pegs());
        let is_undirected = !frozen.is_cued || !wordings.iter().any(|it| it.leads_somewhere());
        let is_number =
            |it: &&OtherText| matches!(it.kind, TextKind::Line { reason: Reason::Number, .. });
        let opening = run.texts().iter().take_while(|text| text.after_moves == 0);
        let follows_numbers = is_typed && opening.filter(is_number).count() >= FEWEST_FOR_A_HABIT;
        let cause = if follows_numbers || (stays && is_undirected && !is_habit) {
            "the very first move is impossible, so these lines may show positions"
        } else if wordings.iter().any(|wording| wording.may_count_disks()) {
            "these lines may tell of several disks at once"
        } else {
            return None;
        };
        let obstacle = Obstacle::new(format!("{cause}: print a line for each single move"))
            .remedy(run.with_pattern(None).when("if each is one"));
        let excerpt = run.report.fault.as_ref()?.excerpt.clone();
        (!frozen.layout.is_given()).then(|| refusal("may-be-no-moves", obstacle, excerpt))
    }

    /// The moves of one run are wrong as they were read, and right with these differences.
    fn refuse(&self, differences: &[Difference]) -> Refusal {
        self.refuse_as("they are a solution", differences)
    }

    fn refuse_as(&self, otherwise: &str, differences: &[Difference]) -> Refusal {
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

/// The items with each key, for the first few keys.
fn groups<K: PartialEq, T>(items: impl Iterator<Item = (K, T)>) -> impl Iterator<Item = Vec<T>> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter().position(|(known, _)| *known == key) {
            Some(at) => groups[at].1.push(item),
            None if groups.len() < MOST_GROUPS => groups.push((key, vec![item])),
            None => {}
        }
    }
    groups.into_iter().map(|(_, group)| group)
}
