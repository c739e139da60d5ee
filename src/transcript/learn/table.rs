//! Rows of one shape form a table. Their slots are its columns, whose values have patterns.

use std::collections::BTreeSet;

use super::cue::{self, Cue};
use super::row::{Row, are_closed, are_in_brackets, group_by, shape};
use crate::text::{Kind, Sense, Token};
use crate::transcript::layout::Role;
use crate::transcript::rules::heuristics::why_no_move;

/// The most tables that are looked at closely, and so the most wordings in a layout.
const MOST_TABLES: usize = 24;
/// A row with more slots than this is not one move.
const MOST_SLOTS: usize = 24;
/// More different values than this are no pegs, except on the largest boards.
const FEW_VALUES: usize = 4;
/// From this many rows on, a count may have one mistake in it.
const ROWS_WITH_A_MISTAKE: usize = 7;

/// The role of each token in a row. Fixed text has none.
pub type Roles = Vec<Option<Role>>;

/// Rows of one shape, in the order of the text.
pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// The first row, which stands for all in everything but the slots' values.
    pub first: &'a [Token],
    /// The row above the table, if that names its columns.
    pub heading: Option<&'a [Token]>,
    pub columns: Vec<Column<'a>>,
    /// Whether most rows end in a bracket.
    pub closed: bool,
    /// The number of pegs, if it was stated.
    pub pegs: Option<u16>,
}

impl<'a> Table<'a> {
    /// The largest tables among the rows that have two slots or more.
    pub fn largest(rows: &[Row<'a>], pegs: Option<u16>) -> Vec<Self> {
        let is_heading = |at: usize| {
            let next = rows.get(at + 1).filter(|next| next.slots() >= 2);
            next.is_some_and(|next| cue::from_heading(rows[at].tokens, next.tokens).is_some())
        };
        let kept = (0..rows.len()).filter(|&at| rows[at].slots() >= 2 && !is_heading(at));
        let mut groups = group_by(kept.map(|at| rows[at]), |row| shape(row.tokens));
        groups.truncate(MOST_TABLES);
        gather_first_rows(&mut groups);
        let table = |group: Vec<Row<'a>>| {
            let earlier = rows.partition_point(|row| row.offset() < group[0].offset());
            Self::new(group, rows[..earlier].last().map(|above| above.tokens), pegs)
        };
        groups.into_iter().map(table).collect()
    }

    fn new(rows: Vec<Row<'a>>, above: Option<&'a [Token]>, pegs: Option<u16>) -> Self {
        let first = rows[0].tokens;
        let cues = above.and_then(|above| cue::from_heading(above, first));
        let mut columns: Vec<Column> = Vec::new();
        if rows[0].slots() <= MOST_SLOTS {
            for at in (0..first.len()).filter(|&at| first[at].is_slot()) {
                let column = Column::new(&rows, at, cues.as_ref().and_then(|cues| cues[at]));
                columns.pop_if(|before| is_caption(first, before, &column));
                columns.push(column);
            }
        }
        Self { first, heading: cues.and(above), columns, closed: are_closed(&rows), rows, pegs }
    }

    /// The column of the token at this index in a row, if it has one.
    pub fn column_at(&self, at: usize) -> Option<&Column<'a>> {
        self.columns.iter().find(|column| column.at == at)
    }

    /// Whether each row is three slots in brackets, which by convention are `[disk, from, to]`.
    pub fn is_triple(&self) -> bool {
        self.closed && self.first.len() == 3
    }

    /// Whether each row is a term, as logic solvers print them: `move(a,c,1)`.
    pub fn is_atom(&self) -> bool {
        self.closed && self.first[0].means(Sense::CALLED)
    }

    /// The cue for a column as a peg, when `other` is the other peg.
    pub fn peg_cue(&self, column: &Column, other: &Column) -> Option<Cue> {
        if column.heading.is_some_and(|cue| cue.is_peg()) {
            return column.heading;
        }
        cue::for_peg(self.first, column.at, |at| match self.column_at(at) {
            // A small letter that never varies can be a word: Spanish `a`.
            Some(slot) => at != other.at && slot.is_fixed_label() && !self.first[at].capital,
            None => !self.first[at].is_arrow(),
        })
    }

    /// These roles, with any other number or varying label as [`Role::Other`].
    pub fn roles(&self, given: [(&Column, Role); 2]) -> Roles {
        let mut roles = vec![None; self.first.len()];
        let slots = self.columns.iter().filter(|column| !column.is_fixed_label());
        for (column, role) in slots.map(|column| (column, Role::Other)).chain(given) {
            roles[column.at] = Some(role);
        }
        roles
    }
}

/// Gives each group its first row, where a prompt before that gave it a shape of its own.
fn gather_first_rows(groups: &mut Vec<Vec<Row>>) {
    let mut at = 0;
    while let Some(group) = groups.get(at) {
        if let [row] = group[..]
            && why_no_move(row.tokens).is_none()
            && let Some(home) = groups.iter().position(|home| ends_in_first_row_of(row, home))
        {
            let prompt = row.tokens.len() - groups[home][0].tokens.len();
            groups[home].insert(0, Row { tokens: &row.tokens[prompt..], ..row });
            groups.remove(at);
        } else {
            at += 1;
        }
    }
}

/// Whether the row comes before the group's rows, is longer, and ends in their shape.
fn ends_in_first_row_of(row: Row, group: &[Row]) -> bool {
    let prompt = row.tokens.len().saturating_sub(group[0].tokens.len());
    prompt > 0
        && row.offset() < group[0].offset()
        && shape(&row.tokens[prompt..]) == shape(group[0].tokens)
        // `[A, B, C]` does not end in the move `B, C]`.
        && (!are_in_brackets(group) || row.tokens[prompt].follows_opening_bracket())
}

/// Whether a label that never varies only introduces the next slot: `source 0`, `T1`.
fn is_caption(row: &[Token], column: &Column, next: &Column) -> bool {
    let is_adjacent = row[column.at + 1..next.at].iter().all(|token| token.means(Sense::PEG));
    if !column.is_fixed_label() || !is_adjacent {
        return false;
    }
    let (label, value) = (&row[column.at], &row[next.at]);
    let is_key = value.gap.contains([':', '=']);
    if !label.is_letter() {
        return is_key || next.varies() || value.is_letter() || value.kind == Kind::Number;
    }
    let is_glued = value.glued && value.separator().next().is_none();
    value.kind == Kind::Number && (is_glued || (is_key && !label.capital))
}

/// One slot of every row.
pub struct Column<'a> {
    /// The slot's index in a row.
    pub at: usize,
    pub kind: Kind,
    pub cells: Vec<&'a Token>,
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
        let number_cue = heading.or_else(|| cue::for_number(rows[0].tokens, at));
        let number_cue = number_cue.filter(|_| kind == Kind::Number);
        Self { at, kind, cells, values, numbers, heading, number_cue }
    }

    pub fn varies(&self) -> bool {
        self.values.len() > 1
    }

    /// Whether it is the same label in every row, and so may be a word of the wording.
    pub fn is_fixed_label(&self) -> bool {
        self.kind == Kind::Label && !self.varies()
    }

    pub fn is_varying_label(&self) -> bool {
        self.kind == Kind::Label && self.varies()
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
