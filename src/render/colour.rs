//! Text with colour codes. It is always made with them, and they are stripped where not wanted.

use anstream::adapter::strip_str;
use anstyle::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn styled(style: Style, text: impl AsRef<str>) -> String {
    format!("{style}{}{style:#}", text.as_ref())
}

/// Whether text is for a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colour {
    /// No escape codes.
    #[default]
    Plain,
    /// ANSI codes for colour and weight.
    Ansi,
}

impl Colour {
    pub(crate) fn apply(self, coloured: String) -> String {
        match self {
            Self::Plain => strip_str(&coloured).to_string(),
            Self::Ansi => coloured,
        }
    }
}

/// The columns that a line takes on a screen.
pub fn width(line: &str) -> usize {
    strip_str(line).map(UnicodeWidthStr::width).sum()
}

/// The line, cut short with `…` if it is too wide. The colour codes past the cut stay, to end
/// those before it.
pub fn clip(line: &str, columns: usize) -> String {
    if width(line) <= columns {
        return line.into();
    }
    let (mut used, mut in_code) = (0, false);
    let fits = |&c: &char| {
        let is_code = in_code || c == '\x1b';
        in_code = is_code && c != 'm';
        used += if is_code { 0 } else { c.width().unwrap_or(0) };
        is_code || used < columns
    };
    line.chars().filter(fits).chain((columns > 0).then_some('…')).collect()
}

/// Breaks text into lines between its words.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if width(line) + width(word) < columns => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}
