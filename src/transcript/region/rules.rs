//! The table of regions: the line that starts each, and how far it goes.

use self::Extent::{Between, Frames, Line, Program, Thought, ToError, ToResult, Traceback};
use super::code::{self, is_fence};
use super::search::{SearchedLine, find, starts_with_any};
use super::thoughts::ThoughtTag;
use super::{errors, tools};
use crate::text::lines::first_line;
use crate::transcript::rule::{Rule, rule};
use crate::transcript::skipped::Reason::{self, Command, Crash, Quotation, Rejection, Tool};

/// The test gives the place in the line where the region starts.
type RegionRule = Rule<fn(&Start) -> Option<usize>, (Reason, Extent)>;

const TRACEBACK: &str = "Traceback (most recent call last)";
const IN_NOTEBOOK: &str = "  Traceback (most recent call last)";
const QUOTES: &str = "\"\"\"";

pub static REGION_RULES: &[RegionRule] = &[
    rule("notebook-traceback", IN_NOTEBOOK, (Crash, ToError), |start| {
        start.line.bytes.ends_with(IN_NOTEBOOK.as_bytes()).then_some(0)
    }),
    rule("traceback", TRACEBACK, (Crash, Traceback), |start| start.line.find(TRACEBACK)),
    rule("syntax-error", "  File \"towers.py\", line 2", (Rejection, Traceback), |start| {
        find(start.opening.strip_prefix(b"File \"")?, "\", line ").map(|_| 0)
    }),
    rule("failed-assertion", "AssertionError: Lists differ", (Rejection, ToResult), |start| {
        errors::is_failed_assertion(start.opening).then_some(0)
    }),
    rule("fatal-message", "Segmentation fault (core dumped)", (Crash, Frames), |start| {
        errors::fatal_message(&start.line)
    }),
    rule("panic", "thread 'main' panicked at src/main.rs:4:9:", (Crash, Traceback), |start| {
        errors::panic(&start.line)
    }),
    rule("named-error", "RangeError: Maximum call stack size", (Crash, Frames), |start| {
        errors::is_thrown(start.opening, start.later).then_some(0)
    }),
    rule("compiler-error", "towers.c:5:3: error: expected ';'", (Rejection, Frames), |start| {
        (start.compiler_message == Some(Rejection)).then_some(0)
    }),
    rule("compiler-message", "towers.c:5:3: warning: unused", (Tool, Frames), |start| {
        (start.compiler_message == Some(Tool)).then_some(0)
    }),
    rule("command", "$ python3 towers.py 3 A C", (Command, Line), |start| {
        tools::is_command(&start.line, start.opening).then_some(0)
    }),
    rule("tool-message", "Process returned 0 (0x0)", (Tool, Line), |start| {
        tools::message(&start.line, start.opening)
    }),
    rule("expected-text", "Expected:", (Quotation, ToResult), |start| {
        tools::starts_expectation(start.opening, start.later).then_some(0)
    }),
    rule("thoughts", "<think>", (Quotation, Thought), |start| {
        ThoughtTag::Opening.find_in(&start.line).map(|tag| tag.start)
    }),
    rule("fenced-program", "```python", (Quotation, Program), |start| {
        // Indented text after a fence may as well be output, after a closing one.
        let is_at_margin = start.later.first().is_some_and(u8::is_ascii_graphic);
        (is_fence(start.opening) && is_at_margin && code::is_program(start.later)).then_some(0)
    }),
    // `/*\` is a disk in some drawings.
    rule("block-comment", "/* It prints:", (Quotation, Between("/*", "*/")), |start| {
        start.comment("/*").filter(|_| start.line.find("\\").is_none())
    }),
    rule("docstring", QUOTES, (Quotation, Between(QUOTES, QUOTES)), |start| start.comment(QUOTES)),
    rule("single-quoted-docstring", "'''", (Quotation, Between("'''", "'''")), |start| {
        start.comment("'''")
    }),
    rule("haskell-comment", "{- It prints:", (Quotation, Between("{-", "-}")), |start| {
        (start.in_source && start.opens_with("{-")).then_some(0)
    }),
    rule("ml-comment", "(* It prints:", (Quotation, Between("(*", "*)")), |start| {
        (start.in_source && start.opens_with("(*")).then_some(0)
    }),
    rule("ruby-comment", "=begin", (Quotation, Between("=begin", "=end")), |start| {
        start.opens_with("=begin").then_some(0)
    }),
    rule("line-comment", "// Move disk 1 from A to C", (Quotation, Line), |start| {
        let is_comment =
            start.in_source && starts_with_any(start.opening, &["//", "-- ", ";", "%"]);
        (is_comment || code::is_commented_item(start.opening, start.later)).then_some(0)
    }),
];

/// The line that a rule looks at.
pub struct Start<'a> {
    line: SearchedLine<'a>,
    /// The line without its indentation, or nothing if this is the middle of a line.
    opening: &'a [u8],
    /// The text after the line.
    later: &'a [u8],
    /// Whether the text has a function's definition in it.
    in_source: bool,
    compiler_message: Option<Reason>,
}

impl<'a> Start<'a> {
    #[inline]
    pub fn new(line: &'a [u8], later: &'a [u8], is_mid_line: bool, in_source: bool) -> Self {
        let opening = if is_mid_line { &[][..] } else { line.trim_ascii_start() };
        let compiler_message = errors::compiler_message(opening);
        Self { line: SearchedLine::new(line), opening, later, in_source, compiler_message }
    }

    #[inline(always)]
    fn opens_with(&self, mark: &str) -> bool {
        self.opening.starts_with(mark.as_bytes())
    }

    /// Where a comment starts with this mark. In source code it may follow a statement.
    #[inline(always)]
    fn comment(&self, mark: &'static str) -> Option<usize> {
        if self.in_source { self.line.find(mark) } else { self.opens_with(mark).then_some(0) }
    }
}

/// How far a region goes after its first line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Line,
    /// From the first mark to the second.
    Between(&'static str, &'static str),
    /// Up to the tag that closes a model's thought. The output goes on in the same line.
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

impl Extent {
    /// If the text's first line belongs to the region: how many bytes do, and whether the region
    /// may go on after them. `is_first` says that the region starts on this line.
    pub fn take_line(self, text: &[u8], is_first: bool) -> Option<(usize, bool)> {
        let (line, length) = first_line(text);
        let inside_if = |is_inside: bool| is_inside.then_some((length, true));
        let is_command = || tools::is_command(&SearchedLine::new(line), line);
        match self {
            Line => Some((length, false)),
            Between(start, end) => {
                let mark = find(line, start).filter(|_| is_first);
                Some((length, find(&line[mark.map_or(0, |at| at + start.len())..], end).is_none()))
            }
            Thought => match ThoughtTag::Closing.find_in(&SearchedLine::new(line)) {
                Some(tag) if tag.end < line.len() => Some((tag.end, false)),
                tag => Some((length, tag.is_none())),
            },
            _ if is_first => Some((length, true)),
            Program => inside_if(code::is_code(line) && !is_fence(line)),
            Frames => inside_if(errors::is_frame(line, &text[length..])),
            Traceback if line.first().is_none_or(u8::is_ascii_whitespace) => Some((length, true)),
            // An assertion's message goes on over many lines, and has a rule of its own.
            Traceback => (!errors::is_failed_assertion(line)).then_some((length, false)),
            ToError => inside_if(!errors::names_error(line) && !is_command()),
            ToResult => inside_if(!tools::starts_result(line) && !is_command()),
        }
    }
}
