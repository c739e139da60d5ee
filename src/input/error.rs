//! Why some bytes give no text.

use std::io;

use crate::remedy::Message;

/// Why some bytes give no text.
#[derive(Debug, thiserror::Error)]
pub enum InputError {
    /// Reading failed. Damaged gzip has the kind [`io::ErrorKind::InvalidData`].
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is of a kind that is not read, or is damaged.
    #[error("{0}")]
    Unsupported(Message),
    /// The file is too large for its kind.
    #[error("{0}")]
    Limit(Message),
}

/// What is wrong with a file of a kind that is read. No part of such a file is judged.
#[derive(Clone, Copy, Debug)]
pub enum DocumentError {
    /// It breaks the rules of its format.
    Damaged,
    /// It has more than this number of this unit.
    OverLimit(usize, &'static str),
    /// It may be sound, but is not read, for this reason.
    Unread(&'static str),
}

impl DocumentError {
    /// The error for a file whose `kind` is "a Word document", say.
    pub fn for_kind(self, kind: &str) -> InputError {
        let cause = |why: &str| format!("this is {kind}{why} save the moves as plain text").into();
        match self {
            Self::Damaged => {
                InputError::Unsupported(cause(", but damaged or cut short: save it again, or"))
            }
            Self::OverLimit(most, unit) => {
                InputError::Limit(cause(&format!(" over the limit of {most} {unit}:")))
            }
            Self::Unread(reason) => InputError::Unsupported(cause(&format!(", but {reason}:"))),
        }
    }
}
