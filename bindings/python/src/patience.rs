//! Long work that leaves the GIL to others, and that Ctrl-C ends.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use hanoi_check::{Puzzle, Rules};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often Python gets to handle its signals.
const PATIENCE: Duration = Duration::from_millis(50);

/// Less text than this is dealt with sooner than the GIL could change hands.
pub const FEW_BYTES: usize = 16 << 10;
/// More text than this may take long enough for someone to press Ctrl-C.
const MANY_BYTES: usize = 1 << 20;

/// Tells work that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Interruption(Arc<AtomicBool>);

/// An input that fails once there has been an interruption.
pub struct Watched<R>(R, Interruption);

/// Whether the puzzle is beyond the formulas.
pub fn may_search(puzzle: &Puzzle) -> bool {
    puzzle.pegs() > 3 || puzzle.rules() != Rules::Classic
}

/// Does work on so many bytes of text. Starting a thread takes longer than a short call does.
pub fn run<T: Send + 'static>(
    py: Python,
    bytes: usize,
    may_search: bool,
    work: impl FnOnce(Interruption) -> T + Send + 'static,
) -> PyResult<T> {
    match bytes {
        _ if may_search || bytes > MANY_BYTES => wait_for(py, work),
        ..FEW_BYTES => Ok(work(Interruption::default())),
        _ => Ok(py.detach(|| work(Interruption::default()))),
    }
}

/// Does the work on a thread of its own. After a signal's exception, that thread ends at its next
/// read of a watched input. A search runs on until it ends, within its limit.
pub fn wait_for<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(Interruption) -> T + Send + 'static,
) -> PyResult<T> {
    let ((sender, receiver), interruption) = (channel(), Interruption::default());
    let theirs = interruption.clone();
    thread::Builder::new().spawn(move || drop(sender.send(work(theirs))))?;
    let result = py.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err(
                        "hanoi-check failed: this is its own fault",
                    ));
                }
            }
        }
    });
    interruption.0.store(true, Ordering::Relaxed);
    result
}

impl Interruption {
    pub fn has_happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub fn watch<R>(self, input: R) -> Watched<R> {
        Watched(input, self)
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(input, interruption) = self;
        if interruption.has_happened() {
            return Err(io::Error::other("interrupted"));
        }
        input.read(buffer)
    }
}

impl<R: Seek> Seek for Watched<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
