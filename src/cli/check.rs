//! `hanoi check`

use std::io::{self, Write};

use super::exit::CommandResult;
use super::flags::{PassFlags, TranscriptFlags};
use super::program::{ProgramFlags, RUN_HELP};
use super::transcript_file::TranscriptFile;
use crate::Report;
use crate::program::{CommandLine, point_to_running};
use crate::render::{Colour, report_text};

/// Judge a transcript: is it legal, does it reach the goal, and in the fewest moves?
///
/// Exits with 0 if it passes, 1 if it is wrong, and 2 if that cannot be told.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi solve -n 3 | hanoi check -n 3\n  \
                        hanoi check -n 1,3,5 --run 'python3 hanoi.py'")]
pub struct CheckArgs {
    #[command(flatten)]
    file: TranscriptFile,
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

pub fn run(mut args: CheckArgs) -> CommandResult {
    let mut options = args.pass.apply(args.transcript.options());
    options.reading.explain = args.explain;
    if let Some(run) = &args.run {
        args.file.run(&args.program.commands(run), &options)?;
    }
    let mut checker = args.file.checker(&options, true)?;
    let (mut code, mut runs) = (0, 0);
    while let Some(run) = checker.next_run().map_err(|error| args.file.failure(error))? {
        let mut report = run.finish().map_err(|error| args.file.check_failure(error))?;
        let is_source = runs == 0 && point_to_running(&mut report, &args.file.name());
        code = code.max(report.exit_code());
        runs += 1;
        // The exit code is the verdict, so a reader that has gone must not cut the check short.
        match print(&args, &report, runs) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            _ if is_source => break,
            _ => {}
        }
    }
    Ok(code)
}

fn print(args: &CheckArgs, report: &Report, run: usize) -> io::Result<()> {
    if args.json {
        return writeln!(io::stdout(), "{}", serde_json::to_string(report)?);
    }
    let heading = if run > 1 { format!("\nrun {run}\n") } else { String::new() };
    let text = report_text(report, &args.file.name(), Colour::Ansi);
    anstream::stdout().write_all(format!("{heading}{text}").as_bytes())
}
