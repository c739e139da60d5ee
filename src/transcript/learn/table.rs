//! Records of one shape form a table, and the places that vary are its columns.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::text::{Kind, Token};
use crate::transcript::rules::clues::explained;

/// Fewer moves than this fit almost any reading.
pub const FEWEST_TO_TRUST: usize = 3;
/// More different values than this are no pegs, but for the largest boards.
const FEW_VALUES: usize = 4;
/// From this many rows on, a count may have a slip in it.
const ROWS_WITH_A_SLIP: usize = 7;

/// A line, or a piece of one.
#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub tokens: &'a [Token],
    /// Whether a bracket closes directly after it.
    pub closed: bool,
    /// Whether it is less than its whole line.
    pub is_piece: bool,
}

impl<'a> Row<'a> {
    /// The tokens in this range of a phrase's, which go on for at least one more.
    pub fn new(phrase: &'a [Token], range: Range<usize>) -> Self {
        let closed = phrase[range.end].follows_closing_bracket();
        Self { closed, is_piece: range.len() + 1 < phrase.len(), tokens: &phrase[range] }
    }

    /// Where it starts in the text.
    pub fn offset(&self) -> usize {
        self.tokens.first().map_or(0, |token| token.span.start)
    }

    pub fn span(&self) -> Range<usize> {
        self.offset()..self.tokens.last().map_or(0, |token| token.span.end)
    }

    pub fn slots(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_slot()).count()
    }
}

/// Some tokens' words, arrows and kinds of slot, and the punctuation between their slots.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shape(String);

impl Shape {
    pub fn of(tokens: &[Token]) -> Self {
        let mut shape = String::with_capacity(4 * tokens.len());
        for (at, token) in tokens.iter().enumerate() {
            // No word and no gap has a control character, so these mark where each token starts.
            shape.push(char::from(token.kind as u8));
            if token.kind == Kind::Word {
                shape.push_str(&token.text);
            } else if at > 0 && token.is_slot() && tokens[at - 1].is_slot() {
                shape.extend(token.separator());
            }
        }
        Self(shape)
    }
}

/// Rows of one shape, in the order of the text.
#[derive(Clone, Debug)]
pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
}

impl<'a> Table<'a> {
    /// Groups the rows that have two slots or more, in the order of each shape's first row.
    pub fn group(rows: impl IntoIterator<Item = Row<'a>>) -> Vec<Self> {
        let (mut places, mut tables) = (BTreeMap::new(), Vec::<Self>::new());
        for row in rows.into_iter().filter(|row| row.slots() >= 2) {
            let place =
                *places.entry((Shape::of(row.tokens), row.tokens.len())).or_insert(tables.len());
            match tables.get_mut(place) {
                Some(table) => table.rows.push(row),
                None => tables.push(Self { rows: vec![row] }),
            }
        }
        tables
    }

    /// Gives each table its first row, where a prompt before that gave it a shape of its own.
    pub fn gather_first_rows(tables: &mut Vec<Self>) {
        let mut at = 0;
        while let Some(table) = tables.get(at) {
            if let [row] = table.rows[..]
                && explained(row.tokens).is_none()
                && let Some(home) = tables.iter().position(|home| home.starts_with_end_of(row))
            {
                let lead = row.tokens.len() - tables[home].first().len();
                tables[home].rows.insert(0, Row { tokens: &row.tokens[lead..], ..row });
                tables.remove(at);
            } else {
                at += 1;
            }
        }
    }

    /// Whether a longer row comes before this table's rows, and ends in their shape.
    fn starts_with_end_of(&self, row: Row) -> bool {
        let (ours, length) = (self.first(), row.tokens.len());
        length > ours.len()
            && row.offset() < self.rows[0].offset()
            && Shape::of(&row.tokens[length - ours.len()..]) == Shape::of(ours)
            // `[A, B, C]` does not end in the move `B, C]`.
            && (!self.is_opened() || row.tokens[length - ours.len()].follows_opening_bracket())
    }

    /// The first row, which stands for all in everything but the slots' values.
    pub fn first(&self) -> &'a [Token] {
        self.rows[0].tokens
    }

    /// Whether more than two thirds of the rows end in a bracket.
    pub fn is_closed(&self) -> bool {
        3 * self.rows.iter().filter(|row| row.closed).count() > 2 * self.rows.len()
    }

    /// Whether every row is in brackets, from its first token on.
    pub fn is_opened(&self) -> bool {
        self.is_closed() && self.rows.iter().all(|row| row.tokens[0].follows_opening_bracket())
    }

    pub fn column(&self, at: usize) -> Column<'a> {
        let cells: Vec<_> = self.rows.iter().map(|row| &row.tokens[at]).collect();
        let mut values = BTreeSet::new();
        values.extend(cells.iter().map(|cell| cell.text.as_str()));
        let numbers = cells.iter().filter_map(|cell| cell.value()).collect();
        Column { at, cells, values, numbers }
    }
}

/// One slot of every row.
#[derive(Clone, Debug)]
pub struct Column<'a> {
    /// The slot's index in a row.
    pub at: usize,
    pub cells: Vec<&'a Token>,
    /// The distinct values.
    pub values: BTreeSet<&'a str>,
    /// Each row's value, in a column of numbers.
    pub numbers: Vec<i64>,
}

impl Column<'_> {
    pub fn kind(&self) -> Kind {
        self.cells[0].kind
    }

    pub fn varies(&self) -> bool {
        self.values.len() > 1
    }

    /// In how many rows the two columns agree.
    pub fn agreements(&self, other: &Self) -> usize {
        self.cells.iter().zip(&other.cells).filter(|(one, other)| one.text == other.text).count()
    }

    /// Whether it counts the rows, allowing for a slip, a fresh start or rows in another table.
    pub fn counts_up(&self) -> bool {
        let [first, .., last] = self.numbers[..] else { return false };
        let rows = self.numbers.len();
        // Every other row may be in another table.
        let climbs = self.numbers.is_sorted_by(|one, next| one < next);
        if climbs && first <= 2 && last <= 2 * rows as i64 + 1 {
            return true;
        }
        // Disks go 1, 2, 1, 3, and a count that starts again goes 1, 2, 1, 2.
        if self.starts_like_disks() && self.numbers.get(3) != Some(&2) {
            return false;
        }
        let is_in_place = |&(number, row): &(&i64, i64)| number.checked_sub(row) == Some(first);
        let in_place = self.numbers.iter().zip(0..).filter(is_in_place).count();
        let rises = self.changes_by(1);
        let mostly_counts = 3 * rises >= 2 * (rows - 1) || 3 * in_place >= 2 * rows;
        // The smallest disk goes round the pegs, 1, 2, 3, 1, 2, 3, and that is no count.
        let opens_line = self.at <= 1;
        let hardly_repeats = 3 * self.values.len() > 2 * rows && rises + 2 >= rows;
        mostly_counts && (opens_line || self.values.len() > FEW_VALUES || hardly_repeats)
    }

    /// Whether it counts the rows that remain.
    pub fn counts_down(&self) -> bool {
        let rows = self.numbers.len();
        let slips = usize::from(rows >= ROWS_WITH_A_SLIP);
        rows > 2 && self.changes_by(-1) + slips + 1 >= rows
    }

    /// Whether it starts x, x + 1, x, as the disks of a tower do and its pegs do not.
    pub fn starts_like_disks(&self) -> bool {
        matches!(self.numbers[..], [x, y, z, ..] if x == z && y.checked_sub(x) == Some(1))
    }

    /// Whether it starts x, x, as the pegs that a tower leaves do and its disks do not.
    pub fn starts_like_sources(&self) -> bool {
        matches!(self.cells[..], [first, second, ..] if first.text == second.text)
    }

    /// Whether it has each of its rows' numbers once, but not in order: the steps of an answer set.
    pub fn is_shuffled_count(&self) -> bool {
        let mut sorted = self.numbers.clone();
        sorted.sort_unstable();
        sorted.len() > 2
            && matches!(sorted[0], 0 | 1)
            && sorted.is_sorted_by(|one, next| one + 1 == *next)
            && sorted != self.numbers
    }

    fn changes_by(&self, change: i64) -> usize {
        self.numbers.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) == Some(change)).count()
    }
}
