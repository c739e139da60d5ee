//! `--run`: starting the programs that the library asks for.

#[cfg_attr(
    not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))),
    path = "no_confinement.rs"
)]
mod confinement;
mod folder;
mod group;
mod process;

use std::time::Duration;

pub use self::confinement::Confinement;
pub use self::folder::Scratch;
use crate::program::{CommandLine, Commands};

// clap prints `{n}` as a line end, unless a code for plain style stands inside it.
pub const RUN_HELP: &str = "Run this command for each size in -n, and judge what it prints. It gets \
    the size as {\x1b[0mn}, or else as a line of input; {k} is the number of pegs, {file} the source file \
    and {dir} the folder. No shell is used. Only `grade` confines the program: elsewhere it can do all that you can";

/// The flags that go with a command's own `--run`.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Running a program")]
pub struct ProgramFlags {
    /// Run this command once before, such as a compiler
    #[arg(long, value_name = "COMMAND", requires = "run")]
    build: Option<CommandLine>,
    /// Stop a run after this long, and a build after six times as long [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "run", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Stop a run after this much output [default: 1 MiB, and 4 KiB a move, up to 1 GiB]
    #[arg(long, value_name = "BYTES", requires = "run")]
    #[arg(hide_short_help = true)]
    max_output: Option<u64>,
}

impl ProgramFlags {
    pub fn commands(&self, run: &CommandLine) -> Commands {
        let usual = Commands::new(run.clone());
        let timeout = self.timeout.unwrap_or(usual.timeout);
        Commands { build: self.build.clone(), timeout, max_output: self.max_output, ..usual }
    }

    pub fn are_given(&self) -> bool {
        self.build.is_some() || self.timeout.is_some() || self.max_output.is_some()
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, such as 2.5")
}
