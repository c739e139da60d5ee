//! What the checker found, as plain data.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::notation::DiskNumbers;
use super::trail::Waste;
use crate::findings::{Diagnosis, DiagnosisKind, Explanation, Fault, FaultKind, Note};
use crate::kernel::{Move, Position, Puzzle};
use crate::setup::label_of;
use crate::solve::Basis;

/// The result of checking one run. Serialised, it is what `hanoi check --json` prints.
///
/// One that is read back from JSON has no boards or quoted lines to show, and no [`Fault::cause`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The version of the JSON form: 1.
    pub schema: u32,
    /// The judgement.
    pub verdict: Verdict,
    /// Whether the verdict and the warnings meet what the options require.
    pub passed: bool,
    /// Whether the options let any solution pass. JSON has it only if they do.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub accepts_longer: bool,
    /// The puzzle that was judged, if it came to that.
    pub puzzle: Option<PuzzleSummary>,
    /// How many legal moves were made.
    pub moves: u64,
    /// The fewest moves that solve the puzzle, if that is known.
    #[serde(with = "decimal")]
    pub minimum: Option<BigUint>,
    /// How sure the minimum is.
    pub minimum_basis: Option<Basis>,
    /// Why the verdict is illegal or unreadable.
    pub fault: Option<Fault>,
    /// The first legal move that does not bring the goal nearer, counted from 1, if that is known.
    pub first_wasted_move: Option<u64>,
    /// The fewest moves from the last legal position to the goal, if that is known.
    #[serde(with = "decimal")]
    pub moves_to_goal: Option<BigUint>,
    /// A mistake that would give these moves.
    pub diagnosis: Option<Diagnosis>,
    /// What had to be assumed to read the transcript.
    pub assumptions: Vec<Note>,
    /// What looked wrong without changing the verdict.
    pub warnings: Vec<Note>,
    /// How many lines were neither moves, comments nor blank.
    pub skipped_lines: u64,
    /// The end of a program's standard error, if it failed or its output cannot be judged.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standard_error: Option<String>,
    /// How the text was read, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    #[serde(skip)]
    pub(crate) scene: Option<Scene>,
}

/// Counts are decimal strings in JSON, since they outgrow 64 bits.
mod decimal {
    use num_bigint::BigUint;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    pub fn serialize<S: Serializer>(count: &Option<BigUint>, to: S) -> Result<S::Ok, S::Error> {
        count.as_ref().map(ToString::to_string).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<BigUint>, D::Error> {
        let digits = Option::<String>::deserialize(from)?;
        digits.map(|digits| digits.parse().map_err(de::Error::custom)).transpose()
    }
}

impl Report {
    /// A report that knows nothing and passes nothing.
    pub(crate) fn unreadable(fault: Option<Fault>) -> Self {
        Self {
            schema: 1,
            verdict: Verdict::Unreadable,
            passed: false,
            accepts_longer: false,
            puzzle: None,
            moves: 0,
            minimum: None,
            minimum_basis: None,
            fault,
            first_wasted_move: None,
            moves_to_goal: None,
            diagnosis: None,
            assumptions: Vec::new(),
            warnings: Vec::new(),
            skipped_lines: 0,
            standard_error: None,
            explanation: None,
            scene: None,
        }
    }

    /// Makes the verdict `unreadable`, and drops all that depended on the old one.
    pub(crate) fn withdraw(&mut self, fault: Fault) {
        (self.verdict, self.passed, self.fault) = (Verdict::Unreadable, false, Some(fault));
        (self.first_wasted_move, self.moves_to_goal, self.diagnosis) = (None, None, None);
        if let Some(scene) = &mut self.scene {
            (scene.illegal, scene.waste, scene.waste_line) = (None, None, None);
        }
        self.assumptions.retain(|note| !note.is_default_end());
    }

    /// The assumption of a start or a goal, if the moves are a solution for another.
    pub(crate) fn default_end(&self) -> Option<&Note> {
        self.assumptions.iter().find(|note| note.is_default_end())
    }

    /// The assumptions besides that one, which the headline shows.
    pub(crate) fn lesser_assumptions(&self) -> impl Iterator<Item = &Note> {
        self.assumptions.iter().filter(|&note| Some(note) != self.default_end())
    }

    /// Whether the fault is that nothing reads as a move.
    pub(super) fn has_no_moves(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::NoMoves)
    }

    /// The first warning, if the verdict alone would have passed.
    pub(crate) fn failing_warning(&self) -> Option<&Note> {
        self.warnings.first().filter(|_| self.verdict.passes(self.accepts_longer) && !self.passed)
    }

    /// Words every message without the options that would settle it, for a reader who has none.
    pub(crate) fn leave_out_remedies(&mut self) {
        if let Some(fault) = &mut self.fault {
            (fault.message, fault.remedies) = (fault.cause.clone(), Vec::new());
        }
        for note in self.assumptions.iter_mut().chain(&mut self.warnings) {
            (note.message, note.remedies) = (note.cause.clone(), Vec::new());
        }
        if let Some(diagnosis) = &mut self.diagnosis {
            diagnosis.remedies.clear();
        }
    }

    /// Whether the moves stop short because of a crash.
    pub(crate) fn has_crashed(&self) -> bool {
        self.is_diagnosed(DiagnosisKind::Crashed)
    }

    pub(crate) fn is_diagnosed(&self, kind: DiagnosisKind) -> bool {
        self.diagnosis.as_ref().is_some_and(|found| found.kind == kind)
    }

    /// Whether it points to any line of the text.
    pub(super) fn names_lines(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.line.is_some())
            || self.scene.as_ref().is_some_and(|scene| scene.waste_line.is_some())
            || self.explanation.as_ref().is_some_and(|explanation| !explanation.skipped.is_empty())
            || self.has_crashed()
            || !self.warnings.is_empty()
    }

    /// The exit code of `hanoi check` for this run: 0 passed, 1 wrong, 2 cannot tell.
    pub fn exit_code(&self) -> u8 {
        match self.verdict {
            _ if self.passed => 0,
            Verdict::Unreadable => 2,
            Verdict::Solved if !self.accepts_longer => 2,
            _ => 1,
        }
    }
}

/// The positions and moves that a report for people shows, and its JSON does not.
#[derive(Clone, Debug)]
pub(crate) struct Scene {
    pub puzzle: Puzzle,
    /// The position after the last legal move.
    pub position: Position,
    /// The move that the kernel refused.
    pub illegal: Option<Move>,
    pub waste: Option<Waste>,
    pub waste_line: Option<u64>,
    pub disk_numbers: DiskNumbers,
}

/// The judgement of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    /// Legal, reaches the goal, and meets the minimum.
    Optimal,
    /// Legal and reaches the goal, in more moves than the minimum.
    Suboptimal,
    /// Legal and reaches the goal; the minimum is beyond the search limit.
    Solved,
    /// Legal, but the last position is not the goal.
    Unsolved,
    /// A move breaks a rule.
    Illegal,
    /// Cannot be judged, which is not the same as wrong.
    Unreadable,
}

impl Verdict {
    /// The name that reports use.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn reaches_goal(self) -> bool {
        matches!(self, Self::Optimal | Self::Suboptimal | Self::Solved)
    }

    pub(super) fn passes(self, accept_longer: bool) -> bool {
        self == Self::Optimal || (accept_longer && self.reaches_goal())
    }
}

/// The puzzle that a run was judged against.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PuzzleSummary {
    /// The number of disks.
    pub disks: u32,
    /// The number of pegs.
    pub pegs: u16,
    /// Each peg's label, in order; `@2` for a second peg whose label was never seen.
    pub labels: Vec<String>,
    /// The label of the start peg, if the start is a tower.
    pub from: Option<String>,
    /// The label of the goal peg, if the goal is a tower on one peg.
    pub to: Option<String>,
    /// `classic`, `adjacent` or `cyclic`.
    pub rules: String,
}

impl PuzzleSummary {
    pub(super) fn new(puzzle: &Puzzle, labels: Vec<String>) -> Self {
        let ends = [puzzle.start().tower_peg(), puzzle.goal().tower_peg()];
        let [from, to] = ends.map(|peg| Some(label_of(&labels, peg?)));
        let rules = puzzle.rules().name().into();
        Self { disks: puzzle.disks(), pegs: puzzle.pegs(), labels, from, to, rules }
    }
}
