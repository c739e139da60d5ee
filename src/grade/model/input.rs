//! Reads a file of answers, item by item: JSON Lines, or one JSON array.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::fields::{JsonFields, parse};

/// The longest item that is read.
pub const MAX_LINE_BYTES: usize = 64 << 20;
/// How much of the input is taken in at once.
const BUFFER_BYTES: usize = 1 << 20;
const MOST_IN_BATCH: usize = 1024;

/// A line of a file of answers, or an item of its array, not yet parsed.
#[derive(Clone, Debug)]
pub struct InputLine {
    /// The line that it starts on, from 1.
    pub(super) number: u64,
    /// Cut short, one byte past the limit.
    text: Vec<u8>,
}

impl InputLine {
    /// An item by itself, as JSON.
    pub fn new(json: impl Into<Vec<u8>>) -> Self {
        Self { number: 1, text: json.into() }
    }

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

/// The items of a file that are not blank, each as it arrives.
pub struct InputLines<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    line: u64,
    /// Whether this is inside an array. The first byte says.
    is_array: Option<bool>,
}

impl<R: Read> Iterator for InputLines<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

impl<R: Read> InputLines<R> {
    /// `encoding` is a label such as `gbk`.
    pub(super) fn new(file: R, encoding: Option<&str>) -> Self {
        let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
        let text =
            DecodeReaderBytesBuilder::new().encoding(encoding).bom_override(true).build(file);
        Self { text: BufReader::with_capacity(BUFFER_BYTES, text), line: 1, is_array: None }
    }

    /// The next item and those that have arrived with it, so that none waits for more input. It is
    /// empty at the end.
    pub fn batch(&mut self) -> io::Result<Vec<InputLine>> {
        let mut batch = Vec::from_iter(self.read()?);
        let mut bytes = 0;
        while batch.len() < MOST_IN_BATCH && bytes < BUFFER_BYTES && self.has_arrived() {
            let Some(line) = self.read()? else { break };
            bytes += line.text.len();
            batch.push(line);
        }
        Ok(batch)
    }

    /// Whether another item is in the buffer. Nobody writes an array and waits for its scores.
    fn has_arrived(&self) -> bool {
        let ahead = self.text.buffer().trim_ascii_start();
        (self.is_array == Some(true) && !ahead.is_empty()) || ahead.contains(&b'\n')
    }

    fn read(&mut self) -> io::Result<Option<InputLine>> {
        while let Some(&byte) = self.text.fill_buf()?.first() {
            match (byte, self.is_array) {
                (b'[', None) => self.is_array = Some(true),
                (b']', Some(true)) => self.is_array = Some(false),
                (b',', Some(true)) => {}
                _ if byte.is_ascii_whitespace() => self.line += u64::from(byte == b'\n'),
                _ => return self.read_item().map(Some),
            }
            self.text.consume(1);
        }
        Ok(None)
    }

    fn read_item(&mut self) -> io::Result<InputLine> {
        let (is_array, mut is_end) = (*self.is_array.get_or_insert(false), ends_item());
        let mut item = InputLine { number: self.line, text: Vec::new() };
        loop {
            let buffer = self.text.fill_buf()?;
            let end = match is_array {
                true => buffer.iter().position(|&byte| is_end(byte)),
                false => memchr::memchr(b'\n', buffer),
            };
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
