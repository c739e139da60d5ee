//! Rosters that are written for the teacher: a row for each student whose mark has to be settled.

use std::collections::BTreeMap;
use std::io;

use super::listing::WORK;
use super::mark::Mark;
use super::remedies::{fits_a_row, offer, value};
use super::roster::{Roster, RosterRow, WHY};
use crate::check::Report;
use crate::grade::cell::inert;
use crate::remedy::Setting;

/// The columns that every written roster has after the student's name and id.
const READY_COLUMNS: [&str; 4] = ["override", "comment", "to", "file"];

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
