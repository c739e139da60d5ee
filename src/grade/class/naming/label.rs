//! The parts of the name that a platform gives a file.

use serde::{Deserialize, Serialize};

use crate::grade::class::person::{IdTrust, Person};

/// How files are named after their students.
// A `message` completes "students were identified by".
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::EnumMessage,
)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Naming {
    /// name_id_upload_original
    #[strum(message = "Canvas's file names")]
    Canvas,
    /// nameid_question_number_upload_original
    #[strum(message = "the names of a Canvas quiz")]
    CanvasQuiz,
    /// Full name_id_assignsubmission_file
    #[strum(message = "Moodle's file names")]
    Moodle,
    /// assignment_login_attempt_time_original
    #[strum(message = "Blackboard's file names")]
    Blackboard,
    /// user-folder - First Last - time - original
    #[strum(message = "Brightspace's file names")]
    Brightspace,
    /// Each file or folder has its student's name
    #[strum(message = "the names of their files and folders")]
    #[default]
    Plain,
}

/// What a platform's name for a file says. Any other file has the default.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub naming: Naming,
    pub person: Person,
    pub trust: IdTrust,
    pub is_late: bool,
    /// On Blackboard and Brightspace, when it was handed in. Later times sort later.
    pub attempt: Option<String>,
    /// On Canvas, a number that grows with each upload.
    pub upload: Option<u64>,
    /// The name that the student gave the file. It is empty for a folder and for a receipt.
    pub original: String,
}

impl Label {
    pub fn new(naming: Naming, name: &str, id: Option<&str>, original: &str) -> Self {
        Self { naming, person: Person::new(name, id), original: original.into(), ..Self::default() }
    }
}
