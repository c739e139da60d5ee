//! The start of an input's text, kept while it is read, for a page to show.

use std::cell::RefCell;
use std::io::{self, Read};
use std::rc::Rc;

/// How much is kept.
pub const OPENING_BYTES: usize = 256 << 10;

/// A handle on the copy. The reader's input has one, and the checker another.
#[derive(Clone, Default)]
pub struct Opening(Rc<RefCell<Vec<u8>>>);

struct Copying<R> {
    text: R,
    opening: Opening,
}

impl Opening {
    /// The same text, which now leaves its start here as it is read.
    pub fn copying<'a>(&self, text: impl Read + 'a) -> Box<dyn Read + 'a> {
        Box::new(Copying { text, opening: self.clone() })
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.borrow().clone()
    }
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (count, mut kept) = (self.text.read(buffer)?, self.opening.0.borrow_mut());
        let room = OPENING_BYTES - kept.len();
        kept.extend(&buffer[..count.min(room)]);
        Ok(count)
    }
}
