//! Judges a program by what it prints for each size.
//!
//! [`Commands`] says what to start, and a [`Workspace`] starts it: the library itself starts no
//! process. The [`Executions`] that come of it can be checked or replayed like any input.
//!
//! ```
//! use std::io::{self, Read};
//!
//! use hanoi_check::program::{Commands, Execution, Exit, Launch, Workspace};
//! use hanoi_check::{DiagnosisKind, Options, check};
//!
//! /// In place of a process, this prints one move whatever it is asked.
//! struct Stubborn;
//!
//! impl Workspace for Stubborn {
//!     fn launch(&self, _: &Launch) -> io::Result<Execution> {
//!         Ok(Execution::new(Exit::Code(0), String::new(), || Ok("A --> C\n".as_bytes())))
//!     }
//!     fn path(&self) -> String {
//!         ".".into()
//!     }
//!     fn has_file(&self, _: &str) -> bool {
//!         true
//!     }
//!     fn add_file(&self, _: &str, _: &mut dyn Read) -> io::Result<()> {
//!         Err(io::ErrorKind::Unsupported.into())
//!     }
//! }
//!
//! let mut options = Options::default();
//! options.setup.disks = vec![1, 2];
//! let executions = Commands::new("python3 hanoi.py".parse()?).execute(&options, None, &Stubborn)?;
//! let reports = check(&executions, &options)?;
//! assert!(reports[0].passed);
//! assert_eq!(reports[1].diagnosis.as_ref().unwrap().kind, DiagnosisKind::HardCoded);
//! # Ok::<(), hanoi_check::Error>(())
//! ```

mod auto;
mod command_line;
mod commands;
pub(crate) mod doubts;
pub(crate) mod language;
mod workspace;

pub use self::auto::SourceFile;
pub use self::command_line::CommandLine;
pub use self::commands::Commands;
pub use self::workspace::{Launch, Workspace};
pub use crate::check::execution::{Execution, Executions, Exit};
use crate::check::{Fault, FaultKind, Report, Verdict};
use crate::input::extension::is_source;
use crate::remedy::{Message, OptionName, Remedy};

/// If the file is source code, makes the report say that it has to be run. Returns whether it
/// did; then the file's later runs mean nothing. A file that holds only moves is never source code.
pub fn point_to_running(report: &mut Report, file: &str) -> bool {
    let has_moves = report.passed || (report.moves > 0 && report.verdict != Verdict::Unreadable);
    if !is_source(file) || (has_moves && report.skipped_lines == 0) {
        return false;
    }
    let remedy = match SourceFile::is_runnable(file) {
        true => Remedy::set(OptionName::Run, "auto"),
        false => Remedy::give(OptionName::Run),
    };
    let message = Message::new("this is a program's source code, and not what it prints")
        .remedy(remedy.when("to run it"));
    *report = Report::unreadable(Some(Fault::new(FaultKind::NoMoves, message)));
    true
}
