//! Which characters of a drawing are disks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::row::PictureRow;

/// What poles and frames are usually drawn with.
const POLES: [char; 7] = ['|', '│', '┃', '║', '¦', '‖', '｜'];
/// How many of the commonest characters are tried as the background.
const BACKGROUNDS_TRIED: usize = 4;

/// One way to tell disks from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// Each number is a disk.
    Numbers {
        zero_is_empty: bool,
        /// Whether a row such as `3 1` is two disks, rather than a move.
        takes_pairs: bool,
    },
    /// Each stroke is a disk, and its width is its size.
    Strokes(Background),
}

/// What is drawn besides disks, spaces and the usual poles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Nothing,
    /// A pole, which may run through a disk: `==!==`.
    Pole(char),
    /// What fills the room between disks: `..===..`.
    Fill(char),
}

/// A disk in a row.
#[derive(Clone, Debug)]
pub struct InkMark {
    /// Its columns on the screen.
    pub place: Range<usize>,
    pub size: i64,
}

impl Ink {
    /// The inks that are worth a try, the likeliest first.
    pub fn likely(rows: &[PictureRow]) -> Vec<Self> {
        let mut uses: BTreeMap<char, usize> = BTreeMap::new();
        for &cell in rows.iter().flat_map(|row| &row.screen) {
            if cell != ' ' && !POLES.contains(&cell) {
                *uses.entry(cell).or_default() += 1;
            }
        }
        let mut commonest: Vec<_> = uses.into_iter().collect();
        commonest.sort_by_key(|&(_, uses)| Reverse(uses));

        // With a disk 0, the other disks alone would make boards too.
        let has_two_zeros =
            |row: &PictureRow| numbers(row).filter(|mark| mark.size == 0).count() > 1;
        let is_padded = rows.iter().any(has_two_zeros);
        let by_numbers = |takes_pairs| {
            [is_padded, !is_padded]
                .map(|zero_is_empty| Self::Numbers { zero_is_empty, takes_pairs })
        };
        let mut inks = [false, true].map(by_numbers).concat();
        inks.push(Self::Strokes(Background::Nothing));
        for &(cell, _) in commonest.iter().take(BACKGROUNDS_TRIED) {
            inks.extend([Background::Pole(cell), Background::Fill(cell)].map(Self::Strokes));
        }
        inks
    }

    pub fn reads_numbers(self) -> bool {
        matches!(self, Self::Numbers { .. })
    }

    /// The row's disks from left to right; `None` if it has what this ink never draws.
    pub fn marks(self, row: &PictureRow) -> Option<Vec<InkMark>> {
        // Letters may be strokes, but two different ones may be a move.
        if row.labels > 1 {
            return None;
        }
        match self {
            Self::Numbers { takes_pairs: false, .. } if row.is_like_move => None,
            Self::Numbers { zero_is_empty, .. } => {
                Some(numbers(row).filter(|mark| mark.size != 0 || !zero_is_empty).collect())
            }
            Self::Strokes(background) => {
                let is_number = |&cell: &char| cell.is_ascii_digit() && background.is_ink(cell);
                let is_text = row.has_words || row.screen.iter().any(is_number);
                (!is_text).then(|| background.strokes(&row.screen))
            }
        }
    }

    /// Where the row's poles stand.
    pub fn poles(self, row: &PictureRow) -> Vec<Range<usize>> {
        let is_pole = |cell: char| match self {
            Self::Numbers { zero_is_empty, .. } => {
                POLES.contains(&cell) || (zero_is_empty && cell == '0')
            }
            Self::Strokes(background) => background.is_pole(cell),
        };
        stretches(&row.screen, |at| is_pole(row.screen[at])).collect()
    }
}

fn numbers(row: &PictureRow) -> impl Iterator<Item = InkMark> {
    stretches(&row.screen, |at| row.screen[at].is_ascii_digit()).map(|digits| InkMark {
        size: String::from_iter(&row.screen[digits.clone()]).parse().unwrap_or(i64::MAX),
        // Centring may put a number one column to the side.
        place: digits.start..digits.end + 1,
    })
}

impl Background {
    fn is_pole(self, cell: char) -> bool {
        POLES.contains(&cell) || self == Self::Pole(cell)
    }

    fn is_ink(self, cell: char) -> bool {
        cell != ' ' && self != Self::Fill(cell) && !self.is_pole(cell)
    }

    fn strokes(self, screen: &[char]) -> Vec<InkMark> {
        let hollow = between_brackets(screen);
        let is_solid =
            |at: usize| hollow[at] || self.is_ink(screen[at]) || self.is_pole(screen[at]);
        let stroke = |solid: Range<usize>| {
            let first = solid.clone().find(|&at| self.is_ink(screen[at]))?;
            let last = solid.rev().find(|&at| self.is_ink(screen[at]))?;
            Some(InkMark { place: first..last + 1, size: (last + 1 - first) as i64 })
        };
        stretches(screen, is_solid).filter_map(stroke).collect()
    }
}

/// For each column, whether it is inside a hollow disk such as `[   ]`.
fn between_brackets(screen: &[char]) -> Vec<bool> {
    let (mut inside, mut opened) = (vec![false; screen.len()], None);
    for (at, cell) in screen.iter().enumerate() {
        if "[(<{".contains(*cell) {
            opened = Some(at);
        } else if "])>}".contains(*cell)
            && let Some(start) = opened.take()
        {
            inside[start..at].fill(true);
        }
    }
    inside
}

/// The longest stretches of columns that pass the test.
fn stretches(screen: &[char], test: impl Fn(usize) -> bool) -> impl Iterator<Item = Range<usize>> {
    let (mut at, length) = (0, screen.len());
    std::iter::from_fn(move || {
        let start = (at..length).find(|&at| test(at))?;
        at = (start..length).find(|&at| !test(at)).unwrap_or(length);
        Some(start..at)
    })
}
