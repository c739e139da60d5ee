//! The positions that lie on a shortest path, step by step.

use std::sync::Arc;

use super::ball::{BATCH, Ball, Layer};
use super::cache::Cache;
use super::from_goal::FromGoal;
use super::space::{Block, Direction, Space};
use super::{Budget, Progress, board};
use crate::solve::legal_moves;
use crate::solve::trip::Trip;
use crate::{Move, Peg, Position, Rules};

/// Every shortest path through a trip. It is far narrower than the search that finds it.
pub(in crate::solve) struct Corridor {
    space: Space,
    length: usize,
    layers: Vec<Layer>,
    views: Vec<View>,
}

/// One way of laying the layers over the real board.
struct View {
    pinned: Vec<Peg>,
    /// Whether the first layer is the goal.
    mirrored: bool,
}

static CORRIDORS: Cache<Trip, Option<Arc<Corridor>>> =
    Cache::new(|corridor| corridor.as_deref().map_or(Budget(0), Corridor::room));

impl Corridor {
    /// The trip's corridor, unless it does not fit. It is searched for only once.
    pub(super) fn shared(trip: &Trip, budget: Budget) -> Option<Arc<Self>> {
        CORRIDORS.get(trip, budget, || Self::new(trip, budget, &mut |_| ()).map(Arc::new))
    }

    fn room(&self) -> Budget {
        Budget::of_blocks(self.layers.iter().map(|layer| 1 + layer.blocks().len()).sum())
    }

    pub(in crate::solve) fn new(
        trip: &Trip,
        budget: Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        match symmetric_source(trip) {
            Some(source) => Self::by_midpoint(trip, source, budget, progress),
            None => Self::by_meeting(trip, budget, progress),
        }
    }

    /// Whether the trip's positions fit in a key. If not, no budget is enough.
    pub(in crate::solve) fn can_pack(trip: &Trip) -> bool {
        match symmetric_source(trip) {
            Some(_) => midpoint_space(trip).is_some(),
            None => board(trip).is_some(),
        }
    }

    /// The number of moves from end to end.
    pub(in crate::solve) fn length(&self) -> usize {
        self.length
    }

    /// Whether the placement, if reached in `step` moves, is on a shortest path.
    pub(in crate::solve) fn contains(&self, step: usize, placement: &[Peg]) -> bool {
        self.views.iter().any(|view| {
            let index = if view.mirrored { self.length.checked_sub(step) } else { Some(step) };
            let layer = index.and_then(|index| self.layers.get(index));
            layer.is_some_and(|it| it.cells_of(self.space.locate(&view.pinned, placement)) != 0)
        })
    }

    /// One shortest path.
    pub(in crate::solve) fn path(&self, trip: &Trip) -> Option<Vec<Move>> {
        let mut position = Position::new(trip.pegs, &trip.start).ok()?;
        let advance = |step| {
            let is_next = |(_, after): &(_, Position)| self.contains(step, &after.placement());
            let made;
            (made, position) = legal_moves(&position.clone(), trip.rules).find(is_next)?;
            Some(made)
        };
        (1..=self.length).map(advance).collect()
    }

    /// A shortest path between towers frees the largest disk as soon as can be, moves it once, and
    /// ends with such a first half backwards. So half the depth will do, from one side, with every
    /// peg but the source interchangeable.
    fn by_midpoint(
        trip: &Trip,
        source: Peg,
        budget: Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        let space = midpoint_space(trip)?;
        let loose = space.loosened();
        let tower = loose.locate(&[source], &trip.start);
        let mut ball = Ball::new(&loose, Direction::Forward, vec![tower].into());
        let midpoints = loop {
            let midpoints = after_the_largest_moves(&loose, ball.rim());
            if !midpoints.blocks().is_empty() {
                break midpoints;
            }
            ball.grow(budget)?;
            progress(Progress::of(&[&ball]));
        };
        let length = 2 * ball.radius() + 1;
        // Renumbering has put the largest disk on the second peg, which is pinned from here on.
        let renumbered = |position| loose.renumbered(position);
        let layers = trace(&space, Direction::Backward, midpoints, ball.into_layers(), renumbered);
        let halves = |target| {
            let first = View { pinned: vec![source, target], mirrored: false };
            [first, View { pinned: vec![target, source], mirrored: true }]
        };
        let views = trip.goal_towers().into_iter().flat_map(halves).collect();
        Some(Self { space, length, layers, views })
    }

    fn by_meeting(trip: &Trip, budget: Budget, progress: &mut dyn FnMut(Progress)) -> Option<Self> {
        let (space, pinned) = board(trip)?;
        let mut from_goal = FromGoal::new(trip, &space, &pinned, budget.half());
        let start = space.locate(&pinned, &trip.start);
        let (forward, radius) = from_goal.meet(&space, start, budget, progress)?;
        let (first_half, backward) = (forward.radius(), from_goal.ball);
        let common: Layer = forward.rim().intersection(backward.layer(radius)).collect();
        let half = |ball: Ball, radius, way| {
            let mut searched = ball.into_layers();
            searched.truncate(radius);
            trace(&space, way, common.clone(), searched, |position| position)
        };
        let mut layers = half(forward, first_half, Direction::Backward);
        layers.extend(half(backward, radius, Direction::Forward).into_iter().rev().skip(1));
        let length = first_half + radius;
        Some(Self { space, length, layers, views: vec![View { pinned, mirrored: false }] })
    }
}

/// The source, if the trip looks the same backwards: a tower, under the classic rules.
fn symmetric_source(trip: &Trip) -> Option<Peg> {
    if trip.rules == Rules::Classic { trip.tower_to_tower() } else { None }
}

/// The space that pins a tower's source and its target.
fn midpoint_space(trip: &Trip) -> Option<Space> {
    Space::new(trip.start.len(), trip.pegs, 2, trip.rules)
}

/// Where the layer's positions lead if the largest disk leaves the first peg.
fn after_the_largest_moves(space: &Space, layer: &Layer) -> Layer {
    let is_uncovered = |block: &Block| space.large_pegs(block.key).skip(1).all(|peg| peg != 0);
    let uncovered: Vec<_> = layer.blocks().iter().copied().filter(is_uncovered).collect();
    let after =
        uncovered.chunks(BATCH).flat_map(|batch| space.neighbours(batch, Direction::Forward));
    after.filter(|block| space.large_pegs(block.key).next() != Some(0)).collect()
}

/// The part of each `searched` layer that lies between the centre and `end`, followed by `end`.
/// `inwards` is the way from `end` to the centre.
fn trace(
    space: &Space,
    inwards: Direction,
    end: Layer,
    searched: Vec<Layer>,
    as_searched: impl Fn(Block) -> Block,
) -> Vec<Layer> {
    let (mut layers, mut later) = (Vec::new(), end);
    for searched in searched.into_iter().rev() {
        let searched_part = |&block: &Block| {
            let image = as_searched(block);
            match searched.cells_of(image) {
                0 => None,
                cells if cells == image.cells => Some(block),
                cells => (block.positions())
                    .filter(|&position| as_searched(position).cells & cells != 0)
                    .reduce(|all, one| Block { cells: all.cells | one.cells, ..all }),
            }
        };
        let mut before = Vec::new();
        for batch in later.blocks().chunks(BATCH) {
            let near = Layer::from(space.neighbours(batch, inwards));
            before.extend(near.blocks().iter().filter_map(searched_part));
        }
        layers.push(std::mem::replace(&mut later, before.into()));
    }
    layers.push(later);
    layers.reverse();
    layers
}
