//! How a text was read, for whoever asks.

use serde::{Deserialize, Serialize};

/// How a run's text was read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Explanation {
    /// How the moves are written, as patterns.
    pub wordings: Vec<String>,
    /// The skipped lines, up to the first 10,000.
    pub skipped: Vec<Skipped>,
    /// The name of the strategy that found those patterns.
    pub strategy: String,
    /// The name of the rule that divides this run from the next, if there is a next.
    pub ending_rule: Option<String>,
    /// The name of the rule that made the run unreadable, if one did.
    pub refusing_rule: Option<String>,
}

/// A line that was skipped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skipped {
    /// The line's number, from 1.
    pub line: u64,
    /// What the line was taken for.
    pub reason: String,
    /// The name of the rule that skipped it.
    pub rule: String,
    /// Its text, shortened and without control characters.
    pub text: String,
}
