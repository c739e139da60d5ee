//! Matches the rows of a roster or gradebook to the people who handed something in. In doubt, there
//! is no match.

use std::collections::{BTreeMap, BTreeSet};

use super::label::{IdTrust, Submitter};
use super::listing::Listing;
use super::people::{Person, squash, words};

/// Someone to be found in a sheet.
#[derive(Clone, Copy)]
pub struct Claimant<'a> {
    pub person: &'a Person,
    pub trust: IdTrust,
}

impl<'a> Claimant<'a> {
    /// An id that a class list has vouched for is sure.
    pub fn new(person: &'a Person, submitter: Option<&Submitter>) -> Self {
        let own = submitter.filter(|submitter| submitter.person == *person);
        Self { person, trust: own.map_or(IdTrust::Sure, |submitter| submitter.trust) }
    }
}

/// Who has which row.
pub struct Pairing {
    /// The index of each listing's person.
    pub owners: Vec<Option<usize>>,
    /// The people who have no row, although one nearly fits.
    pub doubted: BTreeSet<usize>,
}

/// The keys under which an id and some names are looked up.
type Keys = fn(Option<&str>, &[String]) -> Vec<String>;

/// The surest first, so that `a-1` and `a1` can be two students.
const PASSES: [Keys; 3] = [
    |id, _| id.map(String::from).into_iter().collect(),
    |id, names| names.iter().cloned().chain(id.map(String::from)).collect(),
    |id, names| {
        let all = names.iter().map(String::as_str).chain(id);
        all.map(squash).filter(|key| !key.is_empty()).collect()
    },
];

/// Ids decide where both sides have one, unless the names speak against it. Otherwise a name does,
/// if it fits just one listing and one person.
pub fn pair(listings: &[&Listing], people: &[Claimant]) -> Pairing {
    let mut doubted = contradicted(listings, people);
    let mut free: BTreeSet<_> = (0..people.len()).filter(|at| !doubted.contains(at)).collect();
    let mut owners = vec![None; listings.len()];
    for keys in PASSES {
        let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for &index in &free {
            let person = people[index].person;
            for key in keys(person.own_id(), std::slice::from_ref(&person.name)) {
                by_key.entry(key).or_default().push(index);
            }
        }
        let candidates = |(listing, owner): (&&Listing, &Option<usize>)| -> BTreeSet<usize> {
            if owner.is_some() {
                return BTreeSet::new();
            }
            let has_no_other_id = |&index: &usize| {
                let ids = listing.id.as_deref().zip(people[index].person.own_id());
                ids.is_none_or(|(listed, own)| listed == own)
            };
            let keys = keys(listing.id.as_deref(), &listing.names);
            let found = keys.iter().filter_map(|key| by_key.get(key)).flatten();
            found.copied().filter(has_no_other_id).collect()
        };
        let candidates: Vec<_> = listings.iter().zip(&owners).map(candidates).collect();
        let mut claims = vec![0; people.len()];
        candidates.iter().flatten().for_each(|&index| claims[index] += 1);
        for (owner, candidates) in owners.iter_mut().zip(candidates) {
            match Vec::from_iter(candidates)[..] {
                [index] if claims[index] == 1 => *owner = free.take(&index),
                ref several => doubted.extend(several),
            }
        }
    }
    for index in owners.iter().flatten() {
        doubted.remove(index);
    }
    Pairing { owners, doubted }
}

/// The people whose id leads to a row that seems to be somebody else's.
fn contradicted(listings: &[&Listing], people: &[Claimant]) -> BTreeSet<usize> {
    let by_id: BTreeMap<_, _> = listings.iter().map(|&it| (it.id.as_deref(), it)).collect();
    let texts = listings.iter().flat_map(|listing| &listing.texts);
    let in_sheet: BTreeSet<_> = texts.flat_map(|text| forms(text)).collect();
    let is_in_sheet = |person: &Person| forms(&person.name).iter().any(|it| in_sheet.contains(it));
    // Under translated headings, only this shows that the sheet has names to compare.
    let has_names = people.iter().any(|it| is_in_sheet(it.person));

    let is_contradicted = |&Claimant { person, trust }: &Claimant| {
        let Some(listing) = person.own_id().and_then(|id| by_id.get(&Some(id))) else {
            return false;
        };
        if listing.texts.is_empty() || mentions(listing, person) {
            return false;
        }
        let is_garbled = listing.texts.iter().any(|it| it.contains(char::REPLACEMENT_CHARACTER));
        match trust {
            _ if is_in_sheet(person) => true,
            IdTrust::Sure => false,
            IdTrust::MayBeTeam => listing.team.is_some() || (has_names && !is_garbled),
            IdTrust::Guessed => true,
        }
    };
    (0..people.len()).filter(|&index| is_contradicted(&people[index])).collect()
}

/// Whether a cell of the row is the person's name.
fn mentions(listing: &Listing, person: &Person) -> bool {
    // Moodle calls someone anonymous `Participant`, and puts `Team-` before a member's name.
    let with_id = format!("{} {}", person.name, person.id.as_deref().unwrap_or_default());
    let tails = person.name.match_indices('-').map(|(at, _)| &person.name[at..]);
    let full_names = tails.filter(|tail| words(tail).len() > 1);
    let names = [person.name.as_str(), &with_id].into_iter().chain(full_names);
    let own: Vec<_> = names.flat_map(forms).collect();
    listing.texts.iter().flat_map(|text| forms(text)).any(|form| own.contains(&form))
}

/// A name as it stands and, if it has no numbers, with its words in any order.
fn forms(name: &str) -> Vec<String> {
    let mut words = words(name);
    if !name.contains(char::is_numeric) {
        words.sort();
    }
    [squash(name), words.join(" ")].into_iter().filter(|form| !form.is_empty()).collect()
}
