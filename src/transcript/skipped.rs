//! Text that is skipped, and what it says about the run.

use compact_str::CompactString;

/// What a skipped line is. It displays as a report words it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
pub enum Reason {
    #[strum(to_string = "a prompt")]
    Prompt,
    #[strum(to_string = "a total")]
    Total,
    #[strum(to_string = "a lone number")]
    Number,
    #[strum(to_string = "a divider")]
    Divider,
    #[strum(to_string = "a drawing")]
    Drawing,
    #[strum(to_string = "a picture of the board")]
    Board,
    #[strum(to_string = "a table's heading")]
    Heading,
    #[strum(to_string = "about several disks at once")]
    SubGoal,
    #[strum(to_string = "code or a call")]
    Code,
    #[strum(to_string = "about the task")]
    Banner,
    #[strum(to_string = "before the size is asked for")]
    Preamble,
    #[strum(to_string = "the same move again")]
    Echo,
    #[strum(to_string = "the report of an error")]
    Crash,
    /// A compiler's error or a failed test. Moves that follow may only be quoted.
    #[strum(to_string = "the report of an error")]
    Rejection,
    /// A comment, a test's expected text, or a model's thoughts.
    #[strum(to_string = "not the program's output")]
    Quotation,
    #[strum(to_string = "a tool's message")]
    Tool,
    /// A shell's prompt or a notebook's cell, after which a program starts afresh.
    #[strum(to_string = "a command")]
    Command,
    #[strum(to_string = "ignored on request")]
    Ignored,
    #[default]
    #[strum(to_string = "text without a move")]
    Text,
}

impl Reason {
    /// Whether such a line sets the moves before it apart from those after it.
    pub(super) fn is_interruption(self) -> bool {
        matches!(self, Self::Text | Self::Prompt | Self::Banner | Self::SubGoal | Self::Divider)
    }

    /// Whether such a line only shows a move, or its result, once more.
    pub(super) fn shows_move(self) -> bool {
        matches!(self, Self::Board | Self::Drawing | Self::Echo)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Skipped {
    /// The name of the rule that skipped it.
    pub rule: &'static str,
    pub reason: Reason,
    /// Whether it may be a move if it stands among the moves, and is refused there.
    pub may_be_move: bool,
    /// Whether it names two pegs, so that a stray move could hide in it.
    pub names_pegs: bool,
    /// The number in a total, or the lone number.
    pub count: Option<i64>,
    /// Whether it asks for the number of disks.
    pub asks_for_size: bool,
    /// The number of disks that it states.
    pub size: Option<StatedSize>,
    /// Whether it ends in `:` or `?`, perhaps with a typed number.
    pub ends_as_prompt: bool,
    /// Its words without the number, if it could be a run's title: `Case 2`, `Three disks`.
    pub title: Option<Title>,
}

/// What a line says about the number of disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatedSize {
    pub disks: i64,
    /// True of `n = 4`, but not of `Move 4 disks from A to C`, which may be a part of the task.
    pub is_exact: bool,
}

/// What a title has in common with the next run's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Title {
    pub words: CompactString,
    /// Whether it states a size or numbers a case. `Phase 2` could be part of one solution.
    pub is_plain: bool,
}

impl Skipped {
    /// Text that says nothing about the run.
    pub fn new(rule: &'static str, reason: Reason) -> Self {
        Self { rule, reason, ..Self::default() }
    }
}
