//! `assignment_login_attempt_2030-01-31-23-59-00_original`, or `.txt` after the time for a receipt.

use crate::grade::class::label::{Label, Naming};

const MARK: &str = "_attempt_";

/// Assignments and logins may both have a `_`. The assignment is what all the names share.
pub fn labels(names: &[&str]) -> Vec<Option<Label>> {
    let all: Vec<_> = names.iter().copied().map(parts).collect();
    let fronts: Vec<_> = all.iter().flatten().map(|[front, ..]| *front).collect();
    let first = fronts.first().copied().unwrap_or_default();
    let mut assignments = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared = |start: &&str| fronts.iter().all(|front| front.starts_with(start));
    let assignment = assignments.find(is_shared).unwrap_or_default();

    let label = |[front, time, original]: [&str; 3]| {
        let login = &front[assignment.len()..];
        let label = Label::new(Naming::Blackboard, login, Some(login), original);
        Label { attempt: Some(time.into()), ..label }
    };
    all.into_iter().map(|parts| parts.map(label)).collect()
}

/// The assignment with the login, the time, and the student's name for the file.
fn parts(name: &str) -> Option<[&str; 3]> {
    name.match_indices(MARK).find_map(|(at, _)| {
        let (front, rest) = (&name[..at], &name[at + MARK.len()..]);
        let (time, original) = match rest.split_once('_') {
            Some(parts) => parts,
            None => (rest.strip_suffix(".txt")?, ""),
        };
        let is_time = time.len() >= "2030-01-31".len()
            && time.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
        if is_time && front.contains('_') { Some([front, time, original]) } else { None }
    })
}
