//! The moves that lead from each printed board to the next.

use std::mem::replace;

use super::notation::Notation;
use crate::kernel::{Disk, Move, Peg, Position};
use crate::remedy::OptionName::{Disks, From, Pegs, To};
use crate::remedy::{Obstacle, Remedy};
use crate::setup::{Defaults, PegName};
use crate::text::Excerpt;
use crate::transcript::{Board, Sizes};

/// A board's piles as the kernel numbers disks, bottom first. They may not be a legal position.
pub type Stacks = Vec<Vec<u32>>;

/// Turns the numbers that boards give their disks into the kernel's.
#[derive(Clone, Debug, Default)]
struct Ranking {
    /// The numbers that a board has to show, from the lowest up.
    numbers: Vec<i64>,
    /// Which of them the board in hand has shown.
    is_shown: Vec<bool>,
}

impl Ranking {
    /// For boards that have the same disks as this one.
    fn of(board: &Board) -> Self {
        Self { numbers: board.disks(), is_shown: Vec::new() }
    }

    /// Makes `piles` the board's, in its own order. Says whether it shows each disk once.
    fn rank(&mut self, board: &Board, largest_first: bool, piles: &mut Stacks) -> bool {
        let is_flipped = largest_first && board.has_own_numbers();
        self.is_shown.clear();
        self.is_shown.resize(self.numbers.len(), false);
        piles.resize_with(board.piles.len(), Vec::new);
        for (sizes, pile) in piles.iter_mut().zip(&board.piles) {
            sizes.clear();
            for &number in &pile.disks {
                let Some(lower) = self.count_lower_than(number) else { return false };
                if replace(&mut self.is_shown[lower], true) {
                    return false;
                }
                sizes.push(if is_flipped { self.numbers.len() - lower } else { lower + 1 } as u32);
            }
            // Which end of a list is its bottom was told from the numbers.
            if is_flipped && board.sizes == Sizes::Listed {
                sizes.reverse();
            }
        }
        piles.iter().map(Vec::len).sum::<usize>() == self.numbers.len()
    }

    /// `None` if no disk has this number.
    fn count_lower_than(&self, number: i64) -> Option<usize> {
        // Most boards count their disks without a gap, and need no search.
        let guess = number.abs_diff(*self.numbers.first()?) as usize;
        if self.numbers.get(guess) == Some(&number) {
            return Some(guess);
        }
        self.numbers.binary_search(&number).ok()
    }
}

/// Puts each pile on its peg. Says whether each has one to itself.
fn put_on_pegs(piles: &mut Stacks, places: &[Peg], pegs: u16) -> bool {
    if places.iter().copied().eq((0..pegs).map(Peg)) {
        return true;
    }
    let mut stacks = vec![None; pegs.into()];
    for (pile, peg) in piles.drain(..).zip(places) {
        let Some(stack @ None) = stacks.get_mut(peg.index()) else { return false };
        *stack = Some(pile);
    }
    piles.extend(stacks.into_iter().map(Option::unwrap_or_default));
    true
}

/// The boards of one run, where they give the moves.
#[derive(Clone, Debug, Default)]
pub struct Boards {
    pub seen: u64,
    /// The last board's disks, on the puzzle's pegs.
    pub stacks: Stacks,
    /// A board that showed no change. Unless boards come twice as a rule, no move may follow it.
    pub repeated: Option<Excerpt>,
    /// Whether the first board already shows a move.
    pub is_start_unseen: bool,
    /// Every board must have the first one's disks.
    ranking: Ranking,
}

impl Boards {
    /// Takes the next board, and gives the move that leads to it from the position, if they differ.
    pub fn add(
        &mut self,
        board: &Board,
        notation: &mut Notation,
        position: &Position,
        defaults: Defaults,
    ) -> Result<Option<Move>, Obstacle> {
        let (disks, pegs) = (position.disks(), position.pegs());
        if self.seen == 0 {
            self.ranking = Ranking::of(board);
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
            return Err(Obstacle::new(cause).remedy(Remedy::give(Pegs)));
        }
        if self.ranking.numbers.len() != disks as usize
            || !self.ranking.rank(board, notation.numbers.largest_first, &mut self.stacks)
        {
            let cause = format!("this board does not show each of the puzzle's {disks} disks once");
            return Err(Obstacle::new(cause + ": mend it").suggest(Disks, "for another size"));
        }
        if !put_on_pegs(&mut self.stacks, &places, pegs) {
            return Err("this board's captions are not the puzzle's pegs, each once".into());
        }
        let changed = changes(position, &self.stacks);
        if changed.len() <= 1 {
            return Ok(changed.first().copied());
        }
        let tower = Position::from_stacks(&self.stacks).ok().and_then(|shown| shown.tower_peg());
        if let Some(peg) = tower.filter(|_| self.seen == 1 && defaults.start) {
            let start = Remedy::set(From, PegName::place_of(peg));
            let cause = "the first board has its tower on another peg than the first";
            let remedy = if defaults.goal { start.and(To, "any") } else { start };
            return Err(Obstacle::new(cause).remedy(remedy));
        }
        Err(Obstacle::new(format!(
            "{} disks have changed pegs since the position before, and one move changes one: is a \
             board missing?",
            changed.len()
        )))
    }
}

/// Each disk that is on another peg than in the position, as a move.
fn changes(position: &Position, stacks: &Stacks) -> Vec<Move> {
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
