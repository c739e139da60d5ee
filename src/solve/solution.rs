//! A solution as a stream of moves.

use num_bigint::BigUint;
use num_traits::Zero;

use super::search;
use super::trip::Trip;
use super::{Budget, Call, Strategy};
use crate::{Move, Peg, Puzzle};

/// Why no solution can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// No formula covers the puzzle, and the search ran out of budget.
    #[error("no formula covers this puzzle, and it is beyond the search limit of {} positions", .0.0)]
    BeyondSearchLimit(Budget),
    /// The naive strategy was asked of a puzzle that it says nothing about.
    #[error("on more than three pegs, the naive strategy only moves a tower, under classic rules")]
    NaiveNeedsTower,
}

/// The moves that solve a puzzle, each naming its disk. Memory grows with the disks, not the moves.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The calls still to make, the next one last.
    pending: Vec<Call>,
    total: BigUint,
}

impl Solution {
    /// The canonical solution for a tower, and a shortest one for any other puzzle.
    pub fn new(puzzle: &Puzzle, strategy: Strategy, budget: Budget) -> Result<Self, Unsolvable> {
        let trip = Trip::new(puzzle, puzzle.start());
        if let Some(call) = trip.as_call(strategy) {
            return Ok(call.into_iter());
        }
        let (total, mut pending) = match trip.on_three_pegs(|path| path.calls()) {
            Some(path) => path,
            None if trip.start.is_empty() => Default::default(),
            None if strategy == Strategy::Naive => return Err(Unsolvable::NaiveNeedsTower),
            None => {
                let path =
                    search::corridor(&trip, budget).and_then(|corridor| corridor.path(&trip));
                let path = path.ok_or(Unsolvable::BeyondSearchLimit(budget))?;
                (path.len().into(), path.into_iter().filter_map(Call::single).collect())
            }
        };
        pending.reverse();
        Ok(Self { pending, total })
    }

    /// The length of the whole solution, however much of it has been taken.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The calls still to make, in order. A fresh solution for a tower has exactly one.
    pub(crate) fn calls(&self) -> impl Iterator<Item = &Call> {
        self.pending.iter().rev().filter(|call| call.height() > 0)
    }

    /// Leaves out the next `moves` moves, or all that are left, without making them.
    pub fn jump(&mut self, moves: &BigUint) {
        let mut left = moves.clone();
        while let Some((_, moves)) = self.pop_within(&left) {
            left -= moves;
        }
    }

    /// Where the next `moves` moves leave the disks, which are placed so now.
    pub(crate) fn placement_after(mut self, mut placement: Vec<Peg>, moves: &BigUint) -> Vec<Peg> {
        let mut left = moves.clone();
        while let Some((call, moves)) = self.pop_within(&left) {
            let (smallest, largest) = call.disks().into_inner();
            placement[smallest as usize - 1..largest as usize].fill(call.target());
            left -= moves;
        }
        placement
    }

    /// Takes the largest whole call that comes next and makes 1 to `at_most` moves. `None` means
    /// that the solution has ended, or that `at_most` is 0.
    pub(crate) fn next_call(&mut self, at_most: u64) -> Option<Call> {
        self.pop_within(&at_most.into()).map(|(call, _)| call)
    }

    fn pop_within(&mut self, limit: &BigUint) -> Option<(Call, BigUint)> {
        if limit.is_zero() {
            return None;
        }
        loop {
            let call = self.pop()?;
            match call.moves_within(limit) {
                Some(moves) => return Some((call, moves)),
                None => call.push_children(&mut self.pending),
            }
        }
    }

    fn pop(&mut self) -> Option<Call> {
        std::iter::from_fn(|| self.pending.pop()).find(|call| call.height() > 0)
    }
}

impl Iterator for Solution {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        loop {
            let call = self.pop()?;
            match call.as_move() {
                Some(step) => return Some(step),
                None => call.push_children(&mut self.pending),
            }
        }
    }
}

impl IntoIterator for Call {
    type Item = Move;
    type IntoIter = Solution;

    fn into_iter(self) -> Solution {
        Solution { total: self.moves(), pending: vec![self] }
    }
}
