//! The fast way to write a solution: a small tower's moves recur, so its text is kept and copied.

use std::io::{self, Write};
use std::rc::Rc;

use num_bigint::BigUint;

use super::writer::{Spelled, Writer};
use crate::lookup::Lookup;
use crate::solve::{Call, Solution};

/// The most text in one block. Larger ones mean fewer system calls, and fewer fit in the cache.
const BLOCK_BYTES: usize = 192 << 10;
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
    let block = (BLOCK_BYTES / writer.longest_move(disks)).max(1) as u64;
    let mut cache = BlockCache::default();
    while let Some(call) = solution.next_call(block.min((&count).try_into().unwrap_or(block))) {
        let spelled = cache.spell(call, writer);
        writer.paste(&spelled)?;
        count -= spelled.moves();
    }
    Ok(())
}

#[derive(Default)]
struct BlockCache {
    known: Lookup<Call, Rc<Spelled>>,
    bytes: usize,
}

impl BlockCache {
    fn spell(&mut self, call: Call, writer: &Writer<impl Write>) -> Rc<Spelled> {
        if let Some((made, disk)) = call.as_move().and_then(|made| Some((made, made.disk?))) {
            return writer.spell(made, disk).into();
        }
        if let Some(known) = self.known.get(&call) {
            return Rc::clone(known);
        }
        let mut spelled = Spelled::default();
        for child in call.children().into_iter().filter(|child| child.height() > 0) {
            spelled.append(&self.spell(child, writer));
        }
        let spelled = Rc::new(spelled);
        self.keep(call, Rc::clone(&spelled));
        spelled
    }

    fn keep(&mut self, call: Call, spelled: Rc<Spelled>) {
        let bytes = spelled.bytes() + size_of_val(call.spares()) + ENTRY_BYTES;
        // Starting afresh is cheap: a block is rebuilt from a few smaller ones, not move by move.
        if self.bytes + bytes > CACHE_BYTES {
            *self = Self::default();
        }
        self.bytes += bytes;
        self.known.insert(call, spelled);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Goal, Peg, Position, Puzzle, Rules};
    use crate::solve::{Budget, Strategy};
    use crate::write::Style;
    use crate::write::writer::Framing;

    fn assert_same_bytes(
        puzzle: &Puzzle,
        style: Style,
        names: &[String],
        skip: usize,
        take: usize,
    ) {
        let mut solution = Solution::new(puzzle, Strategy::default(), Budget::DEFAULT).unwrap();
        let framing = Framing { total: true, ..Framing::bare(take) };
        let mut plain = Writer::new(Vec::new(), style, names, framing.clone());
        for made in solution.clone().skip(skip).take(take) {
            plain.write(made, made.disk.unwrap()).unwrap();
        }
        let mut fast = Writer::new(Vec::new(), style, names, framing);
        solution.jump(&skip.into());
        write(solution, take.into(), puzzle.disks(), &mut fast).unwrap();
        let same = fast.finish().unwrap() == plain.finish().unwrap();
        assert!(same, "{style:?}, skip {skip}, take {take} of {puzzle:?}");
    }

    #[test]
    fn blocks_give_the_same_bytes_as_single_moves() {
        let scattered = Position::new(3, &[0, 2, 1, 1, 0, 2, 1].map(Peg)).unwrap();
        let restricted = [Rules::Adjacent, Rules::Cyclic]
            .map(|rules| Puzzle::new(scattered.clone(), Goal::AnyOtherTower, rules));
        let towers = [(0, 3), (1, 3), (15, 3), (40, 4), (60, 6), (100, 30)]
            .map(|(disks, pegs)| Puzzle::classic(disks, pegs));
        for puzzle in towers.into_iter().chain(restricted).map(Result::unwrap) {
            for &style in Style::ALL {
                for (skip, take) in [(0, 1 << 15), (0, 0), (5, 1), (77, 1000)] {
                    let names = style.default_names(puzzle.pegs());
                    assert_same_bytes(&puzzle, style, &names, skip, take);
                }
            }
        }
    }

    #[test]
    fn long_names_overflow_the_cache_and_the_block_harmlessly() {
        for (length, take) in [(500, 10_000), (BLOCK_BYTES, 10)] {
            let names = ["a", "b", "c", "d"].map(|name| name.repeat(length));
            assert_same_bytes(&Puzzle::classic(64, 4).unwrap(), Style::Sentence, &names, 0, take);
        }
    }
}
