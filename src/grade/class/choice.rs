//! Which of a student's files is the transcript, or the program. Only names and sizes count, never a verdict.

use std::cmp::Reverse;

use super::entry::UploadEntry;
use super::language;
use super::naming::Label;
use crate::input::extension::{FileKind, is_source, kind, stem};
use crate::program::Commands;

/// What the file that starts a program is usually called, the likeliest first.
const MAIN_NAMES: [&str; 4] = ["main", "hanoi", "tower", "solution"];
/// Source files that start no program, and what builds leave behind.
const BYPRODUCTS: [&str; 6] = ["h", "hpp", "o", "class", "pyc", "exe"];
/// Folders of other people's code.
const LIBRARIES: [&str; 3] = ["venv", "site-packages", "node_modules"];

/// What is looked for among a student's files.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    /// The name that the teacher gave.
    pub name: Option<&'a str>,
    /// The commands, if it is a program for them.
    pub commands: Option<&'a Commands>,
}

/// The name that the student gave the file, in lower case.
fn own_name(entry: &UploadEntry) -> String {
    entry.original_name().to_lowercase()
}

/// Whether the name is that of a program, and so hardly that of a student.
pub fn is_main_name(name: &str) -> bool {
    MAIN_NAMES.contains(&stem(name).to_lowercase().trim_end_matches('s'))
}

/// Whether `wanted` is the entry's path, the end of that, or the name that the student gave it.
pub fn is_called(entry: &UploadEntry, wanted: &str) -> bool {
    let (path, wanted) = (entry.path.to_lowercase(), wanted.to_lowercase());
    path.strip_suffix(&wanted).is_some_and(|front| front.is_empty() || front.ends_with(['/', '\\']))
        || own_name(entry) == wanted
        || entry.name_before_renaming().to_lowercase() == wanted
}

/// How unlikely a file is to be the transcript. docs/grading.md states this order.
fn transcript_rank(entry: &UploadEntry) -> impl Ord + use<> {
    let name = own_name(entry);
    let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_output = says(&["output", "moves", "result", "transcript"]) || name.starts_with("out");
    let is_aside = says(&["readme", "license", "makefile", "cmakelists", "requirements", "input"])
        || ["a.out", "link.html"].contains(&name.as_str());
    (
        (is_aside && !is_output) || is_source(&name),
        entry.contents.size() == 0,
        !is_output || kind(&name) == FileKind::Opaque,
        kind(&name),
    )
}

/// How unlikely it is to be the program. docs/running.md states this order.
fn program_rank(entry: &UploadEntry, commands: &Commands) -> impl Ord + use<> {
    let name = own_name(entry);
    (
        !is_named_by(entry, commands),
        !could_be_program(&name, commands),
        !is_source(&name),
        entry.contents.size() == 0,
        name.starts_with("test") || stem(&name).ends_with("test"),
        MAIN_NAMES.iter().position(|word| name.contains(word)).unwrap_or(MAIN_NAMES.len()),
    )
}

fn is_named_by(entry: &UploadEntry, commands: &Commands) -> bool {
    commands.words().any(|word| is_source(word) && is_called(entry, word.trim_start_matches("./")))
}

fn could_be_program(name: &str, commands: &Commands) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else { return false };
    match language::extensions(commands) {
        Some(extensions) => extensions.contains(&extension),
        None => {
            matches!(kind(name), FileKind::Source | FileKind::Unknown)
                && !BYPRODUCTS.contains(&extension)
        }
    }
}

impl Sought<'_> {
    fn is_named(self, entry: &UploadEntry) -> bool {
        self.name.is_some_and(|name| is_called(entry, name))
    }

    fn rank<'e>(self, entry: &'e UploadEntry) -> impl Ord + use<'e> {
        let as_program = self.commands.map(|commands| program_rank(entry, commands));
        let as_transcript = if as_program.is_none() { Some(transcript_rank(entry)) } else { None };
        let is_receipt = entry.label.as_ref().is_some_and(Label::is_receipt);
        let is_installed = entry.parts.iter().any(|part| LIBRARIES.contains(&part.as_str()));
        (
            !self.is_named(entry),
            Reverse(entry.attempt()),
            is_receipt,
            is_installed,
            as_program,
            as_transcript,
        )
    }

    /// The file, or why there is none. Among equals it is the latest upload to Canvas, or else the
    /// first by name.
    pub fn pick(self, files: &[UploadEntry]) -> Result<UploadEntry, String> {
        let best = files.iter().min_by_key(|&it| (self.rank(it), Reverse(it.upload()), &it.path));
        let best = best.ok_or("nothing was handed in")?;
        if let Some(commands) = self.commands
            && !self.is_named(best)
            && !is_named_by(best, commands)
            && !could_be_program(&own_name(best), commands)
        {
            let extensions = language::extensions(commands).map(|it| it.join(" or ."));
            let kind = extensions.map_or("source".into(), |extensions| format!(".{extensions}"));
            return Err(format!(
                "there is no {kind} file to run: for another language, give `run` in the roster"
            ));
        }
        Ok(best.clone())
    }

    /// Another of the files that is as likely as the chosen one.
    pub fn rival<'f>(
        self,
        chosen: &UploadEntry,
        files: &'f [UploadEntry],
    ) -> Option<&'f UploadEntry> {
        if self.commands.is_some_and(|commands| !commands.has("{file}")) {
            return None;
        }
        let chosen = files.iter().find(|file| file.path == chosen.path)?;
        let best = self.rank(chosen);
        files.iter().find(|other| other.path != chosen.path && self.rank(other) == best)
    }
}
