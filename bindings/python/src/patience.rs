//! Long work that leaves the GIL to others, and that Ctrl-C ends.

use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// How often Python gets to handle its signals.
const PATIENCE: Duration = Duration::from_millis(50);

/// Tells work that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Interruption(Arc<AtomicBool>);

/// An input that fails once there has been an interruption.
pub struct Watched<R>(R, Interruption);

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
    pub fn watch<R>(self, input: R) -> Watched<R> {
        Watched(input, self)
    }
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(input, Interruption(has_happened)) = self;
        if has_happened.load(Ordering::Relaxed) {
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
