//! A table's columns, and what its words and heading say about them.

use super::cue::{self, Cue};
use super::table::Column;
use crate::text::{Kind, Sense, Token};
use crate::transcript::layout::Role;

/// Each column's role; `None` for a label that is fixed text.
pub type Roles = Vec<Option<Role>>;

/// What the roles of a table's columns are decided from. A column is known by its index.
pub struct Evidence<'a, 'b> {
    /// The first row, for the words that all rows share.
    pub row: &'a [Token],
    pub columns: &'b [Column<'a>],
    pub heading: Option<&'b [Option<Cue>]>,
    /// The number of pegs, if it was stated.
    pub pegs: Option<u16>,
    /// Whether each row ends in a bracket.
    pub closed: bool,
}

impl Evidence<'_, '_> {
    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.columns.len()
    }

    /// Whether each row is three slots in brackets, which by convention are `[disk, from, to]`.
    pub fn is_triple(&self) -> bool {
        self.closed && self.row.len() == 3
    }

    /// Whether each row is a term, as solvers print them: `move(a,c,1)`.
    pub fn is_atom(&self) -> bool {
        self.closed && self.row[0].means(Sense::CALLED)
    }

    /// The cue for a column as a peg, when `other` is the other peg.
    pub fn peg_cue(&self, index: usize, other: usize) -> Option<Cue> {
        if let Some(cue @ (Cue::From | Cue::To | Cue::Via)) = self.headed(index) {
            return Some(cue);
        }
        let is_word = |at: usize| {
            let token = &self.row[at];
            let Some(found) = self.columns.iter().position(|column| column.at == at) else {
                return !token.is_arrow();
            };
            // A small letter that never varies can be a word: Spanish `a`.
            found != other
                && !self.columns[found].varies()
                && token.kind == Kind::Label
                && !token.capital
        };
        cue::for_peg(self.row, self.columns[index].at, is_word)
    }

    /// The cue for a column of numbers as anything but a peg.
    pub fn number_cue(&self, index: usize) -> Option<Cue> {
        let column = &self.columns[index];
        if column.kind() != Kind::Number {
            return None;
        }
        self.headed(index).or_else(|| cue::for_number(self.row, column.at))
    }

    /// These roles, with any other number or varying label as [`Role::Other`].
    pub fn roles(&self, given: &[(usize, Role)]) -> Roles {
        let role =
            |(index, column): (usize, &Column)| match given.iter().find(|(at, _)| *at == index) {
                Some(&(_, role)) => Some(role),
                None if column.varies() || column.kind() == Kind::Number => Some(Role::Other),
                None => None,
            };
        self.columns.iter().enumerate().map(role).collect()
    }

    fn headed(&self, index: usize) -> Option<Cue> {
        self.heading?[self.columns[index].at]
    }
}
