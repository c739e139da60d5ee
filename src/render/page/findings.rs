//! What a page says under a verdict: the line at fault, the diagnosis and the notes.

use askama::Template;
use serde::Serialize;

use crate::check::{PuzzleSummary, Report};
use crate::findings::Note;
use crate::render::report::{describe, waste_reason};
use crate::text::{Excerpt, printable};

#[derive(Template)]
#[template(path = "findings.html", config = "src/render/page/askama.toml")]
pub struct Findings<'a> {
    report: &'a Report,
    /// Keeps apart the elements of several runs on one page.
    id_suffix: String,
    fault_line: Option<QuotedLine>,
    waste: Option<String>,
    /// Each with its heading.
    notes: Vec<(&'static str, String)>,
}

/// The verdict in a word, and the class that colours it.
pub struct Badge {
    pub text: &'static str,
    pub tone: &'static str,
}

impl Badge {
    pub fn new(report: &Report) -> Self {
        if report.failing_warning().is_some() {
            return Self { text: "failed on a warning", tone: "failed" };
        }
        Self { text: report.verdict.name(), tone: report.verdict.name() }
    }
}

/// A line's number, and its text before, in and after the move.
#[derive(Serialize)]
pub(super) struct QuotedLine(u64, String, String, String);

impl From<Excerpt> for QuotedLine {
    fn from(Excerpt { line, text, marked }: Excerpt) -> Self {
        let (before, after) = (text[..marked.start].trim_start(), &text[marked.end..]);
        Self(line, before.into(), text[marked].into(), after.into())
    }
}

impl<'a> Findings<'a> {
    pub fn new(report: &'a Report, id_suffix: String) -> Self {
        let under = |heading| move |note: &Note| (heading, printable(&note.message));
        let warnings = report.warnings.iter().map(under("Warning"));
        let waste = report.scene.as_ref().and_then(|scene| scene.waste.as_ref());
        let reason =
            |(waste, puzzle): (_, &PuzzleSummary)| printable(waste_reason(waste, &puzzle.labels));
        Self {
            report,
            id_suffix,
            fault_line: report.fault.as_ref().and_then(|it| it.excerpt.clone()).map(Into::into),
            waste: waste.zip(report.puzzle.as_ref()).map(reason),
            notes: warnings.chain(report.lesser_assumptions().map(under("Assumed"))).collect(),
        }
    }

    /// `3 disks on 3 pegs, from A to C`
    pub fn puzzle(report: &Report) -> Option<String> {
        Some(printable(describe(report.puzzle.as_ref()?, report.scene.as_ref()?)))
    }
}
