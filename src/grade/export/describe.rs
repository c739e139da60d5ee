//! A mark in words, as every export puts it.

use crate::check::{Report, Verdict};
use crate::grade::class::{Mark, Person, RunMark};
use crate::grade::scheme::decimal;
use crate::render::report::{counted, runs_text};
use crate::render::{Colour, report_text};
use crate::text::printable;

/// How many of a student's other files a report lists.
const OTHER_FILES_SHOWN: usize = 20;

/// The student's name, with the id that tells namesakes apart. It is safe to print.
pub fn title(mark: &Mark) -> String {
    printable(name_and_id(&mark.person))
}

pub fn name_and_id(person: &Person) -> String {
    match person.own_id() {
        Some(id) if person.name != format!("anon_{id}") => format!("{} ({id})", person.name),
        _ => person.name.clone(),
    }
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
    if score.is_none() {
        return "none yet".into();
    }
    format!("{} of {}", in_points(mark, score), in_points(mark, Some(1.0)))
}

/// The verdict's reason in one line.
pub fn reason(mark: &Mark) -> String {
    printable(mark.reason())
}

/// The likely cause if there is one, and otherwise what went wrong.
pub fn mistake(report: &Report) -> Option<&'static str> {
    match (report.verdict, &report.diagnosis) {
        (_, Some(diagnosis)) => Some(diagnosis.kind.name()),
        (Verdict::Illegal, _) => report.fault.as_ref().map(|fault| fault.kind.name()),
        (Verdict::Suboptimal, _) => Some("extra-moves"),
        (Verdict::Unsolved, _) => Some("goal-not-reached"),
        _ => None,
    }
}

/// What the name of a [`mistake`] means.
pub fn meaning(mistake: &str) -> &'static str {
    match mistake {
        "wrong-target" => "The tower is built on another peg.",
        "wrong-disk-count" => "The moves are for another number of disks.",
        "stopped-early" => "The moves are right, but the last ones are missing.",
        "reversed-moves" => "Each move names its destination first.",
        "swapped-arguments" => "A recursive call has its pegs in the wrong order.",
        "misplaced-print" => "The move is not printed between the two recursive calls.",
        "base-case" => "The recursion ends too early or too late.",
        "naive-split" => "The wrong number of disks is set aside.",
        "unused-peg" => "A peg is never used.",
        "crashed" => "The program stopped with an error, or did not build.",
        "missing-call" => "A recursive call is missing.",
        "wrong-call-size" => "A recursive call has the wrong number of disks.",
        "wrong-print" => "The wrong peg or disk is printed.",
        "endless" => "The program had to be stopped.",
        "hard-coded" => "The program prints the same for every size.",
        "larger-on-smaller" => "A disk is put on a smaller one.",
        "empty-peg" => "A move starts from a peg without a disk.",
        "same-peg" => "A move ends where it starts.",
        "wrong-disk" => "A move names a disk that is not on top.",
        "unknown-peg" => "A move names a peg that the puzzle does not have.",
        "forbidden-route" => "A move takes a route that the rules forbid.",
        "extra-moves" => "The puzzle is solved, but in more moves than it needs.",
        "goal-not-reached" => "The moves are legal, but do not end at the goal.",
        _ => "",
    }
}

/// Their run of this size.
pub fn run_of(mark: &Mark, disks: u32) -> Option<&RunMark> {
    mark.runs.iter().find(|run| run.disks == Some(disks))
}

/// The verdict, and the number of moves if they solve the puzzle: `optimal 7`.
pub fn outcome(report: &Report) -> String {
    match report.verdict {
        Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved => {
            format!("{} {}", report.verdict.name(), report.moves)
        }
        verdict => verdict.name().into(),
    }
}

/// A line for the roster's override and one for its comment, as far as it has them.
pub fn teachers_say(mark: &Mark) -> String {
    let mut text = String::new();
    if mark.override_score.is_some() {
        let computed = match mark.computed_score {
            Some(_) => format!(", in place of {}", out_of(mark, mark.computed_score)),
            None => String::new(),
        };
        text += &format!("override: the teacher set the score{computed}\n");
    }
    if let Some(comment) = &mark.comment {
        text += &format!("comment: {}\n", printable(comment));
    }
    text
}

/// What `hanoi check` prints for a run, without colour.
pub fn run_report(mark: &Mark, run: &RunMark) -> String {
    report_text(&run.report, input_name(mark, run), Colour::Plain)
}

fn input_name<'a>(mark: &Mark, run: &'a RunMark) -> &'a str {
    if mark.was_run { "<output>" } else { run.file.as_deref().unwrap_or("no file") }
}

/// What the teacher says, which files were read, and the report on each run.
pub fn full_report(mark: &Mark) -> String {
    let mut text = teachers_say(mark);
    let mut files: Vec<_> = mark.runs.iter().flat_map(|run| &run.file).collect();
    files.dedup();
    text.extend(files.iter().map(|file| format!("file: {}\n", printable(file))));
    let other = if mark.was_run { "beside it" } else { "not marked" };
    let (shown, more) = mark.other_files.split_at(mark.other_files.len().min(OTHER_FILES_SHOWN));
    text.extend(shown.iter().map(|file| format!("{other}: {}\n", printable(file))));
    if !more.is_empty() {
        text += &format!("{other}: {}\n", counted(more.len(), "more file"));
    }
    let runs = Vec::from_iter(mark.runs.iter().map(|run| (&run.report, input_name(mark, run))));
    text + "\n" + &runs_text(&runs, Colour::Plain)
}
