//! Reads text as contest checkers do: as words, with any white space between them.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ruling::Ruling;
use crate::limits::MAX_IDLE_BYTES;

const MAX_WORD_BYTES: usize = 100;
/// A count or a position for 10,000 disks is longer.
const MAX_LONG_WORD_BYTES: usize = 10_000;

pub struct Words<'a> {
    text: BufReader<Box<dyn Read + 'a>>,
    word: Vec<u8>,
    /// What has been peeked at, and is still to be given. Only the last can be an error.
    ahead: VecDeque<Result<Vec<u8>, Ruling>>,
}

impl<'a> Words<'a> {
    pub fn new(bytes: impl Read + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let text = BufReader::with_capacity(1 << 17, Box::new(text) as _);
        Self { text, word: Vec::new(), ahead: VecDeque::new() }
    }

    /// The next words, up to so many. They are still to be read, and so is an error after them.
    pub fn peek(&mut self, most: usize) -> Vec<&[u8]> {
        while self.ahead.len() < most && self.ahead.back().is_none_or(Result::is_ok) {
            match self.read_word(MAX_LONG_WORD_BYTES) {
                Ok(false) => break,
                read => self.ahead.push_back(read.map(|_| self.word.clone())),
            }
        }
        self.ahead.iter().take(most).flatten().map(Vec::as_slice).collect()
    }

    /// Whether only white space is left.
    pub fn is_at_end(&mut self) -> Result<bool, Ruling> {
        if self.ahead.is_empty() { self.skip_space() } else { Ok(false) }
    }

    pub fn next(&mut self) -> Result<Option<&[u8]>, Ruling> {
        self.next_up_to(MAX_WORD_BYTES)
    }

    pub fn next_long(&mut self) -> Result<Option<&[u8]>, Ruling> {
        self.next_up_to(MAX_LONG_WORD_BYTES)
    }

    fn next_up_to(&mut self, bytes: usize) -> Result<Option<&[u8]>, Ruling> {
        match self.ahead.pop_front() {
            Some(word) => self.word = word?,
            None if self.read_word(bytes)? => {}
            None => return Ok(None),
        }
        if self.word.len() > bytes {
            return Err(Ruling::WrongFormat(format!("there is a word of over {bytes} bytes")));
        }
        Ok(Some(&self.word))
    }

    /// Says whether that reached the end.
    fn skip_space(&mut self) -> Result<bool, Ruling> {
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
        let limit = MAX_IDLE_BYTES >> 20;
        Err(Ruling::WrongFormat(format!("there are over {limit} MiB of white space")))
    }

    /// Says whether there was a word. It stops soon after `bytes`.
    fn read_word(&mut self, bytes: usize) -> Result<bool, Ruling> {
        if self.skip_space()? {
            return Ok(false);
        }
        self.word.clear();
        while self.word.len() <= bytes {
            let buffer = self.text.fill_buf()?;
            let end = buffer.iter().position(u8::is_ascii_whitespace);
            let length = end.unwrap_or(buffer.len());
            self.word.extend_from_slice(&buffer[..length]);
            self.text.consume(length);
            if end.is_some() || length == 0 {
                break;
            }
        }
        Ok(true)
    }
}
