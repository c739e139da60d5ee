//! Naming the mistake behind a wrong transcript.
//!
//! The moves are compared with what faulty programs print: the [`textbook`] programs with one edit
//! each, and sound [`methods`] that do another job. Different programs can print the same thing, so
//! a diagnosis only says what the moves are consistent with, and lists the other causes that fit.

mod assignment;
mod examples;
mod kind;
mod methods;
mod mistake;
mod pseudo_code;
mod sizes;
mod symptoms;
#[cfg(test)]
mod tests;
mod textbook;

use serde::{Deserialize, Serialize, Serializer};

use self::assignment::Assignment;
pub use self::examples::{OF_MOVES, find_example};
pub use self::kind::DiagnosisKind;
use self::mistake::{Fit, Mistake, Suspects};
pub use self::pseudo_code::{PseudoCode, WrongPiece};
pub use self::sizes::compare_sizes;
pub use self::symptoms::Symptoms;
use crate::{Puzzle, Remedy};

/// The mistake that a wrong transcript is consistent with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Which mistake.
    pub kind: DiagnosisKind,
    /// What it is, and what to look at in the code.
    pub message: String,
    /// A textbook program with that mistake, if there is one.
    pub program: Option<PseudoCode>,
    /// A change to the program's own source, with which it passed at every size.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub edits: Vec<SourceEdit>,
    /// The options that give a program more room, if it had to be stopped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub remedies: Vec<Remedy>,
    /// The other mistakes that fit as well, the likeliest first. JSON has their kinds and messages.
    #[serde(default, skip_serializing_if = "Vec::is_empty", serialize_with = "kinds_and_messages")]
    pub alternatives: Vec<Diagnosis>,
    /// What the program does wrong, in words that are the same for every size.
    #[serde(skip)]
    habit: String,
    /// The small sizes for which a program with this mistake cannot be right.
    #[serde(skip)]
    fails_for: Vec<u32>,
}

fn kinds_and_messages<S: Serializer>(all: &[Diagnosis], serializer: S) -> Result<S::Ok, S::Error> {
    let brief = |it: &Diagnosis| serde_json::json!({ "kind": it.kind, "message": it.message });
    serializer.collect_seq(all.iter().map(brief))
}

impl Diagnosis {
    pub(crate) fn new(kind: DiagnosisKind, message: String) -> Self {
        Self {
            kind,
            habit: message.clone(),
            message,
            program: None,
            edits: Vec::new(),
            remedies: Vec::new(),
            alternatives: Vec::new(),
            fails_for: Vec::new(),
        }
    }

    /// Whether the two blame the same mistake, though perhaps at different sizes.
    pub(crate) fn has_cause_of(&self, other: &Self) -> bool {
        use DiagnosisKind::{Endless, ExtraMoves, HardCoded, StoppedEarly, WrongDiskCount};
        let names_size =
            matches!(self.kind, Endless | ExtraMoves | HardCoded | StoppedEarly | WrongDiskCount);
        self.kind == other.kind && (names_size || self.habit == other.habit)
    }

    /// The first of these, with the others as its alternatives.
    fn first_of(all: Vec<Self>) -> Option<Self> {
        let mut all = all.into_iter();
        let first = all.next()?;
        Some(Self { alternatives: all.collect(), ..first })
    }
}

/// A change to one line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    let plain_to_see = [
        symptoms.extra_move(puzzle),
        symptoms.misplaced_tower(puzzle),
        symptoms.early_stop(puzzle, &assignments),
    ];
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
    let (fit, mistakes) =
        best.or_else(|| Some((Fit::Whole, vec![symptoms.wrong_disk_numbers(puzzle)?])))?;
    let observation = monotony.or_else(|| symptoms.lone_slip(assignments.first()?));
    let opening =
        observation.map(|it| it + " ").unwrap_or_default() + &symptoms.moves_that_fit(fit);
    let in_words = |mistake: Mistake| {
        let habit = mistake.full_habit();
        let message = format!("{opening} fit a program that {habit}. {}", mistake.advice);
        let Mistake { kind, program, fails_for, .. } = mistake;
        Diagnosis { program, habit, fails_for, ..Diagnosis::new(kind, message) }
    };
    Diagnosis::first_of(mistakes.into_iter().map(in_words).collect())
}
