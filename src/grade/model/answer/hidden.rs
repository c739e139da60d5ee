//! What is never the answer: thoughts, and programs. Each becomes spaces, so offsets stay true.

use std::ops::Range;

use super::line_spans;

/// What opens a thought and what closes it, in lower case.
const THOUGHTS: [(&str, &str); 9] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("<reasoning>", "</reasoning>"),
    ("<scratchpad>", "</scratchpad>"),
    ("[think]", "[/think]"),
    ("◁think▷", "◁/think▷"),
    ("<|begin_of_thought|>", "<|end_of_thought|>"),
    ("<|channel|>analysis", "<|channel|>final<|message|>"),
];
/// How a line of a program can start.
const STATEMENTS: [&str; 9] =
    ["def ", "function ", "void ", "public ", "fn ", "import ", "#include", "return ", "for "];

/// Also says whether the response ends inside a thought.
pub fn without_thoughts(response: &str) -> (String, bool) {
    let (lower, mut thoughts, mut is_thinking) = (response.to_ascii_lowercase(), Vec::new(), false);
    for (open, close) in THOUGHTS {
        let (mut start, mut last_end) = (None, 0);
        let mut tags: Vec<_> = tags(&lower, open).chain(tags(&lower, close)).collect();
        tags.sort_by_key(|tag| tag.start);
        for tag in tags {
            if lower[tag.clone()] == *open {
                start = start.or(Some(tag.start));
            } else {
                // The prompt may have opened it.
                thoughts.push(start.take().unwrap_or(last_end)..tag.end);
                last_end = tag.end;
            }
        }
        is_thinking |= start.is_some();
        thoughts.extend(start.map(|start| start..response.len()));
    }
    (blanked(response, thoughts), is_thinking)
}

/// Each place where the tag is used. "I put it in `<answer>` tags" only mentions it.
pub fn tags(lower: &str, tag: &str) -> impl Iterator<Item = Range<usize>> {
    let is_mention = |span: &Range<usize>| {
        let (before, after) = (&lower[..span.start], &lower[span.end..]);
        let is_quoted =
            before.ends_with('`') && after.starts_with('`') && !after.starts_with("```");
        let words = after.trim_start_matches(['`', '"', '\'', ' ']);
        let is_named =
            ["tag", "block", "and <", "and `<"].iter().any(|word| words.starts_with(word));
        is_quoted || is_named
    };
    lower
        .match_indices(tag)
        .map(|(at, tag)| at..at + tag.len())
        .filter(move |span| !is_mention(span))
}

/// Of a fenced program, only a list that starts at the margin stays: `moves = [[1, 0, 2]]`.
pub fn without_programs(text: &str) -> String {
    let lines: Vec<_> = line_spans(text, 0..text.len()).collect();
    let fenced = lines.split(|line| is_fence(&text[line.clone()])).skip(1).step_by(2);
    let is_statement = |line: &Range<usize>| {
        let line = text[line.clone()].trim();
        STATEMENTS.iter().any(|it| line.starts_with(it))
            && line.ends_with([':', '{', ')', ';', '>'])
    };
    let mut code = Vec::new();
    for program in fenced.filter(|block| block.iter().any(is_statement)) {
        let mut is_in_list = false;
        for span in program {
            let line = &text[span.clone()];
            if !line.starts_with([' ', '\t', '[', ']', '#', '\r', '\n']) {
                is_in_list = line.split_once('=').is_some_and(|(_, it)| it.trim().starts_with('['));
            }
            if !is_in_list {
                code.push(span.clone());
            }
        }
    }
    blanked(text, code)
}

pub fn is_fence(line: &str) -> bool {
    line.trim_start().strip_prefix("```").is_some_and(|rest| !rest.contains("```"))
}

fn blanked(text: &str, spans: Vec<Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        bytes[span].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    }
    // The spans hold whole characters, so nothing is replaced.
    String::from_utf8_lossy(&bytes).into_owned()
}
