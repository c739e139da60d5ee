//! `hanoi replay`

mod plain;
mod runs;
mod terminal;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use self::runs::Runs;
use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, TranscriptFlags};
use super::output::write_file;
use super::page::protect_from_page;
use super::program::ProgramFlags;
use super::transcript_file::TranscriptFile;
use super::voice::is_quiet;
use crate::program::{CommandLine, Commands};
use crate::render::{ChosenRun, Colour, Player, Replay, report_text};
use crate::setup::whole_number;
use crate::{Options, Report};

/// Step through a transcript: in a player, as text, or on a web page
///
/// Opens the player on a terminal, and is `--plain` elsewhere. Exits as `hanoi check` does, except
/// that `--at` exits with 0 once it has shown the board.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hanoi solve -n 4 | hanoi replay\n  \
                        hanoi replay moves.txt --html moves.html\n  hanoi replay moves.txt --at 5")]
pub struct ReplayArgs {
    #[command(flatten)]
    file: TranscriptFile,
    /// Print the board after each move, and then the report
    #[arg(long, conflicts_with = "html")]
    plain: bool,
    /// Print only the board after I moves; 0 is the start
    #[arg(long, value_name = "I", conflicts_with = "html")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<u64>)]
    at: Option<u64>,
    /// Write one self-contained web page
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// Which of several runs to show, from 1 [default: all with --plain, the first with --at, and
    /// otherwise the first that fails, or else the last]. Anything but a number is `auto` or a command to
    /// run, as for `hanoi check`, which is NO SANDBOX. Both may be given
    #[arg(long, value_name = "N|COMMAND")]
    run: Vec<RunValue>,
    #[command(flatten)]
    pass: PassFlags,
    #[command(flatten)]
    program: ProgramFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

/// The two things that `--run` can mean here.
#[derive(Clone)]
enum RunValue {
    Number(NonZeroUsize),
    Command(CommandLine),
}

impl FromStr for RunValue {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.trim().parse::<i64>().is_ok() {
            return text.parse().map(Self::Number).map_err(|_| "runs are counted from 1".into());
        }
        text.parse().map(Self::Command).map_err(|why| why.to_string())
    }
}

impl ReplayArgs {
    /// The number of the run to show, and the command to run.
    fn run_values(&self) -> Result<(Option<NonZeroUsize>, Option<Commands>), Failure> {
        use RunValue::{Command, Number};
        let (number, command) = match &self.run[..] {
            [] => (None, None),
            [Number(number)] => (Some(*number), None),
            [Command(command)] => (None, Some(command)),
            [Number(number), Command(command)] | [Command(command), Number(number)] => {
                (Some(*number), Some(command))
            }
            _ => return Err(Failure::new("--run takes one number and one command at most")),
        };
        Ok((number, self.program.commands(command)?))
    }
}

pub fn run(mut args: ReplayArgs) -> CommandResult {
    let mut options = args.pass.apply(args.transcript.options());
    let (wanted, commands) = args.run_values()?;
    args.html.as_deref().map(protect_from_page).transpose()?;
    if let Some(commands) = commands {
        args.file.run(&commands, &mut options)?;
    }
    // A progress bar would run through the boards.
    let without_bar = || Runs::open(&args.file, &options, wanted, false);
    match (&args.html, args.at) {
        (Some(path), _) => Showing::choose(&args.file, wanted, &options)?.write_page(path),
        (None, Some(moves)) => plain::show_one(without_bar()?, moves),
        (None, None) if args.plain || !terminal::is_present() => plain::show_all(without_bar()?),
        (None, None) => Showing::choose(&args.file, wanted, &options)?.play(),
    }
}

/// A run on its way to the player or to a page.
struct Showing<'a> {
    file: &'a TranscriptFile,
    replay: Replay,
    /// Such as `run 2 of 3`, if it is one of several.
    place: Option<String>,
    exit_code: u8,
}

impl<'a> Showing<'a> {
    fn choose(
        file: &'a TranscriptFile,
        wanted: Option<NonZeroUsize>,
        options: &Options,
    ) -> Result<Self, Failure> {
        if let Some(number) = wanted {
            let mut runs = Runs::open(file, options, wanted, true)?;
            let run = runs.next()?.ok_or_else(|| file.failure("it has no run"))?;
            let replay =
                Replay::record(run, options.budget).map_err(|error| file.check_failure(error))?;
            let (place, exit_code) = (Some(format!("run {number}")), replay.report().exit_code());
            return Ok(Self { file, replay, place, exit_code });
        }
        let ChosenRun { replay, number, runs, exit_code } =
            ChosenRun::among(file.open(true)?, options)
                .map_err(|error| file.check_failure(error))?;
        let place = (runs > 1).then(|| format!("run {number} of {runs}"));
        Ok(Self { file, replay, place, exit_code })
    }

    fn write_page(&self, path: &Path) -> CommandResult {
        // The page is made to be sent on, so it does not say which folder the transcript was in.
        let name = self.file.path().and_then(Path::file_name);
        let unnamed = if self.file.is_output() { "a program's output" } else { "standard input" };
        let title = self.title(&name.map_or(unnamed.into(), |name| name.to_string_lossy()));
        let input = self.file.path().unwrap_or(Path::new("/dev/stdin"));
        write_file(path, &[input], |out| write!(out, "{}", self.replay.page(&title)))?;
        self.conclude()
    }

    fn play(&self) -> CommandResult {
        if let Some(player) = Player::new(&self.replay, &self.title(&self.file.name())) {
            terminal::play(player).map_err(|error| {
                Failure::new(format_args!("cannot use the terminal: {error}; try --plain"))
            })?;
        }
        self.conclude()
    }

    fn title(&self, name: &str) -> String {
        self.place.as_ref().map_or_else(|| name.into(), |place| format!("{name}, {place}"))
    }

    /// Leaves the report on the screen.
    fn conclude(&self) -> CommandResult {
        if is_quiet() {
            return Ok(self.exit_code);
        }
        if let Some(place) = &self.place {
            print(&format!("{place} (--run N shows another)\n"))?;
        }
        if !self.replay.is_whole() {
            let kept = self.replay.moves().len();
            print(&format!("the first {kept} moves (--at I shows a later position)\n"))?;
        }
        print_report(self.replay.report(), self.file)?;
        Ok(self.exit_code)
    }
}

/// Prints text with colour codes, and says whether anyone still reads it. A reader that has gone
/// is no error, since the exit code is the verdict.
fn print(text: &str) -> io::Result<bool> {
    match anstream::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true),
    }
}

fn print_report(report: &Report, file: &TranscriptFile) -> io::Result<bool> {
    print(&report_text(report, &file.name(), Colour::Ansi))
}
