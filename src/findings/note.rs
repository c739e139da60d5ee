//! Assumptions and warnings.

use serde::{Deserialize, Serialize};

use crate::remedy::{Message, Remedy};

/// An assumption or a warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Note {
    /// What it is about.
    pub kind: NoteKind,
    /// What was assumed or found, in words.
    pub message: String,
    /// The message without its remedies.
    #[serde(skip)]
    pub(crate) cause: String,
    /// The options that replace what was assumed, if it mattered to the verdict.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Remedy>,
}

impl Note {
    pub(crate) fn new(kind: NoteKind, matter: impl Into<Message>) -> Self {
        let matter = matter.into();
        Self { kind, message: matter.with_flags(), cause: matter.cause, remedies: matter.remedies }
    }

    /// Whether it says that the moves are a solution for another start or goal than the default.
    pub(crate) fn is_default_end(&self) -> bool {
        matches!(self.kind, NoteKind::DefaultGoal | NoteKind::DefaultStart)
    }
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum NoteKind {
    /// Assumed: the numbers of disks and pegs, from the moves.
    InferredPuzzle,
    /// Assumed: the puzzle that the transcript's header states.
    HeaderPuzzle,
    /// Assumed: the start peg, among labels that give no order.
    StartPeg,
    /// Assumed: whether the pegs are numbered from 0 or from 1.
    PegNumbers,
    /// Assumed: that the disks are numbered from 0.
    DisksFromZero,
    /// Assumed: that disks with names rather than numbers are named rightly.
    UncheckedDisks,
    /// Assumed: that the first of two pegs is the one that the disk leaves, or which way is left.
    Direction,
    /// Assumed: that unknown words before the first move, on its line, are a prompt.
    GluedPrompt,
    /// Assumed: that the first board shows the position after the first move.
    UnseenFirstBoard,
    /// Warning: a stated total is not the number of moves.
    WrongTotal,
    /// Warning: a step number is out of sequence.
    WrongStep,
    /// Warning: a line among the moves names pegs, and was skipped.
    SkippedPegs,
    /// Warning: a number stands alone among the moves.
    LoneNumber,
    /// Warning: flags overrode a header that says something else.
    HeaderIgnored,
    /// Assumed: that it is no mistake that the solution is shorter than the best one known.
    BeatsBestKnown,
    /// Assumed: the goal peg. None was stated, and the moves are a solution for another.
    DefaultGoal,
    /// Assumed: the start peg. None was stated, and the moves are a solution for another.
    DefaultStart,
    /// Assumed: that line numbers count the lines of the text that a document shows.
    ExtractedText,
    /// Assumed: that a solver's moves are made in the order of their step numbers.
    StepOrder,
    /// Warning: the output shows a crash, which is not why the run ended as it did.
    Crashed,
    /// Warning: a printed board is not the position.
    WrongBoard,
    /// Warning: `undefined`, `None`, `%d` or the like stands where the disk belongs.
    BrokenDisk,
    /// Warning: the program had to be stopped, after an illegal move.
    Endless,
    /// Assumed: where a run ends that nothing separates from the next.
    RunLength,
    /// Assumed: how a program is given the number of disks.
    SizeGiven,
    /// Assumed: the goal peg. None was stated, and a program takes every tower to this one.
    OwnGoal,
}
