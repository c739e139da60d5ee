//! From options or a header, and the labels that a transcript uses, to a puzzle.
//!
//! A [`Setup`] is what the user stated. [`LabelCounts`] counts a transcript's labels, and
//! [`label_order`] works out their order. The [`resolver`] puts the two together.

mod header;
mod label_counts;
mod label_order;
mod labels;
mod options;
mod puzzle;
mod resolver;

pub use header::{Comment, header_line};
pub use label_counts::LabelCounts;
pub use labels::{Labels, label_of};
pub use options::{PegName, Placement, PuzzleError, Setup, Target, whole_number};
pub use puzzle::Stated;
pub use resolver::{Defaults, Resolved};
