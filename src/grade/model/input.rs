//! A file of answers, item by item: JSON Lines, or one JSON array.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::fields::{JsonFields, parse};

/// The longest item that is read.
const MAX_LINE_BYTES: usize = 64 << 20;

/// A line of a file of answers, or an item of its array, not yet parsed.
#[derive(Clone, Debug)]
pub struct InputLine {
    /// The line that it starts on, from 1.
    pub(super) number: u64,
    /// Cut short, one byte past the limit.
    text: Vec<u8>,
}

impl InputLine {
    /// How many bytes it holds.
    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(super) fn fields(&self) -> Result<JsonFields, String> {
        if self.text.len() > MAX_LINE_BYTES {
            return Err(format!("the line is over the limit of {} MiB", MAX_LINE_BYTES >> 20));
        }
        parse(&self.text).map_err(|why| format!("the line is not one JSON object: {why}"))
    }
}

/// The items that are not blank. `encoding` is a label such as `gbk`.
pub fn lines<R: Read>(
    file: R,
    encoding: Option<&str>,
) -> impl Iterator<Item = io::Result<InputLine>> + use<R> {
    let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
    let text = DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(file);
    let mut items = Items { text: BufReader::new(text), line: 1, place: InputPlace::Start };
    std::iter::from_fn(move || items.next().transpose())
}

struct Items<R> {
    text: BufReader<R>,
    line: u64,
    place: InputPlace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum InputPlace {
    Start,
    InArray,
    InLines,
}

impl<R: Read> Items<R> {
    fn next(&mut self) -> io::Result<Option<InputLine>> {
        while let Some(&byte) = self.text.fill_buf()?.first() {
            match (byte, self.place) {
                (b'[', InputPlace::Start) => self.place = InputPlace::InArray,
                (b']', InputPlace::InArray) => self.place = InputPlace::InLines,
                (b',', InputPlace::InArray) => {}
                _ if byte.is_ascii_whitespace() => self.line += u64::from(byte == b'\n'),
                (_, InputPlace::InArray) => return self.take_until(ends_item()).map(Some),
                _ => {
                    self.place = InputPlace::InLines;
                    return self.take_until(|byte| byte == b'\n').map(Some);
                }
            }
            self.text.consume(1);
        }
        Ok(None)
    }

    fn take_until(&mut self, mut is_end: impl FnMut(u8) -> bool) -> io::Result<InputLine> {
        let mut item = InputLine { number: self.line, text: Vec::new() };
        loop {
            let buffer = self.text.fill_buf()?;
            let end = buffer.iter().position(|&byte| is_end(byte));
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            let (length, room) = (piece.len(), MAX_LINE_BYTES + 1 - item.text.len());
            item.text.extend(&piece[..length.min(room)]);
            self.line += memchr::memchr_iter(b'\n', piece).count() as u64;
            self.text.consume(length);
            if end.is_some() || length == 0 {
                return Ok(item);
            }
        }
    }
}

/// Given an array's bytes from the start of an item, says which is the `,` or `]` after it.
fn ends_item() -> impl FnMut(u8) -> bool {
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    move |byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'"' => is_in_string = !is_in_string,
            _ if is_in_string => is_escaped = byte == b'\\',
            b',' | b']' if depth == 0 => return true,
            b'[' | b'{' => depth += 1,
            b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    }
}
