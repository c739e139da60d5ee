//! Words remedies as cells of a student's row in the roster. As flags, they would change how the
//! whole class is judged.

use std::collections::BTreeMap;

use super::roster::option_columns;
use crate::check::Report;
use crate::remedy::{Remedy, Setting};

/// ``to accept B, set `to` to @2``
pub fn as_advice(remedy: &Remedy) -> String {
    let settings = remedy.settings.iter().map(|setting| match value(setting) {
        Some(value) => format!("`{}` to {value}", setting.option.name()),
        None => format!("`{}`", setting.option.name()),
    });
    let case = remedy.when.as_ref().map(|case| format!("{case}, ")).unwrap_or_default();
    format!("{case}set {}", Vec::from_iter(settings).join(" and "))
}

/// The cells that apply the remedy, if it fits a row and needs no value from the teacher.
pub fn as_cells(remedy: &Remedy) -> Option<BTreeMap<String, String>> {
    let cell = |it: &Setting| Some((it.option.name().into(), value(it)?.into()));
    fits_a_row(remedy).then(|| remedy.settings.iter().map(cell).collect())?
}

/// What its cell has to hold, unless only the teacher knows that.
fn value(Setting { option, value }: &Setting) -> Option<&str> {
    value.as_deref().or(option.placeholder().is_none().then_some("true"))
}

/// Whether each of its settings has a cell of its own.
fn fits_a_row(Remedy { settings, .. }: &Remedy) -> bool {
    let columns = option_columns().filter(|&column| settings.iter().any(|it| it.option == column));
    columns.count() == settings.len()
}

/// Rewrites each of the report's messages that has a remedy which fits a row.
pub fn reword_for_roster(report: &mut Report) {
    let fault = report.fault.iter_mut().map(|it| (&mut it.message, &it.cause, &it.remedies));
    let notes = report.assumptions.iter_mut().chain(&mut report.warnings);
    let all = fault.chain(notes.map(|it| (&mut it.message, &it.cause, &it.remedies)));
    for (message, cause, remedies) in all.filter(|(.., remedies)| remedies.iter().any(fits_a_row)) {
        let advice = remedies.iter().map(|remedy| match fits_a_row(remedy) {
            true => format!("{} in this student's row of the roster", as_advice(remedy)),
            false => format!("{remedy}, which holds for the whole class"),
        });
        *message = format!("{cause}; {}", Vec::from_iter(advice).join("; "));
    }
}
