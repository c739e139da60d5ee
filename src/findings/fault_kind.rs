//! The kinds of fault, which the reader and the checker share.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::kernel::Violation;

/// What is wrong. The first six make a run illegal, and the others unreadable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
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
