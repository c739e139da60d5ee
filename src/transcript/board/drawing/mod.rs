//! Boards as upright towers.
//!
//! Each row is cut into marks, and marks that stand above each other make a peg's column. A disk is
//! its number, or else its width. Which characters are background is not known beforehand, so each
//! likely [`Ink`] is tried, and the one whose boards show the most disks is kept.

mod ink;
mod row;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

pub use row::{is_picture_row, look_like_pictures};

use self::ink::{Ink, InkMark};
use self::row::{Captions, PictureRow};
use super::{BoardStyle, Format, Fragment, FragmentContent, Pile, Sizes, sequence};
use crate::kernel::MIN_PEGS;
use crate::text::Token;

/// How many rows a style is learned from: enough for the smallest disk to visit every peg.
const ROWS_TRIED: usize = 400;

/// In this many frames each peg has had a disk twice, so that a column with one is a stray number.
const FRAMES_TO_USE_EACH_PEG: usize = 4;

/// How a transcript draws its towers.
#[derive(Clone, Debug)]
pub struct Drawing {
    ink: Ink,
    /// Where each peg's disks stand.
    columns: Vec<Range<usize>>,
    /// The disks' numbers or widths.
    sizes: BTreeSet<i64>,
    /// The labels under or over the pegs; none if no row has them.
    captions: Captions,
    /// Whether the captions are numbers, which look like a row of numbered disks.
    has_numbered_pegs: bool,
    /// A mark that is wider than this is a floor.
    widest_disk: usize,
}

pub fn learn(tokens: &[Token], text: &[u8]) -> Option<BoardStyle> {
    let rows: Vec<_> = PictureRow::all(tokens, text).take(ROWS_TRIED).collect();
    let captions = commonest_captions(&rows);
    let fit = |ink| match Drawing::fit(&rows, ink, captions.clone()) {
        // The row `1 2 3` may be disks after all.
        None if captions.are_bare_numbers => Drawing::fit(&rows, ink, Captions::default()),
        fitted => fitted,
    };
    let fits = Ink::likely(&rows).into_iter().filter_map(fit);
    fits.min_by_key(|&(_, disks_seen)| Reverse(disks_seen)).map(|(style, _)| style)
}

/// The captions that most rows of captions have. Of equals, the first.
fn commonest_captions(rows: &[PictureRow]) -> Captions {
    let captioned: Vec<_> = rows.iter().filter(|row| !row.captions.names.is_empty()).collect();
    let uses = |row: &&&PictureRow| {
        captioned.iter().filter(|other| other.captions == row.captions).count()
    };
    captioned.iter().rev().max_by_key(uses).map(|row| row.captions.clone()).unwrap_or_default()
}

impl Drawing {
    /// The style with this ink and these captions, if it gives boards, and the disks on them all.
    fn fit(rows: &[PictureRow], ink: Ink, captions: Captions) -> Option<(BoardStyle, usize)> {
        let drawing = Self::measure(rows, ink, captions)?;
        let (pegs, has_tower) = (drawing.columns.len(), drawing.disks() > 1);
        let fragments: Vec<_> = rows.iter().filter_map(|row| drawing.fragment(row)).collect();
        let marks = drawing.marks(rows).len();
        let caption_rows = rows.iter().filter(|row| row.has_captions(&drawing.captions)).count();
        let has_numbered_pegs = drawing.has_numbered_pegs;
        let odd_rows = rows.iter().filter(|row| drawing.is_odd_row_of_numbers(row)).count();

        let style = BoardStyle::new(Format::Drawing(drawing), pegs, &[]);
        let boards = style.boards(&fragments);
        // Captions come with every frame. A rare row `1 2 3` is disks.
        if has_numbered_pegs && 2 * caption_rows < boards.len() {
            return None;
        }
        // Such rows are moves. With no more frames than those, the other rows are moves too.
        if odd_rows >= boards.len() {
            return None;
        }
        let disks_seen: usize = boards.iter().map(|board| board.disks().len()).sum();
        let are_boards = sequence::keep_their_disks(&boards) && 2 * disks_seen > marks;
        let are_in_order = if has_tower {
            // A few rows of numbers, such as `2 3 0`, often make one board by chance.
            let has_steps = boards.len() > 1 || boards.iter().all(|it| !it.has_own_numbers());
            (has_steps && sequence::move_one_disk_at_a_time(&boards))
                || sequence::start_with_tower(&boards)
        } else {
            // Rows of like marks would each pass for a board of one disk.
            boards.windows(2).all(|pair| pair[0] != pair[1]) && boards.len() <= pegs
        };
        (are_boards && are_in_order).then_some((style, disks_seen))
    }

    /// Finds the disks' sizes and the pegs' columns. `None` if there are too few pegs.
    fn measure(rows: &[PictureRow], ink: Ink, captions: Captions) -> Option<Self> {
        let mut drawing = Self {
            ink,
            columns: Vec::new(),
            sizes: BTreeSet::new(),
            has_numbered_pegs: captions.are_bare_numbers && ink.reads_numbers(),
            captions,
            // Three pegs stand side by side, so no disk takes more than half of a row.
            widest_disk: rows.iter().map(PictureRow::width).max()? / 2,
        };
        let mut marks = drawing.marks(rows);
        let mut uses: BTreeMap<i64, usize> = BTreeMap::new();
        for mark in &marks {
            *uses.entry(mark.size).or_default() += 1;
        }
        // Every frame has every disk. A title's underline or a total comes once.
        let frames = uses.values().copied().max()?;
        uses.retain(|_, uses| 2 * *uses > frames);
        marks.retain(|mark| uses.contains_key(&mark.size));
        drawing.sizes = uses.into_keys().collect();

        drawing.columns = columns(marks.iter().map(|mark| mark.place.clone()).collect());
        if frames >= FRAMES_TO_USE_EACH_PEG && drawing.columns.len() > MIN_PEGS.into() {
            let marks_in = |column: &Range<usize>| {
                marks.iter().filter(|mark| overlap(column, &mark.place)).count()
            };
            drawing.columns.retain(|column| marks_in(column) > 1);
        }
        if drawing.columns.len() < MIN_PEGS.into() {
            drawing.add_unused_peg(rows);
        }
        if drawing.columns.len() < MIN_PEGS.into() { None } else { Some(drawing) }
    }

    /// Whether it is bare numbers, as a move may be, and has no place in this drawing.
    fn is_odd_row_of_numbers(&self, row: &PictureRow) -> bool {
        let has_numbers =
            self.ink.reads_numbers() && self.ink.marks(row).is_some_and(|it| it.len() > 1);
        let shows = self.fragment(row).map(|fragment| fragment.shows);
        has_numbers && !row.has_words && matches!(shows, None | Some(FragmentContent::StrayDisk))
    }

    /// All that may be disks in these rows.
    fn marks(&self, rows: &[PictureRow]) -> Vec<InkMark> {
        let rows = rows.iter().filter(|row| !row.has_captions(&self.captions));
        rows.filter_map(|row| self.disks_in(row)).flatten().collect()
    }

    /// With one disk, or few moves, a peg may never have a disk. Its bare pole shows where it is.
    fn add_unused_peg(&mut self, rows: &[PictureRow]) {
        let mut places = self.columns.clone();
        places.extend(rows.iter().flat_map(|row| self.ink.poles(row)));
        let with_poles = columns(places);
        if with_poles.len() == usize::from(MIN_PEGS) {
            self.columns = with_poles;
        }
    }

    /// What may be disks in a row: nothing in bare poles, a floor or captions. `None` if the row is
    /// no part of the drawing, and may be a move.
    fn disks_in(&self, row: &PictureRow) -> Option<Vec<InkMark>> {
        if row.has_captions(&self.captions) && !self.has_numbered_pegs {
            return Some(Vec::new());
        }
        let marks = self.ink.marks(row)?;
        // No two disks have one size.
        let sizes: BTreeSet<_> = marks.iter().map(|mark| mark.size).collect();
        let has_twins = sizes.len() < marks.len();
        if has_twins && self.ink.reads_numbers() {
            return None;
        }
        let is_floor = marks.iter().any(|mark| mark.place.len() > self.widest_disk);
        Some(if has_twins || is_floor { Vec::new() } else { marks })
    }

    pub fn fragments(&self, tokens: &[Token], text: &[u8]) -> Vec<Fragment> {
        PictureRow::all(tokens, text).filter_map(|row| self.fragment(&row)).collect()
    }

    fn fragment(&self, row: &PictureRow) -> Option<Fragment> {
        let marks = self.disks_in(row)?;
        let shows = match self.level(&marks) {
            _ if marks.is_empty() => FragmentContent::Decoration,
            _ if !marks.iter().any(|mark| self.sizes.contains(&mark.size)) => return None,
            Some(level) => FragmentContent::Level(level),
            None if row.has_captions(&self.captions) => FragmentContent::Decoration,
            None => FragmentContent::StrayDisk,
        };
        Some(Fragment { span: row.span.clone(), shows })
    }

    /// The size on each peg, unless a mark is no disk, stands on no peg, or shares one.
    fn level(&self, marks: &[InkMark]) -> Option<Vec<Option<i64>>> {
        let mut level = vec![None; self.columns.len()];
        for InkMark { place, size } in marks {
            let peg = self.columns.iter().position(|column| overlap(column, place))?;
            if !self.sizes.contains(size) || level[peg].replace(*size).is_some() {
                return None;
            }
        }
        Some(level)
    }

    /// Whether this row may be the pegs' numbers rather than disks.
    pub(super) fn numbers_pegs_with(&self, level: &[Option<i64>]) -> bool {
        let numbers = self.captions.names.iter().map(|caption| caption.key.parse().ok());
        self.has_numbered_pegs && numbers.eq(level.iter().copied())
    }

    pub(super) fn empty_piles(&self) -> Vec<Pile> {
        let has_captions = self.captions.names.len() == self.columns.len();
        let caption = |peg: usize| has_captions.then(|| self.captions.names[peg].clone());
        let pile = |peg| Pile { caption: caption(peg), disks: Vec::new() };
        (0..self.columns.len()).map(pile).collect()
    }

    pub(super) fn disks(&self) -> usize {
        self.sizes.len()
    }

    pub(super) fn sizes(&self) -> Sizes {
        if self.ink.reads_numbers() { Sizes::Drawn } else { Sizes::Measured }
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}

/// Merges the places that overlap, from left to right.
fn columns(mut places: Vec<Range<usize>>) -> Vec<Range<usize>> {
    places.sort_by_key(|place| place.start);
    let mut columns: Vec<Range<usize>> = Vec::new();
    for place in places {
        match columns.last_mut() {
            Some(column) if overlap(column, &place) => column.end = column.end.max(place.end),
            _ => columns.push(place),
        }
    }
    columns
}
