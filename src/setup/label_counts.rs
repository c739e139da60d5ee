//! Collects the peg labels that a transcript uses.

use compact_str::CompactString;

use crate::kernel::MAX_PEGS;
use crate::lookup::Lookup;
use crate::text::Name;

/// Which labels occur and how often, in the order of their first use.
#[derive(Clone, Debug, Default)]
pub struct LabelCounts {
    entries: Vec<(Name, u64)>,
    index: Lookup<CompactString, usize>,
    /// Whether the first label is the one that the first move leaves.
    pub starts_with_source: bool,
    /// Whether this layout's convention is to number the pegs from 0.
    pub prefers_zero: bool,
}

impl LabelCounts {
    /// Counts a use and gives the label's index, or `None` once there are more than any board has.
    pub fn count(&mut self, name: &Name) -> Option<usize> {
        let index = match self.index.get(&name.key) {
            Some(&index) => index,
            None if self.entries.len() > MAX_PEGS.into() => return None,
            None => {
                self.index.insert(name.key.clone(), self.entries.len());
                self.entries.push((name.clone(), 0));
                self.entries.len() - 1
            }
        };
        self.count_again(index);
        Some(index)
    }

    /// Counts another use of the label with this index.
    pub fn count_again(&mut self, index: usize) {
        self.entries[index].1 += 1;
    }

    pub fn entries(&self) -> &[(Name, u64)] {
        &self.entries
    }

    pub fn contains(&self, key: &str) -> bool {
        self.index.get(key).is_some()
    }

    /// The label that the first move leaves.
    pub fn first_source(&self) -> Option<&Name> {
        self.entries.first().filter(|_| self.starts_with_source).map(|(name, _)| name)
    }
}
