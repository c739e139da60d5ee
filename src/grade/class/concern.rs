//! What the teacher should look at before the marks go out.

use serde::Serialize;
use strum::EnumMessage;

/// One thing about one student that needs a look.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Concern {
    /// What it is about.
    pub kind: ConcernKind,
    /// The details. It may be empty.
    pub message: String,
}

/// What a [`Concern`] is about, the most pressing first. Each description is what the teacher
/// reads: a heading that completes "The student", and then what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, EnumMessage)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ConcernKind {
    /// got no score. Read the work. Then give an `override` in the roster, or follow the advice.
    NoScore,
    /// kept an old mark in the gradebook, for want of a score. Give an `override` in the roster, or
    /// clear the cell.
    OldMarkKept,
    /// had a locked row in the gradebook, which was not filled. Unlock the grade in Moodle, and
    /// download the sheet again.
    Locked,
    /// had an override that may be for earlier work. It still counts. Take it out of the roster, or
    /// confirm it by using a newly written one.
    StaleOverride,
    /// could not be matched for sure. That row was left alone. Give the student's `id` and `file`
    /// in the roster.
    DoubtfulMatch,
    /// had no row in the gradebook. Download the sheet again, or give the student's `id` in the
    /// roster.
    NotInGradebook,
    /// had a file name that does not fit the others. It has a row of its own. Give it as its
    /// student's `file` in the roster. To say how files are named, pass --naming SCHEME.
    OddName,
    /// got no score, since the choice of file is in doubt. Give `file` in the roster. If everyone
    /// used one name, pass --file NAME. If each size has its own file, pass --file 'n{n}.txt'.
    DoubtfulFile,
    /// handed in nothing. Check how the name is spelt. To give a score, use `override` in the roster.
    Missing,
    /// handed in work, but not on the roster. Add them to it, or check how it spells the name.
    NotOnRoster,
    /// solved the puzzle to another peg than the assumed goal. To accept one student's goal, give
    /// `to` in their row of the roster.
    OtherGoal,
    /// solved the puzzle from another peg than the assumed start. To accept it, give `from` and
    /// `to` in their row of the roster.
    OtherStart,
    /// passed only with the size as an argument, or with more input. No points were taken off. For a
    /// penalty, give an `override` in the roster.
    OtherInput,
    /// solved the puzzle with a warning. No points were taken off. For a penalty, give an `override`
    /// in the roster.
    Warning,
    /// had an old mark in the gradebook replaced. To keep it, give it as an `override` in the roster.
    OldMarkReplaced,
    /// kept the gradebook's excuse. To fill the cell, clear it first.
    Excused,
    /// handed in late. No points were taken off. For a penalty, give an `override` in the roster.
    Late,
}

impl ConcernKind {
    pub(super) fn with(self, message: impl Into<String>) -> Concern {
        Concern { kind: self, message: message.into() }
    }

    /// The two parts of its description.
    pub(crate) fn heading_and_advice(self) -> (String, String) {
        let text = self.get_documentation().unwrap_or_default().replace('\n', " ");
        let (heading, advice) = text.trim().split_once(". ").unwrap_or_default();
        (heading.into(), advice.into())
    }

    /// Whether an override settles it.
    pub(super) fn is_about_score(self) -> bool {
        use ConcernKind::*;
        [NoScore, DoubtfulFile, OtherGoal, OtherStart, OtherInput, Warning, Late].contains(&self)
    }
}
