//! The table of a class, its totals, and who needs a look.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::describe::{full_report, in_points, meaning, mistake, outcome, run_of, status, title};
use super::tally;
use crate::check::Verdict;
use crate::grade::class::Mark;
use crate::render::Colour;
use crate::render::report::{counted, verdict_style};
use crate::text::printable;

const BOLD: Style = Style::new().bold();
/// A longer cell juts out, so that one long name does not widen every line.
const MAX_COLUMN: usize = 40;

/// A column's heading, and its cell for a student.
struct TextColumn {
    heading: String,
    is_numeric: bool,
    cell: Box<dyn Fn(&Mark) -> StyledText>,
}

type StyledText = (String, Style);

/// The table of a class, its totals, its commonest mistakes, and who needs a look.
pub fn overview(marks: &[Mark], colour: Colour) -> String {
    let write = |f: &mut fmt::Formatter<'_>| {
        table(f, marks)?;
        totals(f, marks)?;
        concerns(f, marks)?;
        let unjudged = marks.iter().filter(|mark| mark.score.is_none());
        for mark in unjudged.filter(|mark| mark.report.explanation.is_some()) {
            write!(f, "\n{BOLD}{}{BOLD:#}\n{}", title(mark), full_report(mark))?;
        }
        Ok(())
    };
    colour.apply(fmt::from_fn(write).to_string())
}

/// Only the end of that: how students were told apart, and who needs a look.
pub fn needs_a_look(marks: &[Mark], colour: Colour) -> String {
    colour.apply(fmt::from_fn(|f| concerns(f, marks)).to_string())
}

impl TextColumn {
    fn styled(heading: impl Into<String>, cell: impl Fn(&Mark) -> StyledText + 'static) -> Self {
        Self { heading: heading.into(), is_numeric: false, cell: Box::new(cell) }
    }

    fn text(heading: &str, cell: fn(&Mark) -> String) -> Self {
        Self::styled(heading, move |mark| (cell(mark), Style::new()))
    }

    fn number(heading: &str, cell: fn(&Mark) -> String) -> Self {
        Self { is_numeric: true, ..Self::text(heading, cell) }
    }
}

fn columns(marks: &[Mark]) -> Vec<TextColumn> {
    let mut columns = vec![
        TextColumn::text("student", |mark| title(mark) + if mark.late { ", late" } else { "" }),
        TextColumn::styled("verdict", |mark| {
            (status(mark).into(), verdict_style(mark.report.verdict))
        }),
    ];
    let sizes = tally::sizes(marks);
    if sizes.is_empty() {
        columns.push(TextColumn::number("moves", |mark| match mark.report.verdict {
            Verdict::Unreadable => "-".into(),
            _ => mark.report.moves.to_string(),
        }));
    }
    for disks in sizes {
        columns.push(TextColumn::styled(format!("n={disks}"), move |mark| {
            match run_of(mark, disks) {
                Some(run) => (outcome(&run.report), verdict_style(run.report.verdict)),
                None => ("-".into(), Style::new()),
            }
        }));
    }
    let unit = if marks.iter().any(|mark| mark.max_points.is_some()) { "points" } else { "score" };
    columns.extend([
        TextColumn::number(unit, |mark| in_points(mark, mark.score)),
        TextColumn::text("mistake", |mark| mistake(&mark.report).unwrap_or_default().into()),
        TextColumn::text("file", file),
    ]);
    if marks.iter().any(Mark::has_teachers_say) {
        columns.push(TextColumn::text("roster", |mark| {
            let label = mark.override_score.map(|_| "override".to_owned());
            Vec::from_iter(label.into_iter().chain(mark.comment.as_ref().map(printable))).join(": ")
        }));
    }
    columns
}

fn file(mark: &Mark) -> String {
    let read: BTreeSet<_> = mark.runs.iter().flat_map(|run| &run.file).collect();
    match (&mark.file, read.len() + mark.other_files.len()) {
        (Some(file), 1) => printable(file),
        (Some(file), count) => format!("{} (of {count} files)", printable(file)),
        (None, _) => String::new(),
    }
}

fn table(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let columns = columns(marks);
    let mut lines = vec![Vec::from_iter(columns.iter().map(|it| (it.heading.clone(), BOLD)))];
    for index in tally::alphabetical(marks) {
        lines.push(columns.iter().map(|column| (column.cell)(&marks[index])).collect());
    }
    let width = |at: usize| lines.iter().map(|cells| cells[at].0.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns.len()).map(|at| width(at).min(MAX_COLUMN)).collect();
    for cells in &lines {
        let mut line = String::new();
        for ((text, style), (column, width)) in cells.iter().zip(columns.iter().zip(&widths)) {
            let pad = " ".repeat(width.saturating_sub(text.width()));
            let (before, after) = if column.is_numeric { (&*pad, "") } else { ("", &*pad) };
            write!(line, "{before}{style}{text}{style:#}{after}  ")?;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn totals(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let totals = tally::totals(marks).into_iter().map(|(name, count)| format!("{count} {name}"));
    let totals = Vec::from_iter(totals).join(", ");
    write!(out, "\n{BOLD}{}{BOLD:#}: {totals}.", counted(marks.len(), "student"))?;
    tally::scores(marks).iter().try_for_each(|sentence| write!(out, " {sentence}"))?;
    writeln!(out)?;

    let mistakes = tally::mistakes(marks);
    if let Some((_, most)) = mistakes.first() {
        writeln!(out, "\n{BOLD}Commonest mistakes{BOLD:#}:")?;
        let width = most.to_string().len();
        for (name, count) in &mistakes {
            writeln!(out, "  {count:>width$} {name}: {}", meaning(name))?;
        }
    }
    writeln!(out)
}

fn concerns(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    tally::naming(marks).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    let groups = tally::concerns(marks);
    if groups.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{BOLD}Needs a look{BOLD:#}:")?;
    for group in groups {
        writeln!(out, "  {BOLD}{}.{BOLD:#} {}", group.heading, group.advice)?;
        for (index, message) in group.students {
            let colon = if message.is_empty() { "" } else { ": " };
            writeln!(out, "    {}{colon}{message}", title(&marks[index]))?;
        }
    }
    writeln!(out, "--write-roster FILE gives a roster with a row for each of them.")
}
