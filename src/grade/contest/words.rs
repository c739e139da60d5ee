//! Text as contest checkers see it: words, with any white space between them.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::flaw::OutputFlaw;
use crate::limits::MAX_IDLE_BYTES;

const MAX_WORD_BYTES: usize = 100;

pub struct WordStream<R> {
    text: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    word: Vec<u8>,
}

impl<R: Read> WordStream<R> {
    pub fn new(bytes: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Self { text: BufReader::with_capacity(1 << 17, text), word: Vec::new() }
    }

    /// Whether only white space is left.
    pub fn is_at_end(&mut self) -> Result<bool, OutputFlaw> {
        let mut skipped = 0;
        while skipped <= MAX_IDLE_BYTES {
            let buffer = self.text.fill_buf()?;
            let (length, rest) = (buffer.len(), buffer.trim_ascii_start().len());
            self.text.consume(length - rest);
            if length == 0 || rest > 0 {
                return Ok(length == 0);
            }
            skipped += length as u64;
        }
        Err(OutputFlaw::Format(format!(
            "there are over {} MiB of white space",
            MAX_IDLE_BYTES >> 20
        )))
    }

    pub fn next(&mut self) -> Result<Option<&[u8]>, OutputFlaw> {
        if self.is_at_end()? {
            return Ok(None);
        }
        self.word.clear();
        while self.word.len() <= MAX_WORD_BYTES {
            let buffer = self.text.fill_buf()?;
            let end = buffer.iter().position(u8::is_ascii_whitespace);
            let (length, is_whole) = (end.unwrap_or(buffer.len()), end.is_some());
            self.word.extend_from_slice(&buffer[..length]);
            self.text.consume(length);
            if (is_whole || length == 0) && self.word.len() <= MAX_WORD_BYTES {
                return Ok(Some(&self.word));
            }
        }
        Err(OutputFlaw::Format(format!("there is a word of over {MAX_WORD_BYTES} bytes")))
    }
}
