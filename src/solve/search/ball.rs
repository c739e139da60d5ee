//! All the positions within some distance of a centre, found layer by layer.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::thread;

use super::Budget;
use super::space::{Block, Direction, Space};
use crate::lookup::Lookup;

/// How many blocks a thread expands between two looks at the budget. Tests search only small
/// boards, and must still reach the threads.
pub(super) const BATCH: usize = if cfg!(test) { 1 << 6 } else { 1 << 13 };

/// What a layer costs besides its blocks, in blocks: its place in two lists, and a move of the path.
/// Under the adjacent rules there are millions of narrow layers.
const LAYER_COST: usize = 7;

/// A set of positions: blocks in order of their keys, each key once.
#[derive(Clone, Default)]
pub(super) struct Layer(Vec<Block>);

impl Layer {
    pub(super) fn blocks(&self) -> &[Block] {
        &self.0
    }

    /// Those of the block's cells that are in the layer.
    pub(super) fn cells_of(&self, block: Block) -> u64 {
        let index = self.0.binary_search_by_key(&block.key, |other| other.key);
        index.map_or(0, |index| self.0[index].cells & block.cells)
    }

    /// Quick if this layer is narrow, however wide the other is.
    pub(super) fn intersection(&self, other: &Self) -> impl Iterator<Item = Block> {
        let mut others = other.blocks();
        self.0.iter().filter_map(move |&Block { key, cells }| {
            // The key is seldom far ahead, so look in ever longer leaps.
            let mut leap = 1;
            while leap < others.len() && others[leap - 1].key < key {
                leap *= 2;
            }
            let near = &others[..leap.min(others.len())];
            others = &others[near.partition_point(|other| other.key < key)..];
            let cells = cells & others.first().filter(|other| other.key == key)?.cells;
            (cells != 0).then_some(Block { key, cells })
        })
    }
}

impl From<Vec<Block>> for Layer {
    fn from(mut blocks: Vec<Block>) -> Self {
        // The stable sort is the one that merges runs which are already in order.
        blocks.sort_by_key(|block| block.key);
        blocks.dedup_by(|next, kept| {
            let is_same = next.key == kept.key;
            kept.cells |= if is_same { next.cells } else { 0 };
            is_same
        });
        blocks.shrink_to_fit();
        Self(blocks)
    }
}

impl FromIterator<Block> for Layer {
    fn from_iter<I: IntoIterator<Item = Block>>(blocks: I) -> Self {
        Vec::from_iter(blocks).into()
    }
}

/// A breadth-first search that keeps every layer.
pub(super) struct Ball {
    space: Space,
    way: Direction,
    inner: Vec<Layer>,
    rim: Layer,
    seen: Lookup<u64, u64>,
    blocks: usize,
    positions: u64,
}

impl Ball {
    pub(super) fn new(space: &Space, way: Direction, centre: Layer) -> Self {
        let seen: Lookup<_, _> = centre.0.iter().map(|block| (block.key, block.cells)).collect();
        let positions = centre.0.iter().map(|block| u64::from(block.cells.count_ones())).sum();
        let space = space.clone();
        Self { space, way, inner: Vec::new(), blocks: seen.len(), rim: centre, seen, positions }
    }

    pub(super) fn radius(&self) -> usize {
        self.inner.len()
    }

    /// The outermost layer.
    pub(super) fn rim(&self) -> &Layer {
        &self.rim
    }

    /// The positions at this distance from the centre, which is at most the radius.
    pub(super) fn layer(&self, radius: usize) -> &Layer {
        self.inner.get(radius).unwrap_or(&self.rim)
    }

    /// How many positions have been found, symmetric ones counted once.
    pub(super) fn positions(&self) -> u64 {
        self.positions
    }

    /// The room taken or, if that is more, the time.
    pub(super) fn spent(&self) -> Budget {
        // An entry in the hash table costs about as much as two blocks.
        let room =
            Budget::of_blocks(self.blocks + 2 * self.seen.len() + LAYER_COST * self.radius());
        room.max(Budget(self.blocks as u64 * self.space.effort()))
    }

    /// Adds a layer. After `None`, there was no room or no position left, and the ball is spoilt.
    #[must_use]
    pub(super) fn grow(&mut self, budget: Budget) -> Option<()> {
        let is_wide = self.rim.0.len() > BATCH;
        let threads =
            if is_wide { thread::available_parallelism().map_or(1, NonZeroUsize::get) } else { 1 };
        let mut next = Vec::new();
        for batches in self.rim.0.chunks(BATCH * threads) {
            for Block { key, cells } in self.explore(batches).into_iter().flat_map(|found| found.0)
            {
                let seen = self.seen.get_or_insert(key, 0);
                let cells = cells & !*seen;
                if cells != 0 {
                    *seen |= cells;
                    self.positions += u64::from(cells.count_ones());
                    next.push(Block { key, cells });
                }
            }
            if self.spent().0 + Budget::of_blocks(2 * next.len()).0 > budget.0 {
                return None;
            }
        }
        self.inner.push(std::mem::replace(&mut self.rim, next.into()));
        self.blocks += self.rim.0.len();
        (!self.rim.0.is_empty()).then_some(())
    }

    /// The layers, centre first.
    pub(super) fn into_layers(mut self) -> Vec<Layer> {
        self.inner.push(self.rim);
        self.inner
    }

    /// The unseen neighbours of each batch, found on a thread each.
    fn explore(&self, batches: &[Block]) -> Vec<Layer> {
        let (own, others) = batches.split_at(BATCH.min(batches.len()));
        thread::scope(|scope| {
            let spawn = |batch| scope.spawn(move || self.unseen_neighbours(batch));
            let workers: Vec<_> = others.chunks(BATCH).map(spawn).collect();
            let mut found = vec![self.unseen_neighbours(own)];
            let joined = workers.into_iter().map(thread::ScopedJoinHandle::join);
            found.extend(joined.map(|layer| layer.unwrap_or_else(|panic| resume_unwind(panic))));
            found
        })
    }

    fn unseen_neighbours(&self, blocks: &[Block]) -> Layer {
        let mut found = self.space.neighbours(blocks, self.way);
        // A loop of its own lets the processor wait for several cache misses at once.
        for block in &mut found {
            block.cells &= !self.seen.get(&block.key).unwrap_or(&0);
        }
        found.retain(|block| block.cells != 0);
        found.into()
    }
}
