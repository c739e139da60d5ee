//! A class as CSV.

use std::io::{self, Write};

use super::describe::reason;
use crate::grade::class::Mark;
use crate::grade::scheme::decimal;
use crate::transcript::printable;

type CsvColumn = (&'static str, fn(&Mark) -> Option<String>);

const COLUMNS: [CsvColumn; 14] = [
    ("student", |mark| Some(mark.person.name.clone())),
    ("student_id", |mark| mark.person.id.clone()),
    ("file", |mark| mark.file.clone()),
    ("verdict", |mark| Some(mark.report.verdict.name().into())),
    ("score", |mark| mark.score.map(|score| decimal(score, 1.0, 6))),
    ("passed", |mark| Some(mark.report.passed.to_string())),
    ("late", |mark| Some(mark.late.to_string())),
    ("missing", |mark| Some(mark.missing.to_string())),
    ("moves", |mark| Some(mark.report.moves.to_string())),
    ("minimum", |mark| mark.report.minimum.as_ref().map(ToString::to_string)),
    ("fault", |mark| mark.report.fault.as_ref().map(|fault| fault.kind.name().into())),
    ("line", |mark| Some(mark.report.fault.as_ref()?.line?.to_string())),
    ("diagnosis", |mark| mark.report.diagnosis.as_ref().map(|it| it.kind.name().into())),
    ("message", |mark| Some(reason(mark))),
];

/// Writes a CSV row for each student, under headings.
pub fn csv(mut out: impl Write, marks: &[Mark]) -> io::Result<()> {
    let mut text = csv::Writer::from_writer(Vec::new());
    text.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for mark in marks {
        text.write_record(COLUMNS.map(|(_, cell)| inert(&cell(mark).unwrap_or_default())))?;
    }
    out.write_all(&text.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Text that a spreadsheet will not take for a formula, even if it splits cells at semicolons.
fn inert(text: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let quoted = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    printable(text).split(';').map(quoted).collect::<Vec<_>>().join(";")
}
