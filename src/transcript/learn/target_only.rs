//! Finds the columns of moves that name no source: `disk 2 to C`.

use super::column::Column;
use super::cue::Cue;
use super::route::{Route, RouteFit};
use super::row::FEWEST_TO_TRUST;
use super::table::{Roles, Table};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// Two columns as a disk and its target.
#[derive(Clone, Copy)]
pub struct TargetOnly<'a> {
    disk: &'a Column<'a>,
    to: &'a Column<'a>,
}

impl<'a> TargetOnly<'a> {
    pub fn find(table: &'a Table) -> Option<Self> {
        let disk = table.columns.iter().find(|column| match column.number_cue {
            None | Some(Cue::BeforeDisk) => looks_like_disks(table, column),
            cue => cue == Some(Cue::Disk),
        })?;
        let mut pairs = table.columns.iter().map(|to| Self { disk, to });
        pairs.rfind(|pair| pair.leads_to_target(table)).filter(|pair| !pair.has_source(table))
    }

    fn leads_to_target(self, table: &Table) -> bool {
        let Self { disk, to } = self;
        if to.at == disk.at || (!to.varies() && table.rows.len() >= FEWEST_TO_TRUST) {
            return false;
        }
        if let Some(cue) = table.peg_cue(to, disk) {
            return cue == Cue::To;
        }
        let between = table.first.get(disk.at..to.at).unwrap_or_default();
        between.has_arrow() || (is_varying_label(to) && looks_like_disks(table, disk))
    }

    /// Whether the row names its source after all, perhaps in words that are not yet known.
    fn has_source(self, table: &Table) -> bool {
        let before = &table.first[..self.to.at];
        let mut after_disk = self.disk.at..before.len().saturating_sub(1);
        let is_unknown = |token: &Token| token.kind == Kind::Word && token.sense.is_empty();
        after_disk.any(|at| before.means(at, Sense::FROM | Sense::FROM_AFTER))
            || before.windows(2).any(|pair| is_unknown(&pair[0]) && pair[1].is_arrow())
            || table.columns.iter().any(|it| it.at != self.to.at && is_varying_label(it))
    }

    pub fn has_columns_of(self, route: Route) -> bool {
        (self.disk.at, self.to.at) == (route.from.at, route.to.at)
    }

    /// Whether the rows name a disk and its target, rather than the route's two pegs.
    pub fn is_likelier_than(self, route: Route, table: &Table) -> bool {
        let (RouteFit { cued, few_values, not_counters, .. }, disk) = (route.fit, self.disk);
        if !self.has_columns_of(route) {
            let is_weak = route.to.at != self.to.at && route.to.kind == Kind::Number;
            return !cued && (is_weak || !not_counters);
        }
        // `Move disk 1 to 3` is a disk's move, unless the numbers behave as pegs do.
        let is_one_disk = !disk.varies() && table.rows.len() >= FEWEST_TO_TRUST;
        let behaves_as_pegs = few_values && disk.starts_like_sources() && !is_one_disk;
        (!few_values && table.pegs.is_some())
            || (disk.number_cue == Some(Cue::Disk) && !behaves_as_pegs)
    }

    pub fn roles(self, table: &Table) -> Roles {
        table.roles([(self.disk, Role::Disk), (self.to, Role::To)])
    }
}

/// A solver's atom `move(4,b,1)` has a disk, a peg and a step, whatever order the atoms are in.
fn looks_like_disks(table: &Table, column: &Column) -> bool {
    match &table.columns[..] {
        [disk, peg, step] if disk.at == column.at && table.is_atom() && peg.kind == Kind::Label => {
            disk.kind == Kind::Number && (step.counts_up() || step.is_shuffled_count())
        }
        _ => column.starts_like_disks(),
    }
}

fn is_varying_label(column: &Column) -> bool {
    column.kind == Kind::Label && column.varies()
}
