//! The statistics of a set of answers.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::json;

use crate::grade::model::outcome::Outcome;
use crate::grade::model::scored::{Scored, Trial};

/// The normal quantile for an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The values of k for pass@k, besides the largest that there are enough trials for.
const USUAL_TRIES: [u64; 5] = [1, 2, 5, 10, 100];

#[derive(Debug, Default)]
pub struct Figures {
    /// `None` in the figures for all sizes.
    pub disks: Option<u32>,
    /// The numbers of pegs and the rules that these figures pool.
    pub pegs: BTreeSet<u16>,
    pub rules: BTreeSet<&'static str>,
    /// Each task's trials and passes. A task is a puzzle and the checksum of its prompt.
    pub tasks: BTreeMap<(Arc<str>, u32), (u64, u64)>,
    pub answers: usize,
    pub passed: usize,
    /// The answers that were read to their end or to an illegal move, and did not pass.
    pub wrong: usize,
    pub outcomes: BTreeMap<Outcome, usize>,
    /// The number of each illegal move.
    pub failing_moves: Vec<u64>,
}

impl Figures {
    pub fn add(&mut self, Scored { outcome, report, .. }: &Scored, trial: &Trial) {
        self.pegs.insert(trial.question.pegs);
        self.rules.insert(trial.question.rules.name());
        let task = (trial.question.identity.clone(), trial.prompt);
        let (trials, passed) = self.tasks.entry(task).or_default();
        (*trials, *passed) = (*trials + 1, *passed + u64::from(report.passed));
        self.answers += 1;
        self.passed += usize::from(report.passed);
        let is_whole = !matches!(outcome, Outcome::CutOff | Outcome::Elided);
        self.wrong += usize::from(is_whole && report.exit_code() == 1);
        *self.outcomes.entry(*outcome).or_default() += 1;
        self.failing_moves.extend((*outcome == Outcome::Illegal).then_some(report.moves + 1));
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes.get(&outcome).copied().unwrap_or(0)
    }

    pub fn accuracy(&self) -> f64 {
        self.passed as f64 / self.answers as f64
    }

    pub fn interval(&self) -> [f64; 2] {
        wilson(self.accuracy(), self.effective_answers())
    }

    /// How many independent answers would say as much. Tries of one task tend to end alike, so this
    /// lies between the number of tasks and the number of answers. It comes from the cluster-robust
    /// variance of the accuracy, with each task as a cluster.
    fn effective_answers(&self) -> f64 {
        let (accuracy, answers) = (self.accuracy(), self.answers as f64);
        // With one task, the interval is about that task, and its tries are independent.
        if self.tasks.len() == 1 {
            return answers;
        }
        let residuals = self.tasks.values().map(|&(n, passed)| passed as f64 - accuracy * n as f64);
        let (squares, tasks) = (residuals.map(|it| it * it).sum::<f64>(), self.tasks.len() as f64);
        let variance = tasks / (tasks - 1.0) * squares / answers.powi(2);
        // At 0% and 100% the ratio is not a number, and `max` then gives the number of tasks.
        (accuracy * (1.0 - accuracy) / variance).max(tasks).min(answers)
    }

    /// For each k, the mean over the tasks of the chance that one of k tries passes. It is empty
    /// unless every task has several tries.
    pub fn pass_at(&self) -> BTreeMap<u64, f64> {
        let tasks = || self.tasks.values().copied();
        let most = tasks().map(|(trials, _)| trials).min().filter(|&most| most > 1);
        let mean = |k| {
            let chances = tasks().map(|(trials, passed)| any_passes(k, trials, passed));
            (k, chances.sum::<f64>() / self.tasks.len() as f64)
        };
        USUAL_TRIES.into_iter().filter(|&k| Some(k) < most).chain(most).map(mean).collect()
    }

    /// The least, the median and the most.
    pub fn first_failing_move(&self) -> Option<(u64, f64, u64)> {
        let mut moves = self.failing_moves.clone();
        moves.sort_unstable();
        let (least, most) = (*moves.first()?, *moves.last()?);
        Some((least, (moves[(moves.len() - 1) / 2] + moves[moves.len() / 2]) as f64 / 2.0, most))
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spread =
            |(least, median, most)| json!({"least": least, "median": median, "most": most});
        let mut map = serializer.serialize_map(None)?;
        self.disks.iter().try_for_each(|disks| map.serialize_entry("disks", disks))?;
        map.serialize_entry("pegs", &self.pegs)?;
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("tasks", &self.tasks.len())?;
        map.serialize_entry("answers", &self.answers)?;
        map.serialize_entry("passed", &self.passed)?;
        map.serialize_entry("wrong", &self.wrong)?;
        map.serialize_entry("accuracy", &self.accuracy())?;
        map.serialize_entry("interval", &self.interval())?;
        map.serialize_entry("outcomes", &self.outcomes)?;
        map.serialize_entry("first_failing_move", &self.first_failing_move().map(spread))?;
        map.serialize_entry("pass_at", &self.pass_at())?;
        map.end()
    }
}

/// The chance that k of the trials, drawn without replacement, include one that passed.
fn any_passes(k: u64, trials: u64, passed: u64) -> f64 {
    let fails =
        |drawn: u64| (trials - passed).saturating_sub(drawn) as f64 / (trials - drawn) as f64;
    1.0 - (0..k).map(fails).product::<f64>()
}

/// Wilson's score interval, which holds up at 0% and 100%.
fn wilson(accuracy: f64, answers: f64) -> [f64; 2] {
    let lower_bound = |share: f64| {
        let spread = Z * (answers * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        ((answers * share + Z * Z / 2.0 - spread) / (answers + Z * Z)).clamp(0.0, share)
    };
    [lower_bound(accuracy), 1.0 - lower_bound(1.0 - accuracy)]
}
