//! Chooses among the possible causes by what a program does at its other sizes.

use std::cmp::Reverse;
use std::{iter, mem};

use crate::check::report::{Report, Verdict};
use crate::findings::Diagnosis;

/// More runs than this are no test of one program, and comparing them all would be slow.
const MOST_RUNS: usize = 64;

/// Improves the diagnoses in the reports on one program's runs. A right run rules out the causes
/// that would have spoiled it, and the cause that fits the most wrong runs comes first.
pub fn compare_sizes<'a>(reports: impl IntoIterator<Item = &'a mut Report>) {
    let mut reports = Vec::from_iter(reports);
    if !(2..=MOST_RUNS).contains(&reports.len()) {
        return;
    }
    let right = reports.iter().filter(|report| report.verdict == Verdict::Optimal);
    let right_sizes = Vec::from_iter(right.filter_map(|it| Some(it.puzzle.as_ref()?.disks)));
    let found = Vec::from_iter(reports.iter().filter_map(|report| report.diagnosis.clone()));
    let runs_that_fit = |cause: &Diagnosis| {
        let fits = |it: &&Diagnosis| {
            iter::once(*it).chain(&it.alternatives).any(|it| it.has_cause_of(cause))
        };
        found.iter().filter(fits).count()
    };
    for diagnosis in reports.iter_mut().filter_map(|report| report.diagnosis.as_mut()) {
        if !diagnosis.edits.is_empty() {
            continue;
        }
        let mut causes = mem::take(&mut diagnosis.alternatives);
        causes.insert(0, diagnosis.clone());
        causes.retain(|cause| !cause.fails_for.iter().any(|size| right_sizes.contains(size)));
        causes.sort_by_cached_key(|cause| Reverse(runs_that_fit(cause)));
        match Diagnosis::first_of(causes) {
            Some(likeliest) => *diagnosis = likeliest,
            // The message still describes this run's moves, but the model is not the program.
            None => diagnosis.program = None,
        }
    }
}
