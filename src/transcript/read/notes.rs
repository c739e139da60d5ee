//! The warnings, assumptions and skipped lines of a run.

use super::context::{Context, TextKind};
use crate::findings::{Fault, FaultKind, Note, NoteKind, Skipped};
use crate::remedy::{Message, OptionName};
use crate::text::Excerpt;
use crate::transcript::layout::Wording;
use crate::transcript::learn::Learned;
use crate::transcript::skipped::Reason;

/// What the reader noticed in one run.
#[derive(Clone, Debug, Default)]
pub struct RunNotes {
    pub warnings: Vec<Note>,
    pub assumptions: Vec<Note>,
    pub skipped_lines: u64,
    /// The skipped lines, if they were asked for.
    pub skipped: Vec<Skipped>,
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

    pub(super) fn warn_of_broken_disk(&mut self, line: u64) {
        self.broken_disk.get_or_insert(line);
        self.warn(NoteKind::BrokenDisk, || {
            format!(
                "line {line} has a missing value or a placeholder where the disk's number belongs"
            )
        });
    }

    pub(super) fn warn_of_pegs(&mut self, line: u64, reason: Reason) {
        let message = || format!("line {line} names pegs, but was skipped as {reason}");
        self.warn(NoteKind::SkippedPegs, message);
    }

    /// Lists what reading by this layout assumes. `length` is the number of moves, if the run is cut
    /// by count, and `title` the words before its first move.
    pub(super) fn assume_layout(
        &mut self,
        learned: &Learned,
        length: Option<u64>,
        title: Option<&Excerpt>,
    ) {
        let mut assume = |kind, message: &str| self.assumptions.push(Note::new(kind, message));
        if learned.profile.has_shuffled_steps {
            assume(NoteKind::StepOrder, "the moves are made in the order of their step numbers");
        }
        if let Some(moves) = length {
            let message = format!("nothing separates the runs, so this one ends with move {moves}");
            assume(NoteKind::RunLength, &message);
        }
        if learned.layout.is_given() {
            return;
        }
        if let Some((text, line)) = title.map(|words| (words.quote(), words.line)) {
            let message =
                format!("`{text}` on line {line} is a prompt or a title, and a move follows it");
            assume(NoteKind::GluedPrompt, &message);
        }
        if learned.layout.wordings.iter().any(Wording::has_unread_disk) {
            let message = "the disks have names rather than numbers, and those are not checked";
            assume(NoteKind::UncheckedDisks, message);
        }
        if learned.layout.goes_round {
            let message =
                "the pegs stand in a circle, and right leads from the first to the second";
            assume(NoteKind::Direction, message);
        } else if learned.guesses_direction() {
            assume(NoteKind::Direction, "each move goes from its first peg to its second");
        }
    }

    /// The refusal of a run without moves, if a block in it was skipped as the expected output.
    pub fn only_expected_output(&self) -> Option<Fault> {
        let is_expected = |kind| matches!(kind, TextKind::Line { rule: "expected-text", .. });
        let heading = self.context.texts.iter().find(|text| is_expected(text.kind))?;
        let cause =
            "this block is the expected output, and no move stands outside it: add the answer";
        let message = Message::new(cause).suggest(OptionName::Lines, "if the block is the answer");
        Some(Fault::new(FaultKind::NoMoves, message).at(heading.excerpt.clone()))
    }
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
