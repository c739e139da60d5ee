//! The folder of feedback on disk. It changes all at once or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use crate::cli::exit::Failure;
use crate::cli::interrupt::{Cleanup, uninterrupted};
use crate::cli::output::keep_permissions;
use crate::grade::export::{FeedbackFile, Ledger};

/// No file of feedback is larger.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// New feedback that waits in a hidden folder, inside the one that it is for.
pub struct Draft {
    folder: PathBuf,
    /// It has the new files and, while they are put in place, the old ones.
    hidden: TempDir,
    ledger: Mutex<Ledger>,
    /// It comes after `hidden`, which has to go first.
    _new_folders: NewFolders,
    _removal: Cleanup,
}

/// The folders that were made for a draft, the innermost first. They go again if they stay empty.
#[derive(Clone)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn remove(&self) {
        self.0.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.remove();
    }
}

/// A draft for which there is room.
pub struct Ready {
    draft: Draft,
    old: BTreeSet<String>,
    new: Vec<String>,
}

pub fn is_feedback(folder: &Path) -> bool {
    Ledger::is_feedback(|name| read(folder, name))
}

/// A link is never one of ours, wherever it leads.
fn read(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let (path, mut bytes) = (folder.join(name), Vec::new());
    if !fs::symlink_metadata(&path).ok()?.is_file() {
        return None;
    }
    File::open(path).ok()?.take(MAX_FILE_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

fn cannot_write(folder: &Path, why: io::Error) -> Failure {
    Failure::new(format_args!("cannot write to {}, so it is as it was: {why}", folder.display()))
}

impl Draft {
    pub fn new(folder: &Path) -> Result<Self, Failure> {
        let absent = folder.ancestors().take_while(|it| !it.exists()).map(PathBuf::from);
        let new_folders = NewFolders(absent.collect());
        let made = Cleanup::after(|| {
            fs::create_dir_all(folder)?;
            let hidden = TempDir::with_prefix_in(".hanoi-", folder)?;
            let path = hidden.path().to_owned();
            let new_folders = new_folders.clone();
            let remove = move || {
                let _ = fs::remove_dir_all(&path);
                new_folders.remove();
            };
            Ok((hidden, remove))
        });
        let (hidden, removal) = made.map_err(|why| cannot_write(folder, why))?;
        Ok(Self {
            folder: folder.into(),
            hidden,
            ledger: Mutex::default(),
            _removal: removal,
            _new_folders: new_folders,
        })
    }

    pub fn add(&self, file: &FeedbackFile) -> Result<(), Failure> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner).add(file);
        self.write(file)
    }

    fn write(&self, file: &FeedbackFile) -> Result<(), Failure> {
        let path = self.hidden.path().join(&file.name);
        let written = uninterrupted(|| fs::write(&path, &file.text))
            .and_then(|()| keep_permissions(&self.folder.join(&file.name), &path));
        written.map_err(|why| cannot_write(&self.folder, why))
    }

    /// Refuses if a file of the user's is in the way. So is any for which `is_output` holds.
    pub fn finish(self, is_output: impl Fn(&Path) -> bool) -> Result<Ready, Failure> {
        let ledger =
            std::mem::take(&mut *self.ledger.lock().unwrap_or_else(PoisonError::into_inner));
        self.write(&ledger.file())?;
        let entries = fs::read_dir(&self.folder).map_err(|why| cannot_write(&self.folder, why))?;
        let names: Vec<_> = entries.flatten().flat_map(|it| it.file_name().into_string()).collect();
        let old = Ledger::written(&names, |name| read(&self.folder, name));
        let new: Vec<_> =
            [Ledger::NAME].into_iter().chain(ledger.names()).map(String::from).collect();
        for name in new.iter().chain(&old) {
            let path = self.folder.join(name);
            let why = if is_output(&path) {
                "is a file of the feedback: choose another output"
            } else if !old.contains(name) && fs::symlink_metadata(&path).is_ok() {
                "was not written by hanoi, or has been changed since: move it, or choose another folder"
            } else {
                continue;
            };
            return Err(Failure::new(format_args!("{} {why}", path.display())));
        }
        Ok(Ready { draft: self, old, new })
    }
}

impl Ready {
    /// The old ledger leaves last and the new one comes first, so even after a power cut the one
    /// that is there lists the files that are.
    pub fn put_in_place(self) -> Result<(), Failure> {
        let (folder, hidden) = (&self.draft.folder, self.draft.hidden.path());
        let mut old = Vec::from_iter(&self.old);
        old.sort_by_key(|&name| name == Ledger::NAME);
        let out = old.iter().map(|name| (folder.join(name), hidden.join(format!("_{name}"))));
        let renames: Vec<_> =
            out.chain(self.new.iter().map(|name| (hidden.join(name), folder.join(name)))).collect();
        uninterrupted(|| rename_all(&renames)).map_err(|why| cannot_write(folder, why))
    }
}

/// If one fails, takes back those before it.
fn rename_all(renames: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in renames.iter().enumerate() {
        if let Err(why) = fs::rename(from, to) {
            renames[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from))?;
            return Err(why);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn renames_are_taken_back_if_one_fails() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        fs::write(path("page"), "old").unwrap();
        fs::write(path("draft"), "new").unwrap();
        let renames = [("page", "aside"), ("draft", "page"), ("absent", "index")];
        assert!(rename_all(&renames.map(|(from, to)| (path(from), path(to)))).is_err());
        assert_eq!(fs::read_to_string(path("page")).unwrap(), "old");
        assert!(!path("aside").exists());
    }
}
