//! The warnings, assumptions and skipped lines of a run.

use super::context::Context;
use crate::findings::{Note, NoteKind};
use crate::text::Excerpt;
use crate::transcript::aside::{Aside, Reason};
use crate::transcript::region::names_error;

/// What the reader noticed in one run.
#[derive(Clone, Debug, Default)]
pub struct RunNotes {
    pub warnings: Vec<Note>,
    pub assumptions: Vec<Note>,
    pub skipped_lines: u64,
    /// The skipped lines, if they were asked for.
    pub skipped: Vec<SkippedLine>,
    pub context: Context,
    pub crash: Option<Crash>,
    /// Whether a prompt follows the last move, which shows that the program got past it.
    pub ends_at_prompt: bool,
    /// The first line that has `undefined` or the like where the disk belongs.
    pub broken_disk: Option<u64>,
    /// The name of the rule that divides this run from the next, if there is a next.
    pub ending_rule: Option<&'static str>,
}

impl RunNotes {
    /// Adds the reader's notes to those on the run's puzzle.
    pub fn merge(&mut self, mut read: Self) {
        self.warnings.append(&mut read.warnings);
        self.assumptions.append(&mut read.assumptions);
        let Self { warnings, assumptions, .. } = std::mem::take(self);
        *self = Self { warnings, assumptions, ..read };
    }

    /// Only the first warning of a kind is kept: one slip in a loop repeats on every line.
    pub(super) fn warn(&mut self, kind: NoteKind, message: impl FnOnce() -> String) {
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            self.warnings.push(Note::new(kind, message()));
        }
    }

    pub(super) fn assume(&mut self, kind: NoteKind, message: impl Into<String>) {
        self.assumptions.push(Note::new(kind, message.into()));
    }
}

/// A line that was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkippedLine {
    pub excerpt: Excerpt,
    pub reason: Reason,
    pub rule: &'static str,
}

/// An error that a runtime, a compiler or a test reported.
#[derive(Clone, Debug)]
pub struct Crash {
    /// The line that says best what happened.
    pub excerpt: Excerpt,
    /// Whether the program was not run, or its output is not shown as it was printed.
    pub is_rejection: bool,
    /// Whether a command came after it, so that later moves are another try's.
    pub(super) is_superseded: bool,
}

impl Crash {
    /// Takes in one more line of an error's report. The first that names the error is kept.
    pub(super) fn add_line(crash: &mut Option<Self>, aside: &Aside, excerpt: impl Fn() -> Excerpt) {
        let is_named = |excerpt: &Excerpt| names_error(excerpt.quote().as_bytes());
        match crash {
            Some(known) if !known.is_superseded => {
                if !is_named(&known.excerpt) && is_named(&excerpt()) {
                    known.excerpt = excerpt();
                }
            }
            _ => {
                let is_rejection = aside.reason == Reason::Rejection;
                *crash = Some(Self { excerpt: excerpt(), is_rejection, is_superseded: false });
            }
        }
    }
}
