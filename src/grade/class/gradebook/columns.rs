//! What a downloaded sheet says about its columns and its numbers.

use crate::grade::class::sheet::{CsvSheet, names_students, read_number};
use crate::grade::{is_number, needs};
use crate::remedy::{Message, OptionName, Remedy};

/// The usual headings of the column of ids.
pub const ID: [&str; 4] = ["id", "identifier", "orgdefinedid", "username"];

/// An assignment's title, and its points if its heading has them.
///
/// | Platform | Heading |
/// |---|---|
/// | Canvas | `Lab (123)` |
/// | Blackboard | `Lab [Total Pts: 20 Score] \|123` |
/// | Brightspace | `Lab Points Grade <Numeric MaxPoints:20 Weight:5>` |
fn assignment(heading: &str) -> Option<(&str, Option<&str>)> {
    if let Some((title, rest)) = heading.rsplit_once(" [Total Pts: ") {
        // Blackboard computes the columns that go "up to" some points. One that shows percentages
        // or letters may not take points.
        let worth = rest.split_once(']').filter(|_| !rest.starts_with("up to"))?.0;
        return Some((title, Some(worth.trim_end_matches(" Score"))));
    }
    if let Some((title, rest)) = heading.rsplit_once(" Points Grade") {
        let after = rest.split_once("MaxPoints:").map(|(_, after)| after);
        return Some((title, after.and_then(|after| after.split([' ', '>']).next())));
    }
    let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
    is_number(id).then_some((title.trim(), None))
}

/// A heading that Canvas does not know would make a new assignment, so it has to exist.
pub fn grade_column(sheet: &CsvSheet, wanted: Option<&str>) -> Result<usize, Message> {
    let title = |heading| assignment(heading).map(|(title, _)| title.to_lowercase());
    let headings = || sheet.headings.iter().map(String::as_str).enumerate();
    let fits = |name: Option<&str>, heading| match name.map(|it| it.trim().to_lowercase()) {
        Some(name) => str::to_lowercase(heading) == name || title(heading) == Some(name),
        None => heading.eq_ignore_ascii_case("grade") || title(heading).is_some(),
    };
    let fitting = |name| headings().filter(|(_, heading)| fits(name, heading)).collect::<Vec<_>>();
    if let [(column, _)] = fitting(wanted)[..] {
        return Ok(column);
    }
    let mut likely = fitting(None);
    if likely.is_empty() {
        let is_id = |heading: &str| ID.contains(&heading.to_lowercase().as_str());
        likely = headings().filter(|(_, it)| !names_students(it) && !is_id(it)).collect();
    }
    let cause = match wanted {
        Some(name) => format!("no one column is called `{name}`"),
        None => "no one column is plainly the one to fill".into(),
    };
    let remedies = likely.iter().map(|(_, heading)| Remedy::set(OptionName::Column, heading));
    Err(remedies.fold(Message::new(cause), Message::remedy))
}

/// What the sheet says that a column is worth: in Canvas's row, Moodle's column or the heading.
pub fn stated_points(sheet: &CsvSheet, column: usize) -> Option<&str> {
    let stated = match sheet.points_row() {
        Some(at) => sheet.records[at].get(column),
        None => sheet.records.first().and_then(|row| row.get(sheet.column(&["maximum grade"]))),
    };
    stated.or_else(|| assignment(&sheet.headings[column])?.1)
}

pub fn read_points(cell: Option<&str>) -> Result<f64, Message> {
    let cell =
        cell.ok_or(needs(OptionName::Points, "it does not say what the assignment is worth"))?;
    // 1,000 may be one point or a thousand.
    let is_plain = cell.rsplit_once([',', '.']).is_none_or(|(_, decimals)| decimals.len() != 3);
    let points = read_number(cell).filter(|&it| is_plain && it.is_finite() && it > 0.0);
    let error = needs(OptionName::Points, format!("it says that the column is worth `{cell}`"));
    points.ok_or(error.suggest(OptionName::Column, "if that is another column"))
}

/// The sign in the points that are `stated`, or else in most of the sheet's numbers. A sheet without
/// any shows it by its separator.
pub fn decimal_sign(sheet: &CsvSheet, stated: Option<&str>) -> &'static str {
    let has = |cell: &str, sign: &str| {
        cell.split_once(sign).is_some_and(|(whole, part)| is_number(whole) && is_number(part))
    };
    if let Some(sign) = [".", ","].into_iter().find(|sign| stated.is_some_and(|it| has(it, sign))) {
        return sign;
    }
    let cells = || sheet.records.iter().flat_map(|record| &record.cells);
    let [points, commas] = [".", ","].map(|sign| cells().filter(|cell| has(cell, sign)).count());
    if commas > points || (commas == points && sheet.separator == b';') { "," } else { "." }
}
