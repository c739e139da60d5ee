//! Readings that take other moves from the text, or the same ones in another order.

use std::ops::Range;

use super::is_prose;
use super::readings::{Difference, Search, Selection};
use super::replay::WrittenMove;
use crate::kernel::Move;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::{NamedRoute, OtherText, TextKind};

/// Text sets parts of a run off only at its first and its last so many places.
const MOST_BREAKS: usize = 4;
/// At most this many groups of titles, and of skipped routes, are tried.
const MOST_GROUPS: usize = 8;

impl<'a> Search<'a> {
    /// Each stretch between two places where other text sets a part off.
    pub fn parts(&self) -> Vec<Selection<'a>> {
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
        match self.run.opening_texts().last() {
            Some(OtherText { kind: TextKind::Line { is_heading: true, .. }, .. }) => true,
            Some(_) => is_bare,
            None => self.starts_with_other_numbers(),
        }
    }

    pub fn part(&self, part: Range<usize>) -> Selection<'a> {
        let goes_on = part.end == self.replayer.moves.len();
        // A part that starts within a line cannot be selected by lines.
        let start_of = |at: usize| {
            let line = self.breaks.get(&at).copied().flatten().or(self.line_of(at))?;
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

    /// The moves without those that follow one and the same title on their lines.
    pub fn without_titled_moves(&self) -> Vec<Selection<'a>> {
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
    pub fn with_skipped_routes(&self) -> Vec<Selection<'a>> {
        let mut routes = Vec::new();
        for text in self.run.texts() {
            if let TextKind::Line { rule, .. } = text.kind
                && is_prose(text)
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

    pub fn in_order_of_steps(&self) -> Option<Selection<'a>> {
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
