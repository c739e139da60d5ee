//! Decides whether a second form of line holds more moves, or only remarks on the first.

use super::move_table::MoveTable;
use super::table::{FEWEST_TO_TRUST, Row, Table};
use crate::text::{Sense, Token, Tokens};
use crate::transcript::layout::Role;
use crate::transcript::rule::{self, Rule};

/// A sample with this many moves may have ended between one and its echo.
const MOVES_IN_A_CUT_SAMPLE: usize = 100;

/// Two tables, and the facts that more than one rule needs.
pub struct Pair<'a, 'b> {
    known: &'b MoveTable<'a>,
    other: &'b MoveTable<'a>,
    /// Each one's words, in order.
    words: [Vec<&'a str>; 2],
    /// How many of the known table's words the other has too.
    shared: usize,
    /// Whether that is at least half of the words.
    are_alike: bool,
    are_cued: bool,
    /// Whether both name the same kind of source.
    have_like_sources: bool,
}

type KinshipRule = Rule<fn(&Pair) -> bool, ()>;

/// Each of these makes two tables one sequence of moves in two wordings.
static KINSHIP_RULES: &[KinshipRule] = &[
    Rule {
        name: "smallest-disk",
        example: "take disk 1 to B\nmove disk 2 from A to C\ntake disk 1 to C",
        applies: |pair| {
            let disks = pair.known.disks().zip(pair.other.disks());
            let has_own_disks =
                disks.is_some_and(|(ours, theirs)| ours.values.is_disjoint(&theirs.values));
            let is_credible = pair.are_alike || (pair.are_cued && pair.other.rows() > 1);
            has_own_disks && is_credible && pair.mingle()
        },
        outcome: (),
    },
    Rule {
        name: "inflected",
        example: "A에서 B로\nA에서 B로\nB에서 C으로",
        applies: |pair| {
            let has_own_pegs = |role| {
                let columns = pair.known.column(role).zip(pair.other.column(role));
                columns.is_some_and(|(ours, theirs)| ours.values.is_disjoint(&theirs.values))
            };
            let (ours, theirs) = (pair.known.table.first(), pair.other.table.first());
            let has_endings = ours.len() == theirs.len() && ours.says(Sense::TO_AFTER);
            pair.are_alike && has_endings && (has_own_pegs(Role::From) || has_own_pegs(Role::To))
        },
        outcome: (),
    },
    Rule {
        name: "one-word-more",
        example: "lift it from A to B\nlift it from A to C\nlift it from B to bare C",
        applies: |pair| {
            let [ours, theirs] = &pair.words;
            let adds_word = pair.shared == ours.len() && theirs.len() == ours.len() + 1;
            let is_denied = pair.other.table.first().says(Sense::NOT | Sense::DISKS | Sense::HEAP);
            let has_same_roles =
                pair.known.roles.iter().flatten().eq(pair.other.roles.iter().flatten());
            pair.are_cued && ours.len() > 2 && adds_word && has_same_roles && !is_denied
        },
        outcome: (),
    },
    Rule {
        name: "alternating",
        example: "A -> C\nmove from A to B\nC -> B\nmove from A to C\nB -> A",
        applies: |pair| pair.have_like_sources && pair.alternate(),
        outcome: (),
    },
];

/// Whether two tables are one sequence of moves in two wordings.
pub fn belong_together(known: &MoveTable, other: &MoveTable) -> bool {
    Pair::new(known, other)
        .is_some_and(|pair| rule::first(KINSHIP_RULES, |applies| applies(&pair)).is_some())
}

/// Whether `other` says the main table's moves again, row for row. It may name the two pegs in
/// either order, as in `between A and C`.
pub fn echoes(main: &MoveTable, other: &MoveTable) -> bool {
    let pegs_of = |table: &MoveTable, row| {
        let mut pegs = route(table, row);
        if !other.is_cued {
            pegs.sort_unstable();
        }
        pegs.map(|peg| peg.map(String::from))
    };
    let disk_of = |table: &MoveTable, row: usize| Some(table.column(Role::Disk)?.numbers[row]);
    let agree = |row: &usize| {
        let (ours, theirs) = (pegs_of(main, *row), pegs_of(other, *row));
        let has_sources = main.column(Role::From).is_some() && other.column(Role::From).is_some();
        let has_same_pegs = if has_sources {
            ours == theirs
        } else {
            route(main, *row)[1] == route(other, *row)[1]
        };
        has_same_pegs
            && disk_of(main, *row)
                .zip(disk_of(other, *row))
                .is_none_or(|(ours, theirs)| ours == theirs)
    };
    let agreeing = (0..main.rows().min(other.rows())).filter(agree).count();
    let missing = usize::from(main.rows() >= MOVES_IN_A_CUT_SAMPLE);
    main.rows() >= FEWEST_TO_TRUST && agreeing + missing >= main.rows().max(other.rows())
}

/// Whether a table without cues has a row for each move, and perhaps one for the start. Then it
/// reports on the moves: `A has 2 disks, C has 1`.
pub fn remarks_on(main: &MoveTable, other: &Table) -> bool {
    let (moves, rows) = (&main.table.rows, &other.rows);
    let follows_each = |rows: &[Row]| {
        let is_between = |at: usize| {
            moves[at].offset() < rows[at].offset()
                && moves.get(at + 1).is_none_or(|next| rows[at].offset() < next.offset())
        };
        rows.len() == moves.len() && (0..rows.len()).all(is_between)
    };
    // A row before the first move could be the smallest disk's, in a wording of its own.
    let has_every_disk = main.column(Role::Disk).is_some_and(|disks| disks.starts_like_disks());
    let is_regular = follows_each(rows) || (has_every_disk && follows_each(&rows[1..]));
    main.is_cued && moves.len() >= FEWEST_TO_TRUST && is_regular
}

fn route<'a>(table: &MoveTable<'a>, row: usize) -> [Option<&'a str>; 2] {
    [Role::From, Role::To].map(|role| Some(table.column(role)?.cells[row].text.as_str()))
}

/// A row of either table.
struct Turn<'a> {
    offset: usize,
    is_known: bool,
    route: [Option<&'a str>; 2],
}

impl<'a, 'b> Pair<'a, 'b> {
    /// `None` if the pegs are of different kinds, or `other` is the known wording cut short.
    pub fn new(known: &'b MoveTable<'a>, other: &'b MoveTable<'a>) -> Option<Self> {
        let (ours, theirs) = (known.table.first(), other.table.first());
        let kinds = |role| [known, other].map(|table| Some(table.column(role)?.kind()));
        let ([our_source, their_source], [our_target, their_target]) =
            (kinds(Role::From), kinds(Role::To));
        if our_target != their_target
            || (theirs.len() < ours.len() && known.wording().starts_with(theirs))
        {
            return None;
        }
        let words_of = |row: &'a [Token]| -> Vec<_> {
            row.iter().filter(|token| !token.is_slot()).map(|token| token.text.as_str()).collect()
        };
        let words = [words_of(ours), words_of(theirs)];
        let shared = words[0].iter().filter(|word| words[1].contains(word)).count();
        let are_alike = 2 * shared >= words[0].len().max(words[1].len());
        let (are_cued, have_like_sources) =
            (known.is_cued && other.is_cued, our_source == their_source);
        Some(Self { known, other, words, shared, are_alike, are_cued, have_like_sources })
    }

    /// Whether the rows mingle, unlike a banner or a total and the moves. Two lone rows cannot.
    fn mingle(&self) -> bool {
        let [ours, theirs] = [self.known, self.other].map(|moves| &moves.table.rows[..]);
        let starts_before_end = |a: &[Row], b: &[Row]| a[0].offset() < b[b.len() - 1].offset();
        let are_lone = ours.len() == 1 && theirs.len() == 1 && self.have_like_sources;
        are_lone || (starts_before_end(ours, theirs) && starts_before_end(theirs, ours))
    }

    /// The rows of both, in the order of the text.
    fn turns(&self) -> Vec<Turn<'a>> {
        let mut turns = Vec::new();
        for (moves, is_known) in [(self.known, true), (self.other, false)] {
            for (at, row) in moves.table.rows.iter().enumerate() {
                turns.push(Turn { offset: row.offset(), is_known, route: route(moves, at) });
            }
        }
        turns.sort_by_key(|turn| turn.offset);
        turns
    }

    /// Whether three times in four the next row is from the other table, as a base case's is.
    fn alternate(&self) -> bool {
        let turns = self.turns();
        let changes =
            |two: &&[Turn]| two[0].is_known != two[1].is_known && two[0].route != two[1].route;
        if turns.len() < FEWEST_TO_TRUST
            || 4 * turns.windows(2).filter(changes).count() < 3 * (turns.len() - 1)
        {
            return false;
        }
        // A remark after each move alternates too, but then the counts are equal, and no disk is missing.
        let lacks_smallest = |moves: &MoveTable| {
            moves.column(Role::Disk).is_some_and(|disks| !disks.values.contains("1"))
        };
        let is_uneven = self.known.rows() != self.other.rows()
            || lacks_smallest(self.known)
            || lacks_smallest(self.other);
        self.are_alike || (self.other.is_cued && is_uneven && turns.len() > FEWEST_TO_TRUST)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::transcript::layout::Layout;
    use crate::transcript::learn::sample::{Sample, rows};
    use crate::transcript::rule::assert_each_rule_is_needed;

    #[test]
    fn each_rule_joins_its_example() {
        assert_each_rule_is_needed(KINSHIP_RULES, |example| {
            let sample = Sample::new(example.as_bytes(), 0, Layout::default(), None);
            let lines = sample.lines(&sample.base.dialect);
            let tables = Table::group(rows(&lines));
            let [known, other] = [0, 1].map(|at| MoveTable::new(&tables[at], None, None).unwrap());
            let pair = Pair::new(&known, &other).unwrap();
            vec![KINSHIP_RULES.iter().map(|rule| (rule.applies)(&pair)).collect()]
        });
    }
}
