//! The kinds of mistake.

use serde::{Serialize, Serializer};

/// A kind of mistake. Where several fit equally well, the first listed here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub const fn name(self) -> &'static str {
        match self {
            Self::ExtraMoves => "extra-moves",
            Self::WrongTarget => "wrong-target",
            Self::WrongDiskCount => "wrong-disk-count",
            Self::StoppedEarly => "stopped-early",
            Self::ReversedMoves => "reversed-moves",
            Self::SwappedArguments => "swapped-arguments",
            Self::MisplacedPrint => "misplaced-print",
            Self::BaseCase => "base-case",
            Self::NaiveSplit => "naive-split",
            Self::UnusedPeg => "unused-peg",
            Self::Crashed => "crashed",
            Self::MissingCall => "missing-call",
            Self::WrongCallSize => "wrong-call-size",
            Self::WrongPrint => "wrong-print",
            Self::Endless => "endless",
            Self::HardCoded => "hard-coded",
        }
    }
}

impl Serialize for DiagnosisKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
