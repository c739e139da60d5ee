//! Finds the student that a file belongs to, from its name or else from its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::entry::{UploadEntry, shared_folders, spelled};
use super::label::{IdTrust, Naming, Submitter};
use super::people::Person;
use crate::input::extension::stem;
use crate::remedy::Obstacle;

/// All that one person handed in.
pub struct Submission {
    pub submitter: Submitter,
    pub files: Vec<UploadEntry>,
}

/// What a loose file's name says about its folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LooseFile {
    /// It may be a student's name, and the folder the class.
    MayBeStudent,
    /// It is what everyone calls their work, so the folder is one student's.
    IsEveryones,
    Nothing,
}

impl Submission {
    fn new(person: Person, short_name: String, files: Vec<UploadEntry>) -> Self {
        let labels = || files.iter().flat_map(|file| &file.label);
        let naming = labels().next().map_or(Naming::Plain, |label| label.naming);
        let trust = labels().map(|label| label.trust).min().unwrap_or(IdTrust::Sure);
        Self { submitter: Submitter { person, short_name, naming, trust }, files }
    }
}

/// Sorts the entries of each path that was given by student.
pub fn group(
    roots: Vec<Vec<UploadEntry>>,
    loose: &dyn Fn(&UploadEntry) -> LooseFile,
) -> Vec<Submission> {
    // Keyed by person and, for those known only by a file's name, by where that file is.
    let mut groups: BTreeMap<(Person, PathBuf), Vec<UploadEntry>> = BTreeMap::new();
    for entries in roots {
        let depth = wrappers(&entries, loose);
        for entry in entries {
            let key = match &entry.label {
                Some(label) => (label.person.clone(), PathBuf::new()),
                None => by_place(&entry, depth),
            };
            groups.entry(key).or_default().push(entry);
        }
    }
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    groups.keys().for_each(|(person, _)| *namesakes.entry(person.name.clone()).or_default() += 1);
    let submission = |((mut person, folder), files): ((Person, PathBuf), _)| {
        let short_name = person.name.clone();
        if namesakes[&person.name] > 1 {
            person.name = spelled(folder.join(&person.name));
        }
        Submission::new(person, short_name, files)
    };
    groups.into_iter().map(submission).collect()
}

/// Every file as a student, who is named after its path.
pub fn separate(roots: Vec<Vec<UploadEntry>>) -> Vec<Submission> {
    let alone = |entry: UploadEntry| {
        let person = Person { name: entry.path.clone(), id: None };
        let mut submission = Submission::new(person, entry.parts.join("/"), vec![entry]);
        submission.submitter.naming = Naming::Plain;
        submission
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
fn wrappers(entries: &[UploadEntry], loose: &dyn Fn(&UploadEntry) -> LooseFile) -> usize {
    let depth = shared_folders(entries);
    let mut students = BTreeSet::new();
    for entry in entries {
        let is_loose = entry.parts.len() == depth + 1;
        let kind = if is_loose { loose(entry) } else { LooseFile::MayBeStudent };
        if kind == LooseFile::IsEveryones {
            return depth.saturating_sub(1);
        }
        if kind == LooseFile::MayBeStudent {
            students.insert(stem(&entry.parts[depth]));
        }
    }
    if students.len() > 1 { depth } else { depth.saturating_sub(1) }
}

/// Everything as one student's work, unless a platform's names say that it is not.
pub fn merge(submissions: Vec<Submission>) -> Result<Submission, Obstacle> {
    let submitters = submissions.iter().map(|it| &it.submitter);
    let mut known = submitters.filter(|submitter| submitter.person.id.is_some());
    let submitter = match (known.next(), known.next(), &submissions[..]) {
        (Some(one), Some(other), _) => {
            let (one, other) = (&one.person.name, &other.person.name);
            let cause =
                format!("these must be one student's files, not those of {one} and {other}");
            return Err(cause.into());
        }
        (Some(submitter), ..) | (_, _, [Submission { submitter, .. }]) => submitter.clone(),
        _ => Submitter::unnamed(),
    };
    Ok(Submission { submitter, files: submissions.into_iter().flat_map(|it| it.files).collect() })
}
