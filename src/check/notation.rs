//! From a transcript's labels and disk numbers to moves that the kernel can judge.

use crate::kernel::{Disk, Move, Peg, Position};
use crate::setup::Labels;
use crate::transcript::{DiskOrder, ParsedMove, Place, Profile};

/// How a text numbers its disks.
#[derive(Clone, Copy, Debug)]
pub struct DiskNumbers {
    /// The lowest number: 0 or 1.
    pub first: i64,
    pub largest_first: bool,
}

impl DiskNumbers {
    pub const FROM_ONE: Self = Self { first: 1, largest_first: false };

    pub fn new(profile: &Profile, order: Option<DiskOrder>, disks: u32) -> Self {
        let largest_first = order == Some(DiskOrder::LargestFirst);
        // Numbered from the largest, disk 0 moves once, and perhaps not within the sample.
        let from_zero = if largest_first {
            let highest = profile.disks.iter().max();
            profile.disks.contains(&0)
                || (!profile.is_whole && highest == Some(&(i64::from(disks) - 1)))
        } else {
            profile.has_disk_zero()
        };
        Self { first: i64::from(!from_zero), largest_first }
    }

    /// The number that the text gives a disk.
    pub fn stated_number(self, disk: Disk, disks: u32) -> i64 {
        let rank = i64::from(disk.number()) - 1;
        self.first + if self.largest_first { i64::from(disks) - 1 - rank } else { rank }
    }

    /// A number that no disk has gives a disk that no board has, for the kernel to refuse.
    pub fn disk(self, stated: i64, disks: u32) -> Disk {
        let rank = stated.saturating_sub(self.first);
        let number = if self.largest_first {
            i64::from(disks).saturating_sub(rank)
        } else {
            rank.saturating_add(1)
        };
        u32::try_from(number).ok().and_then(Disk::new).unwrap_or(Disk::ABSENT)
    }
}

/// How one run names pegs and numbers disks.
#[derive(Clone, Debug)]
pub struct Notation {
    pub labels: Labels,
    pub numbers: DiskNumbers,
}

impl Notation {
    /// The move in pegs and disks. Without a source, it leaves the peg that its disk is on.
    pub fn resolve(&mut self, parsed: &ParsedMove, position: &Position) -> Move {
        let disk = parsed.disk.map(|stated| self.numbers.disk(stated, position.disks()));
        let source = match parsed.source() {
            Some(name) => Some(self.labels.peg(name)),
            None => disk.and_then(|disk| peg_of(disk, position)),
        };
        let (here, pegs) = (source.map_or(0, |peg| peg.0 % position.pegs()), position.pegs());
        let to = match parsed.to {
            Place::Peg(ref name) => self.labels.peg(name),
            Place::OnDisk(support) => {
                peg_of(self.numbers.disk(support, position.disks()), position)
                    .unwrap_or(Labels::UNKNOWN)
            }
            Place::Left => Peg((here + pegs - 1) % pegs),
            Place::Right => Peg((here + 1) % pegs),
        };
        let from = source.unwrap_or_else(|| any_source(to, position));
        Move { from, to, disk }
    }

    /// Whether the disks that a planner's step names are those under the disk before and after it.
    pub fn has_right_supports(&self, parsed: &ParsedMove, made: Move, after: &Position) -> bool {
        let is_right = |place: Option<&Place>, peg, depth| match place {
            Some(&Place::OnDisk(stated)) => {
                after.stack(peg).nth(depth) == Some(self.numbers.disk(stated, after.disks()))
            }
            _ => true,
        };
        is_right(parsed.from.as_ref(), made.from, 0) && is_right(Some(&parsed.to), made.to, 1)
    }
}

fn peg_of(disk: Disk, position: &Position) -> Option<Peg> {
    let holds =
        |&peg: &Peg| position.stack(peg).take_while(|&held| held <= disk).last() == Some(disk);
    (0..position.pegs()).map(Peg).find(holds)
}

/// A source for a disk that is on no peg, such that the kernel's complaint is about the disk.
fn any_source(to: Peg, position: &Position) -> Peg {
    let has_disks = |&peg: &Peg| peg != to && position.stack(peg).next().is_some();
    (0..position.pegs()).map(Peg).find(has_disks).unwrap_or(Peg(u16::from(to == Peg(0))))
}
