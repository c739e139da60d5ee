//! Bytes to tokens. Nothing here knows what a move is.

mod display;
mod glyph;
mod lexer;
pub mod lexicon;
pub mod names;
mod phrase;
mod piles;
mod token;

pub use display::printable;
pub use lexer::{Hash, Lexer};
pub use lexicon::Sense;
pub use phrase::{Dialect, Pairs, Phrase};
pub use piles::{Pile, Piles};
pub use token::{Kind, Line, Token};
