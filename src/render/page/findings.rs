//! What a page says under a verdict: the line at fault, the diagnosis and the notes.

use askama::Template;

use crate::check::diagnosis::Diagnosis;
use crate::check::{FaultKind, Report, Verdict};
use crate::findings::Note;
use crate::remedy::in_plain_words;
use crate::render::report::{MODEL_CAPTION, headline, hidden_waste, puzzle_text, waste_reason};
use crate::text::{Excerpt, printable};

#[derive(Template)]
#[template(path = "findings.html", config = "src/render/page/askama.toml")]
pub struct Findings<'a> {
    pub report: &'a Report,
    diagnosis: Option<&'a Diagnosis>,
    standard_error: Option<&'a str>,
    /// Keeps apart the elements of several runs on one page.
    id_suffix: String,
    fault_line: Option<(u64, String, String, String)>,
    /// The remedies, as HTML.
    pub(super) buttons: String,
    hand_in: Option<&'static str>,
    waste: Option<String>,
    /// Each with its heading.
    notes: Vec<(&'static str, String)>,
}

/// The verdict's reason for a reader who has no command line.
pub fn student_headline(report: &Report) -> String {
    let mut plain = report.clone();
    plain.leave_out_remedies();
    in_plain_words(&headline(&plain))
}

/// What to hand in instead of a text that cannot be judged. An unsupported file's error says so.
fn what_to_hand_in(kind: FaultKind) -> Option<&'static str> {
    Some(match kind {
        FaultKind::UnsupportedFile => return None,
        FaultKind::NoMoves => {
            "Run your program, and paste or hand in what it prints: one move a line, such as \
             “Move disk 1 from A to C”."
        }
        FaultKind::Limit => "Hand in the output for fewer disks, as plain text.",
        FaultKind::MissingRun | FaultKind::ExtraRun => {
            "Hand in one run for each number of disks that was asked for, in that order."
        }
        _ => "Hand in only the moves: one a line, each worded like “Move disk 1 from A to C”.",
    })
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
        if report.passed && report.verdict != Verdict::Optimal {
            return Self { text: "passed", tone: "optimal" };
        }
        Self { text: report.verdict.name(), tone: report.verdict.name() }
    }
}

/// A line's number, and its text before, in and after the move.
pub fn quoted_line(Excerpt { line, text, marked }: &Excerpt) -> (u64, String, String, String) {
    let (before, after) = (text[..marked.start].trim_start(), &text[marked.end..]);
    (*line, before.into(), text[marked.clone()].into(), after.into())
}

impl<'a> Findings<'a> {
    pub fn new(report: &'a Report, id_suffix: String) -> Self {
        let under = |heading| move |note: &Note| (heading, in_plain_words(&note.cause));
        let warnings = report.warnings.iter().map(under("Warning"));
        let waste = report.scene.as_ref().and_then(|scene| scene.waste.as_ref());
        let waste = waste.zip(report.puzzle.as_ref()).map(|(waste, puzzle)| {
            printable(format!("move {}; {}", waste.number, waste_reason(waste, &puzzle.labels)))
        });
        let refusal = report.fault.as_ref().filter(|_| report.verdict == Verdict::Unreadable);
        Self {
            report,
            diagnosis: report.diagnosis.as_ref(),
            standard_error: report.standard_error.as_deref(),
            id_suffix,
            fault_line: report.fault.as_ref().and_then(|it| it.excerpt.as_ref()).map(quoted_line),
            buttons: String::new(),
            hand_in: refusal.and_then(|fault| what_to_hand_in(fault.kind)),
            waste: waste.or_else(|| hidden_waste(report).map(Into::into)),
            notes: warnings.chain(report.lesser_assumptions().map(under("Assumed"))).collect(),
        }
    }

    /// Leaves out a diagnosis, and its errors, that the page has shown for another run.
    pub fn without_diagnosis(self) -> Self {
        let standard_error = self.standard_error.filter(|_| self.diagnosis.is_none());
        Self { diagnosis: None, standard_error, ..self }
    }

    /// `3 disks on 3 pegs, from A to C`, if the run was judged.
    pub fn puzzle(report: &Report) -> Option<String> {
        puzzle_text(report).filter(|_| report.verdict != Verdict::Unreadable)
    }
}
