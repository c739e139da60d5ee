//! Which of a student's files is the transcript. Only names and sizes count, never a verdict.

use std::cmp::Reverse;

use super::entry::UploadEntry;
use super::extension::{FileKind, is_source, kind};
use super::platform::CanvasName;

/// The name that the student gave the file, in lower case.
fn own_name(entry: &UploadEntry) -> String {
    let name = entry.name();
    let moodle = name.split_once("_assignsubmission_file_").map(|(_, original)| original);
    moodle.or(CanvasName::parse(name).map(|name| name.original)).unwrap_or(name).to_lowercase()
}

/// Whether `wanted` is the entry's path, the end of that, or the name that the student gave it.
pub fn is_called(entry: &UploadEntry, wanted: &str) -> bool {
    let (path, wanted) = (entry.path.to_lowercase(), wanted.to_lowercase());
    path.strip_suffix(&wanted).is_some_and(|front| {
        front.is_empty() || front.ends_with(['/', '\\']) || own_name(entry) == wanted
    })
}

/// How unlikely a file is to be the transcript. docs/grading.md states this order.
fn rank(entry: &UploadEntry, wanted: Option<&str>) -> impl Ord + use<> {
    let name = own_name(entry);
    let says = |words: &[&str]| words.iter().any(|word| name.contains(word));
    let is_output = says(&["output", "moves", "result", "transcript"]) || name.starts_with("out");
    let is_aside = says(&["readme", "license", "makefile", "cmakelists", "requirements", "input"])
        || ["a.out", "link.html"].contains(&name.as_str());
    (
        !wanted.is_some_and(|wanted| is_called(entry, wanted)),
        (is_aside && !is_output) || is_source(&name),
        entry.contents.size() == 0,
        !is_output || kind(&name) == FileKind::Opaque,
        kind(&name),
    )
}

/// Among equals, the latest upload to Canvas, or else the first by name.
pub fn pick(files: &[UploadEntry], wanted: Option<&str>) -> Option<UploadEntry> {
    let upload =
        |entry: &UploadEntry| CanvasName::parse(entry.name()).and_then(|name| name.file_id);
    files.iter().min_by_key(|&it| (rank(it, wanted), Reverse(upload(it)), &it.path)).cloned()
}

/// Whether another of the files is as likely to be the transcript as the chosen one.
pub fn is_tied(chosen: &UploadEntry, files: &[UploadEntry], wanted: Option<&str>) -> bool {
    let best = rank(chosen, wanted);
    files.iter().any(|other| other.path != chosen.path && rank(other, wanted) == best)
}
