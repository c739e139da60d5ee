//! The rules that sort text which is not a move into what is skipped and what is in doubt.
//!
//! | Table | Decides on |
//! |---|---|
//! | [`mod@line`] | A line without a move |
//! | [`before_move()`] | The text before a move on its line |
//! | [`after_move()`] | The text after it |
//!
//! A rule has its outcome, a name, an example and a test. The first rule that applies decides.
//! Whatever speaks of two pegs is refused unless a rule explains it.

mod after_move;
mod before_move;
pub mod clues;
mod facts;
mod line;
mod message;
mod outcome;
mod pegs;
mod size;
#[cfg(test)]
mod tests;
mod total;

pub use after_move::after_move;
pub use before_move::before_move;
pub use facts::LineFacts;
pub use line::{decide, whole_line};
pub use message::{Message, NamedRoute};
pub use outcome::Decision;
