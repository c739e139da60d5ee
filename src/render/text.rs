//! Reports and boards as lines of text.

use super::board;
use super::colour::Colour;
use super::replay::narrate;
use super::report::{COLUMNS, ReportText};
use crate::check::{Played, Report, Run};
use crate::kernel::{Peg, Position};
use crate::setup::label_of;
use crate::text::printable;

/// A report for people. `file` is what to call the input.
pub fn report_text(report: &Report, file: &str, colour: Colour) -> String {
    colour.apply(ReportText { report, file }.to_string())
}

/// A position as towers, or as numbers if those do not fit in `columns`. A peg for which `names`
/// has none goes by its place, as `@3`.
pub fn board_text(position: &Position, names: &[String], columns: usize, colour: Colour) -> String {
    let name = |peg| printable(label_of(names, peg));
    let names: Vec<_> = (0..position.pegs()).map(Peg).map(name).collect();
    colour.apply(board::draw(position, &names, columns).join("\n") + "\n")
}

/// A run's board as it stands, under a caption. `latest` is the move that the run has just played,
/// with its number; `None` is the start. Empty if the run has no board.
pub fn frame_text(run: &Run, latest: Option<(u64, Played)>, colour: Colour) -> String {
    let Some(position) = run.position() else { return String::new() };
    let names = run.names();
    let mut text = match latest {
        None => "start".into(),
        Some((number, Played { made, disk })) => {
            let line = run.excerpt().map(|excerpt| format!(" (line {})", excerpt.line));
            let made = narrate(made.with_disk(disk), &names);
            format!("move {number}: {made}{}", line.unwrap_or_default())
        }
    };
    for line in board::draw(position, &names, COLUMNS) {
        text.extend(["\n  ", &line]);
    }
    colour.apply(text + "\n\n")
}
