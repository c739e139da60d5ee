//! Reads printed positions: lists, tables and drawings.
//!
//! | Format | Example |
//! |---|---|
//! | [`lists`] | `[3, 2] [] [1]`, or rows such as `A: 3 2` |
//! | [`cells`] | `4,3 2,,1` under the heading `step,A,B,C` |
//! | [`drawing`] | Upright towers, by number or by width |
//! | [`placements`] | `CAA`: a letter for each disk |
//!
//! Each format finds [`Fragment`]s in the tokens, and one [`Assembler`] joins those into boards.
//! A text has a format only if that gives boards which keep their disks. Whether a board is a legal
//! position is for the kernel to say.

mod assembler;
mod cells;
mod drawing;
mod grammar;
mod lists;
mod placements;
mod sequence;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use assembler::Assembler;
pub use drawing::{is_picture_row, look_like_pictures};
pub use grammar::bracketed_lists;
pub use sequence::{LastBoard, moved_disk};

use crate::text::{Name, Token, Tokens};

/// One peg's disks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pile {
    /// The peg's label, if the board shows one.
    pub caption: Option<Name>,
    pub disks: Vec<i64>,
}

/// A position as the text shows it. Nothing says that it is legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Each is bottom first, given that the smallest disk has the lowest number.
    pub piles: Vec<Pile>,
    pub sizes: Sizes,
}

/// Where the numbers of a board's disks come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// They are listed, and their order shows which end of a list is the bottom.
    Listed,
    /// They are drawn one above the other.
    Drawn,
    /// The text has no numbers. They stand for widths or places, and grow with the disks.
    Measured,
}

impl Board {
    /// Whether the text itself numbers the disks.
    pub fn has_own_numbers(&self) -> bool {
        self.sizes != Sizes::Measured
    }

    /// All of its disks, from the lowest number up.
    pub fn disks(&self) -> Vec<i64> {
        let mut disks = Vec::with_capacity(self.piles.iter().map(|pile| pile.disks.len()).sum());
        for pile in &self.piles {
            disks.extend(pile.disks.iter().rev());
        }
        disks.sort_unstable();
        disks
    }
}

/// A stretch of text that shows a board, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fragment {
    pub span: Range<usize>,
    pub shows: FragmentContent,
}

/// What a fragment shows.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FragmentContent {
    /// At most a board's worth of piles.
    Piles(Vec<Pile>),
    /// One row of a drawing: the size of the disk on each peg that has one at this height.
    Level(Vec<Option<i64>>),
    /// A row of a drawing with a disk where no peg stands.
    StrayDisk,
    /// Bare poles, a floor or captions.
    #[default]
    Decoration,
}

#[derive(Clone, Debug)]
enum Format {
    Lists(lists::Lists),
    Cells(cells::Cells),
    Drawing(drawing::Drawing),
    Placements(placements::Placements),
}

/// How one transcript shows its boards.
#[derive(Clone, Debug)]
pub struct BoardStyle {
    format: Format,
    pegs: usize,
    is_top_first: bool,
    /// Whether a zero is an empty place rather than a disk.
    pads_with_zeros: bool,
}

impl BoardStyle {
    /// The style of the boards in these tokens of `text`, if there are any.
    pub fn learn(tokens: &[Token], text: &[u8]) -> Option<Self> {
        let formats = [lists::learn, cells::learn, drawing::learn, placements::learn];
        formats.into_iter().find_map(|learn| learn(tokens, text))
    }

    /// A style whose order and padding are the ones that most of the fragments have.
    fn new(format: Format, pegs: usize, fragments: &[Fragment]) -> Self {
        let piles = fragments.iter().flat_map(|fragment| match &fragment.shows {
            FragmentContent::Piles(piles) => &piles[..],
            _ => &[],
        });
        let (mut rises, mut falls, mut zeros, mut ones) = (0, 0, 0, 0);
        for pile in piles.clone() {
            let disks: Vec<_> = pile.disks.iter().filter(|&&disk| disk > 0).collect();
            rises += disks.windows(2).filter(|pair| pair[0] < pair[1]).count();
            falls += disks.windows(2).filter(|pair| pair[0] > pair[1]).count();
            zeros += pile.disks.iter().filter(|&&disk| disk == 0).count();
            ones += pile.disks.iter().filter(|&&disk| disk == 1).count();
        }
        // A disk 0 is on every board once, just as disk 1 is.
        let pads_with_zeros = zeros != ones && ones > 0;
        let first_pair = piles.filter_map(|pile| pile.disks.first_chunk()).next();
        let starts_with_rise = !pads_with_zeros && first_pair.is_some_and(|[one, two]| one < two);
        let is_top_first = rises > falls || (rises == falls && starts_with_rise);
        Self { format, pegs, is_top_first, pads_with_zeros }
    }

    /// The number of pegs on a board.
    pub fn pegs(&self) -> usize {
        self.pegs
    }

    /// What `--explain` calls it.
    pub fn name(&self) -> &'static str {
        match self.format {
            Format::Lists(_) => "listed-board",
            Format::Cells(_) => "board-in-cells",
            Format::Drawing(_) => "drawn-board",
            Format::Placements(_) => "letter-for-each-disk",
        }
    }

    /// Whether a pile may go on over several lines.
    pub fn has_lists(&self) -> bool {
        matches!(self.format, Format::Lists(_))
    }

    /// Whether its boards are upright towers.
    pub fn is_drawn(&self) -> bool {
        matches!(self.format, Format::Drawing(_))
    }

    /// Takes the boards out of these tokens of `text`, so that they are no part of any wording.
    pub fn take_out(&self, tokens: &mut Vec<Token>, text: &[u8]) -> Vec<Fragment> {
        let fragments = match &self.format {
            Format::Lists(lists) => lists.fragments(tokens, text, self.pegs),
            Format::Cells(cells) => cells.fragments(tokens),
            Format::Drawing(drawing) => drawing.fragments(tokens, text),
            Format::Placements(placements) => placements.fragments(tokens),
        };
        let (mut kept, mut passed) = (0, 0);
        for Fragment { span, .. } in &fragments {
            while tokens.at(passed, |token| token.span.start < span.start) {
                tokens.swap(kept, passed);
                (kept, passed) = (kept + 1, passed + 1);
            }
            passed += tokens[passed..].partition_point(|token| token.span.start < span.end);
        }
        tokens.drain(kept..passed);
        fragments
    }

    /// The whole boards that the fragments make.
    fn boards(&self, fragments: &[Fragment]) -> Vec<Board> {
        let mut assembler = Assembler::default();
        fragments
            .iter()
            .filter_map(|fragment| assembler.add(self, fragment.shows.clone()).board)
            .collect()
    }
}

/// The bytes from the first of these tokens to the last. There must be one.
fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}
