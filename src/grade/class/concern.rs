//! What the teacher should look at before the marks go out.

use serde::Serialize;

/// One thing about one student that needs a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Concern {
    /// What it is about.
    pub kind: ConcernKind,
    /// The particulars. It may be empty.
    pub message: String,
}

/// What a [`Concern`] is about, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ConcernKind {
    /// The work could not be judged.
    NoScore,
    /// A row of the roster or gradebook nearly fits.
    DoubtfulMatch,
    /// The gradebook has no row for them.
    NotInGradebook,
    /// The file's name is not of the batch's scheme.
    OddName,
    /// Another of their files could be the work.
    DoubtfulFile,
    /// The roster lists them, and there is no work.
    Missing,
    /// The class list does not have them.
    NotOnRoster,
    /// They solved the puzzle for another goal than the assumed one.
    OtherGoal,
    /// They solved it from another start than the assumed one.
    OtherStart,
    /// A warning fails their work, and costs no score.
    Warning,
    /// The gradebook excuses them.
    Excused,
    /// The platform marked their work as late.
    Late,
}

impl Concern {
    pub(crate) fn new(kind: ConcernKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }
}

impl ConcernKind {
    /// Completes "3 students".
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::NoScore => "got no score",
            Self::DoubtfulMatch => "could not be matched for sure",
            Self::NotInGradebook => "had no row in the gradebook",
            Self::OddName => "had a file name that does not fit the others",
            Self::DoubtfulFile => "had a doubtful choice of file",
            Self::Missing => "handed in nothing",
            Self::NotOnRoster => "handed in work, but not on the roster",
            Self::OtherGoal => "solved the puzzle to another peg than the assumed goal",
            Self::OtherStart => "solved the puzzle from another peg than the assumed start",
            Self::Warning => "failed only on a warning, under --strict",
            Self::Excused => "kept the gradebook's excuse",
            Self::Late => "handed in late",
        }
    }

    /// What to do about it.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::NoScore => {
                "Read the work. Then give an `override` in the roster, or the option that is named."
            }
            Self::DoubtfulMatch => {
                "That row was left alone. Give the student's `id` and `file` in the roster."
            }
            Self::NotInGradebook => {
                "Download the sheet again, or give the student's `id` in the roster."
            }
            Self::OddName => {
                "It has a row of its own. Give it as its student's `file` in the roster, or pass --naming."
            }
            Self::DoubtfulFile => {
                "Choose with --file, such as --file 'n{n}.txt' for a file a size, or with `file` in the roster."
            }
            Self::Missing => {
                "Check how the roster spells the name. To give a score, use `override`."
            }
            Self::NotOnRoster => "Add them to it, or check how it spells the name.",
            Self::OtherGoal => {
                "To accept any goal, pass --to any. To insist on the last peg, name it with --to."
            }
            Self::OtherStart => "To accept it, give `from` and `to` in the roster.",
            Self::Warning => {
                "The score is as without it. To lower it, give an `override` in the roster."
            }
            Self::Excused => "To fill the cell, clear it first.",
            Self::Late => "That has cost nothing. For a penalty, give an `override` in the roster.",
        }
    }

    /// Whether a score that the teacher gave settles it.
    pub(super) fn is_about_score(self) -> bool {
        matches!(
            self,
            Self::NoScore
                | Self::DoubtfulFile
                | Self::OtherGoal
                | Self::OtherStart
                | Self::Warning
                | Self::Late
        )
    }
}
