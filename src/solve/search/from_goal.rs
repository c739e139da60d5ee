//! The search from both ends. For distances, its half from the goal is shared by all starts.

use super::ball::{Ball, Layer};
use super::cache::Cache;
use super::space::{Block, Direction, Space};
use super::{Budget, Progress, board};
use crate::lookup::Lookup;
use crate::solve::trip::{Trip, TripGoal};
use crate::{Peg, Rules};

static LENGTHS: Cache<Trip, Option<usize>> = Cache::new(|_| Budget(0));
/// By the disks, the pegs, the rules and the goal.
static SEARCHES: Cache<(usize, u16, Rules, TripGoal), FromGoal> = Cache::new(|it| it.ball.spent());

/// The search backwards from a goal.
pub(super) struct FromGoal {
    pub(super) ball: Ball,
    /// The most that the ball may spend.
    limit: Budget,
    /// What the ball had spent at each radius.
    spent: Vec<Budget>,
    is_spoilt: bool,
    /// What the searches from all the starts have spent. The more that is, the more it pays to
    /// grow the ball that they share.
    spent_by_starts: u64,
}

/// The length of a shortest path through the trip.
pub(super) fn length(trip: &Trip, budget: Budget) -> Option<usize> {
    let (space, pinned) = board(trip)?;
    let start = space.locate(&pinned, &trip.start);
    let meet = |search: &mut FromGoal| {
        let (forward, radius) = search.meet(&space, start, budget, &mut |_| ())?;
        Some(forward.radius() + radius)
    };
    LENGTHS.get(trip, budget, || with_search(trip, &space, &pinned, budget, meet))
}

/// The distance to the goal from each placement that `walk` visits, as far as one search reaches.
pub(in crate::solve) fn distances(
    trip: &Trip,
    budget: Budget,
    walk: impl FnOnce(&mut dyn FnMut(&[Peg])),
) -> Option<Vec<Option<u64>>> {
    let (space, pinned) = board(trip)?;
    let mut stops = Vec::new();
    walk(&mut |placement| stops.push(space.locate(&pinned, placement)));
    let wanted = Layer::from(stops.clone());
    let distinct = wanted.blocks().iter().flat_map(|block| block.positions()).count();
    let (mut found, mut radius) = (Lookup::default(), 0);
    with_search(trip, &space, &pinned, budget, |search| {
        while found.len() < distinct && search.reaches(radius) {
            for stop in wanted.intersection(search.ball.layer(radius)).flat_map(Block::positions) {
                found.insert(stop, radius as u64);
            }
            radius += 1;
        }
    });
    Some(stops.iter().map(|stop| found.get(stop).copied()).collect())
}

fn with_search<T>(
    trip: &Trip,
    space: &Space,
    pinned: &[Peg],
    budget: Budget,
    read: impl FnOnce(&mut FromGoal) -> T,
) -> T {
    let key = (trip.start.len(), trip.pegs, trip.rules, trip.target.clone());
    SEARCHES.with(&key, budget, || FromGoal::new(trip, space, pinned, budget), read)
}

impl FromGoal {
    pub(super) fn new(trip: &Trip, space: &Space, pinned: &[Peg], limit: Budget) -> Self {
        let goals = trip.goals().iter().map(|goal| space.locate(pinned, goal)).collect();
        let ball = Ball::new(space, Direction::Backward, goals);
        Self { ball, limit, spent: vec![Budget(0)], is_spoilt: false, spent_by_starts: 0 }
    }

    /// Grows the ball to this radius, if its limit allows.
    fn reaches(&mut self, radius: usize) -> bool {
        while self.spent.len() <= radius && !self.is_spoilt {
            self.is_spoilt = self.ball.grow(self.limit).is_none();
            if !self.is_spoilt {
                self.spent.push(self.ball.spent());
            }
        }
        radius < self.spent.len()
    }

    /// Searches from the start until the two searches touch. Gives the ball round the start, and the
    /// radius round the goal that its rim touches.
    ///
    /// Each end has half the budget, and it takes both to run out. So whether they meet does not
    /// depend on how far earlier questions have grown the ball.
    pub(super) fn meet(
        &mut self,
        space: &Space,
        start: Block,
        budget: Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<(Ball, usize)> {
        let half = budget.half();
        let mut forward = Ball::new(space, Direction::Forward, vec![start].into());
        let mut radius = self.spent.partition_point(|&spent| spent <= half) - 1;
        if let Some(inside) = (0..=radius).find(|&at| self.ball.layer(at).cells_of(start) != 0) {
            return Some((forward, inside));
        }
        let (mut has_room, mut start_has_room) = (true, true);
        // As many questions again are likely to come.
        let expected = 2 * self.spent_by_starts;
        while forward.rim().intersection(self.ball.layer(radius)).next().is_none() {
            let is_worth_growing = self.spent[radius].0 < expected + forward.spent().0;
            if has_room && (is_worth_growing || !start_has_room) {
                has_room = self.reaches(radius + 1) && self.spent[radius + 1] <= half;
                radius += usize::from(has_room);
            } else if start_has_room {
                start_has_room = forward.grow(half).is_some();
            } else {
                return None;
            }
            progress(Progress::of(&[&forward, &self.ball]));
        }
        self.spent_by_starts += forward.spent().0;
        Some((forward, radius))
    }
}
