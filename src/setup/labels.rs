//! Which label is which peg.

use compact_str::CompactString;

use super::label_counts::LabelCounts;
use super::label_order::Series;
use super::options::{PegName, PuzzleError, invalid};
use crate::kernel::Peg;
use crate::lookup::Lookup;
use crate::text::Name;
use crate::text::names::{key, parts};

/// The pegs' labels on one board.
#[derive(Clone, Debug)]
pub struct Labels {
    names: Vec<Option<Name>>,
    pegs: Lookup<CompactString, Peg>,
}

impl Labels {
    /// Stands for any label that is not on the board, so that the kernel can refuse it.
    pub const UNKNOWN: Peg = Peg(u16::MAX);

    pub(super) fn empty(pegs: u16) -> Self {
        Self { names: vec![None; pegs.into()], pegs: Lookup::default() }
    }

    /// Labels that count. Those that the transcript has are written as it writes them.
    pub(super) fn counted(series: Series, pegs: u16, label_counts: &LabelCounts) -> Self {
        let (mut labels, mut is_lower_case) = (Self::empty(pegs), false);
        for (name, _) in label_counts.entries() {
            if let Some(place) = series.place(&name.key) {
                labels.assign(Peg(place as u16), name.clone());
                is_lower_case |= name.key == name.shown;
            }
        }
        for (peg, label) in (0..pegs).map_while(|at| Some((Peg(at), series.label(at.into())?))) {
            labels
                .assign(peg, Name::new(&if is_lower_case { label.to_lowercase() } else { label }));
        }
        labels
    }

    /// Labels that a user listed. Where they share a prefix (`T1,T2,T3`), it is left out of the key.
    pub fn listed(list: &[String]) -> Result<Vec<Name>, PuzzleError> {
        let unreadable = |label: &String| {
            invalid(format!("{label:?} cannot be a label: use a few letters, digits or words"))
        };
        let all = list.iter().map(|label| parts(label).ok_or_else(|| unreadable(label)));
        let all = all.collect::<Result<Vec<_>, _>>()?;
        let length = all.first().map_or(0, Vec::len);
        let varies = |&at: &usize| all.iter().any(|parts| parts[at].text != all[0][at].text);
        let same_length = all.iter().all(|parts| parts.len() == length);
        let varying: Vec<_> = (0..length).filter(|at| same_length && varies(at)).collect();
        let distinctive = match varying[..] {
            [at] if all.iter().all(|parts| parts[at].is_slot()) => Some(at),
            _ => None,
        };
        let mut names: Vec<Name> = Vec::new();
        for (label, parts) in list.iter().zip(&all) {
            let key = distinctive.map_or_else(|| key(parts), |at| parts[at].text.clone());
            if names.iter().any(|name| name.key == key) {
                return Err(invalid(format!("two pegs have the label {label:?}")));
            }
            names.push(Name { key, shown: label.trim().into() });
        }
        Ok(names)
    }

    /// Gives the peg a label, unless it has one or the label is taken.
    pub(super) fn assign(&mut self, peg: Peg, name: impl Into<Option<Name>>) {
        if let (Some(slot @ None), Some(name)) = (self.names.get_mut(peg.index()), name.into())
            && self.pegs.get(&name.key).is_none()
        {
            self.pegs.insert(name.key.clone(), peg);
            *slot = Some(name);
        }
    }

    /// Gives the label to the first peg that has none, if there is one.
    pub(super) fn assign_anywhere(&mut self, name: Name) {
        if let Some(free) = self.names.iter().position(Option::is_none) {
            self.assign(Peg(free as u16), name);
        }
    }

    /// The peg with this key, if one has it.
    pub fn find(&self, key: &str) -> Option<Peg> {
        self.pegs.get(key).copied()
    }

    /// The peg with this label. A new label takes a peg that is still without one.
    pub fn peg(&mut self, name: &Name) -> Peg {
        self.find(&name.key).unwrap_or_else(|| {
            self.assign_anywhere(name.clone());
            self.find(&name.key).unwrap_or(Self::UNKNOWN)
        })
    }

    /// Each peg's label; `@2` for a second peg that has none.
    pub fn names(&self) -> Vec<String> {
        let shown = |(name, index): (&Option<Name>, u16)| match name {
            Some(name) => name.shown.to_string(),
            None => PegName::place_of(Peg(index)).to_string(),
        };
        self.names.iter().zip(0..).map(shown).collect()
    }
}

/// A peg's label among these names. A peg that has none goes by its place.
pub fn label_of(names: &[String], peg: Peg) -> String {
    names.get(peg.index()).cloned().unwrap_or_else(|| PegName::place_of(peg).to_string())
}
