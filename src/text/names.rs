//! Pegs' names, and the key under which each is known.

use std::collections::BTreeSet;

use compact_str::CompactString;

use super::display::printable;
use super::glyph::plain_text;
use super::lexer::{HashSign, Lexer};
use super::token::{Kind, Token};

/// The most tokens in a name.
const LONGEST_NAME: usize = 6;
/// The signs that may stand between a name's parts.
const JOINING_SIGNS: &str = "_-.'";

/// A peg's label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// What it is compared by.
    pub key: CompactString,
    /// How it was written.
    pub shown: CompactString,
}

impl Name {
    pub fn new(shown: &str) -> Self {
        Self { key: CompactString::from_str_to_lowercase(shown), shown: shown.into() }
    }

    /// The name that a token of `text` spells.
    #[inline]
    pub fn of(token: &Token, text: &[u8]) -> Self {
        let bytes = &text[token.span.clone()];
        let is_plain = bytes.iter().all(u8::is_ascii_alphanumeric);
        let shown = if is_plain { plain_text(bytes) } else { printable(bytes).into() };
        Self { key: token.text.clone(), shown }
    }
}

/// How many tokens at the start of `tokens` spell the longest of the names, and its key.
pub fn longest(
    names: &BTreeSet<CompactString>,
    tokens: &[Token],
) -> Option<(usize, CompactString)> {
    let (mut key, mut longest) = (CompactString::default(), None);
    for (index, token) in tokens.iter().take(LONGEST_NAME).enumerate() {
        if is_name_part(token) {
            key.push_str(&token.text);
            if names.contains(&key) {
                longest = Some((index + 1, key.clone()));
            }
        } else if index == 0 || !token.is_sign(JOINING_SIGNS) {
            break;
        }
    }
    longest
}

fn is_name_part(token: &Token) -> bool {
    token.kind == Kind::Word || token.is_slot()
}

/// The words and numbers of a label as a user typed it, or `None` if it could not be read back.
pub fn parts(label: &str) -> Option<Vec<Token>> {
    let mut tokens: Vec<_> = Lexer::new(label.as_bytes(), HashSign::Strict).collect();
    let readable = (1..=LONGEST_NAME).contains(&tokens.len())
        && !label.contains(char::is_control)
        && tokens.iter().all(|token| is_name_part(token) || token.is_sign(JOINING_SIGNS));
    tokens.retain(is_name_part);
    if readable && !tokens.is_empty() { Some(tokens) } else { None }
}

/// What a name is compared by: its words and numbers in lower case, without spaces.
pub fn key(parts: &[Token]) -> CompactString {
    parts.iter().map(|token| token.text.as_str()).collect()
}
