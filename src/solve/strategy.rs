//! Two ways to split a tower, and how many moves each takes.

use num_bigint::BigUint;

/// How a tower is split into disks to park and disks to carry. On three pegs the two agree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// The best split: of those that take the fewest moves, the one that carries the fewest disks.
    #[default]
    FrameStewart,
    /// Carry one disk for each spare peg. It looks optimal until there are 2k − 2 disks on k pegs.
    Naive,
}

impl Strategy {
    /// How many of the largest disks are carried while the others are parked.
    pub(crate) fn split(self, disks: u32, spares: u32) -> u32 {
        if disks <= 1 || spares <= 1 {
            return disks.min(1);
        }
        match self {
            Self::Naive => disks.min(spares),
            // Parking a tier doubles its cost, so every tier but the last can be parked. What is
            // carried must in turn fill those tiers on one peg fewer.
            Self::FrameStewart => {
                let (last_full, last) = tiers(disks, spares).fold((0, 0), |(_, a), b| (a, b));
                last_full.max(last)
            }
        }
    }

    /// How many moves a tower takes.
    pub(super) fn count(self, disks: u32, spares: u32) -> BigUint {
        if disks <= 1 {
            return disks.into();
        }
        if self == Self::FrameStewart && spares > 1 {
            return tiers(disks, spares)
                .zip(0u32..)
                .map(|(size, t)| BigUint::from(size) << t)
                .sum();
        }
        // G(n) = 2·G(n − s) + 2s − 1, so G(n) + 2s − 1 doubles with every s disks.
        let (doublings, innermost) = ((disks - 1) / spares, (disks - 1) % spares + 1);
        (BigUint::from(2 * (innermost + spares - 1)) << doublings) - (2 * spares - 1)
    }
}

/// How many disks Frame–Stewart moves once, twice, four times and so on. With s spares, tier t has
/// room for C(t + s − 1, t) disks.
fn tiers(disks: u32, spares: u32) -> impl Iterator<Item = u32> {
    let (mut left, mut room) = (u64::from(disks), 1);
    (0..).map_while(move |tier: u64| {
        let size = room.min(left);
        left -= size;
        room = size * (tier + u64::from(spares)) / (tier + 1);
        (size > 0).then_some(size as u32)
    })
}
