//! Names the mistake behind a wrong transcript.
//!
//! The moves are compared with what faulty programs print: the [`textbook`] programs with one edit
//! each, and correct [`methods`] that do another job. Different programs can print the same thing, so
//! a diagnosis only says what the moves are consistent with, and lists the other causes that fit.
//! `tests/bugs.rs` writes the three-peg edits a second time, and requires that each is named.

mod examples;
mod methods;
mod mistake;
mod sizes;
mod symptoms;
#[cfg(test)]
mod tests;
mod textbook;

pub use self::examples::{OF_MOVES, find_example};
use self::mistake::{Fit, Mistake, Suspects};
pub use self::sizes::compare_sizes;
use self::symptoms::{Symptoms, first_calls};
use super::attempt::Attempt;
use super::report::Report;
use crate::findings::{Diagnosis, DiagnosisKind};

/// The likeliest mistake behind a wrong attempt, or `None` if too little points to any. The report
/// has its first wasted move and its distance from the goal, and `names` are the pegs' labels.
pub(super) fn diagnose(attempt: &Attempt, report: &Report, names: &[String]) -> Option<Diagnosis> {
    let (moves, move_count) =
        (&attempt.first_moves[..], attempt.is_complete.then_some(attempt.move_count));
    let symptoms = Symptoms { attempt, puzzle: attempt.puzzle(), moves, move_count, report, names };
    if moves.is_empty() {
        return None;
    }
    let (calls, mut suspects) = (first_calls(attempt.puzzle()), Suspects::default());
    let plain_to_see =
        [symptoms.extra_move(), symptoms.misplaced_tower(), symptoms.early_stop(&calls)];
    for mistake in plain_to_see.into_iter().flatten() {
        suspects.add(Fit::Whole, || mistake);
    }
    for right in &calls {
        methods::suspect(right, &symptoms, &mut suspects);
        textbook::suspect(right, &symptoms, &mut suspects);
    }

    let (best, repetition) = (suspects.best(), symptoms.repetition());
    // Many programs begin with one move over and over, so a beginning blames none of them.
    if let Some(repetition) = &repetition
        && !matches!(best, Some((Fit::Whole, _)))
    {
        let advice = "Look for fixed pegs in a print, or a loop that changes nothing.";
        return Some(Diagnosis::new(DiagnosisKind::WrongPrint, format!("{repetition} {advice}")));
    }
    let (fit, mistakes) =
        best.or_else(|| Some((Fit::Whole, vec![symptoms.wrong_disk_numbers()?])))?;
    let remark = repetition.or_else(|| symptoms.lone_slip(calls.first()?));
    let subject = remark.map(|it| it + " ").unwrap_or_default() + &symptoms.moves_that_fit(fit);
    let in_words =
        |Mistake { kind, mut summary, advice, program, other_goal, fails_for, .. }| {
            if let Some(peg) = other_goal {
                summary = format!("aims for peg {peg} and {summary}");
            }
            let message = format!("{subject} fit a program that {summary}. {advice}");
            Diagnosis { program, summary, fails_for, ..Diagnosis::new(kind, message) }
        };
    Diagnosis::first_of(mistakes.into_iter().map(in_words).collect())
}
