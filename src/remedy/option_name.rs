//! The options, by name.

use serde::Serialize;

/// An option that a [`Remedy`](super::Remedy) can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum OptionName {
    /// The number of disks in each run.
    Disks,
    /// The number of pegs.
    Pegs,
    /// The start peg.
    From,
    /// The goal peg.
    To,
    /// The pegs' labels, in order.
    Labels,
    /// The start, as any position.
    Start,
    /// The goal, as any position.
    Goal,
    /// The routes allowed.
    Rules,
    /// `auto` or `native`.
    Format,
    /// A wording of the moves.
    Pattern,
    /// A text whose lines are skipped.
    Ignore,
    /// The lines that hold the answer.
    Lines,
    /// A switch: the disks are numbered from the largest.
    LargestFirst,
    /// A switch: the disks are numbered from the smallest.
    SmallestFirst,
    /// The text's encoding.
    Encoding,
    /// The most moves that are read.
    MaxMoves,
    /// The most positions that a search may hold.
    SearchLimit,
    /// `optimal` or `solved`: what a run must be to pass.
    Require,
    /// A switch: a warning fails the run.
    Strict,
    /// A switch: reports say how the text was read.
    Explain,
    /// In grading, the class list.
    Roster,
    /// In grading, the heading of the gradebook's column to fill.
    Column,
    /// In grading, the heading of the gradebook's column of ids.
    IdColumn,
    /// In grading, the heading of the gradebook's column of teams.
    GroupColumn,
    /// In grading, the heading of the gradebook's column of comments.
    CommentColumn,
    /// In grading, what a score of 1 is worth.
    Points,
    /// In a contest, a switch: no number of moves comes before them.
    NoCount,
    /// In a contest, what a test's input holds.
    Input,
    /// In a contest, a switch: the input starts with the number of tests.
    Tests,
    /// In a trace, the depth below which calls are folded.
    Depth,
    /// In a trace or a replay, the one move to show.
    At,
    /// The command that runs a program.
    Run,
    /// The command that builds it.
    Build,
    /// The call of a function, in place of a program's own top-level code.
    Call,
    /// The seconds that a program may take.
    Timeout,
    /// The bytes that a program may print.
    MaxOutput,
    /// In scoring, where an item has the model's text.
    Response,
}

impl OptionName {
    /// The name of its long flag, without the dashes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Disks => "disks",
            Self::Pegs => "pegs",
            Self::From => "from",
            Self::To => "to",
            Self::Labels => "labels",
            Self::Start => "start",
            Self::Goal => "goal",
            Self::Rules => "rules",
            Self::Format => "format",
            Self::Pattern => "pattern",
            Self::Ignore => "ignore",
            Self::Lines => "lines",
            Self::LargestFirst => "largest-first",
            Self::SmallestFirst => "smallest-first",
            Self::Encoding => "encoding",
            Self::MaxMoves => "max-moves",
            Self::SearchLimit => "search-limit",
            Self::Require => "require",
            Self::Strict => "strict",
            Self::Explain => "explain",
            Self::Roster => "roster",
            Self::Column => "column",
            Self::IdColumn => "id-column",
            Self::GroupColumn => "group-column",
            Self::CommentColumn => "comment-column",
            Self::Points => "points",
            Self::NoCount => "no-count",
            Self::Input => "input",
            Self::Tests => "tests",
            Self::Depth => "depth",
            Self::At => "at",
            Self::Run => "run",
            Self::Build => "build",
            Self::Call => "call",
            Self::Timeout => "timeout",
            Self::MaxOutput => "max-output",
            Self::Response => "response",
        }
    }

    /// What stands for a value that only the user knows. A switch has none.
    pub const fn placeholder(self) -> Option<&'static str> {
        match self {
            Self::Disks | Self::MaxMoves | Self::SearchLimit => Some("N"),
            Self::Pegs => Some("K"),
            Self::From | Self::To => Some("PEG"),
            Self::Labels => Some("NAMES"),
            Self::Format => Some("FORMAT"),
            Self::Pattern => Some("PATTERN"),
            Self::Ignore => Some("TEXT"),
            Self::Lines => Some("FIRST-LAST"),
            Self::Encoding => Some("LABEL"),
            Self::Start | Self::Goal => Some("POSITION"),
            Self::Rules => Some("RULES"),
            Self::Require => Some("REQUIRE"),
            Self::Roster => Some("FILE"),
            Self::Column | Self::IdColumn | Self::GroupColumn | Self::CommentColumn => {
                Some("HEADING")
            }
            Self::Points => Some("POINTS"),
            Self::Depth => Some("D"),
            Self::At => Some("I"),
            Self::Run | Self::Build => Some("COMMAND"),
            Self::Call => Some("'FUNCTION({n}, ...)'"),
            Self::Timeout => Some("SECONDS"),
            Self::MaxOutput => Some("BYTES"),
            Self::Response => Some("PATH"),
            Self::LargestFirst
            | Self::SmallestFirst
            | Self::Strict
            | Self::Explain
            | Self::NoCount
            | Self::Tests => None,
            Self::Input => Some("FIELDS"),
        }
    }
}

impl From<OptionName> for &str {
    fn from(option: OptionName) -> Self {
        option.name()
    }
}
