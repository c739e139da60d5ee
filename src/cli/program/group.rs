//! A program and all that it starts. Only Unix can hold them together.

use std::io;
use std::process::{Child, Command};

/// A process group. Its leader is a guard that kills the group when its own input ends, so nothing
/// runs on even if `hanoi` is killed outright.
#[cfg(unix)]
pub struct Group(Child);

#[cfg(not(unix))]
pub struct Group;

#[cfg(unix)]
impl Group {
    pub fn new() -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    /// Makes the command start in this group.
    pub fn admit(&self, command: &mut Command) {
        std::os::unix::process::CommandExt::process_group(command, self.id() as i32);
    }

    /// Gives a way to stop the group, and the one that `child` may have made for itself.
    pub fn stopper(&self, child: &Child) -> impl Fn(Stop) + Copy + Send + use<> {
        use rustix::process::{Pid, Signal, kill_process_group};

        let groups = [&self.0, child].map(Pid::from_child);
        move |stop| {
            let signal = match stop {
                Stop::Interrupt => Signal::INT,
                Stop::Kill => Signal::KILL,
            };
            // It fails only if nothing is left to signal.
            groups.into_iter().for_each(|group| _ = kill_process_group(group, signal));
        }
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // This closes the guard's input.
        let _ = self.0.wait();
    }
}

#[cfg(not(unix))]
impl Group {
    pub fn new() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn id(&self) -> u32 {
        0
    }

    pub fn admit(&self, _: &mut Command) {}

    pub fn stopper(&self, _: &Child) -> impl Fn(Stop) + Copy + Send + use<> {
        |_| {}
    }
}

/// How to stop a group.
#[derive(Clone, Copy)]
pub enum Stop {
    /// As with Ctrl-C. Python, for one, then writes out its moves and says where it was.
    Interrupt,
    Kill,
}
