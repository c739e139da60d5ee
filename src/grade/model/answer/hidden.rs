//! What is never the answer: thoughts, and programs. Each becomes spaces, so offsets stay true.

use std::borrow::Cow;
use std::ops::Range;

use super::line_spans;
use crate::transcript::ThoughtTag;

/// How a line of a program can start.
const STATEMENTS: [&str; 9] =
    ["def ", "function ", "void ", "public ", "fn ", "import ", "#include", "return ", "for "];

/// A reply without its thoughts.
pub struct Spoken<'a> {
    pub text: Cow<'a, str>,
    /// Where that starts in the reply. A thought at the start is skipped, and not copied.
    pub offset: usize,
    pub ends_in_thought: bool,
}

pub fn without_thoughts(reply: &str) -> Spoken<'_> {
    let (mut thoughts, mut start) = (Vec::<Range<usize>>::new(), None);
    for (at, tag) in ThoughtTag::all_in(reply.as_bytes()) {
        let end = at + tag.length;
        match tag.closes {
            _ if is_mention(reply, at..end) => {}
            false => start = start.or(Some(at)),
            // The prompt may have opened it.
            true => thoughts.push(start.take().unwrap_or(0)..end),
        }
        if thoughts.last().is_some_and(|last| last.start == 0) {
            thoughts.drain(..thoughts.len() - 1);
        }
    }
    thoughts.extend(start.map(|start| start..reply.len()));
    let leading = thoughts.first().filter(|first| reply[..first.start].trim_start().is_empty());
    let offset = leading.map_or(0, |first| first.end);
    let later = thoughts.iter().filter(|it| it.start >= offset);
    let text = blanked(&reply[offset..], later.map(|it| it.start - offset..it.end - offset));
    Spoken { text, offset, ends_in_thought: start.is_some() }
}

/// "I put it in `<answer>` tags" does not use the tag.
pub fn is_mention(text: &str, tag: Range<usize>) -> bool {
    let (before, after) = (&text[..tag.start], &text[tag.end..]);
    let is_quoted = before.ends_with('`') && after.starts_with('`') && !after.starts_with("```");
    let words = after.trim_start_matches(['`', '"', '\'', ' ']);
    is_quoted || ["tag", "block", "and <", "and `<"].iter().any(|word| words.starts_with(word))
}

/// Of a fenced program, only a list that starts at the margin stays: `moves = [[1, 0, 2]]`.
pub fn without_programs(text: &str) -> Cow<'_, str> {
    let is_statement = |span: Range<usize>| {
        let line = text[span].trim();
        STATEMENTS.iter().any(|it| line.starts_with(it))
            && line.ends_with([':', '{', ')', ';', '>'])
    };
    let programs = fenced(text).filter(|block| line_spans(text, block.clone()).any(is_statement));
    let code = programs.flat_map(|program| {
        let mut is_in_list = false;
        line_spans(text, program).filter(move |span| {
            let line = &text[span.clone()];
            if !line.starts_with([' ', '\t', '[', ']', '#', '\r', '\n']) {
                let value = line.split_once('=').map_or("", |(_, value)| value.trim());
                is_in_list = value.starts_with('[') && !value.starts_with("[]");
            }
            !is_in_list
        })
    });
    blanked(text, code)
}

/// What is inside each code fence.
fn fenced(text: &str) -> impl Iterator<Item = Range<usize>> {
    let first =
        text.find('`').map_or(text.len(), |at| text[..at].rfind('\n').map_or(0, |it| it + 1));
    let mut fences = line_spans(text, first..text.len()).filter(|it| is_fence(&text[it.clone()]));
    std::iter::from_fn(move || {
        Some(fences.next()?.end..fences.next().map_or(text.len(), |closing| closing.start))
    })
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start().strip_prefix("```").is_some_and(|rest| !rest.contains("```"))
}

/// The spans are in order, and do not overlap.
fn blanked(text: &str, spans: impl Iterator<Item = Range<usize>>) -> Cow<'_, str> {
    let mut copy = String::new();
    for span in spans {
        copy += &text[copy.len()..span.start];
        copy.extend(text[span].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    if copy.is_empty() {
        return text.into();
    }
    copy += &text[copy.len()..];
    copy.into()
}
