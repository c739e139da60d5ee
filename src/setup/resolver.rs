//! Gives each peg one of a transcript's labels, and builds the puzzle that the options state.

use compact_str::CompactString;

use super::label_counts::LabelCounts;
use super::label_order::{LabelOrder, Series};
use super::labels::Labels;
use super::options::{PegName, Placement, PuzzleError, Setup, Target};
use crate::findings::{Note, NoteKind};
use crate::kernel::{Goal, Peg, Position, Puzzle, Rules};
use crate::lookup::Lookup;
use crate::remedy::{Message, OptionName, Remedy};
use crate::text::lexicon::peg_roles;
use crate::text::names::{key, parts};
use crate::text::{Name, Sense};

/// The most labels that a message lists.
const MOST_SHOWN: usize = 12;
/// With more pegs than letters, all are numbered.
const LETTERS: u16 = 26;

type Result<T> = std::result::Result<T, PuzzleError>;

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
    /// The puzzle with this many disks. `for_many` says that the same options serve other people's
    /// labels too, so that a letter which could mean two pegs is refused.
    pub(crate) fn resolve(
        &self,
        disks: u32,
        label_counts: &LabelCounts,
        for_many: bool,
    ) -> Result<Resolved> {
        self.validate_for_counting()?;
        let stated = self.stated_pegs(label_counts)?;
        let order = LabelOrder::of(label_counts, stated);
        let pegs = stated.unwrap_or_else(|| order.pegs(label_counts));
        let has_roles = self.labels.is_empty() && order.has_roles();
        let defaults = Defaults {
            start: self.from.is_none() && self.start.is_none() && !has_roles,
            goal: self.to.is_none() && self.goal.is_none() && !has_roles,
        };
        let (setup, labels, assumptions) = (self, Labels::empty(pegs), Vec::new());
        let mut resolver =
            Resolver { setup, label_counts, pegs, for_many, is_ordered: true, labels, assumptions };
        resolver.assign(order)?;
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

    /// The index, among the counted labels, of the one that the tower starts on.
    pub(crate) fn start_label(&self, label_counts: &LabelCounts) -> Option<usize> {
        let Resolved { puzzle, labels, .. } = self.resolve(1, label_counts, false).ok()?;
        let start = puzzle.start().tower_peg();
        label_counts.entries().iter().position(|(name, _)| labels.find(&name.key) == start)
    }
}

/// A setup, and the labels of its pegs.
struct Resolver<'a> {
    setup: &'a Setup,
    label_counts: &'a LabelCounts,
    pegs: u16,
    for_many: bool,
    /// False where the labels give no order, so that a place names no label.
    is_ordered: bool,
    labels: Labels,
    assumptions: Vec<Note>,
}

impl Resolver<'_> {
    /// Labels the pegs: as the setup lists them, or else in the order of the transcript's labels.
    fn assign(&mut self, order: LabelOrder) -> Result<()> {
        let (pegs, has_roles) = (self.pegs, order.has_roles());
        match order {
            _ if !self.setup.labels.is_empty() => self.assign_listed()?,
            LabelOrder::Counted(series) => {
                self.labels = Labels::counted(self.confirm(series)?, pegs, self.label_counts)
            }
            LabelOrder::Named { first, between, last } => {
                let [from, to] = self.named_ends(has_roles);
                self.labels.assign(from, first);
                self.labels.assign(to, last);
                let spares = (0..pegs).map(Peg).filter(|peg| ![from, to].contains(peg));
                spares.zip(between).for_each(|(peg, name)| self.labels.assign(peg, name));
            }
            LabelOrder::Unordered(names) => self.assign_unordered(names)?,
        }
        Ok(())
    }

    fn last(&self) -> Peg {
        Peg(self.pegs - 1)
    }

    /// The transcript's labels, for a message.
    fn used(&self) -> String {
        let names = self.label_counts.entries().iter().map(|(name, _)| name.shown.as_str());
        Vec::from_iter(names.take(MOST_SHOWN)).join(",")
    }

    fn assign_listed(&mut self) -> Result<()> {
        let names = Labels::listed(&self.setup.labels)?;
        let is_used = |name: &Name| self.label_counts.contains(&name.key);
        if !self.label_counts.entries().is_empty() && !names.iter().any(is_used) {
            let used = self.used();
            return ask_for_labels(format!(
                "the moves use the labels {used}, and none of them is listed"
            ));
        }
        names.into_iter().for_each(|name| self.labels.assign_anywhere(name));
        Ok(())
    }

    /// The series to use. The options may show that numbers start at 0 or at 1, if the labels don't.
    fn confirm(&mut self, series: Series) -> Result<Series> {
        let mentions = |number: u16| self.setup.mentioned().any(|it| it.parse() == Ok(number));
        let shows = |number: u16| self.label_counts.contains(&number.to_string());
        Ok(match series {
            _ if self.label_counts.entries().is_empty() && self.pegs > LETTERS => {
                Series::Numbers(1)
            }
            Series::Numbers(_) if mentions(0) && !shows(self.pegs) => Series::Numbers(0),
            Series::Numbers(_) if mentions(self.pegs) && !shows(0) => Series::Numbers(1),
            Series::Numbers(first) if !shows(0) && !shows(self.pegs) => {
                self.assume_numbers(first)?
            }
            _ => series,
        })
    }

    /// Neither 0 nor the last number occurs. The usual numbering is assumed, unless the first move
    /// speaks for the other one.
    fn assume_numbers(&mut self, first: u16) -> Result<Series> {
        let start = match &self.setup.from {
            None => Some(Peg(0)),
            Some(PegName::Label(label)) if label.parse::<u16>().is_ok() => None,
            Some(name) => self.by_place(name),
        };
        let other = Series::Numbers(1 - first);
        let leaves = self.label_counts.first_source().and_then(|name| other.place(&name.key));
        let fits_other = leaves.is_some() && leaves == start.map(Peg::index);
        if self.setup.start.is_none() && (fits_other || !self.label_counts.starts_with_source) {
            let numbers =
                |from: u16| Vec::from_iter((from..from + self.pegs).map(|n| n.to_string()));
            let remedies = [0, 1].map(|it| Remedy::set(OptionName::Labels, numbers(it).join(",")));
            return refuse("the pegs may be numbered from 0 or from 1".into(), remedies);
        }
        let message = format!("the pegs are numbered from {first}");
        self.assumptions.push(Note::new(NoteKind::PegNumbers, message));
        Ok(Series::Numbers(first))
    }

    /// The pegs of the first name and the last. With roles, "source" is the start peg and
    /// "destination" the goal peg, wherever the options put those.
    fn named_ends(&self, has_roles: bool) -> [Peg; 2] {
        let is_label = |name: &PegName| keys(name).any(|key| self.label_counts.contains(&key));
        let place = |name: Option<&PegName>| self.by_place(name.filter(|name| !is_label(name))?);
        let from = place(self.setup.from.as_ref()).unwrap_or(Peg(0));
        let to = place(self.setup.target()).unwrap_or(self.last());
        if has_roles && from != to { [from, to] } else { [Peg(0), self.last()] }
    }

    /// Puts the start first and the goal last, if that is known, and the other labels anywhere.
    fn assign_unordered(&mut self, names: Vec<Name>) -> Result<()> {
        let [from, to] =
            [self.setup.from.as_ref(), self.setup.target()].map(|it| self.named(it?, &names));
        let needs_order = self.setup.positions().next().is_some()
            || self.setup.rules.is_some_and(|rules| rules != Rules::Classic);
        if needs_order || (from.is_none() && !self.label_counts.starts_with_source) {
            return ask_for_labels(format!(
                "the labels {} do not give the pegs' order",
                self.used()
            ));
        }
        self.is_ordered = false;
        let start = from.or_else(|| {
            let first_source = self.label_counts.first_source().filter(|name| names.contains(name));
            let start =
                first_source.into_iter().chain(&names).find(|&it| Some(it) != to.as_ref())?;
            let message = format!("the tower starts on {}", start.shown);
            self.assumptions.push(Note::new(NoteKind::StartPeg, message));
            Some(start.clone())
        });
        self.labels.assign(Peg(0), start);
        self.labels.assign(self.last(), to);
        names.into_iter().for_each(|name| self.labels.assign_anywhere(name));
        Ok(())
    }

    /// The label that an option names: one of `names`, or a word that may be a peg not yet reached.
    fn named(&self, name: &PegName, names: &[Name]) -> Option<Name> {
        let listed = keys(name).find_map(|key| names.iter().find(|name| name.key == key));
        if listed.is_some() || names.len() >= self.pegs.into() || self.by_place(name).is_some() {
            return listed.cloned();
        }
        Some(Name { key: keys(name).next()?, shown: name.to_string().into() })
    }

    /// The peg that a name means without regard to the transcript's labels.
    fn by_place(&self, name: &PegName) -> Option<Peg> {
        let place = match name {
            PegName::Place(place) => usize::from(*place).checked_sub(1)?,
            PegName::Label(label) => {
                let (setup, key) = (self.setup, label.to_lowercase());
                let has_zero =
                    setup.mentioned().any(|it| it == "0") || setup.letters().any(|it| it == '0');
                let meaning = if key.len() > 1 { peg_roles(&key) } else { Sense::empty() };
                match Series::ABC.place(&key).or(Series::Numbers((!has_zero).into()).place(&key)) {
                    Some(place) => place,
                    None if meaning.intersects(Sense::LEFT | Sense::SOURCE) => 0,
                    None if meaning.intersects(Sense::RIGHT | Sense::TARGET) => self.last().index(),
                    None if meaning == Sense::SPARE && self.pegs == 3 => 1,
                    None => return None,
                }
            }
        };
        if place < self.pegs.into() { Some(Peg(place as u16)) } else { None }
    }

    /// The peg that an option names; `None` if that is a place, and the labels give no order.
    fn peg(&self, option: OptionName, name: &PegName) -> Result<Option<Peg>> {
        let labelled = keys(name).find_map(|key| self.labels.find(&key));
        let is_letter = Series::ABC.place(&name.to_string().to_lowercase()).is_some();
        let may_count =
            is_letter && self.for_many && self.is_ordered && self.setup.labels.is_empty();
        let labels = || self.labels.names()[..MOST_SHOWN.min(self.pegs.into())].join(",");
        match (labelled, self.by_place(name)) {
            (Some(peg), Some(place)) if peg != place && may_count => {
                let ([one, other], labels) = ([peg, place].map(PegName::place_of), labels());
                let cause =
                    format!("among the labels {labels}, {name} may mean peg {one} or peg {other}");
                if !matches!(option, OptionName::From | OptionName::To) {
                    return ask_for_labels(cause);
                }
                refuse(cause, [one, other].map(|peg| Remedy::set(option, peg)))
            }
            (Some(peg), _) => Ok(Some(peg)),
            (None, Some(place)) => Ok(self.is_ordered.then_some(place)),
            (None, None) => {
                let (pegs, labels) = (self.pegs, labels());
                let cause = format!("there is no peg {name}, since the {pegs} pegs are {labels}");
                refuse(cause, [option, OptionName::Pegs, OptionName::Labels].map(Remedy::give))
            }
        }
    }

    /// The start peg and, if there is just one and it is known, the goal peg.
    fn ends(&self) -> Result<(Peg, Option<Peg>)> {
        let from = match &self.setup.from {
            Some(name) => self.peg(OptionName::From, name)?.unwrap_or(Peg(0)),
            None => Peg(0),
        };
        let to = match &self.setup.to {
            Some(Target::Peg(name)) => self.peg(OptionName::To, name)?,
            None if self.is_ordered => Some(self.last()),
            Some(Target::Any) | None => None,
        };
        let one_end_by_default = self.setup.from.is_none() != self.setup.to.is_none();
        if to == Some(from) && one_end_by_default && self.setup.positions().next().is_none() {
            let peg = &self.labels.names()[from.index()];
            let missing = if self.setup.from.is_none() { OptionName::From } else { OptionName::To };
            let cause = format!("the tower would start and end on {peg}");
            return refuse(cause, [Remedy::give(missing)]);
        }
        Ok((from, to))
    }

    /// The position that an option gives as each disk's peg.
    fn position(&self, option: OptionName, letters: &str) -> Result<Position> {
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

/// The keys that an option's label may have in a transcript: `Tower 2` may be known as `2`.
fn keys(name: &PegName) -> impl Iterator<Item = CompactString> {
    let parts = match name {
        PegName::Label(label) => parts(label).unwrap_or_default(),
        PegName::Place(_) => Vec::new(),
    };
    let whole = Some(key(&parts)).filter(|key| !key.is_empty());
    let words = parts.into_iter().rev().filter(|part| !part.means(Sense::PEG));
    whole.into_iter().chain(words.map(|part| part.text))
}

fn refuse<T>(cause: String, remedies: impl Into<Vec<Remedy>>) -> Result<T> {
    Err(PuzzleError::Labels(Message { cause, remedies: remedies.into() }))
}

fn ask_for_labels<T>(cause: String) -> Result<T> {
    refuse(cause, [Remedy::give(OptionName::Labels)])
}
