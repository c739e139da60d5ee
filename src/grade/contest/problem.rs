//! What a contest's problem asks for.

use super::format::MoveFormat;
use super::input::InputFormat;
use crate::check::Options;

/// What a problem asks for, apart from what each test's input gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Problem {
    /// The rest of the puzzle, the search limit, and whether any legal solution is accepted.
    pub options: Options,
    /// A move's wording.
    pub format: MoveFormat,
    /// Whether the number of moves comes before them. By default it does.
    pub has_count: bool,
    /// Whether a longer solution earns minimum / moves.
    pub is_partial: bool,
    /// What a test's input holds; by default `n` or `n k`.
    pub input_format: Option<InputFormat>,
    /// Whether the input starts with the number of tests, whose outputs follow one another.
    pub has_tests: bool,
    /// With more disks than this, the output is the minimum alone.
    pub count_only_above: Option<u32>,
}

impl Default for Problem {
    fn default() -> Self {
        Self {
            options: Options::default(),
            format: MoveFormat::default(),
            has_count: true,
            is_partial: false,
            input_format: None,
            has_tests: false,
            count_only_above: None,
        }
    }
}
