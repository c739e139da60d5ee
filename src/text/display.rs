//! Escapes a user's text, so that it is safe to print.

use nom::combinator::iterator;
use nom::multi::many0_count;
use nom::sequence::preceded;

use super::glyph::{character, escape, is_blank, is_raw_byte};

/// The text without anything that could act on a terminal or disguise what it says.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let shown = |c: char| match c {
        _ if c.is_whitespace() => Some(' '),
        _ if c.is_control() || is_raw_byte(c) => Some(char::REPLACEMENT_CHARACTER),
        _ if is_blank(c) => None,
        _ => Some(c),
    };
    iterator(text.as_ref(), preceded(many0_count(escape), character)).filter_map(shown).collect()
}
