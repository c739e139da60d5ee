//! Removes what is never the answer: thoughts, and programs. They become spaces, so that offsets
//! stay true. What counts as either is defined by the transcript reader, which skips them too.

use std::borrow::Cow;
use std::ops::Range;

use super::line_spans;
use crate::transcript::{ThoughtTag, is_fence, is_program};

/// A reply without its thoughts.
pub struct WithoutThoughts<'a> {
    pub text: Cow<'a, str>,
    /// Where that starts in the reply. A thought at the start is skipped, and not copied.
    pub offset: usize,
    pub ends_in_thought: bool,
}

pub fn without_thoughts(reply: &str) -> WithoutThoughts<'_> {
    let (mut thoughts, mut start) = (Vec::new(), None);
    for (span, tag) in ThoughtTag::all_in(reply.as_bytes()) {
        match (tag, start.take()) {
            (ThoughtTag::Opening, earlier) => start = earlier.or(Some(span.start)),
            (ThoughtTag::Closing, Some(start)) => thoughts.push(start..span.end),
            // The prompt has opened it.
            (ThoughtTag::Closing, None) => thoughts = Vec::from_iter(Some(0..span.end)),
        }
    }
    thoughts.extend(start.map(|start| start..reply.len()));
    let leading = thoughts.first().filter(|first| reply[..first.start].trim_start().is_empty());
    let offset = leading.map_or(0, |first| first.end);
    let later = thoughts.iter().filter(|it| it.start >= offset);
    let text = blanked(&reply[offset..], later.map(|it| it.start - offset..it.end - offset));
    WithoutThoughts { text, offset, ends_in_thought: start.is_some() }
}

/// Of a fenced program, only a list that starts at the margin stays: `moves = [[1, 0, 2]]`.
pub fn without_programs(text: &str) -> Cow<'_, str> {
    let Some(first) = text.find('`') else { return text.into() };
    let (mut is_fenced, mut is_in_program, mut is_in_list) = (false, false, false);
    let is_code = |span: &Range<usize>| {
        let line = &text[span.clone()];
        if is_fence(line) {
            (is_fenced, is_in_list) = (!is_fenced, false);
            is_in_program = is_fenced && is_program(&text.as_bytes()[span.end..]);
            return false;
        }
        if is_in_program && !line.starts_with([' ', '\t', '[', ']', '#', '\r', '\n']) {
            let value = line.split_once('=').map_or("", |(_, value)| value.trim());
            is_in_list = value.starts_with('[') && !value.starts_with("[]");
        }
        is_in_program && !is_in_list
    };
    let first_line = text[..first].rfind('\n').map_or(0, |end| end + 1);
    blanked(text, line_spans(text, first_line..text.len()).filter(is_code))
}

/// The text with spaces in these spans, which are in order and do not overlap.
fn blanked(text: &str, spans: impl Iterator<Item = Range<usize>>) -> Cow<'_, str> {
    let mut copy = String::new();
    for span in spans {
        copy += &text[copy.len()..span.start];
        copy.extend(text[span].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    let rest = &text[copy.len()..];
    if copy.is_empty() { rest.into() } else { (copy + rest).into() }
}
