//! The page that replays a run.

use std::fmt::Display;

use askama::Template;

use super::{Badge, Findings, MarkedText, STYLE, Stage, student_headline};
use crate::check::Verdict;
use crate::render::replay::Replay;
use crate::text::printable;

#[derive(Template)]
#[template(path = "replay.html", config = "src/render/page/askama.toml")]
struct ReplayPage<'a> {
    title: String,
    badge: Badge,
    headline: String,
    puzzle: Option<String>,
    findings: Findings<'a>,
    shortfall: Option<String>,
    stage: Option<Stage<'a>>,
    /// Only if it cannot be judged.
    text: Option<MarkedText>,
}

impl Replay {
    /// A self-contained web page that steps through the run. `title` says whose it is.
    pub fn page(&self, title: &str) -> impl Display + use<'_> {
        let report = self.report();
        ReplayPage {
            title: printable(title),
            badge: Badge::new(report),
            headline: student_headline(report),
            puzzle: Findings::puzzle(report),
            findings: Findings::new(report, String::new()),
            shortfall: self.shortfall(),
            stage: Stage::new(self),
            text: (report.verdict == Verdict::Unreadable).then(|| MarkedText::of_run(self)),
        }
    }
}
