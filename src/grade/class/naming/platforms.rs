//! The course platforms, each with a parser for the names in its downloads.

use std::collections::{BTreeMap, BTreeSet};

use super::canvas;
use super::label::Label;
use super::label::Naming::{self, Blackboard, Brightspace, Canvas, CanvasQuiz, Moodle, Plain};
use crate::grade::class::person::IdTrust;
use crate::grade::is_number;

/// Those with the most distinctive names come first.
pub const PLATFORMS: [Naming; 5] = [Moodle, Blackboard, Brightspace, CanvasQuiz, Canvas];

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// What each of a batch's names says, if it has this platform's form.
pub fn parse(platform: Naming, names: &[&str]) -> Vec<Option<Label>> {
    match platform {
        Canvas => canvas::labels(names),
        CanvasQuiz => names.iter().copied().map(canvas_quiz).collect(),
        Moodle => names.iter().copied().map(moodle).collect(),
        Blackboard => blackboard(names),
        Brightspace => brightspace(names),
        Plain => vec![None; names.len()],
    }
}

/// `Full name_id_assignsubmission_file`, as a folder or as the start of a file's name.
fn moodle(name: &str) -> Option<Label> {
    let (front, rest) = name.split_once("_assignsubmission_")?;
    let original = rest.split_once('_').map_or("", |(_, original)| original);
    // The default group has no id.
    let (name, id) = match front.rsplit_once('_') {
        Some((name, "" | "0")) => (name, None),
        Some((name, id)) if is_number(id) => (name, Some(id)),
        _ => (front, None),
    };
    Some(Label { trust: IdTrust::MayBeTeam, ..Label::new(Moodle, name, id, original) })
}

/// `nameid_question_number_upload_original`
fn canvas_quiz(name: &str) -> Option<Label> {
    let (front, rest) = name.split_once("_question_")?;
    let (question, rest) = rest.split_once('_')?;
    let (upload, original) = rest.split_once('_')?;
    let student = front.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = &front[student.len()..];
    let label = Label::new(CanvasQuiz, student, Some(id), original);
    let label = Label { upload: upload.parse().ok(), ..label };
    [id, question, upload].into_iter().all(is_number).then_some(label)
}

/// `assignment_login_attempt_2030-01-31-23-59-00_original`, or `.txt` after the time for a receipt.
///
/// Assignments and logins may both have a `_`. The assignment is what all the names share.
fn blackboard(names: &[&str]) -> Vec<Option<Label>> {
    let all: Vec<_> = names.iter().copied().map(blackboard_parts).collect();
    let fronts: Vec<_> = all.iter().flatten().map(|[front, ..]| *front).collect();
    let first = fronts.first().copied().unwrap_or_default();
    let mut assignments = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| fronts.iter().all(|front| front.starts_with(start));
    let assignment = assignments.find(is_shared).unwrap_or_default();

    let label = |[front, time, original]: [&str; 3]| {
        let login = &front[assignment.len()..];
        let label = Label::new(Blackboard, login, Some(login), original);
        Label { attempt: Some(time.into()), ..label }
    };
    all.into_iter().map(|parts| parts.map(label)).collect()
}

/// The assignment with the login, the time, and the student's name for the file.
fn blackboard_parts(name: &str) -> Option<[&str; 3]> {
    name.match_indices("_attempt_").find_map(|(at, keyword)| {
        let (front, rest) = (&name[..at], &name[at + keyword.len()..]);
        let (time, original) = rest.split_once('_').or(rest.strip_suffix(".txt").zip(Some("")))?;
        let is_time = time.len() >= "2030-01-31".len()
            && time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        (is_time && front.contains('_')).then_some([front, time, original])
    })
}

/// `user-folder - First Last - Oct 1, 2030 905 AM`, as a folder or before ` - original`.
///
/// The user's number is in no gradebook, so it is no id. It only tells namesakes apart.
fn brightspace(names: &[&str]) -> Vec<Option<Label>> {
    let all: Vec<_> = names.iter().copied().map(brightspace_parts).collect();
    let mut users: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for &[user, student, ..] in all.iter().flatten() {
        users.entry(student).or_default().insert(user);
    }
    let label = |[user, student, time, original]: [&str; 4]| {
        let has_namesake = users[student].len() > 1;
        let name = if has_namesake { format!("{student} ({user})") } else { student.into() };
        Label { attempt: sortable(time), ..Label::new(Brightspace, &name, None, original) }
    };
    all.iter().map(|parts| parts.map(label)).collect()
}

/// The user's number, their name, the time, and their name for the file.
fn brightspace_parts(name: &str) -> Option<[&str; 4]> {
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
