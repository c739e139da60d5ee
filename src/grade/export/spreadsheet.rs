//! A class as CSV.

use std::io::{self, Write};

use super::describe::{reason, run_of, sizes};
use crate::grade::cell::escape_formula;
use crate::grade::class::Mark;
use crate::grade::scheme::decimal;

type CsvColumn = (&'static str, fn(&Mark) -> Option<String>);

const COLUMNS: [CsvColumn; 14] = [
    ("student", |mark| Some(mark.person.name.clone())),
    ("student_id", |mark| mark.person.id.clone()),
    ("file", |mark| mark.file.clone()),
    ("verdict", |mark| Some(mark.report.verdict.name().into())),
    ("score", |mark| share(mark.score)),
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

const FROM_ROSTER: [CsvColumn; 3] = [
    ("override", |mark| share(mark.override_score)),
    ("computed_score", |mark| share(mark.computed_score)),
    ("comment", |mark| mark.comment.clone()),
];

fn share(score: Option<f64>) -> Option<String> {
    score.map(|score| decimal(score, 1.0, 6))
}

/// Writes a CSV row for each student, under headings. Points, overrides and sizes add columns at
/// the end, if the class has any.
pub fn csv(mut out: impl Write, marks: &[Mark]) -> io::Result<()> {
    let mut columns = COLUMNS.to_vec();
    if marks.iter().any(|mark| mark.max_points.is_some()) {
        columns.push(("points", |mark| mark.points.map(|points| points.to_string())));
    }
    if marks.iter().any(Mark::has_override_or_comment) {
        columns.extend(FROM_ROSTER);
    }
    let sizes = sizes(marks);

    let mut text = csv::Writer::from_writer(Vec::new());
    let of_sizes = sizes.iter().flat_map(|n| [format!("verdict_n{n}"), format!("score_n{n}")]);
    text.write_record(columns.iter().map(|&(heading, _)| heading.into()).chain(of_sizes))?;
    for mark in marks {
        let mut cells: Vec<_> = columns.iter().map(|(_, cell)| cell(mark)).collect();
        for run in sizes.iter().map(|&disks| run_of(mark, disks)) {
            cells.push(run.map(|run| run.report.verdict.name().into()));
            cells.push(run.and_then(|run| share(run.score)));
        }
        text.write_record(cells.into_iter().map(|cell| escape_formula(&cell.unwrap_or_default())))?;
    }
    out.write_all(&text.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
