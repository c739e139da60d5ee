//! Parses a move in a problem's exact format.

use std::str::FromStr;

use super::ruling::Ruling;
use super::words::Words;
use crate::error::Error;
use crate::kernel::{Disk, Move, Peg};
use crate::placeholders::{Field, MOVE_FIELDS, Piece, parse};

/// The format of a move, such as `{from} {to}`. Only the amount of white space may differ from it.
#[derive(Clone, Debug)]
pub struct MoveFormat(Vec<FormatWord>);

#[derive(Clone, Debug)]
struct FormatWord {
    source: String,
    pieces: Vec<Piece<Field>>,
}

/// `{from} {to}`
impl Default for MoveFormat {
    fn default() -> Self {
        "{from} {to}".parse().expect("the default format is valid")
    }
}

impl FromStr for MoveFormat {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        let word =
            |it: &str| Ok(FormatWord { source: it.into(), pieces: parse(it, &MOVE_FIELDS)? });
        let words: Vec<_> = pattern
            .split_ascii_whitespace()
            .map(word)
            .collect::<Result<_, _>>()
            .map_err(Error::Syntax)?;
        let pieces = || words.iter().flat_map(|word| &word.pieces);
        let uses = |field| pieces().filter(|&piece| *piece == Piece::Placeholder(field)).count();
        if uses(Field::From) != 1 || uses(Field::To) != 1 || uses(Field::Disk) > 1 {
            let why = "it needs {from} and {to} once each, and {disk} at most once";
            return Err(Error::Syntax(why.into()));
        }
        Ok(Self(words))
    }
}

impl FormatWord {
    /// Copies what `found` says into `made`. `None` if it is not this word.
    fn read(&self, mut found: &[u8], labels: &[String], step: u64, made: &mut Move) -> Option<()> {
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => found = found.strip_prefix(text.as_bytes())?,
                Piece::Placeholder(Field::From) => made.from = take_peg(&mut found, labels)?,
                Piece::Placeholder(Field::To) => made.to = take_peg(&mut found, labels)?,
                Piece::Placeholder(Field::Disk) => {
                    made.disk = Some(Disk::new(take_number(&mut found)?.try_into().ok()?)?)
                }
                Piece::Placeholder(Field::Step) => {
                    (take_number(&mut found)? == step).then_some(())?
                }
            }
        }
        found.is_empty().then_some(())
    }
}

impl MoveFormat {
    /// Reads the move with the number `step`.
    pub(super) fn read(
        &self,
        words: &mut Words,
        labels: &[String],
        step: u64,
    ) -> Result<Move, Ruling> {
        let mut made = Move::new(Peg(0), Peg(0));
        for word in &self.0 {
            let found = words.next()?;
            if found.and_then(|found| word.read(found, labels, step, &mut made)).is_none() {
                let is_peg =
                    matches!(word.pieces[..], [Piece::Placeholder(Field::From | Field::To)]);
                return Err(match found.and_then(number) {
                    _ if !is_peg => Ruling::expected(&format!("`{}`", word.source), found),
                    Some(peg) => Ruling::WrongAnswer(format!("there is no peg {peg}")),
                    None => Ruling::expected("a peg", found),
                });
            }
        }
        Ok(made)
    }
}

/// The longest label wins, so that `12` is not taken for `1`.
pub fn take_peg(text: &mut &[u8], labels: &[String]) -> Option<Peg> {
    let fitting = labels.iter().zip(0..).filter(|(label, _)| text.starts_with(label.as_bytes()));
    let (label, place) = fitting.max_by_key(|(label, _)| label.len())?;
    *text = &text[label.len()..];
    Some(Peg(place))
}

fn take_number(text: &mut &[u8]) -> Option<u64> {
    let length = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    number(text.split_off(..length)?)
}

/// A whole number without a sign or a leading zero.
pub fn number(word: &[u8]) -> Option<u64> {
    match word {
        [b'0'] | [b'1'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
        _ => None,
    }
}
