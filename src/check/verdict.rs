//! From what the referee saw to a verdict.

use num_bigint::BigUint;

use super::attempt::{Attempt, Stop};
use super::diagnosis::{Evidence, diagnose};
use super::fault::{broken_rule, no_moves, unknown_goal, unreadable};
use super::options::Options;
use super::report::{Fault, PuzzleSummary, Report, Scene, Verdict};
use crate::kernel::Solved;
use crate::solve::{Minimum, distance, formula_minimum, minimum};
use crate::transcript::note::{Note, NoteKind};
use crate::transcript::{Refusal, RunNotes};

/// The report on a run. `was_read` says that all of its moves were counted, also those after a fault.
pub fn report(
    run: Result<Attempt, Refusal>,
    was_read: bool,
    notes: RunNotes,
    options: &Options,
) -> Report {
    let RunNotes { assumptions, warnings, skipped_lines, .. } = notes;
    let mut report = Report { assumptions, warnings, skipped_lines, ..Report::unreadable(None) };
    match run {
        Ok(attempt) => judge(&mut report, &attempt, was_read, options),
        Err(refusal) => report.fault = Some(unreadable(refusal, None)),
    }
    let is_enough = match report.verdict {
        Verdict::Optimal => true,
        Verdict::Suboptimal | Verdict::Solved => options.accept_longer,
        Verdict::Unsolved | Verdict::Illegal | Verdict::Unreadable => false,
    };
    report.passed = is_enough && (report.warnings.is_empty() || !options.strict);
    report
}

fn judge(report: &mut Report, attempt: &Attempt, was_read: bool, options: &Options) {
    let (referee, names) = (&attempt.referee, attempt.notation.labels.names());
    let (puzzle, next_move) = (referee.puzzle(), referee.moves() + 1);
    let outcome = match (&attempt.stop, referee.solved()) {
        (Some(Stop::Refused(refusal)), _) => {
            Err((Verdict::Unreadable, Some(unreadable(refusal.clone(), Some(next_move)))))
        }
        (Some(Stop::Illegal { violation, made, claim, excerpt }), _) => {
            let (kind, message) = broken_rule(attempt, *violation, *made, claim.as_deref(), &names);
            let fault = Fault {
                move_number: Some(next_move),
                line: Some(excerpt.line),
                excerpt: Some(excerpt.clone()),
                ..Fault::new(kind, message)
            };
            Err((Verdict::Illegal, Some(fault)))
        }
        (None, Some(solved)) if attempt.goal_is_known => Ok(solved),
        (None, _) if referee.moves() == 0 => {
            Err((Verdict::Unreadable, Some(unreadable(no_moves(report.skipped_lines > 0), None))))
        }
        (None, Some(_)) => {
            Err((Verdict::Unreadable, Some(unreadable(unknown_goal(attempt, &names), None))))
        }
        (None, None) => Err((Verdict::Unsolved, None)),
    };
    let fewest = match outcome {
        Err((Verdict::Unreadable, _)) => formula_minimum(puzzle),
        _ => minimum(puzzle, options.budget),
    };
    (report.verdict, report.fault) = match outcome {
        Ok(solved) => {
            report.moves_to_goal = Some(BigUint::ZERO);
            (compare(solved, fewest.as_ref(), &mut report.assumptions), None)
        }
        Err(verdict_and_fault) => verdict_and_fault,
    };
    report.moves = referee.moves();
    report.assumptions.extend(attempt.assumptions.iter().cloned());
    (report.minimum, report.minimum_basis) =
        fewest.map(|fewest| (fewest.moves, fewest.basis)).unzip();

    // Only a wrong transcript pays for finding out where it went wrong.
    let is_wrong =
        matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal);
    let waste = is_wrong.then(|| attempt.trail.first_waste(options.budget)).flatten();
    if is_wrong {
        report.first_wasted_move = waste.as_ref().map(|waste| waste.number);
        report.moves_to_goal = report
            .moves_to_goal
            .take()
            .or_else(|| distance(puzzle, referee.position(), options.budget));
        let evidence = Evidence {
            opening: &attempt.opening,
            claimed: was_read.then_some(attempt.claimed),
            legal: referee.moves(),
            end: referee.position(),
            first_wasted: report.first_wasted_move,
            moves_to_goal: report.moves_to_goal.as_ref(),
            names: &names,
        };
        report.diagnosis = diagnose(puzzle, &evidence);
    }
    report.puzzle = Some(PuzzleSummary::new(puzzle, names));
    report.scene = Some(Scene {
        puzzle: puzzle.clone(),
        position: referee.position().clone(),
        illegal: if let Some(Stop::Illegal { made, .. }) = attempt.stop {
            Some(made)
        } else {
            None
        },
        waste_line: waste
            .as_ref()
            .and_then(|waste| attempt.lines.get(usize::try_from(waste.number - 1).ok()?).copied()),
        waste,
        accepts_longer: options.accept_longer,
    });
}

/// Nothing passes without the referee's [`Solved`].
pub(super) fn compare(solved: Solved, fewest: Option<&Minimum>, notes: &mut Vec<Note>) -> Verdict {
    let Some(Minimum { moves: fewest, .. }) = fewest else { return Verdict::Solved };
    let moves = BigUint::from(solved.moves());
    if moves < *fewest {
        let message = format!(
            "{moves} moves are fewer than the best known count, {fewest}: that would be a discovery"
        );
        notes.push(Note::new(NoteKind::BeatsBestKnown, message));
    }
    if moves > *fewest { Verdict::Suboptimal } else { Verdict::Optimal }
}
