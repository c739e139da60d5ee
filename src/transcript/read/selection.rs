//! Leaves out the lines that the user did not select.

use std::io::{self, Read};
use std::ops::RangeInclusive;

/// A text whose other lines are empty, so that each line keeps its number.
pub struct SelectedLines<R> {
    text: R,
    selected: RangeInclusive<u64>,
    /// The line that the next byte is in.
    line: u64,
    follows_carriage_return: bool,
}

impl<R: Read> SelectedLines<R> {
    pub fn new(text: R, selected: RangeInclusive<u64>) -> Self {
        Self { text, selected, line: 1, follows_carriage_return: false }
    }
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
                let ends_line = byte == b'\r' || (byte == b'\n' && !self.follows_carriage_return);
                self.line += u64::from(ends_line);
                self.follows_carriage_return = byte == b'\r';
            }
        }
        Ok(kept)
    }
}
