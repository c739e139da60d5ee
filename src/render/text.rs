//! Reports and boards as lines of text.

use super::board;
use super::colour::Colour;
use super::report::{COLUMNS, RunsText};
use crate::check::{DiskNumbers, Played, Report, Run};
use crate::kernel::{Peg, Position};
use crate::setup::label_of;
use crate::text::printable;

/// A report for people. `file` is what to call the input.
pub fn report_text(report: &Report, file: &str, colour: Colour) -> String {
    colour.apply(RunsText(&[(report, file)]).to_string())
}

/// The reports on one program's runs, for people. The run that shows the likeliest cause comes
/// first and in full. Each other run gets a line, and whatever has not been said yet.
pub fn reports_text(reports: &[Report], file: &str, colour: Colour) -> String {
    let runs = Vec::from_iter(reports.iter().map(|report| (report, file)));
    colour.apply(RunsText(&runs).to_string())
}

/// A position as towers, or as numbers if those do not fit in `columns`. A peg for which `names`
/// has none goes by its place, as `@3`.
pub fn board_text(position: &Position, names: &[String], columns: usize, colour: Colour) -> String {
    let name = |peg| printable(label_of(names, peg));
    let names: Vec<_> = (0..position.pegs()).map(Peg).map(name).collect();
    colour.apply(board::draw(position, &names, DiskNumbers::FROM_ONE, columns).join("\n") + "\n")
}

/// A run's board as it stands, under a caption. `latest` is the move that the run has just played,
/// with its number; `None` is the start. Empty if the run has no board.
pub fn frame_text(run: &Run, latest: Option<(u64, Played)>, colour: Colour) -> String {
    let Some(position) = run.position() else { return String::new() };
    let (names, numbers) = (run.names(), run.disk_numbers());
    let mut text = match latest {
        None => "start".into(),
        Some((number, Played { made, disk })) => {
            let line = run.excerpt().map(|excerpt| format!(" (line {})", excerpt.line));
            let made =
                board::describe_move(made.with_disk(disk), &names, numbers, position.disks());
            format!("move {number}: {made}{}", line.unwrap_or_default())
        }
    };
    for line in board::draw(position, &names, numbers, COLUMNS) {
        text.extend(["\n  ", &line]);
    }
    colour.apply(text + "\n\n")
}
