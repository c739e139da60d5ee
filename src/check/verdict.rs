//! Decides the verdict on the moves that were played, and builds their report.

use num_bigint::BigUint;

use super::attempt::Attempt;
use super::diagnosis::{Symptoms, diagnose};
use super::options::Options;
use super::report::{Fault, PuzzleSummary, Report, Scene, Verdict};
use crate::findings::{FaultKind, Note, NoteKind};
use crate::kernel::Solved;
use crate::solve::{Basis, Minimum, distance, formula_minimum, minimum};

/// How an attempt ended.
pub enum Ending {
    Solved(Solved),
    Unsolved,
    Illegal(Fault),
    Unreadable(Fault),
}

impl Ending {
    /// The ending of an attempt whose moves have all been played.
    pub fn of_legal_moves(attempt: &Attempt) -> Self {
        attempt.referee.solved().map_or(Self::Unsolved, Self::Solved)
    }
}

/// The report on an attempt. It does not say yet whether that [`passes`], since its caller may have
/// warnings to add.
pub fn report(attempt: &Attempt, ending: Ending, names: Vec<String>, options: &Options) -> Report {
    let (referee, puzzle) = (&attempt.referee, attempt.referee.puzzle());
    let mut report = Report { moves: referee.moves(), ..Report::unreadable(None) };
    let fewest = match ending {
        Ending::Unreadable(_) => formula_minimum(puzzle),
        _ => minimum(puzzle, options.budget),
    };
    (report.verdict, report.fault) = match ending {
        Ending::Solved(solved) => {
            report.moves_to_goal = Some(BigUint::ZERO);
            compare(solved, fewest.as_ref(), &mut report.assumptions)
        }
        Ending::Unsolved => (Verdict::Unsolved, None),
        Ending::Illegal(fault) => (Verdict::Illegal, Some(fault)),
        Ending::Unreadable(fault) => (Verdict::Unreadable, Some(fault)),
    };
    (report.minimum, report.minimum_basis) =
        fewest.map(|fewest| (fewest.moves, fewest.basis)).unzip();

    let mut scene = Scene {
        puzzle: puzzle.clone(),
        position: referee.position().clone(),
        illegal: attempt.illegal.filter(|_| report.verdict == Verdict::Illegal),
        waste: None,
        waste_line: None,
        accepts_longer: options.accept_longer,
        disk_numbers: attempt.disk_numbers,
    };
    // Only a wrong answer pays for finding out where it went wrong.
    let is_wrong =
        matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal);
    if is_wrong && report.moves_to_goal.is_none() {
        report.moves_to_goal = distance(puzzle, referee.position(), options.budget);
    }
    if is_wrong && !options.skip_diagnosis {
        find_waste(&mut report, &mut scene, attempt, options);
        let symptoms = Symptoms {
            opening: &attempt.opening,
            claimed: if attempt.is_complete { Some(attempt.claimed) } else { None },
            legal: referee.moves(),
            end: referee.position(),
            first_wasted: report.first_wasted_move,
            moves_to_goal: report.moves_to_goal.as_ref(),
            counts_from_zero: attempt.disk_numbers.first == 0
                && !attempt.disk_numbers.largest_first,
            names: &names,
        };
        report.diagnosis = diagnose(puzzle, &symptoms);
    }
    (report.puzzle, report.scene) = (Some(PuzzleSummary::new(puzzle, names)), Some(scene));
    report
}

/// Whether the verdict and the warnings meet what the options require.
pub fn passes(report: &Report, options: &Options) -> bool {
    let is_enough = match report.verdict {
        Verdict::Optimal => true,
        Verdict::Suboptimal | Verdict::Solved => options.accept_longer,
        Verdict::Unsolved | Verdict::Illegal | Verdict::Unreadable => false,
    };
    is_enough && (report.warnings.is_empty() || !options.strict)
}

/// Adds the first wasted move.
fn find_waste(report: &mut Report, scene: &mut Scene, attempt: &Attempt, options: &Options) {
    let Some(waste) = attempt.trail.first_waste(options.budget) else { return };
    report.first_wasted_move = Some(waste.number);
    scene.waste_line =
        usize::try_from(waste.number - 1).ok().and_then(|at| attempt.lines.get(at).copied());
    scene.waste = Some(waste);
}

/// Compares a solution with the minimum. Nothing passes without the referee's [`Solved`].
pub(super) fn compare(
    solved: Solved,
    fewest: Option<&Minimum>,
    notes: &mut Vec<Note>,
) -> (Verdict, Option<Fault>) {
    let Some(Minimum { moves: fewest, basis }) = fewest else { return (Verdict::Solved, None) };
    let moves = BigUint::from(solved.moves());
    if moves > *fewest {
        return (Verdict::Suboptimal, None);
    }
    if moves < *fewest && *basis == Basis::Proven {
        let cause = format!(
            "{moves} moves were accepted where {fewest} is the proven minimum: this is a fault in \
             hanoi-check, and no judgement of the moves"
        );
        return (Verdict::Unreadable, Some(Fault::new(FaultKind::Ambiguous, cause)));
    }
    if moves < *fewest {
        let message = format!(
            "{moves} moves are fewer than the best known count, {fewest}: that would be a discovery"
        );
        notes.push(Note::new(NoteKind::BeatsBestKnown, message));
    }
    (Verdict::Optimal, None)
}
