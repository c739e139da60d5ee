//! Decides which columns of a table are the pegs: a route, or only a target, as in `disk 2 to C`.

use super::cue::Cue;
use super::route::{Route, RouteFit, routes};
use super::row::FEWEST_TO_TRUST;
use super::table::{Column, Roles, Table};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// The roles in the best reading and in any that fit equally well, and whether an arrow, a heading
/// or words say which peg is which. `None` if no columns can be a move's.
pub fn readings(table: &Table) -> Option<(Vec<Roles>, bool)> {
    let (routes, pair) = (routes(table), disk_and_target(table));
    let without_source = pair.map(|[disk, to]| table.roles([(disk, Role::Disk), (to, Role::To)]));
    let best = routes.last().copied().filter(|best| best.is_credible(table));
    let Some(best) = best.filter(|&best| !pair.is_some_and(|it| is_likelier(table, it, best)))
    else {
        return Some((vec![without_source?], true));
    };
    let mut readings = vec![best.roles(table)];
    // The source column may behave as disks do too.
    let is_two_disks = best.from.starts_like_disks() && table.rows.len() == FEWEST_TO_TRUST;
    if (best.from.agreements(best.to) > 1 || is_two_disks) && pair.is_some_and(|it| best.has(it)) {
        readings.extend(without_source);
    } else if let ties @ [_, ..] = &ties(table, best, &routes)[..] {
        readings.extend(ties.iter().map(|tie| tie.roles(table)));
    } else if let Some(other) = second_move(table, best).or(backwards(table, best)) {
        readings.push(other.roles(table));
    }
    Some((readings, best.is_cued()))
}

/// The columns of the disk and its target, if the rows name no source.
fn disk_and_target<'a>(table: &'a Table) -> Option<[&'a Column<'a>; 2]> {
    let disk = table.columns.iter().find(|column| match column.number_cue {
        None | Some(Cue::BeforeDisk) => looks_like_disks(table, column),
        cue => cue == Some(Cue::Disk),
    })?;
    let may_be_peg =
        |to: &&Column| to.at != disk.at && (to.varies() || table.rows.len() < FEWEST_TO_TRUST);
    let to = table.columns.iter().filter(may_be_peg).rfind(|to| match table.peg_cue(to, disk) {
        Some(cue) => cue == Cue::To,
        None if table.first.get(disk.at..to.at).is_some_and(Tokens::has_arrow) => true,
        None => to.is_varying_label() && looks_like_disks(table, disk),
    })?;
    // The row may name its source after all, perhaps in words that are not yet known.
    let before = &table.first[..to.at];
    let mut after_disk = disk.at..before.len().saturating_sub(1);
    let is_unknown = |token: &Token| token.kind == Kind::Word && token.sense.is_empty();
    let has_source = after_disk.any(|at| before.means(at, Sense::FROM | Sense::FROM_AFTER))
        || before.windows(2).any(|pair| is_unknown(&pair[0]) && pair[1].is_arrow())
        || table.columns.iter().any(|it| it.at != to.at && it.is_varying_label());
    (!has_source).then_some([disk, to])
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

/// Whether the rows name a disk and its target, rather than the route's two pegs.
fn is_likelier(table: &Table, [disk, to]: [&Column; 2], route: Route) -> bool {
    let RouteFit { cued, few_values, not_counters, .. } = route.fit;
    if !route.has([disk, to]) {
        let is_weak = route.to.at != to.at && route.to.kind == Kind::Number;
        return !cued && (is_weak || !not_counters);
    }
    // `Move disk 1 to 3` is a disk's move, unless the numbers behave as pegs do.
    let is_one_disk = !disk.varies() && table.rows.len() >= FEWEST_TO_TRUST;
    let behaves_as_pegs = few_values && disk.starts_like_sources() && !is_one_disk;
    (!few_values && table.pegs.is_some())
        || (disk.number_cue == Some(Cue::Disk) && !behaves_as_pegs)
}

/// The other routes with the same fit.
fn ties<'a>(table: &Table, best: Route, routes: &[Route<'a>]) -> Vec<Route<'a>> {
    let Route { from, to, fit } = best;
    let is_tied = |other: &Route| other.fit == fit && other.differs_from(best);
    let ties: Vec<_> = routes.iter().copied().rev().filter(is_tied).collect();
    // Among bare numbers the rightmost two are the pegs, unless one that is left over is no disk.
    let is_spare_peg = |it: &Column| {
        let is_via = it.agreements(from) + it.agreements(to) == 0;
        let is_no_disk = (is_via && table.rows.len() >= FEWEST_TO_TRUST)
            || (from.starts_like_disks() || to.starts_like_disks())
            || (it.starts_like_sources() && !table.closed);
        is_no_disk && ![from.at, to.at].contains(&it.at) && !it.starts_like_disks()
    };
    let are_bare_numbers = from.kind == Kind::Number && !fit.cued;
    let mut columns = ties.iter().flat_map(|tie| [tie.from, tie.to]);
    if !are_bare_numbers || columns.any(is_spare_peg) { ties } else { Vec::new() }
}

/// One more column of pegs is a via. Two more are another move.
fn second_move<'a>(table: &'a Table, best: Route<'a>) -> Option<Route<'a>> {
    let roles = best.roles(table);
    let is_peg = |column: &&Column| match (roles[column.at], &column.cells[..]) {
        (Some(Role::Other), _) => column.shares_value_with(best.from),
        (None, [it]) => it.is_letter() && it.capital && column.at > best.from.at.min(best.to.at),
        _ => false,
    };
    let mut more_pegs = table.columns.iter().filter(|it| it.kind == Kind::Label).filter(is_peg);
    let second = Route { from: more_pegs.next()?, to: more_pegs.next()?, ..best };
    second.differs_from(best).then_some(second)
}

/// Unknown words could put the target first, and then it is the second column that starts x, x.
fn backwards<'a>(table: &Table, best: Route<'a>) -> Option<Route<'a>> {
    let is_unsaid = table.first.has(Kind::Word) && !best.is_cued();
    let seems_reversed = best.to.starts_like_sources() && !best.from.starts_like_sources();
    (is_unsaid && seems_reversed).then_some(Route { from: best.to, to: best.from, ..best })
}
