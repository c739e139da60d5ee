//! The kinds of fault, which the reader and the checker share.

use serde::Serialize;

use crate::kernel::Violation;

/// What is wrong. The first six make a run illegal, and the others unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum FaultKind {
    /// A disk is put on a smaller one.
    LargerOnSmaller,
    /// A move leaves a peg that has no disk.
    EmptyPeg,
    /// A move ends where it starts.
    SamePeg,
    /// The disk that a move names is not the one on top.
    WrongDisk,
    /// The puzzle has no such peg.
    UnknownPeg,
    /// The rules do not allow a move between these pegs.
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
    pub const fn name(self) -> &'static str {
        match self {
            Self::LargerOnSmaller => "larger-on-smaller",
            Self::EmptyPeg => "empty-peg",
            Self::SamePeg => "same-peg",
            Self::WrongDisk => "wrong-disk",
            Self::UnknownPeg => "unknown-peg",
            Self::ForbiddenRoute => "forbidden-route",
            Self::NoMoves => "no-moves",
            Self::MalformedMove => "malformed-move",
            Self::Ambiguous => "ambiguous",
            Self::UnsupportedFile => "unsupported-file",
            Self::Limit => "limit",
            Self::MissingRun => "missing-run",
            Self::ExtraRun => "extra-run",
        }
    }
}

impl From<FaultKind> for &str {
    fn from(kind: FaultKind) -> Self {
        kind.name()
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
