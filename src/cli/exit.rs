//! How a command ends.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::printable;
use crate::{Error, OptionName, PuzzleError, Unsolvable};

/// A command's exit code, or why it could not do its job.
pub type CommandResult = Result<u8, Failure>;

/// Why a command stopped early.
#[derive(Debug)]
pub enum Failure {
    /// What went wrong, and what to do about it.
    Message(String),
    /// The reader of the output has closed it, as `head` does.
    ClosedPipe,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }
}

/// For errors in writing to standard output. Give any other file's errors its name.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write the output: {error}")),
        }
    }
}

impl From<PuzzleError> for Failure {
    fn from(error: PuzzleError) -> Self {
        Error::from(error).into()
    }
}

impl From<Unsolvable> for Failure {
    fn from(cause: Unsolvable) -> Self {
        Self::new(cause)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let names_options =
            matches!(error, Error::Puzzle(_) | Error::MissingValue(_) | Error::InvalidValue { .. });
        // The flag takes the place of each option that the message names.
        let options = OptionName::of_a_check().filter(|_| names_options);
        Self::Message(options.fold(error.with_flags(), |message, option| {
            message.replace(&format!("`{}`", option.name()), &option.flag())
        }))
    }
}

pub fn finish(result: CommandResult) -> u8 {
    match result {
        Ok(code) => code,
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Message(message)) => {
            let style = anstyle::AnsiColor::Red.on_default().bold();
            let message = message.lines().map(printable).collect::<Vec<_>>().join("\n");
            // If standard error is gone too, the exit code is all that is left.
            let _ = writeln!(anstream::stderr(), "{style}error{style:#}: {message}");
            2
        }
    }
}
