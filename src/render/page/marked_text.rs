//! A transcript's text as numbered lines, each marked with what it was taken for.

use askama::Template;

use crate::check::{OPENING_BYTES, Report};
use crate::render::Replay;
use crate::text::lines::first_line;
use crate::text::printable;

/// Ten disks fit, with room for a title.
const MAX_LINES: usize = 1_100;

#[derive(Template)]
#[template(path = "marked_text.html", config = "src/render/page/askama.toml")]
pub struct MarkedText {
    lines: Vec<MarkedLine>,
    is_cut: bool,
}

struct MarkedLine {
    text: String,
    /// `move`, `skipped` or `fault`.
    mark: Option<&'static str>,
    /// Why it was skipped.
    reason: Option<String>,
}

impl MarkedText {
    /// `opening` is the text, or as much of its start as a checker keeps.
    pub fn new(opening: &[u8]) -> Self {
        let (mut rest, mut lines) = (opening, Vec::new());
        while !rest.is_empty() && lines.len() < MAX_LINES {
            let (line, length) = first_line(rest);
            let pieces: Vec<_> = line.split(|&byte| byte == b'\t').map(printable).collect();
            lines.push(MarkedLine { text: pieces.join("\t"), mark: None, reason: None });
            rest = &rest[length..];
        }
        Self { lines, is_cut: !rest.is_empty() || opening.len() == OPENING_BYTES }
    }

    pub fn of_run(replay: &Replay) -> Self {
        let mut text = Self::new(&replay.opening);
        replay.lines.numbers().for_each(|line| text.mark(line, "move", None));
        text.mark_findings(replay.report());
        text
    }

    /// Marks the line at fault, and the skipped lines if the report lists them.
    pub fn mark_findings(&mut self, report: &Report) {
        for skipped in report.explanation.iter().flat_map(|it| &it.skipped) {
            self.mark(skipped.line, "skipped", Some(skipped.reason.clone()));
        }
        if let Some(line) = report.fault.as_ref().and_then(|fault| fault.line) {
            self.mark(line, "fault", None);
        }
    }

    fn mark(&mut self, number: u64, mark: &'static str, reason: Option<String>) {
        let index = usize::try_from(number).ok().and_then(|number| number.checked_sub(1));
        if let Some(line) = index.and_then(|index| self.lines.get_mut(index)) {
            (line.mark, line.reason) = (Some(mark), reason);
        }
    }
}
