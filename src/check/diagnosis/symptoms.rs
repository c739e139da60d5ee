//! The facts about a wrong run that a diagnosis uses, and how closely a model program must match.

use num_bigint::BigUint;

use super::mistake::{Fit, Mistake};
use crate::check::attempt::Attempt;
use crate::check::report::Report;
use crate::findings::DiagnosisKind;
use crate::setup::label_of;
use crate::solve::{Budget, Call, minimum};
use crate::{Goal, Move, Peg, Puzzle, Referee, Rules};

/// The fewest moves that may point to a program that would have printed more.
const FEWEST_IF_CUT_SHORT: usize = 6;
/// How far past its first mistake a transcript must follow a program that it later departs from.
const FEWEST_PAST_THE_MISTAKE: usize = 12;
/// One move twice may be a slip of the hand.
const FEWEST_ALIKE: usize = 3;
/// How many goal pegs are tried, from the last.
const GOALS_TRIED: usize = 4;
/// How many disks too many a program is suspected of moving.
const MOST_EXTRA_DISKS: u32 = 64;

/// A right program's first call, for each peg that it may aim for, the goal first. There are none
/// unless the puzzle is the textbook exercise: a tower to be moved under the classic rules.
pub fn first_calls(puzzle: &Puzzle) -> Vec<Call> {
    let (pegs, goal) = (puzzle.pegs(), puzzle.goal().tower_peg());
    let is_exercise = |source: &Peg| {
        let has_tower_goal = goal.is_some() || *puzzle.goal() == Goal::AnyOtherTower;
        puzzle.rules() == Rules::Classic && has_tower_goal && goal != Some(*source)
    };
    let Some(source) = puzzle.start().tower_peg().filter(is_exercise) else { return Vec::new() };
    let others = (0..pegs).rev().map(Peg).filter(|&peg| peg != source && Some(peg) != goal);
    let targets = goal.into_iter().chain(others).take(GOALS_TRIED);
    targets.map(|target| Call::tower(puzzle.disks(), pegs, source, target)).collect()
}

/// The same call for another number of disks.
pub fn with_disks(call: &Call, disks: u32) -> Call {
    Call::new(0, disks, call.source(), call.spares().into(), call.target())
}

/// What is known of a run that is suboptimal, unsolved or illegal.
pub struct Symptoms<'a> {
    pub attempt: &'a Attempt,
    pub puzzle: &'a Puzzle,
    /// The first moves, legal or not. Their pegs may be off the board.
    pub moves: &'a [Move],
    /// How many moves the run has in all, unless reading stopped early.
    pub move_count: Option<u64>,
    /// The number of legal moves, the first wasted one, and the distance left to the goal.
    pub report: &'a Report,
    /// Each peg's label.
    pub names: &'a [String],
}

impl Symptoms<'_> {
    pub fn name(&self, peg: Peg) -> String {
        label_of(self.names, peg)
    }

    /// Whether a tower on the call's target solves the puzzle.
    pub fn is_asked_for(&self, call: &Call) -> bool {
        self.puzzle.goal().tower_peg().is_none_or(|goal| goal == call.target())
    }

    /// One disk more or fewer than the call has, and whatever number the count of moves suggests.
    pub fn miscounts(&self, right: &Call) -> Vec<u32> {
        let mut counts = vec![right.height() - 1, right.height() + 1];
        if let Some(move_count) = self.move_count.map(BigUint::from) {
            let all: Vec<_> = (1..=right.height() + MOST_EXTRA_DISKS).collect();
            let fitting = all.binary_search_by(|&n| with_disks(right, n).moves().cmp(&move_count));
            counts.extend(fitting.map(|index| all[index]));
        }
        counts.retain(|&disks| disks != 0 && disks != right.height());
        counts
    }

    pub fn is_all_legal(&self) -> bool {
        self.move_count == Some(self.report.moves)
    }

    /// Whether the first moves are the whole run.
    pub fn is_all_kept(&self) -> bool {
        self.move_count == Some(self.moves.len() as u64)
    }

    /// How many of the first moves are the same as these.
    pub fn agreement(&self, printed: impl IntoIterator<Item = Move>) -> usize {
        self.moves.iter().zip(printed).take_while(|&(made, step)| agree(*made, step)).count()
    }

    /// The fit of a program that prints the first `agreed` moves, if that is enough to blame it.
    pub fn beginning(&self, agreed: usize) -> Option<Fit> {
        // A beginning says nothing unless the program also makes the transcript's first mistake.
        let illegal = if self.is_all_legal() { None } else { Some(self.report.moves + 1) };
        let mistake = self.report.first_wasted_move.or(illegal)?;
        let past_the_mistake = agreed.checked_sub(mistake.try_into().ok()?)?;
        let is_enough = if agreed == self.moves.len() {
            agreed >= FEWEST_IF_CUT_SHORT
        } else {
            past_the_mistake >= FEWEST_PAST_THE_MISTAKE && 2 * agreed >= self.moves.len()
        };
        if is_enough { Some(Fit::Beginning(agreed)) } else { None }
    }

    /// A perfect solution, and then one more move, legal or not.
    pub fn extra_move(&self) -> Option<Mistake> {
        let last = self.move_count?;
        let is_at_goal = self.report.moves_to_goal == Some(BigUint::ZERO);
        let is_last_wrong = self.report.first_wasted_move == Some(last)
            || (is_at_goal && self.report.moves + 1 == last);
        if !is_last_wrong || minimum(self.puzzle, Budget::DEFAULT)?.moves + 1u8 != last.into() {
            return None;
        }
        Some(Mistake::new(
            DiagnosisKind::ExtraMoves,
            "solves the puzzle perfectly, and then makes one move too many",
            "Remove the last move: look for a print after the solution, or a loop that runs once more.",
        ))
    }

    /// Moves that would be a solution without their disk numbers.
    pub fn wrong_disk_numbers(&self) -> Option<Mistake> {
        if self.is_all_legal() || !self.is_all_kept() {
            return None;
        }
        let mut referee = Referee::new(self.puzzle.clone());
        for step in self.moves {
            referee.play(Move::new(step.from, step.to)).ok()?;
        }
        referee.solved()?;
        Some(Mistake::new(
            DiagnosisKind::WrongPrint,
            "has the right pegs, but prints the wrong disk",
            "Check the disk's number in the print: each disk keeps its number in every call.",
        ))
    }

    /// A finished tower on the wrong peg, however it got there.
    pub fn misplaced_tower(&self) -> Option<Mistake> {
        let end = self.attempt.position();
        let (reached, wanted) = (end.tower_peg()?, self.puzzle.goal().tower_peg()?);
        let is_misplaced = self.is_all_legal() && reached != wanted && end != self.puzzle.start();
        is_misplaced.then(|| Mistake::wrong_target(&self.name(reached), &self.name(wanted)))
    }

    /// The beginning of a shortest solution, or of the best known.
    pub fn early_stop(&self, calls: &[Call]) -> Option<Mistake> {
        let legal = self.report.moves;
        if !self.is_all_legal() || legal == 0 || self.report.first_wasted_move.is_some() {
            return None;
        }
        let is_on_course = match &self.report.moves_to_goal {
            Some(left) if *left == BigUint::ZERO => false,
            Some(left) => left + legal == minimum(self.puzzle, Budget::DEFAULT)?.moves,
            None => calls.iter().filter(|call| self.is_asked_for(call)).any(|right| {
                right.moves() > legal.into() && self.agreement(right.clone()) as u64 == legal
            }),
        };
        let summary = format!("is right so far but stops after move {legal}");
        let advice = "Look for a crash, a time limit, a loop that ends too soon, or output that \
                      was cut off.";
        is_on_course.then(|| Mistake::new(DiagnosisKind::StoppedEarly, summary, advice))
    }

    /// Says so if all the moves are one and the same.
    pub fn repetition(&self) -> Option<String> {
        let first = self.moves.first()?;
        let has_its_route = |step: &Move| (step.from, step.to) == (first.from, first.to);
        if self.moves.len() < FEWEST_ALIKE || !self.moves.iter().all(has_its_route) {
            return None;
        }
        let lines = if self.is_all_kept() {
            "Every line".into()
        } else {
            format!("Each of the first {} lines", self.moves.len())
        };
        let is_identical = self.moves.iter().all(|step| step == first);
        let is_same = if is_identical { "is the same" } else { "has the same pegs" };
        Some(format!("{lines} {is_same}: {} to {}.", self.name(first.from), self.name(first.to)))
    }

    /// Says so if the moves are the right solution but for one.
    pub fn lone_slip(&self, right: &Call) -> Option<String> {
        if !self.is_all_kept() || right.moves() != self.moves.len().into() {
            return None;
        }
        let pairs = self.moves.iter().zip(right.clone()).zip(1..);
        let mut slips = pairs.filter(|&((made, step), _)| !agree(*made, step));
        let (Some((_, number)), None) = (slips.next(), slips.next()) else { return None };
        Some(format!(
            "Only move {number} differs from the solution, so it may be a slip of the hand."
        ))
    }

    /// The subject of "fit a program".
    pub fn moves_that_fit(&self, fit: Fit) -> String {
        let kept = self.moves.len();
        match (fit, self.move_count) {
            (Fit::Whole, _) if self.is_all_kept() => "The moves".into(),
            (Fit::Whole, _) => format!("The first {kept} moves, and the number of moves,"),
            (Fit::Beginning(n), Some(all)) if all == n as u64 => {
                "As far as they go, the moves".into()
            }
            (Fit::Beginning(n), Some(all)) => format!("The first {n} of the {all} moves"),
            (Fit::Beginning(n), None) => format!("The first {n} moves"),
        }
    }
}

/// Whether a move of the run is this one. It need not name the disk.
fn agree(made: Move, step: Move) -> bool {
    made == step || made == Move::new(step.from, step.to)
}
