//! Fitting text into columns. The only escape codes that it can hold are our own colours.

use anstream::adapter::strip_str;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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
