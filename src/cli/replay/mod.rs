//! `hanoi replay`

mod plain;
mod terminal;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::exit::{CommandResult, Failure};
use super::flags::{PassFlags, TranscriptFlags};
use super::messages::is_quiet;
use super::output::{print, protect_from_page, write_file};
use super::program::ProgramFlags;
use super::transcript_file::TranscriptFile;
use crate::Options;
use crate::render::{ChosenRun, Colour, Player, Replay, report_text};
use crate::setup::whole_number;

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
    run: Vec<String>,
    #[command(flatten)]
    pass: PassFlags,
    #[command(flatten)]
    program: ProgramFlags,
    #[command(flatten)]
    transcript: TranscriptFlags,
}

pub fn run(mut args: ReplayArgs) -> CommandResult {
    let mut options = args.pass.apply(args.transcript.options());
    let is_number = |text: &&String| text.trim().parse::<i64>().is_ok();
    let (numbers, commands): (Vec<_>, Vec<_>) = args.run.iter().partition(is_number);
    if numbers.len() > 1 || commands.len() > 1 {
        return Err(Failure::new("--run takes one number and one command at most"));
    }
    let wanted = numbers.first().map(|it| it.parse().map(NonZeroUsize::get)).transpose();
    let wanted = wanted.map_err(|_| Failure::new("--run: runs are counted from 1"))?;
    let command = commands.first().map(|it| it.parse()).transpose().map_err(Failure::new)?;
    let commands = args.program.commands(command.as_ref())?;
    args.html.as_deref().map(protect_from_page).transpose()?;
    if let Some(commands) = commands {
        args.file.run(&commands, &mut options)?;
    }
    // A progress bar would run through the boards.
    let (file, without_bar) = (&args.file, || args.file.checker(&options, false));
    match (args.html.as_deref(), args.at) {
        (None, Some(moves)) => plain::show_one(without_bar()?, file, wanted.unwrap_or(1), moves),
        (None, None) if args.plain || !terminal::is_present() => {
            plain::show_all(without_bar()?, file, wanted)
        }
        (page, _) => show(file, wanted, &options, page),
    }
}

/// Shows one run on a page, or else in the player, and then prints its report.
fn show(
    file: &TranscriptFile,
    wanted: Option<usize>,
    options: &Options,
    page: Option<&Path>,
) -> CommandResult {
    let failure = |error| file.failure(error);
    let (exit_code, place, replay) = if let Some(number) = wanted {
        let mut checker = file.checker(options, true)?;
        let replay = Replay::record(file.nth_run(&mut checker, number)?, options.budget);
        let replay = replay.map_err(failure)?;
        (replay.report().exit_code(), Some(format!("run {number}")), replay)
    } else {
        let chosen = ChosenRun::among(file.open(true)?, options).map_err(failure)?;
        let ChosenRun { replay, number, runs, exit_code } = chosen;
        (exit_code, (runs > 1).then(|| format!("run {number} of {runs}")), replay)
    };
    let title = |name: &str| place.as_ref().map_or(name.into(), |it| format!("{name}, {it}"));
    if let Some(path) = page {
        // The page is made to be sent on, so it does not say which folder the transcript was in.
        let name = file.path().and_then(Path::file_name).map(|name| name.to_string_lossy());
        let unnamed = if file.is_output() { "a program's output" } else { "standard input" };
        let page = replay.page(&title(name.as_deref().unwrap_or(unnamed)));
        let input = file.path().unwrap_or(Path::new("/dev/stdin"));
        write_file(path, &[input], |out| write!(out, "{page}"))?;
    } else if let Some(player) = Player::new(&replay, &title(&file.name())) {
        let failure = |why| Failure::new(format!("cannot use the terminal: {why}; try --plain"));
        terminal::play(player).map_err(failure)?;
    }
    if !is_quiet() {
        place.map(|place| print(&format!("{place} (--run N shows another)\n"))).transpose()?;
        if !replay.is_whole() {
            let kept = replay.moves().len();
            print(&format!("the first {kept} moves (--at I shows a later position)\n"))?;
        }
        print(&report_text(replay.report(), &file.name(), Colour::Ansi))?;
    }
    Ok(exit_code)
}
