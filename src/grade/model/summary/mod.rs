//! The totals of many answers: a table, JSON, and a page.

mod figures;
mod plot;
mod table;

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Serialize, Serializer};
use serde_json::Value;

use self::figures::{Figures, Record};
use super::fields::{JsonFields, as_text};
use super::outcome::Outcome;
use super::scored::Scored;
use crate::lookup::Lookup;
use crate::remedy::Obstacle;

/// Accuracy and the outcomes, by group and number of disks. It displays as a table, and serialises
/// as what `hanoi score --summary` writes.
#[derive(Debug, Default)]
pub struct Summary {
    /// By their names.
    groups: BTreeMap<String, Group>,
    /// A number for each different puzzle.
    puzzles: Lookup<String, u32>,
    /// The lines that could not be scored, and those whose provider failed.
    errors: [ErrorTally; 2],
    /// Whether a longer solution passes.
    accepts_longer: bool,
    gym: GymTally,
}

/// The answers that have the same values in the fields to group by.
#[derive(Debug)]
struct Group {
    by: Vec<(String, Value)>,
    by_disks: BTreeMap<u32, Vec<Record>>,
}

#[derive(Debug, Default)]
struct ErrorTally {
    count: usize,
    /// The first one's line and message.
    first: Option<(u64, String)>,
}

/// Sums over reasoning-gym's items.
#[derive(Debug, Default)]
struct GymTally {
    items: u64,
    untagged: u64,
    ours: f64,
    theirs: f64,
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    schema: u32,
    answers: usize,
    errors: usize,
    provider_errors: usize,
    groups: Vec<GroupFigures<'a>>,
    reasoning_gym: Option<Value>,
}

#[derive(Serialize)]
struct GroupFigures<'a> {
    #[serde(skip)]
    name: &'a str,
    by: JsonFields,
    sizes: Vec<Figures>,
    all: Figures,
}

impl Summary {
    /// Counts one more answer.
    pub fn add(&mut self, scored: &Scored) {
        let Scored { outcome, ref report, .. } = *scored;
        let Some(trial) = &scored.trial else {
            let errors = &mut self.errors[usize::from(scored.has_provider_failed)];
            errors.count += 1;
            errors.first.get_or_insert((scored.line, scored.error.clone().unwrap_or_default()));
            return;
        };
        let question = &trial.question;
        let puzzle = match self.puzzles.get(&question.identity) {
            Some(&number) => number,
            None => {
                *self.puzzles.get_or_insert(question.identity.clone(), self.puzzles.len() as u32)
            }
        };
        self.accepts_longer = question.options.accept_longer;
        let name = Vec::from_iter(trial.group.iter().map(|(_, value)| as_text(value))).join(", ");
        let new_group = || Group { by: trial.group.clone(), by_disks: BTreeMap::new() };
        let group = self.groups.entry(name).or_insert_with(new_group);
        group.by_disks.entry(question.disks).or_default().push(Record {
            task: (puzzle, trial.prompt),
            pegs: question.pegs,
            rules: question.rules,
            outcome,
            passed: report.passed,
            is_wrong: report.exit_code() == 1
                && !matches!(outcome, Outcome::CutOff | Outcome::Elided),
            legal_moves: report.moves,
        });
        if let Some(theirs) = scored.reasoning_gym_score {
            self.gym.items += 1;
            self.gym.untagged += u64::from(trial.lacks_tag);
            self.gym.ours += scored.score.unwrap_or(0.0);
            self.gym.theirs += theirs;
        }
    }

    /// Refuses a field to group by that no answer has, since its name is most likely mistyped.
    pub fn validate(&self) -> Result<(), Obstacle> {
        let mut values = self.groups.values().flat_map(|group| &group.by);
        let filled = values.clone().filter(|(_, value)| !value.is_null());
        let filled = BTreeSet::from_iter(filled.map(|(field, _)| field));
        match values.find(|(field, _)| !filled.contains(field)) {
            Some((field, _)) => Err(format!("no answer has a field `{field}` to group by").into()),
            None => Ok(()),
        }
    }

    fn figures(&self) -> Vec<GroupFigures<'_>> {
        let mut groups = Vec::from_iter(&self.groups);
        groups.sort_by(|(_, one), (_, other)| {
            let orders = one.by.iter().zip(&other.by).map(|(a, b)| compare(&a.1, &b.1));
            orders.fold(Ordering::Equal, Ordering::then)
        });
        Vec::from_iter(groups.into_iter().map(|(name, Group { by, by_disks })| GroupFigures {
            name,
            by: by.iter().cloned().collect(),
            sizes: by_disks.iter().map(|(&disks, it)| Figures::of(it, Some(disks))).collect(),
            all: Figures::of(&Vec::from_iter(by_disks.values().flatten().copied()), None),
        }))
    }
}

/// Numbers come first, in the order of their values, whether or not they are in quotes.
fn compare(one: &Value, other: &Value) -> Ordering {
    let [one, other] = [one, other].map(as_text);
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    number(&one).total_cmp(&number(&other)).then(one.cmp(&other))
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let GymTally { items, untagged, ours, theirs } = self.gym;
        let reasoning_gym = (items > 0).then_some(serde_json::json!({
            "items": items,
            "without_tag": untagged,
            "mean_score": ours / items as f64,
            "mean_reasoning_gym_score": theirs / items as f64,
        }));
        let groups = self.figures();
        let answers = groups.iter().map(|group| group.all.answers).sum();
        let [line_errors, provider_errors] = self.errors.each_ref().map(|errors| errors.count);
        let errors = line_errors + provider_errors;
        SummaryJson { schema: 1, answers, errors, provider_errors, groups, reasoning_gym }
            .serialize(serializer)
    }
}
