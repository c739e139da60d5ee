//! The totals of many answers: a table, JSON, and a page.

mod figures;
mod plot;
mod table;

use std::cmp::Ordering;
use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use self::figures::{AnswerTally, Figures};
use super::fields::{JsonFields, as_text};
use super::scored::Scored;
use crate::lookup::Lookup;
use crate::remedy::Obstacle;

/// Accuracy and the outcomes, by group and number of disks. It displays as a table, and serialises
/// as what `hanoi score --summary` writes.
#[derive(Debug, Default)]
pub struct Summary {
    /// By their names.
    groups: BTreeMap<String, GroupTally>,
    /// A number for each different puzzle.
    puzzles: Lookup<String, usize>,
    /// The lines that could not be scored, and those whose provider failed.
    line_errors: ErrorTally,
    provider_errors: ErrorTally,
    /// Whether a longer solution passes.
    accepts_longer: bool,
    gym: GymTally,
}

#[derive(Debug, Default)]
struct GroupTally {
    by: Vec<(String, Value)>,
    by_disks: BTreeMap<u32, AnswerTally>,
    all: AnswerTally,
}

#[derive(Debug, Default)]
struct ErrorTally {
    count: u64,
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
    answers: u64,
    errors: u64,
    provider_errors: u64,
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
        let Some(trial) = &scored.trial else {
            let errors = if scored.has_provider_failed {
                &mut self.provider_errors
            } else {
                &mut self.line_errors
            };
            errors.count += 1;
            errors.first.get_or_insert((scored.line, scored.error.clone().unwrap_or_default()));
            return;
        };
        let identity = &trial.question.identity;
        let puzzle = match self.puzzles.get(identity) {
            Some(&number) => number,
            None => *self.puzzles.get_or_insert(identity.clone(), self.puzzles.len()),
        };
        self.accepts_longer = trial.question.options.accept_longer;
        let name = Vec::from_iter(trial.group.iter().map(|(_, value)| as_text(value))).join(", ");
        let new_group = || GroupTally { by: trial.group.clone(), ..GroupTally::default() };
        let group = self.groups.entry(name).or_insert_with(new_group);
        group.by_disks.entry(trial.question.disks).or_default().add(
            scored,
            trial,
            (puzzle, trial.prompt),
        );
        group.all.add(scored, trial, (puzzle, trial.prompt));
        if let Some(theirs) = scored.reasoning_gym_score {
            self.gym.items += 1;
            self.gym.untagged += u64::from(trial.lacks_tag);
            self.gym.ours += scored.score.unwrap_or(0.0);
            self.gym.theirs += theirs;
        }
    }

    /// Refuses a field to group by that no answer has, since its name is most likely mistyped.
    pub fn validate(&self) -> Result<(), Obstacle> {
        let fields = self.groups.values().next().into_iter().flat_map(|group| &group.by);
        for (place, (field, _)) in fields.enumerate() {
            if self
                .groups
                .values()
                .all(|group| group.by.get(place).is_none_or(|(_, value)| value.is_null()))
            {
                return Err(format!("no answer has a field `{field}` to group by").into());
            }
        }
        Ok(())
    }

    fn figures(&self) -> Vec<GroupFigures<'_>> {
        let (mut groups, mut tallies) = (Vec::new(), Vec::from_iter(&self.groups));
        tallies.sort_by(|(_, one), (_, other)| {
            let mut orders = one.by.iter().zip(&other.by).map(|(a, b)| compare(&a.1, &b.1));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        for (name, GroupTally { by, by_disks, all }) in tallies {
            let by = by.iter().cloned().collect();
            let sizes = by_disks.iter().map(|(&disks, tally)| tally.figures(Some(disks))).collect();
            groups.push(GroupFigures { name, by, sizes, all: all.figures(None) });
        }
        groups
    }
}

/// Numbers come first, in the order of their values, whether or not they are in quotes.
fn compare(one: &Value, other: &Value) -> Ordering {
    let [one, other] = [one, other].map(as_text);
    let number = |text: &str| text.parse().unwrap_or(f64::INFINITY);
    number(&one).total_cmp(&number(&other)).then(one.cmp(&other))
}

impl GymTally {
    /// Ours and theirs.
    fn means(&self) -> Option<[f64; 2]> {
        let sums = [self.ours, self.theirs];
        (self.items > 0).then(|| sums.map(|sum| sum / self.items as f64))
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let groups = self.figures();
        let reasoning_gym = self.gym.means().map(|[ours, theirs]| {
            serde_json::json!({
                "items": self.gym.items,
                "without_tag": self.gym.untagged,
                "mean_score": ours,
                "mean_reasoning_gym_score": theirs,
            })
        });
        let answers = groups.iter().map(|group| group.all.answers).sum();
        let provider_errors = self.provider_errors.count;
        let errors = self.line_errors.count + provider_errors;
        SummaryJson { schema: 1, answers, errors, provider_errors, groups, reasoning_gym }
            .serialize(serializer)
    }
}
