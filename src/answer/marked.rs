//! The ways in which a response says "this is my answer". The last one that has moves counts.

use std::ops::Range;

use super::block::examine_block;
use super::words::{ANNOUNCEMENTS, REVIEWS};
use super::{Answer, AnswerForm, BOXED, CLOSE, MOST_TRIED, OPEN, latex, lists};
use super::{first_line, has_any, is_heading, last_name, line_spans, places};
use crate::transcript::is_only_named;

/// A colon within this many bytes of an announcement ends it.
const COLON_REACH: usize = 40;

/// An answer, and where its mark starts.
pub type Marked = (usize, Answer);

/// The last answer, and what is inside its `<answer>` block if it has one.
pub fn last(text: &str, lower: &str) -> (Answer, Option<Range<usize>>) {
    let tags = places(lower, OPEN, 0..lower.len()).take(MOST_TRIED);
    let mut blocks = tags.map(|tag| block_at(lower, tag));
    let Some(block) = blocks.find(|block| !is_spoken_of(lower, block)) else {
        return (untagged(text, lower, 0..text.len()), None);
    };
    let later = last_mark(text, lower, text.len().min(block.end + CLOSE.len())..text.len());
    if let Some(later) = later.filter(|it| it.length > 1 || it.form != AnswerForm::Announced) {
        return (later, None);
    }
    let inner = untagged(text, lower, block.clone());
    // A list says by itself whether it is whole.
    let lacks_closing_tag = block.end == text.len() && !text[inner.span.clone()].starts_with("[[");
    (Answer { form: AnswerForm::Tagged, lacks_closing_tag, ..inner }, Some(block))
}

/// The inside of the block whose `<answer>` is at this offset. An open one runs to the text's end.
pub fn block_at(text: &str, tag: usize) -> Range<usize> {
    let start = tag + OPEN.len();
    let length = memchr::memmem::find(&text.as_bytes()[start..], CLOSE.as_bytes());
    start..length.map_or(text.len(), |length| start + length)
}

/// Whether a sentence only speaks of the tags, as in "Put it in <answer>...</answer>".
fn is_spoken_of(lower: &str, block: &Range<usize>) -> bool {
    let (tag, inside) = (block.start - OPEN.len()..block.start, &lower[block.clone()]);
    let follows_word =
        |gap| lower[..tag.start].trim_end_matches(gap).ends_with(char::is_alphabetic);
    if is_only_named(lower.as_bytes(), tag.clone()) {
        return true;
    }
    if block.end < lower.len() {
        let is_empty = !inside.contains(char::is_alphanumeric) || inside.trim().ends_with(" here");
        return is_empty && follows_word(&[' ', '`'][..]);
    }
    follows_word(&[' '])
        && inside.starts_with([' ', '.', ','])
        && !first_line(inside).contains(|c: char| c.is_ascii_digit() || c == '>' || c == '[')
}

fn untagged(text: &str, lower: &str, within: Range<usize>) -> Answer {
    last_mark(text, lower, within.clone()).unwrap_or_else(|| before_review(text, lower, within))
}

fn last_mark(text: &str, lower: &str, within: Range<usize>) -> Option<Answer> {
    let marks = [assigned(text, lower, within.clone()), boxed(text, lower, within.clone())];
    let explicit = marks.into_iter().flatten().max_by_key(|&(start, _)| start).map(|(_, it)| it);
    let rest = explicit.as_ref().map_or(within.start, |it| it.span.end)..within.end;
    match (announced(text, lower, rest), explicit) {
        // One move in a remark is no new answer.
        (Some(later), Some(_)) if later.length > 1 => Some(later),
        (later, explicit) => explicit.or(later),
    }
}

/// `moves = [` or `"moves": [`
pub fn assigned(text: &str, lower: &str, within: Range<usize>) -> Option<Marked> {
    let starts = places(lower, "moves", within.clone())
        .filter_map(|mark| Some((mark, value_start(&lower[..within.end], mark)?)));
    let mut echoed = None;
    for (mark, start) in starts.take(MOST_TRIED) {
        let Some(list) = lists::sum(text, start..within.end) else { continue };
        let list = Answer { form: AnswerForm::Assigned, ..list };
        let line = lower[..mark].trim_end().rsplit('\n').next().unwrap_or_default();
        // A shortened list after "for example" only echoes the format, unless it is all there is.
        if list.gap.is_none() || !has_any(line, &["format", "example", "e.g."]) {
            return Some((mark, list));
        }
        echoed = echoed.or(Some((mark, list)));
    }
    echoed.filter(|(mark, _)| Answer::unmarked(text, within.start..*mark).length < 2)
}

/// Where the value starts, if the word "moves" at this offset is assigned one.
pub fn value_start(lower: &str, mark: usize) -> Option<usize> {
    // `final_moves` is the answer too, but `example_moves` is just another list.
    let prefixes = ["", "final_", "all_", "solution_", "correct_", "corrected_"];
    let is_commented_out = lower[..mark].trim_end_matches(' ').ends_with(['#', '/']);
    if is_commented_out || !prefixes.contains(&last_name(&lower[..mark])) {
        return None;
    }
    let after = lower[mark + "moves".len()..].trim_start_matches(['}', '*', ' ']);
    let value = after.strip_prefix('=').or(after.strip_prefix("\":"))?.trim_start();
    Some(lower.len() - value.strip_prefix("\\left").unwrap_or(value).len())
}

fn boxed(text: &str, lower: &str, within: Range<usize>) -> Option<Marked> {
    let with_moves = |at: usize| {
        let start = at + BOXED.len();
        let length = latex::group_length(&text[start..within.end]);
        let span = start..length.map_or(within.end, |length| start + length);
        let shown = latex::plain_unless_json(&text[span.clone()]);
        let mut inner = Answer::unmarked(&shown, 0..shown.len());
        examine_block(&mut inner, &shown, 0..shown.len());
        let is_open = length.is_none() || inner.is_open;
        let answer = Answer { span, form: AnswerForm::Boxed, is_open, ..inner };
        (answer.length > 0).then_some((start, answer))
    };
    places(lower, BOXED, within.clone()).take(MOST_TRIED).find_map(with_moves)
}

/// The moves after the last words such as "final answer" that have any.
fn announced(text: &str, lower: &str, within: Range<usize>) -> Option<Answer> {
    let announcement_end = |line: Range<usize>| {
        let said = &lower[line.clone()];
        let end = ANNOUNCEMENTS.find(said).last()?.end;
        if REVIEWS.are_in(&said[..end]) && !said[..end].contains(['.', '!', ',']) {
            return None;
        }
        let colon = said[end..].find(':').filter(|&colon| colon < COLON_REACH);
        Some(line.start + end + colon.map_or(0, |colon| colon + 1))
    };
    let starts: Vec<_> = line_spans(text, within.clone()).filter_map(announcement_end).collect();
    let mut end = within.end;
    for &start in starts.iter().rev().take(MOST_TRIED) {
        let answer = before_review(text, lower, start..end);
        match answer.length {
            0 => end = start,
            1 if Answer::unmarked(text, within.start..start).length > 1 => {}
            _ => return Some(Answer { form: AnswerForm::Announced, ..answer }),
        }
    }
    None
}

/// The moves up to the first heading that starts to go through them again.
fn before_review(text: &str, lower: &str, within: Range<usize>) -> Answer {
    let starts_review = |line: &Range<usize>| {
        let line = &lower[line.clone()];
        (is_heading(line) || line.starts_with('#')) && REVIEWS.are_in(line)
    };
    let reviews = line_spans(text, within.clone()).filter(starts_review).take(MOST_TRIED);
    let mut earlier = reviews.map(|line| Answer::unmarked(text, within.start..line.start));
    earlier.find(|it| it.length > 1).unwrap_or_else(|| Answer::unmarked(text, within.clone()))
}
