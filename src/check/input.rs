//! What is to be judged, and how its bytes are read a second time once the puzzle is inferred.

use std::cell::RefCell;
use std::io::{self, Cursor, Read, Seek, Write};
use std::rc::Rc;

use super::execution::Executions;
use crate::spool::{ReadSeek, Spool, spool};

/// What is to be judged. A `&str`, a `&[u8]` or a program's `&Executions` converts into one.
pub struct Input<'a>(pub(super) Subject<'a>);

pub(super) enum Subject<'a> {
    Transcript(Bytes<'a>),
    Program(&'a Executions),
}

pub enum Bytes<'a> {
    Seekable(Box<dyn ReadSeek + 'a>),
    /// A stream, and a copy of what has been read from it while that may be needed again.
    Stream(Box<dyn Read + 'a>, Option<Spool>),
}

impl<'a> Input<'a> {
    /// A file, or anything else that is at its start and can go back there.
    pub fn seekable(bytes: impl Read + Seek + 'a) -> Self {
        Self(Subject::Transcript(Bytes::Seekable(Box::new(bytes))))
    }

    /// A pipe. If the puzzle has to be inferred, what is read is copied: to a temporary file after
    /// 1 MiB, but always to memory in WebAssembly.
    pub fn stream(bytes: impl Read + 'a) -> Self {
        Self(Subject::Transcript(Bytes::Stream(Box::new(bytes), Some(spool()))))
    }
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(bytes: &'a [u8]) -> Self {
        Self::seekable(Cursor::new(bytes))
    }
}

impl<'a> From<&'a str> for Input<'a> {
    fn from(text: &'a str) -> Self {
        text.as_bytes().into()
    }
}

impl<'a> From<&'a Executions> for Input<'a> {
    fn from(executions: &'a Executions) -> Self {
        Self(Subject::Program(executions))
    }
}

/// A shared handle on the bytes. The decoder owns one, and the checker keeps another to rewind it.
#[derive(Clone)]
pub struct Source<'a>(Rc<RefCell<Bytes<'a>>>);

impl<'a> Source<'a> {
    pub fn new(bytes: Bytes<'a>) -> Self {
        Self(Rc::new(RefCell::new(bytes)))
    }

    /// Says that there will be no second reading.
    pub fn read_once(&self) {
        if let Bytes::Stream(_, copy) = &mut *self.0.borrow_mut() {
            *copy = None;
        }
    }

    /// Goes back to the start, for the last time.
    pub fn rewind(&self) -> io::Result<()> {
        match &mut *self.0.borrow_mut() {
            Bytes::Seekable(bytes) => bytes.rewind(),
            Bytes::Stream(rest, copy) => {
                let mut copy = copy.take().ok_or(io::ErrorKind::NotSeekable)?;
                copy.rewind()?;
                *rest = Box::new(copy.chain(std::mem::replace(rest, Box::new(io::empty()))));
                Ok(())
            }
        }
    }
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut *self.0.borrow_mut() {
            Bytes::Seekable(bytes) => bytes.read(buffer),
            Bytes::Stream(bytes, copy) => {
                let count = bytes.read(buffer)?;
                if count == 0 && !buffer.is_empty() {
                    // A terminal would wait for a second Ctrl-D.
                    *bytes = Box::new(io::empty());
                }
                if let Some(copy) = copy {
                    copy.write_all(&buffer[..count]).map_err(cannot_copy)?;
                }
                Ok(count)
            }
        }
    }
}

fn cannot_copy(error: io::Error) -> io::Error {
    io::Error::other(format!(
        "cannot keep a temporary copy to infer the puzzle from ({error}): give the number of disks"
    ))
}
