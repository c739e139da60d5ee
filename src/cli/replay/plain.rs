//! Replays as plain text. No move is kept, so they have no limit of their own.

use std::io::Write;
use std::mem::take;

use crate::cli::exit::{CommandResult, Failure};
use crate::cli::output::print;
use crate::cli::transcript_file::TranscriptFile;
use crate::render::report::counted;
use crate::render::{Colour, frame_text, report_text};
use crate::{Checker, Verdict};

/// Prints each run's boards as its moves are read, and then its report. `only` selects one run.
pub fn show_all(mut checker: Checker, file: &TranscriptFile, only: Option<usize>) -> CommandResult {
    let unreadable = |error| file.failure(error);
    let (mut run, mut number, mut code) = (file.nth_run(&mut checker, only.unwrap_or(1))?, 1, 0);
    loop {
        // The start waits for a first move: without one, the puzzle may be no more than a guess.
        let mut start = frame_text(&run, None, Colour::Ansi);
        let (mut moves, mut has_reader) = (0, number == 1 || print(&format!("\nrun {number}\n"))?);
        while has_reader && let Some(played) = run.step().map_err(unreadable)? {
            moves += 1;
            let frame = frame_text(&run, Some((moves, played)), Colour::Ansi);
            has_reader = print(&(take(&mut start) + &frame))?;
        }
        // A file is still judged for the exit code's sake, but a pipe may never end.
        if !has_reader && file.is_piped() {
            return Ok(2);
        }
        let report = run.finish().map_err(|error| file.failure(error))?;
        code = code.max(report.exit_code());
        print(&report_text(&report, &file.name(), Colour::Ansi))?;
        let next = if only.is_none() { checker.next_run().map_err(unreadable)? } else { None };
        let Some(next) = next else { return Ok(code) };
        (run, number) = (next, number + 1);
    }
}

/// Prints the board after `wanted` moves of one run, and reads no further.
pub fn show_one(
    mut checker: Checker,
    file: &TranscriptFile,
    number: usize,
    wanted: u64,
) -> CommandResult {
    let unreadable = |error| file.failure(error);
    let (mut run, mut moves, mut latest) = (file.nth_run(&mut checker, number)?, 0, None);
    while moves < wanted
        && let Some(played) = run.step().map_err(unreadable)?
    {
        moves += 1;
        latest = Some((moves, played));
    }
    let board = frame_text(&run, latest, Colour::Ansi);
    let show = || Ok(print(&format!("{}\n", board.trim_end())).map(|_| 0)?);
    if moves == wanted && (moves > 0 || run.step().map_err(unreadable)?.is_some()) {
        return show();
    }

    let report = run.finish().map_err(|error| file.failure(error))?;
    if wanted == 0 && report.verdict != Verdict::Unreadable {
        return show();
    }
    if report.fault.is_some() {
        let text = report_text(&report, &file.name(), Colour::Ansi);
        anstream::stderr().write_all(text.as_bytes())?;
        return Ok(report.exit_code());
    }
    let moves = counted(moves, "move");
    let length = match number > 1 || checker.next_run().map_err(unreadable)?.is_some() {
        true => format!("run {number} has {moves}; --run N chooses another run"),
        false => format!("{} has {moves}", file.name()),
    };
    Err(Failure::new(format!("there is no move {wanted}: {length}")))
}
