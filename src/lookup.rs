//! A hash table that cannot be iterated.
//!
//! The order of a hash table differs between runs and between platforms, and one input must give
//! one report. So code that needs an order uses a `BTreeMap` or a `Vec`, and code that only looks
//! things up uses this. Clippy refuses the hash tables themselves everywhere else.

use std::borrow::Borrow;
use std::fmt;
use std::hash::Hash;

#[expect(clippy::disallowed_types, reason = "this wrapper hides the order")]
type HashTable<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

#[derive(Clone)]
pub struct Lookup<K, V>(HashTable<K, V>);

impl<K: Eq + Hash, V> Lookup<K, V> {
    pub fn with_capacity(entries: usize) -> Self {
        Self(HashTable::with_capacity_and_hasher(entries, Default::default()))
    }

    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.0.get(key)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn insert(&mut self, key: K, value: V) {
        self.0.insert(key, value);
    }

    /// The key's value, which is `first` if the key is new.
    pub fn get_or_insert(&mut self, key: K, first: V) -> &mut V {
        self.0.entry(key).or_insert(first)
    }
}

impl<K: Eq + Hash, V> FromIterator<(K, V)> for Lookup<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<K, V> Default for Lookup<K, V> {
    fn default() -> Self {
        Self(HashTable::default())
    }
}

impl<K, V> fmt::Debug for Lookup<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Lookup of {} entries", self.0.len())
    }
}
