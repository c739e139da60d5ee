//! From flags or a header, and the labels that a transcript uses, to a puzzle.

mod census;
mod family;
mod header;
mod labels;
mod resolve;
mod seating;
mod setup;

pub use census::Census;
pub use header::{Comment, header_line};
pub use labels::{Labels, label_of};
pub use resolve::{Defaults, Resolved, Stated};
pub use setup::{PegName, Placement, PuzzleError, Setup, Target, whole_number};
