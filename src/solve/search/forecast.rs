//! Telling from small towers whether the search for a tall one will fit.

use super::cache::Cache;
use super::{Budget, Corridor};
use crate::solve::trip::{Trip, TripGoal, tower_peg};
use crate::{Peg, Rules};

/// Below this, a search is over in a moment, and too small to show a trend.
const SMALL: f64 = 400_000.0;

/// By the disks, the pegs and the rules.
static FORECASTS: Cache<(usize, u16, Rules), Option<f64>> = Cache::new(|_| Budget(0));

/// Roughly the budget that it takes to search from tower to tower, if that is clearly too much.
pub(in crate::solve) fn excess(trip: &Trip, budget: Budget) -> Option<f64> {
    trip.tower_to_tower()?;
    excess_for(trip, trip.start.len(), budget)
}

/// Whether a search from both ends is plainly too large. It is when either end is a tall tower,
/// since the largest disk has to move, and much of the search for that tower's midpoint comes first.
pub(in crate::solve) fn is_hopeless(trip: &Trip, budget: Budget) -> bool {
    let has_tower = tower_peg(&trip.start).is_some() || !trip.goal_towers().is_empty();
    has_tower && excess_for(trip, trip.start.len().saturating_sub(2), budget).is_some()
}

fn excess_for(trip: &Trip, disks: usize, budget: Budget) -> Option<f64> {
    if f64::from(trip.pegs).powf(disks as f64) < SMALL * 4.0 {
        return None;
    }
    FORECASTS.get(&(disks, trip.pegs, trip.rules), budget, || extrapolate(trip, disks, budget))
}

/// Searches ever taller towers on the trip's board, and extrapolates, until the answer is plain or
/// the trials cost too much.
fn extrapolate(trip: &Trip, disks: usize, budget: Budget) -> Option<f64> {
    let limit = budget.0 as f64;
    let mut costs = Vec::new();
    for height in 1..disks {
        let target = TripGoal::Placement(vec![Peg(trip.pegs - 1); height]);
        let trial = Trip { start: vec![Peg(0); height], target, ..*trip };
        let mut cost = 0.0;
        Corridor::new(&trial, budget, &mut |progress| cost = progress.spent.0 as f64)?;
        costs.push(cost);
        if let [.., earlier, _, _, _, _] = costs[..]
            && cost > SMALL
        {
            // The growth per disk comes in bursts, so take its mean over the last four.
            let needs = cost * (cost / earlier).powf((disks - height) as f64 / 4.0);
            if cost > limit / 256.0 || !(limit / 2.0..limit * 100.0).contains(&needs) {
                return (needs > limit).then_some(needs);
            }
        }
    }
    None
}
