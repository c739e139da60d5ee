//! Parses Canvas's file names. They have no keyword, only numbers, so they need the most evidence.

use std::collections::{BTreeMap, BTreeSet};

use super::label::{Label, Naming};
use crate::grade::class::person::IdTrust;
use crate::grade::is_number;
use crate::input::extension::kind;

/// Canvas counts a whole school's uploads. A smaller number is rather a student's own.
const LEAST_USUAL_UPLOAD: u64 = 100;
/// What Canvas calls an answer that was typed in, and a link.
const TYPED: [&str; 2] = ["text.html", "link.html"];

/// `name[_LATE]_id_` or `[LATE_]anon_id_`, then `upload_original`, `text.html` or `link.html`.
pub fn labels(names: &[&str]) -> Vec<Option<Label>> {
    let all: Vec<_> = names.iter().copied().map(readings).collect();
    let sure = all.iter().filter(|readings| readings.len() == 1);
    let mut uploads: Vec<_> = sure.filter_map(|readings| readings[0].upload).collect();
    uploads.sort_unstable();
    let usual_upload = uploads.get(uploads.len() / 2).copied();
    all.into_iter().map(|readings| likeliest(readings, usual_upload)).collect()
}

/// The ways to parse a name. `Team_2_101_9001_out.txt` has two, since a group's name may end in a
/// number, and a file's name may start with one.
fn readings(name: &str) -> Vec<Label> {
    let from_each = name.match_indices('_').map(|(at, _)| reading(&name[..at], &name[at + 1..]));
    let mut found: Vec<_> = from_each.skip_while(Option::is_none).map_while(|it| it).collect();
    if found.first().is_some_and(|first| first.is_late || is_anonymous(first)) {
        found.truncate(1);
    }
    if found.last().is_some_and(|last| last.upload.is_none()) {
        found.drain(..found.len() - 1);
    }
    found
}

fn reading(front: &str, rest: &str) -> Option<Label> {
    let (id, rest) = rest.split_once('_')?;
    let (upload, original) = match rest.split_once('_') {
        Some((number, original)) if is_number(number) => (Some(number.parse().ok()?), original),
        _ if TYPED.contains(&rest) => (None, rest),
        _ => return None,
    };
    let late = front.strip_prefix("LATE_").or(front.strip_suffix("_LATE"));
    let late = late.or(front.strip_suffix("_late"));
    let name = match late.unwrap_or(front) {
        "anon" => format!("anon_{id}"),
        name if is_number(id) && !id.starts_with('0') => name.into(),
        _ => return None,
    };
    let label = Label::new(Naming::Canvas, &name, Some(id), original);
    Some(Label { is_late: late.is_some(), upload, ..label })
}

fn is_anonymous(label: &Label) -> bool {
    label.person.name.strip_prefix("anon_") == label.person.id.as_deref()
}

/// A class uploads within a few days, so its upload numbers lie close together. With none to
/// compare, an id or an upload of one or two digits is the less likely.
fn likeliest(mut readings: Vec<Label>, usual_upload: Option<u64>) -> Option<Label> {
    let oddness = |label: &Label| {
        let upload = label.upload.unwrap_or_default();
        let id = label.person.id.as_ref().map_or(0, String::len);
        let lacking = |digits: usize| 3_u64.saturating_sub(digits as u64);
        match usual_upload {
            Some(usual) => upload.abs_diff(usual).checked_ilog2().map_or(0, u64::from),
            None => lacking(id) + lacking(upload.to_string().len()),
        }
    };
    readings.sort_by_key(oddness);
    let is_close = matches!(&readings[..], [best, next, ..] if oddness(next) < oddness(best) + 2);
    let trust = if is_close { IdTrust::Guessed } else { IdTrust::Sure };
    Some(Label { trust, ..readings.into_iter().next()? })
}

/// The ids whose files Canvas would not have named so, or that it would be a guess to merge.
pub fn doubted_ids<'a>(
    labels: impl Iterator<Item = &'a Label>,
    wanted: &[String],
) -> BTreeSet<Option<String>> {
    let (mut by_id, mut names) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    for label in labels {
        by_id.entry(label.person.id.clone()).or_default().push(label);
        names.insert(&label.person.name);
    }
    // A single name may be the exercise's.
    let (is_a_class, is_one_person) = (names.len() > 1, by_id.len() == 1);
    by_id.retain(|_, files| {
        let has_keyword =
            files.iter().any(|it| it.is_late || it.upload.is_none() || is_anonymous(it));
        let is_usual = files.iter().all(|it| it.upload >= Some(LEAST_USUAL_UPLOAD));
        let is_believed = match (is_a_class, is_usual) {
            (true, true) => true,
            (true, false) => !may_be_two_students(files, wanted),
            (false, true) => is_one_person && !may_be_two_students(files, wanted),
            (false, false) => false,
        };
        is_inconsistent(files) || !(has_keyword || is_believed)
    });
    by_id.into_keys().collect()
}

/// Canvas gives an id one name, and an upload one file.
fn is_inconsistent(files: &[&Label]) -> bool {
    let mut originals = BTreeMap::new();
    files.iter().any(|label| {
        let first = *originals.entry(label.upload).or_insert(&label.original);
        label.person != files[0].person || (label.upload.is_some() && *first != label.original)
    })
}

/// Whether two of the files could each be somebody's whole work.
fn may_be_two_students(files: &[&Label], wanted: &[String]) -> bool {
    let mut seen = BTreeSet::new();
    !files.iter().all(|Label { original, .. }| {
        let is_wanted = wanted.contains(&original.to_lowercase());
        seen.insert((kind(original), if is_wanted { original.as_str() } else { "" }))
    })
}
