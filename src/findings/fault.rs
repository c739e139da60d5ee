//! Why a run is illegal, or cannot be judged.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::kernel::Violation;
use crate::remedy::{Message, OptionName, Remedy};
use crate::text::Excerpt;

/// The first thing that makes a run illegal or unreadable.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fault {
    /// What kind of thing it is.
    pub kind: FaultKind,
    /// The move's number, from 1, if the fault is a move or stands in place of one.
    #[serde(rename = "move")]
    pub move_number: Option<u64>,
    /// The line's number, from 1.
    pub line: Option<u64>,
    /// The rule that is broken, or the cause and its remedies as flags.
    pub message: String,
    /// The message without its remedies, for a front end that words those in its own way.
    #[serde(skip)]
    pub cause: String,
    /// The options that settle it, one remedy for each way to read the text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Remedy>,
    #[serde(skip)]
    pub(crate) excerpt: Option<Excerpt>,
    /// The name of the rule that refused the text, if one did.
    #[serde(skip)]
    pub(crate) rule: Option<&'static str>,
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        let (message, Message { cause, remedies }) = (message.with_flags(), message);
        let (move_number, line, excerpt, rule) = (None, None, None, None);
        Self { kind, move_number, line, message, cause, remedies, excerpt, rule }
    }

    /// Gives it its place in the text.
    pub(crate) fn at(self, excerpt: impl Into<Option<Excerpt>>) -> Self {
        let excerpt = excerpt.into();
        Self { line: excerpt.as_ref().map(|it| it.line), excerpt, ..self }
    }

    /// Names the rule that refused the text.
    pub(crate) fn by(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Adds a remedy, to the list and to the message.
    pub(crate) fn remedy(self, remedy: Remedy) -> Self {
        let message = Message { cause: self.cause, remedies: self.remedies }.remedy(remedy);
        let (message, Message { cause, remedies }) = (message.with_flags(), message);
        Self { message, cause, remedies, ..self }
    }

    /// Adds the remedy of giving this option, in this case.
    pub(crate) fn suggest(self, option: OptionName, case: &str) -> Self {
        self.remedy(Remedy::give(option).when(case))
    }
}

/// What is wrong. The first six make a run illegal, and the others unreadable.
// The doc comments of those six are what a teacher reads in the summary of a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(IntoStaticStr, strum::EnumMessage)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// A disk is put on a smaller one.
    LargerOnSmaller,
    /// A move starts from a peg without a disk.
    EmptyPeg,
    /// A move ends where it starts.
    SamePeg,
    /// A move names a disk that is not on top.
    WrongDisk,
    /// A move names a peg that the puzzle does not have.
    UnknownPeg,
    /// A move takes a route that the rules forbid.
    ForbiddenRoute,
    /// There is no move at all.
    NoMoves,
    /// A line is almost a move.
    MalformedMove,
    /// Two readings remain.
    Ambiguous,
    /// The file is not text, nor a document that can be read.
    UnsupportedFile,
    /// A stated limit was passed.
    Limit,
    /// There are fewer runs than sizes.
    MissingRun,
    /// There are more runs than sizes.
    ExtraRun,
}

impl FaultKind {
    /// The name that reports use.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl From<Violation> for FaultKind {
    fn from(violation: Violation) -> Self {
        match violation {
            Violation::LargerOnSmaller { .. } => Self::LargerOnSmaller,
            Violation::EmptyPeg => Self::EmptyPeg,
            Violation::SamePeg => Self::SamePeg,
            Violation::WrongDisk { .. } => Self::WrongDisk,
            Violation::UnknownPeg(_) => Self::UnknownPeg,
            Violation::ForbiddenRoute => Self::ForbiddenRoute,
        }
    }
}
