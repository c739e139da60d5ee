//! A report for people. A fault reads like a compiler's error.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use num_bigint::BigUint;
use unicode_width::UnicodeWidthStr;

use super::board;
use crate::check::diagnosis::{DiagnosisKind, PseudoCode};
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

/// The report as text with colour codes, for `anstream` to pass on or strip.
pub struct ReportText<'a> {
    pub report: &'a Report,
    /// What to call the input.
    pub file: &'a str,
}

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

impl fmt::Display for ReportText<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (report, style) = (self.report, verdict_style(self.report.verdict));
        let kind = report
            .fault
            .as_ref()
            .map(|fault| format!("[{}]", fault.kind.name()))
            .unwrap_or_default();
        writeln!(
            f,
            "{style}{}{kind}{style:#}: {BOLD}{}{BOLD:#}",
            report.verdict.name(),
            printable(headline(report))
        )?;
        if let Some(fault) = &report.fault {
            self.snippet(f, fault)?;
        }
        if let (Some(summary), Some(scene)) = (&report.puzzle, &report.scene) {
            self.scene(f, summary, scene)?;
        }
        if let Some(diagnosis) = &report.diagnosis {
            note(f, "diagnosis", AnsiColor::Cyan, &diagnosis.message)?;
            diagnosis.program.iter().try_for_each(|program| pseudo_code(f, program))?;
            for edit in &diagnosis.edits {
                writeln!(f, " --> {}:{}", printable(&edit.file), edit.line)?;
                for line in edit.diff() {
                    let colour =
                        if line.starts_with('-') { AnsiColor::Red } else { AnsiColor::Green };
                    writeln!(f, "{0}{line}{0:#}", colour.on_default())?;
                }
            }
            for remedy in &diagnosis.remedies {
                note(f, "hint", AnsiColor::Cyan, &remedy.to_string())?;
            }
        }
        if report.verdict == Verdict::Solved {
            let remedy = Remedy::give(OptionName::SearchLimit).when("to search further");
            note(f, "hint", AnsiColor::Cyan, &remedy.to_string())?;
        }
        if let Some(errors) = &report.standard_error {
            writeln!(f, "the end of standard error:")?;
            errors.lines().try_for_each(|line| writeln!(f, "  {}", printable(line)))?;
        }
        for assumed in report.lesser_assumptions() {
            note(f, "assumed", AnsiColor::Blue, &assumed.message)?;
        }
        for warning in &report.warnings {
            note(f, "warning", AnsiColor::Yellow, &warning.message)?;
        }
        match &report.explanation {
            Some(explanation) => explain(f, explanation, report.skipped_lines),
            None => Ok(()),
        }
    }
}

impl ReportText<'_> {
    fn snippet(&self, f: &mut fmt::Formatter<'_>, fault: &Fault) -> fmt::Result {
        let file = printable(self.file);
        let Some(excerpt) = &fault.excerpt else { return writeln!(f, " --> {file}") };
        let snippet = Snippet::source(&excerpt.text)
            .path(&file)
            .line_start(usize::try_from(excerpt.line).unwrap_or(1))
            .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
        let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
        writeln!(f, "{}", Renderer::styled().term_width(COLUMNS).render(&[group]))
    }

    fn scene(
        &self,
        f: &mut fmt::Formatter<'_>,
        summary: &PuzzleSummary,
        scene: &Scene,
    ) -> fmt::Result {
        let (report, names) = (self.report, &summary.labels);
        match report.verdict {
            Verdict::Illegal => picture(f, "the board before that move", &scene.position, names)?,
            Verdict::Unsolved => picture(f, "the board at the end", &scene.position, names)?,
            _ => {}
        }
        if let Some(waste) = &scene.waste {
            let line = scene.waste_line.map(|line| format!(" on line {line}")).unwrap_or_default();
            let (made, reason) = (spell(waste.made, names), waste_reason(waste, names));
            let text = format!("move {} ({made}){line}; {reason}", waste.number);
            note(f, "first wasted move", AnsiColor::Yellow, &text)?;
            picture(f, "the board before it", &waste.before, names)?;
        }
        if report.verdict != Verdict::Unreadable {
            note(f, "puzzle", AnsiColor::Blue, &describe(summary, scene))?;
        }
        Ok(())
    }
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

fn picture(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    position: &Position,
    names: &[String],
) -> fmt::Result {
    writeln!(f, "{title}:")?;
    board::draw(position, names, COLUMNS).iter().try_for_each(|line| writeln!(f, "  {line}"))
}

fn explain(
    f: &mut fmt::Formatter<'_>,
    explanation: &Explanation,
    skipped_lines: u64,
) -> fmt::Result {
    let mut say = |title, text: &str| note(f, title, AnsiColor::Blue, text);
    say("strategy", explanation.strategy)?;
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
    if let Some(rule) = explanation.ending_rule {
        say("run ended by rule", rule)?;
    }
    if let Some(rule) = explanation.refusing_rule {
        say("refused by rule", rule)?;
    }
    Ok(())
}
