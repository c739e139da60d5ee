//! What a text says about a run: its size, its total and how it failed.

use super::notes::Crash;
use crate::text::Excerpt;
use crate::transcript::aside::{Reason, StatedSize};
use crate::transcript::region::names_error;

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

#[derive(Default)]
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

    /// Adds one more line of an error's report. The first that names the error is kept.
    pub fn add_error(&mut self, reason: Reason, line: impl Fn() -> Excerpt) {
        let is_named = |excerpt: &Excerpt| names_error(excerpt.quote().as_bytes());
        let Some(crash) = self.crash.as_mut().filter(|crash| !crash.is_superseded) else {
            let is_rejection = reason == Reason::Rejection;
            self.crash = Some(Crash { excerpt: line(), is_rejection, is_superseded: false });
            return;
        };
        if !is_named(&crash.excerpt) && is_named(&line()) {
            crash.excerpt = line();
        }
    }

    /// The stated size that confirms this one or, if none does, the last that rules it out.
    pub fn size(&self, disks: i64) -> Option<(i64, &Excerpt)> {
        let confirming = self.sizes.iter().find(|(size, _)| size.is_exact && size.disks == disks);
        let other = self.sizes.iter().rfind(|(size, _)| size.is_exact || size.disks > disks);
        confirming.or(other).map(|(size, excerpt)| (size.disks, excerpt))
    }
}
