//! The order in which to show a program's runs, so that the likeliest cause comes first, and once.

use std::cmp::Reverse;

use crate::check::{Report, Verdict};
use crate::findings::Diagnosis;

/// The index of the run to show first: the first failed run that has a proven edit, or else a
/// diagnosis, or else a verdict. If all have passed, it is the last.
pub fn leading_run<'a>(reports: impl IntoIterator<Item = &'a Report>) -> usize {
    let rank = |(index, report): &(usize, &Report)| {
        let diagnosis = report.diagnosis.as_ref();
        // The fewer other causes fit a run, the more it says.
        let evidence = diagnosis.map(|it| (!it.edits.is_empty(), it.alternatives.is_empty()));
        let failure = (evidence, report.verdict != Verdict::Unreadable, Reverse(*index));
        (!report.passed).then_some(failure)
    };
    reports.into_iter().enumerate().max_by_key(rank).map_or(0, |(index, _)| index)
}

/// Each run's index, and whether its diagnosis is one that no run before it has. A failed leading
/// run comes first, and the others keep their order.
pub fn in_order(reports: &[&Report]) -> Vec<(usize, bool)> {
    let lead = leading_run(reports.iter().copied());
    let mut order = Vec::from_iter(0..reports.len());
    order.sort_by_key(|&index| index != lead || reports[index].passed);
    let mut said: Vec<&Diagnosis> = Vec::new();
    let with_is_new = |index: usize| {
        // After a change that fixes every size, no other diagnosis is needed.
        let is_new = |it: &&Diagnosis| {
            !said.iter().any(|said| said.has_cause_of(it) || !said.edits.is_empty())
        };
        let new = reports[index].diagnosis.as_ref().filter(is_new);
        said.extend(new);
        (index, new.is_some())
    };
    order.into_iter().map(with_is_new).collect()
}
