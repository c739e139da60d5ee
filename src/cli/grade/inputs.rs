//! Finds the submissions on disk. A file is opened only when it is to be checked.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::feedback::read_ledger;
use crate::cli::output::resolved;
use crate::grade::class::{SheetKind, Upload};

/// The files and folders that grading reads.
pub struct Inputs {
    /// The roster and the gradebook. They may lie among the submissions, and are nobody's work.
    sheets: Vec<PathBuf>,
    /// Where this run's feedback goes.
    feedback: Option<PathBuf>,
    /// All that has been found so far. No output may replace any of it.
    pub paths: Vec<PathBuf>,
    /// The folders of earlier feedback that lie among the submissions.
    pub skipped: Vec<PathBuf>,
}

impl Inputs {
    pub fn new<'a>(sheets: impl Iterator<Item = &'a Path>, feedback: Option<&Path>) -> Self {
        let sheets: Vec<_> = sheets.flat_map(fs::canonicalize).collect();
        Self {
            paths: sheets.clone(),
            sheets,
            feedback: feedback.map(resolved),
            skipped: Vec::new(),
        }
    }

    /// What a path on the command line holds.
    pub fn upload(&mut self, path: &Path) -> io::Result<Upload> {
        let about = fs::metadata(path)?;
        let upload = if about.is_dir() {
            self.folder(path, path)?
        } else {
            self.file(path, path, about.len())
        };
        Ok(upload.unwrap_or_else(|| Upload::folder(path, [])))
    }

    /// Whether the path is that of a roster or a gradebook that no flag names.
    pub fn is_stray_sheet(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
            && !self.sheets.contains(&resolved(path))
            && path.is_file()
            && File::open(path).ok().and_then(SheetKind::of).is_some()
    }

    /// The file at this path, if there is one.
    pub fn regular_file(&mut self, path: &Path) -> Option<Upload> {
        let about = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        self.file(path, path, about.len())
    }

    /// The file at `path`, to be called `name`, unless it is a sheet.
    fn file(&mut self, path: &Path, name: &Path, size: u64) -> Option<Upload> {
        if !self.sheets.is_empty() && self.sheets.contains(&resolved(path)) {
            return None;
        }
        let path = path.to_owned();
        self.paths.push(path.clone());
        Some(Upload::lazy_file(name, size, move || File::open(&path)))
    }

    /// The folder at `path`, to be called `name`, unless it is feedback or holds only sheets.
    fn folder(&mut self, path: &Path, name: &Path) -> io::Result<Option<Upload>> {
        let is_output = self.feedback.as_ref().is_some_and(|feedback| *feedback == resolved(path));
        if read_ledger(path).is_some() || (is_output && fs::read_dir(path)?.next().is_none()) {
            self.skipped.extend((!is_output).then(|| path.into()));
            return Ok(None);
        }
        self.paths.push(path.into());
        let (mut inside, mut is_empty) = (Vec::new(), true);
        for child in fs::read_dir(path)? {
            let child = child?;
            let name = PathBuf::from(child.file_name());
            if !Upload::is_ignored(&name.to_string_lossy()) {
                is_empty = false;
                match self.child(&child, &name) {
                    Ok(found) => inside.extend(found),
                    Err(why) => inside.push(Upload::unreadable(name, why.to_string())),
                }
            }
        }
        Ok((is_empty || !inside.is_empty()).then(|| Upload::folder(name, inside)))
    }

    fn child(&mut self, child: &fs::DirEntry, name: &Path) -> io::Result<Option<Upload>> {
        let about = child.metadata()?;
        if about.is_file() {
            Ok(self.file(&child.path(), name, about.len()))
        } else if about.is_dir() {
            self.folder(&child.path(), name)
        } else {
            // A link could point at somebody else's answer, and a pipe could wait for ever.
            Err(io::Error::other("this is a link or a device: give its own path to have it read"))
        }
    }
}
