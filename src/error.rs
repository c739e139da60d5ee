//! The library's errors.

use std::io;

use crate::input::extension::is_source;
use crate::remedy::{Message, OptionName, Remedy};
use crate::setup::PuzzleError;
use crate::solve::Unsolvable;

/// An error from any part of the library. It displays without naming a flag. A wrong or unreadable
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
    /// A text does not parse as a style, a template, a format or the like.
    #[error("{0}")]
    Syntax(String),
    /// No solution can be given.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The result would be over a stated limit.
    #[error("{0}")]
    Limit(Message),
    /// The puzzle lacks what was asked for: that move, a tower, or a place for that mistake.
    #[error("{0}")]
    NotInPuzzle(String),
    /// The labels or the template to write with do not fit the puzzle.
    #[error("{0}")]
    Form(String),
    /// A manifest of fixtures is invalid.
    #[error("{0}")]
    Manifest(String),
    /// A roster cannot be used.
    #[error("{0}")]
    Roster(Message),
    /// A gradebook cannot be read or filled.
    #[error("{0}")]
    Gradebook(Message),
    /// The uploads cannot be graded as a class.
    #[error("{0}")]
    Uploads(Message),
    /// Tasks for a model cannot be made or read.
    #[error("{0}")]
    Tasks(Message),
    /// A field of the answers cannot be kept or grouped by.
    #[error("{0}")]
    Field(String),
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
    /// The options that would avoid it, if there are any.
    pub fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Puzzle(PuzzleError::Labels(message))
            | Self::Limit(message)
            | Self::Roster(message)
            | Self::Gradebook(message)
            | Self::Uploads(message)
            | Self::Tasks(message) => message.remedies.clone(),
            Self::Command(CommandError::MissingSize) => vec![Remedy::give(OptionName::Disks)],
            Self::Unstartable { remedy, .. } => remedy.iter().cloned().collect(),
            _ => Vec::new(),
        }
    }

    /// The message, followed by any remedies as in [`Message::with_flags`].
    pub fn with_flags(&self) -> String {
        match self {
            Self::Unstartable { remedy: Some(remedy), .. } => {
                format!("{self}. Install it or, {remedy}")
            }
            Self::Unstartable { program, .. } if is_source(program) => {
                format!("{self}. To run source code, put `auto` before it: --run auto {program}")
            }
            _ => Message { cause: self.to_string(), remedies: self.remedies() }.with_flags(),
        }
    }
}
