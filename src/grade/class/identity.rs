//! Whose file is this? Canvas and Moodle say so in its name. Otherwise its place does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::choice::is_main_name;
use super::entry::UploadEntry;
use super::people::Person;
use super::platform::{CanvasName, moodle};
use crate::input::extension::{is_source, stem};
use crate::remedy::Obstacle;

/// All that one person handed in.
pub struct Submission {
    pub person: Person,
    pub files: Vec<UploadEntry>,
}

/// Sorts the entries of each path that was given by student. With `runs_any_file`, a source file
/// may be all of a student's work.
pub fn group(roots: Vec<Vec<UploadEntry>>, runs_any_file: bool) -> Vec<Submission> {
    // Canvas never gives two files one id, so `hw_1_2_x.txt` and `hw_1_2_y.txt` are not its names.
    let mut uploads: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    let upload = |name: &CanvasName| (name.student.clone(), name.id.to_owned(), name.file_id);
    for entry in roots.iter().flatten() {
        if let Some(name) = CanvasName::parse(entry.name()).filter(|name| name.file_id.is_some()) {
            uploads.entry(upload(&name)).or_default().insert(entry.path.clone());
        }
    }
    let on_platform = |entry: &UploadEntry| {
        entry.path.split(['/', '\\']).find_map(moodle).or_else(|| {
            let name = CanvasName::parse(entry.name())?;
            let is_unique = uploads.get(&upload(&name)).is_none_or(|paths| paths.len() == 1);
            is_unique.then(|| Person { id: Some(name.id.into()), name: name.student })
        })
    };

    // Keyed by person and, for those known only by a file's name, by where that file is.
    let mut groups: BTreeMap<(Person, PathBuf), Vec<UploadEntry>> = BTreeMap::new();
    for entries in roots {
        let depth = wrappers(&entries, runs_any_file);
        for entry in entries {
            let key = on_platform(&entry).map(|person| (person, PathBuf::new()));
            groups.entry(key.unwrap_or_else(|| by_place(&entry, depth))).or_default().push(entry);
        }
    }
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    groups.keys().for_each(|(person, _)| *namesakes.entry(person.name.clone()).or_default() += 1);
    let submission = |((mut person, folder), files): ((Person, PathBuf), _)| {
        if namesakes[&person.name] > 1 {
            person.name = folder.join(&person.name).display().to_string();
        }
        Submission { person, files }
    };
    groups.into_iter().map(submission).collect()
}

/// Every file as a student, who is named after its path.
pub fn separate(roots: Vec<Vec<UploadEntry>>) -> Vec<Submission> {
    let alone = |entry: UploadEntry| Submission {
        person: Person { name: entry.path.clone(), id: None },
        files: vec![entry],
    };
    roots.into_iter().flatten().map(alone).collect()
}

/// The folder or the file at this depth is the student. Also gives the folder that it is in.
fn by_place(entry: &UploadEntry, depth: usize) -> (Person, PathBuf) {
    let (wrappers, own) = entry.parts.split_at(depth);
    let name = if own.len() > 1 { &own[0] } else { stem(&own[0]) };
    (Person { name: name.into(), id: None }, entry.root.join(PathBuf::from_iter(wrappers)))
}

/// How many folders only wrap the class: each is alone, and the last has several students in it.
fn wrappers(entries: &[UploadEntry], runs_any_file: bool) -> usize {
    let Some(first) = entries.first() else { return 0 };
    let is_shared = |&depth: &usize| {
        entries.iter().all(|it| it.parts.len() > depth + 1 && it.parts[depth] == first.parts[depth])
    };
    let depth = (0..).take_while(is_shared).count();
    let is_loose = |it: &UploadEntry| it.parts.len() == depth + 1;
    let is_main =
        |it: &UploadEntry| is_loose(it) && is_source(it.name()) && is_main_name(it.name());
    if runs_any_file && entries.iter().any(is_main) {
        return depth.saturating_sub(1);
    }
    let work = entries.iter().filter(|it| runs_any_file || !is_loose(it) || !is_source(it.name()));
    let students: BTreeSet<_> = work.map(|entry| stem(&entry.parts[depth])).collect();
    if students.len() > 1 { depth } else { depth.saturating_sub(1) }
}

/// Everything as one student's work, unless a platform's names say that it is not.
pub fn merge(submissions: Vec<Submission>) -> Result<Submission, Obstacle> {
    let mut known = submissions.iter().map(|it| &it.person).filter(|person| person.id.is_some());
    let person = match (known.next(), known.next(), &submissions[..]) {
        (Some(one), Some(other), _) => {
            let (one, other) = (&one.name, &other.name);
            return Err(format!(
                "these must be one student's files, not those of {one} and {other}"
            )
            .into());
        }
        (Some(person), ..) | (_, _, [Submission { person, .. }]) => person.clone(),
        _ => Person { name: "submission".into(), id: None },
    };
    Ok(Submission { person, files: submissions.into_iter().flat_map(|it| it.files).collect() })
}
