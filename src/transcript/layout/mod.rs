//! What a transcript's moves look like, and what its other lines are. A [`Layout`] is learned or
//! given, and never changes once the first move has been judged.

mod aside;
mod classify;
mod clues;
mod pattern;
mod pegs;
mod total;
mod wording;

pub use aside::{Aside, Doubt, Reason, Sorted};
pub use clues::{PROMPT_SIGNS, asks_for_size, explained, is_prompt, title};
pub use pattern::{Pattern, PatternError};
pub use pegs::PegSet;
pub use wording::{Class, Found, Part, Role, Wording};

use std::ops::Range;

use super::text::{Dialect, Piles, Token, printable};

/// Everything that reading a transcript depends on.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub dialect: Dialect,
    /// The shapes of moves, or the one shape of a board.
    pub wordings: Vec<Wording>,
    /// The shapes of whole lines that look like moves and are known not to be.
    pub asides: Vec<(Wording, Reason)>,
    /// What the user said to skip, in lower case.
    pub ignored: Vec<String>,
    /// The labels that the moves use.
    pub pegs: PegSet,
    /// Whether a move can take several lines.
    pub multiline: bool,
    /// Whether lines hold many moves each.
    pub packed: bool,
    /// Whether moves are followed by drawings, whose numbers are not moves.
    pub draws: bool,
    /// Whether the user gave the wordings, so that words before one need no explaining.
    pub given: bool,
    /// Whether anything but moves, comments and blank lines is refused.
    pub native: bool,
}

impl Layout {
    /// The first move that starts at one of `starts`. The longest wording wins a tie.
    pub fn find(&self, tokens: &[Token], mut starts: Range<usize>) -> Option<Found<'_>> {
        starts.find_map(|start| {
            let found = self.wordings.iter().filter_map(|wording| wording.match_at(tokens, start));
            found.reduce(|best, next| if next.tokens.end > best.tokens.end { next } else { best })
        })
    }

    /// Why the first `length` tokens, a whole line, are skipped without a closer look.
    pub fn known_aside(&self, tokens: &[Token], length: usize) -> Option<Aside> {
        let fills =
            |wording: &Wording| wording.match_at(tokens, 0).is_some_and(|f| f.tokens.end == length);
        let &(_, reason) = self.asides.iter().find(|(wording, _)| fills(wording))?;
        Some(Aside { names_pegs: reason != Reason::Heading, ..Aside::plain(reason) })
    }

    /// Whether the user said to skip this line.
    pub fn ignores(&self, line: &[u8]) -> bool {
        let holds = |line: String| self.ignored.iter().any(|text| line.contains(text));
        !self.ignored.is_empty() && holds(printable(line).to_lowercase())
    }

    /// More tokens than any move takes.
    pub fn reach(&self) -> usize {
        let lengths = self.wordings.iter().map(|wording| wording.parts.len() + wording.tail.len());
        2 * lengths.max().unwrap_or(0) + 16
    }

    /// Whether the moves follow from pictures of the board.
    pub fn is_boards(&self) -> bool {
        self.dialect.piles == Piles::All
    }
}
