//! Gzip as a stream, in which damage never looks like the end.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::mem;

use flate2::bufread::GzDecoder;

pub const MAGIC: &[u8] = b"\x1f\x8b";
/// The most zeros that may follow a member. Tape archivers pad a file to a whole block.
const MAX_PADDING: u64 = 1 << 20;

/// The contents of a gzip file's members, one after the other.
pub enum Gunzip<R> {
    Member(Box<GzDecoder<BufReader<R>>>),
    Ended,
    /// The decoder itself would report a clean end after its first error.
    Damaged,
}

impl<R: Read> Gunzip<R> {
    pub fn new(packed: R) -> Self {
        Self::Member(Box::new(GzDecoder::new(BufReader::with_capacity(32 << 10, packed))))
    }

    /// What comes after a member that has been read to its end.
    fn after_member(self) -> io::Result<Self> {
        let Self::Member(finished) = self else { return Ok(self) };
        let mut rest = finished.into_inner();
        for _ in 0..=MAX_PADDING {
            match rest.fill_buf()?.first() {
                Some(0) => rest.consume(1),
                Some(_) => return Ok(Self::Member(Box::new(GzDecoder::new(rest)))),
                None => return Ok(Self::Ended),
            }
        }
        Ok(Self::Damaged)
    }
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Self::Member(decoder) = self {
            match decoder.read(buffer) {
                Ok(0) if !buffer.is_empty() => {
                    *self = mem::replace(self, Self::Damaged).after_member()?
                }
                Err(error) if is_damage(&error) => *self = Self::Damaged,
                result => return result,
            }
        }
        if let Self::Ended = self {
            return Ok(0);
        }
        let message = "the gzip data is damaged or cut short: copy or compress the file again";
        Err(io::Error::new(ErrorKind::InvalidData, message))
    }
}

fn is_damage(error: &io::Error) -> bool {
    use ErrorKind::{InvalidData, InvalidInput, UnexpectedEof};
    matches!(error.kind(), InvalidData | InvalidInput | UnexpectedEof)
}
