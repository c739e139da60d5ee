//! The flags that several commands share.

use std::ops::RangeInclusive;

use super::exit::Failure;
use crate::grade::Scheme;
use crate::setup::whole_number;
use crate::transcript::line_range;
use crate::write::{Stated, Style};
use crate::{
    Budget, DiskOrder, Options, Pattern, PegName, Placement, Reading, Rules, Setup, Strategy,
    Target,
};

/// The flags that state a puzzle. Only `count` lets `pegs` and `rules` have several values.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Puzzle")]
pub struct PuzzleFlags {
    /// Number of disks; for a transcript with several runs, a list such as 1,2,3
    #[arg(short = 'n', long, value_name = "N", value_delimiter = ',')]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<u32>)]
    disks: Vec<u32>,
    /// Number of pegs [default: 3]
    #[arg(short = 'k', long, value_name = "K")]
    #[arg(allow_negative_numbers = true, value_parser = whole_number::<u16>, action = clap::ArgAction::Set)]
    pegs: Vec<u16>,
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
    #[arg(long, value_name = "RULES", action = clap::ArgAction::Set)]
    rules: Vec<Rules>,
}

impl PuzzleFlags {
    pub fn setup(&self) -> Setup {
        let Self { disks, pegs, from, to, labels, start, goal, rules } = self.clone();
        let (pegs, rules) = (pegs.first().copied(), rules.first().copied());
        Setup { disks, pegs, from, to, labels, start, goal, rules }
    }
}

/// The same for a command that reads no transcript, and so has one puzzle.
#[derive(clap::Args, Clone, Debug)]
#[command(mut_arg("disks", |disks| disks.help("Number of disks")))]
pub struct OnePuzzleFlags {
    /// Number of disks, as with -n
    #[arg(value_name = "N", conflicts_with = "disks", value_parser = whole_number::<u32>)]
    size: Option<u32>,
    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl OnePuzzleFlags {
    pub fn setup(&self) -> Setup {
        let mut setup = self.puzzle.setup();
        setup.disks.extend(self.size);
        setup
    }

    /// One for each of the rules with each number of pegs.
    pub fn setups(&self) -> Vec<Setup> {
        fn or_default<T: Copy>(given: &[T]) -> Vec<Option<T>> {
            if given.is_empty() { vec![None] } else { given.iter().copied().map(Some).collect() }
        }
        let mut setups = Vec::new();
        for rules in or_default(&self.puzzle.rules) {
            setups.extend(or_default(&self.puzzle.pegs).into_iter().map(|pegs| Setup {
                pegs,
                rules,
                ..self.setup()
            }));
        }
        setups
    }

    /// The puzzle, with its pegs named as in `style`.
    pub fn stated(&self, style: Style) -> Result<Stated, Failure> {
        Ok(Stated::new(&self.setup(), style)?)
    }
}

/// The flag that bounds a search.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Limits")]
pub struct SearchFlags {
    /// The most positions that a search may hold, where no formula gives the answer
    #[arg(long, value_name = "POSITIONS", default_value_t = Budget::DEFAULT.0)]
    #[arg(hide_short_help = true)]
    search_limit: u64,
}

impl SearchFlags {
    pub fn budget(self) -> Budget {
        Budget(self.search_limit)
    }
}

/// The flags that say how to find a solution.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct SolverFlags {
    /// How to split a tower on four or more pegs: frame-stewart or naive
    #[arg(long, default_value = "frame-stewart")]
    pub strategy: Strategy,
    #[command(flatten)]
    pub search: SearchFlags,
}

/// The flags that say how to read a transcript.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Reading")]
pub struct ReadingFlags {
    /// `native` accepts only `A --> C` lines, comments and blank lines
    #[arg(long, value_enum, default_value_t = TextFormat::Auto)]
    #[arg(hide_short_help = true)]
    format: TextFormat,
    /// The wording, with {from}, {to}, {disk}, {step}, and {_} for anything; repeat for a second one
    #[arg(long, value_name = "PATTERN", conflicts_with = "format", allow_hyphen_values = true)]
    pattern: Vec<Pattern>,
    /// Skip the lines that hold this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    ignore: Vec<String>,
    /// Judge only these lines, and every move in them: 3-9, or 3- for the rest
    #[arg(long, value_name = "FIRST-LAST", value_parser = line_range, hide_short_help = true)]
    lines: Option<RangeInclusive<u64>>,
    /// The transcript numbers its disks from the largest
    #[arg(long)]
    #[arg(hide_short_help = true)]
    largest_first: bool,
    /// It numbers them from the smallest, even if it does not look so
    #[arg(long, conflicts_with = "largest_first")]
    #[arg(hide_short_help = true)]
    smallest_first: bool,
    /// The text's encoding, such as utf-16le or gbk, if it is not UTF-8 and has no byte order mark
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The most moves to read [default: four times the minimum, from 100 million to 2^32]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    #[arg(hide_short_help = true)]
    max_moves: Option<u64>,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
enum TextFormat {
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
    /// The library refuses them, where they are first used, if they make no sense.
    pub fn options(&self) -> Options {
        let flags = self.reading.clone();
        let orders = [
            (flags.largest_first, DiskOrder::LargestFirst),
            (flags.smallest_first, DiskOrder::SmallestFirst),
        ];
        let reading = Reading {
            native: flags.format == TextFormat::Native,
            patterns: flags.pattern,
            ignore: flags.ignore,
            lines: flags.lines,
            disk_order: orders.into_iter().find_map(|(given, order)| given.then_some(order)),
            explain: false,
        };
        let (setup, budget) = (self.puzzle.setup(), self.search.budget());
        Options {
            setup,
            reading,
            encoding: flags.encoding,
            max_moves: flags.max_moves,
            budget,
            ..Options::default()
        }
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

/// The flags that say what each verdict is worth.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Scores, from 0 to 1")]
pub struct SchemeFlags {
    /// The score of a longer solution [default: minimum / moves]
    #[arg(long, value_name = "SCORE", value_parser = share)]
    #[arg(hide_short_help = true)]
    suboptimal: Option<f64>,
    /// The score of legal moves that do not reach the goal
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    #[arg(hide_short_help = true)]
    unsolved: f64,
    /// The score of an attempt with an illegal move
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    #[arg(hide_short_help = true)]
    illegal: f64,
    /// Add up to this much to those two, by how far the legal moves got towards the goal
    #[arg(long, value_name = "SCORE", value_parser = share, default_value_t = 0.0)]
    #[arg(hide_short_help = true)]
    progress: f64,
}

impl SchemeFlags {
    pub fn scheme(self) -> Scheme {
        let Self { suboptimal, unsolved, illegal, progress } = self;
        Scheme { suboptimal, unsolved, illegal, progress, ..Scheme::default() }
    }
}

fn share(text: &str) -> Result<f64, &'static str> {
    let share = text.parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.map(f64::abs).ok_or("give a number from 0 to 1, such as 0.5")
}
