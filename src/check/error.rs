//! The errors that leave no report at all.

use std::io;

use crate::input::extension::is_source;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::setup::PuzzleError;

/// An error in the options, in reading the input or in starting a program. A wrong or unreadable
/// transcript is not an error: it gets a [`Report`](crate::Report).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options state no puzzle, or one that cannot be played.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    /// No option has this name.
    #[error("a check has no option `{0}`")]
    UnknownOption(String),
    /// The option was given no value, or an empty one.
    #[error("`{}` needs a value", .0.name())]
    MissingValue(OptionName),
    /// An option was given a value that it does not take.
    #[error("`{}` is {value}: {reason}", option.name())]
    InvalidValue {
        /// The option.
        option: OptionName,
        /// The value, as it was given.
        value: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A program cannot be run as it was asked for.
    #[error(transparent)]
    Command(#[from] CommandError),
    /// A program's command could not be started, which says nothing about the program.
    #[error("cannot start `{program}`: {reason}")]
    Unstartable {
        /// The command's first word.
        program: String,
        /// What the system said.
        reason: String,
        /// The options that name another command, if this one was chosen automatically.
        remedy: Option<Remedy>,
    },
}

/// An error in the command that runs a program, or in what it is to be run on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CommandError {
    /// The command has no words.
    #[error("the command is empty")]
    Empty,
    /// A quote is not closed.
    #[error("a quote in the command is not closed")]
    UnclosedQuote,
    /// The command has this operator, which only a shell understands.
    #[error(
        "`{0}` needs a shell, and the command is run without one: write sh -c '...', or give a \
         build its own command"
    )]
    NeedsShell(String),
    /// The command has `{file}`, and there is no file.
    #[error("the command has {{file}}, but no file is named")]
    MissingFile,
    /// The options give no number of disks.
    #[error("a program has to be given a number of disks")]
    MissingSize,
    /// The program was run for other sizes than the options now give.
    #[error("the program was run for other sizes")]
    OtherSizes,
    /// The program's files hold more than this many bytes.
    #[error("the files hold more than {} MiB, which is the limit for running them", .0 >> 20)]
    TooLarge(u64),
}

impl Error {
    /// The message, followed by any remedies as in [`Obstacle::with_flags`].
    pub(crate) fn with_flags(&self) -> String {
        match self {
            Self::Puzzle(PuzzleError::Labels(obstacle)) => obstacle.with_flags(),
            Self::Command(CommandError::MissingSize) => {
                Obstacle::new(self.to_string()).remedy(Remedy::give(OptionName::Disks)).with_flags()
            }
            Self::Unstartable { remedy: Some(remedy), .. } => {
                format!("{self}. Install it or, {remedy}")
            }
            Self::Unstartable { program, .. } if is_source(program) => {
                format!("{self}. To run source code, put `auto` before it: --run auto {program}")
            }
            _ => self.to_string(),
        }
    }
}
