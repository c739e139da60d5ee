//! Self-contained pages. Their scripts draw what they are given, and judge nothing.
//!
//! `assets/types.d.ts` describes the data from the scripts' side.

pub mod embed;
mod findings;
mod marked_text;
mod replay;
mod stage;
mod trace;

use std::fmt;

use serde::Serialize;

pub use self::findings::{Badge, Findings, student_headline};
pub use self::marked_text::MarkedText;
pub use self::stage::Stage;
pub use self::trace::trace_page;
use super::board::disk_labels;
use crate::check::DiskNumbers;
use crate::kernel::Puzzle;

pub const STYLE: &str = concat!(
    include_str!("assets/page.css"),
    include_str!("assets/board.css"),
    include_str!("assets/controls.css"),
    include_str!("assets/lists.css"),
    include_str!("assets/text.css"),
    include_str!("assets/trace.css"),
    include_str!("assets/narrow.css"),
);
/// What both pages' scripts build on.
const WIDGETS: &str = concat!(
    include_str!("assets/dom.js"),
    include_str!("assets/board.js"),
    include_str!("assets/list.js"),
    include_str!("assets/transport.js"),
);

/// Whether a file starts as one of these pages does.
#[cfg(feature = "cli")]
pub fn is_page(start: &[u8]) -> bool {
    start.starts_with(b"<!doctype html>")
        && memchr::memmem::find(start, " · Tower of Hanoi</title>".as_bytes()).is_some()
}

/// The board before the first move.
#[derive(Serialize)]
struct StartingBoard<'a> {
    names: &'a [String],
    /// Each disk's peg, smallest disk first.
    start: Vec<u16>,
    /// The peg to mark, if the goal is a tower on one.
    goal: Option<u16>,
    /// The number that the text gives each disk, smallest disk first.
    numbers: Vec<i64>,
}

impl<'a> StartingBoard<'a> {
    fn new(puzzle: &Puzzle, names: &'a [String], numbers: DiskNumbers) -> Self {
        let start = puzzle.start().placement().iter().map(|peg| peg.0).collect();
        let goal = puzzle.goal().tower_peg().map(|peg| peg.0);
        Self { names, start, goal, numbers: disk_labels(numbers, puzzle.disks()) }
    }
}

/// JSON that cannot end the `<script>` element that holds it, whatever its strings say.
struct Embedded<T>(T);

impl<T: Serialize> fmt::Display for Embedded<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_string(&self.0).map_err(|_| fmt::Error)?;
        f.write_str(&json.replace('<', "\\u003c"))
    }
}
