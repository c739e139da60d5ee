//! Reading transcripts. Nothing here judges a move.
//!
//! Reading has five stages, each in a module of its own:
//!
//! 1. [`text`] splits bytes into tokens.
//! 2. [`learn`] looks at a sample and freezes a [`layout`]: what a move looks like.
//! 3. [`scan`] cuts the text into records by that layout.
//! 4. [`read`] streams the records, and divides them into runs.
//! 5. [`puzzle`] says which label is which peg.

mod fault_kind;
mod layout;
mod learn;
pub mod note;
mod options;
pub mod puzzle;
mod read;
mod refusal;
mod scan;
mod text;

pub use fault_kind::FaultKind;
pub use layout::{Pattern, PatternError, Reason};
pub use learn::Profile;
pub use options::{DiskOrder, Reading};
pub use read::{Header, Item, Reader, RunEnd, RunNotes, SkippedLine};
pub use refusal::{Excerpt, Refusal};
pub use scan::{Board, Claim};
pub use text::printable;
