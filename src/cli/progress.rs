//! Threads for a batch, and bars that show how far it has come.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

use super::exit::Failure;
use super::messages::is_quiet;

/// How long a job runs before its bar shows.
const BAR_DELAY: Duration = Duration::from_millis(500);
/// The most texts that are checked at once, since a document is held whole while it is opened.
const MAX_THREADS: usize = 8;

/// A bar that shows on a terminal once it has existed for a while, and is cleared when it is dropped.
pub fn bar(length: Option<u64>, template: &str) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    if !is_quiet() && io::stderr().is_terminal() {
        ProgressStyle::with_template(template).into_iter().for_each(|style| bar.set_style(style));
        let weak = bar.downgrade();
        let _ = thread::Builder::new().spawn(move || {
            thread::sleep(BAR_DELAY);
            weak.upgrade().inspect(|bar| bar.set_draw_target(ProgressDrawTarget::stderr()));
        });
    }
    bar.with_finish(ProgressFinish::AndClear)
}

/// The threads that a batch runs on.
pub fn workers() -> Result<rayon::ThreadPool, Failure> {
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(Failure::new)
}

/// Does each task on some thread, and keeps their order.
pub fn in_parallel<T: Send, R: Send>(
    tasks: Vec<T>,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Failure> {
    let bar = bar(Some(tasks.len() as u64), "{wide_bar} {pos} of {len}, {eta} left");
    Ok(workers()?.install(|| tasks.into_par_iter().map(&work).inspect(|_| bar.inc(1)).collect()))
}
