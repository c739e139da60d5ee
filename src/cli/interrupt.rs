//! Cleanups that also run when a signal ends the process, as no destructor runs then.

use std::io;
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};

type Action = Arc<dyn Fn() + Send + Sync>;

/// An action that runs when this is dropped, or before an interrupt, a kill request or a hang-up
/// takes effect. It may run for both.
pub struct Cleanup(Action);

impl Cleanup {
    /// `start` makes something, and gives the action that undoes it. No signal comes in between.
    pub fn after<T, A: Fn() + Send + Sync + 'static>(
        start: impl FnOnce() -> io::Result<(T, A)>,
    ) -> io::Result<(T, Self)> {
        let mut pending = pending();
        let (started, action) = start()?;
        let action: Action = Arc::new(action);
        pending.push(action.clone());
        Ok((started, Self(action)))
    }
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        (self.0)();
        pending().retain(|action| !Arc::ptr_eq(action, &self.0));
    }
}

/// Does something with no signal taking effect in the middle of it.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _lock = pending();
    work()
}

/// The actions, the oldest first. A signal waits for this lock.
fn pending() -> MutexGuard<'static, Vec<Action>> {
    static PENDING: Mutex<Vec<Action>> = Mutex::new(Vec::new());
    static WATCH: Once = Once::new();
    WATCH.call_once(watch);
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let hang_up = (!is_under_nohup()).then_some(SIGHUP);
    let watched = [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up);
    // Without the watch a temporary file may stay behind, which is no reason not to do the job.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let pending = pending();
            // A folder was made before the processes that use it, and must outlast them.
            pending.iter().rev().for_each(|action| action());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
}

/// Whether hang-ups are ignored, which a watch for them would undo.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::{IsTerminal, stderr, stdout};

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| line.strip_prefix("SigIgn:")) {
        // The hang-up is the lowest bit.
        Some(ignored) => ignored.ends_with(['1', '3', '5', '7', '9', 'b', 'd', 'f']),
        // Only Linux says so. Elsewhere, the sign is that `nohup` takes both streams off the terminal.
        None => !stdout().is_terminal() && !stderr().is_terminal(),
    }
}

#[cfg(not(unix))]
fn watch() {}
