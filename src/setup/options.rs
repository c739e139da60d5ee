//! A puzzle as people state it.

use std::fmt;
use std::str::FromStr;

use crate::kernel::{Peg, Position, Rules, SetupError};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::{Message, OptionName};

/// A puzzle as options or a header state it. Whatever is left out has a default, or is inferred.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The number of disks in each run of the input.
    pub disks: Vec<u32>,
    /// The number of pegs.
    pub pegs: Option<u16>,
    /// The peg that the tower starts on; by default the first.
    pub from: Option<PegName>,
    /// The peg that it must reach; by default the last.
    pub to: Option<Target>,
    /// The pegs' names, in order.
    pub labels: Vec<String>,
    /// The start, if it is not a tower.
    pub start: Option<Placement>,
    /// The goal, if it is not a tower.
    pub goal: Option<Placement>,
    /// The routes allowed; by default all.
    pub rules: Option<Rules>,
}

impl Setup {
    /// The number of disks in each run, as given or implied. Empty if it has to be inferred.
    pub(crate) fn sizes(&self) -> Vec<u32> {
        let implied = self.positions().take(1).map(Placement::disks);
        if self.disks.is_empty() { implied.collect() } else { self.disks.clone() }
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &Placement> {
        self.start.iter().chain(&self.goal)
    }

    /// The letters of the positions that are written as letters.
    pub(super) fn letters(&self) -> impl Iterator<Item = char> {
        self.positions().flat_map(|position| match position {
            Placement::Letters(letters) => letters.chars(),
            Placement::Stacks(_) => "".chars(),
        })
    }

    pub(super) fn target(&self) -> Option<&PegName> {
        if let Some(Target::Peg(name)) = &self.to { Some(name) } else { None }
    }

    /// The labels that `from` and `to` mention.
    pub(crate) fn mentioned(&self) -> impl Iterator<Item = &str> {
        let names = self.from.iter().chain(self.target());
        names
            .filter_map(|name| if let PegName::Label(label) = name { Some(&**label) } else { None })
    }
}

/// An error in a [`Setup`]. Its message names options in backticks, as in `` `start` ``.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A value is not written as its option wants. The text says how it should be.
    #[error("{0}")]
    Syntax(String),
    /// There is no number of disks, or there are several where one is needed.
    #[error("give one number of disks with `disks`, or a position with `start`")]
    MissingSize,
    /// There are more disks than can be played.
    #[error("the limit is {MAX_DISKS_PLAYED} disks; more can only be counted")]
    TooManyDisks,
    /// Two options both give the start, or both give the goal.
    #[error("`{}` and `{}` both give the {}: keep one", .0.name(), .1.name(), .0.name())]
    Conflict(OptionName, OptionName),
    /// A position has this many disks, and another option says otherwise.
    #[error(
        "`disks`, `start` and `goal` must agree on the number of disks, and one position has {0}"
    )]
    DisksDiffer(u32),
    /// The options give these two numbers of pegs.
    #[error(
        "`pegs`, `labels` and the positions must agree on the number of pegs, but give {0} and {1}"
    )]
    PegsDiffer(usize, usize),
    /// The options do not fit the pegs' labels.
    #[error("{}", .0.cause)]
    Labels(Message),
    /// No such puzzle can exist.
    #[error(transparent)]
    Impossible(#[from] SetupError),
}

impl From<PuzzleError> for Message {
    fn from(error: PuzzleError) -> Self {
        if let PuzzleError::Labels(message) = error { message } else { error.to_string().into() }
    }
}

pub(super) fn invalid(advice: impl Into<String>) -> PuzzleError {
    PuzzleError::Syntax(advice.into())
}

/// A peg as a user names it: `C`, `left`, or `@2` for the second whatever it is called.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PegName {
    /// The peg with this label.
    Label(String),
    /// The peg in this place, counted from 1.
    Place(u16),
}

impl PegName {
    /// The peg by its place, whatever it is called.
    pub(crate) fn place_of(Peg(index): Peg) -> Self {
        Self::Place(index.saturating_add(1))
    }
}

impl FromStr for PegName {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let text = text.trim();
        match text.strip_prefix('@').map(str::parse) {
            Some(Ok(place @ 1..)) => Ok(Self::Place(place)),
            None if !text.is_empty() => Ok(Self::Label(text.into())),
            _ => Err(invalid("name a peg by its label, or by its place: @1, @2, ...")),
        }
    }
}

impl fmt::Display for PegName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Label(label) => f.write_str(label),
            Self::Place(place) => write!(f, "@{place}"),
        }
    }
}

/// Where the tower must end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// On this peg.
    Peg(PegName),
    /// On any peg but the one that it starts on: `any`.
    Any,
}

impl FromStr for Target {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        Ok(if text.trim().eq_ignore_ascii_case("any") {
            Self::Any
        } else {
            Self::Peg(text.parse()?)
        })
    }
}

/// A position as a user writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// `AAB`: each disk's peg, smallest disk first.
    Letters(String),
    /// `[[2,1],[3],[]]`: each peg's disks, bottom first.
    Stacks(Position),
}

impl Placement {
    pub(super) fn disks(&self) -> u32 {
        match self {
            Self::Letters(letters) => u32::try_from(letters.chars().count()).unwrap_or(u32::MAX),
            Self::Stacks(position) => position.disks(),
        }
    }
}

impl FromStr for Placement {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let text = text.trim();
        if text.chars().all(char::is_alphanumeric) {
            return Ok(Self::Letters(text.into()));
        }
        let advice = "write a position as AAB (each disk's peg, smallest disk first) or as \
                      [[2,1],[3],[]] (each peg's disks, bottom first)";
        let stacks: Vec<Vec<u32>> = serde_json::from_str(text).map_err(|_| invalid(advice))?;
        Ok(Self::Stacks(Position::from_stacks(&stacks)?))
    }
}

impl FromStr for Rules {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        [Self::Classic, Self::Adjacent, Self::Cyclic]
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| invalid("the rules are classic, adjacent or cyclic"))
    }
}

/// Parses a count. One that is too large for its type gives the type's maximum, so that the error
/// that follows names the limit.
pub fn whole_number<T: FromStr + num_traits::Bounded>(text: &str) -> Result<T, PuzzleError> {
    let text = text.trim();
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(invalid("give the count as a whole number, 0 or more"));
    }
    Ok(text.parse().unwrap_or_else(|_| T::max_value()))
}
