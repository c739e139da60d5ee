//! From what the referee saw to a verdict.

use num_bigint::BigUint;

use super::attempt::{Attempt, Stop};
use super::defaults::other_ends;
use super::diagnosis::{Symptoms, diagnose};
use super::execution::{Exit, SizedExecution};
use super::fault::{broken_rule, no_moves, unknown_goal, unreadable};
use super::mishap;
use super::options::{Error, Options};
use super::report::{Fault, PuzzleSummary, Report, Scene, Verdict};
use crate::kernel::Solved;
use crate::solve::{Basis, Minimum, distance, formula_minimum, minimum};
use crate::transcript::note::{Note, NoteKind};
use crate::transcript::{Refusal, RunNotes};

/// How an attempt ended.
enum Ending {
    Solved(Solved),
    Unsolved,
    Illegal(Fault),
    Unreadable(Fault),
}

/// The report on a run. `was_read` says that all of its moves were counted, also those after a fault.
pub fn report(
    attempt: Result<Attempt, Refusal>,
    was_read: bool,
    notes: RunNotes,
    ran: Option<&SizedExecution>,
    options: &Options,
) -> Result<Report, Error> {
    let RunNotes { assumptions, warnings, skipped_lines, crash, .. } = notes;
    let mut report = Report { assumptions, warnings, skipped_lines, ..Report::unreadable(None) };
    let has_failed = ran.is_some_and(|ran| ran.execution.exit != Exit::SUCCESS);
    match attempt {
        Ok(attempt) => {
            judge(&mut report, &attempt, was_read, has_failed || crash.is_some(), options)?
        }
        Err(refusal) => report.fault = Some(unreadable(refusal, None)),
    }
    if report.has_no_moves() {
        report.assumptions.retain(|note| note.kind != NoteKind::InferredPuzzle);
    }
    if let Some(crash) = crash
        && !has_failed
    {
        mishap::add_shown_crash(&mut report, &crash);
    }
    if let Some(ran) = ran {
        mishap::add_execution(&mut report, ran);
    }
    if matches!(report.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved) {
        // Read backwards, the moves would not have solved it.
        report.assumptions.retain(|note| note.kind != NoteKind::Direction);
    }
    let is_enough = match report.verdict {
        Verdict::Optimal => true,
        Verdict::Suboptimal | Verdict::Solved => options.accept_longer,
        Verdict::Unsolved | Verdict::Illegal | Verdict::Unreadable => false,
    };
    report.passed = is_enough && (report.warnings.is_empty() || !options.strict);
    Ok(report)
}

fn judge(
    report: &mut Report,
    attempt: &Attempt,
    was_read: bool,
    has_crashed: bool,
    options: &Options,
) -> Result<(), Error> {
    let (referee, names) = (&attempt.referee, attempt.notation.labels.names());
    let puzzle = referee.puzzle();
    let ending = ending(attempt, &names, has_crashed, report.skipped_lines > 0);
    let fewest = match ending {
        Ending::Unreadable(_) => formula_minimum(puzzle),
        _ => minimum(puzzle, options.budget),
    };
    (report.verdict, report.fault) = match ending {
        Ending::Solved(solved) => {
            report.moves_to_goal = Some(BigUint::ZERO);
            (compare(solved, fewest.as_ref(), &mut report.assumptions)?, None)
        }
        Ending::Unsolved => (Verdict::Unsolved, None),
        Ending::Illegal(fault) => (Verdict::Illegal, Some(fault)),
        Ending::Unreadable(fault) => (Verdict::Unreadable, Some(fault)),
    };
    report.moves = referee.moves();
    report.assumptions.extend(attempt.assumptions.iter().cloned());
    report.warnings.extend(attempt.pictures.warning());
    (report.minimum, report.minimum_basis) =
        fewest.map(|fewest| (fewest.moves, fewest.basis)).unzip();
    if was_read && matches!(report.verdict, Verdict::Unsolved | Verdict::Illegal) {
        report.assumptions.extend(other_ends(attempt, &names, options));
    }

    let mut scene = Scene {
        puzzle: puzzle.clone(),
        position: referee.position().clone(),
        illegal: None,
        waste: None,
        waste_line: None,
        accepts_longer: options.accept_longer,
    };
    if let Some(Stop::Illegal { made, .. }) = attempt.stop {
        scene.illegal = Some(made);
    }
    // Only a wrong transcript pays for finding out where it went wrong.
    if matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal) {
        find_waste(report, &mut scene, attempt, options);
        let symptoms = Symptoms {
            opening: &attempt.opening,
            claimed: if was_read { Some(attempt.claimed) } else { None },
            legal: referee.moves(),
            end: referee.position(),
            first_wasted: report.first_wasted_move,
            moves_to_goal: report.moves_to_goal.as_ref(),
            counts_from_zero: attempt.notation.first_disk == 0 && !attempt.notation.largest_first,
            names: &names,
        };
        report.diagnosis = diagnose(puzzle, &symptoms);
    }
    (report.puzzle, report.scene) = (Some(PuzzleSummary::new(puzzle, names)), Some(scene));
    Ok(())
}

fn ending(attempt: &Attempt, names: &[String], has_crashed: bool, has_text: bool) -> Ending {
    let (moves, solved) = (attempt.referee.moves(), attempt.referee.solved());
    match (&attempt.stop, solved) {
        (Some(Stop::Refused(refusal)), _) => {
            Ending::Unreadable(unreadable((**refusal).clone(), Some(moves + 1)))
        }
        (Some(Stop::Illegal { violation, made, claim, excerpt }), _) => {
            let (kind, message) = broken_rule(attempt, *violation, *made, claim.as_deref(), names);
            Ending::Illegal(Fault {
                move_number: Some(moves + 1),
                line: Some(excerpt.line),
                excerpt: Some(excerpt.clone()),
                ..Fault::new(kind, message)
            })
        }
        (None, Some(solved)) if attempt.goal_is_known => Ending::Solved(solved),
        (None, None) if moves > 0 || has_crashed => Ending::Unsolved,
        (None, _) if moves == 0 => Ending::Unreadable(unreadable(no_moves(has_text), None)),
        (None, _) => Ending::Unreadable(unreadable(unknown_goal(attempt, names), None)),
    }
}

/// Adds the first wasted move, and how far the goal still is.
fn find_waste(report: &mut Report, scene: &mut Scene, attempt: &Attempt, options: &Options) {
    if report.moves_to_goal.is_none() {
        report.moves_to_goal = distance(&scene.puzzle, &scene.position, options.budget);
    }
    let Some(waste) = attempt.trail.first_waste(options.budget) else { return };
    report.first_wasted_move = Some(waste.number);
    scene.waste_line =
        usize::try_from(waste.number - 1).ok().and_then(|at| attempt.lines.get(at).copied());
    scene.waste = Some(waste);
}

/// Nothing passes without the referee's [`Solved`].
pub(super) fn compare(
    solved: Solved,
    fewest: Option<&Minimum>,
    notes: &mut Vec<Note>,
) -> Result<Verdict, Error> {
    let Some(Minimum { moves: fewest, basis }) = fewest else { return Ok(Verdict::Solved) };
    let moves = BigUint::from(solved.moves());
    if moves > *fewest {
        return Ok(Verdict::Suboptimal);
    }
    if moves < *fewest && *basis == Basis::Proven {
        return Err(Error::Internal(format!(
            "{moves} moves were accepted where {fewest} is the proven minimum"
        )));
    }
    if moves < *fewest {
        let message = format!(
            "{moves} moves are fewer than the best known count, {fewest}: that would be a discovery"
        );
        notes.push(Note::new(NoteKind::BeatsBestKnown, message));
    }
    Ok(Verdict::Optimal)
}
