//! Gives the verdict on moves, whether they come from a text or are values already.

use num_bigint::BigUint;

use super::attempt::Attempt;
use super::diagnosis::diagnose;
use super::notation::DiskNumbers;
use super::options::Options;
use super::report::{PuzzleSummary, Report, Scene, Verdict};
use crate::findings::{Fault, FaultKind, Note, NoteKind};
use crate::kernel::{Move, Puzzle, Solved};
use crate::setup::Stated;
use crate::solve::{Basis, Minimum, distance, formula_minimum, minimum};

/// Judges moves against a puzzle. The report calls the pegs A, B, C and so on.
pub fn check_moves(puzzle: &Puzzle, moves: impl IntoIterator<Item = Move>) -> Report {
    check_moves_with(&puzzle.clone().into(), moves, &Options::default())
}

/// The same as [`check_moves`], for a puzzle whose pegs have names. It uses only the options
/// that say what passes, and the limits.
pub fn check_moves_with(
    stated: &Stated,
    moves: impl IntoIterator<Item = Move>,
    options: &Options,
) -> Report {
    check_numbered_moves(stated, moves, DiskNumbers::FROM_ONE, options)
}

/// The same again, with a report that numbers the disks as the answer did.
pub fn check_numbered_moves(
    Stated { puzzle, names }: &Stated,
    moves: impl IntoIterator<Item = Move>,
    disk_numbers: DiskNumbers,
    options: &Options,
) -> Report {
    let mut attempt = Attempt::new(puzzle.clone(), disk_numbers, options.max_moves);
    let (mut moves, mut batch) = (moves.into_iter().peekable(), Vec::new());
    while attempt.room() > 0 && moves.peek().is_some() {
        batch.clear();
        batch.extend(moves.by_ref().take(attempt.room()));
        attempt.play(&batch);
    }
    attempt.is_complete = moves.peek().is_none();
    let past_limit = (!attempt.is_complete).then(|| attempt.too_many_moves());
    report(&attempt, attempt.broken_rule(None, names).or(past_limit), names.clone(), options)
}

/// The report on an attempt. The `fault` is its illegal move, or else why it cannot be judged.
pub fn report(
    attempt: &Attempt,
    fault: Option<Fault>,
    names: Vec<String>,
    options: &Options,
) -> Report {
    let (puzzle, position, budget) = (attempt.puzzle(), attempt.position(), options.budget);
    let is_refused = fault.is_some() && attempt.illegal.is_none();
    let fewest = if is_refused { formula_minimum(puzzle) } else { minimum(puzzle, budget) };
    let mut report = Report { moves: attempt.referee.moves(), ..Report::unreadable(fault) };
    report.verdict = match attempt.referee.solved() {
        _ if is_refused => Verdict::Unreadable,
        _ if attempt.illegal.is_some() => Verdict::Illegal,
        None => Verdict::Unsolved,
        Some(solved) => compare(solved, fewest.as_ref(), &mut report),
    };
    (report.passed, report.accepts_longer) = (passes(&report, options), options.accept_longer);
    (report.minimum, report.minimum_basis) = fewest.map(|it| (it.moves, it.basis)).unzip();

    // Only a wrong answer pays for finding out where it went wrong.
    let is_wrong =
        matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal);
    if is_wrong && report.moves_to_goal.is_none() {
        report.moves_to_goal = distance(puzzle, position, budget);
    }
    let mut waste = None;
    if is_wrong && !options.skip_diagnosis {
        waste = attempt.trail.first_waste(budget);
        report.first_wasted_move = waste.as_ref().map(|waste| waste.number);
        report.diagnosis = diagnose(attempt, &report, &names);
    }
    let line_of = |number: u64| attempt.lines.get(usize::try_from(number - 1).ok()?).copied();
    report.scene = Some(Scene {
        puzzle: puzzle.clone(),
        position: position.clone(),
        illegal: attempt.illegal.map(|(made, _)| made),
        waste,
        waste_line: report.first_wasted_move.and_then(line_of),
        disk_numbers: attempt.disk_numbers,
    });
    report.puzzle = Some(PuzzleSummary::new(puzzle, names));
    report
}

/// Whether the verdict and the warnings meet what the options require.
pub fn passes(report: &Report, options: &Options) -> bool {
    report.verdict.passes(options.accept_longer) && (report.warnings.is_empty() || !options.strict)
}

/// Compares a solution with the minimum. Nothing passes without the referee's [`Solved`].
pub fn compare(solved: Solved, fewest: Option<&Minimum>, report: &mut Report) -> Verdict {
    report.moves_to_goal = Some(BigUint::ZERO);
    let Some(Minimum { moves: fewest, basis }) = fewest else { return Verdict::Solved };
    let moves = BigUint::from(solved.moves());
    if moves > *fewest {
        return Verdict::Suboptimal;
    }
    if moves < *fewest && *basis == Basis::Proven {
        let cause = format!(
            "{moves} moves were accepted where {fewest} is the proven minimum: this is a fault in \
             hanoi-check, and no judgement of the moves"
        );
        report.fault = Some(Fault::new(FaultKind::Ambiguous, cause));
        return Verdict::Unreadable;
    }
    if moves < *fewest {
        let message = format!(
            "{moves} moves are fewer than the best known count, {fewest}: that would be a discovery"
        );
        report.assumptions.push(Note::new(NoteKind::BeatsBestKnown, message));
    }
    Verdict::Optimal
}
