//! Which label is which peg.

use compact_str::CompactString;

use super::census::Census;
use super::family::Series;
use super::options::{PegName, PuzzleError};
use crate::kernel::Peg;
use crate::lookup::Lookup;
use crate::text::Name;
use crate::text::names::{key, parts};

/// The pegs' labels on one board.
#[derive(Clone, Debug)]
pub struct Labels {
    seats: Vec<Option<Name>>,
    pegs: Lookup<CompactString, Peg>,
}

impl Labels {
    /// Stands for any label that is not on the board, so that the kernel can refuse it.
    pub const UNKNOWN: Peg = Peg(u16::MAX);

    pub(super) fn empty(pegs: u16) -> Self {
        Self { seats: vec![None; pegs.into()], pegs: Lookup::default() }
    }

    /// Labels that count, written as the transcript writes them.
    pub(super) fn counted(series: Series, pegs: u16, census: &Census) -> Self {
        let mut labels = Self::empty(pegs);
        for (name, _) in census.entries() {
            if let Some(Ok(place)) = series.place(&name.key).map(u16::try_from) {
                labels.seat(Peg(place), name.clone());
            }
        }
        let lower_case = census
            .entries()
            .iter()
            .any(|(name, _)| name.key == name.shown && series.place(&name.key).is_some());
        for peg in (0..pegs).map(Peg) {
            if let Some(label) = series.label(peg.index()) {
                labels.seat(peg, Name::new(&if lower_case { label.to_lowercase() } else { label }));
            }
        }
        labels
    }

    /// Labels that a user listed. Where they share a prefix (`T1,T2,T3`), it is left out of the key.
    pub fn listed(list: &[String]) -> Result<Vec<Name>, PuzzleError> {
        let unreadable = |label: &String| {
            PuzzleError::Syntax(format!(
                "{label:?} cannot be a label: use a few letters, digits or words"
            ))
        };
        let all = list.iter().map(|label| parts(label).ok_or_else(|| unreadable(label)));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let length = all.first().map_or(0, Vec::len);
        let varies = |&at: &usize| all.iter().any(|parts| parts[at].text != all[0][at].text);
        let same_length = all.iter().all(|parts| parts.len() == length);
        let varying: Vec<_> = (0..length).filter(|at| same_length && varies(at)).collect();
        let telling = match varying[..] {
            [at] if all.iter().all(|parts| parts[at].is_slot()) => Some(at),
            _ => None,
        };
        let mut names: Vec<Name> = Vec::new();
        for (label, parts) in list.iter().zip(&all) {
            let key = telling.map_or_else(|| key(parts), |at| parts[at].text.clone());
            if names.iter().any(|name| name.key == key) {
                return Err(PuzzleError::Syntax(format!("two pegs have the label {label:?}")));
            }
            names.push(Name { key, shown: label.trim().into() });
        }
        Ok(names)
    }

    /// Gives the peg a label, unless it has one or the label is taken.
    pub(super) fn seat(&mut self, peg: Peg, name: Name) {
        if let Some(seat @ None) = self.seats.get_mut(peg.index())
            && self.pegs.get(&name.key).is_none()
        {
            self.pegs.insert(name.key.clone(), peg);
            *seat = Some(name);
        }
    }

    /// Gives the label to the first peg that has none, if there is one.
    pub(super) fn seat_anywhere(&mut self, name: Name) {
        if let Some(free) = self.seats.iter().position(Option::is_none) {
            self.seat(Peg(free as u16), name);
        }
    }

    /// The peg with this key, if one has it.
    pub fn find(&self, key: &str) -> Option<Peg> {
        self.pegs.get(key).copied()
    }

    /// The peg with this label. A new label takes a peg that is still without one.
    pub fn peg(&mut self, name: &Name) -> Peg {
        self.find(&name.key).unwrap_or_else(|| {
            self.seat_anywhere(name.clone());
            self.find(&name.key).unwrap_or(Self::UNKNOWN)
        })
    }

    /// Each peg's label; `@2` for a second peg that has none.
    pub fn names(&self) -> Vec<String> {
        let shown = |(seat, index): (&Option<Name>, u16)| match seat {
            Some(name) => name.shown.to_string(),
            None => PegName::place_of(Peg(index)).to_string(),
        };
        self.seats.iter().zip(0..).map(shown).collect()
    }
}

/// A peg's label among these names. A peg that has none goes by its place.
pub fn label_of(names: &[String], peg: Peg) -> String {
    names.get(peg.index()).cloned().unwrap_or_else(|| PegName::place_of(peg).to_string())
}
