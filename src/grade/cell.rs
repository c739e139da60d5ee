//! Escapes a user's text, so that a spreadsheet does not take it for a formula.

use crate::text::printable;

/// Text that a spreadsheet will not take for a formula, even if it splits cells at semicolons.
pub fn escape_formula(text: &str) -> String {
    let quoted = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    printable(text).split(';').map(quoted).collect::<Vec<_>>().join(";")
}

/// The text that [`escape_formula`] was given, for each line of a cell.
pub fn unescape_formula(cell: &str) -> String {
    let parts = cell.split_inclusive([';', '\n']);
    parts.map(|part| part.strip_prefix('\'').filter(|it| is_formula(it)).unwrap_or(part)).collect()
}

fn is_formula(text: &str) -> bool {
    text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@'])
}
