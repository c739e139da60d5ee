//! The records that a text is cut into.

use std::ops::Range;

use super::board::Board;
use super::refusal::Malformed;
use super::skipped::Skipped;
use crate::setup::Comment;
use crate::text::Name;

/// A piece of the text, and what it is.
#[derive(Clone, Debug)]
pub struct Record {
    pub content: Content,
    /// Its bytes in the text that was scanned.
    pub span: Range<usize>,
}

impl Record {
    /// The step number, if this is a move with one.
    pub(super) fn step(&self) -> Option<i64> {
        match &self.content {
            Content::Move(ParsedMove { step: Some(step), .. }) => Some(step.number),
            _ => None,
        }
    }

    pub(super) fn shift(&mut self, by: usize) {
        let shift = |span: &mut Range<usize>| *span = span.start + by..span.end + by;
        shift(&mut self.span);
        if let Content::Move(ParsedMove { step, unread, .. }) = &mut self.content {
            step.iter_mut().map(|step| &mut step.span).chain(unread).for_each(shift);
        }
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    Move(ParsedMove),
    Board(Board),
    Comment(Comment),
    /// Words before a move on its line. `is_prompt` says that they are known to be a prompt's.
    Prefix {
        is_prompt: bool,
    },
    Skipped(Skipped),
    /// With the name of the rule.
    Malformed(Malformed, &'static str),
}

/// A move as the text has it.
#[derive(Clone, Debug)]
pub struct ParsedMove {
    pub from: Option<Place>,
    pub to: Place,
    pub disk: Option<i64>,
    pub step: Option<Step>,
    /// The bytes of times and other numbers on its line that would mean the same with other digits.
    pub unread: Vec<Range<usize>>,
    /// Whether `undefined`, `%d` or the like stands where the disk belongs.
    pub has_broken_disk: bool,
    /// Whether words follow it on its line that are no part of the wording.
    pub has_remark: bool,
}

/// Where a disk comes from or goes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Peg(Name),
    /// On top of the disk with this number, as planners say it.
    OnDisk(i64),
    /// The next peg to the left or to the right, round a circle.
    Left,
    Right,
}

impl Place {
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Peg(name) => Some(name),
            _ => None,
        }
    }
}

impl ParsedMove {
    /// The label of the peg that it leaves, if it names one.
    pub fn source(&self) -> Option<&Name> {
        self.from.as_ref()?.name()
    }

    /// Whether the same text is the same move in any position.
    pub fn names_both_pegs(&self) -> bool {
        self.source().is_some() && self.to.name().is_some()
    }
}

/// A move's stated number.
#[derive(Clone, Debug)]
pub struct Step {
    pub number: i64,
    pub span: Range<usize>,
    /// Whether going back to the first number starts a new run.
    pub restarts: bool,
}
