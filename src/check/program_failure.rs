//! Adds to a report that the program crashed, did not build, was stopped or ignored its size.

use super::execution::{Exit, SizedExecution};
use super::report::{Report, Verdict};
use crate::findings::{Diagnosis, DiagnosisKind, Fault, FaultKind, Note, NoteKind};
use crate::remedy::{OptionName, Remedy};
use crate::text::printable;
use crate::transcript::{Crash, says_what_failed};

/// How much of the end of standard error a report has.
const ERROR_LINES: usize = 12;
const ERROR_COLUMNS: usize = 200;
/// What runtimes say of a stack overflow, in lower case.
const STACK_OVERFLOW: [&str; 6] = [
    "recursionerror",
    "stackoverflow",
    "stack overflow",
    "maximum call stack",
    "overflowed its stack",
    "stack level too deep",
];

/// Adds a crash that the text shows. It explains why the moves stop short, or why there are none.
pub fn add_shown_crash(report: &mut Report, Crash { excerpt, .. }: &Crash) {
    let (line, error) = (excerpt.line, excerpt.quote());
    if report.has_no_moves() && report.puzzle.is_some() {
        make_unsolved(report);
    }
    let warning = format!("line {line} shows that the program stopped with an error: {error}");
    add_crash(report, crash(format!("Line {line} of the output has the error: {error}")), warning);
}

/// Adds how the program ended, to the report on its moves. `own` judges those without a size.
pub fn add_execution(report: &mut Report, ran: &SizedExecution, own: Option<&Report>) {
    let exit = ran.execution.exit;
    if exit.was_stopped() {
        add_stop(report, ran);
    } else if exit != Exit::SUCCESS {
        add_failure(report, ran);
    } else if report.has_no_moves() && ran.execution.is_silent().unwrap_or(false) {
        let cause = "the program ended without printing anything: see whether its function is called, and \
             prints the moves";
        report.fault = Some(Fault::new(FaultKind::NoMoves, cause));
    }
    if let Some(how) = ran.ignored_size {
        add_hard_coding(report, how, own);
    }
    if exit != Exit::SUCCESS || report.verdict == Verdict::Unreadable {
        report.standard_error = end_of(&ran.execution.errors);
    }
}

/// Adds what is known from the program's source, once the report says whether the run passed.
pub fn add_source_findings(report: &mut Report, ran: &SizedExecution) {
    report.assumptions.extend(ran.assumptions.iter().cloned());
    if let Some(doubt) = &ran.doubt {
        report.withdraw(Fault::new(FaultKind::Ambiguous, doubt.clone()));
    } else if ran.repair.is_some() && !report.passed {
        // The repair takes the place of a crash, which must still be told.
        let crash = crash_of(ran).filter(|_| report.is_diagnosed(DiagnosisKind::Crashed));
        report.warnings.extend(crash.map(|it| Note::new(NoteKind::Crashed, it)));
        report.diagnosis.clone_from(&ran.repair);
    }
}

/// How the program crashed, if it did. An exit code alone is no crash: a C program's `void main`
/// leaves any.
pub fn crash_of(ran: &SizedExecution) -> Option<String> {
    let error = error_line(&ran.execution.errors).filter(|line| says_what_failed(line.as_bytes()));
    match (ran.execution.exit, error) {
        (exit, _) if ran.is_build || exit == Exit::SUCCESS || exit.was_stopped() => None,
        (_, Some(error)) => Some(format!("the {}: {error}", ending(ran))),
        (Exit::Signal(_), None) => Some(format!("the {}", ending(ran))),
        (_, None) => None,
    }
}

fn add_failure(report: &mut Report, ran: &SizedExecution) {
    let mut what = ending(ran);
    if let Some(error) = error_line(&ran.execution.errors) {
        what += &format!(": {error}");
    }
    if ran.is_build || report.has_no_moves() {
        make_unsolved(report);
    }
    let advice = if ran.is_build { "The program does not build, so it never ran. " } else { "" };
    let crashed = crash(format!("{advice}The {what}"));
    add_crash(report, crashed.clone(), format!("the {what}"));
    if report.verdict == Verdict::Illegal {
        report.diagnosis.get_or_insert(crashed);
    }
}

/// The diagnosis for an error. A stack overflow points to the base case.
fn crash(error: String) -> Diagnosis {
    let lower_case = error.to_lowercase();
    let advice = if STACK_OVERFLOW.iter().any(|words| lower_case.contains(words)) {
        "Look for a recursion that never ends: check that it has a base case, that the base case \
         returns, and that each call has fewer disks. "
    } else if lower_case.contains("segmentation fault") {
        "Look for a recursion that never reaches its base case, or for a bad pointer or index, \
         such as a missing `&` in `scanf`. "
    } else {
        ""
    };
    Diagnosis::new(DiagnosisKind::Crashed, format!("{advice}{error}"))
}

/// A crash is the diagnosis if it is why the moves stop short, and otherwise only a warning.
fn add_crash(report: &mut Report, crash: Diagnosis, warning: String) {
    if report.verdict != Verdict::Unsolved || report.default_end().is_some() {
        return report.warnings.push(Note::new(NoteKind::Crashed, warning));
    }
    report.diagnosis = Some(crash);
    // The board says nothing about a program that never started, or did not compile.
    if report.moves == 0 {
        report.scene = None;
    }
}

/// Adds that the program was stopped. More moves could have come, so even a finished tower does not
/// count.
fn add_stop(report: &mut Report, ran: &SizedExecution) {
    let (what, is_slow) = (ending(ran), matches!(ran.execution.exit, Exit::TimedOut(_)));
    let remedy = Remedy::give(if is_slow { OptionName::Timeout } else { OptionName::MaxOutput });
    let is_on_course = report.verdict != Verdict::Illegal && report.first_wasted_move.is_none();
    if ran.is_build || (!is_slow && ran.is_cap_tight && is_on_course) {
        let fault = Fault::new(FaultKind::Limit, format!("the {what}, which is the limit"));
        *report = Report::unreadable(Some(fault.remedy(remedy)));
        return;
    }

    let in_moves = report.diagnosis.take().filter(|it| it.kind != DiagnosisKind::StoppedEarly);
    if report.verdict == Verdict::Illegal
        && in_moves.as_ref().is_some_and(|it| it.program.is_some())
    {
        report.diagnosis = in_moves;
        report.warnings.push(Note::new(NoteKind::Endless, format!("the {what}")));
        return;
    }
    let message = format!(
        "The {what}. Look for a loop that never ends, such as one that asks for more input."
    );
    let remedies = vec![remedy.when("if it only needs more")];
    let diagnosis = together_with(DiagnosisKind::Endless, message, in_moves);
    report.diagnosis = Some(Diagnosis { remedies, ..diagnosis });
    report.assumptions.retain(|note| !note.is_default_end());
    if report.verdict != Verdict::Illegal {
        make_unsolved(report);
    }
}

/// Adds that the program prints the same for every size, unless that is right for this size.
fn add_hard_coding(report: &mut Report, how: &str, own: Option<&Report>) {
    let is_right = matches!(report.verdict, Verdict::Optimal | Verdict::Solved);
    if is_right || report.default_end().is_some() || report.has_crashed() || report.has_no_moves() {
        return;
    }
    let own = own.filter(|own| own.verdict != Verdict::Unreadable);
    let what = match own.and_then(|own| Some((own.verdict, own.puzzle.as_ref()?.disks))) {
        Some((Verdict::Optimal, 1)) => "the solution for 1 disk".into(),
        Some((Verdict::Optimal, disks)) => format!("the solution for {disks} disks"),
        Some((_, disks)) => format!("moves for n = {disks}, which are wrong for that size too"),
        None => "the same".into(),
    };
    let message = format!(
        "Whatever the size, the program prints {what}. Make it use the number of disks, which it \
         is given {how}."
    );
    let in_moves = own.and_then(|own| own.diagnosis.clone());
    report.diagnosis = Some(together_with(DiagnosisKind::HardCoded, message, in_moves));
}

/// A diagnosis that also tells of the mistake that the moves show, if they show one.
fn together_with(kind: DiagnosisKind, mut message: String, moves: Option<Diagnosis>) -> Diagnosis {
    message.extend(moves.iter().map(|it| format!(" {}", it.message)));
    Diagnosis { program: moves.and_then(|it| it.program), ..Diagnosis::new(kind, message) }
}

fn make_unsolved(report: &mut Report) {
    if report.has_no_moves() {
        // Nothing gave the size, so there is no board to show.
        (report.scene, report.minimum, report.minimum_basis) = (None, None, None);
    }
    (report.verdict, report.fault) = (Verdict::Unsolved, None);
}

/// `program exited with code 1`
fn ending(ran: &SizedExecution) -> String {
    let process = if ran.is_build { "build" } else { "program" };
    match ran.execution.exit {
        Exit::Code(code) => format!("{process} exited with code {code}"),
        Exit::Signal(code) => format!("{process} was killed by signal {code}{}", meaning(code)),
        Exit::TimedOut(time) => format!("{process} was stopped after {} s", time.as_secs_f64()),
        Exit::Capped(bytes) => format!("{process} was stopped after {bytes} bytes of output"),
    }
}

/// These signals have the same numbers on every Unix.
fn meaning(signal: i32) -> &'static str {
    match signal {
        4 => " (an illegal instruction)",
        6 => " (it aborted)",
        8 => " (an arithmetic error)",
        9 => " (it may have run out of memory)",
        11 => " (a segmentation fault)",
        _ => "",
    }
}

/// The line that says best what went wrong.
fn error_line(errors: &str) -> Option<String> {
    let lines = || errors.lines().map(str::trim).filter(|line| !line.is_empty());
    let named = lines().find(|line| says_what_failed(line.as_bytes()));
    named.or_else(|| lines().next_back()).map(shortened)
}

fn end_of(errors: &str) -> Option<String> {
    let mut lines: Vec<_> = errors.trim_end().lines().collect();
    // A stack overflow is one line a thousand times.
    lines.dedup();
    let last = lines[lines.len().saturating_sub(ERROR_LINES)..].iter().copied().map(shortened);
    if lines.is_empty() { None } else { Some(last.collect::<Vec<_>>().join("\n")) }
}

fn shortened(line: &str) -> String {
    let mut shown = printable(line);
    if let Some((end, _)) = shown.char_indices().nth(ERROR_COLUMNS) {
        shown.replace_range(end.., "…");
    }
    shown
}
