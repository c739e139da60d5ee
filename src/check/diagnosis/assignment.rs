//! The textbook exercise: a tower to be moved under the classic rules.

use num_bigint::BigUint;

use crate::solve::Call;
use crate::{Goal, Peg, Puzzle, Rules};

/// How many goal pegs are tried, from the last.
const GOALS_TRIED: usize = 4;
/// How many disks too many a program is suspected of moving.
const MOST_EXTRA_DISKS: u32 = 64;

/// What a program set out to do.
pub struct Assignment {
    pub disks: u32,
    pub pegs: u16,
    pub source: Peg,
    pub target: Peg,
    /// Whether a tower on the target solves the puzzle.
    pub is_asked_for: bool,
}

impl Assignment {
    /// One for each peg that a program may aim for, with those that solve the puzzle first. There
    /// are none if the puzzle is not the textbook exercise.
    pub fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        let (Some(source), Rules::Classic) = (puzzle.start().tower_peg(), puzzle.rules()) else {
            return Vec::new();
        };
        let goal = match puzzle.goal() {
            Goal::AnyOtherTower => None,
            Goal::Position(goal) => match goal.tower_peg() {
                Some(peg) if peg != source => Some(peg),
                _ => return Vec::new(),
            },
        };
        let others = (0..pegs).rev().map(Peg).filter(|&peg| peg != source && Some(peg) != goal);
        let assignment = |target| {
            let is_asked_for = goal.is_none_or(|goal| goal == target);
            Self { disks, pegs, source, target, is_asked_for }
        };
        goal.into_iter().chain(others).take(GOALS_TRIED).map(assignment).collect()
    }

    pub fn solution(&self) -> Call {
        self.with_disks(self.disks)
    }

    pub fn with_disks(&self, disks: u32) -> Call {
        Call::tower(disks, self.pegs, self.source, self.target)
    }

    /// One disk more or fewer, and whatever number the count of `claimed` moves suggests.
    pub fn miscounts(&self, claimed: Option<u64>) -> Vec<u32> {
        let mut counts = vec![self.disks - 1, self.disks + 1];
        if let Some(claimed) = claimed.map(BigUint::from) {
            let all: Vec<_> = (1..=self.disks + MOST_EXTRA_DISKS).collect();
            let fitting = all.binary_search_by(|&n| self.with_disks(n).moves().cmp(&claimed));
            counts.extend(fitting.map(|index| all[index]));
        }
        counts.retain(|&disks| disks != 0 && disks != self.disks);
        counts
    }
}
