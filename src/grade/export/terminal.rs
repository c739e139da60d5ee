//! The table of a class, its totals, and who needs a look.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::{full_report, reason, shown_score, status, title};
use crate::check::{Report, Verdict};
use crate::grade::class::Row;
use crate::grade::scheme::decimal;
use crate::render::report::{counted, verdict_style};
use crate::transcript::printable;

const BOLD: Style = Style::new().bold();
const STATUSES: [&str; 7] =
    ["optimal", "suboptimal", "solved", "unsolved", "illegal", "unreadable", "missing"];
/// A longer cell juts out, so that one long name does not widen every line.
const MAX_COLUMN: usize = 40;
const MISTAKES_SHOWN: usize = 5;

/// Writes colour codes, for `anstream` to pass on or strip.
pub fn write(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    table(out, rows)?;
    totals(out, rows)?;
    mistakes(out, rows)?;
    let needs_look = |row: &&Row| row.score.is_none() && !row.missing;
    let why = |row: &Row| format!("{}: {}", title(row), reason(row));
    list(out, "Needs a look, and has no score", rows.iter().filter(needs_look).map(why))?;
    list(out, "Missing, and has no score", rows.iter().filter(|row| row.missing).map(why))?;
    let unlisted = rows.iter().filter(|row| row.on_roster == Some(false));
    list(out, "Not on the roster", unlisted.map(title))?;
    let mut explained =
        rows.iter().filter(needs_look).filter(|row| row.report.explanation.is_some());
    explained
        .try_for_each(|row| write!(out, "\n{BOLD}{}{BOLD:#}\n{}", title(row), full_report(row)))
}

fn table(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let headings = ["student", "verdict", "moves", "score", "mistake", "file"].map(String::from);
    let lines: Vec<_> = std::iter::once(headings).chain(rows.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4].map(|column| width(column).min(MAX_COLUMN));
    let styles = rows.iter().map(|row| (Style::new(), verdict_style(row.report.verdict)));
    for (cells, (line, style)) in lines.iter().zip([(BOLD, BOLD)].into_iter().chain(styles)) {
        let pad = |column: usize| " ".repeat(widths[column].saturating_sub(cells[column].width()));
        let [student, verdict, moves, score, mistake, file] = cells;
        let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(pad);
        let rest = format!("{b}  {c}{moves}  {d}{score}  {mistake}{e}  {file}");
        let rest = rest.trim_end();
        writeln!(out, "{line}{student}{a}  {style}{verdict}{style:#}{line}{rest}{line:#}")?;
    }
    Ok(())
}

fn cells(row: &Row) -> [String; 6] {
    let is_judged = row.report.verdict != Verdict::Unreadable;
    let mut file = printable(row.file.as_deref().unwrap_or_default());
    if row.file.is_some() && !row.other_files.is_empty() {
        file += &format!(" (of {} files)", row.other_files.len() + 1);
    }
    [
        title(row) + if row.late { ", late" } else { "" },
        status(row).into(),
        if is_judged { row.report.moves.to_string() } else { "-".into() },
        shown_score(row),
        mistake(&row.report).unwrap_or_default().into(),
        file,
    ]
}

/// The likely cause if there is one, and otherwise what went wrong.
fn mistake(report: &Report) -> Option<&'static str> {
    match (report.verdict, &report.diagnosis) {
        (_, Some(diagnosis)) => Some(diagnosis.kind.name()),
        (Verdict::Illegal, _) => report.fault.as_ref().map(|fault| fault.kind.name()),
        (Verdict::Suboptimal, _) => Some("extra-moves"),
        (Verdict::Unsolved, _) => Some("goal-not-reached"),
        _ => None,
    }
}

fn totals(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let total = |name: &&str| {
        let count = rows.iter().filter(|row| status(row) == *name).count();
        (count > 0).then(|| format!("{count} {name}"))
    };
    let totals: Vec<_> = STATUSES.iter().filter_map(total).collect();
    write!(out, "\n{BOLD}{}{BOLD:#}: {}.", counted(rows.len(), "student"), totals.join(", "))?;
    let scores: Vec<f64> = rows.iter().filter_map(|row| row.score).collect();
    if !scores.is_empty() {
        let mean = decimal(scores.iter().sum::<f64>() / scores.len() as f64, 1.0, 2);
        write!(out, " The mean of {} is {mean}.", counted(scores.len(), "score"))?;
    }
    writeln!(out)
}

fn mistakes(out: &mut dyn Write, rows: &[Row]) -> io::Result<()> {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for name in rows.iter().filter_map(|row| mistake(&row.report)) {
        *counts.entry(name).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let width = counts.first().map_or(0, |(_, most)| most.to_string().len());
    let lines = counts.iter().map(|(name, count)| format!("{count:>width$} {name}"));
    list(out, "Commonest mistakes", lines.take(MISTAKES_SHOWN))
}

fn list(out: &mut dyn Write, heading: &str, lines: impl Iterator<Item = String>) -> io::Result<()> {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}:")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {line}"))
}
