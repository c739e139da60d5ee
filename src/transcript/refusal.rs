//! Why a transcript cannot be judged, and where.

use std::ops::Range;

use super::FaultKind;
use super::layout::{Doubt, Layout};
use super::text::printable;
use crate::remedy::Obstacle;

/// How much of a long line is shown on each side of the marked text, and of that text itself.
pub const CONTEXT_BYTES: usize = 100;

/// The reason for an `unreadable` verdict.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: FaultKind,
    pub obstacle: Obstacle,
    pub excerpt: Option<Excerpt>,
}

impl Refusal {
    pub fn new(kind: FaultKind, obstacle: impl Into<Obstacle>) -> Self {
        Self { kind, obstacle: obstacle.into(), excerpt: None }
    }

    #[must_use]
    pub fn at(self, excerpt: Excerpt) -> Self {
        Self { excerpt: Some(excerpt), ..self }
    }

    pub(super) fn of_doubt(doubt: Doubt, layout: &Layout, excerpt: Excerpt) -> Self {
        let like = match layout.wordings.first() {
            Some(_) if layout.is_boards() => "a whole board".into(),
            Some(wording) => format!("a move like `{wording}`"),
            None => "a move like `A --> C`".into(),
        };
        let skip = "if it is no move, start its line with `# ` or skip it with --ignore TEXT";
        let (kind, message) = match doubt {
            Doubt::Alike => (FaultKind::MalformedMove, format!("this is almost {like}, but not quite: complete it or, {skip}")),
            Doubt::NamesPegs | Doubt::AmongMoves => (
                FaultKind::MalformedMove,
                format!("this may be a move, but is not {like}: reword it, give each wording with --pattern or, {skip}"),
            ),
            Doubt::Surplus => (
                FaultKind::MalformedMove,
                format!("this has more in it than {like}: give the whole wording with --pattern or, {skip}"),
            ),
            Doubt::MoveOrBanner => (
                FaultKind::Ambiguous,
                format!("this is either a move after a prompt or a statement of the task: if it is a move, pass --pattern '{}'; {skip}",
                    layout.wordings.first().map(|wording| format!("{{_}} {wording}")).unwrap_or_default()),
            ),
            Doubt::NotNative => (
                FaultKind::MalformedMove,
                "the native format has only moves like `A --> C`, `#` comments and blank lines: mend this line, or leave out --format native".into(),
            ),
        };
        Self::new(kind, message).at(excerpt)
    }
}

/// A line of a transcript, or enough of one, with a part of it marked. It is safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The line's number, from 1.
    pub line: u64,
    /// The line, cut short if it is long.
    pub text: String,
    /// The marked bytes of `text`.
    pub marked: Range<usize>,
}

impl Excerpt {
    /// The line round `span`.
    pub(super) fn new(text: &[u8], span: Range<usize>, line: u64) -> Self {
        let is_line_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let (before, rest) = text.split_at(span.start);
        let (marked, after) = rest.split_at(span.len().min(2 * CONTEXT_BYTES));
        let before = before[before.len().saturating_sub(CONTEXT_BYTES)..]
            .rsplit(is_line_end)
            .next()
            .unwrap_or_default();
        let after =
            after[..after.len().min(CONTEXT_BYTES)].split(is_line_end).next().unwrap_or_default();
        // A cut can fall inside a character.
        let stub = char::REPLACEMENT_CHARACTER;
        let mut text = match printable(before) {
            cut if before.len() == CONTEXT_BYTES => format!("…{}", cut.trim_start_matches(stub)),
            whole => whole,
        };
        let start = text.len();
        let lines = marked
            .split(is_line_end)
            .map(|line| printable(line.trim_ascii()))
            .filter(|line| !line.is_empty());
        text += &lines.collect::<Vec<_>>().join(" ");
        let marked = start..text.len();
        text += &match printable(after) {
            cut if after.len() == CONTEXT_BYTES => format!("{}…", cut.trim_end_matches(stub)),
            whole => whole.trim_end().into(),
        };
        Self { line, text, marked }
    }
}

/// How many lines end in the text.
pub(super) fn line_ends(text: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text);
    ends.filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n')).count() as u64
}
