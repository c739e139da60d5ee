//! Plays a transcript's moves by the kernel's rules, and builds the report.
//!
//! A [`Checker`] [opens](open) the input and hands out one [`Run`] at a time. [`plan`] finds the
//! run's puzzle, and a [`playback`] feeds its moves to an [`attempt`]. [`verdict`] judges that, and
//! [`text_report`] adds what the rest of the text shows. [`moves`] judges moves without a text.

mod assumed_pegs;
mod attempt;
mod boards;
mod checker;
mod cross_check;
pub mod diagnosis;
mod error;
pub mod execution;
mod illegal_move;
mod input;
mod moves;
mod notation;
mod open;
mod options;
mod pictures;
mod plain;
mod plan;
mod playback;
mod program_failure;
mod report;
mod run;
mod shortcuts;
mod survey;
#[cfg(test)]
mod tests;
mod text_report;
pub mod trail;
mod verdict;

pub use crate::findings::{Explanation, Fault, FaultKind, Skipped};
pub use checker::Checker;
pub use error::{CommandError, Error};
pub use input::Input;
pub(crate) use moves::check_numbered_moves;
pub use moves::{check_moves, check_moves_with};
pub(crate) use notation::DiskNumbers;
pub use open::OPENING_BYTES;
pub use options::Options;
pub use plain::check_plain;
pub(crate) use report::Scene;
pub use report::{PuzzleSummary, Report, Verdict};
pub use run::{Played, Run};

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
