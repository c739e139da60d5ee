//! The flags that several commands share.

use super::exit::Failure;
pub use super::option_flags::{PassFlags, PuzzleFlags, SearchFlags, TranscriptFlags};
use crate::OptionName::{Pegs, Rules};
use crate::grade::Scheme;
use crate::setup::whole_number;
use crate::write::{Stated, Style};
use crate::{Options, Setup, Strategy};

/// The flags that state a puzzle, for a command that reads no transcript and so has only one.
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

    /// One for each of the rules with each number of pegs. Only `count` lets those be lists.
    pub fn setups(&self) -> Vec<Setup> {
        let mut all = vec![Options { setup: self.setup(), ..Options::default() }];
        for option in [Rules, Pegs].into_iter().filter(|&it| self.puzzle.values(it).count() > 1) {
            let with_each = |options: Options| {
                self.puzzle.values(option).filter_map(move |text| {
                    let mut options = options.clone();
                    options.set(option, text).ok().map(|()| options)
                })
            };
            all = all.into_iter().flat_map(with_each).collect();
        }
        all.into_iter().map(|options| options.setup).collect()
    }

    /// The puzzle, with its pegs named as in `style`.
    pub fn stated(&self, style: Style) -> Result<Stated, Failure> {
        Ok(Stated::new(&self.setup(), style)?)
    }
}

/// The flags that say how to find a solution.
#[derive(clap::Args, Clone, Debug)]
pub struct SolverFlags {
    /// How to split a tower on four or more pegs: frame-stewart or naive
    #[arg(long, default_value = "frame-stewart")]
    pub strategy: Strategy,
    #[command(flatten)]
    pub search: SearchFlags,
}

/// The flags that say what each verdict is worth.
#[derive(clap::Args, Clone, Copy, Debug)]
#[command(next_help_heading = "Scores, from 0 to 1")]
pub struct SchemeFlags {
    /// The score of a longer solution [default: minimum / moves]
    #[arg(long, value_name = "SCORE", value_parser = share, hide_short_help = true)]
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
