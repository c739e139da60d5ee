//! A program and all that it starts. Only Unix can hold them together.

use std::io;
use std::process::{Child, Command};

/// A process group. Its leader is a guard that kills the group when its own input ends, so nothing
/// runs on even if `hanoi` is killed outright.
pub struct ProcessGroup(Option<Child>);

impl ProcessGroup {
    /// Makes a new group for the command to start in.
    #[cfg(unix)]
    pub fn new(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]).process_group(0);
        let guard =
            guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        command.process_group(guard.id() as i32);
        Ok(Self(Some(guard)))
    }

    #[cfg(not(unix))]
    pub fn new(_: &mut Command) -> io::Result<Self> {
        Ok(Self(None))
    }

    pub fn id(&self) -> u32 {
        self.0.as_ref().map_or(0, Child::id)
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // This closes the guard's input.
        let _ = self.0.as_mut().map(Child::wait);
    }
}

/// How to stop a group.
pub enum Stop {
    /// As with Ctrl-C. Python, for one, then writes out its moves and says where it was.
    Interrupt,
    Kill,
}

/// Signals the groups with these ids.
#[cfg(unix)]
pub fn stop(groups: [u32; 2], how: Stop) {
    use rustix::process::{Pid, Signal, kill_process_group};

    let signal = if let Stop::Kill = how { Signal::KILL } else { Signal::INT };
    let groups = groups.into_iter().flat_map(|id| Pid::from_raw(id as i32));
    // It fails only if nothing is left to signal.
    groups.for_each(|group| _ = kill_process_group(group, signal));
}

#[cfg(not(unix))]
pub fn stop(_: [u32; 2], _: Stop) {}
