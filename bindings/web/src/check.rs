//! Verdicts and replays. The verdicts come first, since they take the fast path.

use hanoi_check::program::point_to_running;
use hanoi_check::render::{Replay, embed};
use hanoi_check::{Checker, Input, Options, Report, check};
use serde_json::{Value, json};

use crate::failure::Failure;
use crate::host::HostFile;
use crate::play;

pub fn judge(file: HostFile, name: &str, options: &Options) -> Result<Value, Failure> {
    let mut reports = check(Input::seekable(file), options)?;
    let is_source = reports.first_mut().is_some_and(|first| point_to_running(first, name));
    if is_source {
        reports.truncate(1);
    }
    let described = |report: &Report| {
        Ok(json!({
            "verdict": report.verdict,
            "passed": report.passed,
            "isSource": is_source,
            "summary": embed::summary(report),
            "json": serde_json::to_string(report)?,
        }))
    };
    reports.iter().map(described).collect()
}

/// `run` counts from 0.
pub fn replay(file: HostFile, run: usize, mut options: Options) -> Result<Value, Failure> {
    options.reading.explain = true;
    let mut checker = Checker::new(Input::seekable(file), &options)?;
    checker.skip_runs(run)?;
    let run = checker.next_run()?.ok_or_else(|| Failure::new("the text has no such run"))?;
    let replay = Replay::record(run, options.budget)?.without_remedies();
    Ok(json!({
        "stage": embed::stage(&replay),
        "text": embed::text(&replay),
        "puzzle": replay.puzzle().map(|puzzle| play::settings(puzzle, replay.names())),
    }))
}
