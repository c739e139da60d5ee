//! The interface through which a front end starts processes for the library.

use std::io::{self, Read};
use std::time::Duration;

use super::Execution;

/// A folder in which processes are started. Files are named from there, with `/` between folders.
pub trait Workspace {
    /// Starts a process, and waits until it ends or has to be stopped. Nothing that it started may
    /// run on. An error means that it could not be started or, if its kind is `QuotaExceeded`,
    /// that it was stopped for using too much.
    fn launch(&self, launch: &Launch) -> io::Result<Execution>;

    /// The folder's own path.
    fn path(&self) -> String;

    /// Whether there is such a file.
    fn has_file(&self, name: &str) -> bool;

    /// Makes a new file, which may be executed, and the folders on the way to it. The name never
    /// leads outside.
    fn add_file(&self, name: &str, bytes: &mut dyn Read) -> io::Result<()>;

    /// A new temporary folder, whose processes have the same rights. Only
    /// [`execute_source`](super::Commands::execute_source) needs one.
    fn empty_sibling(&self) -> io::Result<Box<dyn Workspace>> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// A process to be started.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Launch {
    /// The executable.
    pub program: String,
    /// Its arguments, to be passed as they are.
    pub arguments: Vec<String>,
    /// All of its standard input: a few hundred bytes at most.
    pub input: String,
    /// It is stopped after this long.
    pub timeout: Duration,
    /// It is stopped once it prints more bytes than this.
    pub max_output: u64,
}
