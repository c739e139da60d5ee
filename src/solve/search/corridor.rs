//! The positions that lie on a shortest path, step by step.

use std::sync::Arc;

use super::ball::{BATCH, Ball, Layer};
use super::kept::Kept;
use super::space::{Block, Direction, Space};
use super::{Budget, Meeting, Progress, board, excess, is_hopeless};
use crate::solve::shortest::legal_moves;
use crate::solve::task::Task;
use crate::{Move, Peg, Position, Rules};

/// Every shortest path through a task. It is far narrower than the search that finds it.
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

static CORRIDORS: Kept<Task, Option<Arc<Corridor>>> =
    Kept::new(|corridor| corridor.as_deref().map_or(Budget(0), Corridor::room));

impl Corridor {
    /// The task's corridor, unless it does not fit. It is searched for only once.
    pub(in crate::solve) fn shared(task: &Task, budget: Budget) -> Option<Arc<Self>> {
        if excess(task, budget).is_some() || is_hopeless(task, budget) {
            return None;
        }
        CORRIDORS.get(task, budget, || Self::new(task, budget, &mut |_| ()).map(Arc::new))
    }

    fn room(&self) -> Budget {
        Budget::of_blocks(self.layers.iter().map(|layer| 1 + layer.blocks().len()).sum())
    }

    pub(in crate::solve) fn new(
        task: &Task,
        budget: Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        match symmetric_source(task) {
            Some(source) => Self::by_midpoint(task, source, budget, progress),
            None => Self::by_meeting(task, budget, progress),
        }
    }

    /// Whether the task's positions fit in a key. If not, no budget is enough.
    pub(in crate::solve) fn can_pack(task: &Task) -> bool {
        match symmetric_source(task) {
            Some(_) => midpoint_space(task).is_some(),
            None => board(task).is_some(),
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
    pub(in crate::solve) fn path(&self, task: &Task) -> Option<Vec<Move>> {
        let mut position = Position::new(task.pegs, &task.start).ok()?;
        let advance = |step| {
            let is_next = |(_, after): &(_, Position)| self.contains(step, &after.placement());
            let made;
            (made, position) = legal_moves(&position.clone(), task.rules).find(is_next)?;
            Some(made)
        };
        (1..=self.length).map(advance).collect()
    }

    /// A shortest path between towers frees the largest disk as soon as can be, moves it once, and
    /// ends with such a first half backwards. So half the depth will do, from one side, with every
    /// peg but the source interchangeable.
    fn by_midpoint(
        task: &Task,
        source: Peg,
        budget: Budget,
        progress: &mut dyn FnMut(Progress),
    ) -> Option<Self> {
        let space = midpoint_space(task)?;
        let loose = space.loosened();
        let tower = loose.locate(&[source], &task.start);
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
        let views = task.goal_towers().into_iter().flat_map(halves).collect();
        Some(Self { space, length, layers, views })
    }

    fn by_meeting(task: &Task, budget: Budget, progress: &mut dyn FnMut(Progress)) -> Option<Self> {
        let (space, pinned) = board(task)?;
        let meeting = Meeting::new(task, &space, &pinned, budget, progress)?;
        let length = meeting.length();
        let half = |ball: Ball, way| {
            let mut searched = ball.into_layers();
            searched.pop();
            trace(&space, way, meeting.common.clone(), searched, |position| position)
        };
        let mut layers = half(meeting.forward, Direction::Backward);
        layers.extend(half(meeting.backward, Direction::Forward).into_iter().rev().skip(1));
        Some(Self { space, length, layers, views: vec![View { pinned, mirrored: false }] })
    }
}

/// The source, if the task looks the same backwards: a tower, under the classic rules.
fn symmetric_source(task: &Task) -> Option<Peg> {
    task.tower_to_tower().filter(|_| task.rules == Rules::Classic)
}

/// The space that pins a tower's source and its target.
fn midpoint_space(task: &Task) -> Option<Space> {
    Space::new(task.start.len(), task.pegs, 2, task.rules)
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
