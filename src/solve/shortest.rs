//! Whether an attempt is still on a shortest path.

use std::sync::Arc;

use num_bigint::BigUint;

use super::search::{self, Corridor};
use super::trip::Trip;
use super::{Budget, distance, formula_minimum, legal_moves};
use crate::{Move, Peg, Position, Puzzle};

/// All of a puzzle's shortest solutions.
pub(crate) struct ShortestPaths<'a> {
    puzzle: &'a Puzzle,
    length: BigUint,
    /// Three pegs need none.
    searched: Option<Searched>,
}

struct Searched {
    corridor: Arc<Corridor>,
    /// The pegs of the largest disks, which the corridor leaves out because they never move.
    settled: Vec<Peg>,
}

impl<'a> ShortestPaths<'a> {
    /// `None` if they take a search that the budget does not cover.
    pub(crate) fn new(puzzle: &'a Puzzle, budget: Budget) -> Option<Self> {
        let trip = Trip::new(puzzle, puzzle.start());
        if trip.pegs == 3 || trip.start.is_empty() {
            return Some(Self { puzzle, length: formula_minimum(puzzle)?.moves, searched: None });
        }
        let corridor = search::corridor(&trip, budget)?;
        let settled = puzzle.start().placement().split_off(trip.start.len());
        let length = corridor.length().into();
        Some(Self { puzzle, length, searched: Some(Searched { corridor, settled }) })
    }

    /// Whether the position, which legal moves have reached, is on one of them after `moves` moves.
    pub(crate) fn pass(&self, moves: u64, position: &Position) -> bool {
        let Some(Searched { corridor, settled }) = &self.searched else {
            let left = distance(self.puzzle, position, Budget(0));
            return left.is_some_and(|left| left + moves == self.length);
        };
        let placement = position.placement();
        let moving = placement.strip_suffix(settled.as_slice()).zip(moves.try_into().ok());
        moving.is_some_and(|(moving, step)| corridor.contains(step, moving))
    }

    /// A move that follows one of them from the position that `moves` moves have reached.
    pub(crate) fn next_move(&self, moves: u64, position: &Position) -> Option<Move> {
        let mut options = legal_moves(position, self.puzzle.rules());
        options.find(|(_, after)| self.pass(moves + 1, after)).map(|(step, _)| step)
    }

    /// How many moves are lost by straying to `after`, one move on from a position that passes.
    pub(crate) fn cost(&self, moves: u64, after: &Position, budget: Budget) -> Option<BigUint> {
        // A sidestep and a step back are the usual slips, and need no second search.
        if self.next_move(moves, after).is_some() {
            return Some(1u32.into());
        } else if moves.checked_sub(1).is_some_and(|earlier| self.pass(earlier, after)) {
            return Some(2u32.into());
        }
        Some(distance(self.puzzle, after, budget)? + moves + 1u32 - &self.length)
    }
}
