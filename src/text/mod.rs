//! Splits text into tokens, and makes it safe to show. Nothing here knows what a move is.

mod digits;
mod display;
pub mod excerpt;
pub mod glyph;
mod lexer;
pub mod lexicon;
pub mod lines;
pub mod names;
pub mod parse;
mod phrase;
mod token;
mod word;

pub use display::printable;
pub use excerpt::Excerpt;
pub use lexer::{HashSign, Lexer};
pub use lexicon::Sense;
pub use names::Name;
pub use phrase::{Dialect, GluedPegs, Phrase};
pub use token::{Kind, PROMPT_SIGNS, Token, Tokens};

/// The CRC-32 of some bytes. Ledgers and rosters store it, so it must not change.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}
