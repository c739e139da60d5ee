//! Text is made with colour codes, and they are taken out where they are not wanted.

use anstream::adapter::strip_str;
use anstyle::Style;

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
