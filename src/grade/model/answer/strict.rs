//! The strict rule for a reward: the reply ends on one mark, which holds nothing but moves.

use std::ops::Range;
use std::str::FromStr;

use super::hidden::is_fence;
use super::marked::{CLOSE, OPEN};
use super::prose::split_number;
use super::steps::{StepList, line_step};
use super::{Answer, AnswerForm, lists, mentions, no_move, places, quoted, words};
use crate::remedy::Obstacle;

/// The only words that a move may have beside its labels and numbers.
const MOVE_WORDS: [&str; 9] = ["move", "disk", "disc", "the", "top", "from", "to", "peg", "rod"];

/// The one form in which an answer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RequiredForm {
    /// An `<answer>` block that closes the reply.
    Tag,
    /// A `moves = [...]` that closes the reply.
    List,
}

impl FromStr for RequiredForm {
    type Err = Obstacle;

    fn from_str(text: &str) -> Result<Self, Obstacle> {
        match text.to_ascii_lowercase().as_str() {
            "tag" => Ok(Self::Tag),
            "list" => Ok(Self::List),
            _ => Err("give `tag` or `list` as the form of the answer".into()),
        }
    }
}

/// The answer in the required form. If there is none, `text` decides whether it has moves at all.
pub fn closing(text: &str, form: RequiredForm) -> Answer {
    let (found, mark) = match form {
        RequiredForm::Tag => (block(text), "an `<answer>` block"),
        RequiredForm::List => (assigned(text), "`moves = [...]`"),
    };
    let Some((mut answer, end)) = found else {
        let has_moves = text.lines().any(|line| !mentions::in_line(line).is_empty());
        let doubt = has_moves.then(|| format!("the reply must end on {mark}"));
        return Answer { doubt, ..Answer::default() };
    };
    let rest = text[end..].trim();
    if !rest.is_empty() && rest != "```" {
        answer.doubt =
            Some(format!("the reply must end on {mark}, but goes on with {}", quoted(rest)));
    }
    answer
}

/// The last block, and the offset after it.
fn block(text: &str) -> Option<(Answer, usize)> {
    let start = places(text, OPEN, 0..text.len()).next()? + OPEN.len();
    let end =
        memchr::memmem::find(&text.as_bytes()[start..], CLOSE.as_bytes()).map(|it| start + it);
    let mut inside = start..end.unwrap_or(text.len());
    inside.start = inside.end - text[inside.clone()].trim_start().len();
    let list_start = value_start(&text[..inside.end], inside.start).unwrap_or(inside.start);
    let is_list = text[list_start..inside.end]
        .strip_prefix('[')
        .is_some_and(|it| it.trim_start().starts_with(['[', '(']));
    let mut answer =
        if is_list { list(text, list_start..inside.end) } else { lines(text, inside.clone()) };
    let rest = text[answer.span.end..inside.end].trim();
    if !rest.is_empty() {
        answer.flaw.get_or_insert(no_move(rest));
    }
    (answer.form, answer.is_open) = (AnswerForm::Tagged, answer.is_open || end.is_none());
    Some((answer, end.map_or(text.len(), |end| end + CLOSE.len())))
}

/// The last `moves = [...]`, and the offset after it.
fn assigned(text: &str) -> Option<(Answer, usize)> {
    let is_whole_word =
        |&at: &usize| !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
    let start = places(text, "moves", 0..text.len())
        .filter(is_whole_word)
        .find_map(|at| value_start(text, at))?;
    let answer = Answer { form: AnswerForm::Assigned, ..list(text, start..text.len()) };
    let end = answer.span.end;
    Some((answer, end))
}

/// The offset of the bracket, if `moves = [` stands at this one.
fn value_start(text: &str, at: usize) -> Option<usize> {
    let value = text[at..].strip_prefix("moves")?.trim_start().strip_prefix('=')?.trim_start();
    value.starts_with('[').then(|| text.len() - value.len())
}

fn list(text: &str, within: Range<usize>) -> Answer {
    let written = &text[within.clone()];
    let parsed = StepList::parse(written);
    let length = if parsed.is_closed { Some(parsed.end) } else { lists::length(written) };
    let span = within.start..length.map_or(within.end, |length| within.start + length);
    if parsed.is_closed && !parsed.has_comments {
        return Answer::of_steps(parsed.steps, span);
    }
    let written = &text[span.clone()];
    let mut answer = Answer { is_open: length.is_none(), ..lists::of_list(written, span) };
    let comment = written.find(['#', '/', '\\']).map(|at| &written[at..]);
    if let Some(other) = comment.or_else(|| other_word(written)) {
        answer.flaw.get_or_insert(no_move(other));
    }
    answer
}

fn lines(text: &str, within: Range<usize>) -> Answer {
    let all = text[within.clone()]
        .lines()
        .zip(1..)
        .filter(|(line, _)| !line.trim().is_empty() && !is_fence(line));
    let all = all.map(|(line, at)| (split_number(line).1, at));
    if let Some(steps) = all.clone().map(|(line, at)| line_step(line, at)).collect() {
        return Answer::of_steps(steps, within);
    }
    let is_move = |line: &str| other_word(line).is_none() && !mentions::in_line(line).is_empty();
    let moves = all.clone().map(|(line, _)| line).take_while(|line| is_move(line));
    let (length, kept) = (moves.clone().count(), moves.flat_map(|line| [line, "\n"]).collect());
    let other = all.map(|(line, _)| line).nth(length);
    Answer {
        flaw: other.map(no_move),
        trails_off: other.is_some_and(|line| words::gap(&line.to_ascii_lowercase()).is_some()),
        ..Answer::of_text(kept, within, length)
    }
}

/// The first word that is no part of a move.
fn other_word(text: &str) -> Option<&str> {
    let is_label = |word: &str| word.len() <= 1 || word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = text.split(|c: char| !c.is_alphanumeric());
    words.find(|word| !is_label(word) && !MOVE_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}
