//! The report on one run of a text: the verdict on its moves, and what the rest of the text adds.

use super::cross_check::CrossCheck;
use super::defaults::other_ends;
use super::execution::Exit;
use super::fault::{broken_rule, no_moves, unknown_goal, unreadable};
use super::mishap;
use super::options::Options;
use super::pass::Pass;
use super::report::{Fault, Report, Verdict};
use super::text_attempt::{Stop, TextAttempt};
use super::verdict::{self, Ending};
use crate::findings::NoteKind;
use crate::transcript::{Refusal, RunNotes};

pub fn report(attempt: Result<TextAttempt, Refusal>, notes: RunNotes, pass: &Pass) -> Report {
    let (options, ran, has_larger_run) = (pass.plan.options, pass.ran, pass.known.is_some());
    let has_failed = ran.is_some_and(|ran| ran.execution.exit != Exit::SUCCESS);
    let mut report = match attempt {
        Ok(text) => {
            // That there are no moves is then the program's doing, and not the reader's.
            let may_be_silent = has_failed || notes.crash.is_some() || has_larger_run;
            let mut report = judge(&text, may_be_silent, notes.skipped_lines > 0, options);
            let (text, notes, opening) = (&text, &notes, &pass.opening);
            let cross_check =
                CrossCheck { text, notes, report: &report, options, ran, opening, has_larger_run };
            if let Some(refusal) = cross_check.refusal() {
                report.withdraw(unreadable(refusal, None));
            }
            report
        }
        Err(refusal) => Report::unreadable(Some(unreadable(refusal, None))),
    };
    let RunNotes { mut assumptions, mut warnings, skipped_lines, crash, .. } = notes;
    assumptions.append(&mut report.assumptions);
    warnings.append(&mut report.warnings);
    report = Report { assumptions, warnings, skipped_lines, ..report };
    if report.has_no_moves() {
        report.assumptions.retain(|note| note.kind != NoteKind::InferredPuzzle);
    }
    if let Some(crash) = crash
        && !has_failed
    {
        mishap::add_shown_crash(&mut report, &crash);
    }
    if let Some(ran) = ran {
        mishap::add_execution(&mut report, ran, options);
    }
    if matches!(report.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved) {
        // Read backwards, the moves would not have solved it.
        report.assumptions.retain(|note| note.kind != NoteKind::Direction);
    }
    report.passed = verdict::passes(&report, options);
    if let Some(ran) = ran {
        ran.amend(&mut report);
    }
    report
}

fn judge(text: &TextAttempt, may_be_silent: bool, has_text: bool, options: &Options) -> Report {
    let names = text.notation.labels.names();
    let ending = ending(text, &names, may_be_silent, has_text);
    let is_wrong = matches!(ending, Ending::Unsolved | Ending::Illegal(_));
    let other_ends =
        if is_wrong && text.attempt.is_complete { other_ends(text, &names, options) } else { None };
    let mut report = verdict::report(&text.attempt, ending, names, options);
    report.assumptions.extend(text.assumptions.iter().cloned().chain(other_ends));
    report.warnings.extend(text.pictures.warning());
    report
}

fn ending(text: &TextAttempt, names: &[String], may_be_silent: bool, has_text: bool) -> Ending {
    let (moves, solved) = (text.attempt.referee.moves(), text.attempt.referee.solved());
    match (&text.stop, solved) {
        (Some(Stop::Refused(refusal)), _) => {
            Ending::Unreadable(unreadable((**refusal).clone(), Some(moves + 1)))
        }
        (Some(Stop::Illegal { violation, made, claim, excerpt }), _) => Ending::Illegal(Fault {
            line: Some(excerpt.line),
            excerpt: Some(excerpt.clone()),
            ..broken_rule(&text.attempt, *violation, *made, claim.as_deref(), names)
        }),
        (None, Some(solved)) if text.goal_is_known => Ending::Solved(solved),
        (None, None) if moves > 0 || may_be_silent => Ending::Unsolved,
        (None, _) if moves == 0 => Ending::Unreadable(unreadable(no_moves(has_text), None)),
        (None, _) => Ending::Unreadable(unreadable(unknown_goal(text, names), None)),
    }
}
