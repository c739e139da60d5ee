//! The moves that lead from each printed board to the next.

use super::notation::Notation;
use crate::kernel::{Disk, Move, Peg, Position};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::transcript::{Board, Sizes};

/// A board's piles as the kernel numbers disks, bottom first. They may not be a legal position.
pub type Stacks = Vec<Vec<u32>>;

/// The piles in the board's own order, unless it shows a disk twice.
pub fn piles(board: &Board, largest_first: bool) -> Option<Stacks> {
    ranked(board, &board.disks(), largest_first)
}

/// The same, given the board's `numbers` in order.
fn ranked(board: &Board, numbers: &[i64], largest_first: bool) -> Option<Stacks> {
    if !numbers.is_sorted_by(|lower, higher| lower < higher) {
        return None;
    }
    let is_flipped = largest_first && board.has_own_numbers();
    let size = |number: &i64| {
        // Most boards count their disks without a gap, and need no search.
        let guess = number.abs_diff(numbers[0]) as usize;
        let lower = if numbers.get(guess) == Some(number) {
            guess
        } else {
            numbers.partition_point(|other| other < number)
        };
        (if is_flipped { numbers.len() - lower } else { lower + 1 }) as u32
    };
    let mut piles: Stacks =
        board.piles.iter().map(|pile| pile.disks.iter().map(size).collect()).collect();
    // Which end of a list is its bottom was told from the numbers.
    if is_flipped && board.sizes == Sizes::Listed {
        for pile in &mut piles {
            pile.reverse();
        }
    }
    Some(piles)
}

/// Puts each pile on its peg, unless one has no peg or two share one.
pub fn on_pegs(piles: Stacks, places: &[Peg], pegs: u16) -> Option<Stacks> {
    let mut stacks = vec![None; pegs.into()];
    for (pile, peg) in piles.into_iter().zip(places) {
        if stacks.get_mut(peg.index())?.replace(pile).is_some() {
            return None;
        }
    }
    Some(stacks.into_iter().map(Option::unwrap_or_default).collect())
}

/// The boards of one run, where they give the moves.
#[derive(Clone, Debug, Default)]
pub struct Boards {
    pub seen: u64,
    /// The numbers of the first board's disks, which every other must have.
    numbers: Vec<i64>,
}

impl Boards {
    /// The next board's disks, on the puzzle's pegs.
    pub fn stacks(
        &mut self,
        board: &Board,
        notation: &mut Notation,
        position: &Position,
    ) -> Result<Stacks, Obstacle> {
        let (disks, pegs) = (position.disks(), position.pegs());
        if self.seen == 0 {
            self.numbers = board.disks();
        }
        self.seen += 1;
        let mut places = Vec::new();
        for (pile, place) in board.piles.iter().zip(0..) {
            places.push(pile.caption.as_ref().map_or(Peg(place), |name| notation.labels.peg(name)));
        }
        // A board with captions may leave out an empty peg.
        let is_captioned = board.piles.iter().all(|pile| pile.caption.is_some());
        if places.len() > pegs.into() || (places.len() < pegs.into() && !is_captioned) {
            let cause = format!("this board has {} pegs and the puzzle has {pegs}", places.len());
            return Err(Obstacle::new(cause).remedy(Remedy::give(OptionName::Pegs)));
        }
        let numbers = board.disks();
        let has_its_disks = numbers.len() == disks as usize && numbers == self.numbers;
        match ranked(board, &numbers, notation.largest_first) {
            Some(piles) if has_its_disks => on_pegs(piles, &places, pegs)
                .ok_or_else(|| "this board's captions are not the puzzle's pegs, each once".into()),
            _ => {
                let cause = format!(
                    "this board does not show each of the puzzle's {disks} disks once: mend it"
                );
                let other_size = Remedy::give(OptionName::Disks).when("for another size");
                Err(Obstacle::new(cause).remedy(other_size))
            }
        }
    }
}

/// Each disk that is on another peg than in the position, as a move.
pub fn changes(position: &Position, stacks: &Stacks) -> Vec<Move> {
    let placement = position.placement();
    let mut moves = Vec::new();
    for (stack, to) in stacks.iter().zip((0..).map(Peg)) {
        for &disk in stack {
            let from = placement[disk as usize - 1];
            if from != to {
                moves.push(Move { from, to, disk: Disk::new(disk) });
            }
        }
    }
    moves
}

/// Whether the stacks are those of the kernel's position, and so a legal one.
pub fn are_stacks_of(position: &Position, stacks: &Stacks) -> bool {
    let is_stack = |(stack, peg): (&Vec<u32>, u16)| {
        position.stack(Peg(peg)).map(Disk::number).eq(stack.iter().rev().copied())
    };
    stacks.len() == usize::from(position.pegs()) && stacks.iter().zip(0..).all(is_stack)
}
