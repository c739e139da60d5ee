//! Escapes a user's text, so that it is safe to print.

use nom::Parser;

use super::glyph::{character, escape, is_blank, is_raw_byte};

/// The text without anything that could act on a terminal or disguise what it says.
pub fn printable(text: impl AsRef<[u8]>) -> String {
    let (mut rest, mut shown) = (text.as_ref(), String::new());
    loop {
        if let Ok((after, _)) = escape.parse(rest) {
            rest = after;
            continue;
        }
        let Ok((after, c)) = character(rest) else { return shown };
        rest = after;
        shown.extend(match c {
            _ if c.is_whitespace() => Some(' '),
            _ if c.is_control() || is_raw_byte(c) => Some(char::REPLACEMENT_CHARACTER),
            _ if is_blank(c) => None,
            _ => Some(c),
        });
    }
}
