//! One attempt at a puzzle, move by move.

use super::{Disk, Move, Position, Puzzle, Rules, Violation};

/// Follows an attempt from the puzzle's start, and lets only legal moves through.
///
/// ```
/// use hanoi_check::{Move, Peg, Puzzle, Referee};
///
/// let mut referee = Referee::new(Puzzle::classic(1, 3)?);
/// assert!(referee.solved().is_none());
/// referee.play(Move::new(Peg(0), Peg(2)))?;
/// assert_eq!(referee.solved().map(|solved| solved.moves()), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Referee {
    puzzle: Puzzle,
    pub(super) position: Position,
    pub(super) moves: u64,
}

/// Evidence that legal moves led from a puzzle's start to its goal.
///
/// Only [`Referee::solved`] makes one:
///
/// ```compile_fail,E0451
/// let forged = hanoi_check::Solved { moves: 7 };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    moves: u64,
}

impl Solved {
    /// How many moves it took.
    pub fn moves(self) -> u64 {
        self.moves
    }
}

impl Referee {
    /// A referee at the puzzle's start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { position: puzzle.start().clone(), puzzle, moves: 0 }
    }

    /// Makes the move and returns the disk that moved. On an error nothing changes.
    #[inline]
    pub fn play(&mut self, claim: Move) -> Result<Disk, Violation> {
        let Move { from, to, .. } = claim;
        let pegs = self.puzzle.pegs();
        // What is no route at all is left to the position, which names the fault better.
        let is_route = from != to && from.0 < pegs && to.0 < pegs;
        if is_route && !self.puzzle.rules().allows(from, to, pegs) {
            return Err(Violation::ForbiddenRoute);
        }
        let disk = self.position.play(claim)?;
        self.moves += 1;
        Ok(disk)
    }

    /// Makes moves up to the first that is illegal, and returns how many that was.
    pub(crate) fn play_while_legal(&mut self, claims: &[Move]) -> usize {
        self.play_while(claims, |_, _| true)
    }

    /// The same, but it also stops before the first move that is not wanted.
    pub(super) fn play_while(
        &mut self,
        claims: &[Move],
        is_wanted: impl Fn(&Position, Move) -> bool,
    ) -> usize {
        if self.puzzle.rules() != Rules::Classic {
            let plays =
                |&&claim: &&Move| is_wanted(&self.position, claim) && self.play(claim).is_ok();
            return claims.iter().take_while(plays).count();
        }
        // Every route is allowed, so the position alone decides, which is faster.
        let position = &mut self.position;
        let plays = |&&claim: &&Move| is_wanted(position, claim) && position.play(claim).is_ok();
        let played = claims.iter().take_while(plays).count();
        self.moves += played as u64;
        played
    }

    /// The evidence, if the moves so far end at the goal.
    pub fn solved(&self) -> Option<Solved> {
        self.puzzle.is_goal(&self.position).then_some(Solved { moves: self.moves })
    }

    /// The puzzle being attempted.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The position after the moves so far.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many legal moves have been made.
    pub fn moves(&self) -> u64 {
        self.moves
    }
}
