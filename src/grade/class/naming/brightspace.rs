//! `user-folder - First Last - Oct 1, 2030 905 AM`, as a folder or before ` - original`.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::class::label::{Label, Naming};
use crate::grade::is_number;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The user's number is in no gradebook, so it is no id. It only tells namesakes apart.
pub fn labels(names: &[&str]) -> Vec<Option<Label>> {
    let all: Vec<_> = names.iter().copied().map(parts).collect();
    let mut users: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for &[user, student, ..] in all.iter().flatten() {
        users.entry(student).or_default().insert(user);
    }
    let label = |[user, student, time, original]: [&str; 4]| {
        let has_namesake = users[student].len() > 1;
        let name = if has_namesake { format!("{student} ({user})") } else { student.into() };
        Label { attempt: sortable(time), ..Label::new(Naming::Brightspace, &name, None, original) }
    };
    all.iter().map(|parts| parts.map(label)).collect()
}

/// The user's number, their name, the time, and their name for the file.
fn parts(name: &str) -> Option<[&str; 4]> {
    let (numbers, rest) = name.split_once(" - ")?;
    let (user, folder) = numbers.split_once('-')?;
    let (student, rest) = rest.split_once(" - ")?;
    let (time, original) = rest.split_once(" - ").unwrap_or((rest, ""));
    let has_year = time.split([' ', ',']).any(|word| word.len() == 4 && is_number(word));
    (is_number(user) && is_number(folder) && has_year).then_some([user, student, time, original])
}

/// A time in English, as text that sorts. In another language no attempt is known to be the last.
fn sortable(time: &str) -> Option<String> {
    let time = time.to_lowercase();
    let month = MONTHS.iter().position(|month| time.contains(month))?;
    let numbers: Vec<_> =
        time.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect();
    let [day, year, clock @ ..] = &numbers[..] else { return None };
    let clock: u32 = clock.concat().parse().ok()?;
    let clock = match time.rsplit(|c: char| !c.is_alphabetic()).next() {
        Some("am") => clock % 1200,
        Some("pm") => clock % 1200 + 1200,
        _ => return None,
    };
    Some(format!("{year}-{month:02}-{day:0>2} {clock:04}"))
}
