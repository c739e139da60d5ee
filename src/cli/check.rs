//! `hanoi check`

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::exit::{self, CommandResult};
use super::flags::{PassFlags, TranscriptFlags};
use super::messages::is_quiet;
use super::output::is_still_read;
use super::program::{ProgramFlags, RUN_HELP};
use super::transcript_file::TranscriptFile;
use crate::program::{CommandLine, Commands, SourceFile, point_to_running};
use crate::render::colour::{BOLD, Colour, styled};
use crate::render::report::runs_text;
use crate::text::printable;
use crate::{Options, Report, check};

/// Judge a transcript: is it legal, does it reach the goal, and in the fewest moves?
///
/// Exits with 0 if it passes, 1 if it is wrong, and 2 if that cannot be told. Of several files, the
/// highest code counts.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi solve -n 3 | hanoi check -n 3\n  \
                        hanoi check --run auto hanoi.py")]
pub struct CheckArgs {
    /// The transcripts; `-` or nothing for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each run
    #[arg(long)]
    json: bool,
    /// Show the wording that was learned, and each skipped line with its reason
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    pass: PassFlags,
    #[arg(long, value_name = "COMMAND", help = RUN_HELP, help_heading = "Running a program")]
    run: Option<CommandLine>,
    #[command(flatten)]
    program: ProgramFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

/// A report on one of several files.
#[derive(Serialize)]
struct NamedReport<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(flatten)]
    report: &'a Report,
}

pub fn run(args: CheckArgs) -> CommandResult {
    let mut options = args.pass.apply(args.transcript.options());
    options.reading.explain = args.explain;
    options.validate().map_err(exit::Failure::new)?;
    let commands = args.program.commands(args.run.as_ref())?;
    let check = |path| args.check(path, commands.as_ref(), options.clone());
    if args.files.is_empty() {
        return check(None);
    }
    // A file that cannot be read is no reason to leave out the others.
    let codes = args.files.iter().map(|path| exit::finish(check(Some(path))));
    Ok(codes.max().unwrap_or_default())
}

impl CheckArgs {
    fn check(
        &self,
        path: Option<&PathBuf>,
        commands: Option<&Commands>,
        mut options: Options,
    ) -> CommandResult {
        let mut file = TranscriptFile::new(path.cloned());
        if let Some(commands) = commands {
            file.run(commands, &mut options)?;
        }
        let mut reports = check(file.open(true)?, &options).map_err(|it| file.failure(it))?;
        if reports.first_mut().is_some_and(|first| point_to_running(first, &file.name())) {
            reports.truncate(1);
        }
        let name = path.filter(|_| self.files.len() > 1).map(|it| it.display().to_string());
        is_still_read(self.print(&reports, name, &file.name()))?;
        Ok(reports.iter().map(Report::exit_code).max().unwrap_or_default())
    }

    fn print(&self, reports: &[Report], name: Option<String>, file: &str) -> io::Result<()> {
        if self.json {
            return reports.iter().try_for_each(|report| {
                let named = NamedReport { file: name.clone(), report };
                writeln!(io::stdout(), "{}", serde_json::to_string(&named)?)
            });
        } else if is_quiet() {
            return Ok(());
        }
        let heading = name.map(|name| styled(BOLD, format!("==> {} <==", printable(name))) + "\n");
        let mut text =
            runs_text(&Vec::from_iter(reports.iter().map(|it| (it, file))), Colour::Ansi);
        if SourceFile::is_runnable(file) && reports.iter().all(|it| it.exit_code() == 2) {
            text += &format!("hint: {}\n", printable(command_that_runs()));
        }
        anstream::stdout().write_all((heading.unwrap_or_default() + &text).as_bytes())
    }
}

/// The user's own command, with the flag that runs its source files.
fn command_that_runs() -> String {
    let mut words = Vec::from_iter(std::env::args_os().skip(1).map(|it| it.display().to_string()));
    let after_command = words.iter().position(|word| word == "check").map_or(0, |at| at + 1);
    words.splice(after_command..after_command, ["--run".into(), "auto".into()]);
    format!("hanoi {}", shell_words::join(words))
}
