//! Cuts text into records: moves, boards, comments and what lies between.

mod line;
mod parsed_move;
mod passage;

use std::collections::VecDeque;
use std::ops::Range;

use passage::{Passage, TokenRoom};

use super::board::{Assembler, LastBoard};
use super::layout::Layout;
use super::record::{Content, Record};
use super::refusal::Malformed;
use super::region::{RegionMatch, Regions};
use super::skipped::{Reason, Skipped};

/// The most text that one step looks at. A longer line is taken in pieces.
pub const WINDOW_BYTES: usize = 128 << 10;
/// The most bytes without a record that one step passes.
const LONGEST_PRELUDE: usize = 1 << 10;

/// Where in a line or a block the text goes on. The same text in the same state gives the same
/// moves, which the fast path relies on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScanState {
    is_mid_line: bool,
    is_in_comment: bool,
    regions: Regions,
}

/// What one step leaves for the next.
#[derive(Clone, Debug, Default)]
pub struct Scanner {
    state: ScanState,
    assembler: Assembler,
    has_seen_board: bool,
    room: TokenRoom,
}

/// Why the text cannot end where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfinished {
    Board,
    /// A comment that lacks this closing mark.
    Quotation(&'static str),
}

impl Scanner {
    pub fn state(&self) -> ScanState {
        self.state
    }

    /// Whether a board has been begun, which a move would cut off.
    pub fn is_in_board(&self) -> bool {
        !self.assembler.piles().is_empty()
    }

    /// What is still open, if the text ends here. Some piles of the last board again are a summary.
    pub fn unfinished(&self, layout: &Layout, last: &LastBoard) -> Option<Unfinished> {
        if layout.is_boards() && !self.assembler.piles().iter().all(|pile| last.has(pile)) {
            return Some(Unfinished::Board);
        }
        self.state.regions.missing_end().map(Unfinished::Quotation)
    }

    /// Reads the first line that is not blank, or one move of a line that has several.
    /// Gives the number of bytes used, which is 0 only if `text` is empty.
    ///
    /// `text` must be [`WINDOW_BYTES`] long, or all that is left.
    pub fn step(&mut self, layout: &Layout, text: &[u8], out: &mut VecDeque<Record>) -> usize {
        let is_last = text.len() < WINDOW_BYTES;
        let text = &text[..text.len().min(WINDOW_BYTES)];
        let (mut used, known) = (0, out.len());
        // Lines without a record go with the next, so that a double-spaced move is still one unit.
        while used < text.len().min(LONGEST_PRELUDE) && out.len() == known {
            let start = used;
            used += self.region_or_line(layout, &text[start..], is_last, out);
            for record in out.range_mut(known..) {
                record.shift(start);
            }
        }
        used
    }

    /// Gives `take` each record in a part of the text, and says where the last step ended.
    pub fn for_each(
        &mut self,
        layout: &Layout,
        text: &[u8],
        mut part: Range<usize>,
        mut take: impl FnMut(Record),
    ) -> usize {
        let mut records = VecDeque::new();
        while !part.is_empty() {
            let used = self.step(layout, &text[part.start..], &mut records);
            records.iter_mut().for_each(|record| record.shift(part.start));
            records.drain(..).for_each(&mut take);
            part.start += used;
        }
        part.start
    }

    /// Reads all of a text, and puts its moves in the order of their step numbers.
    pub fn all_by_step(&mut self, layout: &Layout, text: &[u8]) -> VecDeque<Record> {
        let mut records = VecDeque::new();
        self.for_each(layout, text, 0..text.len(), |record| records.push_back(record));
        let mut moves: Vec<_> = records.iter().filter(|it| it.step().is_some()).cloned().collect();
        moves.sort_by_key(Record::step);
        for (place, record) in records.iter_mut().filter(|it| it.step().is_some()).zip(moves) {
            *place = record;
        }
        records
    }

    fn region_or_line(
        &mut self,
        layout: &Layout,
        text: &[u8],
        is_last: bool,
        out: &mut VecDeque<Record>,
    ) -> usize {
        if self.state.is_in_comment {
            let end = memchr::memchr2(b'\n', b'\r', text);
            self.state.is_in_comment = end.is_none();
            return end.unwrap_or(text.len());
        }
        let ahead = if layout.is_native() {
            RegionMatch::Output
        } else {
            self.state.regions.step(text, self.state.is_mid_line, layout.has_source)
        };
        match ahead {
            RegionMatch::Output => self.output(layout, text, is_last, out),
            RegionMatch::OutputUpTo { at, reason } => {
                let used = self.output(layout, &text[..at], true, out);
                // A program may die in the middle of a move.
                if let Some(Record {
                    content: content @ Content::Malformed(Malformed::Incomplete, _),
                    ..
                }) = out.back_mut()
                    && reason == Reason::Crash
                {
                    *content = Content::Skipped(Skipped::new("cut-off-by-crash", Reason::Text));
                }
                used
            }
            RegionMatch::Region { rule, reason, length } => {
                let line = text[..length].trim_ascii_end();
                self.state.is_mid_line = false;
                if !line.is_empty() {
                    let span = line.len() - line.trim_ascii_start().len()..line.len();
                    out.push_back(Record {
                        content: Content::Skipped(Skipped::new(rule, reason)),
                        span,
                    });
                }
                length
            }
        }
    }

    fn output(
        &mut self,
        layout: &Layout,
        text: &[u8],
        is_last: bool,
        out: &mut VecDeque<Record>,
    ) -> usize {
        let mut passage = Passage::new(layout, text, is_last, std::mem::take(&mut self.room));
        let used = self.line(layout, &mut passage, out);
        self.room = passage.into_room();
        used
    }
}

fn push(out: &mut VecDeque<Record>, content: Content, span: Range<usize>) {
    out.push_back(Record { content, span });
}
