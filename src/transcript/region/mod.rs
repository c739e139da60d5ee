//! Blocks of lines that are no part of the program's answer: a traceback, a compiler's message, a
//! comment in source code, a test's expected text.
//!
//! They are recognised by their first line, and taken out before any wording is looked for. So no
//! line in one is read as a move, or refused.

mod code;
mod errors;
mod rules;
mod search;
#[cfg(test)]
mod tests;
mod thoughts;
mod tools;

use std::ops::Range;

pub use code::{comment_length, is_fence, is_program, is_source_code};
pub use errors::{is_end_of_input, names_error, says_what_failed};
pub use thoughts::{ThoughtTag, is_only_named};

use self::rules::{Extent, REGION_RULES, Start};
use self::search::SearchedLine;
use super::skipped::Reason;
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
pub enum RegionMatch {
    /// No region starts on this line.
    Output,
    /// A region starts after this many bytes, on the same line.
    OutputUpTo { at: usize, reason: Reason },
    /// This many bytes, a line or the rest of one, belong to a region.
    Region { rule: &'static str, reason: Reason, length: usize },
}

impl Regions {
    /// Says what `text` starts with, and moves past it if that is a region's line.
    pub fn step(&mut self, text: &[u8], is_mid_line: bool, in_source: bool) -> RegionMatch {
        if !std::mem::replace(&mut self.has_started, true) {
            // A text whose first tag closes a thought starts inside that thought.
            let first = ThoughtTag::all_in(&text[..text.len().min(UNOPENED_THOUGHT_BYTES)]).next();
            let thought = REGION_RULES.iter().position(|rule| rule.outcome.1 == Extent::Thought);
            self.open = thought.filter(|_| matches!(first, Some((_, ThoughtTag::Closing))));
        }
        if let Some(line) = self.open.take().and_then(|open| self.take_line(open, text, false)) {
            return line;
        }
        let (line, length) = first_line(&text[..text.len().min(REACH_BYTES)]);
        let start = Start::new(line, &text[length..], is_mid_line, in_source);
        for (place, rule) in REGION_RULES.iter().enumerate() {
            let Some(at) = (rule.applies)(&start) else { continue };
            if !line[..at].trim_ascii().is_empty() {
                return RegionMatch::OutputUpTo { at, reason: rule.outcome.0 };
            }
            return self.take_line(place, text, true).unwrap_or(RegionMatch::Output);
        }
        RegionMatch::Output
    }

    /// The text's first line, if it belongs to the region of the rule at this place in the table.
    fn take_line(&mut self, place: usize, text: &[u8], is_first: bool) -> Option<RegionMatch> {
        let (rule, (reason, extent)) = (REGION_RULES[place].name, REGION_RULES[place].outcome);
        let (length, goes_on) = extent.take_line(text, is_first)?;
        self.open = goes_on.then_some(place);
        Some(RegionMatch::Region { rule, reason, length })
    }

    /// What closes the open region, if it is one that has to be closed.
    pub fn missing_end(self) -> Option<&'static str> {
        match REGION_RULES[self.open?].outcome.1 {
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
