//! Keeps a student's program to its own folder, on Linux.
//!
//! Landlock decides which files it may use, and shields other processes from it. A seccomp filter
//! covers what Landlock does not. Both bind the thread that asks for them and all that it starts,
//! so each program is started from a thread of its own.

mod readable;
mod system_calls;
mod usage;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::{env, thread};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets};

use crate::program::Commands;

/// The first version that can keep a program from signalling others.
const LANDLOCK: ABI = ABI::V6;
const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];
/// The variables that a program inherits. They choose a toolchain or a language.
const INHERITED: [&str; 7] =
    ["PATH", "LANG", "LC_ALL", "LC_CTYPE", "JAVA_HOME", "PYENV_VERSION", "RUSTUP_TOOLCHAIN"];
/// Becomes the program once it has read a line. Until the starting thread has ended, the program
/// could signal that thread, and so end the whole run. `system_calls` relies on the mask.
const LAUNCHER: &str = r#"read -r _ && umask 077 && ulimit -c 0 && exec "$@""#;

/// What a program may read besides its own folder.
#[derive(Clone)]
pub struct Confinement {
    readable: Vec<PathBuf>,
    /// What stays hidden, even if it lies among the system's files or a toolchain's.
    private: Vec<PathBuf>,
}

impl Confinement {
    /// Fails if this system cannot confine a program.
    pub fn new(private: Vec<PathBuf>) -> io::Result<Self> {
        let confinement = Self { readable: readable::system(&private), private };
        on_own_thread(|| confinement.bind_thread(0, None))?;
        Ok(confinement)
    }

    /// Also lets a program read the tools and the files that these commands name.
    pub fn for_commands(&self, commands: &Commands) -> Self {
        let named = readable::named_by(commands, &self.private);
        Self { readable: [&self.readable[..], &named].concat(), private: self.private.clone() }
    }

    /// The command that starts `program` in `folder`. It has to be passed to [`Self::spawn`].
    pub fn command(&self, program: &Path, folder: &Path) -> io::Result<Command> {
        // The launcher would report this only as an exit code.
        readable::on_path(program).ok_or_else(|| io::Error::other("there is no such program"))?;
        let mut command = Command::new("/bin/sh");
        command.args(["-c", LAUNCHER, "hanoi"]).arg(program).env_clear();
        let inherited = |name| Some((name, env::var_os(name)?));
        command.envs(INHERITED.into_iter().filter_map(inherited));
        command.envs(readable::rustup_home().map(|home| ("RUSTUP_HOME", home)));
        command.env("HOME", folder).env("TMPDIR", folder);
        Ok(command)
    }

    /// Starts the command, whose standard input must be a pipe, and which joins this process group.
    pub fn spawn(&self, command: &mut Command, group: u32, folder: &Path) -> io::Result<Child> {
        let mut child = on_own_thread(|| {
            self.bind_thread(group, Some(folder))?;
            command.spawn()
        })?;
        if let Some(input) = &mut child.stdin {
            // If the launcher has ended already, its exit code says why.
            let _ = input.write_all(b"\n");
        }
        Ok(child)
    }

    /// Fails with `QuotaExceeded` if the process group is over a limit.
    pub fn check_limits(&self, group: u32, folder: &Path) -> io::Result<()> {
        usage::check(group, folder)
    }

    fn bind_thread(&self, group: u32, folder: Option<&Path>) -> io::Result<()> {
        self.restrict_files(folder).map_err(|_| {
            io::Error::other("that needs Linux 6.12 or later, with Landlock turned on")
        })?;
        let none = CapabilitySet::empty();
        let no_privileges = CapabilitySets { effective: none, permitted: none, inheritable: none };
        rustix::thread::set_capabilities(None, no_privileges)?;
        system_calls::restrict(group).map_err(io::Error::other)
    }

    fn restrict_files(&self, folder: Option<&Path>) -> Result<(), landlock::RulesetError> {
        let (all, read) = (AccessFs::from_all(LANDLOCK), AccessFs::from_read(LANDLOCK));
        Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(all)?
            .scope(Scope::from_all(LANDLOCK))?
            .create()?
            // A single file takes only those rights that a file can have.
            .set_compatibility(CompatLevel::BestEffort)
            .add_rules(path_beneath_rules(&self.readable, read))?
            .add_rules(path_beneath_rules(DEVICES, AccessFs::ReadFile | AccessFs::WriteFile))?
            .add_rules(path_beneath_rules(folder, all))?
            .restrict_self()
            .map(drop)
    }
}

fn on_own_thread<T: Send>(work: impl FnOnce() -> io::Result<T> + Send) -> io::Result<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().spawn_scoped(scope, work)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
