//! Positions packed for search, up to 64 to a word.
//!
//! Nearly all of a search is the smallest disks shuffling about. So the larger disks' pegs form a
//! *key*, and each arrangement of the few smallest is one *cell* of a bitmap under that key. A small
//! disk's move is then a mask and a rotation, made for all the cells at once. A large disk's move
//! keeps the cells in which the small disks are out of its way.
//!
//! Under the classic rules, pegs that the goal does not mention are interchangeable. The others are
//! *pinned* to the first numbers, and the rest are numbered as they first appear, largest disk first.

use std::collections::BTreeMap;
use std::iter::successors;

use crate::{MAX_PEGS, Peg, Rules};

/// A set of positions that differ only in the smallest disks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub(super) key: u64,
    pub(super) cells: u64,
}

impl Block {
    /// Each position as a block of its own.
    pub(super) fn positions(self) -> impl Iterator<Item = Self> {
        let rests = successors(Some(self.cells), |rest| Some(rest & rest.wrapping_sub(1)));
        let lowest = move |rest: u64| Self { cells: rest & rest.wrapping_neg(), ..self };
        rests.take_while(|&rest| rest != 0).map(lowest)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Forward,
    /// From a position to those one move before it.
    Backward,
}

/// The positions of one board, and the moves between them.
#[derive(Clone)]
pub(super) struct Space {
    pegs: usize,
    pinned: usize,
    /// How many disks the key holds, the largest in its highest bits, and the bits for each.
    large: u32,
    width: u32,
    /// For each cell, the small disks' pegs, largest disk first.
    arrangements: Vec<Vec<usize>>,
    /// For each peg, the cells in which no small disk is on it.
    clear: Vec<u64>,
    /// For each number of pegs that a key uses or pins, the cells that carry on its numbering.
    in_order: Vec<u64>,
    /// One for each direction.
    routes: [Routes; 2],
}

#[derive(Clone, Default)]
struct Routes {
    /// Where a disk may go from each peg.
    onward: Vec<Vec<usize>>,
    /// The small disks' moves: a rotation, and the cells that it applies to.
    rotations: Vec<(u32, u64)>,
}

impl Space {
    /// `None` if there are no disks, or too many for a key.
    pub(super) fn new(disks: usize, pegs: u16, pinned: usize, rules: Rules) -> Option<Self> {
        // More loose pegs than disks, and one to move to, add nothing.
        let used = usize::from(pegs).min(pinned + disks + 1);
        let small = (64usize.ilog(used) as usize).min(disks.checked_sub(1)?);
        let (large, width) = ((disks - small) as u32, (used - 1).ilog2() + 1);
        if large * width > u64::BITS {
            return None;
        }
        let arrangement =
            |cell: usize| (0..small as u32).rev().map(|i| cell / used.pow(i) % used).collect();
        let arrangements: Vec<Vec<_>> = (0..used.pow(small as u32)).map(arrangement).collect();
        let cells = |is_in: &dyn Fn(&[usize]) -> bool| -> u64 {
            arrangements.iter().zip(0..).map(|(pegs, cell)| u64::from(is_in(pegs)) << cell).sum()
        };
        let allows = |from: usize, to: usize| rules.allows(Peg(from as u16), Peg(to as u16), pegs);
        let routes = [
            Routes::new(used, &arrangements, allows),
            Routes::new(used, &arrangements, |from, to| allows(to, from)),
        ];
        let clear = (0..used).map(|peg| cells(&|pegs| !pegs.contains(&peg))).collect();
        let in_order = (0..=used).map(|named| cells(&|pegs| continues(named, pegs))).collect();
        Some(Self { pegs: used, pinned, large, width, arrangements, clear, in_order, routes })
    }

    /// The same packing, with only the first peg pinned.
    pub(super) fn loosened(&self) -> Self {
        Self { pinned: 1, ..self.clone() }
    }

    /// About how long it takes to list a block's neighbours, in units of a budget.
    pub(super) fn effort(&self) -> u64 {
        5 * self.routes[0].onward.iter().map(|routes| routes.len() as u64).sum::<u64>()
    }

    /// The block that holds just this placement, given which real pegs are the pinned ones.
    pub(super) fn locate(&self, pinned: &[Peg], placement: &[Peg]) -> Block {
        let mut known = pinned.to_vec();
        let mut pegs = placement.iter().rev().map(|&peg| {
            known.iter().position(|&other| other == peg).unwrap_or_else(|| {
                known.push(peg);
                known.len() - 1
            })
        });
        let large = pegs.by_ref().take(self.large as usize);
        let key = large.fold(0, |key, peg| key << self.width | peg as u64);
        Block { key, cells: 1 << pegs.fold(0, |cell, peg| cell * self.pegs + peg) }
    }

    /// The pegs of the disks in a key, largest disk first.
    pub(super) fn large_pegs(&self, key: u64) -> impl DoubleEndedIterator<Item = usize> + use<> {
        let width = self.width;
        (0..self.large).rev().map(move |disk| (key >> (disk * width) & ((1 << width) - 1)) as usize)
    }

    /// Every position one move away from those in the blocks, some more than once.
    pub(super) fn neighbours(&self, blocks: &[Block], way: Direction) -> Vec<Block> {
        let mut found = Vec::with_capacity(4 * blocks.len());
        blocks.iter().for_each(|&block| self.visit_neighbours(block, way, |it| found.push(it)));
        found
    }

    fn visit_neighbours(&self, block: Block, way: Direction, mut visit: impl FnMut(Block)) {
        let Block { key, cells } = block;
        let Routes { onward, rotations } = &self.routes[way as usize];
        let shuffled =
            rotations.iter().fold(0, |all, &(by, able)| all | (cells & able).rotate_left(by));
        if shuffled != 0 {
            visit(self.renumbered(Block { key, cells: shuffled }));
        }
        let (mut covered, mut open) = (PegBits::default(), self.pegs);
        for (disk, from) in (0..).zip(self.large_pegs(key).rev()) {
            if covered.contains(from) {
                continue;
            }
            covered.insert(from);
            for &to in &onward[from] {
                let cells = cells & self.clear[from] & self.clear[to];
                if cells != 0 && !covered.contains(to) {
                    let key = key ^ ((from ^ to) as u64) << (disk * self.width);
                    visit(self.renumbered(Block { key, cells }));
                }
            }
            open -= 1;
            if open == 1 {
                break;
            }
        }
    }

    /// The same positions, with the loose pegs numbered as they first appear.
    pub(super) fn renumbered(&self, block: Block) -> Block {
        let (mut numbers, mut key) = (Numbering::new(self.pinned), 0);
        let mut large = self.large_pegs(block.key);
        // The last loose peg needs no naming, and usually the largest few disks name the rest.
        while numbers.named() + 1 < self.pegs
            && let Some(peg) = large.next()
        {
            key = key << self.width | numbers.of(peg) as u64;
        }
        if numbers.is_identity && numbers.named() + 1 >= self.pegs {
            return block;
        }
        key = large.fold(key, |key, peg| key << self.width | numbers.of(peg) as u64);
        let kept =
            if numbers.is_identity { block.cells & self.in_order[numbers.named()] } else { 0 };
        let renumber = |position: Block| {
            let (mut numbers, cell) = (numbers, position.cells.trailing_zeros() as usize);
            let small = self.arrangements[cell].iter();
            1 << small.fold(0, |cell, &peg| cell * self.pegs + numbers.of(peg))
        };
        let others = Block { key, cells: block.cells & !kept }.positions();
        Block { key, cells: others.map(renumber).fold(kept, |all, cell: u64| all | cell) }
    }
}

/// Whether pegs beyond the first `named` appear in order.
fn continues(named: usize, pegs: &[usize]) -> bool {
    let next = |named, &peg: &usize| (peg <= named).then_some(named + usize::from(peg == named));
    pegs.iter().try_fold(named, next).is_some()
}

impl Routes {
    fn new(
        pegs: usize,
        arrangements: &[Vec<usize>],
        allows: impl Fn(usize, usize) -> bool,
    ) -> Self {
        let onward: Vec<Vec<_>> =
            (0..pegs).map(|from| (0..pegs).filter(|&to| allows(from, to)).collect()).collect();
        let mut rotations = BTreeMap::new();
        for (cell, arrangement) in arrangements.iter().enumerate() {
            for (disk, &from) in arrangement.iter().enumerate() {
                let smaller = &arrangement[disk + 1..];
                let stride = pegs.pow(smaller.len() as u32);
                let is_free = |to: &&usize| !smaller.contains(&from) && !smaller.contains(to);
                for to in onward[from].iter().filter(is_free) {
                    let by = (64 + to * stride - from * stride) % 64;
                    *rotations.entry(by as u32).or_default() |= 1 << cell;
                }
            }
        }
        Self { onward, rotations: rotations.into_iter().collect() }
    }
}

#[derive(Default)]
struct PegBits([u64; (MAX_PEGS as usize).div_ceil(64)]);

impl PegBits {
    fn insert(&mut self, peg: usize) {
        self.0[peg / 64] |= 1 << (peg % 64);
    }

    fn contains(&self, peg: usize) -> bool {
        self.0[peg / 64] >> (peg % 64) & 1 == 1
    }
}

/// Numbers loose pegs in the order they are met. A key holds too few disks to need more than 32.
#[derive(Clone, Copy)]
struct Numbering {
    pinned: usize,
    met: u8,
    /// From 1; 0 for a peg not yet met.
    ranks: [u8; 32],
    /// Whether every peg met has kept its number.
    is_identity: bool,
}

impl Numbering {
    fn new(pinned: usize) -> Self {
        Self { pinned, met: 0, ranks: [0; 32], is_identity: true }
    }

    /// How many pegs have a number.
    fn named(&self) -> usize {
        self.pinned + usize::from(self.met)
    }

    fn of(&mut self, peg: usize) -> usize {
        let Some(loose) = peg.checked_sub(self.pinned) else { return peg };
        if self.ranks[loose] == 0 {
            self.is_identity &= loose == usize::from(self.met);
            self.met += 1;
            self.ranks[loose] = self.met;
        }
        self.pinned + usize::from(self.ranks[loose]) - 1
    }
}
