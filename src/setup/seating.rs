//! Gives each peg one of a transcript's labels, and finds the pegs that flags name.

use super::census::Census;
use super::family::{Family, Series};
use super::labels::Labels;
use super::options::{PegName, Placement, PuzzleError, Setup, Target};
use crate::findings::{Note, NoteKind};
use crate::kernel::{Peg, Position, Rules};
use crate::lookup::Lookup;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::text::lexicon::seats;
use crate::text::names::{key, parts};
use crate::text::{Name, Sense};

/// The most labels that a message lists.
const MOST_SHOWN: usize = 12;
/// With more pegs than letters, all are numbered.
const LETTERS: u16 = 26;

/// The pegs of a puzzle, while they are being named.
pub struct Seating<'a> {
    setup: &'a Setup,
    census: &'a Census,
    pegs: u16,
    pub labels: Labels,
    for_many: bool,
    /// False where the labels give no order, so that a place names no label.
    ordered: bool,
    pub assumptions: Vec<Note>,
}

impl<'a> Seating<'a> {
    pub fn new(setup: &'a Setup, pegs: u16, census: &'a Census, for_many: bool) -> Self {
        let (labels, assumptions) = (Labels::empty(pegs), Vec::new());
        Self { setup, census, pegs, labels, for_many, ordered: true, assumptions }
    }

    fn last(&self) -> Peg {
        Peg(self.pegs - 1)
    }

    fn used(&self) -> String {
        let names =
            self.census.entries().iter().take(MOST_SHOWN).map(|(name, _)| name.shown.as_str());
        names.collect::<Vec<_>>().join(",")
    }

    pub fn seat_listed(&mut self) -> Result<(), PuzzleError> {
        let names = Labels::listed(&self.setup.labels)?;
        let used = |name: &Name| self.census.contains(&name.key);
        if !self.census.entries().is_empty() && !names.iter().any(used) {
            let cause =
                format!("the moves use the labels {}, and none of them is listed", self.used());
            return refuse(cause, [Remedy::give(OptionName::Labels)]);
        }
        for name in names {
            self.labels.seat_anywhere(name);
        }
        Ok(())
    }

    pub fn seat(&mut self, family: Family) -> Result<(), PuzzleError> {
        match family {
            Family::Counted(series) => self.seat_counted(series),
            Family::Seated { first, between, last, roles } => {
                self.seat_ends(first, between, last, roles);
                Ok(())
            }
            Family::Unordered(names) => self.seat_unordered(names),
        }
    }

    fn seat_counted(&mut self, series: Series) -> Result<(), PuzzleError> {
        let mentions =
            |number: u16| self.setup.mentioned().any(|label| label.parse() == Ok(number));
        let shows = |number: u16| self.census.contains(&number.to_string());
        let series = match series {
            _ if self.census.entries().is_empty() && self.pegs > LETTERS => {
                Series::Numbers { first: 1 }
            }
            Series::Numbers { .. } if mentions(0) && !shows(self.pegs) => {
                Series::Numbers { first: 0 }
            }
            Series::Numbers { .. } if mentions(self.pegs) && !shows(0) => {
                Series::Numbers { first: 1 }
            }
            Series::Numbers { first } if !shows(0) && !shows(self.pegs) => {
                self.doubt_first_number(first)?;
                series
            }
            _ => series,
        };
        self.labels = Labels::counted(series, self.pegs, self.census);
        Ok(())
    }

    /// Neither 0 nor the last number occurs. Refuses unless the first move speaks for the usual
    /// numbering, or for neither.
    fn doubt_first_number(&mut self, first: u16) -> Result<(), PuzzleError> {
        let start = match &self.setup.from {
            None => Some(Peg(0)),
            Some(PegName::Label(label)) if label.parse::<u16>().is_ok() => None,
            Some(name) => self.by_place(name),
        };
        let other = Series::Numbers { first: 1 - first };
        let leaves = self.census.first_source().and_then(|name| other.place(&name.key));
        let starts_right = leaves.is_some() && leaves == start.map(Peg::index);
        if self.setup.start.is_none() && (starts_right || !self.census.starts_with_source) {
            let numbered = |first: u16| {
                let labels: Vec<_> = (first..first + self.pegs).map(|n| n.to_string()).collect();
                Remedy::set(OptionName::Labels, labels.join(","))
            };
            return refuse(
                "the pegs may be numbered from 0 or from 1".into(),
                [0, 1].map(numbered),
            );
        }
        let message = format!("the pegs are numbered from {first}");
        self.assumptions.push(Note::new(NoteKind::PegNumbers, message));
        Ok(())
    }

    fn seat_ends(
        &mut self,
        first: Option<Name>,
        between: Vec<Name>,
        last: Option<Name>,
        roles: bool,
    ) {
        // "Source" is the start peg and "destination" the goal peg, wherever a flag puts those.
        let is_label = |name: &&PegName| self.keys(name).any(|key| self.census.contains(&key));
        let place = |name: Option<&PegName>| self.by_place(name.filter(|name| !is_label(name))?);
        let from = place(self.setup.from.as_ref()).unwrap_or(Peg(0));
        let to = place(self.setup.target()).unwrap_or(self.last());
        let (from, to) = if roles && from != to { (from, to) } else { (Peg(0), self.last()) };
        let spares = (0..self.pegs).map(Peg).filter(|peg| ![from, to].contains(peg));
        for (peg, name) in [(from, first), (to, last)] {
            if let Some(name) = name {
                self.labels.seat(peg, name);
            }
        }
        for (peg, name) in spares.zip(between) {
            self.labels.seat(peg, name);
        }
    }

    fn seat_unordered(&mut self, names: Vec<Name>) -> Result<(), PuzzleError> {
        let needs_order = self.setup.positions().next().is_some()
            || self.setup.rules.is_some_and(|rules| rules != Rules::Classic);
        let names_start =
            self.setup.from.as_ref().is_some_and(|from| self.named(from, &names).is_some());
        if needs_order || !(names_start || self.census.starts_with_source) {
            let cause = format!("the labels {} do not give the pegs' order", self.used());
            return refuse(cause, [Remedy::give(OptionName::Labels)]);
        }
        self.ordered = false;
        let from = self.setup.from.as_ref().and_then(|name| self.named(name, &names));
        let to = self.setup.target().and_then(|name| self.named(name, &names));
        let first_source = self.census.first_source().filter(|name| names.contains(name));
        let start = from.clone().or_else(|| {
            first_source.into_iter().chain(&names).find(|&name| Some(name) != to.as_ref()).cloned()
        });
        if let (None, Some(start)) = (&from, &start) {
            let message = format!("the tower starts on {}", start.shown);
            self.assumptions.push(Note::new(NoteKind::StartPeg, message));
        }
        for (peg, name) in [(Peg(0), start), (self.last(), to)] {
            if let Some(name) = name {
                self.labels.seat(peg, name);
            }
        }
        for name in names {
            self.labels.seat_anywhere(name);
        }
        Ok(())
    }

    /// The label that a flag names: one of `names`, or a word that may be a peg not yet reached.
    fn named(&self, name: &PegName, names: &[Name]) -> Option<Name> {
        let listed = self.keys(name).find_map(|key| names.iter().find(|name| name.key == key));
        if listed.is_some() || names.len() >= self.pegs.into() || self.by_place(name).is_some() {
            return listed.cloned();
        }
        Some(Name { key: self.keys(name).next()?, shown: name.to_string().into() })
    }

    /// The keys that a flag's label may have in a transcript: `Tower 2` may be known as `2`.
    fn keys(&self, name: &PegName) -> impl Iterator<Item = compact_str::CompactString> + use<> {
        let parts = match name {
            PegName::Label(label) => parts(label).unwrap_or_default(),
            PegName::Place(_) => Vec::new(),
        };
        let whole = Some(key(&parts)).filter(|key| !key.is_empty());
        let telling = parts.into_iter().rev().filter(|part| !part.means(Sense::PEG));
        whole.into_iter().chain(telling.map(|part| part.text))
    }

    /// The peg that a name means without regard to the transcript's labels.
    fn by_place(&self, name: &PegName) -> Option<Peg> {
        let from_zero = self.setup.mentioned().any(|label| label == "0")
            || self
                .setup
                .positions()
                .any(|p| matches!(p, Placement::Letters(l) if l.contains('0')));
        let place = match name {
            PegName::Place(place) => usize::from(*place).checked_sub(1)?,
            PegName::Label(label) => {
                let key = label.to_lowercase();
                let seat = if key.len() > 1 { seats(&key) } else { Sense::empty() };
                let numbers = Series::Numbers { first: (!from_zero).into() };
                let counted = Series::ABC.place(&key).or(numbers.place(&key));
                match counted {
                    Some(place) => place,
                    None if seat.intersects(Sense::LEFT | Sense::SOURCE) => 0,
                    None if seat.intersects(Sense::RIGHT | Sense::TARGET) => self.last().index(),
                    None if seat == Sense::SPARE && self.pegs == 3 => 1,
                    None => return None,
                }
            }
        };
        if place < self.pegs.into() { Some(Peg(place as u16)) } else { None }
    }

    /// The peg that an option names; `None` if that is a place, and the labels give no order.
    fn peg(&self, option: OptionName, name: &PegName) -> Result<Option<Peg>, PuzzleError> {
        let labelled = self.keys(name).find_map(|key| self.labels.find(&key));
        let is_letter = Series::ABC.place(&name.to_string().to_lowercase()).is_some();
        let may_count = is_letter && self.for_many && self.ordered && self.setup.labels.is_empty();
        let labels = || self.labels.names()[..MOST_SHOWN.min(self.pegs.into())].join(",");
        match (labelled, self.by_place(name)) {
            (Some(peg), Some(place)) if peg != place && may_count => {
                let [one, other] = [peg, place].map(PegName::place_of);
                let cause = format!(
                    "among the labels {}, {name} may mean peg {one} or peg {other}",
                    labels()
                );
                match option {
                    OptionName::From | OptionName::To => {
                        refuse(cause, [one, other].map(|peg| Remedy::set(option, peg)))
                    }
                    _ => refuse(cause, [Remedy::give(OptionName::Labels)]),
                }
            }
            (Some(peg), _) => Ok(Some(peg)),
            (None, Some(place)) if self.ordered => Ok(Some(place)),
            (None, Some(_)) => Ok(None),
            (None, None) => {
                let cause = format!(
                    "there is no peg {name}, since the {} pegs are {}",
                    self.pegs,
                    labels()
                );
                refuse(cause, [option, OptionName::Pegs, OptionName::Labels].map(Remedy::give))
            }
        }
    }

    /// The start peg and, if there is just one and it is known, the goal peg.
    pub fn ends(&self) -> Result<(Peg, Option<Peg>), PuzzleError> {
        let from = match &self.setup.from {
            Some(name) => self.peg(OptionName::From, name)?.unwrap_or(Peg(0)),
            None => Peg(0),
        };
        let to = match &self.setup.to {
            Some(Target::Peg(name)) => self.peg(OptionName::To, name)?,
            None if self.ordered => Some(self.last()),
            Some(Target::Any) | None => None,
        };
        let one_end_by_default = self.setup.from.is_none() != self.setup.to.is_none();
        if to == Some(from) && one_end_by_default && self.setup.positions().next().is_none() {
            let peg = &self.labels.names()[from.index()];
            let missing = if self.setup.from.is_none() { OptionName::From } else { OptionName::To };
            return refuse(
                format!("the tower would start and end on {peg}"),
                [Remedy::give(missing)],
            );
        }
        Ok((from, to))
    }

    /// The position that an option gives.
    pub fn position(
        &self,
        option: OptionName,
        placement: &Placement,
    ) -> Result<Position, PuzzleError> {
        let letters = match placement {
            Placement::Stacks(position) => return Ok(position.clone()),
            Placement::Letters(letters) => letters,
        };
        let (mut known, mut pegs) = (Lookup::default(), Vec::new());
        for letter in letters.chars() {
            let peg = match known.get(&letter) {
                Some(&peg) => peg,
                None => self.peg(option, &PegName::Label(letter.into()))?,
            };
            known.insert(letter, peg);
            pegs.extend(peg);
        }
        Ok(Position::new(self.pegs, &pegs)?)
    }
}

fn refuse<T>(cause: String, remedies: impl Into<Vec<Remedy>>) -> Result<T, PuzzleError> {
    Err(PuzzleError::Labels(Obstacle { cause, remedies: remedies.into() }))
}
