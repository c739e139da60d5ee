//! The library's options as flags. Their names, values and help come from [`OptionName`].

use std::marker::PhantomData;

use clap::{Arg, ArgAction, ArgMatches, Command};
use strum::{EnumMessage, EnumProperty};

use crate::OptionName::{self, *};
use crate::Options;

/// Some options that a command takes together.
pub trait Group {
    const OPTIONS: &[OptionName];
}

/// A group's flags, with the values that they were given.
#[derive(Clone, Debug)]
pub struct Flags<G>(Vec<(OptionName, String)>, PhantomData<G>);

impl<G> Flags<G> {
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

impl<G: Group> clap::Args for Flags<G> {
    fn augment_args(command: Command) -> Command {
        command.args(G::OPTIONS.iter().copied().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<G: Group> clap::FromArgMatches for Flags<G> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for &option in G::OPTIONS {
            if option.placeholder().is_none() {
                given.extend(matches.get_flag(option.name()).then(|| (option, "true".into())));
            } else if let Some(texts) = matches.get_many::<String>(option.name()) {
                match option {
                    Disks | Labels => {
                        given.push((option, Vec::from_iter(texts.cloned()).join(",")))
                    }
                    _ => given.extend(texts.map(|text| (option, text.clone()))),
                }
            }
        }
        Ok(Self(given, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
