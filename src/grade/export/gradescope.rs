//! Gradescope's `results.json`, for one student.

use std::io::{self, Write};

use serde_json::json;

use super::describe::{full_report, input_name, override_and_comment, reason, runs_by_size};
use crate::grade::class::Mark;
use crate::grade::scheme::rounded;
use crate::render::{Colour, report_text};

/// Gradescope wants a score, so a zero that is no verdict has to say so.
const UNGRADED: &str = "NOT GRADED: this work could not be judged, which does not make it wrong. \
    The 0 is a placeholder. Mend what the report names and submit again, or ask the course staff.";

/// Writes Gradescope's `results.json` for one student: a test with the score, and one more for each
/// of several sizes.
pub fn gradescope(mut out: impl Write, mark: &Mark) -> io::Result<()> {
    let points = mark.max_points.unwrap_or(1.0);
    let score = rounded(mark.score.unwrap_or(0.0), points, 4);
    let (name, summary) = match mark.score {
        Some(_) => ("Tower of Hanoi", format!("{}: {}", mark.report.verdict.name(), reason(mark))),
        None => ("Tower of Hanoi (needs a look)", UNGRADED.into()),
    };
    let test = |name: &str, passed: bool, output: String| {
        json!({
            "name": name,
            "status": if passed { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
            "visibility": "visible",
        })
    };
    let mut tests = vec![test(name, mark.passes(), full_report(mark))];
    (tests[0]["score"], tests[0]["max_score"]) = (score.into(), points.into());
    for (disks, run) in runs_by_size(mark) {
        let report = report_text(&run.report, input_name(mark, run), Colour::Plain);
        tests.push(test(&format!("n = {disks}"), run.report.passed, report));
    }
    let output = override_and_comment(mark) + &summary;
    let results =
        json!({ "score": score, "output": output, "output_format": "text", "tests": tests });
    writeln!(out, "{results:#}")
}
