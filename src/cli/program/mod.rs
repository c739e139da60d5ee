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
use super::exit::Failure;
use crate::program::{CommandLine, Commands};

// clap prints `{n}` as a line end, unless a code for plain style stands inside it.
pub const RUN_HELP: &str = "Run a program for each size in -n, and judge what it prints. `auto` works out how from \
    its source, in Python, Java, C, C++ or JavaScript, and looks for a repair. Any other command gets \
    the size as {\x1b[0mn}, or else as a line of input; {k} is the number of pegs, {file} the source file \
    and {dir} the folder. No shell is used. Only `grade` confines the program: elsewhere it can do all that you can";
const CALL_HELP: &str = "As --run auto, but judge what this call of the program's function prints or \
    returns, such as 'move_stack({\x1b[0mn}, 1, 3)'";

/// The flags that go with a command's own `--run`.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Running a program")]
pub struct ProgramFlags {
    #[arg(long, value_name = "EXPRESSION", help = CALL_HELP)]
    call: Option<String>,
    /// Run this command once before, such as a compiler
    #[arg(long, value_name = "COMMAND")]
    build: Option<CommandLine>,
    /// Stop a run after this long, and a build after six times as long [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// Stop a run after this much output [default: 1 MiB, and 4 KiB a move, up to 1 GiB]
    #[arg(long, value_name = "BYTES", hide_short_help = true)]
    max_output: Option<u64>,
}

impl ProgramFlags {
    /// `None` if nothing is to be run.
    pub fn commands(&self, run: Option<&CommandLine>) -> Result<Option<Commands>, Failure> {
        let Self { call, build, timeout, max_output } = self.clone();
        let Some(run) = run.cloned().or(call.as_ref().map(|_| CommandLine::auto())) else {
            let is_any_given = build.is_some() || timeout.is_some() || max_output.is_some();
            let why = "--build, --timeout and --max-output need --run COMMAND";
            return if is_any_given { Err(Failure::new(why)) } else { Ok(None) };
        };
        let usual = Commands::new(run);
        let refuse = |why| Err(Failure::new(why));
        if usual.is_auto() && build.is_some() {
            return refuse("--build needs a command for --run: `auto` builds the program itself");
        } else if call.is_some() && !usual.is_auto() {
            return refuse("--call works out how to run the program: leave --run out");
        } else if call.as_ref().is_some_and(|call| !call.contains("{n}")) {
            return refuse("--call needs {n} where the number of disks goes");
        }
        let timeout = timeout.unwrap_or(usual.timeout);
        Ok(Some(Commands { call, build, timeout, max_output, ..usual }))
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, such as 2.5")
}
