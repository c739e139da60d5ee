//! Boards in a table, with a column for each peg: `4,3 2,,1` under `step,A,B,C`.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{BoardStyle, Format, Fragment, FragmentContent, Pile, grammar, sequence};
use crate::kernel::MIN_PEGS;
use crate::text::{Kind, Name, Sense, Token};

/// A table with more columns than this is not searched for a board.
const MOST_COLUMNS: usize = 16;
/// How many rows are enough to tell the columns of a board.
const ROWS_TRIED: usize = 64;

/// Where a table has its board.
#[derive(Clone, Debug)]
pub struct Cells {
    separator: Separator,
    /// How many cells a row has.
    width: usize,
    /// The cells of the pegs.
    columns: Range<usize>,
    /// What the heading calls them, if there is one.
    captions: Vec<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Separator {
    Sign(&'static str),
    Tab,
}

const SEPARATORS: [Separator; 4] =
    [Separator::Sign(","), Separator::Sign(";"), Separator::Sign("|"), Separator::Tab];

pub fn learn(tokens: &[Token], text: &[u8]) -> Option<BoardStyle> {
    SEPARATORS.into_iter().find_map(|separator| learn_with(separator, tokens, text))
}

fn learn_with(separator: Separator, tokens: &[Token], text: &[u8]) -> Option<BoardStyle> {
    let fewest = usize::from(MIN_PEGS);
    let mut by_width: BTreeMap<usize, Vec<Vec<&[Token]>>> = BTreeMap::new();
    let lines = lines(tokens).filter(|line| line.iter().any(|token| separator.starts_cell(token)));
    let rows: Vec<_> = lines.take(ROWS_TRIED).map(|line| separator.cells(line)).collect();
    let widest = rows.iter().map(Vec::len).max()?;
    for mut cells in rows {
        if separator == Separator::Tab {
            cells.resize(widest, &[]);
        }
        by_width.entry(cells.len()).or_default().push(cells);
    }
    let (width, rows) = by_width.into_iter().max_by_key(|(_, rows)| rows.len())?;
    if width > MOST_COLUMNS {
        return None;
    }
    // The fewest columns, so that an empty one at the edge is no peg.
    let sizes = fewest..=width;
    let mut choices =
        sizes.flat_map(|pegs| (0..=width - pegs).map(move |first| first..first + pegs));
    choices.find_map(|columns| {
        let mut cells = Cells { separator, width, columns, captions: Vec::new() };
        let showing = |row: &Vec<&[Token]>| Some(Fragment { span: 0..0, shows: cells.piles(row)? });
        let fragments: Vec<_> = rows.iter().filter_map(showing).collect();
        let pegs = cells.columns.len();
        let boards =
            BoardStyle::new(Format::Cells(cells.clone()), pegs, &fragments).boards(&fragments);
        // A drawing with bars between its pegs has rows, but none is a whole board.
        let has_pile =
            boards.iter().flat_map(|board| &board.piles).any(|pile| pile.disks.len() > 1);
        let has_one_disk = boards.len() == 2 && boards[0] != boards[1];
        if !sequence::keep_their_disks(&boards) || !(has_pile || has_one_disk) {
            return None;
        }
        cells.captions = cells.heading(&rows[0], text).unwrap_or_default();
        Some(BoardStyle::new(Format::Cells(cells), pegs, &fragments))
    })
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(Token::ends_line).filter(|line| !line.is_empty())
}

impl Cells {
    pub fn fragments(&self, tokens: &[Token]) -> Vec<Fragment> {
        lines(tokens).filter_map(|line| self.fragment(line)).collect()
    }

    fn fragment(&self, line: &[Token]) -> Option<Fragment> {
        let mut row = self.separator.cells(line);
        // Tabs at the end of a line leave no token behind.
        if self.separator == Separator::Tab && row.len() > self.columns.start {
            row.resize(row.len().max(self.width), &[]);
        }
        if row.len() != self.width {
            return None;
        }
        let mut shown = row[self.columns.clone()].iter().flat_map(|cell| cell.iter());
        let first = shown.next()?;
        let span = first.span.start..shown.last().unwrap_or(first).span.end;
        let names = row[self.columns.clone()].iter().map(|cell| Some(&name_in(cell)?.text));
        if names.eq(self.captions.iter().map(|caption| Some(&caption.key))) && self.is_heading(&row)
        {
            return Some(Fragment { span, shows: FragmentContent::Decoration });
        }
        Some(Fragment { span, shows: self.piles(&row)? })
    }

    fn piles(&self, row: &[&[Token]]) -> Option<FragmentContent> {
        if self.is_heading(row) {
            return None;
        }
        let mut piles = Vec::new();
        for (place, cell) in row[self.columns.clone()].iter().enumerate() {
            piles.push(Pile { caption: self.captions.get(place).cloned(), disks: disks_in(cell)? });
        }
        // A Markdown table has a row of dashes.
        if piles.iter().all(|pile| pile.disks.is_empty()) {
            return None;
        }
        Some(FragmentContent::Piles(piles))
    }

    /// Whether the row names the pegs. `step,1,2,3` does, though its cells could be piles.
    fn is_heading(&self, row: &[&[Token]]) -> bool {
        let is_word = |cell: &&[Token]| !cell.is_empty() && disks_in(cell).is_none();
        let has_numbers = row
            .iter()
            .enumerate()
            .any(|(place, cell)| !self.columns.contains(&place) && cell.iter().any(Token::is_slot));
        row[self.columns.clone()].iter().any(is_word) || (row.iter().any(is_word) && !has_numbers)
    }

    fn heading(&self, row: &[&[Token]], text: &[u8]) -> Option<Vec<Name>> {
        if !self.is_heading(row) {
            return None;
        }
        row[self.columns.clone()].iter().map(|cell| Some(Name::of(name_in(cell)?, text))).collect()
    }
}

/// The last word or number of a heading's cell: `Peg A`, `peg0`.
fn name_in(cell: &[Token]) -> Option<&Token> {
    let is_name = |token: &&Token| token.is_slot() || token.kind == Kind::Word;
    cell.iter().filter(is_name).rfind(|token| !token.means(Sense::PEG))
}

fn disks_in(cell: &[Token]) -> Option<Vec<i64>> {
    let inner = match cell {
        [open, inner @ .., close] if open.is_sign("\"[(") && close.is_sign("\"])") => inner,
        _ => cell,
    };
    match grammar::plain(inner) {
        Ok(([], items)) => Some(grammar::numbers(items)),
        _ => None,
    }
}

impl Separator {
    fn starts_cell(self, token: &Token) -> bool {
        match self {
            Self::Sign(sign) => token.is_sign(sign),
            Self::Tab => token.tabs > 0,
        }
    }

    /// The line's cells. A separator between quotes parts nothing.
    fn cells(self, line: &[Token]) -> Vec<&[Token]> {
        let (mut cells, mut start, mut is_quoted) = (Vec::new(), 0, false);
        for (at, token) in line.iter().enumerate() {
            if !is_quoted && self.starts_cell(token) {
                cells.push(&line[start..at]);
                if self == Self::Tab {
                    cells.extend((1..token.tabs).map(|_| &line[..0]));
                    start = at;
                } else {
                    start = at + 1;
                }
            }
            is_quoted ^= token.is_sign("\"");
        }
        cells.push(&line[start..]);
        cells
    }
}
