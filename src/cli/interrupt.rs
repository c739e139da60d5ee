//! Tidying up when a signal ends the process, as no destructor runs then.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Chore = Box<dyn Fn() + Send>;

static CHORES: Mutex<Vec<Option<Chore>>> = Mutex::new(Vec::new());

/// While it lives, its chore is done before an interrupt, a kill request or a hang-up takes effect.
pub struct OnInterrupt(usize);

impl OnInterrupt {
    pub fn new(chore: impl Fn() + Send + 'static) -> Self {
        Self::after(|| (chore, ())).0
    }

    /// Starts something and gives its chore, with no signal taking effect in between.
    pub fn after<C: Fn() + Send + 'static, T>(start: impl FnOnce() -> (C, T)) -> (Self, T) {
        static WATCH: Once = Once::new();
        WATCH.call_once(watch);
        let mut chores = chores();
        let (chore, started) = start();
        let place = chores.iter().position(Option::is_none).unwrap_or(chores.len());
        let length = chores.len().max(place + 1);
        chores.resize_with(length, || None);
        chores[place] = Some(Box::new(chore));
        (Self(place), started)
    }
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        chores()[self.0] = None;
    }
}

/// Does something with no signal taking effect in the middle of it.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    OnInterrupt::after(|| (|| {}, work())).1
}

fn chores() -> MutexGuard<'static, Vec<Option<Chore>>> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut watched = vec![SIGINT, SIGTERM, SIGQUIT];
    if !is_under_nohup() {
        watched.push(SIGHUP);
    }
    // Without the watch a draft may stay behind, which is no reason not to do the job.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else {
        return;
    };
    let _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            let chores = chores();
            // A folder was made before the processes that use it, and must outlast them.
            chores.iter().rev().flatten().for_each(|chore| chore());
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
