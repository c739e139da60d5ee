//! Remedies as cells of a roster.

use super::roster::is_column;
use crate::check::Report;
use crate::remedy::{Remedy, Setting};

/// ``to accept B, set `to` to @2``
pub fn offer(remedy: &Remedy) -> String {
    let settings = remedy.settings.iter().map(|setting| match value(setting) {
        Some(value) => format!("`{}` to {value}", setting.option.name()),
        None => format!("`{}`", setting.option.name()),
    });
    let case = remedy.when.as_ref().map(|case| format!("{case}, ")).unwrap_or_default();
    format!("{case}set {}", Vec::from_iter(settings).join(" and "))
}

/// What its cell has to hold, unless only the teacher knows that.
pub fn value(Setting { option, value }: &Setting) -> Option<&str> {
    value.as_deref().or(option.placeholder().is_none().then_some("true"))
}

/// Whether each of its settings has a cell of its own.
pub fn fits_a_row(Remedy { settings, .. }: &Remedy) -> bool {
    let is_single = |option| settings.iter().filter(|it| it.option == option).count() == 1;
    settings.iter().all(|setting| is_column(setting.option) && is_single(setting.option))
}

/// Words the report's remedies as cells of the student's row. As flags they would change how the
/// whole class is judged.
pub fn address_remedies(report: &mut Report) {
    let reword = |message: &mut String, cause: &str, remedies: &[Remedy]| {
        if !remedies.iter().any(fits_a_row) {
            return;
        }
        let advice = remedies.iter().map(|remedy| match fits_a_row(remedy) {
            true => format!("{} in this student's row of the roster", offer(remedy)),
            false => format!("{remedy}, which holds for the whole class"),
        });
        *message = format!("{cause}; {}", Vec::from_iter(advice).join("; "));
    };
    if let Some(fault) = &mut report.fault {
        reword(&mut fault.message, &fault.cause, &fault.remedies);
    }
    for note in report.assumptions.iter_mut().chain(&mut report.warnings) {
        reword(&mut note.message, &note.cause, &note.remedies);
    }
}
