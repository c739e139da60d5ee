//! Builds a puzzle and its pegs' names from the options alone, without a transcript.

use super::style::Style;
use crate::kernel::Puzzle;
use crate::setup::{PuzzleError, Setup, Stated};

impl Setup {
    /// The puzzle that this states. It may have more disks than can be played, for a count.
    ///
    /// # Errors
    ///
    /// If the setup contradicts itself, or does not give exactly one size.
    pub fn puzzle(&self) -> Result<Puzzle, PuzzleError> {
        Ok(self.stated(|pegs| Style::default().default_names(pegs))?.puzzle)
    }
}

impl Stated {
    /// The setup's puzzle. Without labels, its pegs have the names that `style` gives them.
    ///
    /// # Errors
    ///
    /// As for [`Setup::puzzle`], and if there are more disks than can be played.
    pub fn new(setup: &Setup, style: Style) -> Result<Self, PuzzleError> {
        setup.validate()?;
        setup.stated(|pegs| style.default_names(pegs))
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Each peg's name, in order.
    pub fn names(&self) -> &[String] {
        &self.names
    }
}

/// Calls the pegs A, B, C and so on.
impl From<Puzzle> for Stated {
    fn from(puzzle: Puzzle) -> Self {
        Self { names: Style::default().default_names(puzzle.pegs()), puzzle }
    }
}
