//! Rosters that are written for the teacher: a row for each student whose mark has to be settled.

use std::collections::BTreeMap;
use std::io;

use serde::{Deserialize, Serialize};

use super::listing::WORK;
use super::mark::Mark;
use super::roster::{Roster, WHY, is_column};
use crate::check::Report;
use crate::grade::cell::inert;
use crate::remedy::{Remedy, Setting};

/// The columns that every written roster has after the student's name and id.
const READY_COLUMNS: [&str; 4] = ["override", "comment", "to", "file"];

/// One student's row of a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RosterRow {
    /// Their name.
    pub student: String,
    /// The platform's id for them.
    pub id: Option<String>,
    /// The other cells, by their headings in lower case.
    pub cells: BTreeMap<String, String>,
}

impl RosterRow {
    fn is_same_student(&self, other: &Self) -> bool {
        self.id == other.id && (self.id.is_some() || self.student == other.student)
    }
}

impl Mark {
    /// The row that stands for this student in a roster. It says why they need a look, and which
    /// version of their work this is, so that a later run can tell a resubmission.
    pub fn roster_row(&self) -> RosterRow {
        let reasons = self.concerns.iter().map(|concern| match concern.message.as_str() {
            "" => concern.kind.heading().into(),
            message => format!("{}: {message}", concern.kind.heading()),
        });
        let why = reasons.reduce(|all, next| format!("{all}. Also {next}"));
        let why = why.unwrap_or_else(|| "was looked at".into());
        RosterRow {
            student: self.in_roster.name.clone(),
            id: self.in_roster.id.clone(),
            cells: [(WHY.into(), why), (WORK.into(), self.version.clone())].into(),
        }
    }

    /// The cells of a roster that may settle this mark, each set with a sentence that offers it.
    pub fn offers(&self) -> Vec<(String, BTreeMap<String, String>)> {
        let mut offers = Vec::new();
        for Report { fault, assumptions, warnings, .. } in self.runs.iter().map(|run| &run.report) {
            let of_notes = assumptions.iter().chain(warnings).flat_map(|note| &note.remedies);
            for remedy in fault.iter().flat_map(|fault| &fault.remedies).chain(of_notes) {
                let cell = |it: &Setting| Some((it.option.name().into(), value(it)?.into()));
                let cells: Option<BTreeMap<_, _>> = remedy.settings.iter().map(cell).collect();
                if let Some(cells) = cells.filter(|_| fits_a_row(remedy))
                    && offers.iter().all(|(_, known)| *known != cells)
                {
                    offers.push((offer(remedy), cells));
                }
            }
        }
        offers
    }
}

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
fn value(Setting { option, value }: &Setting) -> Option<&str> {
    value.as_deref().or(option.placeholder().is_none().then_some("true"))
}

/// Whether each of its settings has a cell of its own.
fn fits_a_row(Remedy { settings, .. }: &Remedy) -> bool {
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

/// A CSV with the rows of `base`, and each of `changes` put into its student's row or a new one.
pub fn write(base: Option<&Roster>, changes: &[RosterRow]) -> io::Result<Vec<u8>> {
    let students = base.iter().flat_map(|roster| &roster.students);
    let mut rows = Vec::from_iter(students.map(|student| student.row.clone()));
    for change in changes {
        match rows.iter_mut().find(|row| row.is_same_student(change)) {
            Some(row) => row.cells.extend(change.cells.clone()),
            None => rows.push(change.clone()),
        }
    }
    let mut headings = READY_COLUMNS.to_vec();
    for heading in rows.iter().flat_map(|row| row.cells.keys()) {
        if !headings.contains(&heading.as_str()) && ![WHY, WORK].contains(&heading.as_str()) {
            headings.push(heading);
        }
    }
    headings.extend([WHY, WORK]);

    let mut text = csv::Writer::from_writer(Vec::new());
    let safe = |cell: &str| Vec::from_iter(cell.lines().map(inert)).join("\n");
    text.write_record(["student", "id"].iter().chain(&headings).map(|it| safe(it)))?;
    for RosterRow { student, id, cells } in &rows {
        let cells = headings.iter().map(|&heading| cells.get(heading));
        let cells = [Some(student), id.as_ref()].into_iter().chain(cells);
        text.write_record(cells.map(|cell| safe(cell.map_or("", String::as_str))))?;
    }
    let text = text.into_inner().map_err(csv::IntoInnerError::into_error)?;
    // Without a byte order mark, Excel garbles every accent.
    Ok(if text.is_ascii() { text } else { ["\u{feff}".as_bytes(), &text].concat() })
}
