//! Verdicts and replays. The verdicts come first, since they take the fast path.

use std::io::Read;

use hanoi_check::program::point_to_running;
use hanoi_check::render::{Replay, embed, leading_run};
use hanoi_check::{Checker, Input, Options, Report, check};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::host::HostFile;
use crate::play;

/// How much of a pasted text is searched for source code.
const SOURCE_BYTES: u64 = 1 << 14;

/// `name` is empty for a pasted text.
pub fn judge(file: HostFile, name: &str, options: &Options) -> Result<Value, Failure> {
    let mut reports = check(Input::seekable(file), options)?;
    let mut start = Vec::new();
    file.take(SOURCE_BYTES).read_to_end(&mut start)?;
    let is_source = reports.first_mut().is_some_and(|first| {
        let is_pasted_code =
            name.is_empty() && embed::is_source_code(&String::from_utf8_lossy(&start), first);
        point_to_running(first, if is_pasted_code { "pasted.py" } else { name })
    });
    if is_source {
        reports.truncate(1);
    }
    let leading = leading_run(&reports);
    let described = |(index, report): (usize, &Report)| {
        Ok(json!({
            "verdict": report.verdict,
            "passed": report.passed,
            "leads": index == leading,
            "isSource": is_source,
            "summary": embed::summary(report),
            "json": serde_json::to_string(report)?,
        }))
    };
    reports.iter().enumerate().map(described).collect()
}

/// `run` counts from 0.
pub fn replay(file: HostFile, run: usize, mut options: Options) -> Result<Value, Failure> {
    options.reading.explain = true;
    let mut checker = Checker::new(Input::seekable(file), &options)?;
    checker.skip_runs(run)?;
    let run = checker.next_run()?.ok_or_else(|| Failure::new("the text has no such run"))?;
    let replay = Replay::record(run, options.budget)?;
    Ok(json!({
        "stage": embed::stage(&replay),
        "text": embed::text(&replay),
        "puzzle": replay.puzzle().map(|puzzle| play::settings(puzzle, replay.names())),
    }))
}
