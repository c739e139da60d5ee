//! Compares the boards that are printed beside the moves with the kernel's position.
//!
//! Programs print a board before its move or after it, so a picture may show the position, the one
//! before or the one after.

use super::attempt::Attempt;
use crate::kernel::{Move, Peg, Position};
use crate::setup::Labels;
use crate::transcript::{Board, Pile, Sizes};

/// The boards of one run that only illustrate its moves.
#[derive(Default)]
pub struct Pictures {
    /// A picture that may show the position after the next move, and its line.
    ahead: Option<(Board, u64)>,
    /// The line of the first picture that is wrong.
    pub wrong: Option<u64>,
    /// The numbers of the last picture's disks, from the lowest up. The next mostly has the same.
    numbers: Vec<i64>,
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

    /// Whether the board is this position, whatever numbers it gives the disks.
    fn shows(&mut self, board: &Board, position: &Position, labels: &Labels) -> bool {
        if is_position(board, &self.numbers, position, labels) {
            return true;
        }
        self.numbers = board.disks();
        self.numbers.dedup();
        is_position(board, &self.numbers, position, labels)
    }
}

/// Whether the board is this position, with the `numbers` given to its disks from either end.
fn is_position(board: &Board, numbers: &[i64], position: &Position, labels: &Labels) -> bool {
    let (piles, disks) = (&board.piles, position.disks() as usize);
    if numbers.len() != disks || piles.iter().map(|pile| pile.disks.len()).sum::<usize>() != disks {
        return false;
    }
    let peg_of = |pile: &Pile| labels.find(&pile.caption.as_ref()?.key);
    [false, board.has_own_numbers()].into_iter().any(|largest_first| {
        let is_on = |pile: &Pile, peg| {
            let stack = position.stack(peg).map(|disk| disk.number() as usize);
            let stack =
                stack.map(|size| &numbers[if largest_first { disks - size } else { size - 1 }]);
            // Which end of a list is its bottom was told from the numbers.
            if largest_first && board.sizes == Sizes::Listed {
                stack.eq(&pile.disks)
            } else {
                stack.eq(pile.disks.iter().rev())
            }
        };
        // Without captions any order will do, since a recursion prints its pegs by their roles.
        let is_in_any_order = || {
            piles.len() == usize::from(position.pegs())
                && (0..position.pegs()).all(|peg| piles.iter().any(|pile| is_on(pile, Peg(peg))))
        };
        piles.iter().all(|pile| peg_of(pile).is_some_and(|peg| is_on(pile, peg)))
            || (piles.iter().any(|pile| peg_of(pile).is_none()) && is_in_any_order())
    })
}

fn before(last: Move, position: &Position) -> Option<Position> {
    let mut before = position.clone();
    before.play(Move::new(last.to, last.from)).ok()?;
    Some(before)
}
