//! The parts of a replay's page, for a larger page that brings their styles and scripts itself.
//!
//! All is HTML in which the user's text is escaped. No message names a flag: each remedy is a
//! `<button data-settings>`, with its [settings](crate::Remedy::settings) as JSON.

use askama::Template;

use super::{Badge, Findings, MarkedText, Stage, student_headline};
use crate::check::{Fault, FaultKind, Report};
use crate::remedy::{OptionName, Remedy};
use crate::render::Replay;

#[derive(Template)]
#[template(path = "embedded_summary.html", config = "src/render/page/askama.toml")]
struct EmbeddedSummary<'a> {
    findings: Findings<'a>,
}

#[derive(Template)]
#[template(path = "remedies.html", config = "src/render/page/askama.toml")]
struct RemedyButtons {
    /// Each one's settings, the line that it skips if it skips one, and its label.
    buttons: Vec<(String, Option<u64>, String)>,
}

/// The verdict, the remedies, the diagnosis and the notes.
pub fn summary(report: &Report) -> String {
    let notes = report.assumptions.iter().chain(&report.warnings).flat_map(|note| &note.remedies);
    let remedies = report.fault.iter().flat_map(|fault| &fault.remedies).chain(notes);
    let mut findings = Findings::new(report, String::new());
    findings.buttons = buttons_for(remedies, report.fault.as_ref());
    EmbeddedSummary { findings }.to_string()
}

/// A button for each remedy, except to run a program, which no page can.
pub fn buttons(remedies: &[Remedy]) -> String {
    buttons_for(remedies.iter(), None)
}

fn buttons_for<'a>(remedies: impl Iterator<Item = &'a Remedy>, fault: Option<&Fault>) -> String {
    let doubtful_line =
        fault.filter(|it| it.kind == FaultKind::MalformedMove).and_then(|it| it.excerpt.as_ref());
    let settings = |remedy: &Remedy| serde_json::json!(remedy.settings).to_string();
    let button = |remedy: &Remedy| match doubtful_line {
        Some(excerpt) if remedy.settings == Remedy::give(OptionName::Ignore).settings => {
            let skip = Remedy::set(OptionName::Ignore, excerpt.quote());
            (settings(&skip), Some(excerpt.line), "Skip this line".into())
        }
        _ => (settings(remedy), None, remedy.as_statement()),
    };
    let is_for_a_page = |it: &&Remedy| it.settings.iter().all(|it| it.option != OptionName::Run);
    let mut buttons: Vec<_> = remedies.filter(is_for_a_page).map(button).collect();
    buttons.dedup();
    RemedyButtons { buttons }.to_string()
}

/// A heuristic for pasted text, which has no file name: whether it is a program and not its output.
/// `report` is the one on its first run.
pub fn is_source_code(text: &str, report: &Report) -> bool {
    const STARTS: [&str; 7] = ["def ", "#include", "import ", "return", "print(", "if ", "else"];
    let is_code = |line: &&str| {
        STARTS.iter().any(|start| line.starts_with(start)) || line.ends_with(['{', '}', ';'])
    };
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let defines_function = lines().any(|it| it.contains('(') && it.ends_with([':', '{', ')']));
    let has_output = report.passed || report.moves > 1 || report.has_crashed();
    !has_output && defines_function && 4 * lines().filter(is_code).count() >= lines().count()
}

/// The board, the chart and the list of moves, unless there is nothing to replay.
pub fn stage(replay: &Replay) -> Option<String> {
    Some(Stage::new(replay)?.to_string())
}

/// The start of the text, with each line marked as a move, as skipped, or as the fault. Skipped
/// lines are known only if the run was read with [`explain`](crate::Reading::explain).
pub fn text(replay: &Replay) -> String {
    MarkedText::of_run(replay).to_string()
}
