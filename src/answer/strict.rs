//! The strict rule for a reward: the reply ends on one mark, which holds nothing but moves.

use std::ops::Range;

use super::{Answer, AnswerForm, CLOSE, OPEN, is_one_of, last_name, no_move, places, quoted};
use super::{lists, marked, mentions, steps, words};
use crate::error::Error;

/// The only words that a move may have beside its labels and numbers.
const MOVE_WORDS: [&str; 9] = ["move", "disk", "disc", "the", "top", "from", "to", "peg", "rod"];

/// The one form in which an answer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive, parse_err_ty = Error, parse_err_fn = unknown_form)]
#[non_exhaustive]
pub enum RequiredForm {
    /// An `<answer>` block that closes the reply.
    Tag,
    /// A `moves = [...]` that closes the reply.
    List,
}

fn unknown_form(_: &str) -> Error {
    Error::Syntax("give `tag` or `list` as the form of the answer".into())
}

/// The answer in the required form. If there is none, `text` decides whether it has moves at all.
pub fn closing(text: &str, form: RequiredForm) -> Answer {
    let (found, mark) = match form {
        RequiredForm::Tag => (block(text), "an `<answer>` block"),
        RequiredForm::List => (assigned(text), "`moves = [...]`"),
    };
    let Some((end, mut answer)) = found else {
        let ambiguity = text.lines().any(mentions::has_move);
        let ambiguity = ambiguity.then(|| format!("the reply must end on {mark}"));
        return Answer { ambiguity, ..Answer::default() };
    };
    let rest = text[end..].trim();
    if !rest.is_empty() && rest != "```" {
        answer.ambiguity =
            Some(format!("the reply must end on {mark}, but goes on with {}", quoted(rest)));
    }
    answer
}

/// The offset after the last block, and its answer.
fn block(text: &str) -> Option<(usize, Answer)> {
    let inside = marked::block_at(text, places(text, OPEN, 0..text.len()).next()?);
    let (is_open, after) = (inside.end == text.len(), text.len().min(inside.end + CLOSE.len()));
    let text = &text[..inside.end];
    let start = text.len() - text[inside].trim_start().len();
    let bracket = value_start(text, start).unwrap_or(start);
    let is_list = text[bracket..].strip_prefix('[').map(str::trim_start);
    let is_list = is_list.is_some_and(|items| items.starts_with(['[', '(']));
    let mut answer = if is_list { list(text, bracket) } else { lines(text, start..text.len()) };
    let rest = text[answer.span.end..].trim();
    if !rest.is_empty() {
        answer.error.get_or_insert(no_move(rest));
    }
    Some((after, Answer { form: AnswerForm::Tagged, is_open: is_open || answer.is_open, ..answer }))
}

/// The offset after the last `moves = [...]`, and its answer.
fn assigned(text: &str) -> Option<(usize, Answer)> {
    let names = places(text, "moves", 0..text.len());
    let mut whole_names = names.filter(|&at| last_name(&text[..at]).is_empty());
    let list = list(text, whole_names.find_map(|at| value_start(text, at))?);
    Some((list.span.end, Answer { form: AnswerForm::Assigned, ..list }))
}

/// The offset of the bracket, if `moves = [` stands at this one.
fn value_start(text: &str, at: usize) -> Option<usize> {
    let value = text[at..].strip_prefix("moves")?.trim_start().strip_prefix('=')?.trim_start();
    value.starts_with('[').then(|| text.len() - value.len())
}

fn list(text: &str, start: usize) -> Answer {
    let parsed = steps::list(text, start);
    let written = &text[parsed.span.clone()];
    if !parsed.is_open && !written.contains('#') && !written.contains('/') {
        return parsed;
    }
    let length = lists::length(&text[start..]);
    let span = start..length.map_or(text.len(), |length| start + length);
    let written = &text[span.clone()];
    let mut answer = Answer { is_open: length.is_none(), ..lists::of_list(written, span) };
    let comment = written.find(['#', '/', '\\']).map(|at| &written[at..]);
    answer.error = answer.error.or_else(|| comment.or_else(|| other_word(written)).map(no_move));
    answer
}

fn lines(text: &str, within: Range<usize>) -> Answer {
    let written = &text[within.clone()];
    if let Some(steps) = steps::lines(written) {
        return Answer::of_steps(steps, within);
    }
    let mut lines = steps::items(written).map(|(line, _)| line);
    let moves = lines.clone().take_while(|it| other_word(it).is_none() && mentions::has_move(it));
    let (length, kept) = (moves.clone().count(), moves.flat_map(|line| [line, "\n"]).collect());
    let other = lines.nth(length);
    let (error, trails_off) = (other.map(no_move), other.and_then(words::gap).is_some());
    Answer { error, trails_off, ..Answer::of_text(kept, within, length) }
}

/// The first word that is no part of a move.
fn other_word(text: &str) -> Option<&str> {
    let is_label = |word: &str| word.len() <= 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.find(|word| !is_label(word) && !is_one_of(word, &MOVE_WORDS))
}
