//! The statistics of a set of answers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::grade::model::outcome::Outcome;
use crate::grade::model::scored::{Scored, Trial};

/// The normal quantile for an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The values of k for pass@k, besides the largest that there are enough trials for.
const USUAL_TRIES: [u64; 5] = [1, 2, 5, 10, 100];

/// The number that a summary gives a puzzle, and the checksum of a prompt.
pub type TaskNumber = (usize, u32);

#[derive(Debug, Default)]
pub struct AnswerTally {
    outcomes: BTreeMap<Outcome, u64>,
    /// For each task, its trials and how many of them passed.
    tasks: BTreeMap<TaskNumber, (u64, u64)>,
    pegs: BTreeSet<u16>,
    rules: BTreeSet<&'static str>,
    /// The number of each illegal answer's first illegal move.
    failing_moves: Vec<u64>,
    /// Those that were read to their end or to a fault, and did not pass.
    wrong: u64,
}

#[derive(Serialize)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disks: Option<u32>,
    /// The numbers of pegs and the rules that these figures pool.
    pub pegs: BTreeSet<u16>,
    pub rules: BTreeSet<&'static str>,
    pub tasks: usize,
    /// How many of those have only one answer.
    #[serde(skip)]
    pub tasks_tried_once: usize,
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
    pub fn add(
        &mut self,
        Scored { outcome, report, .. }: &Scored,
        trial: &Trial,
        task: TaskNumber,
    ) {
        self.pegs.insert(trial.question.pegs);
        self.rules.insert(trial.question.rules.name());
        *self.outcomes.entry(*outcome).or_default() += 1;
        let (trials, passed) = self.tasks.entry(task).or_default();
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
        let accuracy = passed as f64 / answers as f64;
        Figures {
            disks,
            pegs: self.pegs.clone(),
            rules: self.rules.clone(),
            tasks: self.tasks.len(),
            tasks_tried_once: self.tasks.values().filter(|&&(trials, _)| trials == 1).count(),
            answers,
            passed,
            wrong: self.wrong,
            accuracy,
            interval: wilson(accuracy, self.effective_answers(accuracy, answers as f64)),
            outcomes: self.outcomes.clone(),
            first_failing_move: Spread::of(self.failing_moves.clone()),
            pass_at: self.pass_at(),
        }
    }

    /// How many independent answers would say as much. Tries of one task tend to end alike, so
    /// this lies between the number of tasks and the number of answers. It comes from the
    /// cluster-robust variance of the accuracy, with each task as a cluster.
    fn effective_answers(&self, accuracy: f64, answers: f64) -> f64 {
        let tasks = self.tasks.len() as f64;
        // With one task, the interval is about that task, and its tries are independent.
        if self.tasks.len() == 1 {
            return answers;
        }
        let square =
            |&(trials, passed): &(u64, u64)| (passed as f64 - accuracy * trials as f64).powi(2);
        let variance =
            tasks / (tasks - 1.0) * self.tasks.values().map(square).sum::<f64>() / answers.powi(2);
        // At 0% and 100% the ratio is not a number, and `max` then gives the number of tasks.
        (accuracy * (1.0 - accuracy) / variance).max(tasks).min(answers)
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
fn wilson(accuracy: f64, answers: f64) -> [f64; 2] {
    let lower_bound = |share: f64| {
        let spread = Z * (answers * share * (1.0 - share) + Z * Z / 4.0).sqrt();
        ((answers * share + Z * Z / 2.0 - spread) / (answers + Z * Z)).clamp(0.0, share)
    };
    [lower_bound(accuracy), 1.0 - lower_bound(1.0 - accuracy)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_wilsons() {
        let rounded = |passed: u8, answers: u8| {
            wilson(f64::from(passed) / f64::from(answers), answers.into())
                .map(|it| (it * 1e4).round() / 1e4)
        };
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
