//! Detects which platform named the files. That is decided for the whole batch, since one name can
//! look like a platform's by chance: `hanoi_3_1_moves.txt`.

mod canvas;
pub mod label;
mod platforms;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use self::label::Label;
pub use self::label::Naming;
use self::platforms::{PLATFORMS, parse};
use super::file::{StudentFile, shared_folders};

/// A file without a label, and what one platform could have named in its path.
struct UnlabelledFile<'a> {
    file: &'a mut StudentFile,
    upload: usize,
    /// How many folders all the files of that upload are in, and how many the name is in.
    top: usize,
    depth: usize,
    name: String,
}

impl UnlabelledFile<'_> {
    /// The folder that has the name in it.
    fn folder(&self) -> PathBuf {
        self.file.root.join(PathBuf::from_iter(&self.file.parts[..self.depth]))
    }

    /// The file or folder at the top of its upload that it belongs to.
    fn item(&self) -> (usize, &str) {
        (self.upload, &self.file.parts[self.top])
    }
}

/// Whether the name has the form of any platform's.
pub fn is_from_platform(name: &str) -> bool {
    PLATFORMS.into_iter().any(|platform| could_give(platform, name))
}

fn could_give(platform: Naming, name: &str) -> bool {
    parse(platform, &[name])[0].is_some()
}

/// Labels the files that a platform named. A `stated` naming is taken without any evidence.
/// `wanted` has the file names that the teacher asked for, in lower case.
pub fn label_files(uploads: &mut [Vec<StudentFile>], stated: Option<Naming>, wanted: &[String]) {
    for platform in PLATFORMS.into_iter().filter(|&it| stated.is_none_or(|stated| stated == it)) {
        let places = places(uploads, platform);
        let labels = parse(platform, &Vec::from_iter(places.iter().map(|it| it.name.as_str())));
        let items = BTreeSet::from_iter(places.iter().map(UnlabelledFile::item)).len();
        let mut found = Vec::from_iter(
            places.into_iter().zip(labels).filter_map(|(it, label)| Some((it, label?))),
        );
        if stated.is_none() {
            keep_downloads(&mut found);
        }
        // Canvas's names count only if they agree, and at least half of the class has them.
        if stated.is_none() && platform == Naming::Canvas {
            let doubted = canvas::doubted_ids(found.iter().map(|(_, label)| label), wanted);
            found.retain(|(_, label)| !doubted.contains(&label.person.id));
            if 2 * BTreeSet::from_iter(found.iter().map(|(it, _)| it.item())).len() < items {
                continue;
            }
        }
        found.into_iter().for_each(|(place, label)| place.file.label = label);
    }
    // Brightspace adds a list of the submissions.
    for files in uploads {
        if files.iter().any(|file| file.label.naming == Naming::Brightspace) {
            files.retain(|file| file.is_labelled() || file.name() != "index.html");
        }
    }
}

fn places(uploads: &mut [Vec<StudentFile>], platform: Naming) -> Vec<UnlabelledFile<'_>> {
    let mut places = Vec::new();
    for (upload, files) in uploads.iter_mut().enumerate() {
        let top = shared_folders(files);
        for file in files.iter_mut().filter(|file| !file.is_labelled()) {
            let (depth, name) = named_part(file, platform);
            places.push(UnlabelledFile { name: name.into(), file, upload, top, depth });
        }
    }
    places
}

/// The part of the file's path that this platform may have named, and its depth. That may be the
/// very folder that was given.
fn named_part(file: &StudentFile, platform: Naming) -> (usize, &str) {
    // The others name each file, and never a student's folder.
    if !matches!(platform, Naming::Moodle | Naming::Brightspace) {
        return (file.folders().len(), file.name());
    }
    let above = file.root.iter().filter_map(|part| part.to_str()).map(|part| (0, part));
    let within = file.parts.iter().map(String::as_str).enumerate();
    above.chain(within).find(|(_, part)| could_give(platform, part)).unwrap_or((0, ""))
}

/// Leaves out the names that may be in a student's own folder. Below the top, a download is known
/// by having people that no other folder has, and on Canvas several of them.
fn keep_downloads(found: &mut Vec<(UnlabelledFile, Label)>) {
    let mut folders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let mut people: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (place, Label { person, .. }) in &*found {
        folders.entry((place.upload, person.clone())).or_default().insert(place.folder());
        people.entry(place.folder()).or_default().insert(person.name.clone());
    }
    found.retain(|(place, label)| {
        let is_only_here = folders[&(place.upload, label.person.clone())].len() == 1;
        let has_enough = label.naming != Naming::Canvas || people[&place.folder()].len() > 1;
        place.depth <= place.top || (is_only_here && has_enough)
    });
}
