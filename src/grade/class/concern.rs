//! What the teacher should look at before the marks go out.

use serde::Serialize;
use strum::EnumMessage;

use crate::remedy::{OptionName, Remedy};

/// One thing about one student that needs a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Concern {
    /// What it is about.
    pub kind: ConcernKind,
    /// The details. It may be empty.
    pub message: String,
}

/// What a [`Concern`] is about, the most pressing first. Each description completes "The student".
// The descriptions are also the headings of the list that the teacher sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, EnumMessage)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ConcernKind {
    /// got no score
    NoScore,
    /// kept an old mark in the gradebook, for want of a score
    OldMarkKept,
    /// had a locked row in the gradebook, which was not filled
    Locked,
    /// had an override that may be for earlier work
    StaleOverride,
    /// could not be matched for sure
    DoubtfulMatch,
    /// had no row in the gradebook
    NotInGradebook,
    /// had a file name that does not fit the others
    OddName,
    /// got no score, since the choice of file is in doubt
    DoubtfulFile,
    /// handed in nothing
    Missing,
    /// handed in work, but not on the roster
    NotOnRoster,
    /// solved the puzzle to another peg than the assumed goal
    OtherGoal,
    /// solved the puzzle from another peg than the assumed start
    OtherStart,
    /// passed only with the size as an argument, or with more input
    OtherInput,
    /// solved the puzzle with a warning
    Warning,
    /// had an old mark in the gradebook replaced
    OldMarkReplaced,
    /// kept the gradebook's excuse
    Excused,
    /// handed in late
    Late,
}

impl ConcernKind {
    pub(super) fn with(self, message: impl Into<String>) -> Concern {
        Concern { kind: self, message: message.into() }
    }

    /// Completes "3 students".
    pub(crate) fn heading(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// What the teacher can do about it for one student.
    pub(crate) fn advice(self) -> &'static str {
        use ConcernKind::*;
        match self {
            NoScore => {
                "Read the work. Then give an `override` in the roster, or follow the advice."
            }
            OldMarkKept => "Give an `override` in the roster, or clear the cell.",
            Locked => "Unlock the grade in Moodle, and download the sheet again.",
            StaleOverride => {
                "It still counts. Take it out of the roster, or confirm it by using a newly written one."
            }
            DoubtfulMatch => {
                "That row was left alone. Give the student's `id` and `file` in the roster."
            }
            NotInGradebook => "Download the sheet again, or give the student's `id` in the roster.",
            OddName => "It has a row of its own. Give it as its student's `file` in the roster.",
            DoubtfulFile => "Give `file` in the roster.",
            Missing => {
                "Check how the name is spelt. To give a score, use `override` in the roster."
            }
            NotOnRoster => "Add them to it, or check how it spells the name.",
            OtherGoal => "To accept one student's goal, give `to` in their row of the roster.",
            OtherStart => "To accept it, give `from` and `to` in their row of the roster.",
            OtherInput | Warning | Late => {
                "That has cost nothing. For a penalty, give an `override` in the roster."
            }
            OldMarkReplaced => "To keep it, give it as an `override` in the roster.",
            Excused => "To fill the cell, clear it first.",
        }
    }

    /// The options that would settle it for the whole class.
    pub(crate) fn remedies(self) -> Vec<Remedy> {
        match self {
            Self::OddName => {
                vec![Remedy::give(OptionName::Naming).when("To say how files are named")]
            }
            Self::DoubtfulFile => vec![
                Remedy::give(OptionName::File).when("If everyone used one name"),
                Remedy::set(OptionName::File, "n{n}.txt").when("For a file a size"),
            ],
            _ => Vec::new(),
        }
    }

    /// Whether an override settles it.
    pub(super) fn is_about_score(self) -> bool {
        use ConcernKind::*;
        matches!(
            self,
            NoScore | DoubtfulFile | OtherGoal | OtherStart | OtherInput | Warning | Late
        )
    }
}
