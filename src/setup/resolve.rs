//! Fits a stated puzzle to the labels that a transcript uses.

use super::census::Census;
use super::family::{Family, Series};
use super::labels::Labels;
use super::options::{PegName, Placement, PuzzleError, Setup, Target};
use super::seating::Seating;
use crate::findings::Note;
use crate::kernel::{Goal, MAX_PEGS, MIN_PEGS, Position, Puzzle, SetupError};
use crate::limits::MAX_DISKS_PLAYED;
use crate::remedy::OptionName;
use crate::text::Name;

/// A puzzle and its pegs' names, where no transcript has a say.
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

/// Which ends of a puzzle neither the setup nor the labels gave.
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
        let [disks] = self.sizes()[..] else {
            return Err(PuzzleError::MissingSize);
        };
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
            if self.sizes().is_empty() {
                return Ok(None);
            }
            return Ok(Some(self.pegs_in_letters(census)));
        };
        if let Some(other) = counts.find(|&other| other != pegs) {
            return Err(PuzzleError::PegsDiffer(pegs, other));
        }
        let pegs = u16::try_from(pegs).ok().filter(|pegs| (MIN_PEGS..=MAX_PEGS).contains(pegs));
        Ok(Some(pegs.ok_or(SetupError::PegCount)?))
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = &Placement> {
        self.start.iter().chain(&self.goal)
    }

    /// `AAD` needs four pegs, unless its letters are labels such as `S A D`.
    fn pegs_in_letters(&self, census: &Census) -> u16 {
        let mut written = Census::default();
        for position in self.positions() {
            if let Placement::Letters(letters) = position {
                for letter in letters.chars() {
                    written.count(&Name::new(letter.encode_utf8(&mut [0; 4])));
                }
            }
        }
        let is_label = |(name, _): &(Name, u64)| census.contains(&name.key);
        let counts = matches!(Family::of(census, None), Family::Counted(_));
        match Family::of(&written, None) {
            _ if !counts && written.entries().iter().all(is_label) => MIN_PEGS,
            family @ Family::Counted(_) => family.pegs(&written),
            _ if written.entries().iter().all(|(name, _)| name.key.as_str() <= "j") => {
                Family::Counted(Series::ABC).pegs(&written)
            }
            _ => MIN_PEGS,
        }
    }

    /// The puzzle with this many disks. `for_many` says that the same flags serve other people's
    /// labels too, so that a letter which could mean two pegs is refused.
    pub(crate) fn resolve(
        &self,
        disks: u32,
        census: &Census,
        for_many: bool,
    ) -> Result<Resolved, PuzzleError> {
        self.validate_for_counting()?;
        let stated = self.stated_pegs(census)?;
        let family = Family::of(census, stated);
        let pegs = stated.unwrap_or_else(|| family.pegs(census));
        let has_roles =
            self.labels.is_empty() && matches!(family, Family::Seated { roles: true, .. });
        let defaults = Defaults {
            start: self.from.is_none() && self.start.is_none() && !has_roles,
            goal: self.to.is_none() && self.goal.is_none() && !has_roles,
        };
        let mut seating = Seating::new(self, pegs, census, for_many);
        if self.labels.is_empty() {
            seating.seat(family)?;
        } else {
            seating.seat_listed()?;
        }
        let (from, to) = seating.ends()?;
        let place = |option, placement: &Option<Placement>, peg| match placement {
            Some(placement) => seating.position(option, placement),
            None => Ok(Position::tower(disks, pegs, peg)?),
        };
        let start = place(OptionName::Start, &self.start, from)?;
        let goal = match to {
            Some(to) => Goal::Position(place(OptionName::Goal, &self.goal, to)?),
            None => Goal::AnyOtherTower,
        };
        let goal_is_known = to.is_some() || self.to == Some(Target::Any) || disks == 0;
        let puzzle = Puzzle::new(start, goal, self.rules.unwrap_or_default())?;
        let Seating { labels, assumptions, .. } = seating;
        Ok(Resolved { puzzle, labels, goal_is_known, defaults, assumptions })
    }

    /// The index in the census of the label that the tower starts on.
    pub(crate) fn start_label(&self, census: &Census) -> Option<usize> {
        let Resolved { puzzle, labels, .. } = self.resolve(1, census, false).ok()?;
        let start = puzzle.start().tower_peg();
        census.entries().iter().position(|(name, _)| labels.find(&name.key) == start)
    }

    pub(super) fn target(&self) -> Option<&PegName> {
        match &self.to {
            Some(Target::Peg(name)) => Some(name),
            _ => None,
        }
    }

    /// The labels that `--from` and `--to` mention.
    pub(crate) fn mentioned(&self) -> impl Iterator<Item = &str> {
        self.from.iter().chain(self.target()).filter_map(|name| match name {
            PegName::Label(label) => Some(label.as_str()),
            PegName::Place(_) => None,
        })
    }
}
