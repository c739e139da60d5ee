//! The rules that decide whether text which is not a move is skipped or refused.
//!
//! One table is for [a line without a move](mod@line), and two are for the text
//! [beside a move](beside_move). Whatever speaks of two pegs is refused unless a rule explains it.

mod beside_move;
mod facts;
pub mod heuristics;
mod line;
mod pegs;
mod skipped_text;
mod stated;
#[cfg(test)]
mod tests;

pub use beside_move::{after_move, before_move};
pub use facts::LineFacts;
pub use line::{LINE_RULES, whole_line};
pub use skipped_text::{NamedRoute, SkippedText};
