//! The fast way to write a solution: a small tower's moves recur, so its text is kept and copied.

use std::io::{self, Write};
use std::rc::Rc;

use num_bigint::BigUint;

use super::writer::{Block, Spelling, Writer};
use crate::lookup::Lookup;
use crate::solve::{Call, Solution};

/// The most text in one block. Larger ones mean fewer system calls, and fewer fit in the cache.
const BLOCK_BYTES: usize = 192 << 10;
/// A block that has to be numbered is copied anyway, and the places of its numbers take room too.
const NUMBERED_BLOCK_BYTES: usize = 16 << 10;
const CACHE_BYTES: usize = 2 << 20;
/// About what the table and the allocator spend on an entry.
const ENTRY_BYTES: usize = 256;

/// Writes the next `count` moves of a solution for `disks` disks.
pub fn write(
    mut solution: Solution,
    mut count: BigUint,
    disks: u32,
    writer: &mut Writer<impl Write>,
) -> io::Result<()> {
    let bytes = if writer.spelling().has_step() { NUMBERED_BLOCK_BYTES } else { BLOCK_BYTES };
    let most = (bytes / writer.spelling().longest_move(disks)).max(1) as u64;
    let mut cache = BlockCache::default();
    while let Some(call) = solution.next_call(most.min((&count).try_into().unwrap_or(most))) {
        let block = cache.block(call, writer.spelling());
        writer.paste(&block)?;
        count -= block.moves();
    }
    Ok(())
}

#[derive(Default)]
struct BlockCache {
    known: Lookup<Call, Rc<Block>>,
    bytes: usize,
}

impl BlockCache {
    fn block(&mut self, call: Call, spelling: &Spelling) -> Rc<Block> {
        let mut block = Block::default();
        if let Some((made, disk)) = call.as_move().and_then(|made| Some((made, made.disk?))) {
            spelling.append(made, disk, &mut block);
            return block.into();
        }
        if let Some(known) = self.known.get(&call) {
            return Rc::clone(known);
        }
        for child in call.children().into_iter().filter(|child| child.height() > 0) {
            block.append(&self.block(child, spelling));
        }
        let block = Rc::new(block);
        self.keep(call, Rc::clone(&block));
        block
    }

    fn keep(&mut self, call: Call, block: Rc<Block>) {
        let bytes = block.bytes() + size_of_val(call.spares()) + ENTRY_BYTES;
        // Starting afresh is cheap: a block is rebuilt from a few smaller ones, not move by move.
        if self.bytes + bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
        self.known.insert(call, block);
    }
}
