//! What the judge decides.

use std::io;

use crate::grade::met_in;
use crate::remedy::Message;

/// What the judge decides, with the reason.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ruling {
    /// The output is a solution, and short enough.
    Accepted(String),
    /// Accepted for this share of the points.
    Partial(f64, String),
    /// The moves are illegal, do not reach the goal, or are too many.
    WrongAnswer(String),
    /// The output is not in the problem's format.
    WrongFormat(String),
    /// The jury's files or options are at fault, or this program is, so the contestant has not been
    /// judged.
    JuryFailure(Message),
}

impl From<io::Error> for Ruling {
    fn from(error: io::Error) -> Self {
        Self::JuryFailure(format!("a file cannot be read: {error}").into())
    }
}

impl Ruling {
    pub(super) fn expected(what: &str, found: Option<&[u8]>) -> Self {
        let found = found.map_or("nothing".into(), |word| format!("`{}`", word.escape_ascii()));
        Self::WrongFormat(format!("expected {what}, but found {found}"))
    }

    /// Says where the reason was found, such as `move 3`.
    pub(super) fn at(mut self, place: &str) -> Self {
        match &mut self {
            Self::Accepted(_) => {}
            Self::Partial(_, why) | Self::WrongAnswer(why) | Self::WrongFormat(why) => {
                *why = format!("{place}: {why}");
            }
            Self::JuryFailure(why) => *why = met_in(place, why.clone()),
        }
        self
    }

    pub(super) fn reason(&self) -> String {
        match self {
            Self::Accepted(why) | Self::Partial(_, why) => why.clone(),
            Self::WrongAnswer(why) | Self::WrongFormat(why) => why.clone(),
            Self::JuryFailure(why) => why.with_flags(),
        }
    }
}
