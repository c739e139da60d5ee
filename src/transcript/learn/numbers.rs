//! Which of the numbers that are not pegs are the disk and the step.

use super::cue::Cue;
use super::evidence::Evidence;
use super::table::{Column, FEWEST_TO_TRUST};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// A number with more words than this between it and the pegs belongs to a prefix.
const NEAR_WORDS: usize = 3;
/// A solution with this many moves has a third disk.
const MOVES_WITH_THREE_DISKS: usize = 7;
/// A number that is always at least this is a year or a process, and no disk.
const LOWEST_SERIAL: i64 = 1_000;

impl Evidence<'_, '_> {
    /// Adds the disk and the step to the roles. Gives the column that may or may not be the disk.
    pub fn add_numbers(&self, roles: &mut [Option<Role>]) -> Option<usize> {
        let has_disk = |roles: &[Option<Role>]| roles.contains(&Some(Role::Disk));
        if !has_disk(roles)
            && let Some(disk) = self.named_disk(roles)
        {
            roles[disk] = Some(Role::Disk);
        }
        if let Some((step, role)) = self.step(roles) {
            roles[step] = Some(role);
        }
        if has_disk(roles) {
            return None;
        }
        let could_be_disk = || self.free(roles).filter(|&index| self.could_be_disk(index, roles));
        let index = could_be_disk()
            .rfind(|&index| self.columns[index].starts_like_disks())
            .or(could_be_disk().rfind(|&index| !self.is_among_numbers(index, roles)))?;
        if !self.behaves_as_disks(&self.columns[index]) {
            return Some(index);
        }
        roles[index] = Some(Role::Disk);
        None
    }

    /// Whether a number stands in a list of unexplained ones, as the pegs' heights do: `[2, 1, 0]`.
    fn is_among_numbers(&self, index: usize, roles: &[Option<Role>]) -> bool {
        let at = self.columns[index].at;
        self.free(roles)
            .map(|other| self.columns[other].at)
            .any(|other| other.abs_diff(at) == 1 && self.row[other.max(at)].gap == ",")
    }

    /// Whether a column always holds the peg that the move does not touch.
    fn is_third_peg(&self, index: usize, roles: &[Option<Role>]) -> bool {
        let (column, pegs) = (&self.columns[index], self.peg_columns(roles));
        let is_peg = |value| pegs.iter().any(|peg| peg.values.contains(value));
        self.rows() >= FEWEST_TO_TRUST
            && column.values.iter().all(is_peg)
            && pegs.iter().all(|peg| peg.agreements(column) == 0)
    }

    /// A tag that goes 1, 2, 1, 2 has too few values, and a width such as 1, 3, 5 has holes.
    fn behaves_as_disks(&self, column: &Column) -> bool {
        let (Some(least), Some(most)) = (column.numbers.iter().min(), column.numbers.iter().max())
        else {
            return false;
        };
        let has_enough_sizes =
            column.values.len() > 2 || (column.varies() && self.rows() < MOVES_WITH_THREE_DISKS);
        let has_holes = most.abs_diff(*least) >= column.values.len() as u64;
        has_enough_sizes && (!has_holes || column.starts_like_disks())
    }

    fn peg_columns(&self, roles: &[Option<Role>]) -> Vec<&Column<'_>> {
        let pegs = self.indices().filter(|&peg| matches!(roles[peg], Some(Role::From | Role::To)));
        pegs.map(|peg| &self.columns[peg]).collect()
    }

    /// The columns of numbers that have no role yet.
    fn free(&self, roles: &[Option<Role>]) -> impl DoubleEndedIterator<Item = usize> {
        self.indices().filter(|&index| {
            roles[index] == Some(Role::Other) && self.columns[index].kind() == Kind::Number
        })
    }

    /// The disk, where a word or the `[disk, from, to]` convention says which column that is.
    pub fn named_disk(&self, roles: &[Option<Role>]) -> Option<usize> {
        let after_noun = |&index: &usize| self.number_cue(index) == Some(Cue::Disk);
        let before_noun = |&index: &usize| {
            let column = &self.columns[index];
            let is_quantity = !column.varies() && column.numbers[0] == 1;
            let is_step = column.at == 0 && column.counts_up();
            self.number_cue(index) == Some(Cue::BeforeDisk) && !is_quantity && !is_step
        };
        let in_triple = |&index: &usize| {
            let is_step = self.rows() >= FEWEST_TO_TRUST && self.columns[index].counts_up();
            self.is_triple() && !is_step
        };
        let free = || self.free(roles);
        free().find(after_noun).or(free().find(before_noun)).or(free().find(in_triple))
    }

    fn step(&self, roles: &[Option<Role>]) -> Option<(usize, Role)> {
        let counts = |&index: &usize| {
            self.columns[index].counts_up()
                || (self.is_atom() && self.columns[index].is_shuffled_count())
        };
        let called: Vec<_> =
            self.free(roles).filter(|&index| self.number_cue(index) == Some(Cue::Step)).collect();
        if let Some(&index) = called.iter().find(|index| self.rows() == 1 || counts(index)) {
            return Some((index, Role::Step));
        }
        let mut uncalled = self.free(roles).filter(|&index| {
            self.number_cue(index) != Some(Cue::Other) && !self.is_third_peg(index, roles)
        });
        if let Some(index) = uncalled.find(counts) {
            return Some((index, Role::Step));
        }
        // Moves in two columns go 1, 5, 2, 6.
        let shuffled = self.free(roles).find(|&index| {
            let column = &self.columns[index];
            column.is_shuffled_count() && column.numbers[0] == 1 && !column.numbers.contains(&0)
        });
        Some((called.first().copied().or(shuffled)?, Role::Tally))
    }

    /// Whether a number without a cue stands where a disk's might, and is not plainly something else.
    fn could_be_disk(&self, index: usize, roles: &[Option<Role>]) -> bool {
        let (column, pegs) = (&self.columns[index], self.peg_columns(roles));
        let is_near = |peg: &&Column| {
            let between = &self.row[column.at.min(peg.at)..column.at.max(peg.at)];
            between.iter().filter(|token| is_spaced_word(token)).count() <= NEAR_WORDS
        };
        let is_elsewhere = !pegs.iter().any(is_near) || self.is_third_peg(index, roles);
        if is_elsewhere && !column.starts_like_disks() {
            return false;
        }
        let has_cue =
            self.number_cue(index).is_some() || self.peg_cue(index, index) == Some(Cue::Via);
        // In `A -> C  A: 2  B: 0  C: 1` the numbers are the pegs' heights.
        let is_peg = |word: &Token| pegs.iter().any(|peg| peg.values.contains(&*word.text));
        let is_height = self.row[column.at].gap.starts_with([':', '='])
            && self.columns[..index].iter().all(|it| it.at + 1 != column.at || !it.varies())
            && self.row[..column.at]
                .last()
                .is_some_and(|word| word.kind == Kind::Label && is_peg(word));
        let has_unit = pegs.iter().all(|peg| peg.at < column.at)
            && self.row.at(column.at + 1, |next| is_spaced_word(next) && next.gap.is_empty());
        let is_clock = column.counts_down()
            || (column.varies() && self.rows() > FEWEST_TO_TRUST && column.numbers.is_sorted());
        !(has_cue || is_height || has_unit || is_clock || self.is_fixed_text(column))
    }

    /// Whether a number that never varies is a bound, a list's bullet or a part of a log's prefix.
    fn is_fixed_text(&self, column: &Column) -> bool {
        if column.varies() {
            return false;
        }
        let (row, at, value) = (self.row, column.at, column.numbers[0]);
        let ends_range = |at| row.is_number(at) && matches!(&*row[at].gap, "-" | "/" | "~" | "..");
        let is_bound = ends_range(at) || ends_range(at + 1) || row.follows(at, Sense::OF);
        let is_bullet = at == 0 && row.at(1, |next| next.gap.starts_with(['.', ']', ')']));
        let is_in_log =
            row.iter().any(|token| token.kind == Kind::Stamp) && !row.follows(at, Sense::MOVE);
        is_bound
            || is_in_log
            || value >= LOWEST_SERIAL
            || (value <= 1 && (is_bullet || self.rows() == 1))
    }
}

/// In a script without spaces each character is a token, and is not counted as a word.
fn is_spaced_word(token: &Token) -> bool {
    token.kind == Kind::Word && token.text.is_ascii()
}
