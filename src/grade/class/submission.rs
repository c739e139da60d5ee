//! Groups files by student, going by a platform's names or else by folders.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::file::{StudentFile, path_text, shared_folders};
use super::naming::Naming;
use super::person::{IdTrust, Person};
use crate::input::extension::{is_source, stem};

/// What the file that starts a program is usually called, the likeliest first.
pub const MAIN_NAMES: [&str; 4] = ["main", "hanoi", "tower", "solution"];

/// Which files are one student's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// Those that a platform's names, a folder or a common name hold together.
    #[default]
    ByName,
    /// Each file alone.
    EachFile,
    /// All of them.
    AllFiles,
}

/// All that one person handed in, and who they are as far as the files' names say.
#[derive(Debug, Default)]
pub struct Submission {
    pub person: Person,
    /// Their name without the folder that tells namesakes apart.
    pub short_name: String,
    pub naming: Naming,
    pub trust: IdTrust,
    pub files: Vec<StudentFile>,
}

impl Submission {
    /// A single file, whose path stands for the student's name.
    pub fn of_file(file: StudentFile) -> Self {
        let (person, short_name) = (Person::new(&file.path, None), file.parts.join("/"));
        Self { person, short_name, files: vec![file], ..Self::default() }
    }

    /// Everything as one student's work, unless a platform's names say that it is not.
    pub fn merge(mut all: Vec<Self>) -> Result<Self, String> {
        let files = all.iter_mut().flat_map(|it| it.files.drain(..)).collect();
        if all.len() > 1 {
            all.retain(|it| it.person.id.is_some());
        }
        if let [one, other, ..] = &all[..] {
            let both = format!("{} and {}", one.person.name, other.person.name);
            return Err(format!("these must be one student's files, not those of {both}"));
        }
        let person = Person::new("submission", None);
        let unnamed = Self { short_name: person.name.clone(), person, ..Self::default() };
        Ok(Self { files, ..all.pop().unwrap_or(unnamed) })
    }
}

/// Groups each upload's files by student. `wanted` has the file names that the teacher asked for,
/// and `is_run` says that a command will be given each student's source file.
pub fn group(uploads: Vec<Vec<StudentFile>>, wanted: &[String], is_run: bool) -> Vec<Submission> {
    // Keyed by person and, for those known only by a file's name, by where that file is.
    let mut groups: BTreeMap<(Person, PathBuf), Vec<StudentFile>> = BTreeMap::new();
    for files in uploads {
        let depth = student_depth(&files, wanted, is_run);
        for file in files {
            let (wrappers, own) = file.parts.split_at(depth);
            let key = if file.is_labelled() {
                (file.label.person.clone(), PathBuf::new())
            } else {
                let name = if own.len() > 1 { &own[0] } else { stem(&own[0]) };
                (Person::new(name, None), file.root.join(PathBuf::from_iter(wrappers)))
            };
            groups.entry(key).or_default().push(file);
        }
    }
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    groups.keys().for_each(|(person, _)| *namesakes.entry(person.name.clone()).or_default() += 1);
    let submission = |((mut person, folder), files): ((Person, PathBuf), Vec<StudentFile>)| {
        let short_name = person.name.clone();
        if namesakes[&person.name] > 1 {
            person.name = path_text(folder.join(&person.name));
        }
        let trust = files.iter().map(|file| file.label.trust).min().unwrap_or_default();
        let naming = files.iter().map(|file| file.label.naming).min().unwrap_or_default();
        Submission { person, short_name, naming, trust, files }
    };
    groups.into_iter().map(submission).collect()
}

/// How many folders only wrap the class. The innermost folder that has all the files in it may be
/// the class, or else one student's.
fn student_depth(files: &[StudentFile], wanted: &[String], is_run: bool) -> usize {
    let (depth, mut students) = (shared_folders(files), BTreeSet::new());
    for file in files {
        let is_loose = file.folders().len() == depth && !file.is_labelled();
        let is_loose_source = is_loose && is_source(file.name());
        let is_main = MAIN_NAMES.contains(&stem(file.name()).to_lowercase().trim_end_matches('s'));
        // A name that every student gives their work is no student's name.
        if (is_loose && wanted.iter().any(|name| file.is_called(name)))
            || (is_loose_source && is_run && is_main)
        {
            return depth.saturating_sub(1);
        } else if is_run || !is_loose_source {
            students.insert(stem(&file.parts[depth]));
        }
    }
    if students.len() > 1 { depth } else { depth.saturating_sub(1) }
}
