//! What a page says under a verdict: the line at fault, the diagnosis and the notes.

use askama::Template;

use crate::check::{FaultKind, Report, Verdict};
use crate::remedy::in_plain_words;
use crate::render::report::{MODEL_CAPTION, first_wasted_move, headline, puzzle_text};
use crate::text::{Excerpt, printable};

#[derive(Template)]
#[template(path = "findings.html", config = "src/render/page/askama.toml")]
pub struct Findings<'a> {
    pub report: &'a Report,
    /// Keeps apart the elements of several runs on one page.
    id_suffix: String,
    /// Whether the page has shown this diagnosis, and so its errors, for another run.
    is_repeated: bool,
    /// The remedies, as HTML.
    pub(super) buttons: String,
}

impl<'a> Findings<'a> {
    pub fn new(report: &'a Report, id_suffix: String) -> Self {
        Self { report, id_suffix, is_repeated: false, buttons: String::new() }
    }

    pub fn without_diagnosis(self) -> Self {
        Self { is_repeated: self.report.diagnosis.is_some(), ..self }
    }

    /// `3 disks on 3 pegs, from A to C`, if the run was judged.
    pub fn puzzle(report: &Report) -> Option<String> {
        puzzle_text(report).filter(|_| report.verdict != Verdict::Unreadable)
    }

    /// What to hand in instead of a text that cannot be judged. An unsupported file's error says so.
    fn what_to_hand_in(&self) -> Option<&'static str> {
        let fault =
            self.report.fault.as_ref().filter(|_| self.report.verdict == Verdict::Unreadable)?;
        Some(match fault.kind {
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
}

/// The verdict's reason for a reader who has no command line.
pub fn student_headline(report: &Report) -> String {
    let mut plain = report.clone();
    plain.leave_out_remedies();
    in_plain_words(&headline(&plain))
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
