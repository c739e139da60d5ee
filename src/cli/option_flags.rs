//! The library's options as flags. Their names, values and help come from [`OptionName`].

use clap::{Arg, ArgAction, ArgMatches, Command};
use strum::{EnumMessage, EnumProperty, IntoEnumIterator};

use crate::OptionName::{self, *};
use crate::{Budget, Options, Setup};

/// The flags for the options from `FIRST` to `LAST`, with the values that they were given.
#[derive(Clone, Debug)]
pub struct Flags<const FIRST: u8, const LAST: u8>(Vec<(OptionName, String)>);

// Each group of flags is a range of `OptionName`, in the order of its declaration.
/// The flags that state a puzzle.
pub type PuzzleFlags = Flags<{ Disks as u8 }, { Rules as u8 }>;
/// Those, the flags for reading, and the limits.
pub type TranscriptFlags = Flags<{ Disks as u8 }, { SearchLimit as u8 }>;
/// The flag that bounds a search.
pub type SearchFlags = Flags<{ SearchLimit as u8 }, { SearchLimit as u8 }>;
/// The flags that say what passes.
pub type PassFlags = Flags<{ Require as u8 }, { Strict as u8 }>;

impl<const FIRST: u8, const LAST: u8> Flags<FIRST, LAST> {
    fn all() -> impl Iterator<Item = OptionName> {
        OptionName::iter().filter(|&option| (FIRST..=LAST).contains(&(option as u8)))
    }

    /// The values of one flag.
    pub fn values(&self, wanted: OptionName) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(option, _)| *option == wanted).map(|(_, text)| text.as_str())
    }

    /// The options with these flags set. Whether they agree is found out where they are used.
    pub fn apply(&self, mut options: Options) -> Options {
        for (option, text) in &self.0 {
            // Each value was tried when it was parsed.
            let _ = options.set(*option, text);
        }
        options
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
