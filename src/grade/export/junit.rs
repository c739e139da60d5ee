//! A class as JUnit XML.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::describe::{full_report, reason, status, title};
use crate::grade::class::Mark;

/// Writes a JUnit test case for each student. Wrong work is a failure, and work without a score an
/// error.
pub fn junit(mut out: impl Write, marks: &[Mark]) -> io::Result<()> {
    let count =
        |wanted| marks.iter().filter(|mark| problem(mark) == Some(wanted)).count().to_string();
    let (tests, failures, errors) = (marks.len().to_string(), count("failure"), count("error"));
    let totals =
        [("name", "hanoi"), ("tests", &tests), ("failures", &failures), ("errors", &errors)];
    let mut xml = Writer::new_with_indent(&mut out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites").with_attributes(totals).write_inner_content(|xml| {
        let suite = xml.create_element("testsuite").with_attributes(totals);
        suite.write_inner_content(|xml| marks.iter().try_for_each(|mark| case(xml, mark))).map(drop)
    })?;
    writeln!(out)
}

fn problem(mark: &Mark) -> Option<&'static str> {
    (!mark.report.passed).then_some(if mark.score.is_some() { "failure" } else { "error" })
}

fn case(xml: &mut Writer<impl Write>, mark: &Mark) -> io::Result<()> {
    let name = allowed(&title(mark));
    let case =
        xml.create_element("testcase").with_attributes([("classname", "hanoi"), ("name", &name)]);
    let Some(problem) = problem(mark) else { return case.write_empty().map(drop) };
    case.write_inner_content(|xml| {
        xml.create_element(problem)
            .with_attributes([("type", status(mark)), ("message", &allowed(&reason(mark)))])
            .write_text_content(BytesText::new(&allowed(&full_report(mark))))
            .map(drop)
    })
    .map(drop)
}

/// Control characters are gone by now. XML forbids these two as well, even when escaped.
fn allowed(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
