//! What a setup says without a transcript, and whether it agrees with itself.

use super::label_counts::LabelCounts;
use super::label_order::{LabelOrder, Series};
use super::labels::Labels;
use super::options::{Placement, PuzzleError, Setup};
use crate::kernel::{MAX_PEGS, MIN_PEGS, Puzzle, SetupError};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::OptionName;
use crate::text::Name;

/// A puzzle and its pegs' names, as the options alone give them.
#[derive(Clone, Debug)]
pub struct Stated {
    pub(crate) puzzle: Puzzle,
    pub(crate) names: Vec<String>,
}

impl Setup {
    /// The puzzle for a command that reads no transcript. `default_names` names that many pegs.
    pub(crate) fn stated(
        &self,
        default_names: impl Fn(u16) -> Vec<String>,
    ) -> Result<Stated, PuzzleError> {
        let [disks] = self.sizes()[..] else { return Err(PuzzleError::MissingSize) };
        let pegs = self.stated_pegs(&LabelCounts::default())?.unwrap_or(MIN_PEGS);
        let mut label_counts = LabelCounts::default();
        if self.labels.is_empty() {
            for name in default_names(pegs) {
                label_counts.count(&Name::new(&name));
            }
        }
        let resolved = self.resolve(disks, &label_counts, false)?;
        Ok(Stated { puzzle: resolved.puzzle, names: resolved.labels.names() })
    }

    /// Refuses what no transcript could make sense of, and more disks than can be played.
    pub(crate) fn validate(&self) -> Result<(), PuzzleError> {
        if self.sizes().iter().any(|&disks| disks > MAX_DISKS_PLAYED) {
            return Err(PuzzleError::TooManyDisks);
        }
        self.validate_for_counting()
    }

    /// The same without the limit on disks, since a count plays no move.
    pub(super) fn validate_for_counting(&self) -> Result<(), PuzzleError> {
        Labels::listed(&self.labels)?;
        self.stated_pegs(&LabelCounts::default())?;
        if self.start.is_some() && self.from.is_some() {
            return Err(PuzzleError::Conflict(OptionName::Start, OptionName::From));
        }
        if self.goal.is_some() && self.to.is_some() {
            return Err(PuzzleError::Conflict(OptionName::Goal, OptionName::To));
        }
        let sizes = self.sizes();
        let mut implied = self.positions().map(Placement::disks);
        match implied.find(|implied| sizes.iter().any(|size| size != implied)) {
            Some(disks) => Err(PuzzleError::DisksDiffer(disks)),
            None => Ok(()),
        }
    }

    /// The number of pegs, unless it has to be inferred.
    pub(crate) fn stated_pegs(
        &self,
        label_counts: &LabelCounts,
    ) -> Result<Option<u16>, PuzzleError> {
        let stacks = self.positions().filter_map(|position| match position {
            Placement::Stacks(position) => Some(usize::from(position.pegs())),
            Placement::Letters(_) => None,
        });
        let listed = Some(self.labels.len()).filter(|&listed| listed > 0);
        let mut counts = self.pegs.map(usize::from).into_iter().chain(listed).chain(stacks);
        let Some(pegs) = counts.next() else {
            return Ok(self.sizes().first().map(|_| self.pegs_in_letters(label_counts)));
        };
        if let Some(other) = counts.find(|&other| other != pegs) {
            return Err(PuzzleError::PegsDiffer(pegs, other));
        }
        let pegs = u16::try_from(pegs).ok().filter(|pegs| (MIN_PEGS..=MAX_PEGS).contains(pegs));
        Ok(Some(pegs.ok_or(SetupError::PegCount)?))
    }

    /// `AAD` needs four pegs, unless its letters are labels such as `S A D`.
    fn pegs_in_letters(&self, label_counts: &LabelCounts) -> u16 {
        let mut written = LabelCounts::default();
        for letter in self.letters() {
            written.count(&Name::new(letter.encode_utf8(&mut [0; 4])));
        }
        let keys = || written.entries().iter().map(|(name, _)| name.key.as_str());
        let counts = matches!(LabelOrder::of(label_counts, None), LabelOrder::Counted(_));
        match LabelOrder::of(&written, None) {
            _ if !counts && keys().all(|key| label_counts.contains(key)) => MIN_PEGS,
            order @ LabelOrder::Counted(_) => order.pegs(&written),
            _ if keys().all(|key| key <= "j") => LabelOrder::Counted(Series::ABC).pegs(&written),
            _ => MIN_PEGS,
        }
    }
}
