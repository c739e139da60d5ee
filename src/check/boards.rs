//! The moves that lead from each printed board to the next.

use super::notation::Notation;
use crate::kernel::{Disk, Move, Peg, Position};
use crate::remedy::OptionName::{Disks, From, Pegs, To};
use crate::remedy::{Message, Remedy};
use crate::setup::{Defaults, PegName};
use crate::text::Excerpt;
use crate::transcript::{Board, Sizes};

/// The boards of one run, where they give the moves.
#[derive(Default)]
pub struct Boards {
    pub seen: u64,
    /// Whether the last board has no disk on a smaller one.
    pub is_in_order: bool,
    /// A board that showed no change. Unless boards come twice as a rule, no move may follow it.
    pub repeated: Option<Excerpt>,
    /// Whether the first board already shows a move.
    pub is_start_unseen: bool,
    /// The numbers of the first board's disks, from the lowest up. Every board must have these.
    numbers: Vec<i64>,
    /// Each disk's peg on the last board, smallest disk first.
    placement: Vec<Option<Peg>>,
}

impl Boards {
    /// Takes a board, and gives the move that leads to it from the position, if the two differ.
    pub fn add(
        &mut self,
        board: &Board,
        notation: &mut Notation,
        position: &Position,
        defaults: Defaults,
    ) -> Result<Option<Move>, Message> {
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
            return Err(Message::new(cause).remedy(Remedy::give(Pegs)));
        }
        let is_flipped = notation.numbers.largest_first && board.has_own_numbers();
        if self.numbers.len() != disks as usize || !self.place(board, &places, is_flipped) {
            let cause = format!("this board does not show each of the puzzle's {disks} disks once");
            return Err(Message::new(cause + ": mend it").suggest(Disks, "for another size"));
        }
        places.sort_unstable();
        if !places.is_sorted_by(|one, next| one < next) || places.last() >= Some(&Peg(pegs)) {
            return Err("this board's captions are not the puzzle's pegs, each once".into());
        }
        // Which end of a list is its bottom was told from the numbers, so those fall in any case.
        let do_rise = is_flipped && board.sizes == Sizes::Drawn;
        self.is_in_order =
            board.piles.iter().all(|pile| pile.disks.is_sorted_by(|a, b| (a < b) == do_rise));

        let steps = position.placement().into_iter().zip(self.placement.iter().flatten()).zip(1..);
        let moves = steps.map(|((from, &to), disk)| Move { from, to, disk: Disk::new(disk) });
        let changed = Vec::from_iter(moves.filter(|made| made.from != made.to));
        let [first, _, ..] = changed[..] else { return Ok(changed.first().copied()) };
        let is_tower = self.is_in_order && self.placement.iter().all(|&on| on == Some(first.to));
        if is_tower && self.seen == 1 && defaults.start {
            let start = Remedy::set(From, PegName::place_of(first.to));
            let cause = "the first board has its tower on another peg than the first";
            let remedy = if defaults.goal { start.and(To, "any") } else { start };
            return Err(Message::new(cause).remedy(remedy));
        }
        Err(Message::new(format!(
            "{} disks have changed pegs since the position before, and one move changes one: is a \
             board missing?",
            changed.len()
        )))
    }

    /// Notes each disk's peg, given each pile's. Says whether the board shows each disk once.
    fn place(&mut self, board: &Board, places: &[Peg], is_flipped: bool) -> bool {
        self.placement.clear();
        self.placement.resize(self.numbers.len(), None);
        for (pile, &peg) in board.piles.iter().zip(places) {
            for &number in &pile.disks {
                match rank(number, &self.numbers).map(|rank| &mut self.placement[rank]) {
                    Some(place @ None) => *place = Some(peg),
                    _ => return false,
                }
            }
        }
        if is_flipped {
            self.placement.reverse();
        }
        !self.placement.contains(&None)
    }
}

/// The place of a number among the sorted `numbers`.
fn rank(number: i64, numbers: &[i64]) -> Option<usize> {
    // Most boards count their disks without a gap, and need no search.
    let guess = number.abs_diff(*numbers.first()?) as usize;
    let is_right = numbers.get(guess) == Some(&number);
    if is_right { Some(guess) } else { numbers.binary_search(&number).ok() }
}
