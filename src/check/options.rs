//! The options of a check, and how each is set from text.

use std::str::FromStr;

use crate::error::Error;
use crate::remedy::{OptionName, Remedy, Setting};
use crate::setup::{Setup, whole_number};
use crate::solve::Budget;
use crate::transcript::{DiskOrder, Reading, line_range};

/// The settings of [`check`](crate::check()). By default the puzzle and the wording are inferred.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The puzzle. If any of it is given, a transcript's header is not used.
    pub setup: Setup,
    /// How to read the text.
    pub reading: Reading,
    /// The text's encoding, as a label such as `gbk`, if it is not UTF-8 and has no byte order mark.
    pub encoding: Option<String>,
    /// Whether any legal solution passes, not only a shortest one.
    pub accept_longer: bool,
    /// Whether a warning fails the run.
    pub strict: bool,
    /// The most moves to read in one run, instead of the default.
    pub max_moves: Option<u64>,
    /// The bound on a search, where no formula gives the answer.
    pub budget: Budget,
    /// Whether the same setup serves many people's labels, so that a letter which names one peg as
    /// a label and another by position is refused.
    pub for_many: bool,
    /// Whether to leave out the diagnosis and the first wasted move, which take most of the time
    /// that a short wrong answer needs.
    pub skip_diagnosis: bool,
}

impl Options {
    /// Sets the number of disks.
    #[must_use]
    pub fn disks(mut self, disks: u32) -> Self {
        self.setup.disks = vec![disks];
        self
    }

    /// Sets the number of pegs.
    #[must_use]
    pub fn pegs(mut self, pegs: u16) -> Self {
        self.setup.pegs = Some(pegs);
        self
    }

    /// The setup, if any of it is given.
    pub(super) fn given(&self) -> Option<&Setup> {
        if self.setup == Setup::default() { None } else { Some(&self.setup) }
    }

    /// Refuses options that no transcript could make sense of.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        if self.reading.ignore.iter().any(|text| text.trim().is_empty()) {
            return Err(Error::MissingValue(OptionName::Ignore));
        }
        self.setup.validate()?;
        if let (Some(value), None) = (self.encoding.clone(), self.encoding()) {
            let reason = "that is not an encoding, so try utf-16le, gbk, shift_jis or windows-1252";
            let (option, reason) = (OptionName::Encoding, reason.into());
            return Err(Error::InvalidValue { option, value, reason });
        }
        Ok(())
    }

    /// The encoding, if one is given and has a known label.
    pub(crate) fn encoding(&self) -> Option<&'static encoding_rs::Encoding> {
        encoding_rs::Encoding::for_label_no_replacement(self.encoding.as_ref()?.as_bytes())
    }

    /// Sets an option from the text that its flag takes. A switch takes `true` or `false`. A
    /// pattern, and a text to ignore, are added to the earlier ones.
    ///
    /// ```
    /// use hanoi_check::{OptionName, Options};
    ///
    /// let mut options = Options::default();
    /// options.set(OptionName::Disks, "3,4")?;
    /// options.set("strict".parse()?, "true")?;
    /// assert_eq!((options.setup.disks, options.strict), (vec![3, 4], true));
    /// # Ok::<(), hanoi_check::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no value of that option; then nothing changes. Whether the options agree with
    /// each other is found out when they are used.
    pub fn set(&mut self, option: OptionName, text: &str) -> Result<(), Error> {
        self.parse_into(option, text).map_err(|why| Error::InvalidValue {
            option,
            value: text.into(),
            reason: why.to_string(),
        })
    }

    /// Makes all of a remedy's settings.
    ///
    /// # Errors
    ///
    /// If one needs a value that only the user knows: put that into the remedy first. Then nothing
    /// changes.
    pub fn apply(&mut self, remedy: &Remedy) -> Result<(), Error> {
        let mut changed = self.clone();
        for &Setting { option, ref value } in &remedy.settings {
            let text = value.as_deref().or(option.placeholder().is_none().then_some("true"));
            changed.set(option, text.ok_or(Error::MissingValue(option))?)?;
        }
        *self = changed;
        Ok(())
    }

    pub(crate) fn parse_into(
        &mut self,
        option: OptionName,
        text: &str,
    ) -> Result<(), Box<dyn std::error::Error>> {
        use OptionName::*;
        let (setup, reading) = (&mut self.setup, &mut self.reading);
        match option {
            Disks => setup.disks = text.split(',').map(whole_number).collect::<Result<_, _>>()?,
            Pegs => setup.pegs = Some(whole_number(text)?),
            From => setup.from = Some(text.parse()?),
            To => setup.to = Some(text.parse()?),
            Labels => setup.labels = text.split(',').map(|label| label.trim().into()).collect(),
            Start => setup.start = Some(text.parse()?),
            Goal => setup.goal = Some(text.parse()?),
            Rules => setup.rules = Some(text.parse()?),
            Format => {
                reading.native = is_first_of(["native", "auto"], text)?;
                if reading.native {
                    reading.patterns.clear();
                }
            }
            Pattern => {
                reading.patterns.push(text.parse()?);
                reading.native = false;
            }
            Ignore => reading.ignore.push(text.into()),
            Lines => reading.lines = Some(line_range(text)?),
            LargestFirst => switch(&mut reading.disk_order, DiskOrder::LargestFirst, is_on(text)?),
            SmallestFirst => {
                switch(&mut reading.disk_order, DiskOrder::SmallestFirst, is_on(text)?)
            }
            Encoding => self.encoding = Some(text.into()),
            MaxMoves => self.max_moves = Some(whole_number(text)?),
            SearchLimit => self.budget = Budget(whole_number(text)?),
            Require => self.accept_longer = is_first_of(["solved", "optimal"], text)?,
            Strict => self.strict = is_on(text)?,
            Explain => reading.explain = is_on(text)?,
            _ => return Err("a check has no such option".into()),
        }
        Ok(())
    }
}

/// Which of an option's two values the text is.
fn is_first_of([first, second]: [&str; 2], text: &str) -> Result<bool, String> {
    match text.trim().to_lowercase() {
        value if value == first => Ok(true),
        value if value == second => Ok(false),
        _ => Err(format!("give {first} or {second}")),
    }
}

fn is_on(text: &str) -> Result<bool, String> {
    is_first_of(["true", "false"], text)
}

/// Turning one order off leaves the other on.
fn switch(current: &mut Option<DiskOrder>, order: DiskOrder, is_on: bool) {
    if is_on {
        *current = Some(order);
    } else if *current == Some(order) {
        *current = None;
    }
}

/// Finds an option of [`Options`] by its flag's name: `max-moves`, or `max_moves`.
impl FromStr for OptionName {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let flag = name.replace('_', "-");
        let found = Self::of_a_check().find(|option| option.name() == flag);
        found.ok_or_else(|| Error::UnknownOption(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_replaces_patterns_and_a_switch_turns_only_itself_off() {
        let mut options = Options::default();
        let settings =
            "pattern={from} > {to}|format=native|largest_first=True|smallest-first=false";
        for (name, text) in settings.split('|').filter_map(|it| it.split_once('=')) {
            options.set(name.parse().unwrap(), text).unwrap();
        }
        assert!(options.reading.native && options.reading.patterns.is_empty());
        assert_eq!(options.reading.disk_order, Some(DiskOrder::LargestFirst));
    }

    #[test]
    fn a_bad_name_or_value_is_refused_by_name() {
        let error = Options::default().set(OptionName::Require, "best").unwrap_err();
        assert_eq!(error.to_string(), "`require` is best: give solved or optimal");
        let error = "colour".parse::<OptionName>().unwrap_err();
        assert_eq!(error.to_string(), "a check has no option `colour`");
        assert!(Options::default().set(OptionName::Points, "10").is_err());
    }

    #[test]
    fn a_remedy_is_applied_whole_or_not_at_all() {
        let mut options = Options::default();
        options.apply(&Remedy::give(OptionName::LargestFirst).and(OptionName::Disks, 3)).unwrap();
        assert_eq!(options.reading.disk_order, Some(DiskOrder::LargestFirst));
        assert_eq!(options.setup.disks, [3]);

        let half_right = Remedy::set(OptionName::Disks, 4).and(OptionName::Pegs, "many");
        assert!(options.apply(&half_right).is_err());
        assert_eq!(options.setup.disks, [3]);

        let error = options.apply(&Remedy::give(OptionName::Ignore)).unwrap_err();
        assert_eq!(error.to_string(), "`ignore` needs a value");
    }
}
