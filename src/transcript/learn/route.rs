//! Which two columns are the source and the target.

use std::cmp::Reverse;

use super::cue::Cue;
use super::evidence::{Evidence, Roles};
use super::table::{Column, FEWEST_TO_TRUST};
use crate::kernel::MIN_PEGS;
use crate::text::lexicon::USUAL_LETTERS;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Role;

/// Wrong work may have a move from a peg to itself in one of this many rows.
const RAREST_SAME_PEG: usize = 8;
/// The most slots in a move that has no words: a step, a disk and two pegs.
const LONGEST_BARE_MOVE: usize = 4;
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
    pub cues: i8,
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
#[derive(Clone, Copy, Debug)]
pub struct Route {
    pub from: usize,
    pub to: usize,
    pub fit: RouteFit,
}

/// Which columns are the pegs.
pub struct PegRoles {
    pub roles: Roles,
    /// Whether an arrow, a heading or words say which peg is which.
    pub is_cued: bool,
    /// Every reading, if more than one fits.
    pub rivals: Vec<Roles>,
}

impl Evidence<'_, '_> {
    pub fn pegs(&self) -> Option<PegRoles> {
        let routes = self.routes();
        let best = routes.last().copied().filter(|&best| self.is_credible(best));
        let placing = self.placing();
        if let Some(route) = best
            && !placing.is_some_and(|placing| self.prefers(placing, route))
        {
            return Some(PegRoles {
                roles: self.with_route(route),
                is_cued: route.fit.cued || route.fit.cues > 0,
                rivals: self.rivals(route, &routes, placing),
            });
        }
        Some(PegRoles { roles: self.with_placing(placing?), is_cued: true, rivals: Vec::new() })
    }

    /// Every two columns of one kind, the best last. Of equals, that is the rightmost numbers or the
    /// leftmost labels.
    fn routes(&self) -> Vec<Route> {
        let mut routes = Vec::new();
        for left in self.indices() {
            for right in left + 1..self.columns.len() {
                if self.columns[left].kind() == self.columns[right].kind() {
                    routes.push(self.route(left, right));
                }
            }
        }
        routes.sort_by_key(|route| match self.columns[route.from].kind() {
            Kind::Label => (route.fit, Some(Reverse((route.from, route.to)))),
            _ => (route.fit, None),
        });
        routes
    }

    fn route(&self, left: usize, right: usize) -> Route {
        let arrow = self.arrow_between(left, right);
        let (left_cue, right_cue) = (self.peg_cue(left, right), self.peg_cue(right, left));
        let is_reversed = match arrow {
            Some(kind) => kind == Kind::BackArrow,
            None => right_cue == Some(Cue::From) && left_cue != Some(Cue::From),
        };
        let score = |cue, wanted| match cue {
            Some(Cue::Via) => -2,
            _ => i8::from(cue == Some(wanted)),
        };
        let (from, to, cues) = if is_reversed {
            (right, left, score(right_cue, Cue::From) + score(left_cue, Cue::To))
        } else {
            (left, right, score(left_cue, Cue::From) + score(right_cue, Cue::To))
        };
        Route { from, to, fit: self.fit(left, right, arrow.is_some(), cues) }
    }

    /// The arrow that joins these columns, if only fixed text stands beside it.
    fn arrow_between(&self, left: usize, right: usize) -> Option<Kind> {
        let is_text =
            |column: &Column| column.kind() == Kind::Label && !column.varies() && self.rows() > 1;
        if !self.columns[left + 1..right].iter().all(is_text) || self.leads_to_pair(left, right) {
            return None;
        }
        let between = &self.row[self.columns[left].at..self.columns[right].at];
        between.iter().find(|token| token.is_arrow()).map(|arrow| arrow.kind)
    }

    /// `2 -> [1, 3]` or `2 -> 1 3`: the arrow leads from a disk to both of its pegs.
    fn leads_to_pair(&self, left: usize, right: usize) -> bool {
        let (first, Some(second)) = (&self.columns[right], self.columns.get(right + 1)) else {
            return false;
        };
        let is_pair = second.at == first.at + 1 && second.kind() == first.kind();
        let is_in_brackets =
            first.cells[0].follows_opening_bracket() && !second.cells[0].follows_closing_bracket();
        is_pair
            && (is_in_brackets
                || (self.columns[left].starts_like_disks() && first.starts_like_sources()))
    }

    fn fit(&self, left: usize, right: usize, has_arrow: bool, cues: i8) -> RouteFit {
        let (both, rows) = ([&self.columns[left], &self.columns[right]], self.rows());
        let [first, second] = both.map(|column| column.cells[0]);
        let few_values =
            both[0].values.union(&both[1].values).count() <= self.pegs.unwrap_or(MIN_PEGS).into();
        let is_counter =
            |column: &&&Column| !few_values && rows > FEWEST_TO_TRUST && column.counts_up();
        let counters = both.iter().filter(is_counter).count();
        let cued = (has_arrow || cues == 2) && counters < 2;
        let varying = both.iter().filter(|column| column.varies()).count();
        let same_peg = both[0].agreements(both[1]);
        let are_labels = first.kind == Kind::Label;
        let is_usual = |label: &Token| {
            label.capital || !label.is_letter() || USUAL_LETTERS.contains(&*label.text)
        };
        let is_called_otherwise =
            |index| matches!(self.number_cue(index), Some(Cue::Disk | Cue::Step | Cue::Other));
        let starts_with_smallest = self.columns[0].numbers.first().is_some_and(|&disk| disk <= 1);
        // The two columns of a legend vary too, but share no value.
        let share_values = varying == 2 && !both[0].values.is_disjoint(&both[1].values);
        RouteFit {
            cued_and_varying: cued && varying == 2,
            varying_labels: are_labels && (varying == 2 || (varying == 1 && rows == 2)),
            cued,
            moves: (varying > 0 || rows < FEWEST_TO_TRUST) && same_peg < rows,
            usual_labels: are_labels && is_usual(first) && is_usual(second),
            cues,
            not_called_otherwise: !is_called_otherwise(left) && !is_called_otherwise(right),
            not_counters: counters == 0,
            conventional: self.is_triple()
                && left == 1
                && starts_with_smallest
                && !self.columns[0].starts_like_sources(),
            distinct: same_peg <= (rows / RAREST_SAME_PEG).max(1),
            few_values,
            written_alike: share_values
                || (first.capital, first.is_letter()) == (second.capital, second.is_letter()),
            both_move: varying == 2 || rows < ROWS_TO_TELL_A_COPY,
        }
    }

    /// Whether there is enough to take the columns for pegs at all. Any two numbers can share a line.
    fn is_credible(&self, Route { from, to, fit }: Route) -> bool {
        if fit.cued {
            return true;
        }
        let (from, to) = (&self.columns[from], &self.columns[to]);
        let is_bare = self.row.len() <= LONGEST_BARE_MOVE && self.row.iter().all(Token::is_slot);
        let is_framed =
            fit.cues > 0 || self.row.iter().any(Token::is_arrow) || is_bare || self.closed;
        let varies = from.varies() || to.varies();
        if from.kind() == Kind::Label {
            return fit.written_alike
                && (is_framed || varies || self.row.says(Sense::DISK | Sense::MOVE));
        }
        let highest = self.pegs.map_or(HIGHEST_USUAL_PEG.max(self.rows() + 2), usize::from) as i64;
        let numbers = from.numbers.iter().chain(&to.numbers);
        let are_mostly_on_board =
            numbers.filter(|peg| (0..=highest).contains(*peg)).count() > self.rows();
        are_mostly_on_board
            && (fit.not_counters || self.columns.len() == 2)
            && (is_framed || (varies && self.rows() >= FEWEST_TO_TRUST))
    }

    /// The roles with these pegs, and with any columns that say the same pegs again.
    pub fn with_route(&self, Route { from, to, .. }: Route) -> Roles {
        let pegs = [(from, Role::From), (to, Role::To)];
        let mut given = pegs.to_vec();
        for (index, column) in self.columns.iter().enumerate() {
            let is_telling = column.varies()
                && (column.kind() == Kind::Label || self.rows() >= ROWS_TO_TELL_A_COPY);
            // In four rows of five.
            let is_copied = |&(peg, _): &(usize, Role)| {
                5 * column.agreements(&self.columns[peg]) >= 4 * self.rows()
            };
            if is_telling
                && self.number_cue(index).is_none()
                && let Some((_, role)) = pegs.into_iter().find(is_copied)
            {
                given.push((index, role));
            }
        }
        self.roles(&given)
    }
}
