//! Threads for a batch, and bars that show how far it has come.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::exit::Failure;
use super::voice::is_quiet;

/// How long a job runs before its bar shows.
pub const BAR_DELAY: Duration = Duration::from_millis(500);
/// The most texts that are checked at once, since a document is held whole while it is opened.
const MAX_THREADS: usize = 8;

/// A bar that shows on a terminal, and leaves nothing behind.
pub fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    if is_quiet() {
        return ProgressBar::hidden();
    }
    let bar = length.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The threads that a batch runs on.
pub fn workers() -> Result<rayon::ThreadPool, Failure> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(cores.min(MAX_THREADS))
        .build()
        .map_err(Failure::new)
}

/// Does each task on some thread, and keeps their order.
pub fn in_parallel<T: Send, R: Send>(
    tasks: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Failure> {
    let bar = bar(Some(tasks.len() as u64), "{wide_bar} {pos} of {len}, {eta} left");
    let done = AtomicU64::new(0);
    let counted = |task| {
        let result = work(task);
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        if bar.elapsed() > BAR_DELAY {
            bar.set_position(done);
        }
        result
    };
    Ok(workers()?.install(|| tasks.into_par_iter().map(counted).collect()))
}
