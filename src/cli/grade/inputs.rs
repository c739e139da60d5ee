//! Finds the submissions on disk. A file is opened only when it is to be checked.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::feedback::read_ledger;
use crate::cli::output::resolved;
use crate::grade::class::{SheetKind, Upload, is_ignored};

/// A link could point at somebody else's answer, and a pipe could wait for ever.
const NOT_FOLLOWED: &str = "this is a link or a device: give its own path to have it read";

/// The files and folders that grading reads.
#[derive(Default)]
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
    pub fn new<'a>(sheets: impl Iterator<Item = &'a PathBuf>, feedback: Option<&Path>) -> Self {
        let sheets: Vec<_> = sheets.flat_map(fs::canonicalize).collect();
        Self { paths: sheets.clone(), sheets, feedback: feedback.map(resolved), ..Self::default() }
    }

    /// What a path that the user named holds.
    pub fn upload(&mut self, path: &Path) -> io::Result<Upload> {
        Ok(self.find(path, path, fs::metadata(path)?)?.unwrap_or(Upload::folder(path, [])))
    }

    /// Whether the path is that of a roster or a gradebook that no flag names.
    pub fn is_stray_sheet(&self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv"))
            && !self.sheets.contains(&resolved(path))
            && path.is_file()
            && File::open(path).ok().and_then(SheetKind::of).is_some()
    }

    /// The file or folder at `path`, to be called `name`, unless it is only sheets or feedback.
    fn find(&mut self, path: &Path, name: &Path, about: Metadata) -> io::Result<Option<Upload>> {
        if about.is_dir() {
            return self.folder(path, name);
        } else if !self.sheets.is_empty() && self.sheets.contains(&resolved(path)) {
            return Ok(None);
        }
        let path = self.paths.push_mut(path.into()).clone();
        Ok(Some(Upload::lazy_file(name, about.len(), move || File::open(&path))))
    }

    fn folder(&mut self, path: &Path, name: &Path) -> io::Result<Option<Upload>> {
        let is_output = self.feedback.as_ref().is_some_and(|feedback| *feedback == resolved(path));
        if read_ledger(path).is_some() || (is_output && fs::read_dir(path)?.next().is_none()) {
            self.skipped.extend((!is_output).then(|| path.into()));
            return Ok(None);
        }
        self.paths.push(path.into());
        let mut children = fs::read_dir(path)?.collect::<io::Result<Vec<_>>>()?;
        children.retain(|child| !is_ignored(&child.file_name().to_string_lossy()));
        let mut inside = Vec::new();
        for child in &children {
            let name = PathBuf::from(child.file_name());
            let found =
                child.metadata().and_then(|about| match about.is_file() || about.is_dir() {
                    true => self.find(&child.path(), &name, about),
                    false => Err(io::Error::other(NOT_FOLLOWED)),
                });
            inside.extend(
                found.unwrap_or_else(|why| Some(Upload::unreadable(name, why.to_string()))),
            );
        }
        Ok((children.is_empty() || !inside.is_empty()).then(|| Upload::folder(name, inside)))
    }
}
