//! The options. Each is declared here, once, for the command line, the page, Python and rosters.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage, EnumProperty, IntoEnumIterator, IntoStaticStr};

/// An option. Its doc comment is its help on the command line.
// `value` stands for its value, and a switch has none. `group` is where it stands in the help, and
// the options that have one are those of `Options`. `rare` keeps it out of the short help.
// `ask` is what a button on a page says, where the option is offered without a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[derive(EnumIter, EnumMessage, EnumProperty, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum OptionName {
    /// Number of disks; for a transcript with several runs, a list such as 1,2,3
    #[strum(props(value = "N", group = "Puzzle", short = "n", ask = "give the number of disks"))]
    Disks,
    /// Number of pegs [default: 3]
    #[strum(props(value = "K", group = "Puzzle", short = "k", ask = "give the number of pegs"))]
    Pegs,
    /// The start peg: a label, or @2 for the second peg [default: the first]
    #[strum(props(value = "PEG", group = "Puzzle", ask = "name the start peg"))]
    From,
    /// The goal peg, or `any` for any other peg [default: the last]
    #[strum(props(value = "PEG", group = "Puzzle", ask = "name the goal peg"))]
    To,
    /// The pegs' names, in order: A,B,C
    #[strum(props(value = "NAMES", group = "Puzzle", ask = "name the pegs"))]
    Labels,
    /// Any start: AAB (each disk's peg, smallest first) or each peg's disks as JSON, bottom first
    #[strum(props(value = "POSITION", group = "Puzzle"))]
    Start,
    /// Any goal, written like the start
    #[strum(props(value = "POSITION", group = "Puzzle"))]
    Goal,
    /// The moves allowed: classic, adjacent or cyclic [default: classic]
    #[strum(props(value = "RULES", group = "Puzzle"))]
    Rules,
    /// `native` accepts only `A --> C` lines, comments and blank lines [default: auto]
    #[strum(props(value = "FORMAT", group = "Reading", rare = true))]
    Format,
    /// A move's line, with {from}, {to}, {disk}, {step}, and {_} for anything; may be repeated
    #[strum(props(value = "PATTERN", group = "Reading", ask = "describe a move's line"))]
    Pattern,
    /// Skip the lines that hold this text; may be repeated
    #[strum(props(value = "TEXT", group = "Reading", ask = "name the lines to skip"))]
    Ignore,
    /// Judge only these lines, and every move in them: 3-9, or 3- for the rest
    #[strum(props(value = "FIRST-LAST", group = "Reading", rare = true))]
    #[strum(props(ask = "say which lines hold the moves"))]
    Lines,
    /// The transcript numbers its disks from the largest
    #[strum(props(group = "Reading", rare = true, ask = "my disk 1 is the largest"))]
    LargestFirst,
    /// It numbers them from the smallest, even if it does not look so
    #[strum(props(group = "Reading", rare = true, ask = "my disk 1 is the smallest"))]
    SmallestFirst,
    /// The text's encoding, such as utf-16le or gbk, if it is not UTF-8 and has no byte order mark
    #[strum(props(value = "LABEL", group = "Reading"))]
    Encoding,
    /// The most moves to read [default: four times the minimum, from 100 million to 2^32]
    #[strum(props(value = "N", group = "Limits", rare = true, ask = "allow more moves"))]
    MaxMoves,
    /// The most positions that a search may hold, where no formula helps [default: 640000000]
    #[strum(props(value = "POSITIONS", group = "Limits", rare = true))]
    SearchLimit,
    /// What passes: `optimal`, or `solved` for any solution [default: optimal]
    #[strum(props(value = "REQUIRE", group = "Options"))]
    Require,
    /// Fail a run that has a warning, such as a wrong total
    #[strum(props(group = "Options"))]
    Strict,
    /// Show how the text was read, and why each skipped line was skipped
    #[strum(props(group = "Options"))]
    Explain,
    /// In grading, the class list
    #[strum(props(value = "FILE"))]
    Roster,
    /// In grading, the name of the file to read
    #[strum(props(value = "NAME"))]
    File,
    /// In grading, how files are named after their students
    #[strum(props(value = "SCHEME"))]
    Naming,
    /// In grading, the heading of the gradebook's column to fill
    #[strum(props(value = "HEADING"))]
    Column,
    /// In grading, the heading of the gradebook's column of ids
    #[strum(props(value = "HEADING"))]
    IdColumn,
    /// In grading, the heading of the gradebook's column of teams
    #[strum(props(value = "HEADING"))]
    GroupColumn,
    /// In grading, the heading of the gradebook's column of comments
    #[strum(props(value = "HEADING"))]
    CommentColumn,
    /// In grading, what a score of 1 is worth
    #[strum(props(value = "POINTS"))]
    Points,
    /// In a contest, no number of moves comes before them
    NoCount,
    /// In a contest, what a test's input holds
    #[strum(props(value = "FIELDS"))]
    Input,
    /// In a contest, the input starts with the number of tests
    Tests,
    /// In a trace, the depth below which calls are folded
    #[strum(props(value = "D"))]
    Depth,
    /// In a trace or a replay, the one move to show
    #[strum(props(value = "I"))]
    At,
    /// The command that runs a program
    #[strum(props(value = "COMMAND"))]
    Run,
    /// The command that builds it
    #[strum(props(value = "COMMAND"))]
    Build,
    /// The call of a function, in place of a program's own top-level code
    #[strum(props(value = "'FUNCTION({n}, ...)'"))]
    Call,
    /// The seconds that a program may take
    #[strum(props(value = "SECONDS"))]
    Timeout,
    /// The bytes that a program may print
    #[strum(props(value = "BYTES"))]
    MaxOutput,
    /// In scoring, where an item has the model's text
    #[strum(props(value = "PATH"))]
    Response,
    /// In scoring, a field to group the summary by
    #[strum(props(value = "FIELD"))]
    By,
}

impl OptionName {
    /// The name of its long flag, without the dashes.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What stands for a value that only the user knows. A switch has none.
    pub fn placeholder(self) -> Option<&'static str> {
        self.get_str("value")
    }

    /// Its shortest flag: `-n`, `--from`.
    pub(crate) fn flag(self) -> String {
        self.get_str("short").map_or_else(|| format!("--{}", self.name()), |it| format!("-{it}"))
    }

    /// The options that [`Options::set`](crate::Options::set) takes.
    pub(crate) fn of_a_check() -> impl Iterator<Item = Self> {
        Self::iter().filter(|option| option.get_str("group").is_some())
    }
}
