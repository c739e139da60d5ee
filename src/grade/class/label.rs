//! The parts of the name that a platform gives a file.

use serde::{Deserialize, Serialize};

use super::people::Person;

/// How files are named after their students.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Naming {
    /// `name_id_upload_original`
    Canvas,
    /// `nameid_question_number_upload_original`
    CanvasQuiz,
    /// `Full name_id_assignsubmission_file`
    Moodle,
    /// `assignment_login_attempt_time_original`
    Blackboard,
    /// `user-folder - First Last - time - original`
    Brightspace,
    /// Each file or folder has its student's name.
    Plain,
}

impl Naming {
    /// Completes "students were told apart by".
    pub(crate) fn description(self) -> &'static str {
        match self {
            Self::Canvas => "Canvas's names",
            Self::CanvasQuiz => "the names of a Canvas quiz",
            Self::Moodle => "Moodle's names",
            Self::Blackboard => "Blackboard's names",
            Self::Brightspace => "Brightspace's names",
            Self::Plain => "the names of their files and folders",
        }
    }
}

/// How far an id can be trusted to find a student's row in a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum IdTrust {
    Sure,
    /// It may be a team's id, which a participant can have too.
    MayBeTeam,
    /// Another number in the name could be the id.
    Guessed,
}

/// What a platform's name for a file says.
#[derive(Clone, Debug)]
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
    pub(super) fn new(naming: Naming, name: &str, id: Option<&str>, original: &str) -> Self {
        Self {
            naming,
            person: Person { name: name.into(), id: id.map(Into::into) },
            trust: IdTrust::Sure,
            is_late: false,
            attempt: None,
            upload: None,
            original: original.into(),
        }
    }

    /// Blackboard adds one to each attempt.
    pub fn is_receipt(&self) -> bool {
        self.naming == Naming::Blackboard && self.original.is_empty()
    }
}

/// Who handed the files in, as their names say.
#[derive(Clone, Debug)]
pub struct Submitter {
    pub person: Person,
    /// Their name without the folder that tells namesakes apart.
    pub short_name: String,
    pub naming: Naming,
    pub trust: IdTrust,
}

impl Submitter {
    pub fn unnamed() -> Self {
        let (name, naming) = (String::from("submission"), Naming::Plain);
        let person = Person { name: name.clone(), id: None };
        Self { person, short_name: name, naming, trust: IdTrust::Sure }
    }
}
