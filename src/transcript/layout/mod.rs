//! What a transcript's moves look like, and what surrounds them. A [`Layout`] is learned or given,
//! and never changes once the first move has been judged.

mod matcher;
pub mod native;
mod pattern;
mod wording;

use std::collections::BTreeSet;
use std::ops::Range;

use compact_str::CompactString;
pub use matcher::Found;
pub use pattern::{Pattern, PatternError};
pub use wording::{Part, Role, SlotClass, Wording};

use super::board::BoardStyle;
use super::skipped::Skipped;
use crate::text::{Dialect, Sense, Token, printable};

/// Tokens that a move may need besides its wording's: a step number, a prompt's end, a remark.
const SPARE_TOKENS: usize = 16;

/// Everything that reading a transcript depends on.
#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub source: MoveSource,
    /// The shapes of the moves, the commonest first. Boards and the native format have none.
    pub wordings: Vec<Wording>,
    /// The shapes of lines that look like moves and are known not to be, with what each is.
    pub skips: Vec<(Wording, Skipped)>,
    pub spacing: Spacing,
    /// Whether `left` and `right` are ways round a circle of pegs, rather than pegs.
    pub goes_round: bool,
    pub dialect: Dialect,
    /// The keys of the labels that the moves use.
    pub pegs: BTreeSet<CompactString>,
    /// The number of pegs, if it was stated.
    pub peg_count: Option<u16>,
    /// How boards are shown, alone or beside the moves.
    pub boards: Option<BoardStyle>,
    /// Whether there are drawings that give no boards, whose rows are skipped all the same.
    pub has_pictures: bool,
    /// Whether the text has source code in it, and so comments.
    pub has_source: bool,
    /// What the user said to skip, in lower case.
    pub ignored: Vec<String>,
}

/// Where the moves come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MoveSource {
    /// Lines such as `A --> C`. Nothing else is read or skipped.
    Native,
    /// Wordings that the user gave, so that words before one need no explaining.
    Given,
    #[default]
    Learned,
    /// The moves follow from the boards.
    Boards,
}

/// How the moves are spread over lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Spacing {
    #[default]
    OneALine,
    ManyALine,
    /// A move may take several lines, as in indented JSON.
    AcrossLines,
}

impl Layout {
    pub fn is_native(&self) -> bool {
        self.source == MoveSource::Native
    }

    pub fn is_given(&self) -> bool {
        self.source == MoveSource::Given
    }

    pub fn is_boards(&self) -> bool {
        self.source == MoveSource::Boards
    }

    /// Whether the moves are terms that share a line: `move(a,b,1) move(a,c,2)`.
    pub fn has_atoms(&self) -> bool {
        let first_word = self.wordings.first().and_then(|wording| wording.words().next());
        self.spacing == Spacing::ManyALine
            && first_word.is_some_and(|word| word.means(Sense::CALLED))
    }

    /// Whether a move is nothing but numbers, and so looks like a count or like typed input.
    pub fn has_bare_numbers(&self) -> bool {
        self.wordings.iter().any(Wording::is_bare_numbers)
    }

    /// The first move that starts at one of `starts`. The longest wording wins a tie.
    pub fn find(&self, tokens: &[Token], mut starts: Range<usize>) -> Option<Found<'_>> {
        starts.find_map(|start| {
            let found = self.wordings.iter().filter_map(|wording| wording.match_at(tokens, start));
            found.reduce(|best, next| if next.tokens.end > best.tokens.end { next } else { best })
        })
    }

    /// Why the first `length` tokens, a whole line, are skipped without a closer look.
    pub fn known_skip(&self, tokens: &[Token], length: usize) -> Option<Skipped> {
        Some(self.skips.iter().find(|(shape, _)| shape.fills(tokens, length))?.1.clone())
    }

    /// Whether the user said to skip this line.
    pub fn ignores(&self, line: &[u8]) -> bool {
        let is_ignored = |line: String| self.ignored.iter().any(|text| line.contains(text));
        !self.ignored.is_empty() && is_ignored(printable(line).to_lowercase())
    }

    /// More tokens than any two moves take.
    pub fn reach(&self) -> usize {
        let lengths = self.wordings.iter().map(|wording| wording.all_parts().count());
        2 * lengths.max().unwrap_or(0) + SPARE_TOKENS
    }

    /// The shapes of the moves, written as patterns.
    pub fn patterns(&self) -> Vec<String> {
        match (self.source, &self.boards) {
            (MoveSource::Native, _) => native::PATTERNS.map(String::from).into(),
            (MoveSource::Boards, Some(style)) => vec![vec!["[disks]"; style.pegs()].join(" ")],
            _ => self.wordings.iter().map(ToString::to_string).collect(),
        }
    }
}
