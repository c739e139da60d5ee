//! A window onto the text that moves forward and never holds much.

use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};

use super::move_lines::MoveLines;
use crate::text::excerpt::{CONTEXT_BYTES, Excerpt};
use crate::text::lines::line_ends;

/// The size of a read. Smaller ones cost more calls, and larger ones leave the cache.
const READ_BYTES: usize = 128 << 10;
const FIRST_READ_BYTES: usize = 4 << 10;

#[derive(Default)]
pub struct Buffer<'a> {
    source: Option<Box<dyn Read + 'a>>,
    bytes: Vec<u8>,
    /// The bytes that have been read and not yet used.
    unused: Range<usize>,
    /// How many bytes have been used.
    pub offset: u64,
    /// The number of the line that the unused bytes start in.
    line: u64,
}

impl<'a> Buffer<'a> {
    /// A window onto all of the text, or onto the `selected` lines.
    pub fn new(text: Box<dyn Read + 'a>, selected: Option<RangeInclusive<u64>>) -> Self {
        let source = match selected {
            Some(selected) => Box::new(SelectedLines { text, selected, line: 1, last_byte: 0 }),
            None => text,
        };
        Self { source: Some(source), line: 1, ..Self::default() }
    }

    /// Reads until `wanted` bytes are unused, or the text has ended.
    pub fn fill(&mut self, wanted: usize) -> io::Result<()> {
        while self.unused.len() < wanted
            && let Some(source) = &mut self.source
        {
            // A little of the used text stays, for showing the start of a line.
            let spent = self.unused.start.saturating_sub(CONTEXT_BYTES);
            if spent >= self.unused.len() {
                self.bytes.copy_within(spent..self.unused.end, 0);
                self.unused = self.unused.start - spent..self.unused.end - spent;
            }
            // A short text should not pay for a large buffer.
            let end = self.unused.end
                + READ_BYTES.min(FIRST_READ_BYTES + self.unused.end + self.offset as usize);
            self.bytes.resize(self.bytes.len().max(end), 0);
            match source.read(&mut self.bytes[self.unused.end..end]) {
                Ok(0) => self.source = None,
                Ok(count) => self.unused.end += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    pub fn unused(&self) -> &[u8] {
        &self.bytes[self.unused.clone()]
    }

    /// Uses `count` bytes, in which `lines` lines end.
    pub fn advance(&mut self, count: usize, lines: u64) {
        self.unused.start += count;
        self.offset += count as u64;
        self.line += lines;
    }

    /// The number of the line that an unused byte is in.
    pub fn line_at(&self, at: usize) -> u64 {
        self.line + line_ends(&self.unused()[..at])
    }

    /// Adds a move in the unused bytes to `lines`.
    pub fn keep(&self, span: Range<usize>, line: u64, lines: &mut MoveLines) {
        let Range { start, end } = self.unused;
        let span = start + span.start..start + span.end;
        lines.push(&self.bytes[..end], self.offset - start as u64, span, line);
    }

    /// The line around some unused bytes.
    pub fn excerpt(&self, span: Range<usize>) -> Excerpt {
        let start = self.unused.start;
        let text = &self.bytes[..self.unused.end];
        Excerpt::new(text, start + span.start..start + span.end, self.line_at(span.start))
    }
}

/// A text whose other lines are empty, so that each line keeps its number.
struct SelectedLines<R> {
    text: R,
    selected: RangeInclusive<u64>,
    /// The line that the next byte is in.
    line: u64,
    last_byte: u8,
}

impl<R: Read> Read for SelectedLines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut kept = 0;
        while kept == 0 && self.line <= *self.selected.end() {
            let count = self.text.read(buffer)?;
            if count == 0 {
                break;
            }
            for at in 0..count {
                let byte = buffer[at];
                if matches!(byte, b'\n' | b'\r') || self.selected.contains(&self.line) {
                    buffer[kept] = byte;
                    kept += 1;
                }
                let ends_line = byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r');
                self.line += u64::from(ends_line);
                self.last_byte = byte;
            }
        }
        Ok(kept)
    }
}
