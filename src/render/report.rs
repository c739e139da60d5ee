//! A report for people. A fault reads like a compiler's error.

use std::collections::BTreeSet;
use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use num_bigint::BigUint;
use unicode_width::UnicodeWidthStr;

use super::{board, runs};
use crate::check::diagnosis::{Diagnosis, DiagnosisKind, PseudoCode};
use crate::check::trail::Waste;
use crate::check::{Explanation, Fault, PuzzleSummary, Report, Scene, Skipped, Verdict};
use crate::kernel::{Goal, Move, Position, Rules};
use crate::remedy::{OptionName, Remedy};
use crate::setup::label_of;
use crate::solve::Basis;
use crate::text::printable;

/// The width that boards must fit in.
pub const COLUMNS: usize = 96;
const BOLD: Style = Style::new().bold();

/// What a listing is, since a student may take it for her own code.
pub const MODEL_CAPTION: &str = "a model of the program (your names and their order may differ)";

/// One program's reports, each with its input's name, as text with colour codes.
pub struct RunsText<'a>(pub &'a [(&'a Report, &'a str)]);

/// The colour of a verdict's name.
pub fn verdict_style(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Optimal => AnsiColor::Green,
        Verdict::Suboptimal | Verdict::Solved => AnsiColor::Yellow,
        Verdict::Unsolved | Verdict::Illegal => AnsiColor::Red,
        Verdict::Unreadable => AnsiColor::Magenta,
    };
    colour.on_default().bold()
}

/// `1 move`, `7 moves`, or `about 1.2e30 moves` where the digits would fill the line.
pub fn counted(count: impl Into<BigUint>, noun: &str) -> String {
    match count.into().to_string() {
        digits if digits == "1" => format!("1 {noun}"),
        digits if digits.len() > 40 => {
            format!("about {}.{}e{} {noun}s", &digits[..1], &digits[1..4], digits.len() - 1)
        }
        digits => format!("{digits} {noun}s"),
    }
}

/// The verdict's reason in one line, without colour.
pub fn headline(report: &Report) -> String {
    if let Some(assumed) = report.default_end() {
        return assumed.message.clone();
    }
    let (moves, legal) = (counted(report.moves, "move"), counted(report.moves, "legal move"));
    let minimum = report.minimum.clone().unwrap_or_default();
    let is_proven = report.minimum_basis == Some(Basis::Proven);
    match (report.verdict, &report.fault) {
        (Verdict::Illegal, Some(Fault { move_number: Some(number), message, .. })) => {
            format!("move {number}: {message}")
        }
        (_, Some(fault)) => fault.message.clone(),
        (Verdict::Optimal, _) if is_proven => format!("{moves}, the proven minimum"),
        (Verdict::Optimal, _) if minimum == report.moves.into() => {
            format!("{moves}, which matches the best known count")
        }
        (Verdict::Optimal, _) => format!("{moves}, fewer than the best known count"),
        (Verdict::Suboptimal, _) => {
            let basis = if is_proven { "proven minimum" } else { "best known count" };
            format!(
                "solved in {moves}, {} more than the {basis} of {minimum}",
                BigUint::from(report.moves) - &minimum
            )
        }
        (Verdict::Solved, _) => {
            format!("{moves}; the minimum is beyond the search limit")
        }
        _ if report.has_crashed() && report.moves == 0 => {
            "the program failed before its first move".into()
        }
        _ if report.has_crashed() => format!("the program stopped with an error after {legal}"),
        _ if report.is_diagnosed(DiagnosisKind::Endless) => {
            format!("the program had to be stopped after {legal}")
        }
        _ => match report.moves_to_goal.clone() {
            Some(left) => {
                format!("after {legal}, the goal is still {} away", counted(left, "move"))
            }
            None => format!("after {legal}, the goal is not reached"),
        },
    }
}

/// `3 disks on 3 pegs, from A to C`.
pub fn describe(summary: &PuzzleSummary, scene: &Scene) -> String {
    let mut text = format!("{} on {} pegs", counted(summary.disks, "disk"), summary.pegs);
    let goal = match scene.puzzle.goal() {
        Goal::AnyOtherTower => "any other peg",
        Goal::Position(_) => summary.to.as_deref().unwrap_or("the given position"),
    };
    if summary.disks > 0 {
        text += &format!(
            ", from {} to {goal}",
            summary.from.as_deref().unwrap_or("the given position")
        );
    }
    if scene.puzzle.rules() != Rules::Classic {
        text += &format!(", under {} rules", summary.rules);
    }
    text
}

/// `A --> C`, with these labels.
pub fn spell(made: Move, names: &[String]) -> String {
    format!("{} --> {}", label_of(names, made.from), label_of(names, made.to))
}

/// What was wrong with the first wasted move.
pub fn waste_reason(waste: &Waste, names: &[String]) -> String {
    let mut reason = match waste.better {
        Some(better) => format!("{} would have been right", spell(better, names)),
        None => "the puzzle was already solved".into(),
    };
    if let Some(cost) = &waste.cost {
        reason += &format!(", and the detour costs {}", counted(cost.clone(), "move"));
    }
    reason
}

/// Why a wrong run has no first wasted move, if the search limit is the reason.
pub fn hidden_waste(report: &Report) -> Option<&'static str> {
    let is_wrong =
        matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal);
    let total = report.moves_to_goal.as_ref().map(|left| left + report.moves);
    let is_on_course = report.moves == 0
        || (total.is_some() && total == report.minimum)
        || report.is_diagnosed(DiagnosisKind::StoppedEarly);
    (is_wrong && !is_on_course && report.first_wasted_move.is_none())
        .then_some("unknown, because this puzzle is beyond the search limit")
}

impl fmt::Display for RunsText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reports = Vec::from_iter(self.0.iter().map(|&(report, _)| report));
        let (is_alone, mut said) = (reports.len() == 1, BTreeSet::new());
        for (place, (index, is_new_cause)) in runs::in_order(&reports).into_iter().enumerate() {
            let (report, file) = self.0[index];
            let is_explained = report.explanation.is_some();
            let is_in_full = is_alone || is_explained || (place == 0 && !report.passed);
            if place > 0 && (is_explained || (place == 1 && reports.iter().any(|it| !it.passed))) {
                writeln!(f)?;
            }
            verdict_line(f, report, (!is_alone).then_some(index + 1), is_in_full)?;
            if let Some(found) = report.diagnosis.as_ref().filter(|_| is_new_cause || is_explained)
            {
                diagnosis(f, found, is_in_full, is_explained)?;
            }
            if is_in_full {
                evidence(f, report, file)?;
            }
            let assumed = report.lesser_assumptions().map(|it| ("assumed", AnsiColor::Blue, it));
            let warned = report.warnings.iter().map(|it| ("warning", AnsiColor::Yellow, it));
            for (title, colour, remark) in assumed.chain(warned) {
                if said.insert(&remark.message) || is_explained {
                    note(f, title, colour, &remark.message)?;
                }
            }
            report.explanation.iter().try_for_each(|it| explain(f, it, report.skipped_lines))?;
        }
        Ok(())
    }
}

/// `illegal[empty-peg]: move 2: ...`, and which `run` that is if there are several.
fn verdict_line(
    f: &mut fmt::Formatter<'_>,
    report: &Report,
    run: Option<usize>,
    is_in_full: bool,
) -> fmt::Result {
    let look = if report.passed { Verdict::Optimal } else { report.verdict };
    let (style, fault) = (verdict_style(look), report.fault.as_ref());
    let kind = fault.map(|fault| format!("[{}]", fault.kind.name())).unwrap_or_default();
    let (verdict, reason) = (report.verdict.name(), printable(headline(report)));
    write!(f, "{style}{verdict}{kind}{style:#}: {BOLD}{reason}{BOLD:#}")?;
    let Some(run) = run else { return writeln!(f) };
    let size = report.puzzle.as_ref().filter(|it| it.disks > 0 || report.passed);
    let size = size.map(|it| format!(", {}", counted(it.disks, "disk")));
    let line =
        fault.and_then(|it| it.line).filter(|_| !is_in_full).map(|it| format!(", line {it}"));
    writeln!(f, " (run {run}{}{})", size.unwrap_or_default(), line.unwrap_or_default())
}

fn diagnosis(
    f: &mut fmt::Formatter<'_>,
    diagnosis: &Diagnosis,
    is_in_full: bool,
    is_explained: bool,
) -> fmt::Result {
    note(f, "diagnosis", AnsiColor::Cyan, &diagnosis.message)?;
    for edit in &diagnosis.edits {
        writeln!(f, " --> {}:{}", printable(&edit.file), edit.line)?;
        for line in edit.diff() {
            let colour = if line.starts_with('-') { AnsiColor::Red } else { AnsiColor::Green };
            writeln!(f, "{0}{line}{0:#}", colour.on_default())?;
        }
    }
    if let Some(program) = &diagnosis.program
        && is_in_full
        && diagnosis.edits.is_empty()
    {
        writeln!(f, "{MODEL_CAPTION}:")?;
        pseudo_code(f, program)?;
    }
    for remedy in &diagnosis.remedies {
        note(f, "hint", AnsiColor::Cyan, &remedy.to_string())?;
    }
    for other in diagnosis.alternatives.iter().filter(|_| is_explained) {
        note(f, "another possible cause", AnsiColor::Cyan, &other.message)?;
    }
    Ok(())
}

/// Where the run went wrong: the line, the boards and the program's errors.
fn evidence(f: &mut fmt::Formatter<'_>, report: &Report, file: &str) -> fmt::Result {
    if let Some(fault) = &report.fault {
        snippet(f, fault, &printable(file))?;
    }
    if let (Some(summary), Some(scene)) = (&report.puzzle, &report.scene) {
        boards(f, report, summary, scene)?;
    }
    if report.verdict == Verdict::Solved || hidden_waste(report).is_some() {
        let remedy = Remedy::give(OptionName::SearchLimit).when("to search further");
        note(f, "hint", AnsiColor::Cyan, &remedy.to_string())?;
    }
    if let Some(errors) = &report.standard_error {
        writeln!(f, "the end of standard error:")?;
        errors.lines().try_for_each(|line| writeln!(f, "  {}", printable(line)))?;
    }
    Ok(())
}

fn snippet(f: &mut fmt::Formatter<'_>, fault: &Fault, file: &str) -> fmt::Result {
    let Some(excerpt) = &fault.excerpt else { return writeln!(f, " --> {file}") };
    let snippet = Snippet::source(&excerpt.text)
        .path(file)
        .line_start(usize::try_from(excerpt.line).unwrap_or(1))
        .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
    let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
    writeln!(f, "{}", Renderer::styled().term_width(COLUMNS).render(&[group]))
}

fn boards(
    f: &mut fmt::Formatter<'_>,
    report: &Report,
    summary: &PuzzleSummary,
    scene: &Scene,
) -> fmt::Result {
    let names = &summary.labels;
    let picture = |f: &mut fmt::Formatter<'_>, title: &str, position: &Position| {
        let lines = board::draw(position, names, scene.disk_numbers, COLUMNS);
        writeln!(f, "{title}:\n  {}", lines.join("\n  "))
    };
    match report.verdict {
        Verdict::Illegal => picture(f, "the board before that move", &scene.position)?,
        Verdict::Unsolved => picture(f, "the board at the end", &scene.position)?,
        _ => {}
    }
    if let Some(waste) = &scene.waste {
        let line = scene.waste_line.map(|line| format!(" on line {line}")).unwrap_or_default();
        let (made, reason) = (spell(waste.made, names), waste_reason(waste, names));
        let text = format!("move {} ({made}){line}; {reason}", waste.number);
        note(f, "first wasted move", AnsiColor::Yellow, &text)?;
        picture(f, "the board before it", &waste.before)?;
    } else if let Some(reason) = hidden_waste(report) {
        note(f, "first wasted move", AnsiColor::Yellow, reason)?;
    }
    if report.verdict != Verdict::Unreadable {
        note(f, "puzzle", AnsiColor::Blue, &describe(summary, scene))?;
    }
    Ok(())
}

fn note(f: &mut fmt::Formatter<'_>, title: &str, colour: AnsiColor, text: &str) -> fmt::Result {
    let style = colour.on_default().bold();
    writeln!(f, "{style}{title}{style:#}: {}", printable(text))
}

/// The faulty program, with its fix under each wrong piece.
fn pseudo_code(f: &mut fmt::Formatter<'_>, program: &PseudoCode) -> fmt::Result {
    let (red, green) = (AnsiColor::Red.on_default().bold(), AnsiColor::Green.on_default());
    for line in program.marked_lines() {
        let (before, after) = (printable(&line.before), printable(&line.after));
        let Some(piece) = line.wrong else {
            writeln!(f, "  {before}")?;
            continue;
        };
        let (text, fix) = (printable(&piece.text), printable(piece.instruction()));
        let (indent, marks) = (" ".repeat(before.width()), "^".repeat(text.width()));
        writeln!(f, "  {before}{red}{text}{red:#}{after}")?;
        writeln!(f, "  {indent}{red}{marks}{red:#} {green}{fix}{green:#}")?;
    }
    Ok(())
}

fn explain(
    f: &mut fmt::Formatter<'_>,
    explanation: &Explanation,
    skipped_lines: u64,
) -> fmt::Result {
    let mut say = |title, text: &str| note(f, title, AnsiColor::Blue, text);
    say("strategy", &explanation.strategy)?;
    for wording in &explanation.wordings {
        say("wording", wording)?;
    }
    for Skipped { line, reason, rule, text, .. } in &explanation.skipped {
        say("skipped", &format!("line {line}, {reason} [{rule}]: {}", text.trim()))?;
    }
    let unlisted = skipped_lines - explanation.skipped.len() as u64;
    if unlisted > 0 {
        say("skipped", &counted(unlisted, "more line"))?;
    }
    if let Some(rule) = &explanation.ending_rule {
        say("run ended by rule", rule)?;
    }
    if let Some(rule) = &explanation.refusing_rule {
        say("refused by rule", rule)?;
    }
    Ok(())
}
