//! Remedies: the options and values that would avoid an error or settle an ambiguous reading.
//!
//! Each front end words them in its own way: as flags, as a button or as keywords. The wording as
//! flags is here, since reports carry it.

mod option_name;
mod statement;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use self::option_name::OptionName;
pub(crate) use self::statement::in_plain_words;

/// Options that avoid an error, or that choose one reading of an ambiguous text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remedy {
    /// The case in which it is the right one, such as "if it is a move".
    pub when: Option<String>,
    /// What to set. All of them are needed.
    pub settings: Vec<Setting>,
}

/// An option and its value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setting {
    /// The option.
    pub option: OptionName,
    /// Its value as one would type it. `None` for a switch, and where only the user knows it.
    pub value: Option<String>,
}

impl Remedy {
    /// Sets an option to a value.
    pub(crate) fn set(option: OptionName, value: impl ToString) -> Self {
        Self::set_each(option, vec![value.to_string()])
    }

    /// Gives an option that can be repeated each of these values.
    pub(crate) fn set_each(option: OptionName, values: Vec<String>) -> Self {
        let settings = values.into_iter().map(|value| Setting { option, value: Some(value) });
        Self { when: None, settings: settings.collect() }
    }

    /// Turns a switch on, or asks the user for an option's value.
    pub(crate) fn give(option: OptionName) -> Self {
        Self { when: None, settings: vec![Setting { option, value: None }] }
    }

    /// Sets one more option.
    #[must_use]
    pub(crate) fn and(mut self, option: OptionName, value: impl ToString) -> Self {
        self.settings.push(Setting { option, value: Some(value.to_string()) });
        self
    }

    /// Says in which case this is the right remedy.
    #[must_use]
    pub(crate) fn when(self, case: impl Into<String>) -> Self {
        Self { when: Some(case.into()), ..self }
    }
}

/// As flags for a shell: `--to B`, `--pattern '{from} to {to}'`.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.option.flag())?;
        let needs_no_quotes = |c: char| c.is_alphanumeric() || ",@_-.".contains(c);
        match (&self.value, self.option.placeholder()) {
            (Some(value), _) if value.chars().all(needs_no_quotes) => write!(f, " {value}"),
            (Some(value), _) => write!(f, " '{}'", value.replace('\'', r"'\''")),
            (None, Some(placeholder)) => write!(f, " {placeholder}"),
            (None, None) => Ok(()),
        }
    }
}

/// `if it is a move, pass --pattern '{from} to {to}'`
impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(case) = &self.when {
            write!(f, "{case}, ")?;
        }
        write!(f, "pass")?;
        self.settings.iter().try_for_each(|setting| write!(f, " {setting}"))
    }
}

/// What went wrong, with the options that would avoid it. It displays as its cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Message {
    /// What is wrong. It names no option.
    pub cause: String,
    /// The options that would avoid it, if there are any.
    pub remedies: Vec<Remedy>,
}

impl Message {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), remedies: Vec::new() }
    }

    /// Adds a remedy.
    #[must_use]
    pub(crate) fn remedy(mut self, remedy: Remedy) -> Self {
        self.remedies.push(remedy);
        self
    }

    /// Adds the remedy of giving this option, in this case.
    #[must_use]
    pub(crate) fn suggest(self, option: OptionName, case: &str) -> Self {
        self.remedy(Remedy::give(option).when(case))
    }

    /// The cause, followed by each remedy as flags of the `hanoi` command. Reports have this form.
    pub fn with_flags(&self) -> String {
        let mut message = self.cause.clone();
        for (index, remedy) in self.remedies.iter().enumerate() {
            message += match (index, &remedy.when) {
                (0, _) if !self.cause.contains(": ") => ": ",
                (0, _) | (_, Some(_)) => "; ",
                (_, None) => ", or ",
            };
            message += &remedy.to_string();
        }
        message
    }
}

impl<T: Into<String>> From<T> for Message {
    fn from(cause: T) -> Self {
        Self::new(cause)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remedies_are_worded_as_flags_that_a_shell_takes() {
        let message = Message::new("this has two readings")
            .remedy(Remedy::set(OptionName::Pattern, "{from}'s {to}"))
            .remedy(Remedy::set(OptionName::From, "@2").and(OptionName::Disks, 3))
            .remedy(Remedy::give(OptionName::Ignore).when("if it is no move"))
            .remedy(Remedy::give(OptionName::LargestFirst));
        assert_eq!(message.to_string(), "this has two readings");
        assert_eq!(
            message.with_flags(),
            "this has two readings: pass --pattern '{from}'\\''s {to}', or pass --from @2 -n 3; \
             if it is no move, pass --ignore TEXT, or pass --largest-first"
        );
    }
}
