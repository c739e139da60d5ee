//! The summary of a class, which the terminal and the feedback's index share.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use strum::EnumMessage;

use super::describe::{in_points, mistake_and_meaning, sizes, status};
use crate::grade::Combine;
use crate::grade::class::{ConcernKind, Mark, words};
use crate::kernel::{MIN_PEGS, Rules};
use crate::render::report::counted;
use crate::setup::{Setup, Target};
use crate::text::printable;

const STATUSES: [&str; 7] =
    ["optimal", "suboptimal", "solved", "unsolved", "illegal", "unreadable", "missing"];
const MISTAKES_SHOWN: usize = 5;

/// The students who need a look for one reason.
pub struct ConcernGroup {
    pub heading: String,
    pub advice: String,
    /// Each by their index, with the details.
    pub students: Vec<(usize, String)>,
}

/// The indices of the marks as in a register, where Álvaro is under A, and 9 is before 10.
pub fn alphabetical(marks: &[Mark]) -> Vec<usize> {
    let by_value = |word: String| word.parse().map_or(word, |number: u64| format!("{number:020}"));
    let key = |mark: &Mark| Vec::from_iter(words(&mark.person.name).into_iter().map(by_value));
    let mut order = Vec::from_iter(0..marks.len());
    order.sort_by_cached_key(|&index| key(&marks[index]));
    order
}

/// How many students have each status that any has.
pub fn totals(marks: &[Mark]) -> Vec<(&'static str, usize)> {
    let total = |name| (name, marks.iter().filter(|mark| status(mark) == name).count());
    STATUSES.map(total).into_iter().filter(|&(_, count)| count > 0).collect()
}

/// Sentences on the mean score, the overrides, and how sizes were combined.
pub fn scores(marks: &[Mark]) -> Vec<String> {
    let Some(first) = marks.first() else { return Vec::new() };
    let mut sentences = Vec::new();
    let scores: Vec<f64> = marks.iter().filter_map(|mark| mark.score).collect();
    if !scores.is_empty() {
        let mean = in_points(first, Some(scores.iter().sum::<f64>() / scores.len() as f64));
        let full = first.max_points.map(|full| format!(" of {full}")).unwrap_or_default();
        sentences.push(format!("The mean of {} is {mean}{full}.", counted(scores.len(), "score")));
    }
    let overrides = marks.iter().filter(|mark| mark.override_score.is_some()).count();
    if overrides > 0 {
        sentences.push(format!("That is with {}.", counted(overrides, "override")));
    }
    if !sizes(marks).is_empty() {
        sentences.push(combining(first).into());
    }
    sentences
}

pub fn combining(mark: &Mark) -> &'static str {
    match mark.combine {
        Combine::Worst => "The worst size counts.",
        Combine::Mean => "A score is the mean over the sizes.",
    }
}

/// A sentence on how it was decided whose each file is.
pub fn naming(marks: &[Mark]) -> Option<String> {
    let namings: BTreeSet<_> = marks.iter().filter_map(|mark| mark.naming).collect();
    let ways = Vec::from_iter(namings.iter().filter_map(EnumMessage::get_message));
    (!ways.is_empty()).then(|| format!("Students were identified by {}.", ways.join(", and by ")))
}

/// The commonest mistakes, each with its meaning and the number of students who made it.
pub fn mistakes(marks: &[Mark]) -> Vec<((&'static str, &'static str), usize)> {
    let mut counts = commonest(marks.iter().filter_map(|mark| mistake_and_meaning(&mark.report)));
    counts.truncate(MISTAKES_SHOWN);
    counts
}

fn commonest<T: Ord>(all: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut counts = BTreeMap::new();
    all.for_each(|one| *counts.entry(one).or_default() += 1);
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| Reverse(count));
    counts
}

/// All that needs a look, the most pressing first.
pub fn concerns(marks: &[Mark]) -> Vec<ConcernGroup> {
    let (order, concerns) = (alphabetical(marks), marks.iter().flat_map(|mark| &mark.concerns));
    let group = |kind: ConcernKind| {
        let details = |&index: &usize| {
            let own = marks[index].concerns.iter().filter(|concern| concern.kind == kind);
            let messages = Vec::from_iter(own.map(|concern| printable(&concern.message)));
            (!messages.is_empty()).then(|| (index, messages.join("; ")))
        };
        let students = Vec::from_iter(order.iter().filter_map(details));
        let (heading, advice) = kind.heading_and_advice();
        let heading = format!("{} {heading}", counted(students.len(), "student"));
        ConcernGroup { heading, advice, students }
    };
    BTreeSet::from_iter(concerns.map(|concern| concern.kind)).into_iter().map(group).collect()
}

/// The puzzle that most students had, and how many had another.
pub fn puzzle(marks: &[Mark]) -> String {
    let puzzles = commonest(marks.iter().map(|mark| stated(&mark.student.options.setup)));
    let (puzzle, count) = puzzles.into_iter().next().unwrap_or_default();
    match marks.len() - count {
        0 => puzzle,
        others => format!("{puzzle}; the roster gives {} another", counted(others, "student")),
    }
}

/// `1, 3 and 5 disks on 3 pegs, from the first peg to the last`
fn stated(setup: &Setup) -> String {
    let sizes = setup.sizes();
    let Some((&last, others)) = sizes.split_last() else { return "No puzzle".into() };
    let others = Vec::from_iter(others.iter().map(u32::to_string)).join(", ");
    let disks = if others.is_empty() {
        counted(last, "disk")
    } else {
        format!("{others} and {last} disks")
    };
    let pegs = setup.stated_pegs(&Default::default()).ok().flatten().unwrap_or(MIN_PEGS);
    let from = match (&setup.from, &setup.start) {
        (Some(peg), _) => peg.to_string(),
        (_, Some(_)) => "a given position".into(),
        _ => "the first peg".into(),
    };
    let to = match (&setup.to, &setup.goal) {
        (Some(Target::Peg(peg)), _) => peg.to_string(),
        (Some(Target::Any), _) => "any other peg".into(),
        (_, Some(_)) => "a given position".into(),
        _ => "the last peg".into(),
    };
    let rules = setup.rules.filter(|&rules| rules != Rules::Classic);
    let rules = rules.map(|rules| format!(", under {} rules", rules.name())).unwrap_or_default();
    printable(format!("{disks} on {pegs} pegs, from {from} to {to}{rules}"))
}
