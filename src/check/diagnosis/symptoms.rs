//! The facts about a wrong run that a diagnosis uses, and how closely a model program must match.

use num_bigint::BigUint;

use super::DiagnosisKind;
use super::assignment::Assignment;
use super::mistake::{Fit, Mistake};
use crate::setup::label_of;
use crate::solve::{Budget, minimum};
use crate::{Move, Peg, Position, Puzzle, Referee};

/// The fewest moves that may point to a program that would have printed more.
const FEWEST_IF_CUT_SHORT: usize = 6;
/// How far past its first mistake a transcript must follow a program that it later departs from.
const FEWEST_PAST_THE_MISTAKE: usize = 12;
/// One move twice may be a slip of the hand.
const FEWEST_ALIKE: usize = 3;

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
    /// Whether the transcript has a disk 0, which `opening` calls disk 1.
    pub counts_from_zero: bool,
    /// Each peg's label.
    pub names: &'a [String],
}

impl Symptoms<'_> {
    pub(super) fn name(&self, peg: Peg) -> String {
        label_of(self.names, peg)
    }

    pub(super) fn is_all_legal(&self) -> bool {
        self.claimed == Some(self.legal)
    }

    /// Whether the opening is the whole run.
    pub(super) fn is_all_kept(&self) -> bool {
        self.claimed == Some(self.opening.len() as u64)
    }

    /// How many moves of the opening these account for.
    pub(super) fn agreement(&self, printed: impl Iterator<Item = Move>) -> usize {
        self.opening.iter().zip(printed).take_while(|&(claim, step)| agree(*claim, step)).count()
    }

    /// The fit of a program that prints the first `agreed` moves, if that is enough to blame it.
    pub(super) fn beginning(&self, agreed: usize) -> Option<Fit> {
        // A beginning says nothing unless the program also makes the transcript's first mistake.
        let illegal = if self.is_all_legal() { None } else { Some(self.legal + 1) };
        let past_the_mistake =
            agreed.checked_sub(self.first_wasted.or(illegal)?.try_into().ok()?)?;
        let is_enough = if agreed == self.opening.len() {
            agreed >= FEWEST_IF_CUT_SHORT
        } else {
            past_the_mistake >= FEWEST_PAST_THE_MISTAKE && 2 * agreed >= self.opening.len()
        };
        if is_enough { Some(Fit::Beginning(agreed)) } else { None }
    }

    /// A perfect solution, and then one more move, legal or not.
    pub(super) fn extra_move(&self, puzzle: &Puzzle) -> Option<Mistake> {
        let last = self.claimed?;
        let is_at_goal = self.moves_to_goal == Some(&BigUint::ZERO);
        let is_last_wrong =
            self.first_wasted == Some(last) || (is_at_goal && self.legal + 1 == last);
        if !is_last_wrong || minimum(puzzle, Budget::DEFAULT)?.moves + 1u8 != last.into() {
            return None;
        }
        Some(Mistake::new(
            DiagnosisKind::ExtraMoves,
            "solves the puzzle perfectly, and then makes one move too many",
            "Remove the last move: look for a print after the solution, or a loop that runs once more.",
        ))
    }

    /// Moves that would be a solution without their disk numbers.
    pub(super) fn wrong_disk_numbers(&self, puzzle: &Puzzle) -> Option<Mistake> {
        if self.is_all_legal() || !self.is_all_kept() {
            return None;
        }
        let mut referee = Referee::new(puzzle.clone());
        for step in self.opening {
            referee.play(Move::new(step.from, step.to)).ok()?;
        }
        referee.solved()?;
        Some(Mistake::new(
            DiagnosisKind::WrongPrint,
            "has the right pegs, but prints the wrong disk",
            "Check the disk's number in the print: each disk keeps its number in every call.",
        ))
    }

    /// A finished tower on the wrong peg speaks for itself, however it got there.
    pub(super) fn misplaced_tower(&self, puzzle: &Puzzle) -> Option<Mistake> {
        let (reached, wanted) = (self.end.tower_peg()?, puzzle.goal().tower_peg()?);
        if !self.is_all_legal() || reached == wanted || self.end == puzzle.start() {
            return None;
        }
        Some(Mistake::wrong_target(&self.name(reached), &self.name(wanted)))
    }

    /// So does the beginning of a shortest solution, or of the best known.
    pub(super) fn early_stop(
        &self,
        puzzle: &Puzzle,
        assignments: &[Assignment],
    ) -> Option<Mistake> {
        if !self.is_all_legal() || self.legal == 0 || self.first_wasted.is_some() {
            return None;
        }
        let is_on_course = match self.moves_to_goal {
            Some(left) if *left == BigUint::ZERO => false,
            Some(left) => left + self.legal == minimum(puzzle, Budget::DEFAULT)?.moves,
            None => assignments.iter().filter(|it| it.is_asked_for).any(|assignment| {
                let right = assignment.solution().into_iter();
                *right.total() > self.legal.into() && self.agreement(right) as u64 == self.legal
            }),
        };
        if !is_on_course {
            return None;
        }
        Some(Mistake::new(
            DiagnosisKind::StoppedEarly,
            format!("is right so far but stops after move {}", self.legal),
            "Look for a crash, a time limit, a loop that ends too soon, or output that was cut off.",
        ))
    }

    /// Says so if all the moves are one and the same.
    pub(super) fn monotony(&self) -> Option<String> {
        let first = self.opening.first()?;
        let has_its_route = |step: &Move| (step.from, step.to) == (first.from, first.to);
        if self.opening.len() < FEWEST_ALIKE || !self.opening.iter().all(has_its_route) {
            return None;
        }
        let lines = if self.is_all_kept() {
            "Every line".into()
        } else {
            format!("Each of the first {} lines", self.opening.len())
        };
        let is_identical = self.opening.iter().all(|step| step == first);
        let is_same = if is_identical { "is the same" } else { "has the same pegs" };
        Some(format!("{lines} {is_same}: {} to {}.", self.name(first.from), self.name(first.to)))
    }

    /// Says so if the moves are the right solution but for one.
    pub(super) fn lone_slip(&self, assignment: &Assignment) -> Option<String> {
        let right = assignment.solution();
        if !self.is_all_kept() || right.moves() != self.opening.len().into() {
            return None;
        }
        let pairs = self.opening.iter().zip(right).zip(1..);
        let mut slips = pairs.filter(|&((claim, step), _)| !agree(*claim, step));
        let (Some((_, number)), None) = (slips.next(), slips.next()) else { return None };
        Some(format!(
            "Only move {number} differs from the solution, so it may be a slip of the hand."
        ))
    }

    /// The subject of "fit a program".
    pub(super) fn moves_that_fit(&self, fit: Fit) -> String {
        match (fit, self.claimed) {
            (Fit::Whole, _) if self.is_all_kept() => "The moves".into(),
            (Fit::Whole, _) => {
                format!("The first {} moves, and the number of moves,", self.opening.len())
            }
            (Fit::Beginning(agreed), Some(claimed)) if claimed == agreed as u64 => {
                "As far as they go, the moves".into()
            }
            (Fit::Beginning(agreed), Some(claimed)) => {
                format!("The first {agreed} of the {claimed} moves")
            }
            (Fit::Beginning(agreed), None) => format!("The first {agreed} moves"),
        }
    }
}

/// Whether a claim is this move. It need not name the disk.
fn agree(claim: Move, step: Move) -> bool {
    claim == step || claim == Move::new(step.from, step.to)
}
