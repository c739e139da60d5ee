//! Why some output is no solution.

use std::io;

pub enum OutputFlaw {
    Format(String),
    Answer(String),
    Io(io::Error),
}

impl From<io::Error> for OutputFlaw {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl OutputFlaw {
    pub fn expected(what: &str, found: Option<&[u8]>) -> Self {
        let found = found.map_or("nothing".into(), |word| format!("`{}`", word.escape_ascii()));
        Self::Format(format!("expected {what}, but found {found}"))
    }

    pub fn in_move(self, step: u64) -> Self {
        match self {
            Self::Format(why) => Self::Format(format!("move {step}: {why}")),
            Self::Answer(why) => Self::Answer(format!("move {step}: {why}")),
            Self::Io(_) => self,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Format(why) | Self::Answer(why) => why,
            Self::Io(error) => error.to_string(),
        }
    }
}
