//! The fewest moves that solve a puzzle, and how sure that is.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::trip::Trip;
use super::{Budget, Strategy, search};
use crate::Puzzle;

/// Why a count is held to be the minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Basis {
    /// By a theorem, or by exhaustive search.
    Proven,
    /// The Frame–Stewart count, where it is only conjectured to be the minimum.
    BestKnown,
}

impl Basis {
    /// The name used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Proven => "proven",
            Self::BestKnown => "best-known",
        }
    }

    /// How sure it is that the Frame–Stewart count is a tower's minimum.
    ///
    /// Before the largest disk first moves, at most k − 2 others have moved only once, and likewise
    /// after its last move. That settles towers of up to k(k − 1)/2 disks on k pegs.
    pub(crate) fn of_tower(disks: usize, pegs: u16) -> Self {
        let proven_up_to = match usize::from(pegs) {
            3 | 4 => usize::MAX,
            // tests/spec/searches.py searches each tower that these two add to the low ones.
            5 => 17,
            6 => 16,
            pegs => pegs * (pegs - 1) / 2,
        };
        if disks <= proven_up_to { Self::Proven } else { Self::BestKnown }
    }
}

/// The fewest moves that solve a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimum {
    /// How many.
    pub moves: BigUint,
    /// How sure that is.
    pub basis: Basis,
}

impl Minimum {
    fn proven(moves: impl Into<BigUint>) -> Self {
        Self { moves: moves.into(), basis: Basis::Proven }
    }

    /// The count, unless it is only the best known.
    pub(crate) fn exact(self) -> Option<BigUint> {
        (self.basis == Basis::Proven).then_some(self.moves)
    }

    pub(super) fn by_formula(trip: &Trip) -> Option<Self> {
        if trip.start.is_empty() {
            return Some(Self::proven(0u32));
        }
        if let Some(call) = trip.as_call(Strategy::FrameStewart) {
            let basis = Basis::of_tower(trip.start.len(), trip.pegs);
            return Some(Self { moves: call.moves(), basis });
        }
        trip.on_three_pegs(|_| ()).map(|(moves, ())| Self::proven(moves))
    }
}

/// The puzzle's minimum, or `None` if it needs a search that the budget does not cover.
pub fn minimum(puzzle: &Puzzle, budget: Budget) -> Option<Minimum> {
    let trip = Trip::new(puzzle, puzzle.start());
    Minimum::by_formula(&trip).or_else(|| search::length(&trip, budget).map(Minimum::proven))
}

/// The puzzle's minimum, or `None` if it needs a search.
pub fn formula_minimum(puzzle: &Puzzle) -> Option<Minimum> {
    Minimum::by_formula(&Trip::new(puzzle, puzzle.start()))
}
