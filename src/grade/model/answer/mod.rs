//! Finds the final answer in a response. Only the text's structure counts: no move is played here.
//!
//! Thoughts and source code go first ([`hidden`]). Of the answers that are marked as such
//! ([`marked`]), the last counts. Within a mark, or without one, it is a list ([`lists`]) or the
//! lines that are moves ([`prose`]).

mod gaps;
mod hidden;
mod latex;
mod lists;
mod marked;
mod prose;

use std::ops::Range;

use serde::Serialize;

/// How a response gave its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AnswerForm {
    /// In an `<answer>` block.
    Tagged,
    /// As `moves = [...]`.
    Assigned,
    /// In `\boxed{}`.
    Boxed,
    /// After words such as "final answer", or after taking back an earlier one.
    Announced,
    /// With no mark.
    Unmarked,
}

/// The text that a response gives as its answer.
pub struct Answer {
    /// What the reader gets.
    pub text: String,
    /// Its bytes in the response.
    pub span: Range<usize>,
    pub form: AnswerForm,
    /// Whether it was begun and never closed.
    pub is_open: bool,
    /// Whether the words after it say that moves are left out.
    pub trails_off: bool,
    /// Why the structure does not say which moves are meant.
    pub doubt: Option<&'static str>,
    /// About how many moves it has.
    length: usize,
}

impl Answer {
    pub fn final_in(response: &str) -> Self {
        let (visible, is_thinking) = hidden::without_thoughts(response);
        let visible = hidden::without_programs(&visible);
        let answer = marked::last(&visible, 0..visible.len());
        Self { is_open: answer.is_open || (is_thinking && answer.length == 0), ..answer }
    }

    fn new(text: impl Into<String>, span: Range<usize>, length: usize) -> Self {
        let (text, form) = (text.into(), AnswerForm::Unmarked);
        Self { text, span, form, is_open: false, trails_off: false, doubt: None, length }
    }

    /// The answer in a stretch of text that has no marks.
    fn unmarked(text: &str, within: Range<usize>) -> Self {
        let Some(list) = lists::last_bare(text, within.clone()) else {
            return prose::moves(text, within);
        };
        let later = prose::moves(text, list.span.end..within.end);
        if later.length > list.length.max(1) { later } else { list }
    }
}

/// `Moves:` or `**Moves:**`
fn ends_in_colon(line: &str) -> bool {
    line.trim_end().trim_end_matches('*').ends_with(':')
}

/// Each line's bytes, with its line end.
fn line_spans(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut end = within.start;
    text[within].split_inclusive('\n').map(move |line| {
        end += line.len();
        end - line.len()..end
    })
}
