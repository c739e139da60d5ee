//! Blocks of lines that are no part of the program's answer: a traceback, a compiler's message, a
//! comment in source code, a test's expected text.
//!
//! They are recognised by their first line, and taken out before any wording is looked for. So no
//! line in one can be a move or a doubt.

mod code;
mod errors;
mod marks;
mod rules;
#[cfg(test)]
mod tests;
mod thoughts;
mod tools;

use std::ops::Range;

pub use code::{is_fence, is_program, starts_comment};
pub use errors::{is_end_of_input, names_error, says_what_failed};
pub use thoughts::{ThoughtTag, is_only_named};
pub use tools::is_source_code;

use self::errors::Severity;
use self::marks::{SearchedLine, find};
use self::rules::{Extent, REGION_RULES, RegionRule};
use super::aside::Reason;
use crate::text::lines::{first_line, line_ranges};

/// How far into a line the start of a region is looked for.
const REACH_BYTES: usize = 1 << 10;
/// How far into a text the end of a thought is looked for, if no tag opens it.
const UNOPENED_THOUGHT_BYTES: usize = 128 << 10;

/// The region that the text is in, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Regions {
    /// The place of its rule in the table.
    open: Option<usize>,
    has_started: bool,
}

/// What the start of a text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ahead {
    /// No region starts on this line.
    Output,
    /// A region starts after this many bytes, on the same line.
    OutputUpTo { at: usize, reason: Reason },
    /// This many bytes, a line or the rest of one, belong to a region.
    Region { rule: &'static str, reason: Reason, length: usize },
}

/// The line that a region's rule looks at.
pub struct Start<'a> {
    line: SearchedLine<'a>,
    /// The line without its indentation, or nothing if this is the middle of a line.
    opening: &'a [u8],
    /// The text after the line.
    later: &'a [u8],
    /// Whether the text has a function's definition in it.
    in_source: bool,
    severity: Option<Severity>,
}

impl<'a> Start<'a> {
    #[inline]
    fn new(line: &'a [u8], later: &'a [u8], is_mid_line: bool, in_source: bool) -> Self {
        let opening = if is_mid_line { &[][..] } else { line.trim_ascii_start() };
        let severity = errors::severity(opening);
        Self { line: SearchedLine::new(line), opening, later, in_source, severity }
    }
}

impl Regions {
    /// Says what `text` starts with, and moves past it if that is a region's line.
    pub fn step(&mut self, text: &[u8], is_mid_line: bool, in_source: bool) -> Ahead {
        if !self.has_started {
            *self = Self::at_start_of(text);
        }
        if let Some(place) = self.open {
            let rule = &REGION_RULES[place];
            let (line, length) = rule.outcome.extent.first_line(text);
            let membership = rule.outcome.extent.takes(line, &text[length..]);
            if membership != Membership::Inside {
                self.open = None;
            }
            if membership != Membership::Outside {
                return region(rule, length);
            }
        }
        let near = &text[..text.len().min(REACH_BYTES)];
        let (line, length) = first_line(near);
        let start = Start::new(line, &text[length..], is_mid_line, in_source);
        for (place, rule) in REGION_RULES.iter().enumerate() {
            let Some(at) = (rule.applies)(&start) else { continue };
            if !line[..at].trim_ascii().is_empty() {
                return Ahead::OutputUpTo { at, reason: rule.outcome.reason };
            }
            let (line, length) = rule.outcome.extent.first_line(text);
            if !rule.outcome.extent.ends_on_first(line) {
                self.open = Some(place);
            }
            return region(rule, length);
        }
        Ahead::Output
    }

    /// A text whose first tag closes a thought starts inside that thought.
    fn at_start_of(text: &[u8]) -> Self {
        let first = ThoughtTag::all_in(&text[..text.len().min(UNOPENED_THOUGHT_BYTES)]).next();
        let thought = REGION_RULES.iter().position(|rule| rule.outcome.extent == Extent::Thought);
        let open = thought.filter(|_| matches!(first, Some((_, ThoughtTag::Closing))));
        Self { open, has_started: true }
    }

    /// What closes the open region, if it is one that has to be closed.
    pub fn missing_end(self) -> Option<&'static str> {
        match REGION_RULES[self.open?].outcome.extent {
            Extent::Between(_, end) => Some(end),
            Extent::Thought => Some("</think>"),
            _ => None,
        }
    }
}

/// The bytes from each shell command or notebook cell to the next, and those before the first.
pub fn cells(text: &[u8]) -> Vec<Range<usize>> {
    let is_command =
        |line: &[u8]| tools::is_command(&SearchedLine::new(line), line.trim_ascii_start());
    let commands =
        line_ranges(text, 0..text.len()).skip(1).filter(|it| is_command(&text[it.clone()]));
    let bounds: Vec<_> =
        [0].into_iter().chain(commands.map(|it| it.start)).chain([text.len()]).collect();
    bounds.array_windows().map(|&[start, end]| start..end).collect()
}

fn region(rule: &RegionRule, length: usize) -> Ahead {
    Ahead::Region { rule: rule.name, reason: rule.outcome.reason, length }
}

fn closes_thought(line: &[u8]) -> bool {
    ThoughtTag::Closing.find_in(&SearchedLine::new(line)).is_some()
}

/// Whether a line belongs to the region above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Membership {
    Inside,
    Last,
    Outside,
}

impl Extent {
    /// The text's first line and its length. After a thought, the output goes on in the same line.
    fn first_line(self, text: &[u8]) -> (&[u8], usize) {
        let (line, length) = first_line(text);
        if self == Self::Thought
            && let Some(tag) = ThoughtTag::Closing.find_in(&SearchedLine::new(line))
            && tag.end < line.len()
        {
            return (&line[..tag.end], tag.end);
        }
        (line, length)
    }

    fn ends_on_first(self, line: &[u8]) -> bool {
        match self {
            Self::Line => true,
            Self::Thought => closes_thought(line),
            Self::Between(start, end) => {
                let after_start = find(line, start).map_or(0, |at| at + start.len());
                find(&line[after_start..], end).is_some()
            }
            _ => false,
        }
    }

    fn takes(self, line: &[u8], later: &[u8]) -> Membership {
        let is_indented = line.first().is_some_and(u8::is_ascii_whitespace);
        let is_command = || tools::is_command(&SearchedLine::new(line), line);
        match self {
            Self::Between(_, end) if find(line, end).is_some() => Membership::Last,
            Self::Thought if closes_thought(line) => Membership::Last,
            Self::Between(..) | Self::Thought => Membership::Inside,
            Self::Program if code::is_code(line) && !is_fence(line) => Membership::Inside,
            Self::Frames if errors::is_frame(line, later) => Membership::Inside,
            Self::Traceback if is_indented || line.is_empty() => Membership::Inside,
            // An assertion's message goes on over many lines, and has a rule of its own.
            Self::Traceback if errors::is_failed_assertion(line) => Membership::Outside,
            Self::Traceback => Membership::Last,
            Self::ToError if names_error(line) => Membership::Outside,
            Self::ToResult if tools::starts_result(line) => Membership::Outside,
            Self::ToError | Self::ToResult if !is_command() => Membership::Inside,
            _ => Membership::Outside,
        }
    }
}
