//! Lines in batches for the threads to share. A batch is what has arrived, so none waits for more.

use std::io;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use crate::grade::model::InputLine;

/// The most lines that wait, or are in one batch.
const MOST_LINES: usize = 256;
/// A line takes one more place in the queue for so many bytes, which bounds the queue's memory.
const BYTES_A_PLACE: usize = 64 << 10;

/// `None` only takes a place.
pub struct Batches(Receiver<Option<io::Result<InputLine>>>);

impl Batches {
    pub fn read(lines: impl Iterator<Item = io::Result<InputLine>> + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(MOST_LINES);
        thread::spawn(move || {
            for line in lines {
                let places = line.as_ref().map_or(0, |line| line.bytes() / BYTES_A_PLACE);
                sender.send(Some(line))?;
                (0..places).try_for_each(|_| sender.send(None))?;
            }
            Ok::<_, std::sync::mpsc::SendError<_>>(())
        });
        Self(receiver)
    }
}

impl Iterator for Batches {
    type Item = io::Result<Vec<InputLine>>;

    fn next(&mut self) -> Option<Self::Item> {
        let first = self.0.recv().ok()?;
        Some([first].into_iter().chain(self.0.try_iter().take(MOST_LINES)).flatten().collect())
    }
}
