//! The flags that several commands share.

use super::exit::Failure;
use crate::check::Options;
use crate::kernel::Rules;
use crate::solve::Budget;
use crate::transcript::puzzle::{PegName, Placement, Setup, Stated, Target, whole_number};
use crate::transcript::{DiskOrder, Pattern, Reading};

/// The flags that state a puzzle.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// Number of disks; for a transcript with several runs, a list such as 1,2,3
    #[arg(short = 'n', long, value_name = "N", value_delimiter = ',')]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<u32>)]
    disks: Vec<u32>,
    /// Number of pegs [default: 3]
    #[arg(short = 'k', long, value_name = "K")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<u16>)]
    pegs: Option<u16>,
    /// The start peg: a label, or @2 for the second peg [default: the first]
    #[arg(long, value_name = "PEG")]
    from: Option<PegName>,
    /// The goal peg, or `any` for any other peg [default: the last]
    #[arg(long, value_name = "PEG")]
    to: Option<Target>,
    /// The pegs' names, in order
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    labels: Vec<String>,
    /// Any start: AAB (each disk's peg, smallest first) or each peg's disks as JSON, bottom first
    #[arg(long, value_name = "POSITION")]
    start: Option<Placement>,
    /// Any goal, written like --start
    #[arg(long, value_name = "POSITION")]
    goal: Option<Placement>,
    /// The routes allowed: classic, adjacent or cyclic [default: classic]
    #[arg(long, value_name = "RULES")]
    rules: Option<Rules>,
}

impl PuzzleFlags {
    /// The flags as they stand, without the limit on disks that every command but `count` has.
    pub fn unlimited(&self) -> Setup {
        let Self { disks, pegs, from, to, labels, start, goal, rules } = self.clone();
        Setup { disks, pegs, from, to, labels, start, goal, rules }
    }

    /// The flags, once they are known to make sense.
    pub fn setup(&self) -> Result<Setup, Failure> {
        let setup = self.unlimited();
        setup.validate()?;
        Ok(setup)
    }

    /// The puzzle for a command that reads no transcript. `default_names` names that many pegs.
    pub fn stated(&self, default_names: impl Fn(u16) -> Vec<String>) -> Result<Stated, Failure> {
        Ok(self.setup()?.stated(default_names)?)
    }
}

/// The flag that bounds a search.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Limits")]
pub struct SearchFlags {
    /// The most positions that a search may hold, where no formula gives the answer
    #[arg(long, value_name = "POSITIONS", default_value_t = Budget::DEFAULT.0)]
    search_limit: u64,
}

impl SearchFlags {
    pub fn budget(self) -> Budget {
        Budget(self.search_limit)
    }
}

/// The flags that say how to read a transcript.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Reading")]
pub struct ReadingFlags {
    /// `native` accepts only `A --> C` lines, comments and blank lines
    #[arg(long, value_enum, default_value_t = Format::Auto)]
    format: Format,
    /// The wording, with {from}, {to}, {disk}, {step}, and {_} for anything; repeat for a second one
    #[arg(long, value_name = "PATTERN", conflicts_with = "format", allow_hyphen_values = true)]
    pattern: Vec<Pattern>,
    /// Skip the lines that hold this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// The transcript numbers its disks from the largest
    #[arg(long)]
    largest_first: bool,
    /// It numbers them from the smallest, even if it does not look so
    #[arg(long, conflicts_with = "largest_first")]
    smallest_first: bool,
    /// The text's encoding, such as utf-16le or gbk, if it is not UTF-8 and has no byte order mark
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The most moves to read [default: four times the minimum, from 100 million to 2^32]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_moves: Option<u64>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum Format {
    Auto,
    Native,
}

/// The flags of every command that judges a transcript. Flatten them last: they set headings.
#[derive(clap::Args, Clone, Debug)]
pub struct TranscriptFlags {
    #[command(flatten)]
    pub puzzle: PuzzleFlags,
    #[command(flatten)]
    reading: ReadingFlags,
    #[command(flatten)]
    search: SearchFlags,
}

impl TranscriptFlags {
    pub fn options(&self) -> Result<Options, Failure> {
        let flags = self.reading.clone();
        let orders = [
            (flags.largest_first, DiskOrder::LargestFirst),
            (flags.smallest_first, DiskOrder::SmallestFirst),
        ];
        let reading = Reading {
            native: flags.format == Format::Native,
            patterns: flags.pattern,
            ignore: flags.ignore,
            disk_order: orders.into_iter().find_map(|(given, order)| given.then_some(order)),
            explain: false,
        };
        let (setup, budget) = (self.puzzle.setup()?, self.search.budget());
        let options = Options {
            setup,
            reading,
            encoding: flags.encoding,
            max_moves: flags.max_moves,
            budget,
            ..Options::default()
        };
        options.validate().map_err(Failure::new)?;
        Ok(options)
    }
}

/// The flags that say what passes.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct PassFlags {
    /// What a run must be to pass
    #[arg(long, value_enum, default_value_t = Require::Optimal)]
    require: Require,
    /// Fail a run that has a warning, such as a wrong total
    #[arg(long)]
    strict: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum Require {
    Optimal,
    Solved,
}

impl PassFlags {
    pub fn apply(self, options: Options) -> Options {
        Options { accept_longer: self.require == Require::Solved, strict: self.strict, ..options }
    }
}
