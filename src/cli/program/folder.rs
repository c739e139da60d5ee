//! The folders that programs run in, and the files that hold what they print.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::confinement::Confinement;
use super::process;
use crate::cli::exit::Failure;
use crate::cli::interrupt::{Cleanup, uninterrupted};
use crate::program::{Execution, Exit, Launch, Workspace};

/// How often a folder's removal is tried. A process that was just killed may still add to it.
const REMOVALS: usize = 20;
const NO_BUBBLEWRAP: &str = "`grade` confines programs itself, and bubblewrap cannot run inside \
    that: take it out of the command, or pass --unconfined";

/// One temporary folder for all that a command needs. It goes when the last user does.
#[derive(Clone)]
pub struct Scratch(Arc<(PathBuf, Cleanup)>);

/// Where a program runs.
pub struct Folder {
    path: PathBuf,
    confinement: Option<Confinement>,
    /// `None` for the user's own folder.
    removal: Option<Cleanup>,
    scratch: Scratch,
}

/// Makes a temporary folder that only the user can open.
fn temporary(prefix: &str, parent: &Path) -> io::Result<(PathBuf, Cleanup)> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Cleanup::after(|| {
        let path = builder.prefix(prefix).tempdir_in(fs::canonicalize(parent)?)?.keep();
        Ok((path.clone(), move || remove(&path)))
    })
}

/// Removes a folder, even if a program has taken away the rights to parts of it.
fn remove(folder: &Path) {
    for _ in 0..REMOVALS {
        if fs::remove_dir_all(folder).is_ok() || !folder.exists() {
            return;
        }
        let _ = Command::new("chmod").args(["-R", "u+rwx"]).arg(folder).output();
    }
}

impl Scratch {
    pub fn new() -> Result<Self, Failure> {
        Ok(Self(Arc::new(temporary("hanoi-", &std::env::temp_dir()).map_err(cannot_make)?)))
    }

    /// The user's own folder, as it is.
    pub fn current_folder(&self) -> Folder {
        let path = std::env::current_dir().unwrap_or_else(|_| ".".into());
        Folder { path, confinement: None, removal: None, scratch: self.clone() }
    }

    pub fn empty_folder(&self, confinement: Option<Confinement>) -> Result<Folder, Failure> {
        self.new_folder(confinement).map_err(cannot_make)
    }

    fn new_folder(&self, confinement: Option<Confinement>) -> io::Result<Folder> {
        let (path, removal) = temporary("work-", self.path())?;
        Ok(Folder { path, confinement, removal: Some(removal), scratch: self.clone() })
    }

    pub fn path(&self) -> &Path {
        &self.0.0
    }
}

fn cannot_make(error: io::Error) -> Failure {
    Failure::new(format!("cannot make a temporary folder: {error}; set TMPDIR to another place"))
}

impl Workspace for Folder {
    fn launch(&self, launch: &Launch) -> io::Result<Execution> {
        let output = uninterrupted(|| NamedTempFile::with_prefix_in("out-", self.scratch.path()));
        let (file, output) = output?.into_parts();
        let (exit, mut errors) = process::run(launch, &self.path, self.confinement.as_ref(), file)?;
        // A copy's name is drawn at random, and one program must give one report.
        if self.removal.is_some() {
            errors = errors.replace(&format!("{}/", self.path()), "").replace(&self.path(), ".");
        }
        if self.confinement.is_some()
            && matches!(exit, Exit::Code(1..))
            && fs::metadata(&output)?.len() == 0
            && let Some(line) = errors.lines().find(|line| line.starts_with("bwrap: "))
        {
            return Err(io::Error::other(format!("{line}. {NO_BUBBLEWRAP}")));
        }
        let kept = (output, self.scratch.clone());
        Ok(Execution::new(exit, errors, move || {
            let (output, _scratch) = &kept;
            File::open(output)
        }))
    }

    fn path(&self) -> String {
        self.path.display().to_string()
    }

    fn has_file(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    fn empty_sibling(&self) -> io::Result<Box<dyn Workspace>> {
        Ok(Box::new(self.scratch.new_folder(self.confinement.clone())?))
    }

    fn add_file(&self, name: &str, bytes: &mut dyn Read) -> io::Result<()> {
        let path = self.path.join(name);
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        // No process starts meanwhile either. It would hold the file open, which then cannot be run.
        uninterrupted(|| {
            fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
            io::copy(bytes, &mut options.write(true).create_new(true).open(path)?).map(drop)
        })
    }
}
