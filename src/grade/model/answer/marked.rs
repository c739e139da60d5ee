//! The ways in which a response says "this is my answer". The last one that has moves counts.

use std::ops::Range;

use super::hidden::is_mention;
use super::{Answer, AnswerForm, ending, is_heading, latex, line_spans, lists, places, words};

pub const OPEN: &str = "<answer>";
pub const CLOSE: &str = "</answer>";
pub const BOXED: &str = "\\boxed{";

/// Of each kind of mark, only so many of the last are tried, which keeps the time linear.
pub const MOST_TRIED: usize = 32;
/// A colon within this many bytes of an announcement ends it.
const COLON_REACH: usize = 40;

/// An answer, and where its mark starts.
type Marked = (usize, Answer);

/// The last answer, and what is inside its `<answer>` block if it has one.
pub fn last(text: &str, lower: &str) -> (Answer, Option<Range<usize>>) {
    let Some((start, end)) = last_block(lower) else {
        return (untagged(text, lower, 0..text.len()), None);
    };
    let after = end.map_or(text.len(), |end| end + CLOSE.len())..text.len();
    if let Some(later) =
        last_mark(text, lower, after).filter(|it| it.length > 1 || it.form != AnswerForm::Announced)
    {
        return (later, None);
    }
    let block = start..end.unwrap_or(text.len());
    let inner = untagged(text, lower, block.clone());
    // A list says by itself whether it is whole.
    let lacks_closing_tag = end.is_none() && !text[inner.span.clone()].starts_with("[[");
    (Answer { form: AnswerForm::Tagged, lacks_closing_tag, ..inner }, Some(block))
}

/// Where the last block's content starts and, if it is closed, where it ends.
fn last_block(lower: &str) -> Option<(usize, Option<usize>)> {
    let tags = places(lower, OPEN, 0..lower.len()).map(|at| at..at + OPEN.len());
    let mut used = tags.take(MOST_TRIED).filter(|tag| !is_mention(lower, tag.clone()));
    let block = |tag: Range<usize>| {
        let (before, after) = (&lower[..tag.start], &lower[tag.end..]);
        let length = memchr::memmem::find(after.as_bytes(), CLOSE.as_bytes());
        // In the middle of a sentence, it may only be spoken of.
        let is_spoken_of = match length.map(|length| after[..length].trim()) {
            Some(inside) => {
                let is_placeholder =
                    !inside.contains(char::is_alphanumeric) || inside.ends_with(" here");
                is_placeholder && before.trim_end_matches([' ', '`']).ends_with(char::is_alphabetic)
            }
            None => is_in_sentence(before, after),
        };
        (!is_spoken_of).then(|| (tag.end, length.map(|length| tag.end + length)))
    };
    used.find_map(block)
}

fn is_in_sentence(before: &str, after: &str) -> bool {
    let rest_of_line = after.lines().next().unwrap_or_default();
    before.trim_end_matches(' ').ends_with(char::is_alphabetic)
        && rest_of_line.starts_with([' ', '.', ','])
        && !rest_of_line.contains(|c: char| c.is_ascii_digit() || c == '>' || c == '[')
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
fn assigned(text: &str, lower: &str, within: Range<usize>) -> Option<Marked> {
    let starts = places(lower, "moves", within.clone())
        .filter_map(|mark| Some((mark, value_start(&lower[..within.end], mark)?)));
    let mut echoed = None;
    for (mark, start) in starts.take(MOST_TRIED) {
        let Some(list) = lists::sum(text, start..within.end) else { continue };
        let list = Answer { form: AnswerForm::Assigned, ..list };
        let line = lower[..mark].trim_end().rsplit('\n').next().unwrap_or_default();
        if list.gap.is_none() || !["format", "example", "e.g."].iter().any(|it| line.contains(it)) {
            return Some((mark, list));
        }
        echoed = echoed.or(Some((mark, list)));
    }
    echoed.filter(|(mark, _)| Answer::unmarked(text, within.start..*mark).length < 2)
}

/// Where the value starts, if the word "moves" at this offset is assigned one.
pub fn value_start(lower: &str, mark: usize) -> Option<usize> {
    // `final_moves` is the answer too, but `example_moves` is just another list.
    let is_commented_out = lower[..mark].trim_end_matches(' ').ends_with(['#', '/']);
    let prefix = lower[..mark].rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    if is_commented_out
        || !["", "final_", "all_", "solution_", "correct_", "corrected_"].contains(&prefix)
    {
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
        ending::examine_block(&mut inner, &shown, 0..shown.len());
        let is_open = length.is_none() || inner.is_open;
        let answer = Answer { span, form: AnswerForm::Boxed, is_open, ..inner };
        (answer.length > 0).then_some((start, answer))
    };
    places(lower, BOXED, within.clone()).take(MOST_TRIED).find_map(with_moves)
}

fn announced(text: &str, lower: &str, within: Range<usize>) -> Option<Answer> {
    let announcement_end = |line: Range<usize>| {
        let said = &lower[line.clone()];
        let end = words::announcement_end(said)?;
        if words::starts_review(&said[..end]) && !said[..end].contains(['.', '!', ',']) {
            return None;
        }
        match said[end..].find(':') {
            Some(colon) if colon < COLON_REACH => Some(line.start + end + colon + 1),
            _ => Some(line.start + end),
        }
    };
    let starts: Vec<_> = line_spans(text, within.clone()).filter_map(announcement_end).collect();
    let mut end = within.end;
    for &start in starts.iter().rev().take(MOST_TRIED) {
        let answer = before_review(text, lower, start..end);
        if answer.length > 1
            || (answer.length == 1 && Answer::unmarked(text, within.start..start).length < 2)
        {
            return Some(Answer { form: AnswerForm::Announced, ..answer });
        }
        if answer.length == 0 {
            end = start;
        }
    }
    None
}

/// The moves up to the first heading that starts to go through them again.
fn before_review(text: &str, lower: &str, within: Range<usize>) -> Answer {
    let starts_review = |line: &Range<usize>| {
        let line = &lower[line.clone()];
        (is_heading(line) || line.starts_with('#')) && words::starts_review(line)
    };
    let reviews = line_spans(text, within.clone()).filter(starts_review).take(MOST_TRIED);
    let mut earlier = reviews.map(|line| Answer::unmarked(text, within.start..line.start));
    earlier
        .find(|answer| answer.length > 1)
        .unwrap_or_else(|| Answer::unmarked(text, within.clone()))
}
