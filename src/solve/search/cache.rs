//! A cache of searches, so that a class or a study pays for each only once.
//!
//! An answer never depends on what is kept. Only the time does. What is kept takes room besides
//! the limit: at most half as much for other puzzles' solutions, and as much for other goals.

use std::sync::{Mutex, PoisonError};

use super::Budget;

const MOST_ENTRIES: usize = 64;

/// The latest values of one kind, oldest first.
pub(super) struct Cache<K, V> {
    entries: Mutex<Vec<(K, Budget, V)>>,
    room_of: fn(&V) -> Budget,
}

impl<K: PartialEq + Clone, V> Cache<K, V> {
    pub(super) const fn new(room_of: fn(&V) -> Budget) -> Self {
        Self { entries: Mutex::new(Vec::new()), room_of }
    }

    /// Shows `read` the key's value, which `make` gives if it is not there. Other threads wait, so
    /// that they neither repeat a search nor multiply its memory.
    pub(super) fn with<T>(
        &self,
        key: &K,
        budget: Budget,
        make: impl FnOnce() -> V,
        read: impl FnOnce(&mut V) -> T,
    ) -> T {
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let place = entries.iter().position(|entry| (&entry.0, entry.1) == (key, budget));
        let known = place.map(|place| entries.remove(place));

        // A hint first asks with no budget, which must not cost the searches that had one.
        let limit = entries.iter().map(|entry| entry.1).fold(budget, Budget::max);
        let mut room: u64 = entries.iter().map(|entry| (self.room_of)(&entry.2).0).sum();
        while room > limit.0 / 2 || entries.len() >= MOST_ENTRIES {
            room -= (self.room_of)(&entries.remove(0).2).0;
        }

        let mut entry = known.unwrap_or_else(|| (key.clone(), budget, make()));
        let answer = read(&mut entry.2);
        entries.push(entry);
        answer
    }
}

impl<K: PartialEq + Clone, V: Clone> Cache<K, V> {
    pub(super) fn get(&self, key: &K, budget: Budget, make: impl FnOnce() -> V) -> V {
        self.with(key, budget, make, |value| value.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_is_made_once_unless_it_has_to_make_room() {
        let (cache, mut made) = (Cache::new(|&size: &u64| Budget(size)), Vec::new());
        for size in [10, 20, 10, 20, 60, 60, 10, 60] {
            let make = || {
                made.push(size);
                size
            };
            assert_eq!(cache.get(&size, Budget(100), make), size);
        }
        assert_eq!(made, [10, 20, 60, 60]);
        assert_eq!(cache.get(&60, Budget(200), || 0), 0);
    }

    #[test]
    fn a_question_without_a_budget_costs_no_other_its_value() {
        let cache = Cache::new(|&size: &u64| Budget(size));
        assert_eq!(cache.get(&1, Budget(100), || 10), 10);
        assert_eq!(cache.get(&2, Budget(0), || 0), 0);
        assert_eq!(cache.get(&1, Budget(100), || 20), 10);
    }
}
