//! Writes the folder of feedback. It changes all at once or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempDir;

use crate::cli::exit::Failure;
use crate::cli::interrupt::{Cleanup, uninterrupted};
use crate::cli::output::{keep_permissions, resolved};
use crate::cli::progress::in_parallel;
use crate::grade::export::{Feedback, FeedbackFile, Ledger, title};
use crate::input::first_bytes;

/// No file of feedback is larger.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// New feedback that waits in a hidden folder, inside the one that it is for.
pub struct Draft {
    folder: PathBuf,
    /// It has the new files and, while they are put in place, the old ones.
    hidden: PathBuf,
    /// The renames that put it in place.
    renames: Vec<(PathBuf, PathBuf)>,
    /// They remove `hidden`, and then the folders that were made for it if those stay empty.
    _cleanups: [Cleanup; 2],
}

impl Draft {
    /// Writes everyone's files and the index. It refuses if a file of the user's is in the way, or
    /// one of the other `outputs`.
    pub fn write(
        folder: &Path,
        class: Vec<Feedback>,
        index: &FeedbackFile,
        outputs: &[PathBuf],
    ) -> Result<Self, Failure> {
        let mut draft = Self::empty(folder).map_err(|why| cannot_write(folder, why))?;
        let ledger = Mutex::new(Ledger::default());
        let add = |file: &FeedbackFile| {
            ledger.lock().unwrap_or_else(PoisonError::into_inner).add(file);
            draft.write_file(file)
        };
        let written = in_parallel(class, |feedback| {
            let files = feedback.files().map_err(|why| {
                let student = title(feedback.mark);
                Failure::new(format_args!("cannot read the work of {student} a second time: {why}"))
            });
            files?.iter().try_for_each(add)
        })?;
        written.into_iter().collect::<Result<(), _>>()?;
        add(index)?;
        let ledger = ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        draft.write_file(&ledger.file())?;

        let old = replaceable(folder).map_err(|why| cannot_write(folder, why))?;
        let new = Vec::from_iter([Ledger::NAME].into_iter().chain(ledger.names()));
        for name in new.iter().copied().chain(old.iter().map(String::as_str)) {
            let path = folder.join(name);
            let why = if !outputs.is_empty() && outputs.contains(&resolved(&path)) {
                "is a file of the feedback: choose another output"
            } else if !old.contains(name) && fs::symlink_metadata(&path).is_ok() {
                "was not written by hanoi, or has been changed since: move it, or choose another folder"
            } else {
                continue;
            };
            return Err(Failure::new(format_args!("{} {why}", path.display())));
        }
        // The old ledger leaves last and the new one comes first, so even after a power cut the one
        // that is there lists the files that are.
        let mut old = Vec::from_iter(old);
        old.sort_by_key(|name| name == Ledger::NAME);
        let out = old.iter().map(|name| (folder.join(name), draft.hidden.join(format!("_{name}"))));
        draft.renames =
            out.chain(new.iter().map(|it| (draft.hidden.join(it), folder.join(it)))).collect();
        Ok(draft)
    }

    pub fn put_in_place(self) -> Result<(), Failure> {
        uninterrupted(|| rename_all(&self.renames)).map_err(|why| cannot_write(&self.folder, why))
    }

    fn empty(folder: &Path) -> io::Result<Self> {
        let absent = folder.ancestors().take_while(|it| !it.exists());
        let absent = Vec::from_iter(absent.map(PathBuf::from));
        let remove = move || absent.iter().for_each(|folder| drop(fs::remove_dir(folder)));
        let ((), of_folders) = Cleanup::after(|| Ok(((), remove)))?;
        let (hidden, of_hidden) = Cleanup::after(|| {
            fs::create_dir_all(folder)?;
            let hidden = TempDir::with_prefix_in(".hanoi-", folder)?.keep();
            Ok((hidden.clone(), move || drop(fs::remove_dir_all(&hidden))))
        })?;
        let _cleanups = [of_hidden, of_folders];
        Ok(Self { folder: folder.into(), hidden, renames: Vec::new(), _cleanups })
    }

    fn write_file(&self, file: &FeedbackFile) -> Result<(), Failure> {
        let path = self.hidden.join(&file.name);
        let written = uninterrupted(|| fs::write(&path, &file.text))
            .and_then(|()| keep_permissions(&self.folder.join(&file.name), &path));
        written.map_err(|why| cannot_write(&self.folder, why))
    }
}

/// The folder's ledger, if it is a folder of feedback.
pub fn read_ledger(folder: &Path) -> Option<Ledger> {
    serde_json::from_slice(&read(folder, Ledger::NAME)?).ok()
}

/// The names of the files that were written to the folder and are unchanged.
fn replaceable(folder: &Path) -> io::Result<BTreeSet<String>> {
    let names = fs::read_dir(folder)?.flatten().flat_map(|it| it.file_name().into_string());
    let Some(ledger) = read_ledger(folder) else { return Ok(BTreeSet::new()) };
    let is_ours = |name: &String| name == Ledger::NAME || ledger.has(name, || read(folder, name));
    Ok(names.filter(is_ours).collect())
}

/// A link is never one of ours, wherever it leads.
fn read(folder: &Path, name: &str) -> Option<Vec<u8>> {
    let path = folder.join(name);
    fs::symlink_metadata(&path).ok().filter(fs::Metadata::is_file)?;
    first_bytes(File::open(path).ok()?, MAX_FILE_BYTES).ok()
}

fn cannot_write(folder: &Path, why: io::Error) -> Failure {
    Failure::new(format_args!("cannot write to {}, so it is as it was: {why}", folder.display()))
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
