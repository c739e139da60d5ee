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

/// Who handed some files in, as the files' names say.
#[derive(Clone, Debug)]
pub struct Submitter {
    pub person: Person,
    /// Their name without the folder that tells namesakes apart.
    pub short_name: String,
    pub naming: Naming,
    pub trust: IdTrust,
}

/// All that one person handed in.
pub struct Submission {
    pub submitter: Submitter,
    pub files: Vec<StudentFile>,
}

impl Submission {
    fn new(person: Person, short_name: String, files: Vec<StudentFile>) -> Self {
        let labels = || files.iter().flat_map(|file| &file.label);
        let naming = labels().next().map_or(Naming::Plain, |label| label.naming);
        let trust = labels().map(|label| label.trust).min().unwrap_or(IdTrust::Sure);
        Self { submitter: Submitter { person, short_name, naming, trust }, files }
    }

    /// A single file, whose path stands for the student's name.
    pub fn of_file(file: StudentFile) -> Self {
        let mut submission =
            Self::new(Person::without_id(&file.path), file.parts.join("/"), vec![file]);
        submission.submitter.naming = Naming::Plain;
        submission
    }

    /// Everything as one student's work, unless a platform's names say that it is not.
    pub fn merge(all: Vec<Self>) -> Result<Self, String> {
        let mut known = all.iter().map(|it| &it.submitter).filter(|it| it.person.id.is_some());
        let submitter = match (known.next(), known.next(), &all[..]) {
            (Some(one), Some(other), _) => {
                let both = format!("{} and {}", one.person.name, other.person.name);
                return Err(format!("these must be one student's files, not those of {both}"));
            }
            (Some(submitter), ..) | (_, _, [Self { submitter, .. }]) => submitter.clone(),
            _ => Self::new(Person::without_id("submission"), "submission".into(), vec![]).submitter,
        };
        Ok(Self { submitter, files: all.into_iter().flat_map(|it| it.files).collect() })
    }
}

/// Groups each upload's files by student. `wanted` has the file names that the teacher asked for,
/// and `runs_files` says that a command will be given each student's source file.
pub fn group(
    uploads: Vec<Vec<StudentFile>>,
    wanted: &[String],
    runs_files: bool,
) -> Vec<Submission> {
    // Keyed by person and, for those known only by a file's name, by where that file is.
    let mut groups: BTreeMap<(Person, PathBuf), Vec<StudentFile>> = BTreeMap::new();
    for files in uploads {
        let depth = student_depth(&files, wanted, runs_files);
        for file in files {
            let (wrappers, own) = file.parts.split_at(depth);
            let key = if let Some(label) = &file.label {
                (label.person.clone(), PathBuf::new())
            } else {
                let name = if own.len() > 1 { &own[0] } else { stem(&own[0]) };
                (Person::without_id(name), file.root.join(PathBuf::from_iter(wrappers)))
            };
            groups.entry(key).or_default().push(file);
        }
    }
    let mut namesakes: BTreeMap<String, usize> = BTreeMap::new();
    groups.keys().for_each(|(person, _)| *namesakes.entry(person.name.clone()).or_default() += 1);
    let submission = |((mut person, folder), files): ((Person, PathBuf), _)| {
        let short_name = person.name.clone();
        if namesakes[&person.name] > 1 {
            person.name = path_text(folder.join(&person.name));
        }
        Submission::new(person, short_name, files)
    };
    groups.into_iter().map(submission).collect()
}

/// How many folders only wrap the class. The innermost folder that has all the files in it may be
/// the class, or else one student's.
fn student_depth(files: &[StudentFile], wanted: &[String], runs_files: bool) -> usize {
    let (depth, mut students) = (shared_folders(files), BTreeSet::new());
    for file in files {
        let is_loose = file.folders().len() == depth && file.label.is_none();
        let is_loose_source = is_loose && is_source(file.name());
        let is_main = MAIN_NAMES.contains(&stem(file.name()).to_lowercase().trim_end_matches('s'));
        // A name that every student gives their work is no student's name.
        if (is_loose && wanted.iter().any(|name| file.is_called(name)))
            || (is_loose_source && runs_files && is_main)
        {
            return depth.saturating_sub(1);
        } else if runs_files || !is_loose_source {
            students.insert(stem(&file.parts[depth]));
        }
    }
    if students.len() > 1 { depth } else { depth.saturating_sub(1) }
}
