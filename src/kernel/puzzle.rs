//! A start, a goal and the rules for getting there.

use super::{Peg, Position, Rules, SetupError};

/// What counts as finished.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Exactly this position.
    Position(Position),
    /// Any tower but the one that the puzzle starts with.
    AnyOtherTower,
}

impl Goal {
    /// The position, if just one will do.
    pub fn position(&self) -> Option<&Position> {
        match self {
            Self::Position(position) => Some(position),
            Self::AnyOtherTower => None,
        }
    }

    /// The peg, if that position is a tower.
    pub fn tower_peg(&self) -> Option<Peg> {
        self.position()?.tower_peg()
    }
}

/// A task whose start and goal fit the same board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Position,
    goal: Goal,
    rules: Rules,
}

impl Puzzle {
    /// A puzzle from any start to any goal.
    pub fn new(start: Position, goal: Goal, rules: Rules) -> Result<Self, SetupError> {
        match &goal {
            Goal::Position(end) if (end.disks(), end.pegs()) != (start.disks(), start.pegs()) => {
                Err(SetupError::SizeMismatch)
            }
            _ => Ok(Self { start, goal, rules }),
        }
    }

    /// The usual puzzle: a tower from the first peg to the last, by any route.
    pub fn classic(disks: u32, pegs: u16) -> Result<Self, SetupError> {
        let start = Position::tower(disks, pegs, Peg(0))?;
        let goal = Position::tower(disks, pegs, Peg(pegs - 1))?;
        Self::new(start, Goal::Position(goal), Rules::Classic)
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// What counts as finished.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The routes that disks may take.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of disks.
    pub fn disks(&self) -> u32 {
        self.start.disks()
    }

    /// The number of pegs.
    pub fn pegs(&self) -> u16 {
        self.start.pegs()
    }

    pub(super) fn is_goal(&self, position: &Position) -> bool {
        match &self.goal {
            Goal::Position(goal) => position == goal,
            Goal::AnyOtherTower => {
                self.disks() == 0 || (position.tower_peg().is_some() && *position != self.start)
            }
        }
    }
}
