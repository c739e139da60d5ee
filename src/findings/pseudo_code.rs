//! A faulty program as it is shown.

use serde::{Deserialize, Serialize};

/// A textbook program that prints the transcript, with its mistake marked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PseudoCode {
    /// The faulty program. `(missing)` stands where a statement should be.
    pub lines: Vec<String>,
    /// What is wrong with it, in order, and at most once a line.
    pub wrong: Vec<WrongPiece>,
}

/// A piece of a line of [`PseudoCode`], and what to put in its place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct WrongPiece {
    /// Its line, from 1.
    pub line: usize,
    /// The character that it starts at, from 1.
    pub column: usize,
    /// The piece.
    pub text: String,
    /// What is right. It is empty if the statement has to go.
    pub fix: String,
}

/// A line, cut where its wrong piece is.
pub(crate) struct UnderlinedLine<'a> {
    pub before: String,
    pub wrong: Option<&'a WrongPiece>,
    pub after: String,
}

impl PseudoCode {
    pub(crate) fn marked_lines(&self) -> Vec<UnderlinedLine<'_>> {
        let mark = |(line, number): (&String, usize)| {
            let wrong = self.wrong.iter().find(|piece| piece.line == number);
            let mut characters = line.chars();
            let start = wrong.map_or(usize::MAX, |piece| piece.column.saturating_sub(1));
            let before = characters.by_ref().take(start).collect();
            let after = characters.skip(wrong.map_or(0, |it| it.text.chars().count())).collect();
            UnderlinedLine { before, wrong, after }
        };
        self.lines.iter().zip(1..).map(mark).collect()
    }
}

impl WrongPiece {
    /// The fix in words.
    pub(crate) fn instruction(&self) -> String {
        if self.fix.is_empty() { "remove this".into() } else { format!("should be: {}", self.fix) }
    }
}
