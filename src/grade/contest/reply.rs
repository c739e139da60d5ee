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

impl Reply {
    /// For Codeforces, Polygon and ejudge. With `is_xml`, testlib's `-appes`, the report is XML.
    pub fn testlib(ruling: &Ruling, is_xml: bool) -> Self {
        let (code, word, outcome) = match ruling {
            Ruling::Accepted(_) => (0, "ok", "accepted"),
            Ruling::WrongAnswer(_) => (1, "wrong answer", "wrong-answer"),
            Ruling::WrongFormat(_) => (2, "wrong output format", "presentation-error"),
            Ruling::JuryFailure(_) => (JURY_FAILURE, "FAIL", "fail"),
            Ruling::Partial(..) => (7, "points", "points"),
        };
        let (mut why, mut points) = (reason(ruling), String::new());
        if let Ruling::Partial(..) = ruling {
            let score = score(ruling);
            (why, points) = (format!("{score} {why}"), format!(r#" points = "{score}""#));
        }
        let stderr = format!("{word} {why}\n");
        let report = if is_xml {
            let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
            format!(
                r#"{declaration}<result outcome = "{outcome}"{points}>{}</result>"#,
                escape(&why)
            )
        } else {
            why
        };
        Self { code, stderr, report: Some(report + "\n"), ..Self::default() }
    }

    /// For Kattis, DOMjudge and problemtools. `is_scored` says that the problem wants a score.
    pub fn kattis(ruling: &Ruling, is_scored: bool) -> Self {
        const ACCEPTED: u8 = 42;
        let code = match ruling {
            Ruling::Accepted(_) | Ruling::Partial(..) => ACCEPTED,
            Ruling::WrongAnswer(_) | Ruling::WrongFormat(_) => 43,
            Ruling::JuryFailure(_) => JURY_FAILURE,
        };
        let stderr = reason(ruling) + "\n";
        let mut feedback = vec![("judgemessage.txt", stderr.clone())];
        if is_scored && code == ACCEPTED {
            feedback.push(("score.txt", score(ruling) + "\n"));
        }
        Self { code, stderr, feedback, ..Self::default() }
    }

    /// For the Contest Management System.
    pub fn cms(ruling: &Ruling) -> Self {
        let stderr = reason(ruling) + "\n";
        match ruling {
            // Any score would be held against the contestant. A failed checker is not.
            Ruling::JuryFailure(_) => Self { code: JURY_FAILURE, stderr, ..Self::default() },
            _ => Self { stdout: score(ruling) + "\n", stderr, ..Self::default() },
        }
    }
}

fn score(ruling: &Ruling) -> String {
    let share = match ruling {
        Ruling::Accepted(_) => 1.0,
        Ruling::Partial(share, _) => *share,
        Ruling::WrongAnswer(_) | Ruling::WrongFormat(_) | Ruling::JuryFailure(_) => 0.0,
    };
    decimal(share, 1.0, 6)
}

/// One line of ASCII. CMS fails on control characters and on some of Latin-1, and XML on others.
fn reason(ruling: &Ruling) -> String {
    let why = match ruling {
        Ruling::Accepted(why)
        | Ruling::Partial(_, why)
        | Ruling::WrongAnswer(why)
        | Ruling::WrongFormat(why) => why.clone(),
        Ruling::JuryFailure(obstacle) => obstacle.to_string(),
    };
    why.chars().map(|c| if matches!(c, ' '..='~') { c } else { '?' }).collect()
}
