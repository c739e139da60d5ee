//! The kinds of mistake.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// A kind of mistake. Where several fit equally well, the first listed here is reported.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum DiagnosisKind {
    /// One more move follows a perfect solution.
    ExtraMoves,
    /// The tower goes to another peg.
    WrongTarget,
    /// The solution is for another number of disks.
    WrongDiskCount,
    /// Every move is right, but the last ones are missing.
    StoppedEarly,
    /// Each move is printed destination first.
    ReversedMoves,
    /// A call is given the wrong pegs, or the right ones in the wrong order.
    SwappedArguments,
    /// The move is not printed between the two recursive calls.
    MisplacedPrint,
    /// The recursion ends a level early or late, or does not return.
    BaseCase,
    /// Too many disks are parked.
    NaiveSplit,
    /// A peg is never used.
    UnusedPeg,
    /// The program crashed, or did not compile.
    Crashed,
    /// A call is left out.
    MissingCall,
    /// A call is given the wrong number of disks.
    WrongCallSize,
    /// A wrong or a fixed peg or disk is printed.
    WrongPrint,
    /// The program had to be stopped.
    Endless,
    /// The program prints the same for every size.
    HardCoded,
}

impl DiagnosisKind {
    /// The name used in reports.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
