//! Replays as plain text. No move is kept, so they have no limit of their own.

use std::io::Write;
use std::mem::take;

use super::print;
use super::runs::Runs;
use crate::Verdict;
use crate::cli::exit::{CommandResult, Failure};
use crate::render::report::counted;
use crate::render::{Colour, frame_text, report_text};

/// Prints each run's boards as its moves are read, and then its report.
pub fn show_all(mut runs: Runs) -> CommandResult {
    let (file, mut code, mut heading) = (runs.file, 0, String::new());
    let unreadable = |error| file.failure(error);
    while let Some(mut run) = runs.next()? {
        // The start waits for a first move: without one, the puzzle may be no more than a guess.
        let mut start = frame_text(&run, None, Colour::Ansi);
        let (mut moves, mut has_reader) = (0, print(&heading)?);
        while has_reader && let Some(played) = run.step().map_err(unreadable)? {
            moves += 1;
            let frame = frame_text(&run, Some((moves, played)), Colour::Ansi);
            has_reader = print(&(take(&mut start) + &frame))?;
        }
        // A file is still judged for the exit code's sake, but a pipe may never end.
        if !has_reader && file.is_piped() {
            return Ok(2);
        }
        let report = run.finish().map_err(|error| file.check_failure(error))?;
        code = code.max(report.exit_code());
        print(&report_text(&report, &file.name(), Colour::Ansi))?;
        heading = format!("\nrun {}\n", runs.number + 1);
    }
    Ok(code)
}

/// Prints the board after `wanted` moves, and reads no further.
pub fn show_one(mut runs: Runs, wanted: u64) -> CommandResult {
    let file = runs.file;
    let unreadable = |error| file.failure(error);
    let mut run = runs.next()?.ok_or_else(|| file.failure("it has no run"))?;
    let (mut moves, mut latest) = (0, None);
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

    let report = run.finish().map_err(|error| file.check_failure(error))?;
    if wanted == 0 && report.verdict != Verdict::Unreadable {
        return show();
    }
    if report.fault.is_some() {
        let text = report_text(&report, &file.name(), Colour::Ansi);
        anstream::stderr().write_all(text.as_bytes())?;
        return Ok(report.exit_code());
    }
    let (number, moves) = (runs.number, counted(moves, "move"));
    let length = match runs.next()?.is_some() || number > 1 {
        true => format!("run {number} has {moves}; --run N chooses another run"),
        false => format!("{} has {moves}", file.name()),
    };
    Err(Failure::new(format!("there is no move {wanted}: {length}")))
}
