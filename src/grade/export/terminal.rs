//! The table of a class, its totals, and who needs a look.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::describe::{full_report, reason, shown_score, status, title};
use crate::check::{Report, Verdict};
use crate::grade::class::Mark;
use crate::grade::scheme::decimal;
use crate::remedy::{OptionName, Remedy};
use crate::render::Colour;
use crate::render::report::{counted, verdict_style};
use crate::transcript::note::NoteKind;
use crate::transcript::printable;

const BOLD: Style = Style::new().bold();
const STATUSES: [&str; 7] =
    ["optimal", "suboptimal", "solved", "unsolved", "illegal", "unreadable", "missing"];
/// A longer cell juts out, so that one long name does not widen every line.
const MAX_COLUMN: usize = 40;
const MISTAKES_SHOWN: usize = 5;

/// The table of a class, its totals, its commonest mistakes, and who needs a look.
pub fn overview(marks: &[Mark], colour: Colour) -> String {
    colour.apply(fmt::from_fn(|f| write(f, marks)).to_string())
}

fn write(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    table(out, marks)?;
    totals(out, marks)?;
    mistakes(out, marks)?;
    other_ends(out, marks)?;
    let needs_look = |mark: &&Mark| mark.score.is_none() && !mark.missing;
    let why = |mark: &Mark| format!("{}: {}", title(mark), reason(mark));
    list(out, "Needs a look, and has no score", marks.iter().filter(needs_look).map(why))?;
    list(out, "Missing, and has no score", marks.iter().filter(|mark| mark.missing).map(why))?;
    let unlisted = marks.iter().filter(|mark| mark.on_roster == Some(false));
    list(out, "Not on the roster", unlisted.map(title))?;
    let mut explained =
        marks.iter().filter(needs_look).filter(|mark| mark.report.explanation.is_some());
    explained
        .try_for_each(|mark| write!(out, "\n{BOLD}{}{BOLD:#}\n{}", title(mark), full_report(mark)))
}

fn table(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let headings = ["student", "verdict", "moves", "score", "mistake", "file"].map(String::from);
    let lines: Vec<_> = std::iter::once(headings).chain(marks.iter().map(cells)).collect();
    let width = |column: usize| lines.iter().map(|cells| cells[column].width()).max().unwrap_or(0);
    let widths = [0, 1, 2, 3, 4].map(|column| width(column).min(MAX_COLUMN));
    let styles = marks.iter().map(|mark| (Style::new(), verdict_style(mark.report.verdict)));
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

fn cells(mark: &Mark) -> [String; 6] {
    let is_judged = mark.report.verdict != Verdict::Unreadable;
    let mut file = printable(mark.file.as_deref().unwrap_or_default());
    if mark.file.is_some() && !mark.other_files.is_empty() {
        file += &format!(" (of {} files)", mark.other_files.len() + 1);
    }
    [
        title(mark) + if mark.late { ", late" } else { "" },
        status(mark).into(),
        if is_judged { mark.report.moves.to_string() } else { "-".into() },
        shown_score(mark),
        mistake(&mark.report).unwrap_or_default().into(),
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

fn totals(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let total = |name: &&str| {
        let count = marks.iter().filter(|mark| status(mark) == *name).count();
        (count > 0).then(|| format!("{count} {name}"))
    };
    let totals: Vec<_> = STATUSES.iter().filter_map(total).collect();
    write!(out, "\n{BOLD}{}{BOLD:#}: {}.", counted(marks.len(), "student"), totals.join(", "))?;
    let scores: Vec<f64> = marks.iter().filter_map(|mark| mark.score).collect();
    if !scores.is_empty() {
        let mean = decimal(scores.iter().sum::<f64>() / scores.len() as f64, 1.0, 2);
        write!(out, " The mean of {} is {mean}.", counted(scores.len(), "score"))?;
    }
    writeln!(out)
}

fn mistakes(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for name in marks.iter().filter_map(|mark| mistake(&mark.report)) {
        *counts.entry(name).or_default() += 1;
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let width = counts.first().map_or(0, |(_, most)| most.to_string().len());
    let lines = counts.iter().map(|(name, count)| format!("{count:>width$} {name}"));
    list(out, "Commonest mistakes", lines.take(MISTAKES_SHOWN))
}

/// How many students failed only for a start or a goal that nobody stated.
fn other_ends(out: &mut impl Write, marks: &[Mark]) -> fmt::Result {
    let assumed = |kind| {
        let has_it = |mark: &&Mark| mark.report.default_end().is_some_and(|note| note.kind == kind);
        marks.iter().filter(has_it).count()
    };
    let any_goal = Remedy::set(OptionName::To, "any").when("to accept any goal");
    match assumed(NoteKind::DefaultGoal) {
        0 => {}
        count => writeln!(
            out,
            "\n{} solved the puzzle to another peg than the last, which was only assumed to be the goal: {any_goal}.",
            counted(count, "student")
        )?,
    }
    match assumed(NoteKind::DefaultStart) {
        0 => Ok(()),
        count => writeln!(
            out,
            "\n{} solved the puzzle from another peg than the first, which was only assumed to be the start: their reports name the options.",
            counted(count, "student")
        ),
    }
}

fn list(out: &mut impl Write, heading: &str, lines: impl Iterator<Item = String>) -> fmt::Result {
    let mut lines = lines.peekable();
    if lines.peek().is_some() {
        writeln!(out, "\n{BOLD}{heading}{BOLD:#}:")?;
    }
    lines.try_for_each(|line| writeln!(out, "  {line}"))
}
