//! One slot of every row in a table, and the patterns in its values.

use std::collections::BTreeSet;

use super::cue::{self, Cue};
use super::row::Row;
use crate::text::{Kind, Token};

/// More different values than this are no pegs, except on the largest boards.
const FEW_VALUES: usize = 4;
/// From this many rows on, a count may have one mistake in it.
const ROWS_WITH_A_MISTAKE: usize = 7;

/// One slot of every row.
pub struct Column<'a> {
    /// The slot's index in a row.
    pub at: usize,
    pub kind: Kind,
    pub cells: Vec<&'a Token>,
    /// The distinct values.
    pub values: BTreeSet<&'a str>,
    /// Each row's value, in a column of numbers.
    pub numbers: Vec<i64>,
    /// What the table's heading calls it.
    pub heading: Option<Cue>,
    /// What the heading or the words beside it call a column of numbers.
    pub number_cue: Option<Cue>,
}

impl<'a> Column<'a> {
    pub fn new(rows: &[Row<'a>], at: usize, heading: Option<Cue>) -> Self {
        let cells: Vec<_> = rows.iter().map(|row| &row.tokens[at]).collect();
        let (kind, mut values) = (cells[0].kind, BTreeSet::new());
        values.extend(cells.iter().map(|cell| cell.text.as_str()));
        let numbers = cells.iter().filter_map(|cell| cell.value()).collect();
        let number_cue = match kind {
            Kind::Number => heading.or_else(|| cue::for_number(rows[0].tokens, at)),
            _ => None,
        };
        Self { at, kind, cells, values, numbers, heading, number_cue }
    }

    pub fn varies(&self) -> bool {
        self.values.len() > 1
    }

    /// Whether it is the same label in every row, and so may be a word of the wording.
    pub fn is_fixed_label(&self) -> bool {
        self.kind == Kind::Label && !self.varies()
    }

    /// In how many rows the two columns agree.
    pub fn agreements(&self, other: &Self) -> usize {
        self.cells.iter().zip(&other.cells).filter(|(one, other)| one.text == other.text).count()
    }

    pub fn shares_value_with(&self, other: &Self) -> bool {
        !self.values.is_disjoint(&other.values)
    }

    /// Whether it counts the rows, allowing for a mistake, a fresh start or rows in another table.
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
        rows > 2 && self.changes_by(-1) + usize::from(rows >= ROWS_WITH_A_MISTAKE) + 1 >= rows
    }

    /// Whether it starts x, x + 1, x, as the disks of a tower do and its pegs do not.
    pub fn starts_like_disks(&self) -> bool {
        matches!(self.numbers[..], [x, y, z, ..] if x == z && y.checked_sub(x) == Some(1))
    }

    /// Whether it starts x, x, as the pegs that a tower leaves do and its disks do not.
    pub fn starts_like_sources(&self) -> bool {
        matches!(self.cells[..], [first, second, ..] if first.text == second.text)
    }

    /// Whether it numbers the rows, but not in order, as the steps of an answer set do.
    pub fn is_shuffled_count(&self) -> bool {
        let starts_count = matches!(self.numbers.iter().min(), Some(0 | 1));
        self.numbers.len() > 2 && starts_count && is_shuffled(self.numbers.clone())
    }

    fn changes_by(&self, change: i64) -> usize {
        self.numbers.windows(2).filter(|pair| pair[1].checked_sub(pair[0]) == Some(change)).count()
    }
}

/// Whether the numbers count up by one once they are sorted, and not before.
pub fn is_shuffled(mut numbers: Vec<i64>) -> bool {
    let was_sorted = numbers.is_sorted();
    numbers.sort_unstable();
    !was_sorted && numbers.is_sorted_by(|number, next| number.checked_add(1) == Some(*next))
}
