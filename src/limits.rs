//! The limits on input. Passing one gives a quick refusal that names it.

/// The most disks in any command but `count`.
pub const MAX_DISKS_PLAYED: u32 = 10_000;
/// The most bytes read without finding a move, and the most read after a fault.
pub const MAX_IDLE_BYTES: u64 = 16 << 20;
/// The most runs in one input.
pub const MAX_RUNS: usize = 10_000;
/// By default four times the minimum number of moves are read, but within this range.
pub const MOVES_READ: std::ops::RangeInclusive<u64> = 100_000_000..=1 << 32;

/// By default, this many times the minimum is read.
const MINIMUMS_READ: u64 = 4;

/// The most moves that are read by default, for a puzzle with this minimum.
pub(crate) fn moves_read(minimum: u64) -> u64 {
    minimum.saturating_mul(MINIMUMS_READ).clamp(*MOVES_READ.start(), *MOVES_READ.end())
}
