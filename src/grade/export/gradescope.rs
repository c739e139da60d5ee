//! Gradescope's `results.json`, for one student.

use std::io::{self, Write};

use serde_json::json;

use super::describe::{full_report, reason};
use crate::grade::class::Mark;
use crate::grade::scheme::rounded;

/// Gradescope wants a score, so a zero that is no verdict has to say so.
const UNGRADED: &str = "NOT GRADED: this work could not be judged, which does not make it wrong. \
    The 0 is a placeholder. Mend what the report names and submit again, or ask the course staff.";

/// Writes Gradescope's `results.json` for one student. A score of 1 is worth `points`.
pub fn gradescope(mut out: impl Write, mark: &Mark, points: f64) -> io::Result<()> {
    let score = rounded(mark.score.unwrap_or(0.0), points, 4);
    let (name, summary) = match mark.score {
        Some(_) => ("Tower of Hanoi", format!("{}: {}", mark.report.verdict.name(), reason(mark))),
        None => ("Tower of Hanoi (needs a look)", UNGRADED.into()),
    };
    let results = json!({
        "score": score,
        "output": summary,
        "output_format": "text",
        "tests": [{
            "name": name,
            "score": score,
            "max_score": points,
            "status": if mark.report.passed { "passed" } else { "failed" },
            "output": full_report(mark),
            "output_format": "text",
            "visibility": "visible",
        }],
    });
    writeln!(out, "{results:#}")
}
