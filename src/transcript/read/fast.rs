//! The fast path: the reader offers batches of moves from its [cache](super::cache).

use std::io;
use std::ops::Range;

use super::Reader;
use super::cache::{LOOKAHEAD_BYTES, Length, MoveCache};
use crate::kernel::Move;
use crate::text::lines::line_ends;
use crate::transcript::record::ParsedMove;
use crate::transcript::scan::ScanState;

/// Each time that this many look-ups in a row have failed, one more is skipped between two tries.
const MISSES_TO_BACK_OFF: u32 = 64;
/// The most look-ups in a row that are skipped.
const LONGEST_BACKOFF: u32 = 64;

#[derive(Default)]
pub struct FastPath {
    /// Whether the last item is a move whose text can go into the cache.
    pub is_cacheable: bool,
    cache: MoveCache,
    /// The scanner's state before and after each of the cache's entries.
    state: ScanState,
    /// How far the moves that were last offered go.
    offered: Length,
    /// How many moves the last offer had. Each has room for eight times as many as the one before.
    last_count: usize,
    /// How many offers in a row were empty. Some texts never repeat, and should not pay for tables.
    misses: u32,
    /// How many more offers are left out.
    backoff: u32,
}

impl Reader<'_> {
    /// Says what the last item's move means, so that [`Reader::offer_known`] can find it again.
    pub fn remember(&mut self, parsed: &ParsedMove, meaning: Move) {
        let fast = &mut self.fast;
        // Without both pegs, the same text is another move in another position.
        if !std::mem::take(&mut fast.is_cacheable) || fast.backoff > 0 || !parsed.names_both_pegs()
        {
            return;
        }
        if fast.state != self.scanner.state() {
            (fast.state, fast.cache) = (self.scanner.state(), MoveCache::default());
        }
        fast.cache.insert(
            &self.buffer.unused()[..self.scanned],
            self.span.clone(),
            parsed,
            meaning,
        );
    }

    /// Puts into `moves` the next moves, at most `most`, whose text has been seen before. None of
    /// them is used up until [`Reader::accept`] says so.
    pub fn offer_known(&mut self, most: usize, moves: &mut Vec<Move>) -> io::Result<()> {
        let is_ready = self.records.is_empty()
            && self.run.is_right_after_move()
            && !self.scanner.is_in_board();
        if !is_ready || self.fast.backoff > 0 || self.scanner.state() != self.fast.state {
            self.fast.backoff = self.fast.backoff.saturating_sub(1);
            moves.clear();
            return Ok(());
        }
        let most = self.run.moves_left().map_or(most, |left| left.min(most as u64) as usize);
        let most = most.min(8 * self.fast.last_count + 7);
        self.release();
        self.buffer.fill(2 * LOOKAHEAD_BYTES)?;
        self.fast.offered =
            self.fast.cache.read(self.buffer.unused(), self.run.last_step, most, moves, |_, _| {});
        self.fast.last_count = moves.len();
        self.fast.misses = if moves.is_empty() { self.fast.misses.saturating_add(1) } else { 0 };
        // A lone move was followed by text that is not known, such as a board.
        let least = u32::from(moves.len() == 1);
        self.fast.backoff = (self.fast.misses / MISSES_TO_BACK_OFF).clamp(least, LONGEST_BACKOFF);
        Ok(())
    }

    /// Uses up the first `count` of the `moves` that were offered, and drops the rest.
    pub fn accept(&mut self, count: usize, moves: &mut Vec<Move>) {
        if count < moves.len() || (count > 0 && self.move_lines.is_some()) {
            let (buffer, text, mut left) = (&self.buffer, self.buffer.unused(), count);
            let first_line = buffer.line_at(0);
            let keep = |before: Length, span: &Range<usize>| {
                if let Some(lines) = self.move_lines.as_mut().filter(|_| left > 0) {
                    let span = before.bytes + span.start..before.bytes + span.end;
                    let line =
                        first_line + before.lines + line_ends(&text[before.bytes..span.start]);
                    buffer.keep(span, line, lines);
                    left -= 1;
                }
            };
            self.fast.offered = self.fast.cache.read(text, self.run.last_step, count, moves, keep);
        }
        if count > 0 {
            self.buffer.advance(self.fast.offered.bytes, self.fast.offered.lines);
            self.idle_since = self.buffer.offset;
            self.run.moves += count as u64;
            self.run.last_step = self.run.last_step.map(|last| last + count as i64);
        }
    }
}
