//! Plays one run's moves, from a text or from values, and records what a report needs.

use num_traits::ToPrimitive;

use super::notation::DiskNumbers;
use super::shortcuts::Shortcuts;
use super::trail::Trail;
use crate::findings::{Fault, FaultKind};
use crate::kernel::{Move, Position, Puzzle, Referee, Violation};
use crate::limits::moves_read;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::solve::formula_minimum;

/// The most moves that are played at once.
pub const BATCH: usize = 4096;
/// How many moves are kept, for the diagnosis and the cross-check.
const MOVES_KEPT: usize = 1 << 16;

/// The default for the most moves that are read.
pub fn move_limit(puzzle: &Puzzle) -> u64 {
    let minimum =
        formula_minimum(puzzle).map_or(0, |minimum| minimum.moves.to_u64().unwrap_or(u64::MAX));
    moves_read(minimum)
}

/// The moves of one run so far, and the referee that judges them.
pub struct Attempt {
    pub referee: Referee,
    pub trail: Trail,
    pub disk_numbers: DiskNumbers,
    /// The first moves, legal or not.
    pub first_moves: Vec<Move>,
    /// The lines of the first moves, if they come from a text.
    pub lines: Vec<u64>,
    /// How many moves there have been, legal or not.
    pub claimed: u64,
    /// Whether that is all of them. Reading stops not far past an illegal move.
    pub is_complete: bool,
    pub last_legal: Option<Move>,
    /// The first move that the referee refused.
    pub illegal: Option<Move>,
    max_moves: u64,
    shortcuts: Shortcuts,
}

impl Attempt {
    pub fn new(puzzle: Puzzle, disk_numbers: DiskNumbers, max_moves: Option<u64>) -> Self {
        Self {
            max_moves: max_moves.unwrap_or_else(|| move_limit(&puzzle)),
            trail: Trail::new(&puzzle),
            referee: Referee::new(puzzle),
            disk_numbers,
            first_moves: Vec::new(),
            lines: Vec::new(),
            claimed: 0,
            is_complete: false,
            last_legal: None,
            illegal: None,
            shortcuts: Shortcuts::default(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.referee.puzzle()
    }

    pub fn position(&self) -> &Position {
        self.referee.position()
    }

    /// How many moves the next batch may have. It is 0 at the limit on moves.
    pub fn room(&self) -> usize {
        let left = self.max_moves.saturating_sub(self.claimed);
        usize::try_from(left).map_or(BATCH, |left| left.min(BATCH))
    }

    /// The error for a move past that limit.
    pub fn too_many_moves(&self) -> Fault {
        let cause = format!("there are more than {} moves, which is the limit", self.max_moves);
        Fault::new(
            FaultKind::Limit,
            Obstacle::new(cause).remedy(Remedy::give(OptionName::MaxMoves)),
        )
    }

    pub fn play(&mut self, made: Move) -> Result<(), Violation> {
        self.count(&[made]);
        self.referee.play(made).inspect_err(|_| self.illegal = Some(made))?;
        self.last_legal = Some(made);
        self.trail.extend(&[made], self.referee.position());
        Ok(())
    }

    /// Makes the moves before the first illegal one, and returns how many those are.
    pub fn play_while_legal(&mut self, moves: &[Move]) -> usize {
        let legal = &moves[..self.shortcuts.play_while_legal(&mut self.referee, moves)];
        self.trail.extend(legal, self.referee.position());
        self.last_legal = legal.last().copied().or(self.last_legal);
        self.count(legal);
        legal.len()
    }

    /// Counts moves without making them, as is done after an illegal one.
    pub fn count(&mut self, moves: &[Move]) {
        self.claimed += moves.len() as u64;
        self.first_moves.extend(moves.iter().take(MOVES_KEPT - self.first_moves.len()));
    }
}
