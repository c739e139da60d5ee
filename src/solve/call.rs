//! One call of the recursion that gives the canonical solution.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Strategy, tower_cost};
use crate::{Disk, Move, Peg, Rules};

/// The job of moving some consecutive disks from one peg to another. Equal calls make equal moves,
/// which iterating over a call yields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Call {
    /// How many smaller disks are parked out of the way.
    above: u32,
    height: u32,
    source: Peg,
    spares: Vec<Peg>,
    target: Peg,
    strategy: Strategy,
    /// Only ever restricted on three pegs.
    rules: Rules,
}

impl Call {
    pub(crate) fn new(above: u32, height: u32, source: Peg, spares: Vec<Peg>, target: Peg) -> Self {
        let (strategy, rules) = Default::default();
        Self { above, height, source, spares, target, strategy, rules }
    }

    /// The smallest `height` disks, with every other peg as a spare.
    pub(crate) fn tower(height: u32, pegs: u16, source: Peg, target: Peg) -> Self {
        let spares = (0..pegs).map(Peg).filter(|&peg| peg != source && peg != target);
        Self::new(0, height, source, spares.collect(), target)
    }

    /// The call that makes just this move, if it names its disk.
    pub(super) fn single(step: Move) -> Option<Self> {
        Some(Self::new(step.disk?.number() - 1, 1, step.from, Vec::new(), step.to))
    }

    pub(crate) fn under(self, strategy: Strategy, rules: Rules) -> Self {
        Self { strategy, rules, ..self }
    }

    /// The numbers of the disks to move. The range may be empty.
    pub fn disks(&self) -> RangeInclusive<u32> {
        self.above + 1..=self.above + self.height
    }

    /// How many disks there are to move.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The peg that the disks leave.
    pub fn source(&self) -> Peg {
        self.source
    }

    /// The other pegs that they may use. The smaller disks are parked on the first.
    pub fn spares(&self) -> &[Peg] {
        &self.spares
    }

    /// The peg that they go to.
    pub fn target(&self) -> Peg {
        self.target
    }

    /// How many of the largest disks are carried while the others are parked.
    pub fn split(&self) -> u32 {
        self.strategy.split(self.height, self.spares.len() as u32)
    }

    /// How many moves the call makes.
    pub fn moves(&self) -> BigUint {
        match self.rules {
            Rules::Classic => self.strategy.count(self.height, self.spares.len() as u32),
            rules => tower_cost::of_all(rules, &[(self.height, self.is_direct())]),
        }
    }

    /// How many moves the call makes, unless that is more than `limit`.
    pub(super) fn moves_within(&self, limit: &BigUint) -> Option<BigUint> {
        // A million-bit count is too dear to work out at each of a million levels.
        let spares = self.spares.len().max(1) as u64;
        let is_exponential = spares == 1 || self.strategy == Strategy::Naive;
        if is_exponential && u64::from(self.height) / spares > limit.bits() {
            return None;
        }
        Some(self.moves()).filter(|moves| moves <= limit)
    }

    /// How many moves are left once the call has reached this placement, if it ever does. For the
    /// classic rules only.
    pub(super) fn moves_left_at(mut self, placement: &[Peg]) -> Option<BigUint> {
        let all_on = |call: &Self, peg| {
            placement[call.above as usize..][..call.height as usize].iter().all(|&on| on == peg)
        };
        let mut left = BigUint::ZERO;
        while !all_on(&self, self.target) {
            if all_on(&self, self.source) {
                return Some(left + self.moves());
            }
            let [park, carry, back] = self.children().try_into().ok()?;
            self = if all_on(&carry, carry.target) {
                back
            } else if all_on(&park, park.target) {
                left += back.moves();
                carry
            } else if all_on(&carry, carry.source) {
                left += carry.moves() + back.moves();
                park
            } else {
                return None;
            };
        }
        Some(left)
    }

    /// The move, if the call is a single one.
    pub fn as_move(&self) -> Option<Move> {
        let is_single = self.height == 1 && self.is_direct();
        is_single.then(|| Move {
            from: self.source,
            to: self.target,
            disk: Disk::new(self.above + 1),
        })
    }

    /// The calls that this one makes, in order: park, carry, bring back. Where the rules forbid the
    /// route there are five, since the largest disk stops on the way. Some may have no disks. A
    /// single move, or a call without disks, makes none.
    pub fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        if self.height > 0 && self.as_move().is_none() {
            self.push_children(&mut children);
            children.reverse();
        }
        children
    }

    /// Pushes the children so that the first is on top.
    pub(super) fn push_children(&self, stack: &mut Vec<Self>) {
        let Some((&park, others)) = self.spares.split_first() else { return };
        let Self { above, height, source, target, .. } = *self;
        let parked = height - self.split();
        let small =
            |source, spares, target| Self { height: parked, source, spares, target, ..*self };
        let large = |source, target| {
            let (above, height) = (above + parked, height - parked);
            Self { above, height, source, spares: others.to_vec(), target, ..*self }
        };
        if self.is_direct() {
            stack.extend([
                small(park, [&[source], others].concat(), target),
                large(source, target),
                small(source, [others, &[target]].concat(), park),
            ]);
        } else {
            stack.extend([
                small(source, vec![park], target),
                large(park, target),
                small(target, vec![park], source),
                large(source, park),
                small(source, vec![park], target),
            ]);
        }
    }

    fn is_direct(&self) -> bool {
        self.rules.allows(self.source, self.target, 3)
    }
}
