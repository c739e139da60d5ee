//! Heuristics that find moves which stand line by line among prose. Plans ("move 3 disks") and
//! earlier attempts are left out. Whatever else lies between the first move and the last goes to
//! the transcript reader, which refuses what it can neither read nor skip.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::steps::{self, split_number};
use super::{Answer, ends_in_colon, has_any, is_heading, line_spans, starts_with_any, up_to};
use super::{latex, mentions, quoted, several_disks, words};
use crate::lookup::Lookup;
use crate::text::checksum;
use crate::transcript::{LineKind, is_fence};

/// "Finally, move …" has up to so many more words than the moves before it. Prose has more.
const EXTRA_WORDS: u8 = 3;
/// A board takes up to this many rows for each move.
const ROWS_A_MOVE: usize = 4;
/// The fewest moves that show a new start by coming again. No shortest solution has such a repeat.
const SHORTEST_REPEAT: usize = 3;
/// A sentence with more words than this, unless it starts with "move disk", only talks about moving.
const MOST_WORDS_IF_VAGUE: u8 = 6;
/// A long run of lines that are no moves is merged into one, except for so many at each end.
const IDLE_MARGIN: usize = 3;
/// How many different lines are cached, so that a line which comes again is not parsed again.
const MOST_CACHED: usize = 1024;

/// A line, or a run of lines that are no moves. It is small, since a reply may have millions.
struct Line {
    start: u32,
    end: u32,
    /// Its number in a list, or 0.
    number: u32,
    is_fenced: bool,
    is_heading: bool,
    has_comma: bool,
    kind: Kind,
}

/// A [`LineKind`], with checksums in place of its texts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Move { shape: u32, shape_length: u8, pegs: u16, words: u8 },
    Plan,
    Row,
    Prose { words: u8 },
}

pub fn moves(text: &str, within: Range<usize>) -> Answer {
    let mut lines = read_lines(text, within.clone());
    leave_out_plans(&mut lines);
    keep_fenced(&mut lines);
    let lines = &lines[last_start(text, &lines)..];
    let Some(found) = move_lines(text, lines).or_else(|| rows(text, lines)) else {
        return Answer::of_text(text[within.clone()].into(), within, 0);
    };
    let chosen = &lines[found.clone()];
    let mut answer = answer_in(text, chosen);

    let after = lines[found.end..].iter().map(|it| (it.kind, it.shown(text).to_ascii_lowercase()));
    let mut next = after.filter(|(_, lower)| !lower.trim().is_empty()).take(2);
    answer.trails_off = next.any(|(kind, lower)| {
        let goes_on = starts_with_any(lower.trim_start(), &["then", "now", "next", "finally"]);
        (kind == Kind::Plan && goes_on) || words::may_omit_moves(&lower)
    });
    let with_neighbours = &lines[found.start.saturating_sub(1)..lines.len().min(found.end + 1)];
    answer.ambiguity = if let Some(line) = echoed_move(chosen) {
        Some(format!("{} may be a move, or may repeat the one before it", quoted(line.of(text))))
    } else if let Some(line) = plan_among_moves(text, with_neighbours) {
        // The transcript reader takes such a line for a heading, and would skip it.
        Some(several_disks(line.of(text)))
    } else if chosen.iter().find(|line| line.is_move()).is_some_and(|first| first.number > 1) {
        Some("the last moves go on from earlier ones, which were taken back or left out".into())
    } else {
        None
    };
    answer
}

/// The answer that these lines give.
fn answer_in(text: &str, lines: &[Line]) -> Answer {
    let span = lines[0].start as usize..lines[lines.len() - 1].end as usize;
    if let Some(steps) = steps::lines(&text[span.clone()]) {
        return Answer::of_steps(steps, span);
    }
    let (mut kept, mut length) = (String::new(), 0);
    for line in lines {
        let shown = line.shown(text);
        let is_kept = line.kind != Kind::Plan || words::gap(&shown).is_some();
        kept += if is_kept { &shown } else { "\n" };
        if line.is_move() && !line.is_heading {
            length += mentions::routes(&shown).count().max(1);
        }
    }
    let is_wordy = matches!(lines[0].kind, Kind::Move { words, .. } if words > MOST_WORDS_IF_VAGUE);
    let is_order = || words::order(&kept.to_ascii_lowercase()).starts_with("move disk");
    let (is_vague, are_rows) =
        (lines.len() == 1 && is_wordy && length < 2 && !is_order(), length == 0);
    if are_rows {
        length = lines.iter().filter(|line| line.is_row(text)).count();
    }
    Answer { is_vague, are_rows, ..Answer::of_text(kept, span, length) }
}

fn read_lines(text: &str, within: Range<usize>) -> Vec<Line> {
    let (mut lines, mut cache) = (Vec::<Line>::new(), Lookup::<String, Kind>::default());
    let (mut is_fenced, mut idle) = (false, 0);
    for span in line_spans(text, within) {
        let (start, end, written) = (span.start as u32, span.end as u32, &text[span]);
        is_fenced ^= is_fence(written);
        let shown = if is_fence(written) { "".into() } else { latex::plain(written) };
        let (number, rest) = split_number(&shown);
        let kind = match cache.get(rest) {
            Some(&kind) => kind,
            None if rest.trim().is_empty() => Kind::Blank,
            None if cache.len() < MOST_CACHED => *cache.get_or_insert(rest.into(), Kind::of(rest)),
            None => Kind::of(rest),
        };
        let is_blank = |last: &&mut Line| last.kind == Kind::Blank && last.is_fenced == is_fenced;
        if let (Kind::Blank, Some(last)) = (kind, lines.last_mut().filter(is_blank)) {
            last.end = end;
            continue;
        }
        let (is_heading, has_comma) = (is_heading(&shown), shown.contains(','));
        lines.push(Line { start, end, number, is_fenced, is_heading, has_comma, kind });
        idle = match kind {
            Kind::Blank | Kind::Prose { .. } => idle + 1,
            Kind::Row if shown.trim().len() < 3 => idle + 1,
            _ => 0,
        };
        if idle > 2 * IDLE_MARGIN + 1 {
            let later = lines.remove(lines.len() - IDLE_MARGIN - 1);
            let middle = lines.len() - IDLE_MARGIN - 1;
            (lines[middle].end, lines[middle].kind) = (later.end, Kind::Prose { words: u8::MAX });
        }
    }
    lines
}

impl Kind {
    fn of(line: &str) -> Self {
        let small = |count: usize| count.min((u8::MAX - EXTRA_WORDS).into()) as u8;
        match LineKind::of(line) {
            LineKind::Blank => Self::Blank,
            LineKind::Move { shape, pegs, words } => Self::Move {
                shape: checksum(shape.as_bytes()),
                shape_length: small(shape.len()),
                pegs: checksum(pegs.as_bytes()) as u16,
                words: small(words),
            },
            LineKind::Plan => Self::Plan,
            LineKind::Row => Self::Row,
            LineKind::Prose { words } => Self::Prose { words: small(words) },
        }
    }
}

impl Line {
    fn of<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start as usize..self.end as usize]
    }

    /// Its text without LaTeX and fences. A move also loses its number; in a row, that may be a cell.
    fn shown<'a>(&self, text: &'a str) -> Cow<'a, str> {
        if self.is_move() {
            return latex::plain(split_number(self.of(text)).1);
        }
        let lines = self.of(text).split_inclusive('\n');
        String::from_iter(lines.map(|it| if is_fence(it) { "\n".into() } else { latex::plain(it) }))
            .into()
    }

    fn is_move(&self) -> bool {
        self.pegs().is_some()
    }

    fn pegs(&self) -> Option<u16> {
        if let Kind::Move { pegs, .. } = self.kind { Some(pegs) } else { None }
    }

    fn is_row(&self, text: &str) -> bool {
        let cells = self.of(text).split([' ', ',', '|', '\t']);
        self.kind == Kind::Row && cells.filter(|it| it.contains(char::is_alphanumeric)).count() > 1
    }
}

/// Marks as part of a plan a move between two of its steps, and a heading that the next line repeats.
fn leave_out_plans(lines: &mut [Line]) {
    let mut steps = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.is_move()) {
        let before = lines[..at].iter().rfind(|it| it.kind != Kind::Blank);
        let after = lines[at + 1..].iter().find(|it| it.kind != Kind::Blank);
        let is_between = before.is_some_and(|it| it.kind == Kind::Plan && !it.is_heading)
            && after.is_some_and(|it| it.kind == Kind::Plan);
        if is_between || (line.is_heading && after.is_some_and(|it| it.pegs() == line.pegs())) {
            steps.push(at);
        }
    }
    steps.into_iter().for_each(|at| lines[at].kind = Kind::Plan);
}

/// A line that moves several disks, and is written just like the move beside it.
fn plan_among_moves<'a>(text: &str, lines: &'a [Line]) -> Option<&'a Line> {
    let opening = |line: &Line| {
        let written = line.of(text);
        let words = written.find(char::is_alphabetic).unwrap_or(0);
        let end = words + up_to(&written[words..], [' ']).len();
        written[..end].replace(|c: char| c.is_ascii_digit(), "")
    };
    let is_among = |&(plan, other): &(&Line, &Line)| {
        (plan.kind == Kind::Plan && !plan.is_heading && other.is_move())
            && opening(plan) == opening(other)
            && words::gap(plan.of(text)).is_none()
    };
    let mut pairs = lines.windows(2).flat_map(|two| [(&two[0], &two[1]), (&two[1], &two[0])]);
    pairs.find(is_among).map(|(plan, _)| plan)
}

/// A move that has the same pegs as the one before it, in other words: a test, and then the move.
fn echoed_move(lines: &[Line]) -> Option<&Line> {
    let moves = lines.iter().filter(|line| line.is_move());
    let is_echo = |(one, next): &(&Line, &Line)| match (one.kind, next.kind) {
        (Kind::Move { words: a, .. }, Kind::Move { words: b, .. }) => {
            one.pegs() == next.pegs() && a != b
        }
        _ => false,
    };
    moves.clone().zip(moves.skip(1)).find(is_echo).map(|(_, next)| next)
}

/// If code fences hold the moves, then moves outside them only explain.
fn keep_fenced(lines: &mut [Line]) {
    let is_data = |line: &&Line| line.is_move() || (line.kind == Kind::Row && line.has_comma);
    let fenced = lines.iter().filter(|line| line.is_fenced).filter(is_data).count();
    let later =
        lines.iter().rev().take_while(|it| !it.is_fenced || !is_data(it)).filter(is_data).count();
    let has_moves =
        |is_fenced| lines.iter().filter(|it| it.is_fenced == is_fenced && it.is_move()).count();
    // Rows among moves are rather boards.
    let is_only_boards = has_moves(true) == 0 && ROWS_A_MOVE * has_moves(false) >= fenced;
    if fenced < 2 || later > 2 * fenced || is_only_boards {
        return;
    }
    for line in lines.iter_mut().filter(|line| !line.is_fenced && line.is_move()) {
        line.kind = Kind::Plan;
    }
}

/// The line where the moves start for the last time: those so far come again, or their numbers do.
fn last_start(text: &str, lines: &[Line]) -> usize {
    let places: Vec<_> = (0..lines.len()).filter(|&at| lines[at].is_move()).collect();
    let pegs: Vec<_> = places.iter().map(|&at| lines[at].pegs()).collect();
    let mut start = 0;
    for (pair, next) in places.windows(2).zip(1..) {
        let between = &lines[pair[0] + 1..pair[1]];
        if between.is_empty() {
            continue;
        }
        let (so_far, rest) = (&pegs[start..next], &pegs[next..]);
        let comes_again =
            rest == so_far || (so_far.len() >= SHORTEST_REPEAT && rest.starts_with(so_far));
        // Under a heading such as "Phase 2", a list may count from 1 again.
        let starts_part = between.iter().any(|line| {
            let lower = line.of(text).to_ascii_lowercase();
            line.kind == Kind::Plan || has_any(&lower, &["phase", "part ", "stage", "step "])
        });
        let counts_again = lines[pair[1]].number == 1 && lines[pair[0]].number > 0 && !starts_part;
        if comes_again || counts_again {
            start = next;
        }
    }
    if start == 0 { 0 } else { places[start] }
}

/// From the first line of the commonest shape to the last, with the like lines round them.
fn move_lines(text: &str, lines: &[Line]) -> Option<Range<usize>> {
    // For each shape: how many lines have it, the first and the last, and their fewest words.
    let mut by_shape = BTreeMap::new();
    for (at, line) in lines.iter().enumerate() {
        if let Kind::Move { shape, shape_length, words, .. } = line.kind
            && !ends_in_colon(line.of(text))
        {
            let (count, found, fewest_words) =
                by_shape.entry((Reverse(shape_length), shape)).or_insert((0, at..at, words));
            (*count, found.end, *fewest_words) = (*count + 1, at + 1, words.min(*fewest_words));
        }
    }
    let (count, found, fewest_words) = by_shape.into_values().max_by_key(|(count, ..)| *count)?;
    if ROWS_A_MOVE * count < lines.iter().filter(|it| it.kind == Kind::Row).count() {
        return None;
    }
    let most_words = fewest_words + EXTRA_WORDS;
    let before = reach(text, lines[..found.start].iter().rev(), most_words, false);
    Some(found.start - before..found.end + reach(text, lines[found.end..].iter(), most_words, true))
}

/// How many of these lines belong with the moves beside them. A short line that follows the last
/// move at once may be half a move.
fn reach<'a>(
    text: &str,
    lines: impl Iterator<Item = &'a Line>,
    most_words: u8,
    is_after: bool,
) -> usize {
    let mut reach = 0;
    for (line, distance) in lines.zip(1..) {
        // A closing remark is looked at together with the rest of the reply.
        let is_remark =
            is_after && starts_with_any(line.of(text), &["The ", "This ", "That ", "Pegs "]);
        match line.kind {
            Kind::Blank if is_after || words::gap(line.of(text)).is_none() => continue,
            Kind::Blank => {}
            Kind::Move { words, .. } if words <= most_words && !line.is_heading && !is_remark => {}
            Kind::Prose { words } if words <= most_words && is_after && distance == reach + 1 => {}
            Kind::Row if distance == reach + 1 => {}
            _ => break,
        }
        reach = distance;
    }
    reach
}

/// The lines of a table, with its headings.
fn rows(text: &str, lines: &[Line]) -> Option<Range<usize>> {
    let is_row = |line: &Line| line.is_row(text);
    let (first, last) = (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
    let is_in_table = |line: &&Line| {
        let written = line.of(text);
        let has_cells = written.contains(['|', ',', '\t']);
        line.kind == Kind::Row || (has_cells && !written.trim_end().ends_with([':', '.']))
    };
    let start = first - lines[..first].iter().rev().take_while(is_in_table).count();
    Some(start..last + 1 + lines[last + 1..].iter().take_while(is_in_table).count())
}
