//! Heuristics that tell by their names which of a student's files could be the work.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::contents::Contents;
use super::file::{StudentFile, shared_folders};
use super::naming::{Naming, is_from_platform};
use super::submission::MAIN_NAMES;
use crate::input::extension::{FileKind, extension, is_source, kind, stem};
use crate::program::{Commands, SourceFile};

/// Words in the name of a program's output.
const OUTPUT_WORDS: &str = "output moves result transcript";
/// Words in the name of a file that comes with the assignment, or that may quote it.
const HANDOUT_WORDS: &str =
    "expected example sample reference handout instruction readme starter skeleton template stub";
/// Words in the name of a file that seldom has moves in it.
const UNLIKELY_WORDS: &str =
    "license makefile cmakelists requirements input note comment report writeup a.out link.html";
/// Source files that start no program, and what builds leave behind.
const BYPRODUCTS: [&str; 6] = ["h", "hpp", "o", "class", "pyc", "exe"];
/// Folders of other people's code.
const LIBRARIES: [&str; 3] = ["venv", "site-packages", "node_modules"];
/// The most files of one student that are read, and that are run.
const MAX_TRANSCRIPTS: usize = 200;
const MAX_PROGRAMS: usize = 20;

/// A file that could be the work.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub file: StudentFile,
    /// Whether its name says that it may not be the student's own.
    pub is_handout: bool,
    /// The lower, the likelier.
    pub rank: (usize, FileKind),
}

impl Candidate {
    /// A file that the teacher named.
    pub fn named(file: &StudentFile) -> Self {
        Self { file: file.clone(), is_handout: false, rank: (0, FileKind::Text) }
    }

    /// The first `shared` folders of its path are common to all of the student's files.
    fn ranked(file: &StudentFile, shared: usize, is_program: bool) -> Self {
        let name = file.original_name().to_lowercase();
        // A platform's folder has the student's name in it.
        let folders = file.folders()[shared..].iter().filter(|folder| !is_from_platform(folder));
        let path = folders.map(|folder| folder.to_lowercase() + "/").collect::<String>() + &name;
        let has_any = |words: &str, text: &str| words.split(' ').any(|word| text.contains(word));
        let mut is_handout = has_any(HANDOUT_WORDS, &path);
        let place = if is_program {
            is_handout |= name.starts_with("test") || stem(&name).ends_with("test");
            MAIN_NAMES.iter().position(|word| name.contains(word)).unwrap_or(MAIN_NAMES.len())
        } else if has_any(OUTPUT_WORDS, &name) || name.starts_with("out") {
            usize::from(kind(&name) == FileKind::Opaque)
        } else {
            1 + usize::from(has_any(UNLIKELY_WORDS, &name))
        };
        Self { file: file.clone(), is_handout, rank: (place, kind(&name)) }
    }
}

/// The files that have to be judged, the likeliest first, or why there is none. `name` is the one
/// that the teacher gave. With `commands`, the work is a program.
pub fn candidates(
    own: &[StudentFile],
    name: Option<&str>,
    commands: Option<&Commands>,
) -> Result<Vec<Candidate>, String> {
    if own.is_empty() {
        return Err("nothing was handed in".into());
    }
    let mut files = Vec::from_iter(own);
    prefer(&mut files, |it| !it.name().is_empty());
    let mut is_named = prefer(&mut files, |it| name.is_some_and(|name| it.is_called(name)));
    let last_attempt = files.iter().map(|file| &file.label.attempt).max();
    prefer(&mut files, |it| Some(&it.label.attempt) == last_attempt);
    // Blackboard adds a receipt to each attempt.
    prefer(&mut files, |it| it.label.naming != Naming::Blackboard || !it.label.original.is_empty());
    prefer(&mut files, |it| !it.parts.iter().any(|part| LIBRARIES.contains(&part.as_str())));
    if let Some(commands) = commands {
        let words = commands.inner_words();
        let sources =
            || words.iter().filter(|it| is_source(it)).map(|it| it.trim_start_matches("./"));
        is_named |= prefer(&mut files, |it| sources().any(|source| it.is_called(source)));
        if !is_named {
            keep_programs(&mut files, commands)?;
        }
    } else {
        prefer(&mut files, |it| !is_source(it.name()));
    }
    keep_last_versions(&mut files, is_named);

    let shared = shared_folders(own);
    let candidate = |file| match is_named {
        true => Candidate::named(file),
        false => Candidate::ranked(file, shared, commands.is_some()),
    };
    let mut all = Vec::from_iter(files.into_iter().map(candidate));
    all.sort_by_key(|it| (it.is_handout, it.rank, Reverse(it.file.label.upload)));
    if commands.is_some_and(|commands| !commands.takes_file()) {
        all.truncate(1);
    }
    let limit = if commands.is_some() { MAX_PROGRAMS } else { MAX_TRANSCRIPTS };
    if all.len() > limit {
        return Err(format!("over {limit} files could be the work: give `file` in the roster"));
    }
    Ok(all)
}

/// Whether the file is source code that may start a program, or a notebook.
pub fn is_code(name: &str) -> bool {
    let extension = extension(name);
    (is_source(name) && !BYPRODUCTS.contains(&extension.as_str())) || extension == "ipynb"
}

/// Keeps the files that pass the test, unless none does. Says whether any did.
fn prefer(files: &mut Vec<&StudentFile>, test: impl Fn(&StudentFile) -> bool) -> bool {
    let has_any = files.iter().any(|file| test(file));
    files.retain(|file| !has_any || test(file));
    has_any
}

/// Leaves out what was uploaded to Canvas again. `n-1.txt` may be another file than `n-2.txt`, so
/// such names are versions only if the name without a number is known.
fn keep_last_versions(files: &mut Vec<&StudentFile>, is_named: bool) {
    let names: BTreeSet<_> = files.iter().map(|file| file.original_name()).collect();
    let mut last = BTreeMap::new();
    for file in files.iter() {
        let upload = last.entry(file.name_before_renaming()).or_default();
        *upload = file.label.upload.max(*upload);
    }
    files.retain(|file| {
        let name = file.name_before_renaming();
        last[&name] == file.label.upload || !(is_named || names.contains(name.as_str()))
    });
}

/// Keeps the source files in the commands' language, and fails if there is none.
fn keep_programs(files: &mut Vec<&StudentFile>, commands: &Commands) -> Result<(), String> {
    let extensions = commands.extensions();
    let could_be_program = |file: &StudentFile| match extensions {
        Some(extensions) => extensions.contains(&extension(file.name()).as_str()),
        None if commands.is_auto() => SourceFile::is_runnable(file.name()),
        None if is_source(file.name()) => is_code(file.name()),
        None => kind(file.name()) == FileKind::Unknown && file.name().contains('.'),
    };
    if prefer(files, could_be_program) {
        prefer(files, |it| is_source(it.name()));
        return Ok(());
    }
    for file in files {
        // An archive that could not be opened may well hold the program.
        if let Contents::Unreadable(why) = &file.contents {
            return Err(why.clone());
        }
    }
    let kind = extensions.map_or("source".into(), |all| format!(".{}", all.join(" or .")));
    Err(format!("there is no {kind} file to run: for another language, give `run` in the roster"))
}
