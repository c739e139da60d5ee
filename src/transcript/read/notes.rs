//! The warnings, assumptions and skipped lines of a run.

use super::context::Context;
use crate::findings::{Note, NoteKind};
use crate::text::Excerpt;
use crate::transcript::aside::Reason;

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

    /// Only the first warning of a kind is kept: one mistake in a loop repeats on every line.
    pub(super) fn warn(&mut self, kind: NoteKind, message: impl FnOnce() -> String) {
        if self.warnings.iter().all(|warning| warning.kind != kind) {
            self.warnings.push(Note::new(kind, message()));
        }
    }

    pub(super) fn warn_of_pegs(&mut self, line: u64, reason: Reason) {
        let message = || format!("line {line} names pegs, but was skipped as {}", reason.name());
        self.warn(NoteKind::SkippedPegs, message);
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
