//! Classifies one line by itself, to find where the moves are in a text that is mostly prose.
//! It reads no move: that is left to the reader.

use super::rules::heuristics::{counts_disks, has_route, is_link, moves_something};
use crate::text::{Dialect, HashSign, Kind, Lexer, Phrase, Sense, Token, Tokens};

/// Only the start of a line is looked at.
const MOST_TOKENS: usize = 200;

/// What a line seems to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineKind {
    /// It has neither words nor numbers.
    Blank,
    /// It leads from one peg to another.
    Move {
        /// Its words, up to the one that leads to the second peg.
        shape: String,
        /// The labels on both sides of that word.
        pegs: String,
        words: usize,
    },
    /// It speaks of moving several disks.
    Plan,
    /// It has only labels and numbers.
    Row,
    Prose {
        words: usize,
    },
}

impl LineKind {
    pub fn of(line: &str) -> Self {
        let raw: Vec<_> = Lexer::new(line.as_bytes(), HashSign::Plain).take(MOST_TOKENS).collect();
        let phrase = Phrase::new(&raw, &Dialect::default());
        let line = phrase.body();
        let words = line.iter().filter(|token| !token.is_slot()).count();
        let leads = has_route(line) || moves_something(line);
        match line.iter().position(is_link) {
            _ if line.is_empty() => Self::Blank,
            _ if words == 0 => Self::Row,
            _ if (leads || line.says(Sense::MOVE)) && is_about_several(line) => Self::Plan,
            Some(link) if leads => Self::of_move(line, link, words),
            _ => Self::Prose { words },
        }
    }

    fn of_move(line: &[Token], link: usize, words: usize) -> Self {
        let (before, after) = line.split_at(link);
        let shape = before.iter().filter(|token| !token.is_slot()).map(|token| token.text.as_str());
        let pegs = [before.iter().rfind(|it| it.is_slot()), after.iter().find(|it| it.is_slot())];
        let pegs = pegs.map(|peg| peg.map_or("", |token| &token.text));
        Self::Move { shape: Vec::from_iter(shape).join(" "), pegs: pegs.join(" "), words }
    }
}

/// `the top two disks`, but not `disk 3 (2 disks are left)`, nor the slip `disks 3 from`.
fn is_about_several(line: &[Token]) -> bool {
    let is_object = |it: &Token| it.means(Sense::DISK | Sense::DISKS) || it.is_arrow();
    match line.iter().position(is_object) {
        Some(at) if line.means(at, Sense::DISKS) && !line.means(at, Sense::DISK) => {
            !(line.at(at + 1, |it| it.kind == Kind::Number) && line.means(at + 2, Sense::FROM))
        }
        Some(at) => counts_disks(&line[..=at]),
        None => counts_disks(line),
    }
}
