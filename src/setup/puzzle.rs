//! Checks a setup, and builds its puzzle.

use super::census::Census;
use super::label_order::{LabelOrder, Series};
use super::labels::Labels;
use super::options::{Placement, PuzzleError, Setup, Target};
use super::resolver::Resolver;
use crate::findings::Note;
use crate::kernel::{Goal, MAX_PEGS, MIN_PEGS, Position, Puzzle, SetupError};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::OptionName;
use crate::text::Name;

/// A puzzle and its pegs' names, as the options alone give them.
#[derive(Clone, Debug)]
pub struct Stated {
    pub(crate) puzzle: Puzzle,
    pub(crate) names: Vec<String>,
}

/// A puzzle, and how one transcript names its pegs.
#[derive(Clone, Debug)]
pub struct Resolved {
    pub puzzle: Puzzle,
    pub labels: Labels,
    /// False if the labels do not say which peg is the goal, so that no tower can be accepted.
    pub goal_is_known: bool,
    pub defaults: Defaults,
    pub assumptions: Vec<Note>,
}

/// Whether the start peg and the goal peg are defaults, which neither the setup nor the labels gave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Defaults {
    pub start: bool,
    pub goal: bool,
}

impl Setup {
    /// The puzzle for a command that reads no transcript. `default_names` names that many pegs.
    pub(crate) fn stated(
        &self,
        default_names: impl Fn(u16) -> Vec<String>,
    ) -> Result<Stated, PuzzleError> {
        let [disks] = self.sizes()[..] else { return Err(PuzzleError::MissingSize) };
        let pegs = self.stated_pegs(&Census::default())?.unwrap_or(MIN_PEGS);
        let mut census = Census::default();
        if self.labels.is_empty() {
            for name in default_names(pegs) {
                census.count(&Name::new(&name));
            }
        }
        let Resolved { puzzle, labels, .. } = self.resolve(disks, &census, false)?;
        Ok(Stated { puzzle, names: labels.names() })
    }

    /// Refuses what no transcript could make sense of, and more disks than can be played.
    pub(crate) fn validate(&self) -> Result<(), PuzzleError> {
        if self.sizes().iter().any(|&disks| disks > MAX_DISKS_PLAYED) {
            return Err(PuzzleError::TooManyDisks);
        }
        self.validate_for_counting()
    }

    /// The same without the limit on disks, since a count plays no move.
    pub(crate) fn validate_for_counting(&self) -> Result<(), PuzzleError> {
        Labels::listed(&self.labels)?;
        self.stated_pegs(&Census::default())?;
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
    pub(crate) fn stated_pegs(&self, census: &Census) -> Result<Option<u16>, PuzzleError> {
        let stacks = self.positions().filter_map(|position| match position {
            Placement::Stacks(position) => Some(usize::from(position.pegs())),
            Placement::Letters(_) => None,
        });
        let listed = Some(self.labels.len()).filter(|&listed| listed > 0);
        let mut counts = self.pegs.map(usize::from).into_iter().chain(listed).chain(stacks);
        let Some(pegs) = counts.next() else {
            return Ok(self.sizes().first().map(|_| self.pegs_in_letters(census)));
        };
        if let Some(other) = counts.find(|&other| other != pegs) {
            return Err(PuzzleError::PegsDiffer(pegs, other));
        }
        let pegs = u16::try_from(pegs).ok().filter(|pegs| (MIN_PEGS..=MAX_PEGS).contains(pegs));
        Ok(Some(pegs.ok_or(SetupError::PegCount)?))
    }

    /// `AAD` needs four pegs, unless its letters are labels such as `S A D`.
    fn pegs_in_letters(&self, census: &Census) -> u16 {
        let mut written = Census::default();
        for letter in self.letters() {
            written.count(&Name::new(letter.encode_utf8(&mut [0; 4])));
        }
        let keys = || written.entries().iter().map(|(name, _)| name.key.as_str());
        let counts = matches!(LabelOrder::of(census, None), LabelOrder::Counted(_));
        match LabelOrder::of(&written, None) {
            _ if !counts && keys().all(|key| census.contains(key)) => MIN_PEGS,
            order @ LabelOrder::Counted(_) => order.pegs(&written),
            _ if keys().all(|key| key <= "j") => LabelOrder::Counted(Series::ABC).pegs(&written),
            _ => MIN_PEGS,
        }
    }

    /// The puzzle with this many disks. `for_many` says that the same options serve other people's
    /// labels too, so that a letter which could mean two pegs is refused.
    pub(crate) fn resolve(
        &self,
        disks: u32,
        census: &Census,
        for_many: bool,
    ) -> Result<Resolved, PuzzleError> {
        self.validate_for_counting()?;
        let stated = self.stated_pegs(census)?;
        let order = LabelOrder::of(census, stated);
        let pegs = stated.unwrap_or_else(|| order.pegs(census));
        let has_roles = self.labels.is_empty() && order.has_roles();
        let defaults = Defaults {
            start: self.from.is_none() && self.start.is_none() && !has_roles,
            goal: self.to.is_none() && self.goal.is_none() && !has_roles,
        };
        let resolver = Resolver::new(self, pegs, census, order, for_many)?;
        let (from, to) = resolver.ends()?;
        let place = |option, placement: &Option<Placement>, peg| match placement {
            Some(Placement::Letters(letters)) => resolver.position(option, letters),
            Some(Placement::Stacks(position)) => Ok(position.clone()),
            None => Ok(Position::tower(disks, pegs, peg)?),
        };
        let start = place(OptionName::Start, &self.start, from)?;
        let goal = match to {
            Some(to) => Goal::Position(place(OptionName::Goal, &self.goal, to)?),
            None => Goal::AnyOtherTower,
        };
        let goal_is_known = to.is_some() || self.to == Some(Target::Any) || disks == 0;
        let puzzle = Puzzle::new(start, goal, self.rules.unwrap_or_default())?;
        let Resolver { labels, assumptions, .. } = resolver;
        Ok(Resolved { puzzle, labels, goal_is_known, defaults, assumptions })
    }

    /// The index in the census of the label that the tower starts on.
    pub(crate) fn start_label(&self, census: &Census) -> Option<usize> {
        let Resolved { puzzle, labels, .. } = self.resolve(1, census, false).ok()?;
        let start = puzzle.start().tower_peg();
        census.entries().iter().position(|(name, _)| labels.find(&name.key) == start)
    }
}
