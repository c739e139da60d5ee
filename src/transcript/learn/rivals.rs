//! Looks for other columns that fit as the pegs equally well. If there are any, the text is refused.

use super::evidence::{Evidence, Roles};
use super::placing::Placing;
use super::route::Route;
use super::table::{Column, FEWEST_TO_TRUST};
use crate::text::Kind;
use crate::transcript::layout::Role;

impl Evidence<'_, '_> {
    /// Every reading that is worth offering, or none if `best` has no rival.
    pub fn rivals(&self, best: Route, routes: &[Route], placing: Option<Placing>) -> Vec<Roles> {
        if let Some(placing) = placing
            && self.may_be_disks(best, placing)
        {
            return vec![self.with_route(best), self.with_placing(placing)];
        }
        let mut rivals = self.ties(best, routes);
        if rivals.is_empty() {
            rivals.extend(self.second_move(best).or(self.backwards(best)));
        }
        if rivals.is_empty() {
            return Vec::new();
        }
        rivals.insert(0, best);
        rivals.into_iter().map(|route| self.with_route(route)).collect()
    }

    /// Whether the source column behaves as disks do too.
    fn may_be_disks(&self, route: Route, placing: Placing) -> bool {
        let (from, to) = (&self.columns[route.from], &self.columns[route.to]);
        let is_two_disks = from.starts_like_disks() && self.rows() == FEWEST_TO_TRUST;
        (placing.disk, placing.to) == (route.from, route.to)
            && (from.agreements(to) > 1 || is_two_disks)
    }

    /// The other routes with the same fit.
    fn ties(&self, best: Route, routes: &[Route]) -> Vec<Route> {
        let is_tied = |other: &&Route| other.fit == best.fit && !self.are_same(**other, best);
        let ties: Vec<_> = routes.iter().rev().filter(is_tied).copied().collect();
        if self.columns[best.from].kind() == Kind::Label || best.fit.cued {
            return ties;
        }
        // Among bare numbers the rightmost two are the pegs, unless one that is left over is no disk.
        let mut left_over = ties.iter().flat_map(|tie| [tie.from, tie.to]);
        let is_spare_peg = |index| {
            ![best.from, best.to].contains(&index) && self.is_no_disk(&self.columns[index], best)
        };
        if left_over.any(is_spare_peg) { ties } else { Vec::new() }
    }

    fn is_no_disk(&self, spare: &Column, best: Route) -> bool {
        if spare.starts_like_disks() {
            return false;
        }
        let (from, to) = (&self.columns[best.from], &self.columns[best.to]);
        let is_via =
            self.rows() >= FEWEST_TO_TRUST && spare.agreements(from) + spare.agreements(to) == 0;
        let has_disks_elsewhere = from.starts_like_disks() || to.starts_like_disks();
        is_via || has_disks_elsewhere || (spare.starts_like_sources() && !self.closed)
    }

    /// Whether two routes give the same moves.
    fn are_same(&self, one: Route, other: Route) -> bool {
        let is_copy =
            |a: usize, b: usize| self.columns[a].agreements(&self.columns[b]) == self.rows();
        is_copy(one.from, other.from) && is_copy(one.to, other.to)
    }

    /// One more column of pegs is a via. Two more are another move.
    fn second_move(&self, best: Route) -> Option<Route> {
        let roles = self.with_route(best);
        let is_peg = |&index: &usize| {
            let (column, cell) = (&self.columns[index], self.columns[index].cells[0]);
            match roles[index] {
                _ if column.kind() != Kind::Label => false,
                None => {
                    self.rows() == 1
                        && cell.is_letter()
                        && cell.capital
                        && index > best.from.min(best.to)
                }
                Some(role) => {
                    role == Role::Other
                        && !column.values.is_disjoint(&self.columns[best.from].values)
                }
            }
        };
        let mut more_pegs = self.indices().filter(is_peg);
        let second = Route { from: more_pegs.next()?, to: more_pegs.next()?, ..best };
        if self.are_same(second, best) { None } else { Some(second) }
    }

    /// Unknown words could put the target first, and then it is the second column that starts x, x.
    fn backwards(&self, best: Route) -> Option<Route> {
        let has_words = self.row.iter().any(|token| token.kind == Kind::Word);
        let is_unsaid = has_words && !best.fit.cued && best.fit.cues <= 0;
        let (from, to) = (&self.columns[best.from], &self.columns[best.to]);
        if is_unsaid && to.starts_like_sources() && !from.starts_like_sources() {
            return Some(Route { from: best.to, to: best.from, ..best });
        }
        None
    }
}
