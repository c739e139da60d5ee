//! Finds the route in a table: the two columns that are the source and the target.

use std::cmp::Reverse;

use super::cue::Cue;
use super::row::{FEWEST_TO_TRUST, RAREST_SAME_PEG};
use super::table::{Column, Roles, Table};
use crate::kernel::MIN_PEGS;
use crate::text::lexicon::USUAL_LETTERS;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;
use crate::transcript::rules::heuristics::is_bare_move;

/// Where the number of pegs is not stated, a number up to this may be one in any transcript.
const HIGHEST_USUAL_PEG: usize = 10;
/// With fewer rows, two columns of numbers may agree by chance.
const ROWS_TO_TELL_A_COPY: usize = 7;

/// How well two columns would do as source and target. The first difference decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RouteFit {
    cued_and_varying: bool,
    varying_labels: bool,
    /// An arrow between them, or a word for each.
    pub cued: bool,
    /// Not the same in every row of many, and not the same as each other.
    moves: bool,
    usual_labels: bool,
    /// One for each right cue, and less for a via.
    cues: i8,
    not_called_otherwise: bool,
    pub not_counters: bool,
    /// Where `[disk, from, to]` has them.
    conventional: bool,
    /// Equal in hardly any row.
    distinct: bool,
    /// No more values than there are pegs.
    pub few_values: bool,
    written_alike: bool,
    /// Neither is the same in all of many rows.
    both_move: bool,
}

/// Two columns as source and target.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub from: &'a Column<'a>,
    pub to: &'a Column<'a>,
    pub fit: RouteFit,
}

/// Every two columns of one kind, the best last. Of equals, that is the rightmost numbers or the
/// leftmost labels.
pub fn routes<'a>(table: &'a Table) -> Vec<Route<'a>> {
    let mut routes = Vec::new();
    for (index, left) in table.columns.iter().enumerate() {
        let alike = table.columns[index + 1..].iter().filter(|right| right.kind == left.kind);
        routes.extend(alike.map(|right| Route::new(table, left, right)));
    }
    routes.sort_by_key(|Route { from, to, fit }| {
        (*fit, (from.kind == Kind::Label).then_some(Reverse((from.at, to.at))))
    });
    routes
}

impl<'a> Route<'a> {
    fn new(table: &Table, left: &'a Column<'a>, right: &'a Column<'a>) -> Self {
        let arrow = arrow_between(table, left, right);
        let mut ends = [(left, table.peg_cue(left, right)), (right, table.peg_cue(right, left))];
        let says_reversed = ends[1].1 == Some(Cue::From) && ends[0].1 != Some(Cue::From);
        if arrow.map_or(says_reversed, |arrow| arrow == Kind::BackArrow) {
            ends.reverse();
        }
        let [(from, from_cue), (to, to_cue)] = ends;
        let score = |cue, right| if cue == Some(Cue::Via) { -2 } else { i8::from(cue == right) };
        let cues = score(from_cue, Some(Cue::From)) + score(to_cue, Some(Cue::To));
        Self { from, to, fit: fit(table, [left, right], arrow.is_some(), cues) }
    }

    /// Whether these are its source and its target.
    pub fn has(self, [from, to]: [&Column; 2]) -> bool {
        (self.from.at, self.to.at) == (from.at, to.at)
    }

    /// Whether the two give different moves.
    pub fn differs_from(self, other: Route) -> bool {
        self.from.agreements(other.from).min(self.to.agreements(other.to)) < self.from.cells.len()
    }

    /// Whether an arrow, a heading or a word says which peg is which.
    pub fn is_cued(self) -> bool {
        self.fit.cued || self.fit.cues > 0
    }

    /// Whether there is enough to take the columns for pegs at all. Any two numbers can share a line.
    pub fn is_credible(self, table: &Table) -> bool {
        let (Self { from, to, fit }, row, rows) = (self, table.first, table.rows.len());
        if fit.cued {
            return true;
        }
        let is_framed = fit.cues > 0 || row.has_arrow() || is_bare_move(row) || table.closed;
        let varies = from.varies() || to.varies();
        if from.kind == Kind::Label {
            return fit.written_alike
                && (is_framed || varies || row.says(Sense::DISK | Sense::MOVE));
        }
        let highest = table.pegs.map_or(HIGHEST_USUAL_PEG.max(rows + 2), usize::from) as i64;
        let numbers = from.numbers.iter().chain(&to.numbers);
        let are_mostly_on_board = numbers.filter(|peg| (0..=highest).contains(*peg)).count() > rows;
        are_mostly_on_board
            && (fit.not_counters || table.columns.len() == 2)
            && (is_framed || (varies && rows >= FEWEST_TO_TRUST))
    }

    /// The roles with these pegs, and with any column that repeats one in four rows of five.
    pub fn roles(self, table: &Table) -> Roles {
        let (pegs, rows) = ([(self.from, Role::From), (self.to, Role::To)], table.rows.len());
        let mut roles = table.roles(pegs);
        for column in table.columns.iter().filter(|it| it.varies() && it.number_cue.is_none()) {
            if (column.kind == Kind::Label || rows >= ROWS_TO_TELL_A_COPY)
                && ![self.from.at, self.to.at].contains(&column.at)
                && let Some(copied) = pegs.iter().find(|it| 5 * column.agreements(it.0) >= 4 * rows)
            {
                roles[column.at] = Some(copied.1);
            }
        }
        roles
    }
}

/// The arrow that joins these columns, if only fixed text stands beside it.
fn arrow_between(table: &Table, left: &Column, right: &Column) -> Option<Kind> {
    let mut between = table.columns.iter().filter(|it| left.at < it.at && it.at < right.at);
    let is_text = |column: &Column| column.is_fixed_label() && table.rows.len() > 1;
    if !between.all(is_text) || leads_to_pair(table, left, right) {
        return None;
    }
    table.first[left.at..right.at].iter().find(|token| token.is_arrow()).map(|arrow| arrow.kind)
}

/// `2 -> [1, 3]` or `2 -> 1 3`: the arrow leads from a disk to both of its pegs.
fn leads_to_pair(table: &Table, disk: &Column, first: &Column) -> bool {
    let Some(second) = table.column_at(first.at + 1) else { return false };
    let is_in_brackets =
        first.cells[0].follows_opening_bracket() && !second.cells[0].follows_closing_bracket();
    second.kind == first.kind
        && (is_in_brackets || (disk.starts_like_disks() && first.starts_like_sources()))
}

fn fit(table: &Table, both: [&Column; 2], has_arrow: bool, cues: i8) -> RouteFit {
    let ([left, right], rows) = (both, table.rows.len());
    let [first, second] = both.map(|column| column.cells[0]);
    let few_values =
        left.values.union(&right.values).count() <= table.pegs.unwrap_or(MIN_PEGS).into();
    let is_counter = |it: &&&Column| !few_values && rows > FEWEST_TO_TRUST && it.counts_up();
    let counters = both.iter().filter(is_counter).count();
    let cued = (has_arrow || cues == 2) && counters < 2;
    let varying = both.iter().filter(|column| column.varies()).count();
    let (same_peg, are_labels) = (left.agreements(right), left.kind == Kind::Label);
    let is_usual = |it: &Token| it.capital || !it.is_letter() || USUAL_LETTERS.contains(&*it.text);
    let is_called_otherwise =
        |column: &Column| matches!(column.number_cue, Some(Cue::Disk | Cue::Step | Cue::Other));
    let disks = &table.columns[0];
    let starts_with_smallest = disks.numbers.first().is_some_and(|&disk| disk <= 1);
    RouteFit {
        cued_and_varying: cued && varying == 2,
        varying_labels: are_labels && (varying == 2 || (varying == 1 && rows == 2)),
        cued,
        moves: (varying > 0 || rows < FEWEST_TO_TRUST) && same_peg < rows,
        usual_labels: are_labels && is_usual(first) && is_usual(second),
        cues,
        not_called_otherwise: !is_called_otherwise(left) && !is_called_otherwise(right),
        not_counters: counters == 0,
        conventional: table.is_triple()
            && left.at == table.columns[1].at
            && starts_with_smallest
            && !disks.starts_like_sources(),
        distinct: same_peg <= (rows / RAREST_SAME_PEG).max(1),
        few_values,
        // The two columns of a legend vary too, but share no value.
        written_alike: (varying == 2 && left.shares_value_with(right))
            || (first.capital, first.is_letter()) == (second.capital, second.is_letter()),
        both_move: varying == 2 || rows < ROWS_TO_TELL_A_COPY,
    }
}
