//! Heuristics that doubt a program's failure, if it may come from how the program was run.

use std::io::Read;

use num_traits::ToPrimitive;

use super::{Executions, Exit};
use crate::check::execution::SizedExecution;
use crate::check::{Checker, Options, Report, Run, Verdict};
use crate::error::Error;
use crate::remedy::{Message, OptionName};

/// Parts of the errors that mean a missing input, or a difference from the author's computer.
const MISSING_PIECES: [&str; 23] = [
    "usage",
    "eoferror",
    "nosuchelementexception",
    "permission denied",
    "operation not permitted",
    "no such file or directory",
    "no module named",
    "cannot find module",
    "command not found",
    "main class",
    "main method",
    "main(string[])",
    "should be declared in a file named",
    "$display",
    "does not exist",
    "encoding problem",
    r"\ufffd",
    "missing parentheses in call to 'print'",
    "not enough values to unpack",
    "invalid literal for int",
    "inputmismatchexception",
    "numberformatexception",
    "undefined reference to",
];
/// How much of the output is searched for those.
const SEARCHED_BYTES: u64 = 4 << 10;
/// The most lines that a demonstration is taken to have.
const LONGEST_DEMONSTRATION: usize = 256;
/// How much output is searched for a solution after that: so much a move, up to a limit.
const BYTES_A_MOVE: u64 = 256;
const MOST_SEARCHED: u64 = 4 << 20;
const GOES_ON: &str = "the program prints a right solution and then goes on, perhaps because it \
    asks for another size";
const AFTER_DEMONSTRATION: &str =
    "the output has a right solution after other moves, which may be a demonstration";

/// For each size, why its failure may be unfair. `again` is what the program did with more input.
pub fn doubts(
    executions: &Executions,
    reports: &[Report],
    again: Option<&Executions>,
    options: &Options,
) -> Result<Vec<Option<Message>>, Error> {
    let has_moves = reports.iter().any(has_moves);
    let overall = if has_moves { extra_moves(executions, reports, options)? } else { None };
    let of_size = |(index, report): (usize, &Report)| {
        let own = || doubt(&executions.0[index], report, again.map(|again| &again.0[index]));
        if is_failure(report) { overall.map(Message::new).or_else(own) } else { None }
    };
    Ok(reports.iter().enumerate().map(of_size).collect())
}

/// The doubt if each failed run has a right solution among other moves.
fn extra_moves(
    executions: &Executions,
    reports: &[Report],
    options: &Options,
) -> Result<Option<&'static str>, Error> {
    // With one disk, many a wrong program has the right move somewhere.
    let runs = executions.0.iter().zip(reports);
    let mut first_line = None;
    for (ran, report) in runs.filter(|(ran, report)| ran.disks > 1 && !is_solution(report)) {
        match solution_within(ran, report, options)? {
            Some(line) if ran.ignored_size.is_none() => first_line = first_line.or(Some(line)),
            _ => return Ok(None),
        }
    }
    Ok(first_line.map(|line| if line == 1 { GOES_ON } else { AFTER_DEMONSTRATION }))
}

/// The line at which a whole shortest solution starts in a failed run's output, if one does.
fn solution_within(
    ran: &SizedExecution,
    report: &Report,
    options: &Options,
) -> Result<Option<usize>, Error> {
    if starts_with_solution(report) {
        return Ok(Some(1));
    }
    let moves = report.minimum.as_ref().and_then(ToPrimitive::to_u64).unwrap_or(0);
    let room = moves.saturating_add(LONGEST_DEMONSTRATION as u64).saturating_mul(BYTES_A_MOVE);
    let mut text = Vec::new();
    ran.transcript()?.take(room.min(MOST_SEARCHED)).read_to_end(&mut text)?;
    if text.len() as u64 == room {
        text.truncate(memchr::memrchr(b'\n', &text).unwrap_or(0));
    }
    let options = options.clone().disks(ran.disks);
    for (end, line) in memchr::memchr_iter(b'\n', &text).take(LONGEST_DEMONSTRATION).zip(2..) {
        let mut checker = Checker::new(text[end + 1..].into(), &options)?;
        let first = checker.next_run()?.map(Run::finish).transpose()?;
        if first.as_ref().is_some_and(starts_with_solution) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}

/// The doubt about one size's failure. `again` is what the program did with more input.
fn doubt(ran: &SizedExecution, report: &Report, again: Option<&SizedExecution>) -> Option<Message> {
    let is_on_course = starts_with_solution(report)
        || (report.verdict != Verdict::Illegal && report.first_wasted_move.is_none());
    let execution = &ran.execution;
    // Given time, a longer solution earns part of the score.
    let is_slow = matches!(execution.exit, Exit::TimedOut(_)) && report.verdict != Verdict::Illegal;
    if is_slow || (is_on_course && execution.exit.was_stopped()) {
        let cause = "the program had made no illegal move when it was stopped, so it may only be \
            slow, or be waiting for more input";
        return Some(Message::new(cause).suggest(OptionName::Timeout, "if it is slow"));
    }
    let is_like = |other: &SizedExecution| {
        (other.execution.exit, &other.execution.errors) == (execution.exit, &execution.errors)
            && execution.has_same_output(&other.execution).unwrap_or(false)
    };
    if (is_on_course || ran.ignored_size.is_some()) && again.is_some_and(|again| !is_like(again)) {
        return Some("the program wants an argument, or more input than the size".into());
    }
    if !is_on_course || execution.exit == Exit::SUCCESS {
        return None;
    }
    let mut printed = Vec::new();
    execution.output().ok()?.take(SEARCHED_BYTES).read_to_end(&mut printed).ok()?;
    let printed = String::from_utf8_lossy(&printed);
    let line = missing_piece(&execution.errors).or_else(|| missing_piece(&printed))?;
    let line = String::from_iter(line.chars().take(200));
    Some(format!("the program may need something that it did not get here: {line}").into())
}

/// The first line which says that something is missing.
pub fn missing_piece(text: &str) -> Option<&str> {
    // Python indents the lines of source that it quotes.
    let mut lines = text.lines().filter(|line| !line.starts_with(' '));
    lines.find(|line| MISSING_PIECES.iter().any(|it| line.to_lowercase().contains(it)))
}

pub fn is_solution(report: &Report) -> bool {
    report.verdict.reaches_goal()
}

pub fn is_failure(report: &Report) -> bool {
    matches!(report.verdict, Verdict::Unsolved | Verdict::Illegal)
}

/// Whether the run begins with a whole shortest solution.
fn starts_with_solution(report: &Report) -> bool {
    let right_moves = report.first_wasted_move.map_or(report.moves, |wasted| wasted - 1);
    report.minimum == Some(right_moves.into())
}

pub fn has_moves(report: &Report) -> bool {
    report.moves > 0 || report.verdict == Verdict::Illegal
}
