//! Readings that take other moves from the text, or the same ones in another order.

use std::borrow::Cow;
use std::ops::Range;

use super::is_prose;
use super::search::{Search, WrittenMove};
use crate::kernel::Move;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::{NamedRoute, OtherText, TextKind};

/// Text sets parts of a run off only at its first and its last so many places.
const MOST_BREAKS: usize = 4;
/// At most this many groups of titles, and of skipped routes, are tried.
const MOST_GROUPS: usize = 8;

/// The moves that a reading takes from the text, in its order.
pub struct SelectedMoves<'a> {
    pub moves: Cow<'a, [WrittenMove<'a>]>,
    /// Whether the run's last moves are among them.
    pub goes_on: bool,
    pub difference: Option<Difference>,
}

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
}

impl Difference {
    /// The reading with this difference, whose moves go on to the end of the run.
    fn giving<'a>(self, moves: impl Into<Cow<'a, [WrittenMove<'a>]>>) -> SelectedMoves<'a> {
        SelectedMoves { moves: moves.into(), goes_on: true, difference: Some(self) }
    }
}

impl Search<'_> {
    /// Each stretch between two places where other text sets a part off.
    pub fn parts(&self) -> Vec<SelectedMoves<'_>> {
        let (breaks, moves) = (self.breaks.keys().copied(), self.moves.len());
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
        let is_bare = self.run.learned.layout.wordings.iter().any(|wording| wording.is_bare());
        match self.run.opening_texts().last() {
            Some(OtherText { kind: TextKind::Line { is_heading: true, .. }, .. }) => true,
            Some(_) => is_bare,
            None => self.starts_with_other_numbers(),
        }
    }

    pub fn part(&self, part: Range<usize>) -> SelectedMoves<'_> {
        let goes_on = part.end == self.moves.len();
        // A part that starts within a line cannot be selected by lines.
        let start_of = |at: usize| {
            let line = self.breaks.get(&at).copied().flatten().or(self.line_of(at))?;
            let is_whole =
                self.line_of(at - 1) < Some(line) && self.line_of(at).is_none_or(|own| own >= line);
            if is_whole { Some(line) } else { None }
        };
        let lines = self.run.played.lines.clone();
        let first = if part.start == 0 { Some(*lines.start()) } else { start_of(part.start) };
        let last =
            if goes_on { Some(*lines.end()) } else { start_of(part.end).map(|next| next - 1) };
        let how = match (part.start, goes_on) {
            (1, true) => "without this first one, which may be a title or typed input",
            (0, _) | (_, true) => "without the part that starts here",
            (_, false) => "without the part that starts here, and the last",
        };
        let line = self.line_of(if part.start == 0 { part.end } else { 0 });
        let remedy = first.zip(last).map(|(first, last)| self.run.select_lines(first, last));
        let difference = Difference { rule: "part-set-off", how: how.into(), line, remedy };
        SelectedMoves { goes_on, ..difference.giving(&self.moves[part]) }
    }

    /// The moves without those that follow one and the same title on their lines.
    pub fn without_titled_moves(&self) -> Vec<SelectedMoves<'_>> {
        let titles = self.run.texts().iter().filter(|text| text.kind == TextKind::Title);
        let without = |group: Vec<&OtherText>| {
            let is_titled =
                |at: &usize| group.binary_search_by_key(at, |it| it.after_moves).is_ok();
            let kept = self.moves.iter().enumerate().filter(|(at, _)| !is_titled(at));
            let title = group[0].excerpt.quote().trim_end_matches(|c: char| !c.is_alphabetic());
            let (how, line) =
                (format!("without the routes after `{title}`"), group[0].excerpt.line);
            let remedy = Some(Remedy::set(OptionName::Ignore, title));
            let moves = Vec::from_iter(kept.map(|(_, written)| *written));
            Difference { rule: "titled-moves", how, line: Some(line), remedy }.giving(moves)
        };
        groups(titles.map(|title| (title.words, title))).map(without).collect()
    }

    /// The moves together with skipped lines that name two pegs: all of those, all that one rule
    /// skipped, or all that speak of one disk.
    pub fn with_skipped_routes(&self) -> Vec<SelectedMoves<'_>> {
        let mut routes = Vec::new();
        for text in self.run.texts() {
            if let TextKind::Line { rule, .. } = text.kind
                && is_prose(text)
                && text.after_moves <= self.moves.len()
                && let Some(route) = self.run.parse(text).route()
                && let [Some(from), Some(to)] = [&route.from, &route.to]
                    .map(|label| self.run.played.notation.labels.find(label.as_ref()?))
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
                moves.extend(&self.moves[taken..text.after_moves]);
                moves.push(WrittenMove { made: *made, parsed: None });
                taken = text.after_moves;
            }
            moves.extend(&self.moves[taken..]);
            let (_, first, _, route) = group[0];
            let how = "if this line, and any like it, is a move too".into();
            let remedy = Some(self.run.with_pattern(Some(route.pattern.clone())));
            Difference { rule: "skipped-moves", how, line: Some(first.excerpt.line), remedy }
                .giving(moves)
        };
        groups(keyed).map(with).collect()
    }

    /// The moves sorted by their step numbers, if they are out of order.
    pub fn in_order_of_steps(&self) -> Option<SelectedMoves<'_>> {
        let (mut numbered, mut last) = (Vec::new(), 0_i64);
        for written in &self.moves {
            last = match written.parsed {
                Some((parsed, _)) => parsed.step.as_ref()?.number,
                None => last.saturating_add(1),
            };
            numbered.push((last, *written));
        }
        let out_of_order = numbered.windows(2).position(|pair| pair[0].0 > pair[1].0)?;
        numbered.sort_by_key(|&(step, _)| step);
        let how = "in the order of their step numbers, so write them in that order".into();
        let line = self.line_of(out_of_order);
        let moves = Vec::from_iter(numbered.into_iter().map(|(_, written)| written));
        Some(Difference { rule: "order-of-steps", how, line, remedy: None }.giving(moves))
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
