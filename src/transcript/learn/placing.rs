//! Wordings without a source: `disk 2 to C`.

use super::cue::Cue;
use super::evidence::{Evidence, Roles};
use super::route::{Route, RouteFit};
use super::table::FEWEST_TO_TRUST;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// Two columns as a disk and its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub disk: usize,
    pub to: usize,
}

impl Evidence<'_, '_> {
    pub fn placing(&self) -> Option<Placing> {
        let disk = self.indices().find(|&index| match self.number_cue(index) {
            None | Some(Cue::BeforeDisk) => self.looks_like_disks(index),
            cue => cue == Some(Cue::Disk),
        })?;
        let to = self.indices().rfind(|&index| index != disk && self.is_target_of(disk, index))?;
        let placing = Placing { disk, to };
        if self.has_source(placing) { None } else { Some(placing) }
    }

    fn is_target_of(&self, disk: usize, index: usize) -> bool {
        if !self.columns[index].varies() && self.rows() >= FEWEST_TO_TRUST {
            return false;
        }
        if let Some(cue) = self.peg_cue(index, disk) {
            return cue == Cue::To;
        }
        let between =
            self.row.get(self.columns[disk].at..self.columns[index].at).unwrap_or_default();
        between.iter().any(Token::is_arrow)
            || (self.is_varying_label(index) && self.looks_like_disks(disk))
    }

    /// A solver's atom `move(4,b,1)` has a disk, a peg and a step, whatever order the atoms are in.
    fn looks_like_disks(&self, index: usize) -> bool {
        match self.columns {
            [disk, peg, step] if index == 0 && self.is_atom() && peg.kind() == Kind::Label => {
                disk.kind() == Kind::Number && (step.counts_up() || step.is_shuffled_count())
            }
            _ => self.columns[index].starts_like_disks(),
        }
    }

    fn is_varying_label(&self, index: usize) -> bool {
        self.columns[index].kind() == Kind::Label && self.columns[index].varies()
    }

    /// Whether the row names its source after all, perhaps in words that are not yet known.
    fn has_source(&self, Placing { disk, to }: Placing) -> bool {
        let before = &self.row[..self.columns[to].at];
        let mut after_disk = self.columns[disk].at..before.len().saturating_sub(1);
        let is_unknown = |token: &Token| token.kind == Kind::Word && token.sense.is_empty();
        after_disk.any(|at| before.means(at, Sense::FROM | Sense::FROM_AFTER))
            || before.windows(2).any(|pair| is_unknown(&pair[0]) && pair[1].is_arrow())
            || self.indices().any(|index| index != to && self.is_varying_label(index))
    }

    /// Whether a row names a disk and its target, rather than two pegs.
    pub fn prefers(&self, placing: Placing, route: Route) -> bool {
        let RouteFit { cued, few_values, not_counters, .. } = route.fit;
        if (route.from, route.to) != (placing.disk, placing.to) {
            let is_weak = route.to != placing.to && self.columns[route.to].kind() == Kind::Number;
            return !cued && (is_weak || !not_counters);
        }
        if !few_values && self.pegs.is_some() {
            return true;
        }
        // `Move disk 1 to 3` is a disk's move, unless the numbers behave as pegs do.
        let first = &self.columns[placing.disk];
        let is_one_disk = !first.varies() && self.rows() >= FEWEST_TO_TRUST;
        let behaves_as_pegs = few_values && first.starts_like_sources() && !is_one_disk;
        self.number_cue(placing.disk) == Some(Cue::Disk) && !behaves_as_pegs
    }

    pub fn with_placing(&self, Placing { disk, to }: Placing) -> Roles {
        self.roles(&[(disk, Role::Disk), (to, Role::To)])
    }
}
