//! The folders that programs run in, and the files that hold what they print.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::{NamedTempFile, TempDir};

use super::process;
use crate::cli::exit::Failure;
use crate::cli::interrupt::OnInterrupt;
use crate::program::{Execution, Launch, Workspace};

/// One temporary folder for all that a command needs. It goes when the last user does.
#[derive(Clone)]
pub struct Scratch(Arc<(TempDir, OnInterrupt)>);

/// Where a program runs.
pub struct Folder {
    path: PathBuf,
    scratch: Scratch,
    /// The folder itself, if it is a temporary one.
    copy: Option<TempDir>,
}

impl Scratch {
    pub fn new() -> Result<Self, Failure> {
        let (removal, folder) = OnInterrupt::after(|| {
            let folder = tempfile::Builder::new().prefix("hanoi-").tempdir();
            let path = folder.as_ref().map(|folder| folder.path().to_owned()).unwrap_or_default();
            (move || drop(fs::remove_dir_all(&path)), folder)
        });
        Ok(Self(Arc::new((folder.map_err(cannot_make)?, removal))))
    }

    /// The user's own folder, as it is.
    pub fn current_folder(&self) -> Folder {
        let path = std::env::current_dir().unwrap_or_else(|_| ".".into());
        Folder { path, scratch: self.clone(), copy: None }
    }

    pub fn empty_folder(&self) -> Result<Folder, Failure> {
        let copy = TempDir::with_prefix_in("work-", self.path()).map_err(cannot_make)?;
        let path = fs::canonicalize(copy.path()).map_err(cannot_make)?;
        Ok(Folder { path, scratch: self.clone(), copy: Some(copy) })
    }

    fn path(&self) -> &Path {
        self.0.0.path()
    }
}

fn cannot_make(error: io::Error) -> Failure {
    Failure::new(format_args!(
        "cannot make a temporary folder: {error}; set TMPDIR to another place"
    ))
}

impl Workspace for Folder {
    fn launch(&self, launch: &Launch) -> io::Result<Execution> {
        let (file, output) =
            NamedTempFile::with_prefix_in("out-", self.scratch.path())?.into_parts();
        let (exit, mut errors) = process::run(launch, &self.path, file)?;
        // A copy's name is drawn at random, and one program must give one report.
        if self.copy.is_some() {
            errors = errors.replace(&format!("{}/", self.path()), "").replace(&self.path(), ".");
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

    fn add_file(&self, name: &str, bytes: &mut dyn Read) -> io::Result<()> {
        let path = self.path.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.path))?;
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o700);
        io::copy(bytes, &mut options.write(true).create_new(true).open(path)?).map(drop)
    }
}
