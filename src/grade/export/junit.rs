//! A class as JUnit XML.

use std::io::{self, Write};

use super::describe::{full_report, outcome, reason, runs_by_size, status, title};
use crate::grade::class::Mark;
use crate::text::printable;

/// Writes a JUnit test case for each student. Wrong work is a failure, and work without a score an
/// error.
pub fn junit(mut out: impl Write, marks: &[Mark]) -> io::Result<()> {
    let count = |wanted| marks.iter().filter(|mark| problem(mark) == Some(wanted)).count();
    let (tests, failures, errors) = (marks.len(), count("failure"), count("error"));
    let totals = format!(r#"name="hanoi" tests="{tests}" failures="{failures}" errors="{errors}""#);
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, "<testsuites {totals}>\n  <testsuite {totals}>")?;
    for mark in marks {
        write!(out, r#"    <testcase classname="hanoi" name="{}""#, escape(&title(mark)))?;
        match properties(mark) + &problem_element(mark).unwrap_or_default() {
            inside if inside.is_empty() => writeln!(out, "/>")?,
            inside => writeln!(out, ">\n{inside}    </testcase>")?,
        }
    }
    writeln!(out, "  </testsuite>\n</testsuites>")
}

fn problem(mark: &Mark) -> Option<&'static str> {
    (!mark.passes()).then_some(if mark.score.is_some() { "failure" } else { "error" })
}

fn problem_element(mark: &Mark) -> Option<String> {
    let (tag, message, report) =
        (problem(mark)?, escape(&reason(mark)), escape(&full_report(mark)));
    let kind = if mark.override_score.is_some() { "override" } else { status(mark) };
    Some(format!("      <{tag} type=\"{kind}\" message=\"{message}\">{report}</{tag}>\n"))
}

fn properties(mark: &Mark) -> String {
    let mut all = String::new();
    let mut add = |name: &str, value: Option<String>| {
        let Some(value) = value.map(|value| escape(&printable(value))) else { return };
        all += &format!("        <property name=\"{name}\" value=\"{value}\"/>\n");
    };
    add("points", mark.points.map(|it| it.to_string()));
    add("max_points", mark.max_points.map(|it| it.to_string()));
    add("override", mark.override_score.map(|it| it.to_string()));
    add("warning", mark.warning().map(|warning| warning.message.clone()));
    add("comment", mark.comment.clone());
    runs_by_size(mark)
        .for_each(|(disks, run)| add(&format!("n={disks}"), Some(outcome(&run.report))));
    if all.is_empty() { all } else { format!("      <properties>\n{all}      </properties>\n") }
}

/// Control characters are gone by now. XML forbids two more characters, even when escaped.
fn escape(text: &str) -> String {
    quick_xml::escape::escape(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
