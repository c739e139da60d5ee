//! The table of regions.

use super::errors::Severity;
use super::marks::starts_with_any;
use super::{Start, ThoughtTag, code, errors, tools};
use crate::transcript::aside::Reason;
use crate::transcript::rule::Rule;

/// The test gives the place in the line where the region starts.
pub type RegionRule = Rule<fn(&Start) -> Option<usize>, Region>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub reason: Reason,
    pub extent: Extent,
}

/// How far a region goes after its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Line,
    /// From the first mark to the second.
    Between(&'static str, &'static str),
    /// Up to the tag that closes a model's thought.
    Thought,
    /// Over the code of a fenced program.
    Program,
    /// Over stack frames and quoted source.
    Frames,
    /// Over indented lines, and the error's name after them.
    Traceback,
    /// Up to the line that names an error.
    ToError,
    /// Up to the line where a test says what it got, or sums up.
    ToResult,
}

const fn crash(extent: Extent) -> Region {
    Region { reason: Reason::Crash, extent }
}

const fn rejection(extent: Extent) -> Region {
    Region { reason: Reason::Rejection, extent }
}

const fn quotation(extent: Extent) -> Region {
    Region { reason: Reason::Quotation, extent }
}

/// A region that takes the whole line.
fn whole_line(applies: bool) -> Option<usize> {
    if applies { Some(0) } else { None }
}

/// A region that starts with this mark.
#[inline(always)]
fn opens_with(start: &Start, mark: &str) -> Option<usize> {
    whole_line(start.opening.starts_with(mark.as_bytes()))
}

/// A region that starts with this mark, which in source code may follow a statement.
#[inline(always)]
fn comment_at(start: &Start, mark: &str) -> Option<usize> {
    if start.in_source { start.line.find(mark) } else { opens_with(start, mark) }
}

pub static REGION_RULES: &[RegionRule] = &[
    Rule {
        name: "notebook-traceback",
        example: "NameError      Traceback (most recent call last)",
        applies: |start| {
            whole_line(start.line.bytes.ends_with(b"  Traceback (most recent call last)"))
        },
        outcome: crash(Extent::ToError),
    },
    Rule {
        name: "traceback",
        example: "Traceback (most recent call last):",
        applies: |start| start.line.find("Traceback (most recent call last)"),
        outcome: crash(Extent::Traceback),
    },
    Rule {
        name: "syntax-error",
        example: "  File \"towers.py\", line 2",
        applies: |start| whole_line(errors::is_python_frame(start.opening)),
        outcome: rejection(Extent::Traceback),
    },
    Rule {
        name: "failed-assertion",
        example: "AssertionError: Lists differ: [] != [('A', 'C')]",
        applies: |start| whole_line(errors::is_failed_assertion(start.opening)),
        outcome: rejection(Extent::ToResult),
    },
    Rule {
        name: "fatal-message",
        example: "Exception in thread \"main\" java.lang.StackOverflowError",
        applies: |start| errors::fatal_message(&start.line),
        outcome: crash(Extent::Frames),
    },
    Rule {
        name: "panic",
        example: "thread 'main' panicked at src/main.rs:4:9:",
        applies: |start| errors::panic(&start.line),
        outcome: crash(Extent::Traceback),
    },
    Rule {
        name: "named-error",
        example: "RangeError: Maximum call stack size exceeded",
        applies: |start| whole_line(errors::is_thrown(start.opening, start.later)),
        outcome: crash(Extent::Frames),
    },
    Rule {
        name: "compiler-error",
        example: "towers.c:5:3: error: expected ';' before '}' token",
        applies: |start| whole_line(start.severity == Some(Severity::Error)),
        outcome: rejection(Extent::Frames),
    },
    Rule {
        name: "compiler-message",
        example: "towers.c:5:3: warning: unused variable 'b'",
        applies: |start| whole_line(start.severity == Some(Severity::Remark)),
        outcome: Region { reason: Reason::Tool, extent: Extent::Frames },
    },
    Rule {
        name: "command",
        example: "$ python3 towers.py 3 A C",
        applies: |start| whole_line(tools::is_command(&start.line, start.opening)),
        outcome: Region { reason: Reason::Command, extent: Extent::Line },
    },
    Rule {
        name: "tool-message",
        example: "Process returned 0 (0x0)   execution time : 1.203 s",
        applies: |start| tools::message(&start.line, start.opening),
        outcome: Region { reason: Reason::Tool, extent: Extent::Line },
    },
    Rule {
        name: "expected-text",
        example: "Expected:",
        applies: |start| whole_line(tools::starts_expectation(start.opening, start.later)),
        outcome: quotation(Extent::ToResult),
    },
    Rule {
        name: "thoughts",
        example: "<think>",
        applies: |start| ThoughtTag::Opening.find_in(&start.line).map(|tag| tag.start),
        outcome: quotation(Extent::Thought),
    },
    Rule {
        name: "fenced-program",
        example: "```python",
        applies: |start| {
            // Indented text after a fence may as well be output, after a closing one.
            let is_at_margin = || start.later.first().is_some_and(u8::is_ascii_graphic);
            whole_line(
                code::is_fence(start.opening) && is_at_margin() && code::is_program(start.later),
            )
        },
        outcome: quotation(Extent::Program),
    },
    Rule {
        name: "block-comment",
        example: "/* It should print:",
        // `/*\` is a disk in some drawings.
        applies: |start| {
            if start.line.has("\\") { None } else { comment_at(start, "/*") }
        },
        outcome: quotation(Extent::Between("/*", "*/")),
    },
    Rule {
        name: "docstring",
        example: "    \"\"\"Moves a tower.",
        applies: |start| comment_at(start, "\"\"\""),
        outcome: quotation(Extent::Between("\"\"\"", "\"\"\"")),
    },
    Rule {
        name: "single-quoted-docstring",
        example: "'''",
        applies: |start| comment_at(start, "'''"),
        outcome: quotation(Extent::Between("'''", "'''")),
    },
    Rule {
        name: "haskell-comment",
        example: "{- It should print:",
        applies: |start| whole_line(start.in_source && start.opening.starts_with(b"{-")),
        outcome: quotation(Extent::Between("{-", "-}")),
    },
    Rule {
        name: "ml-comment",
        example: "(* It should print:",
        applies: |start| whole_line(start.in_source && start.opening.starts_with(b"(*")),
        outcome: quotation(Extent::Between("(*", "*)")),
    },
    Rule {
        name: "ruby-comment",
        example: "=begin",
        applies: |start| opens_with(start, "=begin"),
        outcome: quotation(Extent::Between("=begin", "=end")),
    },
    Rule {
        name: "line-comment",
        example: "// Move disk 1 from A to C",
        applies: |start| {
            let Start { opening, later, in_source, .. } = *start;
            let is_comment = in_source && starts_with_any(opening, &["//", "-- ", ";", "%"]);
            whole_line(is_comment || code::is_commented_item(opening, later))
        },
        outcome: quotation(Extent::Line),
    },
];
