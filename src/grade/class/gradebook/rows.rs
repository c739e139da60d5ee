//! Which mark goes into which row of the sheet.

use std::collections::{BTreeMap, BTreeSet};

use crate::grade::class::label::{IdTrust, Naming};
use crate::grade::class::listing::{Listing, is_naming};
use crate::grade::class::mark::Mark;
use crate::grade::class::pairing::{Claimant, Pairing, pair};
use crate::grade::class::people::{Person, squash};
use crate::grade::class::sheet::CsvSheet;
use crate::remedy::{OptionName, Remedy};

/// The index in `people` of each row's work: the student's own, or else their team's. Also gives
/// the indices of the teams.
pub fn assign(rows: &[&Listing], people: &[Claimant]) -> (Pairing, BTreeSet<usize>) {
    let teams: BTreeSet<_> = rows.iter().flat_map(|row| &row.team).collect();
    let as_listing = |&team: &&String| Listing { names: vec![team.clone()], ..Listing::default() };
    let listings: Vec<_> = teams.iter().map(as_listing).collect();
    // Moodle names team work after the group, and a group's id may equal a participant's.
    let nameless = |it: &Claimant| Person { id: None, ..it.person.clone() };
    let by_name: Vec<_> = people.iter().map(nameless).collect();
    let claimants: Vec<_> =
        by_name.iter().map(|person| Claimant { person, trust: IdTrust::Sure }).collect();
    let of_teams = pair(&Vec::from_iter(&listings), &claimants);

    let is_team: BTreeSet<_> =
        of_teams.owners.iter().flatten().chain(&of_teams.doubted).copied().collect();
    let alone: Vec<_> = (0..people.len()).filter(|at| !is_team.contains(at)).collect();
    let own = pair(rows, &Vec::from_iter(alone.iter().map(|&at| people[at])));

    let team_owners: BTreeMap<_, _> = teams.into_iter().zip(&of_teams.owners).collect();
    let owner = |(row, own): (&&Listing, Option<usize>)| match own {
        Some(at) => Some(alone[at]),
        None => *team_owners[row.team.as_ref()?],
    };
    let pairing = Pairing {
        owners: rows.iter().zip(own.owners).map(owner).collect(),
        doubted: own.doubted.iter().map(|&at| alone[at]).chain(of_teams.doubted).collect(),
    };
    (pairing, is_team)
}

/// For each name in the rows that got no mark, the column that it is in.
pub struct UnfilledNames(BTreeMap<String, usize>);

impl UnfilledNames {
    pub fn new(sheet: &CsvSheet, records: impl Iterator<Item = usize>) -> Self {
        let cells = records.flat_map(|record| sheet.records[record].cells.iter().zip(0..));
        Self(cells.map(|(cell, column)| (squash(cell), column)).collect())
    }

    /// The way to fill those rows, if they may be this team's under a heading that is not known.
    pub fn team_remedy(&self, sheet: &CsvSheet, mark: &Mark) -> Option<Remedy> {
        let heading = sheet.headings.get(*self.0.get(&squash(&mark.person.name))?)?;
        if mark.naming != Some(Naming::Moodle) || is_naming(&heading.to_lowercase()) {
            return None;
        }
        Some(Remedy::set(OptionName::GroupColumn, heading).when("if this is a team"))
    }
}
