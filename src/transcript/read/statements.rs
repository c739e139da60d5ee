//! What a text says about a run: its size, its total and how it failed.

use super::notes::Crash;
use crate::text::Excerpt;
use crate::transcript::aside::StatedSize;

/// A text that states more sizes than this before one run states none plainly.
const MOST_SIZES: usize = 16;

/// A number that may be the count of a run's moves.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub value: i64,
    pub line: u64,
    /// Whether it could also be the number of disks, typed at a prompt.
    pub may_be_input: bool,
}

impl Count {
    pub fn is(self, moves: u64) -> bool {
        u64::try_from(self.value) == Ok(moves)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Statements {
    /// The last count before the first move.
    pub announced: Option<Count>,
    /// The last count after the last move.
    pub closing: Option<Count>,
    /// The sizes before the first move, and their lines.
    sizes: Vec<(StatedSize, Excerpt)>,
    pub crash: Option<Crash>,
}

impl Statements {
    pub fn add_size(&mut self, size: StatedSize, excerpt: impl Fn() -> Excerpt) {
        if self.sizes.len() < MOST_SIZES {
            self.sizes.push((size, excerpt()));
        }
    }

    /// The stated size that confirms this one or, if none does, the last that rules it out.
    pub fn size(&self, disks: u32) -> Option<(i64, &Excerpt)> {
        let confirming =
            self.sizes.iter().find(|(size, _)| *size == StatedSize::Exactly(disks.into()));
        let other = self.sizes.iter().rfind(|(size, _)| match *size {
            StatedSize::Exactly(_) => true,
            StatedSize::AtLeast(fewest) => fewest > disks.into(),
        });
        confirming.or(other).map(|(size, excerpt)| (size.disks(), excerpt))
    }
}
