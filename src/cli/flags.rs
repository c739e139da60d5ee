//! The flags that several commands share. Those for the library's options get their names, values
//! and help from [`OptionName`].

use clap::{Arg, ArgAction, ArgMatches, Command};
use strum::{EnumMessage, EnumProperty, IntoEnumIterator};

use super::exit::Failure;
use crate::OptionName::{self, *};
use crate::grade::Scheme;
use crate::setup::whole_number;
use crate::write::{Stated, Style};
use crate::{Budget, Options, Setup, Strategy};

/// The flags for the options from `FIRST` to `LAST`, in the order in which [`OptionName`] declares
/// them, with the values that they were given.
#[derive(Clone, Debug)]
pub struct Flags<const FIRST: u8, const LAST: u8>(Vec<(OptionName, String)>);

pub type PuzzleFlags = Flags<{ Disks as u8 }, { Rules as u8 }>;
/// The puzzle, how to read a text, and the limits.
pub type TranscriptFlags = Flags<{ Disks as u8 }, { SearchLimit as u8 }>;
pub type SearchFlags = Flags<{ SearchLimit as u8 }, { SearchLimit as u8 }>;
pub type RequireFlag = Flags<{ Require as u8 }, { Require as u8 }>;
/// The flags that say what passes.
pub type PassFlags = Flags<{ Require as u8 }, { Strict as u8 }>;

impl<const FIRST: u8, const LAST: u8> Flags<FIRST, LAST> {
    fn all() -> impl Iterator<Item = OptionName> {
        OptionName::iter().filter(|&option| (FIRST..=LAST).contains(&(option as u8)))
    }

    /// The options with these flags set. Whether they agree is found out where they are used.
    pub fn apply(&self, options: Options) -> Options {
        self.0.iter().fold(options, with)
    }

    pub fn options(&self) -> Options {
        self.apply(Options::default())
    }

    pub fn setup(&self) -> Setup {
        self.options().setup
    }

    pub fn budget(&self) -> Budget {
        self.options().budget
    }
}

fn with(mut options: Options, (option, text): &(OptionName, String)) -> Options {
    // Each value was tried when it was parsed.
    let _ = options.set(*option, text);
    options
}

fn flag(option: OptionName) -> Arg {
    let arg = Arg::new(option.name())
        .long(option.name())
        .short(option.get_str("short").and_then(|letter| letter.chars().next()))
        .help(option.get_documentation())
        .help_heading(option.get_str("group").filter(|&group| group != "Options"))
        .hide_short_help(option.get_bool("rare").is_some());
    let Some(value) = option.placeholder() else {
        let rivals = if option == SmallestFirst { &[LargestFirst.name()][..] } else { &[] };
        return arg.action(ArgAction::SetTrue).conflicts_with_all(rivals);
    };
    let try_value = move |text: &str| {
        let tried = Options::default().parse_into(option, text);
        tried.map(|()| text.to_owned()).map_err(|why| why.to_string())
    };
    let arg = arg.value_name(value).value_parser(try_value).allow_negative_numbers(true);
    match option {
        Pattern => arg.action(ArgAction::Append).allow_hyphen_values(true).conflicts_with("format"),
        Ignore => arg.action(ArgAction::Append).allow_hyphen_values(true),
        Disks | Labels => arg.action(ArgAction::Append),
        _ => arg,
    }
}

impl<const FIRST: u8, const LAST: u8> clap::Args for Flags<FIRST, LAST> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::all().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const FIRST: u8, const LAST: u8> clap::FromArgMatches for Flags<FIRST, LAST> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for option in Self::all() {
            if option.placeholder().is_none() {
                given.extend(matches.get_flag(option.name()).then(|| (option, "true".into())));
            } else if let Some(texts) = matches.get_many::<String>(option.name()) {
                let texts = Vec::from_iter(texts.cloned());
                let texts = if let Disks | Labels = option { vec![texts.join(",")] } else { texts };
                given.extend(texts.into_iter().map(|text| (option, text)));
            }
        }
        Ok(Self(given))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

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
        let values = |list| self.puzzle.0.iter().filter(move |(option, _)| *option == list);
        let mut all = vec![Options { setup: self.setup(), ..Options::default() }];
        for list in [Rules, Pegs].into_iter().filter(|&list| values(list).count() > 1) {
            let with_each =
                |options: Options| values(list).map(move |it| with(options.clone(), it));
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
