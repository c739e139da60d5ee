//! Who a student is, and the forms in which a name is compared.

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// A student, or a team.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Person {
    /// Their name, as the roster, the platform or a file gives it.
    #[serde(rename = "student")]
    pub name: String,
    /// Canvas's user id, Moodle's participant id, or Blackboard's login.
    #[serde(rename = "student_id")]
    pub id: Option<String>,
}

/// How far an id from a file's name can be trusted to find a student's row in a sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum IdTrust {
    #[default]
    Sure,
    /// It may be a team's id, which a participant can have too.
    MayBeTeam,
    /// Another number in the name could be the id.
    Guessed,
}

impl Person {
    pub(super) fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), id: id.map(Into::into) }
    }

    /// The id, unless it is only the name again, as a login is.
    pub(crate) fn own_id(&self) -> Option<&str> {
        self.id.as_deref().filter(|&id| id != self.name)
    }
}

/// The words of a name, in lower case and without accents.
pub fn words(name: &str) -> Vec<String> {
    let is_accent = |c: char| is_combining_mark(c) && !c.is_alphanumeric();
    let plain: String =
        name.nfkd().filter(|&c| !is_accent(c)).flat_map(char::to_lowercase).collect();
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(Into::into).collect()
}

/// `Last, First` as Canvas puts it in a file's name: `lastfirst`. Numbers stay apart, since
/// `Group 1.1` is not `Group 11`.
pub fn joined_name(name: &str) -> String {
    let mut joined = String::new();
    for word in words(name) {
        if joined.ends_with(char::is_numeric) && word.starts_with(char::is_numeric) {
            joined.push('.');
        }
        joined += &word;
    }
    joined
}
