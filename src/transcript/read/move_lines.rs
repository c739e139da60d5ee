//! The text of each move, kept for a replay.

use std::ops::Range;

use crate::text::excerpt::{CONTEXT_BYTES, Excerpt};

/// The most bytes of text that are kept.
const MAX_BYTES: usize = 128 << 20;

/// Each move's bytes and those around them. An [`Excerpt`] is made only of those that are shown.
#[derive(Debug, Default)]
pub struct MoveLines {
    text: Vec<u8>,
    /// The offsets in the input of the last move's start, and of the end of `text`.
    last: Range<u64>,
    /// Each move's line, and its bytes in `text`.
    moves: Vec<(u64, Range<u32>)>,
}

impl MoveLines {
    /// Adds the move at `span` of `window`, which is the input from `offset` on.
    pub(super) fn push(&mut self, window: &[u8], offset: u64, span: Range<usize>, line: u64) {
        if self.text.len() >= MAX_BYTES {
            return;
        }
        // Moves that are sorted by their step numbers may come out of order.
        let move_start = offset + span.start as u64;
        let kept = if move_start < self.last.start { 0 } else { self.last.end };
        let kept = kept.saturating_sub(offset) as usize;
        let start = span.start.saturating_sub(CONTEXT_BYTES).max(kept);
        let end = (span.end + CONTEXT_BYTES).min(window.len()).max(start);
        self.text.extend_from_slice(&window[start..end]);
        self.last = move_start..offset + end as u64;
        let place = |at: usize| (self.text.len() - (end - at)) as u32;
        self.moves.push((line, place(span.start)..place(span.end)));
    }

    /// The number of each move's line.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        self.moves.iter().map(|&(line, _)| line)
    }

    /// The line of the move with this index.
    pub fn get(&self, index: usize) -> Option<Excerpt> {
        let (line, span) = self.moves.get(index)?;
        let span = span.start as usize..span.end as usize;
        // Where moves share a line, the text around one is only its neighbours over again.
        let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter();
        if neighbours.any(|at| self.moves.get(at).is_some_and(|(other, _)| other == line)) {
            return Some(Excerpt::new(&self.text[span.clone()], 0..span.len(), *line));
        }
        Some(Excerpt::new(&self.text, span, *line))
    }
}
