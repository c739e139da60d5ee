//! Turns a table of moves into the wording that matches its rows.

use super::column::Column;
use super::move_table::MoveTable;
use super::row::are_in_brackets;
use crate::text::Kind;
use crate::transcript::layout::{Part, Role, SlotClass, Wording};

/// Among more letters than this, one longer name is a legend or a mistake.
const LETTERS_TO_OUTVOTE_A_NAME: usize = 7;

impl MoveTable<'_> {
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
}

fn class(column: &Column) -> SlotClass {
    match (column.kind, column.cells.iter().filter(|cell| !cell.is_letter()).count()) {
        (Kind::Number, _) => SlotClass::Number,
        (_, 0) => SlotClass::Letter,
        (_, 1) if column.cells.len() > LETTERS_TO_OUTVOTE_A_NAME => SlotClass::Letter,
        _ => SlotClass::Label,
    }
}
