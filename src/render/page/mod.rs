//! Self-contained pages. Their scripts draw what they are given, and judge nothing.
//!
//! `assets/types.d.ts` describes the data from the scripts' side.

pub mod embed;
mod findings;
mod marked_text;
mod stage;

use std::fmt::Display;

use askama::Template;

pub use self::findings::{Badge, Findings, student_headline};
pub use self::marked_text::MarkedText;
pub use self::stage::{Stage, WIDGETS, embedded, starting_board};
use super::Replay;
use crate::check::Verdict;
use crate::text::printable;

pub const STYLE: &str = concat!(
    include_str!("assets/page.css"),
    include_str!("assets/board.css"),
    include_str!("assets/controls.css"),
    include_str!("assets/lists.css"),
    include_str!("assets/text.css"),
    include_str!("assets/trace.css"),
    include_str!("assets/narrow.css"),
);

#[derive(Template)]
#[template(path = "replay.html", config = "src/render/page/askama.toml")]
struct ReplayPage<'a> {
    title: String,
    findings: Findings<'a>,
    stage: Option<Stage<'a>>,
    /// Only if it cannot be judged.
    text: Option<MarkedText>,
}

impl Replay {
    /// A self-contained web page that steps through the run. `title` says whose it is.
    pub fn page(&self, title: &str) -> impl Display + use<'_> {
        ReplayPage {
            title: printable(title),
            findings: Findings::new(self.report(), String::new()),
            stage: Stage::new(self),
            text: (self.report().verdict == Verdict::Unreadable).then(|| MarkedText::of_run(self)),
        }
    }
}

/// Whether a file starts as one of these pages does.
#[cfg(feature = "cli")]
pub fn is_page(start: &[u8]) -> bool {
    start.starts_with(b"<!doctype html>")
        && memchr::memmem::find(start, " · Tower of Hanoi</title>".as_bytes()).is_some()
}
