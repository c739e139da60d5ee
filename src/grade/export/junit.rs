//! A class as JUnit XML.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::describe::{full_report, outcome, reason, run_of, status, title};
use super::tally;
use crate::grade::class::Mark;
use crate::text::printable;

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
    match mark.score {
        _ if mark.passes() => None,
        Some(_) => Some("failure"),
        None => Some("error"),
    }
}

fn properties(mark: &Mark) -> Vec<(String, String)> {
    let number = |number: Option<f64>| number.map(|number| number.to_string());
    let known = [
        ("points", number(mark.points)),
        ("max_points", number(mark.max_points)),
        ("override", number(mark.override_score)),
        ("warning", mark.warning().map(|warning| printable(&warning.message))),
        ("comment", mark.comment.as_ref().map(printable)),
    ];
    let mut all: Vec<_> =
        known.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect();
    for disks in tally::sizes(std::slice::from_ref(mark)) {
        all.extend(run_of(mark, disks).map(|run| (format!("n={disks}"), outcome(&run.report))));
    }
    all
}

fn case(xml: &mut Writer<impl Write>, mark: &Mark) -> io::Result<()> {
    let (name, properties) = (allowed(&title(mark)), properties(mark));
    let case =
        xml.create_element("testcase").with_attributes([("classname", "hanoi"), ("name", &name)]);
    if problem(mark).is_none() && properties.is_empty() {
        return case.write_empty().map(drop);
    }
    case.write_inner_content(|xml| {
        write_properties(xml, &properties)?;
        let Some(problem) = problem(mark) else { return Ok(()) };
        let kind = if mark.override_score.is_some() { "override" } else { status(mark) };
        xml.create_element(problem)
            .with_attributes([("type", kind), ("message", &allowed(&reason(mark)))])
            .write_text_content(BytesText::new(&allowed(&full_report(mark))))
            .map(drop)
    })
    .map(drop)
}

fn write_properties(
    xml: &mut Writer<impl Write>,
    properties: &[(String, String)],
) -> io::Result<()> {
    if properties.is_empty() {
        return Ok(());
    }
    xml.create_element("properties").write_inner_content(|xml| {
        for (name, value) in properties {
            let attributes = [("name", name.as_str()), ("value", &allowed(value))];
            xml.create_element("property").with_attributes(attributes).write_empty()?;
        }
        Ok(())
    })?;
    Ok(())
}

/// Control characters are gone by now. XML forbids these two as well, even when escaped.
fn allowed(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
