//! A piece of the transcript, for a report to quote.

use std::ops::Range;

use super::lines::{first_line, line_ends};
use super::printable;

/// How much of a long line is shown on each side of the marked text.
pub const CONTEXT_BYTES: usize = 100;
/// How much of the marked text is shown.
const MARKED_BYTES: usize = 200;

/// A line of a transcript, or enough of one, with a part of it marked. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line's number, from 1.
    pub line: u64,
    /// The line, shortened and without control characters.
    pub text: String,
    /// The marked bytes of `text`.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// The line around `span`, in a text that starts with line 1.
    pub(crate) fn find(text: &[u8], span: Range<usize>) -> Self {
        Self::new(text, span.clone(), line_ends(&text[..span.start]) + 1)
    }

    /// The whole line with this number. It is empty if the text ends before it.
    pub(crate) fn of_line(mut text: &[u8], line: u64) -> Self {
        for _ in 1..line.min(text.len() as u64 + 1) {
            text = &text[first_line(text).1..];
        }
        Self::new(text, 0..first_line(text).0.len(), line)
    }

    /// The line around `span`, whose number is known.
    pub(crate) fn new(text: &[u8], span: Range<usize>, line: u64) -> Self {
        let (before, rest) = text.split_at(span.start);
        let (marked, after) = rest.split_at(span.len().min(MARKED_BYTES));
        let mut text = line_start(before);
        let start = text.len();
        let lines = marked.split(is_line_end).map(|line| printable(line.trim_ascii()));
        text += &lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
        let marked = start..text.len();
        text += &line_end(after);
        Self { line, text, marked }
    }

    /// The marked text.
    pub(crate) fn quote(&self) -> &str {
        &self.text[self.marked.clone()]
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// What a cut inside a character leaves behind.
const STUB: char = char::REPLACEMENT_CHARACTER;

fn line_start(before: &[u8]) -> String {
    let near = &before[before.len().saturating_sub(CONTEXT_BYTES)..];
    let on_line = near.rsplit(is_line_end).next().unwrap_or_default();
    if on_line.len() == CONTEXT_BYTES {
        return format!("…{}", printable(on_line).trim_start_matches(STUB));
    }
    printable(on_line)
}

fn line_end(after: &[u8]) -> String {
    let near = &after[..after.len().min(CONTEXT_BYTES)];
    let on_line = near.split(is_line_end).next().unwrap_or_default();
    if on_line.len() == CONTEXT_BYTES {
        return format!("{}…", printable(on_line).trim_end_matches(STUB));
    }
    printable(on_line).trim_end().into()
}
