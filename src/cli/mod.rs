//! The command line: arguments, files, threads and the terminal. Nothing else prints or exits.

mod check;
mod convert;
mod count;
mod exit;
mod fixtures;
mod flags;
mod form_flags;
mod grade;
mod interrupt;
mod judge;
mod messages;
mod output;
mod program;
mod progress;
mod prove;
mod replay;
mod score;
mod shell;
mod solve;
mod tasks;
mod trace;
mod transcript_file;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

/// Check, replay and generate Tower of Hanoi solutions.
#[derive(Parser)]
#[command(name = "hanoi", version, max_term_width = 100)]
#[command(after_help = "Example:\n  hanoi solve -n 3 | hanoi check -n 3")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    messages: messages::MessageFlags,
}

// Each command's help text is the doc comment on its arguments' struct.
#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is one value, once")]
enum Command {
    Check(check::CheckArgs),
    Solve(solve::SolveArgs),
    Count(count::CountArgs),
    Replay(replay::ReplayArgs),
    Trace(trace::TraceArgs),
    Convert(convert::ConvertArgs),
    Fixtures(fixtures::FixturesArgs),
    Prove(prove::ProveArgs),
    Grade(grade::GradeArgs),
    Tasks(tasks::TasksArgs),
    Score(score::ScoreArgs),
    Judge(judge::JudgeArgs),
    Completions(shell::CompletionsArgs),
    Man(shell::ManArgs),
}

/// Runs the command that the arguments name, and gives its exit code.
pub fn main(args: impl IntoIterator<Item = OsString>) -> u8 {
    let Cli { command, messages } = Cli::parse_from(args);
    messages.apply();
    exit::finish(match command {
        Command::Check(args) => check::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Count(args) => count::run(args),
        Command::Replay(args) => replay::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Convert(args) => convert::run(args),
        Command::Fixtures(args) => fixtures::run(args),
        Command::Prove(args) => prove::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Tasks(args) => tasks::run(args),
        Command::Score(args) => score::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Completions(args) => shell::completions(args, Cli::command()),
        Command::Man(args) => shell::man(args, Cli::command()),
    })
}
