//! From flags or a header, and the labels that a transcript uses, to a puzzle.

mod census;
mod family;
mod header;
mod labels;
mod options;
mod resolve;
mod seating;

pub use census::Census;
pub use header::{Comment, header_line};
pub use labels::{Labels, label_of};
pub use options::{PegName, Placement, PuzzleError, Setup, Target, whole_number};
pub use resolve::{Defaults, Resolved, Stated};
