//! Looks for other columns that fit as the pegs equally well. If there are any, the text is refused.

use super::column::Column;
use super::route::Route;
use super::row::FEWEST_TO_TRUST;
use super::table::{Roles, Table};
use super::target_only::TargetOnly;
use crate::text::{Kind, Tokens};
use crate::transcript::layout::Role;

/// The roles in each reading other than the `best` of the `routes` that is worth offering.
pub fn alternatives(table: &Table, best: Route, routes: &[Route]) -> Vec<Roles> {
    // The source column may behave as disks do too.
    let is_two_disks = best.from.starts_like_disks() && table.rows.len() == FEWEST_TO_TRUST;
    if (best.from.agreements(best.to) > 1 || is_two_disks)
        && let Some(target_only) = TargetOnly::find(table).filter(|it| it.has_columns_of(best))
    {
        return vec![target_only.roles(table)];
    }
    let mut others = ties(table, best, routes);
    if others.is_empty() {
        others.extend(second_move(table, best).or(backwards(table, best)));
    }
    others.into_iter().map(|route| route.roles(table)).collect()
}

/// The other routes with the same fit.
fn ties<'a>(table: &Table, best: Route, routes: &[Route<'a>]) -> Vec<Route<'a>> {
    let is_tied = |other: &Route| other.fit == best.fit && differ(*other, best);
    let ties: Vec<_> = routes.iter().copied().rev().filter(is_tied).collect();
    // Among bare numbers the rightmost two are the pegs, unless one that is left over is no disk.
    let are_bare_numbers = best.from.kind == Kind::Number && !best.fit.cued;
    let mut columns = ties.iter().flat_map(|tie| [tie.from, tie.to]);
    let is_contested = !are_bare_numbers || columns.any(|it| is_spare_peg(table, it, best));
    if is_contested { ties } else { Vec::new() }
}

fn is_spare_peg(table: &Table, column: &Column, Route { from, to, .. }: Route) -> bool {
    if [from.at, to.at].contains(&column.at) || column.starts_like_disks() {
        return false;
    }
    let is_via =
        table.rows.len() >= FEWEST_TO_TRUST && column.agreements(from) + column.agreements(to) == 0;
    let has_disks_elsewhere = from.starts_like_disks() || to.starts_like_disks();
    is_via || has_disks_elsewhere || (column.starts_like_sources() && !table.closed)
}

/// Whether two routes give different moves.
fn differ(one: Route, other: Route) -> bool {
    one.from.agreements(other.from).min(one.to.agreements(other.to)) < one.from.cells.len()
}

/// One more column of pegs is a via. Two more are another move.
fn second_move<'a>(table: &'a Table, best: Route<'a>) -> Option<Route<'a>> {
    let roles = best.roles(table);
    let is_peg = |column: &&Column| match roles[column.at] {
        _ if column.kind != Kind::Label => false,
        Some(role) => role == Role::Other && column.shares_value_with(best.from),
        None => {
            let is_capital = matches!(column.cells[..], [only] if only.is_letter() && only.capital);
            is_capital && column.at > best.from.at.min(best.to.at)
        }
    };
    let mut more_pegs = table.columns.iter().filter(is_peg);
    let second = Route { from: more_pegs.next()?, to: more_pegs.next()?, ..best };
    differ(second, best).then_some(second)
}

/// Unknown words could put the target first, and then it is the second column that starts x, x.
fn backwards<'a>(table: &Table, best: Route<'a>) -> Option<Route<'a>> {
    let is_unsaid = table.first.has(Kind::Word) && !best.is_cued();
    let seems_reversed = best.to.starts_like_sources() && !best.from.starts_like_sources();
    (is_unsaid && seems_reversed).then_some(Route { from: best.to, to: best.from, ..best })
}
