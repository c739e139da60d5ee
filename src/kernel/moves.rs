//! Pegs, disks and the claim that one moves.

use std::fmt;
use std::num::NonZeroU32;

/// The fewest pegs on a board.
pub const MIN_PEGS: u16 = 3;
/// The most pegs on a board.
pub const MAX_PEGS: u16 = 1_000;
/// The most disks on a board.
pub const MAX_DISKS: u32 = 1_000_000;

/// A peg's place in the row, counted from 0. It need not exist on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Peg(pub u16);

impl Peg {
    /// The peg's place, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A disk, known by its size: disk 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Disk(NonZeroU32);

impl Disk {
    /// Larger than any disk that a board has.
    pub(crate) const ABSENT: Self = Self(NonZeroU32::MAX);

    /// The disk with this number, or `None` for 0.
    pub fn new(number: u32) -> Option<Self> {
        NonZeroU32::new(number).map(Self)
    }

    /// The disk's number, from 1.
    pub const fn number(self) -> u32 {
        self.0.get()
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "disk {}", self.0)
    }
}

/// An untrusted claim that the top disk of one peg goes to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The peg that the disk leaves.
    pub from: Peg,
    /// The peg that it goes to.
    pub to: Peg,
    /// The disk said to move, if the claim names one.
    pub disk: Option<Disk>,
}

impl Move {
    /// A move that does not name its disk.
    pub const fn new(from: Peg, to: Peg) -> Self {
        Self { from, to, disk: None }
    }

    /// The same move, with the claim that `disk` is the one that moves.
    #[must_use]
    pub const fn with_disk(self, disk: Disk) -> Self {
        Self { disk: Some(disk), ..self }
    }
}
