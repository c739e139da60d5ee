//! Compares the boards that are printed beside the moves with the kernel's position.
//!
//! Programs print a board before its move or after it, so a picture may show the position, the one
//! before or the one after.

use super::attempt::Attempt;
use super::boards::{Ranking, Stacks, are_stacks_of, put_on_pegs};
use crate::kernel::{Move, Position};
use crate::setup::Labels;
use crate::transcript::Board;

/// The boards of one run that only illustrate its moves.
#[derive(Default)]
pub struct Pictures {
    /// A picture that may show the position after the next move, and its line.
    ahead: Option<(Board, u64)>,
    /// The line of the first picture that is wrong.
    pub wrong: Option<u64>,
    /// The last picture's ranking and piles, which are kept so that the next need not allocate.
    ranking: Ranking,
    piles: Stacks,
}

impl Pictures {
    /// Takes a picture that follows the attempt's moves so far.
    pub fn add(&mut self, board: Board, line: u64, attempt: &Attempt, labels: &Labels) {
        let (puzzle, position) = (attempt.puzzle(), attempt.position());
        // Some drawings give the smallest disk no width, and so have one too few.
        let is_partial = !board.has_own_numbers() && board.disks().len() < puzzle.disks() as usize;
        if self.wrong.is_some() || is_partial || self.shows(&board, position, labels) {
            return;
        }
        let other = match attempt.last_legal {
            Some(last) => before(last, position),
            // Above the moves, it may state the task.
            None => puzzle.goal().position().cloned(),
        };
        if other.is_some_and(|other| self.shows(&board, &other, labels)) {
            return;
        }
        match &self.ahead {
            Some((earlier, line)) if *earlier != board => self.wrong = Some(*line),
            Some(_) => {}
            None => self.ahead = Some((board, line)),
        }
    }

    /// Whether the next move has to be shown to [`Pictures::after_move`].
    pub fn await_move(&self) -> bool {
        self.ahead.is_some()
    }

    pub fn after_move(&mut self, position: &Position, labels: &Labels) {
        if let Some((board, line)) = self.ahead.take()
            && !self.shows(&board, position, labels)
        {
            self.wrong.get_or_insert(line);
        }
    }

    /// Says that no move follows, not even another run's, whose start a last picture could be.
    pub fn reach_end_of_text(&mut self) {
        if let Some((_, line)) = self.ahead.take() {
            self.wrong.get_or_insert(line);
        }
    }

    /// Whether the board is this position, with its disks numbered from either end.
    fn shows(&mut self, board: &Board, position: &Position, labels: &Labels) -> bool {
        let places: Option<Vec<_>> =
            board.piles.iter().map(|pile| labels.find(&pile.caption.as_ref()?.key)).collect();
        [false, true].into_iter().any(|largest_first| {
            if !self.rank(board, largest_first) {
                return false;
            }
            let piles = &mut self.piles;
            match &places {
                Some(places) => {
                    put_on_pegs(piles, places, position.pegs()) && are_stacks_of(position, piles)
                }
                // A recursion prints its pegs in the order of their roles.
                None => are_stacks_of(position, piles) || have_same_piles(piles, position),
            }
        })
    }

    /// Takes the board's piles, whatever disks it has. Says whether it shows none of them twice.
    fn rank(&mut self, board: &Board, largest_first: bool) -> bool {
        if self.ranking.rank(board, largest_first, &mut self.piles) {
            return true;
        }
        self.ranking = Ranking::of(board);
        self.ranking.rank(board, largest_first, &mut self.piles)
    }
}

fn before(last: Move, position: &Position) -> Option<Position> {
    let mut before = position.clone();
    before.play(Move::new(last.to, last.from)).ok()?;
    Some(before)
}

fn have_same_piles(piles: &mut Stacks, position: &Position) -> bool {
    let mut stacks = position.stacks();
    stacks.sort_unstable();
    piles.sort_unstable();
    *piles == stacks
}
