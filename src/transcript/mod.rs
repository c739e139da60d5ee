//! Reading transcripts. Nothing here judges a move.
//!
//! The text comes as tokens from [`crate::text`], and is read in three stages:
//!
//! 1. [`learn`] looks at a sample and fixes a [`layout`]. That holds each *wording* of the moves,
//!    such as `disk {disk} to {to}`, whose varying labels and numbers are its *slots*.
//! 2. [`scan`] cuts the text into records by that layout. It asks [`region`] for the blocks that
//!    are no output, [`board`] for the boards, and [`rules`] what the rest is.
//! 3. [`read`] streams the records, and divides them into *runs*, one for each solution.

mod board;
mod layout;
mod learn;
mod line_kind;
mod options;
mod read;
mod record;
mod refusal;
mod region;
mod rule;
mod rules;
mod scan;
mod skipped;

pub use board::{Board, Pile, Sizes};
pub use layout::native::parse as parse_native_line;
pub use layout::{Pattern, PatternError, Role, Wording};
pub use learn::{Learned, Profile};
pub use line_kind::LineKind;
pub use options::{DiskOrder, Reading, line_range};
pub use read::{
    Crash, Header, Item, Listed, MoveLines, Opened, OtherText, Reader, RunNotes, TextKind,
};
pub use record::{ParsedMove, Place};
pub use region::{
    ThoughtTag, comment_length, is_end_of_input, is_fence, is_only_named, is_program,
    says_what_failed,
};
pub use rules::{NamedRoute, SkippedText};
pub use skipped::Reason;
