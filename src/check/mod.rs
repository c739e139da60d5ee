//! Plays a transcript's moves by the kernel's rules, and builds the report.

mod attempt;
mod boards;
mod checker;
mod cross_check;
mod defaults;
pub mod diagnosis;
mod error;
pub mod execution;
mod fault;
mod mishap;
mod moves;
mod notation;
mod opening;
mod options;
mod pass;
mod pictures;
mod plain;
mod plan;
mod report;
mod run;
mod settings;
mod shortcuts;
mod source;
mod survey;
#[cfg(test)]
mod tests;
mod text_attempt;
mod text_report;
pub mod trail;
mod verdict;

pub use crate::findings::FaultKind;
pub use checker::Checker;
pub use error::{CommandError, Error};
pub(crate) use moves::check_numbered_moves;
pub use moves::{check_moves, check_moves_with};
pub(crate) use notation::DiskNumbers;
pub use opening::OPENING_BYTES;
pub use options::Options;
pub use plain::check_plain;
pub(crate) use report::Scene;
pub use report::{Explanation, Fault, PuzzleSummary, Report, Skipped, Verdict};
pub use run::Run;
pub use source::Input;
pub use text_attempt::Played;

/// Judges a transcript, and gives one report for each run in it. There is always at least one.
///
/// ```
/// use hanoi_check::{Options, Verdict, check};
///
/// let reports = check("A --> B\nA --> C\nB --> C\n", &Options::default().disks(2))?;
/// assert_eq!(reports[0].verdict, Verdict::Optimal);
/// # Ok::<(), hanoi_check::Error>(())
/// ```
///
/// # Errors
///
/// If the options make no sense, or the input cannot be read. A transcript that cannot be
/// understood is not an error: its verdict is [`Verdict::Unreadable`].
pub fn check<'a>(input: impl Into<Input<'a>>, options: &'a Options) -> Result<Vec<Report>, Error> {
    Checker::new(input.into(), options)?.reports()
}
