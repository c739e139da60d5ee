//! Joins fragments into boards.

use std::mem::take;

use super::drawing::Drawing;
use super::{Board, BoardStyle, Format, FragmentContent, Pile, Sizes};

/// The part of a board that has been seen.
#[derive(Clone, Debug, Default)]
pub struct Assembler {
    /// A drawing's piles are top first until it is whole.
    piles: Vec<Pile>,
    /// Whether the row that numbers a drawing's pegs has been passed, since the last frame.
    has_passed_numbers: bool,
}

/// What a fragment led to.
#[derive(Debug, Default)]
pub struct Assembled {
    /// Whether a board was given up, since the rest of it is missing or misplaced.
    pub is_broken: bool,
    pub board: Option<Board>,
}

impl Assembler {
    pub fn add(&mut self, style: &BoardStyle, shows: FragmentContent) -> Assembled {
        match (shows, &style.format) {
            (FragmentContent::Piles(piles), _) => self.add_piles(style, piles),
            (FragmentContent::Level(level), Format::Drawing(drawing)) => {
                self.add_level(drawing, &level)
            }
            (FragmentContent::StrayDisk, _) => {
                self.clear();
                Assembled { is_broken: true, board: None }
            }
            _ => Assembled::default(),
        }
    }

    /// The piles of a board that has been begun.
    pub fn piles(&self) -> &[Pile] {
        &self.piles
    }

    /// Forgets a board that has been begun.
    pub fn clear(&mut self) {
        self.piles.clear();
    }

    fn add_piles(&mut self, style: &BoardStyle, piles: Vec<Pile>) -> Assembled {
        let mut assembled = Assembled::default();
        for mut pile in piles {
            let is_same_peg = |earlier: &Pile| match (&earlier.caption, &pile.caption) {
                (Some(earlier), Some(caption)) => earlier.key == caption.key,
                _ => false,
            };
            if self.piles.iter().any(is_same_peg) {
                self.clear();
                assembled.is_broken = true;
            }
            // Negative numbers, and sometimes zeros, fill the empty places.
            pile.disks.retain(|&disk| disk >= i64::from(style.pads_with_zeros));
            if style.is_top_first {
                pile.disks.reverse();
            }
            self.piles.push(pile);
            if self.piles.len() == style.pegs {
                let is_measured = matches!(style.format, Format::Placements(_));
                let sizes = if is_measured { Sizes::Measured } else { Sizes::Listed };
                assembled.board = Some(Board { piles: take(&mut self.piles), sizes });
            }
        }
        assembled
    }

    /// A frame is whole once it has shown every disk, whatever its height.
    fn add_level(&mut self, drawing: &Drawing, level: &[Option<i64>]) -> Assembled {
        let mut assembled = Assembled::default();
        if self.piles.is_empty() && !self.has_passed_numbers && drawing.numbers_pegs_with(level) {
            self.has_passed_numbers = true;
            return assembled;
        }
        if !self.goes_under(level) {
            self.clear();
            assembled.is_broken = true;
        }
        if self.piles.is_empty() {
            self.piles = drawing.empty_piles();
        }
        for (pile, size) in self.piles.iter_mut().zip(level) {
            pile.disks.extend(size);
        }
        if self.piles.iter().map(|pile| pile.disks.len()).sum::<usize>() >= drawing.disks() {
            let mut piles = take(&mut self.piles);
            for pile in &mut piles {
                pile.disks.reverse();
            }
            assembled.board = Some(Board { piles, sizes: drawing.sizes() });
            self.has_passed_numbers = false;
        }
        assembled
    }

    /// Whether a row can be the next of this frame: no disk would float, and none comes twice.
    fn goes_under(&self, level: &[Option<i64>]) -> bool {
        let is_seen = |size: &i64| self.piles.iter().any(|pile| pile.disks.contains(size));
        let floats = |(pile, size): (&Pile, &Option<i64>)| size.is_none() && !pile.disks.is_empty();
        !level.iter().flatten().any(is_seen) && !self.piles.iter().zip(level).any(floats)
    }
}
