//! A table read as moves: each column has a role, and together they make a wording.

use super::cue::Cue;
use super::evidence::{Evidence, Roles};
use super::route::PegRoles;
use super::table::{Column, FEWEST_TO_TRUST, Table};
use crate::text::{Kind, Sense, Token};
use crate::transcript::layout::{Part, Role, SlotClass, Wording};

/// A row with more slots than this is not one move.
const MOST_SLOTS: usize = 24;
/// Among more letters than this, one name is a legend or a slip.
const LETTERS_TO_OUTVOTE_A_NAME: usize = 7;
/// Pegs with two digits need a board of at least this many.
const PEGS_WITH_TWO_DIGITS: u16 = 10;

/// A table of moves.
#[derive(Clone, Debug)]
pub struct MoveTable<'a> {
    pub table: Table<'a>,
    pub columns: Vec<Column<'a>>,
    pub roles: Roles,
    /// Whether an arrow, a heading or words say which peg is which.
    pub is_cued: bool,
    /// The same for which number is the disk.
    pub is_disk_cued: bool,
    /// A column of numbers that may or may not be the disk.
    pub possible_disk: Option<usize>,
    /// Every way to give the columns their roles, if more than one fits.
    pub rivals: Vec<Roles>,
}

impl<'a> MoveTable<'a> {
    /// `heading` has a cue for each token of a row. `None` if the table is not one of moves.
    pub fn new(
        table: &Table<'a>,
        heading: Option<&[Option<Cue>]>,
        pegs: Option<u16>,
    ) -> Option<Self> {
        let row = table.first();
        if table.rows[0].slots() > MOST_SLOTS || is_damage(table) {
            return None;
        }
        let slots = (0..row.len()).filter(|&at| row[at].is_slot());
        let mut columns: Vec<Column> = Vec::new();
        for column in slots.map(|at| table.column(at)) {
            columns.pop_if(|before| is_caption(row, before, &column));
            columns.push(column);
        }

        let evidence =
            Evidence { row, columns: &columns, heading, pegs, closed: table.is_closed() };
        let PegRoles { mut roles, is_cued, mut rivals } = evidence.pegs()?;
        let is_disk_cued =
            evidence.named_disk(&roles).is_some() || roles.contains(&Some(Role::Disk));
        let possible_disk = evidence.add_numbers(&mut roles);
        for rival in &mut rivals {
            evidence.add_numbers(rival);
        }
        let moves = Self {
            table: table.clone(),
            columns,
            roles,
            is_cued,
            is_disk_cued,
            possible_disk,
            rivals,
        };
        if moves.hides_move_in_text() || moves.has_glued_digits(pegs) { None } else { Some(moves) }
    }

    /// A wording's fixed text never holds a second route: `A->CA->B` is not one move from A to B.
    fn hides_move_in_text(&self) -> bool {
        let leads_to_peg = |token: &Token| {
            token.is_arrow() || (token.kind == Kind::Word && token.means(Sense::TO))
        };
        let is_unknown = |token: &Token| {
            token.kind == Kind::Word && token.text.is_ascii() && token.sense.is_empty()
        };
        let has_numbered_pegs = self.column(Role::To).is_some_and(|to| to.kind() == Kind::Number);
        self.table.first().windows(3).any(|three| {
            let is_glued = is_unknown(&three[1]) || (has_numbered_pegs && three[1].is_two_pegs());
            leads_to_peg(&three[0]) && is_glued && leads_to_peg(&three[2])
        })
    }

    /// `1 31 23 2`: on one line, a move's target has run into what starts the next.
    fn has_glued_digits(&self, pegs: Option<u16>) -> bool {
        let Some(to) = self.column(Role::To) else { return false };
        let glued = to.cells.iter().filter(|cell| cell.is_two_pegs()).count();
        let has_few_pegs = pegs.is_none_or(|pegs| pegs < PEGS_WITH_TWO_DIGITS);
        self.table.rows[0].is_piece && has_few_pegs && 2 * glued > to.cells.len()
    }

    pub fn rows(&self) -> usize {
        self.table.rows.len()
    }

    pub fn column(&self, role: Role) -> Option<&Column<'a>> {
        self.roles.iter().position(|&other| other == Some(role)).map(|index| &self.columns[index])
    }

    /// The column that is, or may be, the disk.
    pub fn disks(&self) -> Option<&Column<'a>> {
        self.column(Role::Disk).or(self.possible_disk.map(|index| &self.columns[index]))
    }

    /// Where `main` has the disk, a few rows of another wording have it too, even if they count up.
    pub fn number_like(&mut self, main: &Self) {
        if self.roles.len() == main.roles.len()
            && self.column(Role::Disk).is_none()
            && let Some(disk) = main.roles.iter().position(|&role| role == Some(Role::Disk))
            && self.roles[disk] == Some(Role::Step)
        {
            self.roles[disk] = Some(Role::Disk);
        }
    }

    /// The labels in its moves.
    pub fn labels(&self) -> impl Iterator<Item = &'a str> {
        let columns = [Role::From, Role::To].into_iter().filter_map(|role| self.column(role));
        columns.flat_map(|column| column.values.iter().copied())
    }

    /// Every way to read it, if there is more than one.
    pub fn rival_wordings(&self) -> Vec<Wording> {
        if let ([], Some(column)) = (&self.rivals[..], self.possible_disk) {
            let mut with_disk = self.roles.clone();
            with_disk[column] = Some(Role::Disk);
            return vec![self.wording(), self.wording_with(&with_disk)];
        }
        self.rivals.iter().map(|roles| self.wording_with(roles)).collect()
    }

    pub fn wording(&self) -> Wording {
        self.wording_with(&self.roles)
    }

    fn wording_with(&self, roles: &[Option<Role>]) -> Wording {
        let row = self.table.first();
        let slot = |at: usize| {
            let index = self.columns.iter().position(|column| column.at == at)?;
            Some((roles[index]?, &self.columns[index]))
        };
        let part = |at: usize| {
            let Some((role, column)) = slot(at) else { return Part::Fixed(row[at].clone()) };
            let follows_slot = at > 0 && row[at - 1].is_slot();
            let gap = if follows_slot { Some(row[at].separator().collect()) } else { None };
            Part::Slot { role, class: class(column), gap }
        };
        let matters = |&at: &usize| slot(at).is_some_and(|(role, _)| role != Role::Other);
        let needed = (0..row.len()).rfind(matters).map_or(0, |last| last + 1);
        let closed = needed == row.len() && self.table.is_closed();
        Wording {
            parts: (0..needed).map(part).collect(),
            tail: (needed..row.len()).map(part).collect(),
            opened: closed && row[0].is_slot() && self.table.is_opened(),
            closed,
        }
    }
}

/// A few rows that stop short, or that span a list's items, are damage and not a wording.
fn is_damage(table: &Table) -> bool {
    let dangles = |last: &Token| {
        last.is_arrow() || (last.kind == Kind::Word && last.means(Sense::FROM | Sense::TO))
    };
    let starts_item = |token: &Token| {
        token.follows_closing_bracket()
            && token.gap.contains([',', ';'])
            && token.follows_opening_bracket()
    };
    let row = table.first();
    table.rows.len() < FEWEST_TO_TRUST
        && (row.last().is_some_and(dangles) || row[1..].iter().any(starts_item))
}

fn class(column: &Column) -> SlotClass {
    let names = column.cells.iter().filter(|cell| !cell.is_letter()).count();
    match column.kind() {
        Kind::Number => SlotClass::Number,
        _ if names == 0 || (names == 1 && column.cells.len() > LETTERS_TO_OUTVOTE_A_NAME) => {
            SlotClass::Letter
        }
        _ => SlotClass::Label,
    }
}

/// Whether a label that never varies only introduces the next slot: `source 0`, `T1`.
fn is_caption(row: &[Token], column: &Column, next: &Column) -> bool {
    let is_adjacent = row[column.at + 1..next.at].iter().all(|token| token.means(Sense::PEG));
    if column.kind() != Kind::Label || column.varies() || !is_adjacent {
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
