//! The statistics of a set of answers.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grade::model::outcome::Outcome;
use crate::grade::model::scored::{Scored, Trial};

/// The normal quantile for an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The values of k for pass@k, besides the largest that there are enough trials for.
const USUAL_TRIES: [u64; 5] = [1, 2, 5, 10, 100];

#[derive(Debug, Default)]
pub struct AnswerTally {
    outcomes: BTreeMap<Outcome, u64>,
    /// For each task, its trials and how many of them passed.
    tasks: BTreeMap<String, (u64, u64)>,
    /// The number of each illegal answer's first illegal move.
    failing_moves: Vec<u64>,
    /// Those that were read to their end or to a fault, and did not pass.
    wrong: u64,
}

#[derive(Serialize)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disks: Option<u32>,
    pub answers: u64,
    pub passed: u64,
    pub wrong: u64,
    pub accuracy: f64,
    pub interval: [f64; 2],
    pub outcomes: BTreeMap<Outcome, u64>,
    pub first_failing_move: Option<Spread>,
    /// By k. It is empty unless every task repeats.
    pub pass_at: BTreeMap<u64, f64>,
}

#[derive(Serialize)]
pub struct Spread {
    pub least: u64,
    pub median: f64,
    pub most: u64,
}

impl AnswerTally {
    pub fn add(&mut self, Scored { outcome, report, .. }: &Scored, trial: &Trial) {
        *self.outcomes.entry(*outcome).or_default() += 1;
        let (trials, passed) = self.tasks.entry(trial.task.clone()).or_default();
        *trials += 1;
        *passed += u64::from(report.passed);
        let is_whole = !matches!(outcome, Outcome::CutOff | Outcome::Elided);
        self.wrong += u64::from(is_whole && report.exit_code() == 1);
        if *outcome == Outcome::Illegal {
            self.failing_moves.push(report.moves + 1);
        }
    }

    /// There is at least one answer.
    pub fn figures(&self, disks: Option<u32>) -> Figures {
        let answers = self.outcomes.values().sum();
        let passed = self.tasks.values().map(|&(_, passed)| passed).sum();
        Figures {
            disks,
            answers,
            passed,
            wrong: self.wrong,
            accuracy: passed as f64 / answers as f64,
            interval: wilson(passed, answers),
            outcomes: self.outcomes.clone(),
            first_failing_move: Spread::of(self.failing_moves.clone()),
            pass_at: self.pass_at(),
        }
    }

    fn pass_at(&self) -> BTreeMap<u64, f64> {
        let most = self.tasks.values().map(|&(trials, _)| trials).min().unwrap_or(0);
        if most < 2 {
            return BTreeMap::new();
        }
        let mean = |k| {
            let chances =
                self.tasks.values().map(|&(trials, passed)| any_passes(k, trials, passed));
            (k, chances.sum::<f64>() / self.tasks.len() as f64)
        };
        USUAL_TRIES.into_iter().filter(|&k| k < most).chain([most]).map(mean).collect()
    }
}

impl Figures {
    pub fn count(&self, outcome: Outcome) -> u64 {
        self.outcomes.get(&outcome).copied().unwrap_or(0)
    }
}

impl Spread {
    fn of(mut numbers: Vec<u64>) -> Option<Self> {
        numbers.sort_unstable();
        let (least, most) = (*numbers.first()?, *numbers.last()?);
        let median = (numbers[(numbers.len() - 1) / 2] + numbers[numbers.len() / 2]) as f64 / 2.0;
        Some(Self { least, median, most })
    }
}

/// The chance that k of the trials, drawn without replacement, include one that passed.
fn any_passes(k: u64, trials: u64, passed: u64) -> f64 {
    let fails =
        |drawn: u64| (trials - passed).saturating_sub(drawn) as f64 / (trials - drawn) as f64;
    1.0 - (0..k).map(fails).product::<f64>()
}

/// Wilson's score interval, which holds up at 0% and 100%.
fn wilson(passed: u64, answers: u64) -> [f64; 2] {
    let bound = |passed: u64| {
        let (x, n) = (passed as f64, answers as f64);
        let spread = Z * (x * (n - x) / n + Z * Z / 4.0).sqrt();
        if passed == 0 { 0.0 } else { (x + Z * Z / 2.0 - spread) / (n + Z * Z) }
    };
    [bound(passed), 1.0 - bound(answers - passed)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |passed, answers| wilson(passed, answers).map(|it| (it * 1e4).round() / 1e4);
        assert_eq!(rounded(5, 10), [0.2366, 0.7634]);
        assert_eq!(rounded(0, 10), [0.0, 0.2775]);
        assert_eq!(rounded(10, 10), [0.7225, 1.0]);
    }

    #[test]
    fn pass_at_k_counts_the_draws_that_have_a_pass() {
        // Of the 10 pairs among 5 trials, 3 have neither of the 2 that passed.
        assert!((any_passes(2, 5, 2) - 0.7).abs() < 1e-12);
        assert_eq!([any_passes(4, 5, 2), any_passes(5, 5, 0)], [1.0, 0.0]);
    }
}
