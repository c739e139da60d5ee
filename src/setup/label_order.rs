//! What a set of labels says about the pegs' order, before any move is judged.

use std::iter::repeat;

use super::label_counts::LabelCounts;
use crate::kernel::{MAX_PEGS, MIN_PEGS};
use crate::text::lexicon::{COUNTING, PLAIN_INITIALS, peg_roles};
use crate::text::{Name, Sense};

/// Without a stated number of pegs, labels that skip this far ahead are not taken to count.
const LONGEST_GAP: usize = 10;

/// A way of counting pegs: from this letter, from this number, or by these words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Letters(u8),
    Numbers(u16),
    Words(&'static str),
}

impl Series {
    pub const ABC: Self = Self::Letters(b'a');

    /// The place, from 0, that the series gives to a label.
    pub fn place(self, key: &str) -> Option<usize> {
        match (self, key.as_bytes()) {
            (Self::Letters(first), [it @ b'a'..=b'z']) => Some(it.checked_sub(first)?.into()),
            (Self::Letters(_), _) => None,
            (Self::Numbers(first), _) => Some(key.parse::<u16>().ok()?.checked_sub(first)?.into()),
            (Self::Words(words), _) => words.split(' ').position(|word| word == key),
        }
    }

    /// The label of a place, if the series reaches that far.
    pub fn label(self, place: usize) -> Option<String> {
        match self {
            Self::Letters(first) => {
                (first..=b'z').nth(place).map(|c| char::from(c.to_ascii_uppercase()).into())
            }
            Self::Numbers(first) => Some((place + usize::from(first)).to_string()),
            Self::Words(words) => words.split(' ').nth(place).map(String::from),
        }
    }

    fn all(label_counts: &LabelCounts) -> impl Iterator<Item = Self> {
        let zero_first = u16::from(!label_counts.prefers_zero);
        let [usual, other] = [zero_first, 1 - zero_first].map(Self::Numbers);
        let words = COUNTING.iter().map(|words| Self::Words(words));
        [Self::ABC, Self::Letters(b'x'), usual, other].into_iter().chain(words)
    }
}

/// How a transcript's labels map to pegs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LabelOrder {
    /// They count the pegs: `A B C`, `0 1 2`.
    Counted(Series),
    /// They name the two ends and what lies between: `left mid right`, `src aux dst`.
    Named { first: Option<Name>, between: Vec<Name>, last: Option<Name> },
    /// They say nothing: `red green blue`.
    Unordered(Vec<Name>),
}

impl LabelOrder {
    /// The order of these labels, on a board of `pegs` pegs if that is known.
    pub fn of(label_counts: &LabelCounts, pegs: Option<u16>) -> Self {
        let used = label_counts.entries().len();
        let room = pegs.map_or(used.max(MIN_PEGS.into()), usize::from);
        let counting = |reach: usize| {
            Series::all(label_counts)
                .find(|series| strays(*series, label_counts, reach).next().is_none())
        };
        if let Some(series) = counting(room) {
            return Self::Counted(series);
        }
        let most_used = most_used(label_counts, room);
        if let Some(by_meaning) = Self::by_meaning(&most_used, label_counts.first_source(), room) {
            return by_meaning;
        }
        let reach = pegs.map_or(LONGEST_GAP.max(2 * used).min(MAX_PEGS.into()), usize::from);
        let may_have_typos = pegs.is_some() || used > MIN_PEGS.into();
        let series = counting(reach).or(with_typos(label_counts, reach).filter(|_| may_have_typos));
        series.map_or(Self::Unordered(most_used), Self::Counted)
    }

    /// Whether the ends are the start and the goal, wherever those are: `source`, but not `left`.
    pub fn has_roles(&self) -> bool {
        matches!(self, Self::Named { first: Some(name), .. } if can_be(name, Sense::SOURCE))
    }

    /// How many pegs these labels need.
    pub fn pegs(&self, label_counts: &LabelCounts) -> u16 {
        let reach = LONGEST_GAP.max(2 * label_counts.entries().len());
        let needed = match self {
            Self::Counted(series) => {
                let places = label_counts.entries().iter().filter_map(|it| series.place(&it.0.key));
                places.filter(|&place| place < reach).max().map_or(0, |last| last + 1)
            }
            Self::Named { between, .. } => between.len() + 2,
            Self::Unordered(names) => names.len(),
        };
        u16::try_from(needed).unwrap_or(MAX_PEGS).clamp(MIN_PEGS, MAX_PEGS)
    }

    /// The order that the names' meanings give, if they give just one.
    fn by_meaning(names: &[Name], first_source: Option<&Name>, pegs: usize) -> Option<Self> {
        if are_consecutive_letters(names) {
            return None;
        }
        // An initial is weak evidence, so the first move has to agree with it.
        let is_plain = |name: &Name| name.key.len() > 1 || PLAIN_INITIALS.contains(&*name.key);
        let firsts = names.iter().filter(|name| can_be(name, Sense::SOURCE | Sense::LEFT));
        let firsts = firsts.filter(|&name| is_plain(name) || Some(name) == first_source);
        let mut firsts = Vec::from_iter(firsts.map(Some));
        if names.iter().all(|name| name.key.len() > 1) {
            firsts.push(None);
        }
        let lasts = names.iter().filter(|name| can_be(name, Sense::TARGET | Sense::RIGHT));
        let ends = lasts.map(Some).chain([None]).flat_map(|last| firsts.iter().zip(repeat(last)));
        let mut ways =
            ends.filter_map(|(&first, last)| Self::with_ends(names, [first, last], pegs));
        ways.next().filter(|_| ways.next().is_none())
    }

    /// The names with these at the ends, if the others can stand between them.
    fn with_ends(names: &[Name], [first, last]: [Option<&Name>; 2], pegs: usize) -> Option<Self> {
        let is_between = |name: &&Name| ![first, last].contains(&Some(name));
        let mut between: Vec<_> = names.iter().filter(is_between).cloned().collect();
        let ends_are_sure = first.is_some() && last.is_some_and(|name| !can_be(name, Sense::SPARE));
        let fits = |name: &Name| {
            can_be(name, Sense::SPARE) || (ends_are_sure && !can_be(name, Sense::LABEL))
        };
        if first == last || between.len() + 2 > pegs || !between.iter().all(fits) {
            return None;
        }
        between.sort_by(|one, other| one.key.cmp(&other.key));
        Some(Self::Named { first: first.cloned(), between, last: last.cloned() })
    }
}

fn can_be(name: &Name, place: Sense) -> bool {
    peg_roles(&name.key).intersects(place)
}

/// `R S T` are no initials, though each could be one.
fn are_consecutive_letters(names: &[Name]) -> bool {
    let mut letters: Vec<_> = names.iter().flat_map(|name| name.key.bytes()).collect();
    letters.sort_unstable();
    let are_letters = letters.len() == names.len() && letters.len() >= MIN_PEGS.into();
    are_letters && letters.is_sorted_by(|letter, next| next.wrapping_sub(*letter) == 1)
}

/// The uses of each label that the series does not place among the first `pegs`.
fn strays(series: Series, label_counts: &LabelCounts, pegs: usize) -> impl Iterator<Item = u64> {
    // X Y Z says nothing about where a fourth peg goes.
    let too_short = series == Series::Letters(b'x') && pegs > 3;
    let fits = move |name: &Name| !too_short && series.place(&name.key).is_some_and(|at| at < pegs);
    label_counts.entries().iter().filter(move |(name, _)| !fits(name)).map(|&(_, uses)| uses)
}

/// The series that fits but for typos: labels that are used once, or that are one too many.
fn with_typos(label_counts: &LabelCounts, pegs: usize) -> Option<Series> {
    let uses: u64 = label_counts.entries().iter().map(|(_, uses)| uses).sum();
    let best = Series::all(label_counts)
        .min_by_key(|&series| strays(series, label_counts, pegs).sum::<u64>())?;
    let typos = || strays(best, label_counts, pegs);
    let plausible = label_counts.entries().len() > pegs || typos().all(|uses| uses == 1);
    if plausible && 2 * typos().sum::<u64>() <= uses { Some(best) } else { None }
}

/// The labels used most, at most `pegs` of them, in the order of their first use.
fn most_used(label_counts: &LabelCounts, pegs: usize) -> Vec<Name> {
    let mut ranked: Vec<_> = label_counts.entries().iter().enumerate().collect();
    ranked.sort_by_key(|&(_, (_, uses))| std::cmp::Reverse(uses));
    ranked.truncate(pegs);
    ranked.sort_by_key(|&(order, _)| order);
    ranked.into_iter().map(|(_, (name, _))| name.clone()).collect()
}
