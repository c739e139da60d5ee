//! Somebody's text in a spreadsheet.

use crate::transcript::printable;

/// Text that a spreadsheet will not take for a formula, even if it splits cells at semicolons.
pub fn inert(text: &str) -> String {
    let is_formula =
        |part: &str| part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
    let quoted = |part: &str| if is_formula(part) { format!("'{part}") } else { part.into() };
    printable(text).split(';').map(quoted).collect::<Vec<_>>().join(";")
}
