//! Decides whether a second table holds more of the moves, repeats them, or comments on them.

use super::move_table::MoveTable;
use super::row::{FEWEST_TO_TRUST, Row};
use super::table::Table;
use crate::text::{Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// A sample with this many moves may have ended between one and its echo.
const MOVES_IN_A_CUT_SAMPLE: usize = 100;

/// Whether two tables are one sequence of moves in two wordings.
pub fn belong_together(known: &MoveTable, other: &MoveTable) -> bool {
    let (ours, theirs) = (known.table.first, other.table.first);
    let is_cut_short = theirs.len() < ours.len() && known.wording().starts_with(theirs);
    have_same_kind(known, other, Role::To)
        && !is_cut_short
        && (has_own_disks(known, other)
            || is_inflected(known, other)
            || adds_one_word(known, other)
            || alternate(known, other))
}

/// The smallest disk has a wording of its own: `take disk 1 to B`, `move disk 2 from A to C`.
fn has_own_disks(known: &MoveTable, other: &MoveTable) -> bool {
    let [ours, theirs] = [known, other].map(|it| it.column(Role::Disk).or(it.possible_disk));
    let are_disjoint = ours.zip(theirs).is_some_and(|(one, other)| !one.shares_value_with(other));
    let is_credible =
        are_alike(known, other) || (known.is_cued && other.is_cued && other.rows() > 1);
    // A banner or a total does not stand among the moves. Two lone rows cannot show that.
    let (ours, theirs) = (&known.table.rows, &other.table.rows);
    let starts_before_end = |a: &[Row], b: &[Row]| a[0].offset() < b[b.len() - 1].offset();
    let are_lone = ours.len() == 1 && theirs.len() == 1 && have_same_kind(known, other, Role::From);
    let interleave = starts_before_end(ours, theirs) && starts_before_end(theirs, ours);
    are_disjoint && is_credible && (are_lone || interleave)
}

/// A word's ending depends on the peg: `A에서 B로`, `B에서 C으로`.
fn is_inflected(known: &MoveTable, other: &MoveTable) -> bool {
    let has_own_pegs = |role| {
        let columns = known.column(role).zip(other.column(role));
        columns.is_some_and(|(ours, theirs)| !ours.shares_value_with(theirs))
    };
    let (ours, theirs) = (known.table.first, other.table.first);
    let has_endings = ours.len() == theirs.len() && ours.says(Sense::TO_AFTER);
    has_endings && are_alike(known, other) && (has_own_pegs(Role::From) || has_own_pegs(Role::To))
}

/// `lift it from A to C`, `lift it from B to bare C`
fn adds_one_word(known: &MoveTable, other: &MoveTable) -> bool {
    let (ours, theirs) = (words(known), words(other));
    let adds_word = ours.iter().all(|word| theirs.contains(word)) && theirs.len() == ours.len() + 1;
    let is_denied = other.table.first.says(Sense::NOT | Sense::DISKS | Sense::HEAP);
    let has_same_roles = known.roles.iter().flatten().eq(other.roles.iter().flatten());
    known.is_cued && other.is_cued && ours.len() > 2 && adds_word && has_same_roles && !is_denied
}

/// Three times in four the next move is from the other table, as a recursion's base case is.
fn alternate(known: &MoveTable, other: &MoveTable) -> bool {
    let mut turns = Vec::new();
    for (table, moves) in [known, other].into_iter().enumerate() {
        let rows = moves.table.rows.iter().enumerate();
        turns.extend(rows.map(|(at, row)| (row.offset(), table, route(moves, at))));
    }
    turns.sort_by_key(|&(offset, ..)| offset);
    let changes =
        turns.array_windows().filter(|[(_, table, route), (_, next_table, next_route)]| {
            table != next_table && route != next_route
        });
    let alternate = turns.len() >= FEWEST_TO_TRUST && 4 * changes.count() >= 3 * (turns.len() - 1);
    // A comment after each move alternates too, but then the counts are equal, and no disk is missing.
    let lacks_smallest =
        |it: &MoveTable| it.column(Role::Disk).is_some_and(|disks| !disks.values.contains("1"));
    let is_uneven = known.rows() != other.rows() || lacks_smallest(known) || lacks_smallest(other);
    let is_credible =
        are_alike(known, other) || (other.is_cued && is_uneven && turns.len() > FEWEST_TO_TRUST);
    alternate && is_credible && have_same_kind(known, other, Role::From)
}

/// Whether `other` says the main table's moves again, row for row. Without cues it may name the two
/// pegs in either order, as in `between A and C`.
pub fn echoes(main: &MoveTable, other: &MoveTable) -> bool {
    let disks = main.column(Role::Disk).zip(other.column(Role::Disk));
    let agree = |&row: &usize| {
        let has_same_pegs = match (route(main, row), route(other, row)) {
            ([None, ours], [_, theirs]) | ([_, ours], [None, theirs]) => ours == theirs,
            (ours, [from, to]) => ours == [from, to] || (!other.is_cued && ours == [to, from]),
        };
        has_same_pegs && disks.is_none_or(|(ours, theirs)| ours.numbers[row] == theirs.numbers[row])
    };
    let agreeing = (0..main.rows().min(other.rows())).filter(agree).count();
    let missing = usize::from(main.rows() >= MOVES_IN_A_CUT_SAMPLE);
    main.rows() >= FEWEST_TO_TRUST && agreeing + missing >= main.rows().max(other.rows())
}

/// Whether a table without cues has a row after each move, and perhaps one for the start. Then it
/// reports on the moves: `A has 2 disks, C has 1`.
pub fn comments_on(main: &MoveTable, other: &Table) -> bool {
    let (moves, rows) = (&main.table.rows, &other.rows);
    let follows_each = |rows: &[Row]| {
        let offsets = moves.iter().zip(rows).flat_map(|(made, row)| [made.offset(), row.offset()]);
        rows.len() == moves.len() && offsets.is_sorted()
    };
    // A row before the first move could be the smallest disk's, in a wording of its own.
    let has_every_disk = main.column(Role::Disk).is_some_and(|disks| disks.starts_like_disks());
    let is_regular = follows_each(rows) || (has_every_disk && follows_each(&rows[1..]));
    main.is_cued && moves.len() >= FEWEST_TO_TRUST && is_regular
}

fn route<'a>(table: &MoveTable<'a>, row: usize) -> [Option<&'a str>; 2] {
    [Role::From, Role::To].map(|role| Some(table.column(role)?.cells[row].text.as_str()))
}

/// Whether both have labels in this role, both have numbers, or neither has the role.
fn have_same_kind(known: &MoveTable, other: &MoveTable, role: Role) -> bool {
    known.column(role).map(|it| it.kind) == other.column(role).map(|it| it.kind)
}

fn words<'a>(moves: &MoveTable<'a>) -> Vec<&'a str> {
    let text = |token: &'a Token| token.text.as_str();
    moves.table.first.iter().filter(|token| !token.is_slot()).map(text).collect()
}

/// Whether they share at least half of their words.
fn are_alike(known: &MoveTable, other: &MoveTable) -> bool {
    let (ours, theirs) = (words(known), words(other));
    2 * ours.iter().filter(|word| theirs.contains(word)).count() >= ours.len().max(theirs.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::learn::{Layout, Sample, row::rows};

    #[test]
    fn each_heuristic_alone_joins_its_example() {
        let heuristics = [has_own_disks, is_inflected, adds_one_word, alternate];
        let examples = [
            "take disk 1 to B\nmove disk 2 from A to C\ntake disk 1 to C",
            "A에서 B로\nA에서 B로\nB에서 C으로",
            "lift it from A to B\nlift it from A to C\nlift it from B to bare C",
            "A -> C\nmove from A to B\nC -> B\nmove from A to C\nB -> A",
        ];
        for (place, example) in examples.into_iter().enumerate() {
            let sample = Sample::new(example.as_bytes(), 0, Layout::default());
            let lines = sample.lines(&sample.base.dialect);
            let tables = Table::largest(&rows(&lines), None);
            let [known, other] = [0, 1].map(|at| MoveTable::new(&tables[at]).unwrap());
            assert!(belong_together(&known, &other), "{example}");
            let joins = heuristics.map(|joins| joins(&known, &other));
            assert_eq!(joins, [0, 1, 2, 3].map(|at| at == place), "{example}");
        }
    }
}
