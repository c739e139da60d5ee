//! Breadth-first search, for the puzzles that have no formula and to confirm those that have.
//!
//! It grows a ball from the start and one from the goal until they touch. Between towers, under the
//! classic rules, one ball of half the depth is enough: a shortest solution frees the largest disk
//! as soon as it can, moves it once, and ends with such a first half backwards.
//!
//! Nothing here knows a formula for a count, so it can vouch for them.

mod ball;
mod cache;
mod corridor;
mod forecast;
mod from_goal;
mod space;

use std::sync::Arc;

pub(super) use corridor::Corridor;
pub(super) use forecast::{excess, is_hopeless};
pub(super) use from_goal::distances;

use self::ball::Ball;
use self::space::{Block, Space};
use super::trip::{Trip, TripGoal};
use crate::{Peg, Rules};

/// The most positions that a search may hold. Room for four of them takes a byte.
///
/// On many pegs a search meets the same positions again and again. Those count too, so that a budget
/// limits time as well as memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Budget(pub u64);

impl Budget {
    /// Enough for a few seconds and at most about 256 MiB.
    pub const DEFAULT: Self = Self(640_000_000);

    /// The budget that fills about this much memory.
    pub(crate) const fn of_bytes(bytes: u64) -> Self {
        Self(bytes.saturating_mul(4))
    }

    /// About how much memory the budget fills.
    pub const fn bytes(self) -> u64 {
        self.0 / 4
    }

    fn half(self) -> Self {
        Self(self.0 / 2)
    }

    fn of_blocks(blocks: usize) -> Self {
        Self::of_bytes((blocks * size_of::<Block>()) as u64)
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// How many moves deep it is.
    pub depth: usize,
    /// How many positions it has found, symmetric ones counted once.
    pub positions: u64,
    /// How much of its budget it has used.
    pub spent: Budget,
}

impl Progress {
    pub(super) const NONE: Self = Self { depth: 0, positions: 0, spent: Budget(0) };

    fn of(balls: &[&Ball]) -> Self {
        Self {
            depth: balls.iter().map(|ball| ball.radius()).sum(),
            positions: balls.iter().map(|ball| ball.positions()).sum(),
            spent: Budget(balls.iter().map(|ball| ball.spent().0).sum()),
        }
    }
}

/// The length of a shortest path through the trip, unless the search will not fit.
pub(super) fn length(trip: &Trip, budget: Budget) -> Option<usize> {
    if is_hopeless(trip, budget) { None } else { from_goal::length(trip, budget) }
}

/// Every shortest path through the trip, unless the search will not fit.
pub(super) fn corridor(trip: &Trip, budget: Budget) -> Option<Arc<Corridor>> {
    let is_too_large = excess(trip, budget).is_some() || is_hopeless(trip, budget);
    if is_too_large { None } else { Corridor::shared(trip, budget) }
}

/// The space to search, and the real pegs that it pins: those that the goal tells apart.
fn board(trip: &Trip) -> Option<(Space, Vec<Peg>)> {
    let pegs = (0..trip.pegs).map(Peg);
    let pinned: Vec<_> = match &trip.target {
        _ if trip.rules != Rules::Classic => pegs.collect(),
        TripGoal::Placement(goal) => pegs.filter(|peg| goal.contains(peg)).collect(),
        TripGoal::AnyTower { except } => except.iter().copied().collect(),
    };
    Some((Space::new(trip.start.len(), trip.pegs, pinned.len(), trip.rules)?, pinned))
}
