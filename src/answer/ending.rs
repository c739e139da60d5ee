//! Checks that a reply ends on its answer.
//!
//! After the answer, a reply may talk about it, give the very same moves again, or quote some of
//! them in an explanation. Any other move, a change to the list or another answer mark makes the
//! answer ambiguous, and a retraction takes it away. Nothing here can turn an answer into a pass.

use std::cell::LazyCell;
use std::ops::Range;

use super::block::examine_block;
use super::mentions::{self, AnswerMoves};
use super::{Answer, BOXED, CLOSE, MOST_TRIED, changes, latex, lists, marked, quoted, words};
use super::{ends_in_colon, first_line, is_heading, line_spans, places, starts_with_any, up_to};

/// How much of the text before an answer may introduce it.
const LEAD_IN_BYTES: usize = 300;
/// A line with so many words may name the puzzle's own route without being a move.
const FEWEST_WORDS_IN_REMARK: usize = 6;
/// `3. Move disk 1 from peg 0 to peg 2`
const MOST_WORDS_IN_MOVE: usize = 10;
/// The words that may stand between an introduction and its answer.
const MARKUP: [&str; 7] = ["moves", "answer", "python", "json", "csv", "boxed", "text"];

/// `block` is the inside of the answer's tags. `lower` is `text` in lower case, without programs.
pub fn examine(answer: &mut Answer, block: Option<Range<usize>>, text: &str, lower: &str) {
    let span = block.clone().unwrap_or(answer.span.clone());
    if let Some(block) = block {
        examine_block(answer, text, block);
    }
    if answer.length == 0 || !text[answer.span.clone()].starts_with('[') {
        examine_remarks(answer, &lower[answer.span.clone()]);
    }
    if answer.length == 0 {
        return;
    }
    let (later, said) = (span.end..text.len(), &lower[span.end..]);
    let (other_moves, error) = later_moves(answer, text, lower, later.clone());
    let ambiguity = aside(answer, text, lower, span.start)
        .or_else(|| changes::to_list(answer, text, lower))
        .or_else(|| later_mark(text, lower, later))
        .or(other_moves);
    let lines = said.lines().map(|line| line.trim_start_matches(CLOSE));
    let next = lines.map(|it| it.trim_matches(['`', '-', '}', ' '])).find(|it| !it.is_empty());
    let goes_on = next.and_then(words::gap) == Some(0) || ends_in_colon(said);
    let error = error.or_else(|| goes_on.then(|| "the reply promises more than it gives".into()));
    // An answer that leaves moves out may well go on with its last few.
    if answer.gap.is_some() || answer.error.is_some() || answer.trails_off {
        answer.error = answer.error.take().or(ambiguity).or(error);
    } else {
        (answer.ambiguity, answer.error) = (answer.ambiguity.take().or(ambiguity), error);
    }
    if let Some(at) = words::retraction_or_hesitation(said) {
        answer.retraction = Some(quoted(&text[span.end + at..]));
    }
}

/// The transcript reader skips remarks between moves, but one may take back or change the moves.
fn examine_remarks(answer: &mut Answer, lower: &str) {
    let edit = || lower.lines().find(|line| words::orders_edit(line));
    let retraction = words::retraction(lower).map(|at| &lower[at..]);
    let Some(rest) = retraction.or_else(edit) else { return };
    let remark = quoted(rest);
    if rest.lines().skip(1).any(mentions::has_move) && answer.length > 0 && answer.gap.is_none() {
        answer.ambiguity = Some(format!("it is not clear which moves still count after {remark}"));
    } else {
        answer.retraction = Some(remark);
    }
}

/// "For comparison, …" or "Or else …" introduces a second candidate, not a correction.
fn aside(answer: &Answer, text: &str, lower: &str, start: usize) -> Option<String> {
    let near = &lower[lower.floor_char_boundary(start.saturating_sub(LEAD_IN_BYTES))..start];
    let has_words = |sentence: &&str| {
        let mut words = sentence.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() > 1 && !MARKUP.contains(&word))
    };
    let near = near.replace("e.g.", "for example");
    let lead_in = near.rsplit(['\n', '.', '!', '?', ']', '>']).find(has_words)?;
    if !words::ASIDES.are_in(lead_in) && lead_in.trim() != "or" {
        return None;
    }
    let earlier: Vec<_> = text[..start].lines().flat_map(mentions::in_line).collect();
    let is_rival = earlier.len() > 1 && !AnswerMoves::with(answer).is_repeat(&earlier);
    is_rival.then(|| format!("{} introduces other moves than the earlier ones", quoted(lead_in)))
}

/// A later mark that has no moves. If it had any, it would have been taken for the answer.
fn later_mark(text: &str, lower: &str, later: Range<usize>) -> Option<String> {
    let is_new_list = |&mark: &usize| {
        let value = marked::value_start(lower, mark).map_or("", |start| &lower[start..]);
        // `[[disk, from, to], ...]` shows the format.
        value.starts_with('[')
            && !up_to(value, [']']).contains("from")
            && lists::sum(value, 0..value.len()).is_none()
    };
    // "The answer is correct" and "Final answer: see above" give no new one.
    let is_new_answer = |word: &str, at: usize| {
        let (before, after) =
            (&lower[..at], lower[at + word.len()..].trim_start_matches(['*', ' ']));
        let value = first_line(after.trim_start_matches([':', '*']).trim_start());
        let is_mark = if word == "answer" {
            starts_with_any(after, &[":", "=", "is"])
                || (before.ends_with("final ") && after.starts_with('\n'))
        } else {
            let starts_line = before.trim_end_matches(['*', '#', ' ', '<']).ends_with('\n');
            starts_line && after.starts_with([':', '>']) && !value.contains('[')
        };
        let is_praise =
            starts_with_any(value, &["is correct", "is verified", "is optimal", "is valid"]);
        is_mark && !is_praise && !value.contains("above")
    };
    let last_places = |word| places(lower, word, later.clone()).take(MOST_TRIED);
    let new_answer = |word| last_places(word).find(|&at| is_new_answer(word, at));
    let mark = last_places(BOXED).next().or_else(|| last_places("moves").find(is_new_list));
    let mark = mark.or_else(|| ["answer", "solution", "final"].into_iter().find_map(new_answer))?;
    Some(format!("after its moves, the reply gives another answer: {}", quoted(&text[mark..])))
}

/// Looks at the moves after the answer, and gives an ambiguity and an error. The first is for moves
/// that do not repeat the answer. The second is for an order to change it, or a false quotation.
fn later_moves(
    answer: &Answer,
    text: &str,
    lower: &str,
    later: Range<usize>,
) -> (Option<String>, Option<String>) {
    let (own, mut last_bare) = (LazyCell::new(|| AnswerMoves::with(answer)), None);
    let (mut is_in_review, mut others, mut first_other, mut error) =
        (false, Vec::new(), None, None);
    let has_words = |span: &Range<usize>| text[span.clone()].contains(char::is_alphanumeric);
    for span in line_spans(text, later.clone()).filter(has_words) {
        let (line, said) = (&*latex::plain(&text[span.clone()]), &lower[span.clone()]);
        if is_heading(said) {
            is_in_review &= !words::SUBMISSIONS.are_in(said);
            is_in_review |= words::introduces_quotation(said);
        }
        let is_code = said.trim().is_empty();
        let is_quoting = is_in_review || is_code || words::introduces_quotation(said);
        let is_order = !is_quoting && starts_with_any(words::order(said), &["move ", "put "]);
        let mut found = mentions::in_line(line);
        // "This takes the tower from A to C" is no move.
        if let [only] = found[..]
            && !is_order
            && (is_quoting || line.split_whitespace().count() >= FEWEST_WORDS_IN_REMARK)
            && (only.is_vague() || (only.disk.is_none() && own.is_whole_route(only)))
        {
            found.clear();
        }
        // Bare moves on one line after another are a stretch of the answer, or else a new one.
        let is_bare = found.len() == 1 && line.split_whitespace().count() <= MOST_WORDS_IN_MOVE;
        let before = last_bare.filter(|_| is_bare);
        last_bare = is_bare.then(|| found[0]);
        let is_error = match is_quoting {
            true => !found.iter().all(|&quotation| own.has(before, quotation)),
            false => words::orders_edit(said) || (is_order && found.is_empty()),
        };
        if is_error && error.is_none() {
            error = Some(format!("after its answer, the reply goes on with {}", quoted(line)));
        }
        if !is_quoting && !found.is_empty() {
            first_other.get_or_insert(span);
            others.extend(found);
        }
    }
    // A whole list is no quotation, and its items may take several lines each.
    let list = lists::last_bare(text, later).filter(|list| {
        list.gap.is_none()
            && (list.ambiguity.is_some() || !own.is_repeat(&mentions::of_answer(list)))
    });
    let other = first_other.filter(|_| !own.is_repeat(&others)).or(list.map(|list| list.span));
    let start = other.map(|span| quoted(&text[span]));
    (start.map(|it| format!("after its answer, the reply has other moves, from {it} on")), error)
}
