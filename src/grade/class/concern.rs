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
    /// The gradebook has a mark from before, and there is none to replace it.
    OldMarkKept,
    /// Moodle would ignore a new grade in their row.
    Locked,
    /// An override may be for an earlier version of the work.
    StaleOverride,
    /// A row of the roster or gradebook nearly fits.
    DoubtfulMatch,
    /// The gradebook has no row for them.
    NotInGradebook,
    /// The file's name is not of the batch's scheme.
    OddName,
    /// It is not clear which file is the work, so there is no score.
    DoubtfulFile,
    /// The class list has them, and there is no work.
    Missing,
    /// The class list does not have them.
    NotOnRoster,
    /// They solved the puzzle for another goal than the assumed one.
    OtherGoal,
    /// They solved it from another start than the assumed one.
    OtherStart,
    /// Their program passed, but needed more input than the command gives.
    OtherInput,
    /// Their solution has a warning, which costs no score.
    Warning,
    /// The gradebook had another mark for them.
    OldMarkReplaced,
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
            Self::OldMarkKept => "kept an old mark in the gradebook, for want of a score",
            Self::Locked => "had a locked row in the gradebook, which was not filled",
            Self::StaleOverride => "had an override that may be for earlier work",
            Self::OldMarkReplaced => "had an old mark in the gradebook replaced",
            Self::OtherInput => "passed only with the size as an argument, or with more input",
            Self::DoubtfulMatch => "could not be matched for sure",
            Self::NotInGradebook => "had no row in the gradebook",
            Self::OddName => "had a file name that does not fit the others",
            Self::DoubtfulFile => "got no score, since the choice of file is in doubt",
            Self::Missing => "handed in nothing",
            Self::NotOnRoster => "handed in work, but not on the roster",
            Self::OtherGoal => "solved the puzzle to another peg than the assumed goal",
            Self::OtherStart => "solved the puzzle from another peg than the assumed start",
            Self::Warning => "solved the puzzle with a warning",
            Self::Excused => "kept the gradebook's excuse",
            Self::Late => "handed in late",
        }
    }

    /// What to do about it.
    pub(crate) fn advice(self) -> &'static str {
        match self {
            Self::NoScore => {
                "Read the work. Then give an `override` in the roster, or follow the advice."
            }
            Self::OldMarkKept => "Give an `override` in the roster, or clear the cell.",
            Self::StaleOverride => {
                "It still counts. Take it out of the roster, or confirm it by using a newly written one."
            }
            Self::OldMarkReplaced => "To keep it, give it as an `override` in the roster.",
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
                "Give `file` in the roster. If everyone used one name, pass --file, such as --file 'n{n}.txt' for a file a size."
            }
            Self::Missing => {
                "Check how the name is spelt. To give a score, use `override` in the roster."
            }
            Self::NotOnRoster => "Add them to it, or check how it spells the name.",
            Self::OtherGoal => {
                "To accept one student's goal, give `to` in their row of the roster."
            }
            Self::OtherStart => "To accept it, give `from` and `to` in their row of the roster.",
            Self::OtherInput | Self::Warning | Self::Late => {
                "That has cost nothing. For a penalty, give an `override` in the roster."
            }
            Self::Locked => "Unlock the grade in Moodle, and download the sheet again.",
            Self::Excused => "To fill the cell, clear it first.",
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
                | Self::OtherInput
                | Self::Warning
                | Self::Late
        )
    }
}
