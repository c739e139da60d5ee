//! Writes a solution, or a part of one. A small tower's moves recur, so their text is cached.

use std::io::{self, Write};
use std::rc::Rc;
use std::str::FromStr;

use num_bigint::BigUint;

use super::form::Form;
use super::writer::{Block, Writer};
use crate::error::Error;
use crate::lookup::Lookup;
use crate::setup::Stated;
use crate::solve::{Budget, Call, Solution, Strategy, Unsolvable};

/// The most text in one block. Larger ones mean fewer system calls, and fewer fit in the cache.
const BLOCK_BYTES: usize = 192 << 10;
/// A block that has to be numbered is copied anyway, and the places of its numbers take room too.
const NUMBERED_BLOCK_BYTES: usize = 16 << 10;
const CACHE_BYTES: usize = 2 << 20;
/// About what the table and the allocator spend on an entry.
const ENTRY_BYTES: usize = 256;

/// A solution to be written, whole or in part.
#[derive(Clone, Debug)]
pub struct SolutionText {
    stated: Stated,
    solution: Solution,
    /// The number of the next move, from 1.
    first_step: BigUint,
    count: BigUint,
}

impl SolutionText {
    /// Solves the puzzle.
    ///
    /// # Errors
    ///
    /// As for [`Solution::new`].
    pub fn new(stated: Stated, strategy: Strategy, budget: Budget) -> Result<Self, Unsolvable> {
        let solution = Solution::new(&stated.puzzle, strategy, budget)?;
        Ok(Self { count: solution.total().clone(), first_step: 1u8.into(), stated, solution })
    }

    /// Leaves out the first moves, without making them.
    #[must_use]
    pub fn skip(mut self, moves: &BigUint) -> Self {
        self.solution.jump(moves);
        self.first_step += moves;
        self.count -= moves.min(&self.count).clone();
        self
    }

    /// Stops after this many moves.
    #[must_use]
    pub fn take(mut self, moves: &BigUint) -> Self {
        self.count = moves.min(&self.count).clone();
        self
    }

    /// Streams the moves, in memory that does not grow with their number.
    pub fn write(self, form: &Form, out: impl Write) -> io::Result<()> {
        let Self { stated, mut solution, first_step, mut count } = self;
        let (writer, mut cache) = (form.writer(&stated, &count), BlockCache::default());
        let bytes = if writer.has_step() { NUMBERED_BLOCK_BYTES } else { BLOCK_BYTES };
        let most = (bytes / writer.longest_move(stated.puzzle.disks())).max(1) as u64;
        let blocks = std::iter::from_fn(|| {
            let call = solution.next_call(most.min((&count).try_into().unwrap_or(most)))?;
            let block = cache.block(call, &writer);
            count -= block.moves;
            Some(Ok(block))
        });
        writer.write_blocks(blocks, first_step.to_string().into(), out)
    }
}

#[derive(Default)]
struct BlockCache {
    known: Lookup<Call, Rc<Block>>,
    bytes: usize,
}

impl BlockCache {
    fn block(&mut self, call: Call, writer: &Writer) -> Rc<Block> {
        let mut block = Block::default();
        if let Some((made, disk)) = call.as_move().and_then(|made| Some((made, made.disk?))) {
            writer.append(made, disk, &mut block);
            return block.into();
        }
        if let Some(known) = self.known.get(&call) {
            return Rc::clone(known);
        }
        for child in call.children().into_iter().filter(|child| child.height() > 0) {
            block.append(&self.block(child, writer));
        }
        let block = Rc::new(block);
        let bytes = block.bytes() + size_of_val(call.spares()) + ENTRY_BYTES;
        // Starting afresh is cheap: a block is rebuilt from a few smaller ones, not move by move.
        if self.bytes + bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
        self.known.insert(call, Rc::clone(&block));
        block
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.trim().to_ascii_lowercase().as_str() {
            "frame-stewart" => Ok(Self::FrameStewart),
            "naive" => Ok(Self::Naive),
            _ => Err(Error::Syntax("the strategies are frame-stewart and naive".into())),
        }
    }
}
