//! Which platform named the files. That is decided for the whole batch, since one name can look
//! like a platform's by chance: `hanoi_3_1_moves.txt`.

mod blackboard;
mod brightspace;
mod canvas;
mod moodle;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::entry::{UploadEntry, shared_folders};
use super::label::{Label, Naming};

/// The platforms with the most distinctive names come first.
const PLATFORMS: [Naming; 5] =
    [Naming::Moodle, Naming::Blackboard, Naming::Brightspace, Naming::CanvasQuiz, Naming::Canvas];

/// A file whose path has a name that a platform could have given.
struct PlatformFile {
    /// Which upload it is in, and where among that one's entries.
    root: usize,
    index: usize,
    /// The folder that has that name in it.
    folder: PathBuf,
    /// Whether that is the folder of the whole class.
    is_at_top: bool,
    label: Label,
}

/// Whether the name has the form of any platform's.
pub fn is_from_platform(name: &str) -> bool {
    PLATFORMS.iter().any(|&naming| labels(naming, &[name]).iter().any(Option::is_some))
}

/// What each of a batch's names says, if this platform gave them.
fn labels(naming: Naming, names: &[&str]) -> Vec<Option<Label>> {
    match naming {
        Naming::Canvas => canvas::labels(names),
        Naming::CanvasQuiz => names.iter().copied().map(canvas::quiz_label).collect(),
        Naming::Moodle => names.iter().copied().map(moodle::label).collect(),
        Naming::Blackboard => blackboard::labels(names),
        Naming::Brightspace => brightspace::labels(names),
        Naming::Plain => vec![None; names.len()],
    }
}

/// Labels the entries that a platform named. `stated` leaves nothing to decide. `is_wanted` says
/// whether a student's name for a file is one that the teacher asked for.
pub fn label(
    roots: &mut [Vec<UploadEntry>],
    stated: Option<Naming>,
    is_wanted: &dyn Fn(&str) -> bool,
) {
    for naming in PLATFORMS {
        let found = match stated {
            Some(stated) if stated == naming => candidates(roots, naming),
            Some(_) => continue,
            None if naming == Naming::Canvas => {
                let mut found = in_downloads(candidates(roots, naming), naming);
                let doubted = canvas::doubted_ids(found.iter().map(|it| &it.label), is_wanted);
                found.retain(|it| !doubted.contains(&it.label.person.id));
                if is_half_of_class(&found, roots) { found } else { continue }
            }
            None => in_downloads(candidates(roots, naming), naming),
        };
        for PlatformFile { root, index, label, .. } in found {
            roots[root][index].label = Some(label);
        }
    }
    // Brightspace adds a list of the submissions.
    for entries in roots {
        if entries.iter().flat_map(|it| &it.label).any(|it| it.naming == Naming::Brightspace) {
            entries.retain(|entry| entry.label.is_some() || entry.name() != "index.html");
        }
    }
}

fn candidates(roots: &[Vec<UploadEntry>], naming: Naming) -> Vec<PlatformFile> {
    let (mut places, mut names) = (Vec::new(), Vec::new());
    for (root, entries) in roots.iter().enumerate() {
        let top = shared_folders(entries);
        for (index, entry) in entries.iter().enumerate().filter(|(_, it)| it.label.is_none()) {
            let (depth, name) = match naming {
                Naming::Moodle | Naming::Brightspace => named_part(entry, naming),
                _ => (entry.parts.len() - 1, entry.name()),
            };
            places.push((root, index, depth, depth <= top));
            names.push(name);
        }
    }
    let mut found = Vec::new();
    for ((root, index, depth, is_at_top), label) in places.into_iter().zip(labels(naming, &names)) {
        let Some(label) = label else { continue };
        let entry = &roots[root][index];
        let folder = entry.root.join(PathBuf::from_iter(&entry.parts[..depth]));
        found.push(PlatformFile { root, index, folder, is_at_top, label });
    }
    found
}

/// The first name on the way to the entry that could be this platform's, and its depth. That may be
/// the very folder that was given.
fn named_part(entry: &UploadEntry, naming: Naming) -> (usize, &str) {
    let above = entry.root.iter().filter_map(|part| part.to_str()).map(|part| (0, part));
    let within = entry.parts.iter().map(String::as_str).enumerate();
    above.chain(within).find(|(_, part)| labels(naming, &[part])[0].is_some()).unwrap_or((0, ""))
}

/// Leaves out the names that may be in a student's own folder. Below the top, a download is known
/// by having people that no other folder has, and on Canvas several of them.
fn in_downloads(mut found: Vec<PlatformFile>, naming: Naming) -> Vec<PlatformFile> {
    let mut folders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    let mut people: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for PlatformFile { root, folder, label, .. } in &found {
        folders.entry((*root, label.person.clone())).or_default().insert(folder.clone());
        people.entry(folder.clone()).or_default().insert(label.person.name.clone());
    }
    found.retain(|PlatformFile { root, folder, is_at_top, label, .. }| {
        let is_only_here = folders[&(*root, label.person.clone())].len() == 1;
        *is_at_top || (is_only_here && (naming != Naming::Canvas || people[folder].len() > 1))
    });
    found
}

/// Whether these are at least half of the files and folders that have no label yet.
fn is_half_of_class(found: &[PlatformFile], roots: &[Vec<UploadEntry>]) -> bool {
    let tops: Vec<_> = roots.iter().map(|entries| shared_folders(entries)).collect();
    let item = |root: usize, index: usize| (root, &roots[root][index].parts[tops[root]]);
    let named: BTreeSet<_> = found.iter().map(|it| item(it.root, it.index)).collect();
    let mut all = BTreeSet::new();
    for (root, entries) in roots.iter().enumerate() {
        let unlabelled = (0..entries.len()).filter(|&index| entries[index].label.is_none());
        all.extend(unlabelled.map(|index| item(root, index)));
    }
    2 * named.len() >= all.len()
}
