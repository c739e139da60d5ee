//! Text that is skipped, and what it says about the run.

use compact_str::CompactString;

/// What a skipped line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reason {
    Prompt,
    Total,
    /// A number and nothing else.
    Number,
    /// A row of dashes, stars or the like.
    Divider,
    Drawing,
    Board,
    Heading,
    /// Moves several disks at once.
    SubGoal,
    /// Source code, or a trace of calls.
    Code,
    /// States the task or lists the pegs.
    Banner,
    /// Comes before the program first asks for the number of disks, and so is none of its moves.
    Preamble,
    /// Says the neighbouring move again.
    Echo,
    /// Part of the report of a crash.
    Crash,
    /// Part of a compiler's or a test's complaint. Moves that follow may only be quoted.
    Rejection,
    /// Text that the program did not print: a comment, a test's expectation, a model's thoughts.
    Quotation,
    /// What a compiler, an IDE or another tool adds.
    Tool,
    /// A shell's prompt or a notebook's cell, after which a program starts afresh.
    Command,
    Ignored,
    #[default]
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

    pub fn name(self) -> &'static str {
        match self {
            Self::Prompt => "a prompt",
            Self::Total => "a total",
            Self::Number => "a lone number",
            Self::Divider => "a divider",
            Self::Drawing => "a drawing",
            Self::Board => "a picture of the board",
            Self::Heading => "a table's heading",
            Self::SubGoal => "about several disks at once",
            Self::Code => "code or a call",
            Self::Banner => "about the task",
            Self::Preamble => "before the size is asked for",
            Self::Echo => "the same move again",
            Self::Crash | Self::Rejection => "the report of an error",
            Self::Quotation => "not the program's output",
            Self::Tool => "a tool's message",
            Self::Command => "a command",
            Self::Ignored => "ignored on request",
            Self::Text => "text without a move",
        }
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
