//! A command as a user types it, with placeholders.

use std::str::FromStr;
use std::time::Duration;

use super::workspace::Launch;
use crate::error::CommandError;
use crate::placeholders::filled;

/// What only a shell understands.
const SHELL_OPERATORS: [&str; 9] = ["&&", "||", "|", ";", "<", ">", ">>", "2>", "2>&1"];

/// A command, split into words as a shell would split it. It is run without one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CommandLine(pub(super) Vec<String>);

impl FromStr for CommandLine {
    type Err = CommandError;

    fn from_str(text: &str) -> Result<Self, CommandError> {
        let words = split(text, cfg!(windows)).map_err(|_| CommandError::UnclosedQuote)?;
        if words.is_empty() {
            return Err(CommandError::Empty);
        }
        let is_operator = |word: &&String| SHELL_OPERATORS.contains(&word.as_str());
        let is_unquoted = |word: &&String| text.split_whitespace().any(|typed| typed == *word);
        if let Some(operator) = words.iter().filter(is_operator).find(is_unquoted) {
            return Err(CommandError::NeedsShell(operator.clone()));
        }
        Ok(Self(words))
    }
}

/// Where paths have backslashes, those escape nothing. Only the unit test below covers Windows.
fn split(text: &str, keeps_backslashes: bool) -> Result<Vec<String>, shell_words::ParseError> {
    let hidden = if keeps_backslashes { text.replace('\\', "\0") } else { text.into() };
    Ok(shell_words::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl CommandLine {
    /// The command `auto`, which works out from each source file how to run it.
    pub fn auto() -> Self {
        Self(vec!["auto".into()])
    }

    pub(super) fn has(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }

    /// The same with `{n}` as its last argument, unless it has that somewhere.
    pub(super) fn with_size(&self) -> Self {
        let mut words = self.0.clone();
        match &mut words[..] {
            _ if self.has("{n}") => {}
            [.., flag, script] if flag == "-c" => *script += " {n}",
            _ => words.push("{n}".into()),
        }
        Self(words)
    }

    /// A process without input. Each placeholder is replaced by its value, and other braces stay.
    pub(super) fn launch(
        &self,
        values: &[(&str, String)],
        timeout: Duration,
        max_output: u64,
    ) -> Launch {
        let mut arguments = Vec::from_iter(self.0.iter().map(|word| filled(word, values)));
        Launch {
            program: arguments.remove(0),
            arguments,
            input: String::new(),
            timeout,
            max_output,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_in_its_word_and_is_not_filled_again() {
        let line: CommandLine = r#"run "a b" --size={n} {file} '{x}é' '|'"#.parse().unwrap();
        let values = [("{file}", "my {n}; rm".into()), ("{n}", "3".into())];
        let launch = line.launch(&values, Duration::ZERO, 0);
        assert_eq!(launch.arguments, ["a b", "--size=3", "my {n}; rm", "{x}é", "|"]);
    }

    #[test]
    fn a_windows_path_keeps_its_backslashes() {
        let words = split(r#".\towers.exe "C:\My Work\" 'a\b'"#, true).unwrap();
        assert_eq!(words, [r".\towers.exe", r"C:\My Work\", r"a\b"]);
    }
}
