//! A solution, or a stretch of one, as a transcript.

use std::io::{self, Write};
use std::str::FromStr;

use num_bigint::BigUint;

use super::blocks;
use super::form::Form;
use crate::remedy::Obstacle;
use crate::setup::Stated;
use crate::solve::{Budget, Solution, Strategy, Unsolvable};

/// A solution to be written, whole or in part.
#[derive(Clone, Debug)]
pub struct SolutionText {
    stated: Stated,
    solution: Solution,
    /// The number of the next move, from 1.
    first_step: BigUint,
    count: BigUint,
}

impl SolutionText {
    /// Solves the puzzle.
    ///
    /// # Errors
    ///
    /// As for [`Solution::new`].
    pub fn new(stated: Stated, strategy: Strategy, budget: Budget) -> Result<Self, Unsolvable> {
        let solution = Solution::new(&stated.puzzle, strategy, budget)?;
        Ok(Self { count: solution.total().clone(), first_step: 1u8.into(), stated, solution })
    }

    /// Leaves out the first moves, without making them.
    #[must_use]
    pub fn skip(mut self, moves: &BigUint) -> Self {
        self.solution.jump(moves);
        self.first_step += moves;
        self.count -= moves.min(&self.count).clone();
        self
    }

    /// Stops after this many moves.
    #[must_use]
    pub fn take(mut self, moves: &BigUint) -> Self {
        self.count = moves.min(&self.count).clone();
        self
    }

    /// Streams the moves, in memory that does not grow with their number.
    pub fn write(self, form: &Form, out: impl Write) -> io::Result<()> {
        let mut writer = form.writer(out, &self.stated, &self.count);
        writer.number_from(&self.first_step);
        blocks::write(self.solution, self.count, self.stated.puzzle.disks(), &mut writer)?;
        writer.finish()
    }
}

impl FromStr for Strategy {
    type Err = Obstacle;

    fn from_str(name: &str) -> Result<Self, Obstacle> {
        match name.trim().to_ascii_lowercase().as_str() {
            "frame-stewart" => Ok(Self::FrameStewart),
            "naive" => Ok(Self::Naive),
            _ => Err("the strategies are frame-stewart and naive".into()),
        }
    }
}
