//! A move as text: `A --> C`.

use std::fmt;
use std::str::FromStr;

use crate::kernel::{Move, Peg};
use crate::text::{Dialect, HashSign, Lexer, Token};
use crate::transcript::parse_native_line;

/// Why a text is not a [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseMoveError {
    /// It is not two labels with an arrow between them.
    #[error("a move is written like `A --> C`")]
    Syntax,
    /// This label is neither a letter nor a number from 1.
    #[error("`{0}` is no peg: use a letter, or a number from 1")]
    Label(String),
}

/// Parses a line of the native format. Pegs are letters from A, or numbers from 1.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let line: Vec<_> = Lexer::new(text.trim().as_bytes(), HashSign::Plain).collect();
        let parsed = parse_native_line(&line, &Dialect::default()).ok_or(ParseMoveError::Syntax)?;
        let peg = |Token { text, .. }: Token| {
            let place = match text.as_bytes() {
                [letter @ b'a'..=b'z'] => Some((letter - b'a').into()),
                _ => text.parse::<u16>().ok().and_then(|number| number.checked_sub(1)),
            };
            place.map(Peg).ok_or_else(|| ParseMoveError::Label(text.into()))
        };
        Ok(Self::new(peg(parsed.from)?, peg(parsed.to)?))
    }
}

/// Prints the pegs, and not the disk. Past Z a peg is its number from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = |peg: Peg| match ('A'..='Z').nth(peg.index()) {
            Some(letter) => letter.to_string(),
            None => (peg.index() + 1).to_string(),
        };
        write!(f, "{} --> {}", label(self.from), label(self.to))
    }
}
