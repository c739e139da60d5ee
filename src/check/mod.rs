//! Plays a transcript's moves by the kernel's rules, and builds the report.
//!
//! A [`Checker`] [opens](open) the input and hands out one [`Run`] at a time. [`plan`] finds the
//! run's puzzle, and a [`playback`] feeds its moves to an [`attempt`]. [`verdict`] judges that, and
//! [`text_report`] adds what the rest of the text shows.

mod attempt;
mod boards;
mod checker;
mod cross_check;
pub mod diagnosis;
pub mod execution;
mod input;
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
pub use checker::{Checker, check};
pub use input::Input;
pub(crate) use notation::DiskNumbers;
pub use open::OPENING_BYTES;
pub use options::Options;
pub use plain::check_plain;
pub(crate) use report::Scene;
pub use report::{PuzzleSummary, Report, Verdict};
pub use run::{Played, Run};
pub(crate) use verdict::check_numbered_moves;
pub use verdict::{check_moves, check_moves_with};
