//! What to check, and how strictly.

use super::error::Error;
use crate::remedy::OptionName;
use crate::setup::Setup;
use crate::solve::Budget;
use crate::transcript::Reading;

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
}
