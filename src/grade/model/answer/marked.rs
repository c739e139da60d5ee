//! The ways in which a response says "this is my answer". The last one that has moves counts.

use std::ops::Range;

use super::gaps::has_gap;
use super::hidden::tags;
use super::{Answer, AnswerForm, ends_in_colon, latex, line_spans, lists};

const OPEN: &str = "<answer>";
const CLOSE: &str = "</answer>";
const BOXED: &str = "\\boxed{";

/// Words after which the answer starts anew.
const ANNOUNCEMENTS: [&str; 26] = [
    "final answer",
    "final solution",
    "final sequence",
    "final list",
    "final moves",
    "answer:",
    "answer is",
    "corrected",
    "revised",
    "correction:",
    "correct sequence is",
    "correct solution is",
    "correct moves are",
    "start over",
    "start again",
    "try again",
    "redo",
    "restart",
    "that fails",
    "that's wrong",
    "is wrong",
    "was wrong",
    "is incorrect",
    "not right",
    "a mistake",
    "an error",
];
/// Words after which moves are only gone through again.
const REVIEWS: [&str; 7] =
    ["verif", "check", "confirm", "explanation", "explain", "simulat", "for example"];
/// Of each kind of mark, only so many of the last are tried, which keeps the time linear.
const MOST_TRIED: usize = 32;
/// A colon within this many bytes of an announcement ends it.
const COLON_REACH: usize = 40;

/// An answer, and where its mark starts.
type Marked = (usize, Answer);

pub fn last(text: &str, within: Range<usize>) -> Answer {
    let lower = text.to_ascii_lowercase();
    let Some((start, end)) = last_block(&lower) else { return untagged(text, &lower, within) };
    let after = end.map_or(within.end, |end| end + CLOSE.len())..within.end;
    if let Some(later) = last_mark(text, &lower, after)
        .filter(|it| it.length > 1 || it.form != AnswerForm::Announced)
    {
        return later;
    }
    let inner = untagged(text, &lower, start..end.unwrap_or(within.end));
    // A list that is closed is whole, even if a stop sequence has taken the tag.
    let is_open = end.is_none() && (inner.is_open || !inner.text.starts_with('['));
    Answer { form: AnswerForm::Tagged, is_open, ..inner }
}

/// Where the last block's content starts and, if it is closed, where it ends.
fn last_block(lower: &str) -> Option<(usize, Option<usize>)> {
    let starts: Vec<_> = tags(lower, OPEN).map(|tag| tag.end).collect();
    let block = |&start: &usize| (start, lower[start..].find(CLOSE).map(|length| start + length));
    let is_real = |&(start, end): &(usize, Option<usize>)| match end {
        // `<answer>...</answer>` shows the format.
        Some(end) => {
            let inside = &lower[start..end];
            inside.contains(char::is_alphanumeric) && !inside.trim().ends_with(" here")
        }
        // In the middle of a sentence, it is only spoken of.
        None => !is_in_sentence(&lower[..start - OPEN.len()], &lower[start..]),
    };
    starts.iter().rev().take(MOST_TRIED).map(block).find(is_real)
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
    let value_start = |(at, word): (usize, &str)| {
        let after =
            lower[within.start + at + word.len()..within.end].trim_start_matches(['}', '*', ' ']);
        let value = after.strip_prefix('=').or(after.strip_prefix("\":"))?.trim_start();
        Some((within.start + at, within.end - value.strip_prefix("\\left").unwrap_or(value).len()))
    };
    let starts = lower[within.clone()].rmatch_indices("moves").filter_map(value_start);
    let mut echoed = None;
    for (mark, start) in starts.take(MOST_TRIED) {
        let Some(list) = lists::sum(text, start..within.end) else { continue };
        let list = Answer { form: AnswerForm::Assigned, ..list };
        let line = lower[..mark].trim_end().rsplit('\n').next().unwrap_or_default();
        if !has_gap(&list.text) || !["format", "example", "e.g."].iter().any(|it| line.contains(it))
        {
            return Some((mark, list));
        }
        echoed = echoed.or(Some((mark, list)));
    }
    echoed.filter(|(mark, _)| Answer::unmarked(text, within.start..*mark).length < 2)
}

fn boxed(text: &str, lower: &str, within: Range<usize>) -> Option<Marked> {
    let with_moves = |(at, _): (usize, &str)| {
        let start = within.start + at + BOXED.len();
        let length = latex::group_length(&text[start..within.end]);
        let span = start..length.map_or(within.end, |length| start + length);
        let shown = latex::plain_unless_json(&text[span.clone()]);
        let inner = Answer::unmarked(&shown, 0..shown.len());
        let answer = Answer { span, form: AnswerForm::Boxed, is_open: length.is_none(), ..inner };
        (answer.length > 0).then_some((start, answer))
    };
    lower[within.clone()].rmatch_indices(BOXED).take(MOST_TRIED).find_map(with_moves)
}

fn announced(text: &str, lower: &str, within: Range<usize>) -> Option<Answer> {
    let announcement_end = |line: Range<usize>| {
        let words = &lower[line.clone()];
        let end = ANNOUNCEMENTS.iter().filter_map(|it| Some(words.rfind(it)? + it.len())).max()?;
        if is_review(&words[..end]) && !words[..end].contains(['.', '!', ',']) {
            return None;
        }
        match words[end..].find(':') {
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

fn is_review(words: &str) -> bool {
    REVIEWS.iter().any(|word| words.contains(word))
}

/// The moves up to the first heading that starts to go through them again.
fn before_review(text: &str, lower: &str, within: Range<usize>) -> Answer {
    let starts_review = |line: &Range<usize>| {
        let words = lower[line.clone()].trim();
        is_review(words)
            && (words.starts_with('#') || ends_in_colon(words) || words.ends_with("**"))
    };
    let reviews = line_spans(text, within.clone()).filter(starts_review).take(MOST_TRIED);
    let mut earlier = reviews.map(|line| Answer::unmarked(text, within.start..line.start));
    earlier
        .find(|answer| answer.length > 1)
        .unwrap_or_else(|| Answer::unmarked(text, within.clone()))
}
