//! Matches the rows of a roster or gradebook to the people who handed something in. In doubt, there
//! is no match.

use std::collections::{BTreeMap, BTreeSet};

use super::person::{IdTrust, Person, joined_name, words};
use super::sheet::ListedStudent;

/// The people to be found in a sheet, by the caller's index for each.
pub type People = BTreeMap<usize, (Person, IdTrust)>;

/// Who has which row.
pub struct Matches {
    /// The person of each row.
    pub owners: Vec<Option<usize>>,
    /// The people who have no row, although one nearly fits.
    pub doubted: BTreeSet<usize>,
    /// The people who are teams.
    pub teams: BTreeSet<usize>,
}

/// The keys under which an id and some names are looked up.
type Keys = fn(Option<&str>, &[String]) -> Vec<String>;

/// The surest first, so that `a-1` and `a1` can be two students.
const PASSES: [Keys; 3] = [
    |id, _| id.map(String::from).into_iter().collect(),
    |id, names| names.iter().cloned().chain(id.map(String::from)).collect(),
    |id, names| {
        let all = names.iter().map(String::as_str).chain(id);
        all.map(joined_name).filter(|key| !key.is_empty()).collect()
    },
];

/// Gives each row the student's own work, or else their team's.
pub fn match_rows(rows: &[ListedStudent], mut people: People) -> Matches {
    let team_names = Vec::from_iter(BTreeSet::from_iter(rows.iter().flat_map(|row| &row.team)));
    let mut team_rows = vec![ListedStudent::default(); team_names.len()];
    team_rows.iter_mut().zip(&team_names).for_each(|(row, &name)| row.aliases.push(name.clone()));
    // Moodle names team work after the group, and a group's id may equal a participant's.
    let mut without_ids = people.clone();
    without_ids.values_mut().for_each(|(person, _)| person.id = None);
    let (team_owners, doubted_teams) = pair(&team_rows, &without_ids);
    let teams = BTreeSet::from_iter(team_owners.iter().flatten().chain(&doubted_teams).copied());

    people.retain(|at, _| !teams.contains(at));
    let (owners, doubted) = pair(rows, &people);
    let team_of =
        |row: &ListedStudent| team_owners[team_names.binary_search(&row.team.as_ref()?).ok()?];
    let owners = owners.into_iter().zip(rows).map(|(own, row)| own.or_else(|| team_of(row)));
    Matches { owners: owners.collect(), doubted: &doubted | &doubted_teams, teams }
}

/// Each row's person, and the people in doubt. Ids decide where both sides have one, unless the
/// names speak against it. Otherwise a name does, if it fits just one row and one person.
fn pair(rows: &[ListedStudent], people: &People) -> (Vec<Option<usize>>, BTreeSet<usize>) {
    let mut doubted = contradicted(rows, people);
    let mut free: BTreeSet<_> = people.keys().copied().filter(|at| !doubted.contains(at)).collect();
    let mut owners = vec![None; rows.len()];
    for keys in PASSES {
        let mut by_key: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for index in &free {
            let person = &people[index].0;
            for key in keys(person.own_id(), std::slice::from_ref(&person.name)) {
                by_key.entry(key).or_default().push(*index);
            }
        }
        let fitting = |row: &ListedStudent| -> BTreeSet<usize> {
            let (id, keys) = (row.id.as_deref(), keys(row.id.as_deref(), &row.aliases));
            let found = keys.iter().filter_map(|key| by_key.get(key)).flatten().copied();
            found.filter(|at| id.zip(people[at].0.own_id()).is_none_or(|(a, b)| a == b)).collect()
        };
        let open = owners.iter_mut().zip(rows).filter(|(owner, _)| owner.is_none());
        let open = Vec::from_iter(open.map(|(owner, row)| (owner, fitting(row))));
        let mut claims: BTreeMap<usize, usize> = BTreeMap::new();
        for &index in open.iter().flat_map(|(_, fitting)| fitting) {
            *claims.entry(index).or_default() += 1;
        }
        for (owner, fitting) in open {
            match Vec::from_iter(fitting)[..] {
                [index] if claims[&index] == 1 => *owner = free.take(&index),
                ref several => doubted.extend(several),
            }
        }
    }
    let matched = BTreeSet::from_iter(owners.iter().flatten().copied());
    (owners, &doubted - &matched)
}

/// The people whose id leads to a row that seems to be somebody else's.
fn contradicted(rows: &[ListedStudent], people: &People) -> BTreeSet<usize> {
    let by_id: BTreeMap<_, _> =
        rows.iter().filter_map(|row| Some((row.id.as_deref()?, row))).collect();
    let cells = rows.iter().flat_map(|row| &row.name_cells);
    let in_sheet: BTreeSet<_> = cells.flat_map(|cell| forms(cell)).collect();
    let is_in_sheet = |person: &Person| forms(&person.name).iter().any(|it| in_sheet.contains(it));
    // Under translated headings, only this shows that the sheet has names to compare.
    let has_names = people.values().any(|(person, _)| is_in_sheet(person));

    let is_contradicted = |(person, trust): &(Person, IdTrust)| {
        let Some(row) = person.own_id().and_then(|id| by_id.get(id)) else { return false };
        let is_garbled = row.name_cells.iter().any(|it| it.contains(char::REPLACEMENT_CHARACTER));
        match trust {
            _ if row.name_cells.is_empty() || mentions(row, person) => false,
            _ if is_in_sheet(person) => true,
            IdTrust::Sure => false,
            IdTrust::MayBeTeam => row.team.is_some() || (has_names && !is_garbled),
            IdTrust::Guessed => true,
        }
    };
    people.keys().copied().filter(|at| is_contradicted(&people[at])).collect()
}

/// Whether a cell of the row is the person's name.
fn mentions(row: &ListedStudent, person: &Person) -> bool {
    // Moodle calls someone anonymous `Participant`, and puts `Team-` before a member's name.
    let with_id = format!("{} {}", person.name, person.id.as_deref().unwrap_or_default());
    let tails = person.name.match_indices('-').map(|(at, _)| &person.name[at..]);
    let full_names = tails.filter(|tail| words(tail).len() > 1);
    let names = [person.name.as_str(), &with_id].into_iter().chain(full_names);
    let own: Vec<_> = names.flat_map(forms).collect();
    row.name_cells.iter().flat_map(|cell| forms(cell)).any(|form| own.contains(&form))
}

/// A name as it stands and, if it has no numbers, with its words in any order.
fn forms(name: &str) -> Vec<String> {
    let mut words = words(name);
    if !name.contains(char::is_numeric) {
        words.sort();
    }
    [joined_name(name), words.join(" ")].into_iter().filter(|form| !form.is_empty()).collect()
}
