//! Moves that stand line by line among prose. Plans and earlier attempts are left out. Whatever
//! else lies between the first move and the last goes to the reader, which refuses it if in doubt.

use std::collections::BTreeMap;
use std::ops::Range;

use super::gaps::{has_gap, hints_at_gap};
use super::hidden::is_fence;
use super::{Answer, ends_in_colon, latex, line_spans};
use crate::transcript::Glance;

/// "Finally, move …" has up to so many more words than the moves before it. Prose has more.
const EXTRA_WORDS: usize = 3;
/// A board takes up to this many rows for each move.
const ROWS_A_MOVE: usize = 4;
/// The fewest moves that show a new start by coming again. No shortest solution has such a repeat.
const SHORTEST_REPEAT: usize = 3;

struct ProseLine {
    span: Range<usize>,
    /// Without LaTeX, and without its number in a list.
    text: String,
    number: Option<u64>,
    glance: Glance,
    is_fenced: bool,
}

pub fn moves(text: &str, within: Range<usize>) -> Answer {
    let mut lines = read_lines(text, within.clone());
    leave_out_plans(&mut lines);
    keep_fenced(&mut lines);
    let lines = &lines[last_start(&lines)..];
    let Some((found, length)) = move_lines(lines).or_else(|| rows(lines)) else {
        let trails_off = has_gap(&text[within.clone()]);
        return Answer { trails_off, ..Answer::new(&text[within.clone()], within, 0) };
    };
    let (chosen, after) = (&lines[found.clone()], &lines[found.end..]);
    let is_kept = |line: &ProseLine| line.glance != Glance::Plan || has_gap(&line.text);
    let kept: String = chosen.iter().map(|it| if is_kept(it) { &it.text } else { "\n" }).collect();
    let mut next = after.iter().filter(|line| !line.text.trim().is_empty()).take(2);
    let goes_on = chosen.iter().find(|line| line.is_move()).and_then(|line| line.number) > Some(1);
    Answer {
        trails_off: next.any(|line| line.is_next_step() || hints_at_gap(&line.text)),
        doubt: goes_on
            .then_some("the last moves go on from earlier ones, which were taken back or left out"),
        ..Answer::new(kept, chosen[0].span.start..chosen[chosen.len() - 1].span.end, length)
    }
}

fn read_lines(text: &str, within: Range<usize>) -> Vec<ProseLine> {
    let mut is_fenced = false;
    let read = |span: Range<usize>| {
        let written = &text[span.clone()];
        if is_fence(written) {
            is_fenced = !is_fenced;
            return ProseLine {
                span,
                text: "\n".into(),
                number: None,
                glance: Glance::Blank,
                is_fenced,
            };
        }
        let shown = latex::plain(written);
        let (number, rest) = split_number(&shown);
        let glance = Glance::at(rest);
        // In a row, the number may be a cell.
        let text = if matches!(glance, Glance::Move { .. }) { rest } else { &shown };
        ProseLine { span, text: text.into(), number, glance, is_fenced }
    };
    line_spans(text, within).map(read).collect()
}

/// `3. Move …` or `3) Move …`
fn split_number(line: &str) -> (Option<u64>, &str) {
    let item = line.trim_start();
    let (digits, rest) = item.split_at(item.bytes().take_while(u8::is_ascii_digit).count());
    match (digits.parse(), rest.strip_prefix(". ").or(rest.strip_prefix(") "))) {
        (Ok(number), Some(rest)) => (Some(number), rest),
        _ => (None, line),
    }
}

impl ProseLine {
    fn is_move(&self) -> bool {
        self.pegs().is_some()
    }

    fn pegs(&self) -> Option<&str> {
        if let Glance::Move { pegs, .. } = &self.glance { Some(pegs) } else { None }
    }

    /// `Then move the other disks`, which stands for moves that are not listed.
    fn is_next_step(&self) -> bool {
        let lower = self.text.trim_start().to_ascii_lowercase();
        self.glance == Glance::Plan
            && ["then", "now", "next", "finally"].iter().any(|it| lower.starts_with(it))
    }

    fn is_heading(&self) -> bool {
        let text = self.text.trim();
        text.starts_with("##")
            || ends_in_colon(text)
            || (text.starts_with("**") && text.ends_with("**"))
    }
}

/// A move between two steps of a plan is one too, and so is a heading that the next line repeats.
fn leave_out_plans(lines: &mut [ProseLine]) {
    let filled: Vec<_> = (0..lines.len()).filter(|&at| lines[at].glance != Glance::Blank).collect();
    let is_plan = |line: &ProseLine| line.glance == Glance::Plan;
    let mut steps = Vec::new();
    for (place, &at) in filled.iter().enumerate().filter(|&(_, &at)| lines[at].is_move()) {
        let before = place.checked_sub(1).map(|place| &lines[filled[place]]);
        let after = filled.get(place + 1).map(|&at| &lines[at]);
        let is_between =
            before.is_some_and(|it| is_plan(it) && !it.is_heading()) && after.is_some_and(is_plan);
        let is_repeated =
            lines[at].is_heading() && after.is_some_and(|it| it.pegs() == lines[at].pegs());
        if is_between || is_repeated {
            steps.push(at);
        }
    }
    steps.into_iter().for_each(|at| lines[at].glance = Glance::Plan);
}

/// Where fences hold the moves, what is outside them is talk.
fn keep_fenced(lines: &mut [ProseLine]) {
    let is_data = |line: &&ProseLine| {
        line.is_move() || (line.glance == Glance::Row && line.text.contains(','))
    };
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
        line.glance = Glance::Plan;
    }
}

/// The line where the moves start for the last time: those so far come again, or their numbers do.
fn last_start(lines: &[ProseLine]) -> usize {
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
        let starts_part = between.iter().any(|it| it.glance == Glance::Plan || is_part_heading(it));
        let counts_again =
            lines[pair[1]].number == Some(1) && lines[pair[0]].number.is_some() && !starts_part;
        if comes_again || counts_again {
            start = next;
        }
    }
    if start == 0 { 0 } else { places[start] }
}

/// `Phase 2`, under which a list may count from 1 again.
fn is_part_heading(line: &ProseLine) -> bool {
    let lower = line.text.to_ascii_lowercase();
    ["phase", "part ", "stage", "step "].iter().any(|word| lower.contains(word))
}

/// From the first line of the commonest shape to the last, with the like lines round them, and how
/// many moves that is.
fn move_lines(lines: &[ProseLine]) -> Option<(Range<usize>, usize)> {
    let mut by_shape: BTreeMap<&str, Vec<(usize, usize)>> = BTreeMap::new();
    for (at, line) in lines.iter().enumerate() {
        if let Glance::Move { shape, words, .. } = &line.glance
            && !ends_in_colon(&line.text)
        {
            by_shape.entry(shape).or_default().push((at, *words));
        }
    }
    let merit = |(shape, same): &(&str, Vec<_>)| (same.len(), std::cmp::Reverse(shape.len()));
    let (_, usual) = by_shape.into_iter().max_by_key(merit)?;
    if ROWS_A_MOVE * usual.len() < lines.iter().filter(|it| it.glance == Glance::Row).count() {
        return None;
    }
    let most_words = usual.iter().map(|&(_, words)| words).min()? + EXTRA_WORDS;
    let (first, last) = (usual[0].0, usual[usual.len() - 1].0);
    let start = first - reach(lines[..first].iter().rev(), most_words, false);
    let end = last + 1 + reach(lines[last + 1..].iter(), most_words, true);
    let arrows = |line: &ProseLine| {
        line.text.matches(['>', '→']).count().max(line.text.matches(" to ").count())
    };
    Some((
        start..end,
        lines[start..end].iter().filter(|it| it.is_move()).map(|it| arrows(it).max(1)).sum(),
    ))
}

/// How many of these lines belong with the moves beside them. A short line that follows the last
/// move at once may be half a move.
fn reach<'a>(
    lines: impl Iterator<Item = &'a ProseLine>,
    most_words: usize,
    is_after: bool,
) -> usize {
    let mut reach = 0;
    for (line, distance) in lines.zip(1..) {
        match line.glance {
            Glance::Blank if has_gap(&line.text) && !is_after => reach = distance,
            Glance::Blank => {}
            Glance::Move { words, .. } if words <= most_words && !line.is_heading() => {
                reach = distance
            }
            Glance::Prose { words } if words <= most_words && is_after && distance == reach + 1 => {
                reach = distance
            }
            Glance::Row if distance == reach + 1 => reach = distance,
            _ => break,
        }
    }
    reach
}

/// A table with its headings, and how many rows it has.
fn rows(lines: &[ProseLine]) -> Option<(Range<usize>, usize)> {
    let is_row = |line: &ProseLine| {
        let cells = line.text.split([' ', ',', '|', '\t']);
        let filled = cells.filter(|cell| cell.contains(char::is_alphanumeric));
        line.glance == Glance::Row && filled.count() > 1
    };
    let (first, last) = (lines.iter().position(is_row)?, lines.iter().rposition(is_row)?);
    let is_in_table = |line: &&ProseLine| {
        let has_cells = line.text.contains(['|', ',', '\t']);
        line.glance == Glance::Row || (has_cells && !line.text.trim_end().ends_with([':', '.']))
    };
    let start = first - lines[..first].iter().rev().take_while(is_in_table).count();
    let end = last + 1 + lines[last + 1..].iter().take_while(is_in_table).count();
    Some((start..end, lines.iter().filter(|line| is_row(line)).count()))
}
