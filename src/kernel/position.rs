//! Where the disks are, and how a move changes that.

use std::iter::successors;

use super::{Disk, MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Peg, SetupError, Violation};

/// What lies under the bottom disk, and so on top of an empty peg. Any disk can go on it.
const FLOOR: Disk = Disk::ABSENT;

/// A legal arrangement of disks on pegs.
///
/// ```
/// use hanoi_check::{Move, Peg, Position, Violation};
///
/// let mut position = Position::tower(2, 3, Peg(0))?;
/// let to_middle = Move::new(Peg(0), Peg(1));
/// assert_eq!(position.play(to_middle)?.number(), 1);
/// assert!(matches!(position.play(to_middle), Err(Violation::LargerOnSmaller { .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    // Each peg is a linked list, so that a move costs the same on a board of any size.
    top: Box<[Disk]>,
    below: Box<[Disk]>,
}

impl Position {
    /// The position with each disk on the given peg, smallest disk first.
    pub fn new(pegs: u16, peg_of_disk: &[Peg]) -> Result<Self, SetupError> {
        if !(MIN_PEGS..=MAX_PEGS).contains(&pegs) {
            return Err(SetupError::PegCount);
        }
        if peg_of_disk.len() > MAX_DISKS as usize {
            return Err(SetupError::DiskCount);
        }
        if let Some(&peg) = peg_of_disk.iter().rfind(|peg| peg.0 >= pegs) {
            return Err(SetupError::UnknownPeg(peg));
        }
        let (top, below) = (vec![FLOOR; pegs.into()].into(), vec![FLOOR; peg_of_disk.len()].into());
        let mut position = Self { top, below };
        position.place_smallest(peg_of_disk);
        Ok(position)
    }

    /// All the disks on one peg.
    pub fn tower(disks: u32, pegs: u16, on: Peg) -> Result<Self, SetupError> {
        if disks > MAX_DISKS {
            return Err(SetupError::DiskCount);
        }
        let position = Self::new(pegs, &vec![on; disks as usize])?;
        if on.0 < pegs { Ok(position) } else { Err(SetupError::UnknownPeg(on)) }
    }

    /// The position with these disks on each peg, bottom first.
    pub fn from_stacks(stacks: &[Vec<u32>]) -> Result<Self, SetupError> {
        let pegs = u16::try_from(stacks.len()).map_err(|_| SetupError::PegCount)?;
        let mut placed = vec![None; stacks.iter().map(Vec::len).sum()];
        for (peg, stack) in (0..pegs).map(Peg).zip(stacks) {
            let mut under = u32::MAX;
            for &disk in stack {
                match disk.checked_sub(1).and_then(|index| placed.get_mut(index as usize)) {
                    Some(place @ None) if disk < under => *place = Some(peg),
                    _ => return Err(SetupError::MisplacedDisk(disk)),
                }
                under = disk;
            }
        }
        Self::new(pegs, &placed.into_iter().flatten().collect::<Vec<_>>())
    }

    /// Makes the move and returns the disk that moved. On an error nothing changes.
    #[inline]
    pub fn play(&mut self, claim: Move) -> Result<Disk, Violation> {
        let Move { from, to, disk: stated } = claim;
        let disk = *self.top.get(from.index()).ok_or(Violation::UnknownPeg(from))?;
        let onto = *self.top.get(to.index()).ok_or(Violation::UnknownPeg(to))?;
        if disk >= onto || stated.is_some_and(|stated| stated != disk) {
            return Err(match stated {
                _ if from == to => Violation::SamePeg,
                _ if disk == FLOOR => Violation::EmptyPeg,
                Some(stated) if stated != disk => Violation::WrongDisk { stated, top: disk },
                _ => Violation::LargerOnSmaller { disk, onto },
            });
        }
        self.top[from.index()] = std::mem::replace(&mut self.below[slot(disk)], onto);
        self.top[to.index()] = disk;
        Ok(disk)
    }

    /// The number of disks.
    pub fn disks(&self) -> u32 {
        self.below.len() as u32
    }

    /// The number of pegs.
    pub fn pegs(&self) -> u16 {
        self.top.len() as u16
    }

    /// The disks on a peg, top first. A peg that does not exist has none.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = Disk> + '_ {
        let top = self.top.get(peg.index()).copied();
        let disks = successors(top, |&disk| self.below.get(slot(disk)).copied());
        disks.take_while(|&disk| disk != FLOOR)
    }

    /// Each peg's disks, bottom first: the inverse of [`Position::from_stacks`].
    pub fn stacks(&self) -> Vec<Vec<u32>> {
        let bottom_first = |peg| {
            let mut disks: Vec<_> = self.stack(Peg(peg)).map(Disk::number).collect();
            disks.reverse();
            disks
        };
        (0..self.pegs()).map(bottom_first).collect()
    }

    /// Each disk's peg, smallest disk first: the inverse of [`Position::new`].
    pub fn placement(&self) -> Vec<Peg> {
        self.placement_of_smallest(self.disks())
    }

    /// The peg that holds every disk, if there are disks and one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        let mut used = (0..self.pegs()).map(Peg).filter(|peg| self.top[peg.index()] != FLOOR);
        match (used.next(), used.next()) {
            (only, None) => only,
            _ => None,
        }
    }

    /// The pegs of disks 1 to `count`, or of all the disks if there are fewer.
    pub(super) fn placement_of_smallest(&self, count: u32) -> Vec<Peg> {
        let mut placement = vec![Peg(0); count.min(self.disks()) as usize];
        for peg in (0..self.pegs()).map(Peg) {
            for disk in self.stack(peg).take_while(|disk| disk.number() <= count) {
                placement[slot(disk)] = peg;
            }
        }
        placement
    }

    /// Whether [`Position::placement`] starts with these pegs.
    pub(super) fn has_smallest_on(&self, pegs: &[Peg]) -> bool {
        let is_right = |peg| {
            let mut wanted = self.stack(peg).map_while(|disk| pegs.get(slot(disk)));
            wanted.all(|&wanted| wanted == peg)
        };
        pegs.len() <= self.below.len() && (0..self.pegs()).map(Peg).all(is_right)
    }

    /// Lifts off the smallest disks and puts them on these pegs, which leaves a legal position.
    /// It is no move: only [`Position::new`] and a repeated stretch may call it.
    pub(super) fn place_smallest(&mut self, pegs: &[Peg]) {
        for top in &mut self.top {
            while slot(*top) < pegs.len() {
                *top = self.below[slot(*top)];
            }
        }
        for (index, peg) in pegs.iter().enumerate().rev() {
            let disk = Disk::new(index as u32 + 1).unwrap_or(FLOOR);
            self.below[index] = std::mem::replace(&mut self.top[peg.index()], disk);
        }
    }
}

fn slot(disk: Disk) -> usize {
    disk.number() as usize - 1
}
