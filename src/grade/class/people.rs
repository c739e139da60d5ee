//! Matches the rows of a roster or gradebook to the people who handed something in.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

/// Whose work it is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct Person {
    /// Their name, as the roster, the platform or a file gives it.
    #[serde(rename = "student")]
    pub name: String,
    /// Canvas's user id, or Moodle's participant id.
    #[serde(rename = "student_id")]
    pub id: Option<String>,
}

/// How a sheet's row names someone.
#[derive(Debug)]
pub struct Listing {
    pub id: Option<String>,
    /// Their name, and whatever else a file may be named after.
    pub names: Vec<String>,
}

/// `Last, First` as Canvas puts it in a file's name: `lastfirst`.
pub fn squash(name: &str) -> String {
    name.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The keys under which an id and some names are looked up.
type Keys = fn(&Option<String>, &[String]) -> Vec<String>;

/// The surest first, so that `a-1` and `a1` can be two students.
const PASSES: [Keys; 3] = [
    |id, _| id.iter().cloned().collect(),
    |id, names| id.iter().chain(names).cloned().collect(),
    |id, names| {
        id.iter().chain(names).map(|name| squash(name)).filter(|it| !it.is_empty()).collect()
    },
];

/// The index of each listing's person. Ids decide where both sides have one. Otherwise a name does,
/// if it fits just one listing and one person.
pub fn pair<'a>(
    listings: impl Iterator<Item = &'a Listing>,
    people: &[&Person],
) -> Vec<Option<usize>> {
    let listings: Vec<_> = listings.collect();
    let (mut owners, mut is_free) = (vec![None; listings.len()], vec![true; people.len()]);
    for keys in PASSES {
        let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for (index, person) in people.iter().enumerate().filter(|&(index, _)| is_free[index]) {
            for key in keys(&person.id, std::slice::from_ref(&person.name)) {
                by_key.entry(key).or_default().push(index);
            }
        }
        let candidates = |(listing, owner): (&&Listing, &Option<usize>)| -> BTreeSet<usize> {
            if owner.is_some() {
                return BTreeSet::new();
            }
            let agrees = |&index: &usize| {
                listing.id.as_ref().zip(people[index].id.as_ref()).is_none_or(|(a, b)| a == b)
            };
            let keys = keys(&listing.id, &listing.names);
            keys.iter()
                .filter_map(|key| by_key.get(key))
                .flatten()
                .copied()
                .filter(agrees)
                .collect()
        };
        let candidates: Vec<_> = listings.iter().zip(&owners).map(candidates).collect();
        let mut claims = vec![0; people.len()];
        candidates.iter().flatten().for_each(|&index| claims[index] += 1);
        for (owner, candidates) in owners.iter_mut().zip(candidates) {
            if let [index] = Vec::from_iter(candidates)[..]
                && claims[index] == 1
            {
                (*owner, is_free[index]) = (Some(index), false);
            }
        }
    }
    owners
}
