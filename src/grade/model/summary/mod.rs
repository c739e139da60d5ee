//! The totals of many answers: a table, JSON, and a page.

mod figures;
mod plot;
mod table;

use std::collections::BTreeMap;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use self::figures::Figures;
use super::fields::{JsonFields, as_text};
use super::scored::Scored;
use crate::error::Error;

/// Accuracy and the outcomes, by group and number of disks. It displays as a table, and serialises
/// as what `hanoi score --summary` writes.
#[derive(Debug, Default)]
pub struct Summary {
    /// By the values that they are grouped by, each with its rank for sorting.
    groups: BTreeMap<Vec<(i64, String)>, Group>,
    /// The lines that could not be scored, and those whose provider failed.
    errors: [ErrorTally; 2],
    /// Whether a longer solution passes.
    accepts_longer: bool,
    gym: GymTally,
}

/// The answers that have the same values in the fields to group by.
#[derive(Debug, Default, serde::Serialize)]
struct Group {
    #[serde(skip)]
    name: String,
    by: JsonFields,
    /// In order of size.
    sizes: Vec<Figures>,
    all: Figures,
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

impl Summary {
    /// Counts one more answer.
    pub fn add(&mut self, scored: &Scored) {
        let Some(trial) = &scored.trial else {
            let errors = &mut self.errors[usize::from(scored.has_provider_failed)];
            errors.count += 1;
            errors.first.get_or_insert((scored.line, scored.error.clone().unwrap_or_default()));
            return;
        };
        self.accepts_longer = trial.question.options.accept_longer;
        let values = || trial.group.iter().map(|(_, value)| as_text(value));
        let group = self.groups.entry(values().map(|it| (rank(&it), it)).collect()).or_default();
        if group.sizes.is_empty() {
            group.name = Vec::from_iter(values()).join(", ");
            group.by.extend(trial.group.clone());
        }
        let disks = Some(trial.question.disks);
        let size = group.sizes.partition_point(|it| it.disks < disks);
        if group.sizes.get(size).is_none_or(|it| it.disks != disks) {
            group.sizes.insert(size, Figures { disks, ..Figures::default() });
        }
        group.sizes[size].add(scored, trial);
        group.all.add(scored, trial);
        if let Some(theirs) = scored.reasoning_gym_score {
            self.gym.items += 1;
            self.gym.untagged += u64::from(trial.lacks_tag);
            self.gym.ours += scored.score.unwrap_or(0.0);
            self.gym.theirs += theirs;
        }
    }

    /// Refuses a field to group by that no answer has, since its name is most likely mistyped.
    pub fn validate(&self) -> Result<(), Error> {
        let fields = || self.groups.values().map(|group| &group.by);
        let is_absent =
            |name: &&String| fields().filter_map(|it| it.get(*name)).all(|it| it.is_null());
        match fields().take(1).flat_map(JsonFields::keys).find(is_absent) {
            Some(name) => Err(Error::Field(format!("no answer has a field `{name}` to group by"))),
            None => Ok(()),
        }
    }
}

/// A key that sorts numbers by their value, and other texts after them.
fn rank(text: &str) -> i64 {
    let number: f64 = text.parse().unwrap_or(f64::INFINITY);
    // A float's bits are in the order of its magnitude.
    number.abs().to_bits() as i64 * if number < 0.0 { -1 } else { 1 }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let GymTally { items, untagged, ours, theirs } = self.gym;
        let gym = json!({
            "items": items,
            "without_tag": untagged,
            "mean_score": ours / items as f64,
            "mean_reasoning_gym_score": theirs / items as f64,
        });
        let groups = Vec::from_iter(self.groups.values());
        let [line_errors, provider_errors] = self.errors.each_ref().map(|errors| errors.count);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("schema", &1)?;
        map.serialize_entry("answers", &groups.iter().map(|it| it.all.answers).sum::<usize>())?;
        map.serialize_entry("errors", &(line_errors + provider_errors))?;
        map.serialize_entry("provider_errors", &provider_errors)?;
        map.serialize_entry("groups", &groups)?;
        map.serialize_entry("reasoning_gym", &(items > 0).then_some(gym))?;
        map.end()
    }
}
