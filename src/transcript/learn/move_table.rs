//! Gives each column of a table its role, and so turns the table into a wording.

use compact_str::CompactString;

use super::cue::Cue;
use super::pegs;
use super::row::{FEWEST_TO_TRUST, are_in_brackets};
use super::table::{Column, Roles, Table};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::{Part, Role, SlotClass, Wording};

/// A number with more words than this between it and the pegs belongs to a prefix.
const NEAR_WORDS: usize = 3;
/// A solution with this many moves has a third disk.
const MOVES_WITH_THREE_DISKS: usize = 7;
/// A number that is always at least this is a year or a process id, and no disk.
const LOWEST_SERIAL: i64 = 1_000;
/// Among more letters than this, one longer name is a legend or a mistake.
const LETTERS_TO_OUTVOTE_A_NAME: usize = 7;

/// A table of moves, with a role for each column.
pub struct MoveTable<'a> {
    pub table: &'a Table<'a>,
    pub roles: Roles,
    /// Whether an arrow, a heading or words say which peg is which.
    pub is_cued: bool,
    /// Whether words, a heading or the `[disk, from, to]` convention say which number is the disk.
    pub is_disk_cued: bool,
    /// A column of numbers that may or may not be the disk.
    pub possible_disk: Option<&'a Column<'a>>,
    /// The other ways to give the columns their roles that fit equally well.
    alternatives: Vec<Roles>,
}

impl<'a> MoveTable<'a> {
    /// `None` if no columns can be a move's.
    pub fn new(table: &'a Table<'a>) -> Option<Self> {
        let (readings, is_cued) = pegs::readings(table)?;
        let mut readings = readings.into_iter().map(|pegs| Self::with_pegs(table, pegs));
        let best = readings.next()?;
        Some(Self { is_cued, alternatives: readings.map(|it| it.roles).collect(), ..best })
    }

    /// Adds the disk and the step to the roles of the pegs.
    fn with_pegs(table: &'a Table<'a>, roles: Roles) -> Self {
        let (possible_disk, alternatives) = (None, Vec::new());
        let mut moves =
            Self { table, roles, is_cued: true, is_disk_cued: false, possible_disk, alternatives };
        if let (None, Some(disk)) = (moves.column(Role::Disk), moves.named_disk()) {
            moves.roles[disk.at] = Some(Role::Disk);
        }
        moves.is_disk_cued = moves.column(Role::Disk).is_some();
        if let Some((step, role)) = moves.step() {
            moves.roles[step.at] = Some(role);
        }
        match moves.unnamed_disk().filter(|_| !moves.is_disk_cued) {
            Some(disk) if behaves_as_disks(disk) => moves.roles[disk.at] = Some(Role::Disk),
            doubtful => moves.possible_disk = doubtful,
        }
        moves
    }

    pub fn rows(&self) -> usize {
        self.table.rows.len()
    }

    /// The first column with this role.
    pub fn column(&self, role: Role) -> Option<&'a Column<'a>> {
        self.table.columns.iter().find(|column| self.roles[column.at] == Some(role))
    }

    /// The keys of the pegs' labels.
    pub fn labels(&self) -> impl Iterator<Item = CompactString> {
        let columns = [Role::From, Role::To].into_iter().filter_map(|role| self.column(role));
        columns.flat_map(|column| &column.values).map(|&label| label.into())
    }

    pub fn wording(&self) -> Wording {
        self.wording_with(&self.roles)
    }

    /// The other wordings that fit the rows equally well.
    pub fn other_wordings(&self) -> Vec<Wording> {
        if let ([], Some(disk)) = (&self.alternatives[..], self.possible_disk) {
            let mut with_disk = self.roles.clone();
            with_disk[disk.at] = Some(Role::Disk);
            return vec![self.wording_with(&with_disk)];
        }
        self.alternatives.iter().map(|roles| self.wording_with(roles)).collect()
    }

    fn wording_with(&self, roles: &[Option<Role>]) -> Wording {
        let (table, row) = (self.table, self.table.first);
        let part = |at: usize| match roles[at].zip(table.column_at(at)) {
            Some((role, column)) => {
                let follows_slot = at > 0 && row[at - 1].is_slot();
                let gap = follows_slot.then(|| row[at].separator().collect());
                Part::Slot { role, class: class(column), gap }
            }
            None => Part::Fixed(row[at].clone()),
        };
        let last_needed = roles.iter().rposition(|role| role.is_some_and(|it| it != Role::Other));
        let needed = last_needed.map_or(0, |last| last + 1);
        let closed = needed == row.len() && table.closed;
        Wording {
            parts: (0..needed).map(part).collect(),
            tail: (needed..row.len()).map(part).collect(),
            opened: closed && row[0].is_slot() && are_in_brackets(&table.rows),
            closed,
        }
    }

    /// The columns of the sources and the targets.
    fn pegs(&self) -> impl Iterator<Item = &'a Column<'a>> {
        let is_peg = |it: &&Column| matches!(self.roles[it.at], Some(Role::From | Role::To));
        self.table.columns.iter().filter(is_peg)
    }

    /// The columns of numbers that have no role yet.
    fn free(&self) -> impl DoubleEndedIterator<Item = &'a Column<'a>> {
        let numbers = self.table.columns.iter().filter(|column| column.kind == Kind::Number);
        numbers.filter(|column| self.roles[column.at] == Some(Role::Other))
    }

    /// The disk, where a word or the `[disk, from, to]` convention says which column that is.
    fn named_disk(&self) -> Option<&'a Column<'a>> {
        let after_noun = self.free().find(|column| column.number_cue == Some(Cue::Disk));
        let before_noun = self.free().find(|column| {
            let is_quantity = !column.varies() && column.numbers[0] == 1;
            let is_step = column.at == 0 && column.counts_up();
            column.number_cue == Some(Cue::BeforeDisk) && !is_quantity && !is_step
        });
        let is_step = |it: &Column| it.cells.len() >= FEWEST_TO_TRUST && it.counts_up();
        let in_triple = self.free().find(|column| self.table.is_triple() && !is_step(column));
        after_noun.or(before_noun).or(in_triple)
    }

    fn step(&self) -> Option<(&'a Column<'a>, Role)> {
        let counts =
            |it: &Column| it.counts_up() || (self.table.is_atom() && it.is_shuffled_count());
        let called = || self.free().filter(|column| column.number_cue == Some(Cue::Step));
        let may_be_step = |it: &&Column| it.number_cue != Some(Cue::Other) && !self.is_via(it);
        let step = called().find(|column| column.cells.len() == 1 || counts(column));
        if let Some(step) = step.or_else(|| self.free().filter(may_be_step).find(|it| counts(it))) {
            return Some((step, Role::Step));
        }
        // Moves in two columns go 1, 5, 2, 6.
        let is_in_columns =
            |it: &&Column| it.is_shuffled_count() && it.numbers[0] == 1 && !it.numbers.contains(&0);
        Some((called().next().or(self.free().find(is_in_columns))?, Role::Tally))
    }

    /// The likeliest disk among the numbers that no word names.
    fn unnamed_disk(&self) -> Option<&'a Column<'a>> {
        let possible = || self.free().filter(|column| self.could_be_disk(column));
        // The pegs' heights stand in a list of unexplained numbers: `[2, 1, 0]`.
        let is_in_list = |column: &Column| {
            let mut neighbours = self.free().filter(|other| other.at.abs_diff(column.at) == 1);
            neighbours.any(|other| self.table.first[other.at.max(column.at)].gap == ",")
        };
        possible().rfind(|it| it.starts_like_disks()).or(possible().rfind(|it| !is_in_list(it)))
    }

    /// Whether a column always holds the peg that the move does not touch.
    fn is_via(&self, column: &Column) -> bool {
        column.cells.len() >= FEWEST_TO_TRUST
            && column.values.iter().all(|value| self.pegs().any(|peg| peg.values.contains(value)))
            && self.pegs().all(|peg| peg.agreements(column) == 0)
    }

    /// Whether a number without a cue stands where a disk's might, and is not plainly something else.
    fn could_be_disk(&self, column: &Column) -> bool {
        let (table, row, at) = (self.table, self.table.first, column.at);
        let is_near = |peg: &Column| {
            let between = &row[at.min(peg.at)..at.max(peg.at)];
            between.iter().filter(|token| is_spaced_word(token)).count() <= NEAR_WORDS
        };
        if (!self.pegs().any(is_near) || self.is_via(column)) && !column.starts_like_disks() {
            return false;
        }
        let has_cue =
            column.number_cue.is_some() || table.peg_cue(column, column) == Some(Cue::Via);
        // In `A -> C  A: 2  B: 0  C: 1` the numbers are the pegs' heights.
        let is_peg = |word: &Token| self.pegs().any(|peg| peg.values.contains(&*word.text));
        let is_height = row[at].gap.starts_with([':', '='])
            && row[..at].last().is_some_and(|word| word.kind == Kind::Label && is_peg(word))
            && !table.column_at(at - 1).is_some_and(Column::varies);
        let has_unit = self.pegs().all(|peg| peg.at < at)
            && row.at(at + 1, |next| is_spaced_word(next) && next.gap.is_empty());
        let is_clock = column.counts_down()
            || (column.varies()
                && table.rows.len() > FEWEST_TO_TRUST
                && column.numbers.is_sorted());
        !(has_cue || is_height || has_unit || is_clock || is_fixed_text(row, column))
    }
}

fn class(column: &Column) -> SlotClass {
    match (column.kind, column.cells.iter().filter(|cell| !cell.is_letter()).count()) {
        (Kind::Number, _) => SlotClass::Number,
        (_, 0) => SlotClass::Letter,
        (_, 1) if column.cells.len() > LETTERS_TO_OUTVOTE_A_NAME => SlotClass::Letter,
        _ => SlotClass::Label,
    }
}

/// A tag that goes 1, 2, 1, 2 has too few values, and a width such as 1, 3, 5 has holes.
fn behaves_as_disks(column: &Column) -> bool {
    let (numbers, sizes) = (&column.numbers, column.values.len());
    let has_enough_sizes = sizes > 2 || (sizes == 2 && numbers.len() < MOVES_WITH_THREE_DISKS);
    let range = numbers.iter().min().zip(numbers.iter().max());
    let has_holes = range.is_some_and(|(least, most)| most.abs_diff(*least) >= sizes as u64);
    has_enough_sizes && (!has_holes || column.starts_like_disks())
}

/// Whether a number never varies, and is a bound, a list's bullet or a part of a log's prefix.
fn is_fixed_text(row: &[Token], column: &Column) -> bool {
    let (at, value) = (column.at, column.numbers[0]);
    let ends_range = |at| row.is_number(at) && matches!(&*row[at].gap, "-" | "/" | "~" | "..");
    let is_bound = ends_range(at) || ends_range(at + 1) || row.follows(at, Sense::OF);
    let is_bullet = at == 0 && row.at(1, |next| next.gap.starts_with(['.', ']', ')']));
    let is_in_log = row.has(Kind::Timestamp) && !row.follows(at, Sense::MOVE);
    let is_first = value <= 1 && (is_bullet || column.cells.len() == 1);
    !column.varies() && (is_bound || is_in_log || is_first || value >= LOWEST_SERIAL)
}

/// In a script without spaces each character is a token, and is not counted as a word.
fn is_spaced_word(token: &Token) -> bool {
    token.kind == Kind::Word && token.text.is_ascii()
}
