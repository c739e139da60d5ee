//! Naming the mistake behind a wrong transcript.
//!
//! A family of solvers, each with one fault, is run against the moves. Different programs can print
//! the same thing, so a diagnosis only says what the moves are consistent with.

mod family;
#[cfg(test)]
mod tests;
mod textbook;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use self::family::{Assignment, Suspect};
use crate::solve::{Budget, minimum};
use crate::{Goal, Move, Peg, Position, Puzzle};

/// The fewest moves that may point to a program that would have printed more.
const FEWEST_IF_CUT_SHORT: usize = 6;
/// How far past its first mistake a transcript must follow a program that it later departs from.
const FEWEST_PAST_THE_MISTAKE: usize = 12;

/// A kind of mistake. Where several fit equally well, the first listed here is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DiagnosisKind {
    /// The tower goes to another peg.
    WrongTarget,
    /// The solution is for another number of disks.
    WrongDiskCount,
    /// Every move is right, but the last ones are missing.
    StoppedEarly,
    /// Each move is printed destination first.
    ReversedMoves,
    /// A call is given its pegs in the wrong order.
    SwappedArguments,
    /// The move is not printed between the two recursive calls.
    MisplacedPrint,
    /// The recursion ends a level early or late, or does not return.
    BaseCase,
    /// Too many disks are parked.
    NaiveSplit,
    /// A peg is never used.
    UnusedPeg,
    /// The output shows a crash, or a compiler's error.
    Crashed,
}

impl DiagnosisKind {
    /// The name used in reports.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WrongTarget => "wrong-target",
            Self::WrongDiskCount => "wrong-disk-count",
            Self::StoppedEarly => "stopped-early",
            Self::ReversedMoves => "reversed-moves",
            Self::SwappedArguments => "swapped-arguments",
            Self::MisplacedPrint => "misplaced-print",
            Self::BaseCase => "base-case",
            Self::NaiveSplit => "naive-split",
            Self::UnusedPeg => "unused-peg",
            Self::Crashed => "crashed",
        }
    }
}

impl Serialize for DiagnosisKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// The mistake that a wrong transcript is consistent with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Which mistake.
    pub kind: DiagnosisKind,
    /// What it is, what to look at in the code, and what else would fit.
    pub message: String,
}

/// What is known of a run that is suboptimal, unsolved or illegal.
#[derive(Clone, Copy, Debug)]
pub struct Symptoms<'a> {
    /// The first moves claimed, legal or not. Their pegs may be off the board.
    pub opening: &'a [Move],
    /// How many moves the run claims in all, unless reading stopped early.
    pub claimed: Option<u64>,
    /// How many moves were made before the first illegal one.
    pub legal: u64,
    /// The position after those.
    pub end: &'a Position,
    /// The first wasted move, from 1, if one is known.
    pub first_wasted: Option<u64>,
    /// The distance from `end` to the goal, if it is known.
    pub moves_to_goal: Option<&'a BigUint>,
    /// Each peg's label.
    pub names: &'a [String],
}

/// The likeliest mistake, or `None` if too little points to any.
pub fn diagnose(puzzle: &Puzzle, symptoms: &Symptoms<'_>) -> Option<Diagnosis> {
    let assignments = Assignment::all(puzzle);
    let mut fits: Vec<(Fit, Mistake)> = Vec::new();
    fits.extend(symptoms.misplaced_tower(puzzle).map(|mistake| (Fit::Whole, mistake)));
    fits.extend(symptoms.early_stop(puzzle, &assignments).map(|mistake| (Fit::Whole, mistake)));
    let played = symptoms.played(puzzle);
    for suspect in assignments.iter().flat_map(|assignment| assignment.suspects(symptoms)) {
        fits.extend(symptoms.fit(&suspect, &played, puzzle).map(|fit| (fit, suspect.mistake)));
    }

    let best = fits.iter().map(|&(fit, _)| fit).max()?;
    let mut mistakes: Vec<_> = fits.into_iter().filter(|it| it.0 == best).map(|it| it.1).collect();
    mistakes.sort_by_key(|mistake| mistake.kind);
    mistakes.dedup_by_key(|mistake| mistake.kind);
    let (Mistake { kind, habit, advice }, others) = mistakes.split_first()?;
    let moves = match best {
        Fit::Whole => "The moves".to_owned(),
        Fit::Beginning(moves) => format!("The first {moves} moves"),
    };
    let mut message = format!("{moves} are consistent with a program that {habit}. {advice}");
    for Mistake { kind, habit, .. } in others {
        message += &format!(" They also fit one that {habit} ({}).", kind.name());
    }
    Some(Diagnosis { kind: *kind, message })
}

/// A fault in a program, in words.
struct Mistake {
    kind: DiagnosisKind,
    /// Completes "a program that".
    habit: String,
    advice: &'static str,
}

/// How well a program explains a transcript. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Beginning(usize),
    Whole,
}

impl Symptoms<'_> {
    fn name(&self, peg: Peg) -> String {
        self.names.get(peg.index()).cloned().unwrap_or_else(|| format!("@{}", peg.index() + 1))
    }

    fn is_all_legal(&self) -> bool {
        self.claimed == Some(self.legal)
    }

    /// The legal part of the opening, with each disk named.
    fn played(&self, puzzle: &Puzzle) -> Vec<Move> {
        let mut position = puzzle.start().clone();
        let named = |&step: &Move| Some(step.with_disk(position.play(step).ok()?));
        self.opening.iter().map_while(named).collect()
    }

    /// How many moves of the opening these account for.
    fn agreement(&self, printed: impl Iterator<Item = Move>) -> usize {
        let agrees = |(claim, step): &(&Move, Move)| {
            *claim == step || **claim == Move::new(step.from, step.to)
        };
        self.opening.iter().zip(printed).take_while(agrees).count()
    }

    fn fit(&self, suspect: &Suspect, played: &[Move], puzzle: &Puzzle) -> Option<Fit> {
        let agreed = self.agreement(suspect.moves());
        let is_followed = agreed == self.opening.len();
        // With several spares, the order of the disks shows the method whichever spare is chosen.
        let is_alike = || {
            self.is_all_legal()
                && suspect.end(puzzle).as_ref() == Some(self.end)
                && played.iter().zip(suspect.moves()).all(|(made, step)| made.disk == step.disk)
        };
        let is_as_long = self.claimed.is_some_and(|claimed| suspect.length() == claimed.into());
        if is_as_long && (is_followed || is_alike()) {
            return Some(Fit::Whole);
        }
        // A beginning says nothing unless the program also makes the transcript's first mistake.
        let illegal = if self.is_all_legal() { None } else { Some(self.legal + 1) };
        let past_the_mistake =
            agreed.checked_sub(self.first_wasted.or(illegal)?.try_into().ok()?)?;
        let is_enough = if is_followed {
            agreed >= FEWEST_IF_CUT_SHORT
        } else {
            past_the_mistake >= FEWEST_PAST_THE_MISTAKE && 2 * agreed >= self.opening.len()
        };
        if is_enough { Some(Fit::Beginning(agreed)) } else { None }
    }

    /// A finished tower on the wrong peg speaks for itself, however it got there.
    fn misplaced_tower(&self, puzzle: &Puzzle) -> Option<Mistake> {
        let Goal::Position(goal) = puzzle.goal() else { return None };
        let (reached, wanted) = (self.end.tower_peg()?, goal.tower_peg()?);
        let is_misplaced = self.is_all_legal() && reached != wanted && self.end != puzzle.start();
        if is_misplaced { Some(family::wrong_target(self, reached, wanted)) } else { None }
    }

    /// So does the beginning of a shortest solution, or of the best known.
    fn early_stop(&self, puzzle: &Puzzle, assignments: &[Assignment]) -> Option<Mistake> {
        if !self.is_all_legal() || self.legal == 0 || self.first_wasted.is_some() {
            return None;
        }
        let is_on_course = match self.moves_to_goal {
            Some(left) if *left == BigUint::ZERO => false,
            Some(left) => left + self.legal == minimum(puzzle, Budget::DEFAULT)?.moves,
            None => assignments.iter().any(|assignment| {
                let right = assignment.solution().into_iter();
                *right.total() > self.legal.into() && self.agreement(right) as u64 == self.legal
            }),
        };
        if !is_on_course {
            return None;
        }
        Some(Mistake {
            kind: DiagnosisKind::StoppedEarly,
            habit: format!("is right so far but stops after move {}", self.legal),
            advice: "Look for a crash, a time limit, a loop that ends too soon, or output that was cut off.",
        })
    }
}
