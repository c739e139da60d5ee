//! The trusted core: the only code that says "legal" or "solved".
//!
//! A [`Move`] is a claim that anyone can make. A [`Position`] is legal by construction. A
//! [`Referee`] adds a [`Puzzle`]'s route rules and goal, and alone can make a [`Solved`].
//!
//! A referee's position changes in two ways, each of which checks first:
//!
//! - [`Position::play`] makes one legal move.
//! - [`Referee::repeat`] passes a [`Stretch`] in one go, if the very same moves have been played
//!   one by one from where their disks now are.
//!
//! Which stretches are worth keeping is decided elsewhere. Nothing here uses more than `std`.

mod error;
mod moves;
mod position;
mod puzzle;
mod referee;
mod rules;
mod stretch;
#[cfg(test)]
mod tests;

pub use error::{SetupError, Violation};
pub use moves::{Disk, MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Peg};
pub use position::Position;
pub use puzzle::{Goal, Puzzle};
pub use referee::{Referee, Solved};
pub use rules::Rules;
pub(crate) use stretch::Stretch;
