//! Moves that stand line by line among prose. Plans and earlier attempts are left out. Whatever
//! else lies between the first move and the last goes to the reader, which refuses it if in doubt.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::hidden::is_fence;
use super::steps::line_step;
use super::{Answer, ends_in_colon, is_heading, latex, line_spans, mentions, quoted, words};
use crate::grade::checksum;
use crate::lookup::Lookup;
use crate::transcript::Glance;

/// "Finally, move …" has up to so many more words than the moves before it. Prose has more.
const EXTRA_WORDS: u8 = 3;
/// A board takes up to this many rows for each move.
const ROWS_A_MOVE: usize = 4;
/// The fewest moves that show a new start by coming again. No shortest solution has such a repeat.
const SHORTEST_REPEAT: usize = 3;
/// A sentence with more words than this, unless it starts with "move disk", only talks about moving.
const MOST_WORDS_IF_VAGUE: u8 = 6;
/// Of a run of lines that are no moves, so many are kept apart at each end.
const IDLE_MARGIN: usize = 3;
/// How many different lines are remembered, so that a line which comes again is not parsed again.
const MOST_REMEMBERED: usize = 1024;

/// A line, or a run of lines that are no moves. It is small, since a reply may have millions.
struct ProseLine {
    start: u32,
    end: u32,
    /// Its number in a list, or 0.
    number: u32,
    is_fenced: bool,
    is_heading: bool,
    has_comma: bool,
    sort: Sort,
}

/// A [`Glance`], with checksums in place of its texts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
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
    let (chosen, after) = (&lines[found.clone()], &lines[found.end..]);
    let mut answer = answer_in(text, chosen);

    let after = after.iter().map(|line| (line, line.shown(text).to_ascii_lowercase()));
    let mut next = after.filter(|(_, lower)| !lower.trim().is_empty()).take(2);
    answer.trails_off = next.any(|(line, lower)| {
        let is_next_step = line.sort == Sort::Plan
            && ["then", "now", "next", "finally"]
                .iter()
                .any(|it| lower.trim_start().starts_with(it));
        is_next_step || words::gap(&lower).or(words::hint(&lower)).is_some()
    });
    let mut moves = chosen.iter().filter(|line| line.is_move());
    if moves.next().is_some_and(|first| first.number > 1) {
        answer.doubt = Some(
            "the last moves go on from earlier ones, which were taken back or left out".into(),
        );
    }
    // The transcript reader takes such a line for a heading, and would skip it.
    let with_neighbours = &lines[found.start.saturating_sub(1)..lines.len().min(found.end + 1)];
    if let Some(line) = plan_among_moves(text, with_neighbours) {
        answer.doubt = Some(format!("{} moves several disks at once", quoted(&text[line.span()])));
    }
    if let Some(line) = echoed_move(chosen) {
        answer.doubt = Some(format!(
            "{} may be a move, or may repeat the one before it",
            quoted(&text[line.span()])
        ));
    }
    answer
}

/// The answer that these lines give.
fn answer_in(text: &str, lines: &[ProseLine]) -> Answer {
    let span = lines[0].span().start..lines[lines.len() - 1].span().end;
    let written = text[span.clone()]
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty() && !is_fence(line));
    let steps: Option<Vec<_>> =
        written.map(|(line, at)| line_step(split_number(line).1, at)).collect();
    if let Some(steps) = steps {
        return Answer::of_steps(steps, span);
    }
    let (mut kept, mut length) = (String::new(), 0);
    for line in lines {
        let shown = line.shown(text);
        let is_kept = line.sort != Sort::Plan || words::gap(&shown.to_ascii_lowercase()).is_some();
        kept += if is_kept { &shown } else { "\n" };
        if line.is_move() && !line.is_heading {
            length += mentions::routes(&shown).count().max(1);
        }
    }
    let is_vague = matches!(lines, [ProseLine { sort: Sort::Move { words, .. }, .. }] if *words > MOST_WORDS_IF_VAGUE)
        && !(words::order(&kept.to_ascii_lowercase()).starts_with("move disk"))
        && length < 2;
    let rows = || lines.iter().filter(|line| line.is_row(text)).count();
    Answer {
        is_vague,
        are_rows: length == 0,
        ..Answer::of_text(kept, span, if length > 0 { length } else { rows() })
    }
}

fn read_lines(text: &str, within: Range<usize>) -> Vec<ProseLine> {
    let (mut lines, mut remembered) = (Vec::<ProseLine>::new(), Lookup::<String, Sort>::default());
    let (mut is_fenced, mut idle) = (false, 0);
    for span in line_spans(text, within) {
        let (start, end) = (span.start as u32, span.end as u32);
        let is_fence = is_fence(&text[span.clone()]);
        is_fenced ^= is_fence;
        let shown = if is_fence { "".into() } else { latex::plain(&text[span]) };
        let (number, rest) = split_number(&shown);
        let sort =
            if rest.trim().is_empty() { Some(Sort::Blank) } else { remembered.get(rest).copied() };
        let sort = sort.unwrap_or_else(|| {
            let sort = Sort::of(rest);
            if remembered.len() < MOST_REMEMBERED {
                remembered.insert(rest.into(), sort);
            }
            sort
        });
        if let Some(last) = lines.last_mut().filter(|last| {
            last.sort == Sort::Blank && sort == Sort::Blank && last.is_fenced == is_fenced
        }) {
            last.end = end;
            continue;
        }
        let (is_heading, has_comma) = (is_heading(&shown), shown.contains(','));
        lines.push(ProseLine { start, end, number, is_fenced, is_heading, has_comma, sort });
        let is_lone_cell = sort == Sort::Row && shown.trim().len() < 3;
        idle = if is_lone_cell || matches!(sort, Sort::Blank | Sort::Prose { .. }) {
            idle + 1
        } else {
            0
        };
        if idle > 2 * IDLE_MARGIN + 1 {
            let later = lines.remove(lines.len() - IDLE_MARGIN - 1);
            let middle = lines.len() - IDLE_MARGIN - 1;
            (lines[middle].end, lines[middle].sort) = (later.end, Sort::Prose { words: u8::MAX });
        }
    }
    lines
}

/// `3. Move …` or `3) Move …`
pub fn split_number(line: &str) -> (u32, &str) {
    let item = line.trim_start();
    let (digits, rest) = item.split_at(item.bytes().take_while(u8::is_ascii_digit).count());
    match (digits.parse(), rest.strip_prefix(". ").or(rest.strip_prefix(") "))) {
        (Ok(number), Some(rest)) => (number, rest),
        _ => (0, line),
    }
}

impl Sort {
    fn of(line: &str) -> Self {
        let small = |count: usize| {
            count.try_into().unwrap_or(u8::MAX - EXTRA_WORDS).min(u8::MAX - EXTRA_WORDS)
        };
        match Glance::at(line) {
            Glance::Blank => Self::Blank,
            Glance::Move { shape, pegs, words } => Self::Move {
                shape: checksum(shape.as_bytes()),
                shape_length: small(shape.len()),
                pegs: checksum(pegs.as_bytes()) as u16,
                words: small(words),
            },
            Glance::Plan => Self::Plan,
            Glance::Row => Self::Row,
            Glance::Prose { words } => Self::Prose { words: small(words) },
        }
    }
}

impl ProseLine {
    fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its text without LaTeX and fences. A move also loses its number; in a row, that may be a cell.
    fn shown<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let written = &text[self.span()];
        if self.is_move() {
            return latex::plain(split_number(written).1);
        }
        written
            .split_inclusive('\n')
            .map(|it| if is_fence(it) { "\n".into() } else { latex::plain(it) })
            .collect::<String>()
            .into()
    }

    fn is_move(&self) -> bool {
        self.pegs().is_some()
    }

    fn pegs(&self) -> Option<u16> {
        if let Sort::Move { pegs, .. } = self.sort { Some(pegs) } else { None }
    }

    fn is_row(&self, text: &str) -> bool {
        let cells = text[self.span()].split([' ', ',', '|', '\t']);
        self.sort == Sort::Row && cells.filter(|it| it.contains(char::is_alphanumeric)).count() > 1
    }
}

/// A move between two steps of a plan is one too, and so is a heading that the next line repeats.
fn leave_out_plans(lines: &mut [ProseLine]) {
    let mut steps = Vec::new();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.is_move()) {
        let before = lines[..at].iter().rfind(|it| it.sort != Sort::Blank);
        let after = lines[at + 1..].iter().find(|it| it.sort != Sort::Blank);
        let is_between = before.is_some_and(|it| it.sort == Sort::Plan && !it.is_heading)
            && after.is_some_and(|it| it.sort == Sort::Plan);
        if is_between || (line.is_heading && after.is_some_and(|it| it.pegs() == line.pegs())) {
            steps.push(at);
        }
    }
    steps.into_iter().for_each(|at| lines[at].sort = Sort::Plan);
}

/// A line that moves several disks, and is written just like the move beside it.
fn plan_among_moves<'a>(text: &str, lines: &'a [ProseLine]) -> Option<&'a ProseLine> {
    let opening = |line: &ProseLine| {
        let written = &text[line.span()];
        let words = written.find(char::is_alphabetic).unwrap_or(0);
        let end = written[words..].find(' ').map_or(written.len(), |length| words + length);
        written[..end].replace(|c: char| c.is_ascii_digit(), "")
    };
    let is_among = |plan: &ProseLine, other: &ProseLine| {
        plan.sort == Sort::Plan
            && !plan.is_heading
            && other.is_move()
            && opening(plan) == opening(other)
            && words::gap(&text[plan.span()].to_ascii_lowercase()).is_none()
    };
    lines.windows(2).find_map(|pair| {
        [(0, 1), (1, 0)]
            .into_iter()
            .find(|&(a, b)| is_among(&pair[a], &pair[b]))
            .map(|(a, _)| &pair[a])
    })
}

/// A move that has the same pegs as the one before it, in other words: a test, and then the move.
fn echoed_move(lines: &[ProseLine]) -> Option<&ProseLine> {
    let moves = lines.iter().filter(|line| line.is_move());
    let is_echo = |(one, next): &(&ProseLine, &ProseLine)| match (one.sort, next.sort) {
        (Sort::Move { words: a, .. }, Sort::Move { words: b, .. }) => {
            one.pegs() == next.pegs() && a != b
        }
        _ => false,
    };
    moves.clone().zip(moves.skip(1)).find(is_echo).map(|(_, next)| next)
}

/// Where fences hold the moves, what is outside them is talk.
fn keep_fenced(lines: &mut [ProseLine]) {
    let is_data = |line: &&ProseLine| line.is_move() || (line.sort == Sort::Row && line.has_comma);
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
        line.sort = Sort::Plan;
    }
}

/// The line where the moves start for the last time: those so far come again, or their numbers do.
fn last_start(text: &str, lines: &[ProseLine]) -> usize {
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
        let starts_part =
            between.iter().any(|it| it.sort == Sort::Plan || is_part_heading(&text[it.span()]));
        let counts_again = lines[pair[1]].number == 1 && lines[pair[0]].number > 0 && !starts_part;
        if comes_again || counts_again {
            start = next;
        }
    }
    if start == 0 { 0 } else { places[start] }
}

/// `Phase 2`, under which a list may count from 1 again.
fn is_part_heading(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    ["phase", "part ", "stage", "step "].iter().any(|word| lower.contains(word))
}

/// From the first line of the commonest shape to the last, with the like lines round them.
fn move_lines(text: &str, lines: &[ProseLine]) -> Option<Range<usize>> {
    // For each shape: how many lines have it, the first and the last, and their fewest words.
    let mut by_shape = BTreeMap::new();
    for (at, line) in lines.iter().enumerate() {
        if let Sort::Move { shape, shape_length, words, .. } = line.sort
            && !ends_in_colon(&text[line.span()])
        {
            let (count, found, fewest_words) =
                by_shape.entry((Reverse(shape_length), shape)).or_insert((0, at..at, words));
            (*count, found.end, *fewest_words) = (*count + 1, at + 1, words.min(*fewest_words));
        }
    }
    let (count, found, fewest_words) = by_shape.into_values().max_by_key(|(count, ..)| *count)?;
    if ROWS_A_MOVE * count < lines.iter().filter(|it| it.sort == Sort::Row).count() {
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
    lines: impl Iterator<Item = &'a ProseLine>,
    most_words: u8,
    is_after: bool,
) -> usize {
    let mut reach = 0;
    for (line, distance) in lines.zip(1..) {
        match line.sort {
            Sort::Blank if !is_after && words::gap(&text[line.span()]).is_some() => {
                reach = distance
            }
            Sort::Blank => {}
            // A closing remark, which is looked at together with the rest of the reply.
            Sort::Move { .. }
                if is_after
                    && ["The ", "This ", "That ", "Pegs "]
                        .iter()
                        .any(|it| text[line.span()].starts_with(it)) =>
            {
                break;
            }
            Sort::Move { words, .. } if words <= most_words && !line.is_heading => reach = distance,
            Sort::Prose { words } if words <= most_words && is_after && distance == reach + 1 => {
                reach = distance
            }
            Sort::Row if distance == reach + 1 => reach = distance,
            _ => break,
        }
    }
    reach
}

/// A table with its headings.
fn rows(text: &str, lines: &[ProseLine]) -> Option<Range<usize>> {
    let is_row = |line: &ProseLine| line.is_row(text);
    let (first, last) = (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
    let is_in_table = |line: &&ProseLine| {
        let written = &text[line.span()];
        let has_cells = written.contains(['|', ',', '\t']);
        line.sort == Sort::Row || (has_cells && !written.trim_end().ends_with([':', '.']))
    };
    let start = first - lines[..first].iter().rev().take_while(is_in_table).count();
    Some(start..last + 1 + lines[last + 1..].iter().take_while(is_in_table).count())
}
