//! `hanoi completions` and `hanoi man`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Command;

use super::exit::CommandResult;
use super::output::{cannot, write_file};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  hanoi completions bash > hanoi.bash")]
pub struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn completions(args: CompletionsArgs, mut hanoi: Command) -> CommandResult {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut hanoi, "hanoi", &mut script);
    io::stdout().write_all(&script)?;
    Ok(0)
}

/// Print the man page, or write one for each command into a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi man > hanoi.1\n  hanoi man man1")]
pub struct ManArgs {
    /// The folder for hanoi.1, hanoi-check.1 and so on
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub fn man(args: ManArgs, hanoi: Command) -> CommandResult {
    let mut hanoi = hanoi.disable_help_subcommand(true);
    hanoi.build();
    let page = |command: &Command| clap_mangen::Man::new(command.clone());
    let Some(folder) = args.folder else {
        page(&hanoi).render(&mut io::stdout())?;
        return Ok(0);
    };
    std::fs::create_dir_all(&folder).map_err(|error| cannot("make", &folder, error))?;
    for page in [&hanoi].into_iter().chain(hanoi.get_subcommands()).map(page) {
        write_file(&folder.join(page.get_filename()), &[], |out| page.render(out))?;
    }
    Ok(0)
}
