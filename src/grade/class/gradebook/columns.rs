//! What a downloaded sheet says about its columns and its numbers.

use crate::grade::class::sheet::CsvSheet;
use crate::grade::is_number;
use crate::remedy::{Obstacle, OptionName, Remedy};

/// A heading that Canvas does not know would make a new assignment, so it has to exist.
pub fn grade_column(sheet: &CsvSheet, wanted: Option<&str>) -> Result<usize, Obstacle> {
    let title = |heading: &str| {
        let (title, id) = heading.strip_suffix(')')?.rsplit_once('(')?;
        if is_number(id) { Some(title.trim().to_lowercase()) } else { None }
    };
    let headings = || sheet.headings.iter().enumerate();
    let fits = |name: Option<&str>, heading: &str| match name.map(|it| it.trim().to_lowercase()) {
        Some(name) => heading.to_lowercase() == name || title(heading) == Some(name),
        None => heading.eq_ignore_ascii_case("grade") || title(heading).is_some(),
    };
    let fitting = |name| headings().filter(|(_, heading)| fits(name, heading)).collect::<Vec<_>>();
    if let [(column, _)] = fitting(wanted)[..] {
        return Ok(column);
    }
    let mut likely = fitting(None);
    if likely.is_empty() {
        likely = headings().collect();
    }
    let cause = match wanted {
        Some(name) => format!("no one column is called `{name}`"),
        None => "no one column is plainly the one to fill".into(),
    };
    let remedies = likely.iter().map(|(_, heading)| Remedy::set(OptionName::Column, heading));
    Err(remedies.fold(Obstacle::new(cause), Obstacle::remedy))
}

pub fn read_points(cell: Option<&str>) -> Result<f64, Obstacle> {
    let give_points = Remedy::give(OptionName::Points);
    let Some(cell) = cell else {
        return Err(
            Obstacle::new("it does not say what the assignment is worth").remedy(give_points)
        );
    };
    // 1,000 may be one point or a thousand.
    let is_plain = cell.rsplit_once([',', '.']).is_none_or(|(_, decimals)| decimals.len() != 3);
    let points = cell.replace(',', ".").parse::<f64>().ok();
    points.filter(|points| is_plain && points.is_finite() && *points > 0.0).ok_or_else(|| {
        Obstacle::new(format!("it says that the column is worth `{cell}`"))
            .remedy(give_points)
            .remedy(Remedy::give(OptionName::Column).when("if that is another column"))
    })
}

/// The column that the user names with `option`, or else the one with the `usual` heading, if any.
pub fn optional_column(
    sheet: &CsvSheet,
    named: Option<&str>,
    usual: &str,
    option: OptionName,
) -> Result<Option<usize>, Obstacle> {
    let Some(name) = named else { return Ok(sheet.column(&[usual])) };
    match sheet.column(&[&name.trim().to_lowercase()]) {
        None => {
            Err(Obstacle::new(format!("it has no heading `{name}`")).remedy(Remedy::give(option)))
        }
        found => Ok(found),
    }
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
