//! A class's rows, written for people and for other programs.

pub mod feedback;
pub mod gradescope;
pub mod junit;
pub mod terminal;

use std::io::{self, Write};

use super::class::Row;
use super::scheme::decimal;
use crate::render::report::{Text, headline};
use crate::transcript::printable;

pub fn json(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?))
}

type Column = (&'static str, fn(&Row) -> Option<String>);

const COLUMNS: [Column; 14] = [
    ("student", |row| Some(row.person.name.clone())),
    ("student_id", |row| row.person.id.clone()),
    ("file", |row| row.file.clone()),
    ("verdict", |row| Some(row.report.verdict.name().into())),
    ("score", |row| row.score.map(|score| decimal(score, 1.0, 6))),
    ("passed", |row| Some(row.report.passed.to_string())),
    ("late", |row| Some(row.late.to_string())),
    ("missing", |row| Some(row.missing.to_string())),
    ("moves", |row| Some(row.report.moves.to_string())),
    ("minimum", |row| row.report.minimum.as_ref().map(ToString::to_string)),
    ("fault", |row| row.report.fault.as_ref().map(|fault| fault.kind.name().into())),
    ("line", |row| Some(row.report.fault.as_ref()?.line?.to_string())),
    ("diagnosis", |row| row.report.diagnosis.as_ref().map(|it| it.kind.name().into())),
    ("message", |row| Some(reason(row))),
];

pub fn csv(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut text = csv::Writer::from_writer(Vec::new());
    text.write_record(COLUMNS.map(|(heading, _)| heading))?;
    for row in rows {
        text.write_record(COLUMNS.map(|(_, cell)| inert(&cell(row).unwrap_or_default())))?;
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

/// The name, with the id that tells namesakes apart.
pub fn title(row: &Row) -> String {
    let name = &row.person.name;
    let id = row.person.id.as_ref().filter(|&id| id != name && *name != format!("anon_{id}"));
    printable(id.map_or_else(|| name.clone(), |id| format!("{name} ({id})")))
}

/// The verdict, or `missing`.
fn status(row: &Row) -> &'static str {
    if row.missing { "missing" } else { row.report.verdict.name() }
}

fn shown_score(row: &Row) -> String {
    row.score.map_or("-".into(), |score| decimal(score, 1.0, 2))
}

/// The verdict's reason in one line.
fn reason(row: &Row) -> String {
    let run = if row.runs().len() > 1 { format!("run {}: ", row.run) } else { String::new() };
    let line = row.report.fault.as_ref().and_then(|fault| fault.line);
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    printable(format!("{run}{line}{}", headline(&row.report)))
}

/// Which file was read, and what `hanoi check` prints for it, without colour.
fn full_report(row: &Row) -> String {
    let read = row.file.iter().map(|file| format!("file: {}\n", printable(file)));
    let unread = row.other_files.iter().map(|file| format!("not read: {}\n", printable(file)));
    let (mut text, runs) = (read.chain(unread).collect::<String>(), row.runs());
    for (&report, number) in runs.iter().zip(1..) {
        let heading = if runs.len() > 1 { format!("run {number}\n") } else { String::new() };
        let file = row.file.as_deref().unwrap_or("no file");
        text += &format!("\n{heading}{}", Text { report, file });
    }
    anstream::adapter::strip_str(&text).to_string()
}
