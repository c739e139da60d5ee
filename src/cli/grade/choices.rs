//! The values of `grade`'s own flags.

use crate::grade::Combine;
use crate::grade::class::Naming;

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum NamingFlag {
    /// name_id_upload_original
    Canvas,
    /// nameid_question_number_upload_original
    CanvasQuiz,
    /// Full name_id_assignsubmission_file
    Moodle,
    /// assignment_login_attempt_time_original
    Blackboard,
    /// user-folder - First Last - time - original
    Brightspace,
    /// Each file or folder has its student's name
    Plain,
}

#[derive(clap::ValueEnum, Clone, Copy)]
pub enum CombineFlag {
    Worst,
    Mean,
}

impl From<NamingFlag> for Naming {
    fn from(flag: NamingFlag) -> Self {
        match flag {
            NamingFlag::Canvas => Self::Canvas,
            NamingFlag::CanvasQuiz => Self::CanvasQuiz,
            NamingFlag::Moodle => Self::Moodle,
            NamingFlag::Blackboard => Self::Blackboard,
            NamingFlag::Brightspace => Self::Brightspace,
            NamingFlag::Plain => Self::Plain,
        }
    }
}

impl From<CombineFlag> for Combine {
    fn from(flag: CombineFlag) -> Self {
        match flag {
            CombineFlag::Worst => Self::Worst,
            CombineFlag::Mean => Self::Mean,
        }
    }
}
