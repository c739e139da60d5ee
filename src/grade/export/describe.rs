//! A mark in words, as every export puts it.

use crate::grade::class::Mark;
use crate::grade::scheme::decimal;
use crate::render::{Colour, headline, report_text};
use crate::transcript::printable;

/// The student's name, with the id that tells namesakes apart. It is safe to print.
pub fn title(mark: &Mark) -> String {
    let name = &mark.person.name;
    let id = mark.person.id.as_ref().filter(|&id| id != name && *name != format!("anon_{id}"));
    printable(id.map_or_else(|| name.clone(), |id| format!("{name} ({id})")))
}

/// The verdict, or `missing`.
pub fn status(mark: &Mark) -> &'static str {
    if mark.missing { "missing" } else { mark.report.verdict.name() }
}

pub fn shown_score(mark: &Mark) -> String {
    mark.score.map_or("-".into(), |score| decimal(score, 1.0, 2))
}

/// The verdict's reason in one line.
pub fn reason(mark: &Mark) -> String {
    let run = if mark.runs().len() > 1 { format!("run {}: ", mark.run) } else { String::new() };
    let line = mark.report.fault.as_ref().and_then(|fault| fault.line);
    let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
    printable(format!("{run}{line}{}", headline(&mark.report)))
}

/// Which file was read, and what `hanoi check` prints for it, without colour.
pub fn full_report(mark: &Mark) -> String {
    let read = mark.file.iter().map(|file| format!("file: {}\n", printable(file)));
    let other = if mark.was_run { "beside it" } else { "not read" };
    let unread = mark.other_files.iter().map(|file| format!("{other}: {}\n", printable(file)));
    let (mut text, runs) = (read.chain(unread).collect::<String>(), mark.runs());
    for (&report, number) in runs.iter().zip(1..) {
        let heading = if runs.len() > 1 { format!("run {number}\n") } else { String::new() };
        let file =
            if mark.was_run { "<output>" } else { mark.file.as_deref().unwrap_or("no file") };
        text += &format!("\n{heading}{}", report_text(report, file, Colour::Plain));
    }
    text
}
