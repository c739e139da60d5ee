//! What is left to do between a position and the goal, and the closed forms for it.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::three_pegs::Path;
use super::{Call, Strategy};
use crate::{Goal, Peg, Position, Puzzle, Rules};

/// Where the disks must end.
#[derive(Clone, PartialEq)]
pub(super) enum TripGoal {
    /// Each disk on its peg, smallest first.
    Placement(Vec<Peg>),
    /// In a tower on any peg but this one.
    AnyTower { except: Option<Peg> },
}

/// The way from a position to a puzzle's goal.
#[derive(Clone, PartialEq)]
pub(super) struct Trip {
    pub(super) pegs: u16,
    pub(super) rules: Rules,
    /// Each disk's peg, smallest first.
    pub(super) start: Vec<Peg>,
    pub(super) target: TripGoal,
}

impl Call {
    /// The one call that solves the puzzle, if it is to move a tower and a recursion is known.
    pub fn solving(puzzle: &Puzzle) -> Option<Self> {
        Trip::new(puzzle, puzzle.start()).as_call(Strategy::FrameStewart)
    }
}

impl Trip {
    /// The trip with all its disks.
    pub(super) fn whole(puzzle: &Puzzle, from: &Position) -> Self {
        let target = match puzzle.goal() {
            Goal::Position(goal) => TripGoal::Placement(goal.placement()),
            Goal::AnyOtherTower => TripGoal::AnyTower { except: puzzle.start().tower_peg() },
        };
        Self { pegs: puzzle.pegs(), rules: puzzle.rules(), start: from.placement(), target }
    }

    /// The trip without the largest disks that are already home. No shortest path moves those.
    pub(super) fn new(puzzle: &Puzzle, from: &Position) -> Self {
        let mut trip = Self::whole(puzzle, from);
        // Where all pegs are alike, the best tower to build is the one on the largest disk.
        if let (TripGoal::AnyTower { except }, Some(&base)) = (&trip.target, trip.start.last())
            && *except != Some(base)
            && (trip.rules == Rules::Classic || tower_peg(&trip.start).is_some())
        {
            trip.target = TripGoal::Placement(vec![base; trip.start.len()]);
        }
        trip.settle_above(0);
        trip
    }

    /// Drops the largest disks that are home, but keeps at least `disks`.
    pub(super) fn settle_above(&mut self, disks: usize) {
        if let TripGoal::Placement(goal) = &mut self.target {
            while goal.len() > disks && goal.last() == self.start.last() {
                goal.pop();
                self.start.pop();
            }
        }
    }

    /// The pegs on which a tower of all the disks would finish the trip, the last first.
    pub(super) fn goal_towers(&self) -> Vec<Peg> {
        match &self.target {
            TripGoal::Placement(goal) => tower_peg(goal).into_iter().collect(),
            TripGoal::AnyTower { except } => {
                (0..self.pegs).rev().map(Peg).filter(|&peg| Some(peg) != *except).collect()
            }
        }
    }

    /// Every placement that finishes the trip.
    pub(super) fn goals(&self) -> Vec<Cow<'_, [Peg]>> {
        match &self.target {
            TripGoal::Placement(goal) => vec![goal.into()],
            TripGoal::AnyTower { .. } => {
                let tower = |peg| vec![peg; self.start.len()].into();
                self.goal_towers().into_iter().map(tower).collect()
            }
        }
    }

    /// The source, if the trip is to move a tower.
    pub(super) fn tower_to_tower(&self) -> Option<Peg> {
        if self.goal_towers().is_empty() { None } else { tower_peg(&self.start) }
    }

    /// The one call that makes the trip, if it is to move a tower and a recursion is known for that.
    pub(super) fn as_call(&self, strategy: Strategy) -> Option<Call> {
        let source = self.tower_to_tower()?;
        if self.rules != Rules::Classic && self.pegs > 3 {
            return None;
        }
        // A route that one disk may take is also the cheaper for a tower.
        let is_indirect = |&target: &Peg| !self.rules.allows(source, target, self.pegs);
        let target = self.goal_towers().into_iter().min_by_key(is_indirect)?;
        let call = Call::tower(self.start.len() as u32, self.pegs, source, target);
        Some(call.under(strategy, self.rules))
    }

    /// On three pegs: the length of a shortest path, and whatever `read` wants to know of it.
    pub(super) fn on_three_pegs<T>(
        &self,
        read: impl FnOnce(Path<'_>) -> T,
    ) -> Option<(BigUint, T)> {
        if self.pegs != 3 {
            return None;
        }
        let goals = self.goals();
        let paths = goals.iter().flat_map(|goal| Path::candidates(self.rules, &self.start, goal));
        let (moves, path) = paths.map(|path| (path.moves(), path)).min_by(|a, b| a.0.cmp(&b.0))?;
        Some((moves, read(path)))
    }
}

/// The peg that holds every disk, if there are disks and one does.
pub(super) fn tower_peg(placement: &[Peg]) -> Option<Peg> {
    placement.first().copied().filter(|&first| placement.iter().all(|&peg| peg == first))
}
