//! Finding a minimum by exhaustive search alone.

use super::search::{self, Corridor};
use super::trip::Trip;
use super::{Budget, Progress};
use crate::{Puzzle, Referee, Solved};

/// The outcome of a search that left no shorter way untried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The kernel's word on the path that was found.
    pub solved: Solved,
    /// How far the search went.
    pub search: Progress,
}

/// Why a search gave no proof.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unproven {
    /// Smaller sizes show that the search will not fit, so it was not begun.
    #[error("the search will not fit")]
    TooLarge {
        /// Roughly the budget that it would take. It may be infinite.
        needs: f64,
    },
    /// The search cannot represent that many disks on that many pegs, whatever the budget.
    #[error("the search cannot represent this many disks on this many pegs")]
    TooManyDisks,
    /// The search ran out of budget.
    #[error("the search does not fit")]
    OutOfRoom,
    /// The kernel refused the path. That would be a bug in the search.
    #[error("the kernel rejected the path that the search found")]
    Rejected,
}

/// Finds the puzzle's minimum by breadth-first search, without any formula for it, and has the
/// kernel check a path of that length. `progress` is called after each layer.
pub fn prove(
    puzzle: &Puzzle,
    budget: Budget,
    mut progress: impl FnMut(Progress),
) -> Result<Proof, Unproven> {
    let trip = Trip::new(puzzle, puzzle.start());
    if let Some(needs) = search::excess(&trip, budget) {
        return Err(Unproven::TooLarge { needs });
    }
    let mut search = Progress::NONE;
    let mut referee = Referee::new(puzzle.clone());
    if !trip.start.is_empty() {
        if !Corridor::can_pack(&trip) {
            return Err(Unproven::TooManyDisks);
        }
        let mut note = |latest| {
            search = latest;
            progress(latest);
        };
        let corridor = Corridor::new(&trip, budget, &mut note).ok_or(Unproven::OutOfRoom)?;
        for step in corridor.path(&trip).ok_or(Unproven::Rejected)? {
            referee.play(step).map_err(|_| Unproven::Rejected)?;
        }
    }
    Ok(Proof { solved: referee.solved().ok_or(Unproven::Rejected)?, search })
}
