//! The parts of a replay's page, for a larger page that brings their styles and scripts itself.
//!
//! All is HTML in which the user's text is escaped. No message names a flag: each remedy is a
//! `<button data-settings>`, with its [settings](crate::Remedy::settings) as JSON.

use askama::Template;

use super::{Badge, Findings, MarkedText, Stage};
use crate::check::Report;
use crate::remedy::{OptionName, Remedy};
use crate::render::{Replay, headline};
use crate::text::printable;

#[derive(Template)]
#[template(path = "embedded_summary.html", config = "src/render/page/askama.toml")]
struct EmbeddedSummary<'a> {
    badge: Badge,
    puzzle: Option<String>,
    headline: String,
    buttons: String,
    findings: Findings<'a>,
}

#[derive(Template)]
#[template(path = "embedded_stage.html", config = "src/render/page/askama.toml")]
struct EmbeddedStage<'a> {
    stage: Stage<'a>,
    shortfall: Option<String>,
}

#[derive(Template)]
#[template(path = "remedies.html", config = "src/render/page/askama.toml")]
struct RemedyButtons {
    /// Each one's settings, and its label.
    buttons: Vec<(String, String)>,
}

/// The verdict, the ways out, the diagnosis and the notes.
pub fn summary(report: &Report) -> String {
    let notes = report.assumptions.iter().chain(&report.warnings).flat_map(|note| &note.remedies);
    let remedies = report.fault.iter().flat_map(|fault| &fault.remedies).chain(notes);
    let mut plain = report.clone();
    plain.leave_out_remedies();
    let summary = EmbeddedSummary {
        badge: Badge::new(report),
        puzzle: Findings::puzzle(report),
        headline: printable(headline(&plain)),
        buttons: buttons(&Vec::from_iter(remedies.cloned())),
        findings: Findings::new(&plain, String::new()),
    };
    summary.to_string()
}

/// A button for each remedy, except to run a program, which no page can.
pub fn buttons(remedies: &[Remedy]) -> String {
    let button = |remedy: &Remedy| {
        (serde_json::json!(remedy.settings).to_string(), printable(remedy.as_statement()))
    };
    let is_for_a_page = |it: &&Remedy| it.settings.iter().all(|it| it.option != OptionName::Run);
    let mut buttons: Vec<_> = remedies.iter().filter(is_for_a_page).map(button).collect();
    buttons.dedup();
    RemedyButtons { buttons }.to_string()
}

/// The board, the chart and the list of moves, unless there is nothing to replay.
pub fn stage(replay: &Replay) -> Option<String> {
    Some(EmbeddedStage { stage: Stage::new(replay)?, shortfall: replay.shortfall() }.to_string())
}

/// The start of the text, with each line marked as a move, as skipped, or as the fault. Skipped
/// lines are known only if the run was read with [`explain`](crate::Reading::explain).
pub fn text(replay: &Replay) -> String {
    MarkedText::of_run(replay).to_string()
}
