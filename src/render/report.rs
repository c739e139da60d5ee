//! A report for people. A fault reads like a compiler's error.

use std::collections::BTreeSet;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::AnsiColor::{self, Blue, Cyan, Green, Magenta, Red, Yellow};
use anstyle::Style;
use num_bigint::BigUint;
use unicode_width::UnicodeWidthStr;

use super::board::{Board, COLUMNS};
use super::colour::{BOLD, Colour, styled};
use super::runs;
use crate::check::trail::Waste;
use crate::check::{Explanation, Fault, Report, Skipped, Verdict};
use crate::findings::{Diagnosis, DiagnosisKind, PseudoCode};
use crate::kernel::{Goal, Move, Rules};
use crate::remedy::{OptionName, Remedy};
use crate::setup::label_of;
use crate::solve::Basis;
use crate::text::printable;

/// The caption of the model program, which a student could take for her own code.
pub const MODEL_CAPTION: &str = "a model of the program (your names and their order may differ)";

/// The colour of a verdict's name.
pub fn verdict_style(verdict: Verdict) -> Style {
    let colour = match verdict {
        Verdict::Optimal => Green,
        Verdict::Suboptimal | Verdict::Solved => Yellow,
        Verdict::Unsolved | Verdict::Illegal => Red,
        Verdict::Unreadable => Magenta,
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
    let (made, minimum) = (BigUint::from(report.moves), report.minimum.clone().unwrap_or_default());
    let is_proven = report.minimum_basis == Some(Basis::Proven);
    let best = if is_proven { "the proven minimum" } else { "the best known count" };
    match (report.verdict, &report.fault) {
        (Verdict::Illegal, Some(Fault { move_number: Some(number), message, .. })) => {
            format!("move {number}: {message}")
        }
        (_, Some(fault)) => fault.message.clone(),
        (Verdict::Optimal, _) if is_proven => format!("{moves}, {best}"),
        (Verdict::Optimal, _) if minimum == made => format!("{moves}, which matches {best}"),
        (Verdict::Optimal, _) => format!("{moves}, fewer than {best}"),
        (Verdict::Suboptimal, _) => {
            format!("solved in {moves}, {} more than {best} of {minimum}", made - &minimum)
        }
        (Verdict::Solved, _) => format!("{moves}; the minimum is beyond the search limit"),
        _ if report.has_crashed() && report.moves == 0 => {
            "the program failed before any move was seen".into()
        }
        _ if report.has_crashed() => format!("the program stopped with an error after {legal}"),
        _ if report.is_diagnosed(DiagnosisKind::Endless) => {
            format!("the program had to be stopped after {legal}")
        }
        _ if let Some(left) = &report.moves_to_goal => {
            format!("after {legal}, the goal is still {} away", counted(left.clone(), "move"))
        }
        _ => format!("after {legal}, the goal is not reached"),
    }
}

/// `3 disks on 3 pegs, from A to C`, safe to print.
pub fn puzzle_text(report: &Report) -> Option<String> {
    let (summary, puzzle) = (report.puzzle.as_ref()?, &report.scene.as_ref()?.puzzle);
    let mut text = format!("{} on {} pegs", counted(summary.disks, "disk"), summary.pegs);
    let [from, to] =
        [&summary.from, &summary.to].map(|it| it.as_deref().unwrap_or("the given position"));
    let to = if let Goal::AnyOtherTower = puzzle.goal() { "any other peg" } else { to };
    if summary.disks > 0 {
        text += &format!(", from {from} to {to}");
    }
    if puzzle.rules() != Rules::Classic {
        text += &format!(", under {} rules", summary.rules);
    }
    Some(printable(text))
}

/// `A --> C`, with these labels.
fn move_text(made: Move, names: &[String]) -> String {
    format!("{} --> {}", label_of(names, made.from), label_of(names, made.to))
}

/// What was wrong with the first wasted move.
pub fn waste_reason(waste: &Waste, names: &[String]) -> String {
    let mut reason = match waste.better {
        Some(better) => format!("{} would have been right", move_text(better, names)),
        None => "the puzzle was already solved".into(),
    };
    if let Some(cost) = &waste.cost {
        reason += &format!(", and the detour costs {}", counted(cost.clone(), "move"));
    }
    reason
}

/// Which move was the first to be wasted and why, or that the search limit hides it. Safe to print.
pub fn first_wasted_move(report: &Report) -> Option<String> {
    if is_waste_unknown(report) {
        return Some("unknown, because this puzzle is beyond the search limit".into());
    }
    let (scene, names) = (report.scene.as_ref()?, &report.puzzle.as_ref()?.labels);
    let waste = scene.waste.as_ref()?;
    let line = scene.waste_line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let (made, reason) = (move_text(waste.made, names), waste_reason(waste, names));
    Some(printable(format!("move {} ({made}){line}; {reason}", waste.number)))
}

fn is_waste_unknown(report: &Report) -> bool {
    let is_wrong =
        matches!(report.verdict, Verdict::Suboptimal | Verdict::Unsolved | Verdict::Illegal);
    let total = report.moves_to_goal.as_ref().map(|left| left + report.moves);
    let is_on_course = report.moves == 0
        || (total.is_some() && total == report.minimum)
        || report.is_diagnosed(DiagnosisKind::StoppedEarly);
    is_wrong && !is_on_course && report.first_wasted_move.is_none()
}

/// A report for people. `file` is what to call the input.
pub fn report_text(report: &Report, file: &str, colour: Colour) -> String {
    runs_text(&[(report, file)], colour)
}

/// The reports on one program's runs, each with the name of its input. The run that shows the
/// likeliest cause comes first and in full. Each other run gets a line, and what is new in it.
pub fn runs_text(runs: &[(&Report, &str)], colour: Colour) -> String {
    let reports = Vec::from_iter(runs.iter().map(|&(report, _)| report));
    let (mut out, mut said, is_alone) =
        (StyledText(String::new()), BTreeSet::new(), runs.len() == 1);
    for (place, (index, is_new_cause)) in runs::in_order(&reports).into_iter().enumerate() {
        let (report, file) = runs[index];
        let is_explained = report.explanation.is_some();
        let is_in_full = is_alone || is_explained || (place == 0 && !report.passed);
        if place > 0 && (is_explained || (place == 1 && reports.iter().any(|it| !it.passed))) {
            out.push("");
        }
        out.push(verdict_line(report, (!is_alone).then_some(index + 1), is_in_full));
        if let Some(found) = report.diagnosis.as_ref().filter(|_| is_new_cause || is_explained) {
            out.diagnosis(found, is_in_full, is_explained);
        }
        if is_in_full {
            out.evidence(report, &printable(file));
        }
        let assumed = report.lesser_assumptions().map(|it| ("assumed", Blue, &it.message));
        let warned = report.warnings.iter().map(|it| ("warning", Yellow, &it.message));
        for (title, colour, message) in assumed.chain(warned) {
            if said.insert(message) || is_explained {
                out.note(title, colour, message);
            }
        }
        report.explanation.iter().for_each(|it| out.explanation(it, report.skipped_lines));
    }
    colour.apply(out.0)
}

/// `illegal[empty-peg]: move 2: ...`, and which `run` that is if there are several.
fn verdict_line(report: &Report, run: Option<usize>, is_in_full: bool) -> String {
    let style = verdict_style(if report.passed { Verdict::Optimal } else { report.verdict });
    let fault = report.fault.as_ref();
    let kind = fault.map(|fault| format!("[{}]", fault.kind.name())).unwrap_or_default();
    let verdict = styled(style, report.verdict.name().to_owned() + &kind);
    let text = format!("{verdict}: {}", styled(BOLD, printable(headline(report))));
    let Some(run) = run else { return text };
    let size = report.puzzle.as_ref().filter(|it| it.disks > 0 || report.passed);
    let size = size.map(|it| format!(", {}", counted(it.disks, "disk")));
    let line = fault.and_then(|it| it.line).filter(|_| !is_in_full);
    let line = line.map(|line| format!(", line {line}"));
    format!("{text} (run {run}{}{})", size.unwrap_or_default(), line.unwrap_or_default())
}

/// The text so far, with colour codes.
struct StyledText(String);

impl StyledText {
    fn push(&mut self, line: impl AsRef<str>) {
        self.0.extend([line.as_ref(), "\n"]);
    }

    fn note(&mut self, title: &str, colour: AnsiColor, text: impl AsRef<str>) {
        self.push(styled(colour.on_default().bold(), title) + ": " + &printable(text.as_ref()));
    }

    fn diagnosis(&mut self, diagnosis: &Diagnosis, is_in_full: bool, is_explained: bool) {
        let Diagnosis { message, edits, program, remedies, alternatives, .. } = diagnosis;
        self.note("diagnosis", Cyan, message);
        for edit in edits {
            self.push(format!(" --> {}:{}", printable(&edit.file), edit.line));
            for line in edit.diff() {
                let colour = if line.starts_with('-') { Red } else { Green };
                self.push(styled(colour.on_default(), line));
            }
        }
        program.iter().filter(|_| is_in_full && edits.is_empty()).for_each(|it| self.model(it));
        remedies.iter().for_each(|remedy| self.note("hint", Cyan, remedy.to_string()));
        for other in alternatives.iter().filter(|_| is_explained) {
            self.note("another possible cause", Cyan, &other.message);
        }
    }

    /// The model of the faulty program, with the fix under each wrong piece.
    fn model(&mut self, program: &PseudoCode) {
        let (red, green) = (Red.on_default().bold(), Green.on_default());
        self.push(format!("{MODEL_CAPTION}:"));
        for line in program.marked_lines() {
            let (before, after) = (printable(&line.before), printable(&line.after));
            let Some(piece) = line.wrong else {
                self.push(format!("  {before}"));
                continue;
            };
            let (text, fix) = (printable(&piece.text), printable(piece.instruction()));
            let (indent, marks) = (" ".repeat(before.width()), "^".repeat(text.width()));
            self.push(format!("  {before}{}{after}", styled(red, text)));
            self.push(format!("  {indent}{} {}", styled(red, marks), styled(green, fix)));
        }
    }

    /// Where the run went wrong: the line, the boards and the program's errors.
    fn evidence(&mut self, report: &Report, file: &str) {
        if let Some(Fault { excerpt: Some(excerpt), .. }) = &report.fault {
            let snippet = Snippet::source(&excerpt.text)
                .path(file)
                .line_start(usize::try_from(excerpt.line).unwrap_or(1))
                .annotation(AnnotationKind::Primary.span(excerpt.marked.clone()));
            let group = Group::with_level(Level::ERROR).element(snippet);
            self.push(Renderer::styled().term_width(COLUMNS).render(&[group]));
        } else if report.fault.is_some() {
            self.push(format!(" --> {file}"));
        }
        self.boards(report);
        if let Some(puzzle) = puzzle_text(report).filter(|_| report.verdict != Verdict::Unreadable)
        {
            self.note("puzzle", Blue, puzzle);
        }
        if report.verdict == Verdict::Solved || is_waste_unknown(report) {
            let remedy = Remedy::give(OptionName::SearchLimit).when("to search further");
            self.note("hint", Cyan, remedy.to_string());
        }
        if let Some(errors) = &report.standard_error {
            self.push("the end of standard error:");
            errors.lines().for_each(|line| self.push(format!("  {}", printable(line))));
        }
    }

    fn boards(&mut self, report: &Report) {
        let (Some(summary), Some(scene)) = (&report.puzzle, &report.scene) else { return };
        let (names, numbers) = (&summary.labels, scene.disk_numbers);
        let board = |when: &str, position| {
            let lines = Board { position, names, numbers }.draw(COLUMNS);
            format!("the board {when}:\n  {}", lines.join("\n  "))
        };
        match report.verdict {
            Verdict::Illegal => self.push(board("before that move", &scene.position)),
            Verdict::Unsolved => self.push(board("at the end", &scene.position)),
            _ => {}
        }
        if let Some(text) = first_wasted_move(report) {
            self.note("first wasted move", Yellow, text);
        }
        if let Some(waste) = &scene.waste {
            self.push(board("before it", &waste.before));
        }
    }

    fn explanation(&mut self, explanation: &Explanation, skipped_lines: u64) {
        let mut say = |title, text: &String| self.note(title, Blue, text);
        say("strategy", &explanation.strategy);
        explanation.wordings.iter().for_each(|wording| say("wording", wording));
        for Skipped { line, reason, rule, text, .. } in &explanation.skipped {
            say("skipped", &format!("line {line}, {reason} [{rule}]: {}", text.trim()));
        }
        if let unlisted @ 1.. = skipped_lines - explanation.skipped.len() as u64 {
            say("skipped", &counted(unlisted, "more line"));
        }
        explanation.ending_rule.iter().for_each(|rule| say("run ended by rule", rule));
        explanation.refusing_rule.iter().for_each(|rule| say("refused by rule", rule));
    }
}
