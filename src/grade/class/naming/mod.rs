//! Detects which platform named the files. That is decided for the whole batch, since one name can
//! look like a platform's by chance: `hanoi_3_1_moves.txt`.

mod canvas;
pub mod label;
mod platforms;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use self::label::Label;
pub use self::label::Naming;
use self::platforms::{PLATFORMS, Platform};
use super::file::{StudentFile, shared_folders};

/// A file whose path has a name that a platform could have given.
struct Match {
    /// Which upload it is in, and where among that one's files.
    upload: usize,
    index: usize,
    /// The folder that has that name in it.
    folder: PathBuf,
    /// Whether that is the folder of the whole class.
    is_at_top: bool,
    label: Label,
}

/// Whether the name has the form of any platform's.
pub fn is_from_platform(name: &str) -> bool {
    PLATFORMS.iter().any(|platform| platform.could_give(name))
}

/// Labels the files that a platform named. A `stated` naming is taken without any evidence.
/// `wanted` has the file names that the teacher asked for, in lower case.
pub fn label_files(uploads: &mut [Vec<StudentFile>], stated: Option<Naming>, wanted: &[String]) {
    for platform in PLATFORMS.iter().filter(|it| stated.is_none_or(|stated| stated == it.naming)) {
        let mut found = matches(uploads, platform);
        if stated.is_none() {
            keep_downloads(&mut found);
        }
        if stated.is_none() && platform.naming == Naming::Canvas {
            let doubted = canvas::doubted_ids(found.iter().map(|it| &it.label), wanted);
            found.retain(|it| !doubted.contains(&it.label.person.id));
            if !is_half_of_class(&found, uploads) {
                continue;
            }
        }
        found.into_iter().for_each(|it| uploads[it.upload][it.index].label = Some(it.label));
    }
    // Brightspace adds a list of the submissions.
    for files in uploads {
        if files.iter().flat_map(|it| &it.label).any(|it| it.naming == Naming::Brightspace) {
            files.retain(|file| file.label.is_some() || file.name() != "index.html");
        }
    }
}

fn matches(uploads: &[Vec<StudentFile>], platform: &Platform) -> Vec<Match> {
    let (mut places, mut names) = (Vec::new(), Vec::new());
    for (upload, files) in uploads.iter().enumerate() {
        let top = shared_folders(files);
        for (index, file) in files.iter().enumerate().filter(|(_, it)| it.label.is_none()) {
            let (depth, name) = named_part(file, platform);
            places.push((upload, index, depth, depth <= top));
            names.push(name);
        }
    }
    let found = |((upload, index, depth, is_at_top), label): ((usize, usize, _, _), Option<_>)| {
        let (file, label) = (&uploads[upload][index], label?);
        let folder = file.root.join(PathBuf::from_iter(&file.parts[..depth]));
        Some(Match { upload, index, folder, is_at_top, label })
    };
    places.into_iter().zip((platform.parse)(&names)).filter_map(found).collect()
}

/// The part of the file's path that this platform may have named, and its depth. That may be the
/// very folder that was given.
fn named_part<'a>(file: &'a StudentFile, platform: &Platform) -> (usize, &'a str) {
    if !platform.names_folders {
        return (file.folders().len(), file.name());
    }
    let above = file.root.iter().filter_map(|part| part.to_str()).map(|part| (0, part));
    let within = file.parts.iter().map(String::as_str).enumerate();
    above.chain(within).find(|(_, part)| platform.could_give(part)).unwrap_or((0, ""))
}

/// Leaves out the names that may be in a student's own folder. Below the top, a download is known
/// by having people that no other folder has, and on Canvas several of them.
fn keep_downloads(found: &mut Vec<Match>) {
    let mut folders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let mut people: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for Match { upload, folder, label, .. } in &*found {
        folders.entry((*upload, label.person.clone())).or_default().insert(folder.clone());
        people.entry(folder.clone()).or_default().insert(label.person.name.clone());
    }
    found.retain(|Match { upload, folder, is_at_top, label, .. }| {
        let is_only_here = folders[&(*upload, label.person.clone())].len() == 1;
        *is_at_top || (is_only_here && (label.naming != Naming::Canvas || people[folder].len() > 1))
    });
}

/// Whether these are at least half of the files and folders that have no label yet.
fn is_half_of_class(found: &[Match], uploads: &[Vec<StudentFile>]) -> bool {
    let tops: Vec<_> = uploads.iter().map(|files| shared_folders(files)).collect();
    let item = |upload: usize, index: usize| (upload, &uploads[upload][index].parts[tops[upload]]);
    let named: BTreeSet<_> = found.iter().map(|it| item(it.upload, it.index)).collect();
    let mut all = BTreeSet::new();
    for (upload, files) in uploads.iter().enumerate() {
        let unlabelled = (0..files.len()).filter(|&index| files[index].label.is_none());
        all.extend(unlabelled.map(|index| item(upload, index)));
    }
    2 * named.len() >= all.len()
}
