//! Marking: a class's submissions, a contestant's output, a model's answers.
//!
//! In none of them does the text being marked have a say in its puzzle.

pub mod class;
pub mod contest;
pub mod export;
pub mod model;
mod overrides;
pub mod scheme;

use crate::check::{Fault, FaultKind, Report};

/// The most texts that are checked at once, since one document can take 300 MiB to open.
const MAX_THREADS: usize = 8;

/// The threads that a batch runs on.
pub fn workers() -> Result<rayon::ThreadPool, rayon::ThreadPoolBuildError> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(cores.min(MAX_THREADS)).build()
}

/// The report on work that never reached the checker.
fn unreadable(kind: FaultKind, message: impl ToString) -> Report {
    Report::unreadable(Some(Fault::new(kind, message.to_string())))
}
