//! How the reader hands over between the grammar and the fast path.

use std::io;
use std::ops::Range;

use super::Reader;
use super::units::{KnownUnits, LOOKAHEAD_BYTES, Length, Unit};
use crate::kernel::Move;
use crate::text::lines::line_ends;
use crate::transcript::scan::ScanState;

/// Each time that this many look-ups in a row have failed, one more is skipped between two tries.
const MISSES_TO_A_REST: u32 = 64;
/// The most look-ups in a row that are skipped.
const LONGEST_REST: u32 = 64;

#[derive(Default)]
pub struct FastPath {
    /// Set while the last item's text can go into `units`.
    pub unit: Option<Unit>,
    units: KnownUnits,
    /// The scanner's state before and after each of the units.
    state: ScanState,
    /// How far the moves that were last offered go.
    offered: Length,
    /// How many offers in a row were empty. Some texts never repeat, and should not pay for tables.
    misses: u32,
    /// How many more offers are left out.
    rest: u32,
}

impl Reader<'_> {
    /// Says what the last item's text means, so that [`Reader::offer_known`] can find it again.
    pub fn remember(&mut self, meaning: Move) {
        let Some(unit) = self.fast.unit.take() else { return };
        if self.fast.rest > 0 {
            return;
        }
        if self.fast.state != self.scanner.state() {
            (self.fast.state, self.fast.units) = (self.scanner.state(), KnownUnits::default());
        }
        self.fast.units.insert(&self.buffer.unused()[..self.scanned], unit, meaning);
    }

    /// Puts into `moves` the next moves, at most `most`, whose text has been seen before. None of
    /// them is used up until [`Reader::accept`] says so.
    pub fn offer_known(&mut self, most: usize, moves: &mut Vec<Move>) -> io::Result<()> {
        let is_ready = self.records.is_empty()
            && self.run.is_right_after_move()
            && !self.scanner.is_in_board();
        if !is_ready || self.fast.rest > 0 || self.scanner.state() != self.fast.state {
            self.fast.rest = self.fast.rest.saturating_sub(1);
            moves.clear();
            return Ok(());
        }
        let most = self.run.moves_left().map_or(most, |left| left.min(most as u64) as usize);
        self.release();
        self.buffer.fill(2 * LOOKAHEAD_BYTES)?;
        self.fast.offered =
            self.fast.units.read(self.buffer.unused(), self.run.last_step, most, moves, |_, _| {});
        self.fast.misses = if moves.is_empty() { self.fast.misses.saturating_add(1) } else { 0 };
        // A lone move was followed by text that is not known, such as a board.
        let is_lone = moves.len() == 1;
        self.fast.rest = (self.fast.misses / MISSES_TO_A_REST).clamp(is_lone.into(), LONGEST_REST);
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
            self.fast.offered = self.fast.units.read(text, self.run.last_step, count, moves, keep);
        }
        if count > 0 {
            self.buffer.advance(self.fast.offered.bytes, self.fast.offered.lines);
            self.idle_since = self.buffer.offset;
            self.run.moves += count as u64;
            self.run.last_step = self.run.last_step.map(|last| last + count as i64);
        }
    }
}
