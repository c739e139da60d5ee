//! The mistakes that a wrong answer can be made with.

use std::fmt;
use std::str::FromStr;

use crate::check::diagnosis::OF_MOVES;
use crate::error::Error;
use crate::findings::{DiagnosisKind, FaultKind};

/// What can be planted in a solution. `None` is legal moves that are not needed.
const PLANTED: [Option<FaultKind>; 8] = [
    None,
    Some(FaultKind::LargerOnSmaller),
    Some(FaultKind::EmptyPeg),
    Some(FaultKind::SamePeg),
    Some(FaultKind::WrongDisk),
    Some(FaultKind::UnknownPeg),
    Some(FaultKind::ForbiddenRoute),
    Some(FaultKind::MalformedMove),
];

/// A mistake, parsed from a name such as `swapped-arguments`, `extra-moves` or `empty-peg-last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake(pub(super) MistakeKind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeKind {
    /// What a program with this bug prints.
    Bug(DiagnosisKind),
    /// A solution with this fault, or else with extra moves.
    Planted(Option<FaultKind>, Place),
}

/// Where in a solution a fault is planted. It displays as the end of the mistake's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase", prefix = "-")]
pub enum Place {
    First,
    Middle,
    Last,
}

impl Mistake {
    /// Every mistake.
    pub fn all() -> impl Iterator<Item = Self> {
        let at_each_place = |fault| {
            [Place::First, Place::Middle, Place::Last].map(|at| MistakeKind::Planted(fault, at))
        };
        let planted = PLANTED.into_iter().flat_map(at_each_place);
        OF_MOVES.into_iter().map(MistakeKind::Bug).chain(planted).map(Self)
    }

    /// The fault that it plants, if any.
    pub(super) fn fault(self) -> Option<FaultKind> {
        if let MistakeKind::Planted(fault, _) = self.0 { fault } else { None }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.fault().map_or("extra-moves", FaultKind::name);
        match self.0 {
            MistakeKind::Bug(kind) => f.write_str(kind.name()),
            MistakeKind::Planted(_, Place::Middle) => f.write_str(name),
            MistakeKind::Planted(_, place) => write!(f, "{name}{place}"),
        }
    }
}

impl FromStr for Mistake {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let name = name.trim().to_ascii_lowercase();
        let found = Self::all().find(|it| it.to_string() == name.trim_end_matches("-middle"));
        found.ok_or_else(|| {
            let names: Vec<_> = Self::all().map(|mistake| mistake.to_string()).collect();
            Error::Syntax(format!("the mistakes are {}", names.join(", ")))
        })
    }
}
