//! A puzzle as people state it.

use std::fmt;
use std::str::FromStr;

use crate::kernel::{Peg, Position, Rules, SetupError};
use crate::remedy::Obstacle;

/// A puzzle as flags or a header state it. Whatever is left out has a default, or is inferred.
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
        let implied = self.start.as_ref().or(self.goal.as_ref()).map(Placement::disks);
        if self.disks.is_empty() { implied.into_iter().collect() } else { self.disks.clone() }
    }
}

/// Why a stated puzzle makes no sense. The message names the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PuzzleError(pub(crate) Obstacle);

impl PuzzleError {
    pub(crate) fn new(cause: String) -> Self {
        Self(cause.into())
    }
}

pub(super) fn refuse<T>(cause: String) -> Result<T, PuzzleError> {
    Err(PuzzleError::new(cause))
}

impl From<SetupError> for PuzzleError {
    fn from(error: SetupError) -> Self {
        Self::new(error.to_string())
    }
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
            _ => Err(PuzzleError("name a peg by its label, or by its place: @1, @2, ...".into())),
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
        if text.trim().eq_ignore_ascii_case("any") {
            Ok(Self::Any)
        } else {
            text.parse().map(Self::Peg)
        }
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
        let stacks: Vec<Vec<u32>> = serde_json::from_str(text).map_err(|_| {
            PuzzleError(
                "write a position as AAB (each disk's peg, smallest disk first) or as \
                 [[2,1],[3],[]] (each peg's disks, bottom first)"
                    .into(),
            )
        })?;
        Ok(Self::Stacks(Position::from_stacks(&stacks)?))
    }
}

impl FromStr for Rules {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        [Self::Classic, Self::Adjacent, Self::Cyclic]
            .into_iter()
            .find(|rules| rules.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| PuzzleError("the rules are classic, adjacent or cyclic".into()))
    }
}

/// A count. One too large for its type is the largest, so that the limit on it is what gets named.
pub fn whole_number<T: FromStr + num_traits::Bounded>(text: &str) -> Result<T, PuzzleError> {
    let text = text.trim();
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return refuse("give the count as a whole number, 0 or more".into());
    }
    Ok(text.parse().unwrap_or_else(|_| T::max_value()))
}
