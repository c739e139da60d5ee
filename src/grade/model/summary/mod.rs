//! The totals of many answers: a table, JSON, and a page.

mod figures;
mod plot;
mod table;

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use serde_json::Value;

use self::figures::{AnswerTally, Figures};
use super::fields::{JsonFields, as_text};
use super::scored::Scored;

/// Accuracy and the outcomes, by group and number of disks. It displays as a table, and serialises
/// as what `hanoi score --summary` writes.
#[derive(Debug, Default)]
pub struct Summary {
    /// By their names.
    groups: BTreeMap<String, GroupTally>,
    errors: u64,
    first_error: Option<(u64, String)>,
    gym: GymTally,
}

#[derive(Debug, Default)]
struct GroupTally {
    by: JsonFields,
    by_disks: BTreeMap<u32, AnswerTally>,
    all: AnswerTally,
}

/// Sums over reasoning-gym's items.
#[derive(Debug, Default)]
struct GymTally {
    items: u64,
    untagged: u64,
    ours: f64,
    theirs: f64,
    theirs_with_tag: f64,
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    schema: u32,
    answers: u64,
    errors: u64,
    groups: Vec<GroupFigures<'a>>,
    reasoning_gym: Option<Value>,
}

#[derive(Serialize)]
struct GroupFigures<'a> {
    #[serde(skip)]
    name: &'a str,
    by: &'a JsonFields,
    sizes: Vec<Figures>,
    all: Figures,
}

impl Summary {
    /// Counts one more answer.
    pub fn add(&mut self, scored: &Scored) {
        let Some(trial) = &scored.trial else {
            self.errors += 1;
            self.first_error.get_or_insert((scored.line, scored.error.clone().unwrap_or_default()));
            return;
        };
        let name = Vec::from_iter(trial.group.iter().map(|(_, value)| as_text(value))).join(", ");
        let new_group =
            || GroupTally { by: trial.group.iter().cloned().collect(), ..GroupTally::default() };
        let group = self.groups.entry(name).or_insert_with(new_group);
        group.by_disks.entry(trial.disks).or_default().add(scored, trial);
        group.all.add(scored, trial);
        if let Some(theirs) = scored.reasoning_gym_score {
            self.gym.items += 1;
            self.gym.untagged += u64::from(!trial.has_tag);
            self.gym.ours += scored.score.unwrap_or(0.0);
            self.gym.theirs += theirs;
            self.gym.theirs_with_tag += if trial.has_tag { theirs } else { 0.0 };
        }
    }

    fn figures(&self) -> Vec<GroupFigures<'_>> {
        let mut groups = Vec::new();
        for (name, GroupTally { by, by_disks, all }) in &self.groups {
            let sizes = by_disks.iter().map(|(&disks, tally)| tally.figures(Some(disks))).collect();
            groups.push(GroupFigures { name, by, sizes, all: all.figures(None) });
        }
        groups
    }
}

impl GymTally {
    /// Ours, theirs, and theirs with 0 for each reply that has no tag.
    fn means(&self) -> Option<[f64; 3]> {
        let sums = [self.ours, self.theirs, self.theirs_with_tag];
        (self.items > 0).then(|| sums.map(|sum| sum / self.items as f64))
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let groups = self.figures();
        let reasoning_gym = self.gym.means().map(|[ours, theirs, with_tag]| {
            serde_json::json!({
                "items": self.gym.items,
                "without_tag": self.gym.untagged,
                "mean_score": ours,
                "mean_reasoning_gym_score": theirs,
                "mean_package_score": with_tag,
            })
        });
        let answers = groups.iter().map(|group| group.all.answers).sum();
        SummaryJson { schema: 1, answers, errors: self.errors, groups, reasoning_gym }
            .serialize(serializer)
    }
}
