//! Reading transcripts. Nothing here judges a move.
//!
//! Reading has five stages, each in a module of its own:
//!
//! 1. [`text`] splits bytes into tokens.
//! 2. [`learn`] looks at a sample and freezes a [`layout`]: what a move looks like.
//! 3. [`scan`] cuts the text into records by that layout. It asks [`region`] for the blocks that
//!    are no output, [`board`] for the boards, and [`rules`] what the rest is.
//! 4. [`read`] streams the records, and divides them into runs.
//! 5. [`puzzle`] says which label is which peg.

mod aside;
mod board;
mod excerpt;
mod fault_kind;
mod glance;
mod layout;
mod learn;
pub mod note;
mod options;
pub mod puzzle;
mod read;
mod refusal;
mod region;
mod rule;
mod rules;
mod scan;
mod text;

pub use aside::Reason;
pub use board::{Board, Sizes};
pub use excerpt::Excerpt;
pub use fault_kind::FaultKind;
pub use glance::Glance;
pub use layout::{Pattern, PatternError, Role};
pub use learn::{Frozen, Profile};
pub use options::{DiskOrder, Reading, line_range};
pub use read::{
    Crash, Header, Item, Listed, Opened, OtherText, Reader, RunNotes, SkippedLine, TextKind,
};
pub use refusal::Refusal;
pub use region::{is_end_of_input, says_what_failed};
pub use rules::{Message, NamedRoute};
pub use scan::{Claim, Place};
pub use text::lines::first_line;
pub use text::{Name, printable};
