//! Rows of one shape form a table, and their slots are its columns.

use super::column::Column;
use super::cue::{self, Cue};
use super::heading;
use super::row::{Row, are_closed, are_in_brackets, group_by, shape};
use crate::text::{Kind, Sense, Token};
use crate::transcript::layout::Role;
use crate::transcript::rules::clues::explained;

/// The most tables that are looked at closely, and so the most wordings in a layout.
const MOST_TABLES: usize = 24;
/// A row with more slots than this is not one move.
const MOST_SLOTS: usize = 24;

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
            next.is_some_and(|next| heading::cues(rows[at].tokens, next.tokens).is_some())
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
        let cues = above.and_then(|above| heading::cues(above, first));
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
        if let Some(Cue::From | Cue::To | Cue::Via) = column.heading {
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
            && explained(row.tokens).is_none()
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
