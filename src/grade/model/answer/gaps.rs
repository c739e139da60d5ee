//! Where an answer leaves moves out, or breaks off.

use super::Answer;

/// What models write in place of moves, besides an ellipsis.
const GAPS: [&str; 6] =
    ["and so on", "and so forth", "etc.", "omitted", "for brevity", "truncated"];
/// The same, or a remark between moves: that depends on whether the solution goes on.
const HINTS: [&str; 9] = [
    "more moves",
    "more steps",
    "remaining",
    "the rest",
    "continu",
    "repeat",
    "pattern",
    "too long",
    "too many",
];

/// Whether the line says so, or may.
pub fn hints_at_gap(line: &str) -> bool {
    let lower = line.to_ascii_lowercase();
    gap(&lower).is_some() || HINTS.iter().any(|hint| lower.contains(hint))
}

pub fn has_gap(text: &str) -> bool {
    gap(&text.to_ascii_lowercase()).is_some()
}

fn gap(lower: &str) -> Option<usize> {
    // Dots straight after a word only trail off.
    let stands_alone = |&at: &usize| !lower[..at].ends_with(char::is_alphabetic);
    let dots = ["...", "…", "⋮"]
        .into_iter()
        .filter_map(|dots| lower.match_indices(dots).map(|(at, _)| at).find(stands_alone));
    GAPS.into_iter().filter_map(|gap| lower.find(gap)).chain(dots).min()
}

impl Answer {
    /// The text before the first place where moves are said to be left out.
    pub fn before_gap(&self) -> Option<&str> {
        Some(&self.text[..gap(&self.text.to_ascii_lowercase())?])
    }

    /// The text before the last words that may mean the same.
    pub fn before_hint(&self) -> Option<&str> {
        let lower = self.text.to_ascii_lowercase();
        Some(&self.text[..HINTS.into_iter().filter_map(|hint| lower.rfind(hint)).max()?])
    }
}
