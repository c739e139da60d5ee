//! The statistics of a set of answers.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::grade::model::outcome::Outcome;
use crate::kernel::Rules;

/// The normal quantile for an interval of 95%.
const Z: f64 = 1.959_963_984_540_054;
/// The values of k for pass@k, besides the largest that there are enough trials for.
const USUAL_TRIES: [u64; 5] = [1, 2, 5, 10, 100];

/// What the statistics need to know of one answer.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// A number for its puzzle, and its prompt's checksum. Answers that share both are tries of one task.
    pub task: (u32, u32),
    pub pegs: u16,
    pub rules: Rules,
    pub outcome: Outcome,
    pub passed: bool,
    /// Whether it was read to its end or to an illegal move, and did not pass.
    pub is_wrong: bool,
    pub legal_moves: u64,
}

#[derive(Serialize)]
pub struct Figures {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disks: Option<u32>,
    /// The numbers of pegs and the rules that these figures pool.
    pub pegs: BTreeSet<u16>,
    pub rules: BTreeSet<&'static str>,
    pub tasks: usize,
    #[serde(skip)]
    pub tasks_tried_once: usize,
    pub answers: usize,
    pub passed: usize,
    pub wrong: usize,
    pub accuracy: f64,
    pub interval: [f64; 2],
    pub outcomes: BTreeMap<Outcome, usize>,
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

impl Figures {
    /// There is at least one answer.
    pub fn of(answers: &[Record], disks: Option<u32>) -> Self {
        let (mut outcomes, mut tasks) = (BTreeMap::new(), BTreeMap::new());
        for answer in answers {
            *outcomes.entry(answer.outcome).or_default() += 1;
            let (trials, passed) = tasks.entry(answer.task).or_insert((0, 0));
            (*trials, *passed) = (*trials + 1, *passed + u64::from(answer.passed));
        }
        let tasks = Vec::from_iter(tasks.into_values());
        let passed = answers.iter().filter(|it| it.passed).count();
        let accuracy = passed as f64 / answers.len() as f64;
        let illegal = answers.iter().filter(|it| it.outcome == Outcome::Illegal);
        Self {
            disks,
            pegs: answers.iter().map(|it| it.pegs).collect(),
            rules: answers.iter().map(|it| it.rules.name()).collect(),
            tasks: tasks.len(),
            tasks_tried_once: tasks.iter().filter(|&&(trials, _)| trials == 1).count(),
            answers: answers.len(),
            passed,
            wrong: answers.iter().filter(|it| it.is_wrong).count(),
            accuracy,
            interval: wilson(accuracy, effective_answers(&tasks, accuracy, answers.len() as f64)),
            outcomes,
            first_failing_move: Spread::of(illegal.map(|it| it.legal_moves + 1).collect()),
            pass_at: pass_at(&tasks),
        }
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.outcomes.get(&outcome).copied().unwrap_or(0)
    }
}

/// How many independent answers would say as much, given each task's trials and passes. Tries of
/// one task tend to end alike, so this lies between the number of tasks and the number of answers.
/// It comes from the cluster-robust variance of the accuracy, with each task as a cluster.
fn effective_answers(tasks: &[(u64, u64)], accuracy: f64, answers: f64) -> f64 {
    // With one task, the interval is about that task, and its tries are independent.
    if tasks.len() == 1 {
        return answers;
    }
    let square =
        |&(trials, passed): &(u64, u64)| (passed as f64 - accuracy * trials as f64).powi(2);
    let (squares, tasks) = (tasks.iter().map(square).sum::<f64>(), tasks.len() as f64);
    let variance = tasks / (tasks - 1.0) * squares / answers.powi(2);
    // At 0% and 100% the ratio is not a number, and `max` then gives the number of tasks.
    (accuracy * (1.0 - accuracy) / variance).max(tasks).min(answers)
}

/// For each k, the mean over the tasks of the chance that one of k tries passes.
fn pass_at(tasks: &[(u64, u64)]) -> BTreeMap<u64, f64> {
    let most = tasks.iter().map(|&(trials, _)| trials).min().filter(|&most| most > 1);
    let mean = |k| {
        let chances = tasks.iter().map(|&(trials, passed)| any_passes(k, trials, passed));
        (k, chances.sum::<f64>() / tasks.len() as f64)
    };
    USUAL_TRIES.into_iter().filter(|&k| Some(k) < most).chain(most).map(mean).collect()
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
