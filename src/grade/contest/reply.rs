//! What each contest system expects back from a checker.

use quick_xml::escape::escape;

use super::ruling::Ruling;
use crate::grade::scheme::decimal;

/// testlib's code for the jury's failure. Kattis and CMS take it for a failure too.
const JURY_FAILURE: u8 = 3;

/// All that a checker leaves behind.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The exit code.
    pub code: u8,
    /// The text for standard output.
    pub stdout: String,
    /// The text for standard error.
    pub stderr: String,
    /// The text of testlib's report file.
    pub report: Option<String>,
    /// The name and the text of each file for Kattis's feedback folder.
    pub feedback: Vec<(&'static str, String)>,
}

/// How a system takes a score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scoring {
    /// From 0 to 1. For Kattis, in `score.txt`, as its legacy format has it.
    #[default]
    Share,
    /// The same in `score_multiplier.txt`, as Kattis's format 2025-09 has it.
    Multiplier,
    /// As a whole number of so many points, rounded down. ejudge takes nothing else.
    Points(u32),
}

impl Reply {
    /// For Codeforces and Polygon. With `is_xml`, testlib's `-appes`, the report is XML.
    pub fn testlib(ruling: &Ruling, scoring: Scoring, is_xml: bool) -> Self {
        let (code, word, outcome) = match ruling {
            Ruling::Accepted(_) => (0, "ok", "accepted"),
            Ruling::WrongAnswer(_) => (1, "wrong answer", "wrong-answer"),
            Ruling::WrongFormat(_) => (2, "wrong output format", "presentation-error"),
            Ruling::JuryFailure(_) => (JURY_FAILURE, "FAIL", "fail"),
            Ruling::Partial(..) => (7, "points", "points"),
        };
        let (mut why, mut points) = (reason(ruling), String::new());
        if let Ruling::Partial(..) = ruling {
            let score = score(ruling, scoring);
            (why, points) = (format!("{score} {why}"), format!(r#" points = "{score}""#));
        }
        let stderr = format!("{word} {why}\n");
        let report = if is_xml {
            let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
            let why = escape(&why);
            format!(r#"{declaration}<result outcome = "{outcome}"{points}>{why}</result>"#)
        } else {
            why
        };
        Self { code, stderr, report: Some(report + "\n"), ..Self::default() }
    }

    /// For Kattis, DOMjudge and problemtools. A problem without scores has no `scoring`.
    pub fn kattis(ruling: &Ruling, scoring: Option<Scoring>) -> Self {
        const ACCEPTED: u8 = 42;
        let code = match ruling {
            Ruling::Accepted(_) | Ruling::Partial(..) => ACCEPTED,
            Ruling::WrongAnswer(_) | Ruling::WrongFormat(_) => 43,
            Ruling::JuryFailure(_) => JURY_FAILURE,
        };
        let stderr = reason(ruling) + "\n";
        let mut feedback = vec![("judgemessage.txt", stderr.clone())];
        let name = match (scoring, ruling) {
            // No file means full marks, and any file is an error in a pass-fail group of tests.
            (Some(Scoring::Multiplier), Ruling::Accepted(_)) => None,
            (Some(Scoring::Multiplier), _) => Some("score_multiplier.txt"),
            _ => Some("score.txt"),
        };
        if let (Some(name), Some(scoring), ACCEPTED) = (name, scoring, code) {
            feedback.push((name, score(ruling, scoring) + "\n"));
        }
        Self { code, stderr, feedback, ..Self::default() }
    }

    /// For ejudge. A `scoring_checker` prints its `points`, of which a longer solution earns some
    /// although it counts as wrong.
    pub fn ejudge(ruling: &Ruling, points: Option<Scoring>) -> Self {
        let code = match ruling {
            Ruling::Accepted(_) => 0,
            Ruling::WrongFormat(_) => 4,
            Ruling::WrongAnswer(_) | Ruling::Partial(..) => 5,
            Ruling::JuryFailure(_) => 6,
        };
        let stdout = points.map(|points| score(ruling, points) + "\n").unwrap_or_default();
        Self { code, stdout, stderr: reason(ruling) + "\n", ..Self::default() }
    }

    /// For the Contest Management System.
    pub fn cms(ruling: &Ruling) -> Self {
        let stderr = reason(ruling) + "\n";
        match ruling {
            // Any score would be held against the contestant. A failed checker is not.
            Ruling::JuryFailure(_) => Self { code: JURY_FAILURE, stderr, ..Self::default() },
            _ => Self { stdout: score(ruling, Scoring::Share) + "\n", stderr, ..Self::default() },
        }
    }
}

fn score(ruling: &Ruling, scoring: Scoring) -> String {
    let share = match ruling {
        Ruling::Accepted(_) => 1.0,
        Ruling::Partial(share, _) => *share,
        Ruling::WrongAnswer(_) | Ruling::WrongFormat(_) | Ruling::JuryFailure(_) => 0.0,
    };
    match scoring {
        // A share such as 7/10 may be a hair too small.
        Scoring::Points(points) => decimal((share * f64::from(points) + 1e-9).floor(), 1.0, 0),
        Scoring::Share | Scoring::Multiplier => decimal(share, 1.0, 6),
    }
}

/// One line of ASCII. CMS fails on control characters and on some of Latin-1, and XML on others.
fn reason(ruling: &Ruling) -> String {
    ruling.reason().chars().map(|c| if matches!(c, ' '..='~') { c } else { '?' }).collect()
}
