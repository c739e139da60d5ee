//! The table of a class, its totals, and who needs a look.

use std::collections::BTreeSet;
use std::fmt::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::describe::{full_report, in_points, mistake, outcome, run_of, sizes, status, title};
use super::summary;
use crate::check::Verdict;
use crate::grade::class::Mark;
use crate::render::Colour;
use crate::render::report::{counted, verdict_style};
use crate::text::printable;

const BOLD: Style = Style::new().bold();
/// A longer cell juts out, so that one long name does not widen every line.
const MAX_COLUMN: usize = 40;
const RIGHT_ALIGNED: [&str; 3] = ["moves", "points", "score"];

/// A cell of the table: its column's heading, its text, and its style.
type Cell = (String, String, Style);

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

/// A student's row. `sizes` and `has_notes` are about the whole class.
fn row(mark: &Mark, sizes: &BTreeSet<u32>, has_notes: bool) -> Vec<Cell> {
    let plain = |heading: &str, text: &str| (heading.into(), text.into(), Style::new());
    let mut cells = vec![
        plain("student", &(title(mark) + if mark.late { ", late" } else { "" })),
        ("verdict".into(), status(mark).into(), verdict_style(mark.report.verdict)),
    ];
    if sizes.is_empty() {
        let moves = mark.report.moves.to_string();
        let is_read = mark.report.verdict != Verdict::Unreadable;
        cells.push(plain("moves", if is_read { &moves } else { "-" }));
    }
    for &disks in sizes {
        let report = run_of(mark, disks).map(|run| &run.report);
        let style = report.map_or(Style::new(), |report| verdict_style(report.verdict));
        cells.push((format!("n={disks}"), report.map_or("-".into(), outcome), style));
    }
    cells.extend([
        plain(mark.max_points.map_or("score", |_| "points"), &in_points(mark, mark.score)),
        plain("mistake", mistake(&mark.report).unwrap_or_default()),
        plain("file", &file(mark)),
    ]);
    if has_notes {
        let notes =
            mark.override_score.map(|_| "override").into_iter().chain(mark.comment.as_deref());
        cells.push(plain("roster", &printable(Vec::from_iter(notes).join(": "))));
    }
    cells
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
    let (sizes, has_notes) = (sizes(marks), marks.iter().any(Mark::has_override_or_comment));
    let order = summary::alphabetical(marks).into_iter();
    let mut lines = Vec::from_iter(order.map(|index| row(&marks[index], &sizes, has_notes)));
    let in_bold = |(heading, ..): &Cell| (heading.clone(), heading.clone(), BOLD);
    lines.insert(0, lines.first().into_iter().flatten().map(in_bold).collect());
    let width = |at: usize| lines.iter().map(|cells| cells[at].1.width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(|at| width(at).min(MAX_COLUMN)).collect();
    for cells in &lines {
        let mut line = String::new();
        for ((heading, text, style), width) in cells.iter().zip(&widths) {
            let pad = " ".repeat(width.saturating_sub(text.width()));
            let (before, after) =
                if RIGHT_ALIGNED.contains(&heading.as_str()) { (&*pad, "") } else { ("", &*pad) };
            write!(line, "{before}{style}{text}{style:#}{after}  ")?;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

fn totals(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let totals = summary::totals(marks).into_iter().map(|(name, count)| format!("{count} {name}"));
    let totals = Vec::from_iter(totals).join(", ");
    write!(out, "\n{BOLD}{}{BOLD:#}: {totals}.", counted(marks.len(), "student"))?;
    summary::scores(marks).iter().try_for_each(|sentence| write!(out, " {sentence}"))?;
    writeln!(out)?;

    let mistakes = summary::mistakes(marks);
    if let Some((_, most)) = mistakes.first() {
        writeln!(out, "\n{BOLD}Commonest mistakes{BOLD:#}:")?;
        let width = most.to_string().len();
        for ((name, meaning), count) in &mistakes {
            writeln!(out, "  {count:>width$} {name}: {meaning}")?;
        }
    }
    writeln!(out)
}

fn concerns(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    summary::naming(marks).iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
    let groups = summary::concerns(marks);
    if !groups.is_empty() {
        writeln!(out, "\n{BOLD}Needs a look{BOLD:#}:")?;
    }
    for group in groups {
        writeln!(out, "  {BOLD}{}.{BOLD:#} {}", group.heading, group.advice)?;
        for (index, message) in group.students {
            let colon = if message.is_empty() { "" } else { ": " };
            writeln!(out, "    {}{colon}{message}", title(&marks[index]))?;
        }
    }
    Ok(())
}
