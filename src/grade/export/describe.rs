//! A mark in words, as every export puts it.

use std::collections::BTreeSet;

use strum::EnumMessage;

use crate::check::{Report, Verdict};
use crate::findings::DiagnosisKind;
use crate::grade::class::{Mark, Person, RunMark};
use crate::grade::scheme::decimal;
use crate::program::doubts::is_solution;
use crate::render::Colour;
use crate::render::report::{counted, runs_text};
use crate::text::printable;

/// How many of a student's other files a report lists.
const OTHER_FILES_SHOWN: usize = 20;

/// The student's name, with the id that tells namesakes apart. It is safe to print.
pub fn title(mark: &Mark) -> String {
    printable(name_and_id(&mark.person))
}

pub fn name_and_id(person: &Person) -> String {
    let id = person.own_id().filter(|id| person.name != format!("anon_{id}"));
    id.map_or(person.name.clone(), |id| format!("{} ({id})", person.name))
}

/// The verdict, or `missing`.
pub fn status(mark: &Mark) -> &'static str {
    if mark.missing { "missing" } else { mark.report.verdict.name() }
}

/// A score in the mark's points, if it has any.
pub fn in_points(mark: &Mark, score: Option<f64>) -> String {
    score.map_or("-".into(), |score| decimal(score, mark.max_points.unwrap_or(1.0), 2))
}

/// `7.5 of 10`
pub fn out_of(mark: &Mark, score: Option<f64>) -> String {
    let full = in_points(mark, Some(1.0));
    score.map_or("none yet".into(), |_| format!("{} of {full}", in_points(mark, score)))
}

/// The verdict's reason in one line.
pub fn reason(mark: &Mark) -> String {
    printable(mark.reason())
}

/// The name of the likely cause if there is one, and otherwise of what went wrong.
pub fn mistake(report: &Report) -> Option<&'static str> {
    mistake_and_meaning(report).map(|(name, _)| name)
}

/// The same, with a sentence on what that name means.
pub fn mistake_and_meaning(report: &Report) -> Option<(&'static str, &'static str)> {
    let of_diagnosis = |kind: DiagnosisKind| Some(kind.name()).zip(kind.get_documentation());
    match (report.verdict, &report.diagnosis, &report.fault) {
        (_, Some(diagnosis), _) => of_diagnosis(diagnosis.kind),
        (Verdict::Illegal, _, Some(fault)) => {
            Some((fault.kind.name(), fault.kind.get_documentation()?))
        }
        (Verdict::Suboptimal, ..) => of_diagnosis(DiagnosisKind::ExtraMoves),
        (Verdict::Unsolved, ..) => {
            Some(("goal-not-reached", "The moves are legal, but do not end at the goal."))
        }
        _ => None,
    }
}

/// Their run of this size.
pub fn run_of(mark: &Mark, disks: u32) -> Option<&RunMark> {
    mark.runs.iter().find(|run| run.disks == Some(disks))
}

/// Their run of each size, if they had several sizes.
pub fn runs_by_size(mark: &Mark) -> impl Iterator<Item = (u32, &RunMark)> {
    sizes([mark]).into_iter().filter_map(|disks| Some((disks, run_of(mark, disks)?)))
}

/// The sizes that get a column each. There are none unless somebody had several.
pub fn sizes<'a>(marks: impl IntoIterator<Item = &'a Mark>) -> BTreeSet<u32> {
    let each = Vec::from_iter(marks.into_iter().map(|mark| mark.student.options.setup.sizes()));
    let has_several = each.iter().any(|sizes| sizes.len() > 1);
    each.into_iter().flatten().filter(|_| has_several).collect()
}

/// The verdict, and the number of moves if they solve the puzzle: `optimal 7`.
pub fn outcome(report: &Report) -> String {
    let verdict = report.verdict.name();
    if is_solution(report) { format!("{verdict} {}", report.moves) } else { verdict.into() }
}

/// A line for the roster's override and one for its comment, as far as it has them.
pub fn override_and_comment(mark: &Mark) -> String {
    let mut text = String::new();
    if mark.override_score.is_some() {
        let own = mark.computed_score.map(|it| out_of(mark, Some(it)));
        let own = own.map(|own| format!(", in place of {own}")).unwrap_or_default();
        text += &format!("override: the teacher set the score{own}\n");
    }
    text.extend(mark.comment.iter().map(|comment| format!("comment: {}\n", printable(comment))));
    text
}

/// What a report calls the text that it is about.
pub fn input_name<'a>(mark: &Mark, run: &'a RunMark) -> &'a str {
    if mark.was_run() { "<output>" } else { run.file.as_deref().unwrap_or("no file") }
}

/// The override and comment, which files were read, and the report on each run.
pub fn full_report(mark: &Mark) -> String {
    let mut text = override_and_comment(mark);
    let mut files: Vec<_> = mark.runs.iter().flat_map(|run| &run.file).collect();
    files.dedup();
    text.extend(files.iter().map(|file| format!("file: {}\n", printable(file))));
    let other = if mark.was_run() { "beside it" } else { "not marked" };
    let (shown, more) = mark.other_files.split_at(mark.other_files.len().min(OTHER_FILES_SHOWN));
    text.extend(shown.iter().map(|file| format!("{other}: {}\n", printable(file))));
    if !more.is_empty() {
        text += &format!("{other}: {}\n", counted(more.len(), "more file"));
    }
    let runs = Vec::from_iter(mark.runs.iter().map(|run| (&run.report, input_name(mark, run))));
    text + "\n" + &runs_text(&runs, Colour::Plain)
}
