//! Which of a student's files could be the transcript, or the program, to judge by their names.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::entry::{UploadEntry, shared_folders};
use super::label::Label;
use super::naming::is_from_platform;
use crate::input::extension::{FileKind, is_source, kind, stem};
use crate::program::{Commands, SourceFile};

/// What the file that starts a program is usually called, the likeliest first.
const MAIN_NAMES: [&str; 4] = ["main", "hanoi", "tower", "solution"];
const OUTPUT_NAMES: [&str; 4] = ["output", "moves", "result", "transcript"];
/// What files are called that come with the assignment, or that may quote it.
const HANDOUT_NAMES: [&str; 11] = [
    "expected",
    "example",
    "sample",
    "reference",
    "handout",
    "instruction",
    "readme",
    "starter",
    "skeleton",
    "template",
    "stub",
];
/// What files are called that seldom have moves in them.
const SIDE_NAMES: [&str; 11] = [
    "license",
    "makefile",
    "cmakelists",
    "requirements",
    "input",
    "note",
    "comment",
    "report",
    "writeup",
    "a.out",
    "link.html",
];
/// Source files that start no program, and what builds leave behind.
const BYPRODUCTS: [&str; 6] = ["h", "hpp", "o", "class", "pyc", "exe"];
/// Folders of other people's code.
const LIBRARIES: [&str; 3] = ["venv", "site-packages", "node_modules"];
/// The most files of one student that are read, and that are run.
const MAX_TRANSCRIPTS: usize = 200;
const MAX_PROGRAMS: usize = 20;

/// What is looked for among a student's files.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    /// The name that the teacher gave.
    pub name: Option<&'a str>,
    /// The commands, if it is a program for them.
    pub commands: Option<&'a Commands>,
}

/// A file that could be the work.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub entry: UploadEntry,
    /// Whether its name says that it may not be the student's own.
    pub is_handout: bool,
    /// The lower, the likelier.
    pub rank: (usize, FileKind),
}

impl Candidate {
    /// A file that the teacher named.
    pub fn named(entry: UploadEntry) -> Self {
        Self { entry, is_handout: false, rank: (0, FileKind::Text) }
    }
}

/// Whether the name is that of a program, and so hardly that of a student.
pub fn is_main_name(name: &str) -> bool {
    MAIN_NAMES.contains(&stem(name).to_lowercase().trim_end_matches('s'))
}

/// Whether `wanted` is the entry's path, the end of that, or the name that the student gave it.
pub fn is_called(entry: &UploadEntry, wanted: &str) -> bool {
    let [path, wanted] = [&entry.path, wanted].map(|it| it.to_lowercase().replace('\\', "/"));
    path.strip_suffix(&wanted).is_some_and(|front| front.is_empty() || front.ends_with('/'))
        || entry.original_name().to_lowercase() == wanted
        || entry.name_before_renaming().to_lowercase() == wanted
}

/// The shortest name that tells a file from the student's others.
pub fn distinct_name(file: &UploadEntry, own: &[UploadEntry]) -> String {
    let endings = (0..file.parts.len()).rev().map(|from| file.parts[from..].join("/"));
    let mut names = [file.original_name().to_owned()].into_iter().chain(endings);
    let is_distinct =
        |name: &String| !own.iter().any(|it| it.path != file.path && is_called(it, name));
    names.find(is_distinct).unwrap_or_else(|| file.parts.join("/"))
}

/// Whether the file is source code that may start a program, or a notebook.
pub fn is_code(name: &str) -> bool {
    let extension = extension(name);
    (is_source(name) && !BYPRODUCTS.contains(&extension.as_str())) || extension == "ipynb"
}

/// In lower case. It is empty if there is none.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase()
}

fn is_named_by(entry: &UploadEntry, words: &[String]) -> bool {
    words.iter().any(|word| is_source(word) && is_called(entry, word.trim_start_matches("./")))
}

/// Keeps the files that pass the test, unless none does. Says whether any did.
fn prefer(files: &mut Vec<&UploadEntry>, test: impl Fn(&UploadEntry) -> bool) -> bool {
    let has_any = files.iter().any(|file| test(file));
    files.retain(|file| !has_any || test(file));
    has_any
}

/// Leaves out what was uploaded to Canvas again. `n-1.txt` may be another file than `n-2.txt`, so
/// such names are versions only if the name without a number is known.
fn keep_last_versions(files: &mut Vec<&UploadEntry>, is_named: bool) {
    let names: BTreeSet<_> = files.iter().map(|file| file.original_name()).collect();
    let mut last = BTreeMap::new();
    for file in files.iter() {
        let upload = last.entry(file.name_before_renaming()).or_default();
        *upload = file.upload().max(*upload);
    }
    files.retain(|file| {
        let name = file.name_before_renaming();
        last[&name] == file.upload() || !(is_named || names.contains(name.as_str()))
    });
}

impl Sought<'_> {
    /// The files that have to be judged, the likeliest first, or why there is none.
    pub fn candidates(self, own: &[UploadEntry]) -> Result<Vec<Candidate>, String> {
        if own.is_empty() {
            return Err("nothing was handed in".into());
        }
        let mut files = Vec::from_iter(own);
        prefer(&mut files, |it| !it.name().is_empty());
        let mut is_named =
            prefer(&mut files, |it| self.name.is_some_and(|name| is_called(it, name)));
        let last_attempt = files.iter().map(|file| file.attempt()).max().flatten();
        prefer(&mut files, |it| it.attempt() == last_attempt);
        prefer(&mut files, |it| !it.label.as_ref().is_some_and(Label::is_receipt));
        prefer(&mut files, |it| !it.parts.iter().any(|part| LIBRARIES.contains(&part.as_str())));
        if let Some(commands) = self.commands {
            let words = commands.inner_words();
            is_named |= prefer(&mut files, |it| is_named_by(it, &words));
            if !is_named {
                keep_programs(&mut files, commands)?;
            }
        } else {
            prefer(&mut files, |it| !is_source(it.name()));
        }
        keep_last_versions(&mut files, is_named);

        let shared = shared_folders(own);
        let candidate = |file: &UploadEntry| {
            if is_named { Candidate::named(file.clone()) } else { self.candidate(file, shared) }
        };
        let mut all = Vec::from_iter(files.into_iter().map(candidate));
        all.sort_by_key(|it| (it.is_handout, it.rank, Reverse(it.entry.upload())));
        if self.commands.is_some_and(|commands| !commands.takes_file()) {
            all.truncate(1);
        }
        let limit = if self.commands.is_some() { MAX_PROGRAMS } else { MAX_TRANSCRIPTS };
        if all.len() > limit {
            return Err(format!("over {limit} files could be the work: give `file` in the roster"));
        }
        Ok(all)
    }

    /// The first `shared` folders of its path are common to all of the student's files.
    fn candidate(self, entry: &UploadEntry, shared: usize) -> Candidate {
        let name = entry.original_name().to_lowercase();
        let folders = entry.parts[shared..entry.parts.len() - 1].iter();
        // A platform's folder has the student's name in it.
        let folders = folders.filter(|folder| !is_from_platform(folder));
        let path = folders.map(|folder| folder.to_lowercase() + "/").collect::<String>() + &name;
        let has_any = |words: &[&str], text: &str| words.iter().any(|word| text.contains(word));
        let mut is_handout = has_any(&HANDOUT_NAMES, &path);
        let place = if self.commands.is_some() {
            is_handout |= name.starts_with("test") || stem(&name).ends_with("test");
            MAIN_NAMES.iter().position(|word| name.contains(word)).unwrap_or(MAIN_NAMES.len())
        } else if has_any(&OUTPUT_NAMES, &name) || name.starts_with("out") {
            usize::from(kind(&name) == FileKind::Opaque)
        } else {
            1 + usize::from(has_any(&SIDE_NAMES, &name))
        };
        Candidate { entry: entry.clone(), is_handout, rank: (place, kind(&name)) }
    }
}

/// Keeps the source files in the commands' language, and fails if there is none.
fn keep_programs(files: &mut Vec<&UploadEntry>, commands: &Commands) -> Result<(), String> {
    let extensions = commands.extensions();
    let could_be_program = |file: &UploadEntry| match extensions {
        Some(extensions) => extensions.contains(&extension(file.name()).as_str()),
        None if commands.is_auto() => SourceFile::is_runnable(file.name()),
        None if is_source(file.name()) => is_code(file.name()),
        None => kind(file.name()) == FileKind::Unknown && file.name().contains('.'),
    };
    if prefer(files, could_be_program) {
        prefer(files, |it| is_source(it.name()));
        return Ok(());
    }
    // An archive that could not be opened may well hold the program.
    if let Some(why) = files.iter().find_map(|file| file.contents.why_unreadable()) {
        return Err(why.into());
    }
    let kind = extensions.map_or("source".into(), |all| format!(".{}", all.join(" or .")));
    Err(format!("there is no {kind} file to run: for another language, give `run` in the roster"))
}
