//! Naming the mistake behind a wrong transcript.
//!
//! The moves are compared with what faulty programs print: the [`textbook`] programs with one edit
//! each, and sound [`methods`] that do another job. Different programs can print the same thing, so
//! a diagnosis only says what the moves are consistent with, and names everything that fits.

mod assignment;
mod examples;
mod kind;
mod methods;
mod mistake;
mod pseudo_code;
mod symptoms;
#[cfg(test)]
mod tests;
mod textbook;

use serde::Serialize;

use self::assignment::Assignment;
pub use self::examples::{OF_MOVES, find_example};
pub use self::kind::DiagnosisKind;
use self::mistake::{Fit, Mistake, Suspects};
pub use self::pseudo_code::{PseudoCode, WrongPiece};
pub use self::symptoms::Symptoms;
use crate::{Puzzle, Remedy};

/// The mistake that a wrong transcript is consistent with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Which mistake.
    pub kind: DiagnosisKind,
    /// What it is, what to look at in the code, and what else would fit.
    pub message: String,
    /// A textbook program with that mistake, if there is one.
    pub program: Option<PseudoCode>,
    /// A change to the program's own source, with which it passed at every size.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<SourceEdit>,
    /// The options that give a program more room, if it had to be stopped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Remedy>,
}

impl Diagnosis {
    pub(crate) fn new(kind: DiagnosisKind, message: String) -> Self {
        Self { kind, message, program: None, edits: Vec::new(), remedies: Vec::new() }
    }
}

/// A change to one line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct SourceEdit {
    /// The file's name.
    pub file: String,
    /// The line's number, from 1.
    pub line: u64,
    /// The whole line as it is.
    pub old: String,
    /// What replaces it: nothing, one line or several.
    pub new: String,
}

impl SourceEdit {
    /// The lines of a diff, each with its sign in front, and safe to print.
    pub(crate) fn diff(&self) -> Vec<String> {
        let lines =
            [('-', self.old.as_str())].into_iter().chain(self.new.lines().map(|it| ('+', it)));
        let shown = |(sign, line): (char, &str)| format!("{sign} {}", line.replace('\t', "    "));
        lines.map(shown).map(crate::text::printable).collect()
    }
}

/// The likeliest mistake, or `None` if too little points to any.
pub fn diagnose(puzzle: &Puzzle, symptoms: &Symptoms<'_>) -> Option<Diagnosis> {
    if symptoms.opening.is_empty() {
        return None;
    }
    let assignments = Assignment::all(puzzle);
    let mut suspects = Suspects::default();
    let plain_to_see =
        [symptoms.misplaced_tower(puzzle), symptoms.early_stop(puzzle, &assignments)];
    for mistake in plain_to_see.into_iter().flatten() {
        suspects.add(Fit::Whole, || mistake);
    }
    for assignment in &assignments {
        methods::suspect(assignment, puzzle, symptoms, &mut suspects);
        textbook::suspect(assignment, puzzle, symptoms, &mut suspects);
    }

    let (best, monotony) = (suspects.best(), symptoms.monotony());
    // Many programs begin with one move over and over, so a beginning blames none of them.
    if let Some(monotony) = &monotony
        && !matches!(best, Some((Fit::Whole, _)))
    {
        let advice = "Look for fixed pegs in a print, or a loop that changes nothing.";
        return Some(Diagnosis::new(DiagnosisKind::WrongPrint, format!("{monotony} {advice}")));
    }
    let (fit, mistakes) = best?;
    let mut diagnosis = explain(fit, mistakes, symptoms)?;
    if let Some(observation) = monotony.or_else(|| symptoms.lone_slip(assignments.first()?)) {
        diagnosis.message = format!("{observation} {}", diagnosis.message);
    }
    Some(diagnosis)
}

/// Words the first of the mistakes in full, and names the others.
fn explain(fit: Fit, mistakes: Vec<Mistake>, symptoms: &Symptoms<'_>) -> Option<Diagnosis> {
    let mut mistakes = mistakes.into_iter();
    let first = mistakes.next()?;
    let (moves, habit) = (symptoms.moves_that_fit(fit), first.full_habit());
    let mut message =
        format!("{moves} are consistent with a program that {habit}. {}", first.advice);
    let others: Vec<_> =
        mistakes.map(|other| format!("{} ({})", other.full_habit(), other.kind.name())).collect();
    if !others.is_empty() {
        message += &format!(" They also fit one that {}.", others.join(", or one that "));
    }
    Some(Diagnosis { program: first.program, ..Diagnosis::new(first.kind, message) })
}
