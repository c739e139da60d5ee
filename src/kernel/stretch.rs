//! Moves that have been played once, and need not be played one by one again.
//!
//! Larger disks are never in the way of smaller ones. So if some moves touch only the smallest
//! disks, whether they are legal and what they do depend only on where those disks are.

use std::borrow::Cow;

use super::{Move, Peg, Position, Referee, Rules};

/// Evidence that legal moves took the smallest disks from one set of pegs to another. Only
/// [`Referee::play_stretch`] makes one.
#[derive(Clone, Debug)]
pub(crate) struct Stretch<'a> {
    /// The rules and the number of pegs, on which the routes depend.
    board: (Rules, u16),
    before: Vec<Peg>,
    moves: Cow<'a, [Move]>,
    after: Vec<Peg>,
}

impl Stretch<'_> {
    /// How many moves it has.
    pub(crate) fn length(&self) -> usize {
        self.moves.len()
    }

    /// The same stretch, with a copy of its moves.
    pub(crate) fn into_owned(self) -> Stretch<'static> {
        Stretch { moves: Cow::Owned(self.moves.into_owned()), ..self }
    }
}

impl Referee {
    /// Makes moves for as long as they are legal, and move only disks 1 to `small_disks`.
    pub(crate) fn play_stretch<'a>(&mut self, small_disks: u32, claims: &'a [Move]) -> Stretch<'a> {
        let moves_small_disk = |position: &Position, claim: Move| {
            position.stack(claim.from).next().is_some_and(|top| top.number() <= small_disks)
        };
        let before = self.position.placement_of_smallest(small_disks);
        let played = self.play_while(claims, moves_small_disk);
        let after = self.position.placement_of_smallest(small_disks);
        Stretch { board: self.board(), before, moves: Cow::Borrowed(&claims[..played]), after }
    }

    /// Makes all the stretch's moves at once, if `claims` starts with them and their disks are
    /// where they were then. Otherwise nothing changes. Says whether it did.
    #[must_use]
    pub(crate) fn repeat(&mut self, stretch: &Stretch, claims: &[Move]) -> bool {
        let applies = starts_with(claims, &stretch.moves)
            && stretch.board == self.board()
            && self.position.has_smallest_on(&stretch.before);
        if applies {
            self.position.place_smallest(&stretch.after);
            self.moves += stretch.length() as u64;
        }
        applies
    }

    fn board(&self) -> (Rules, u16) {
        (self.puzzle().rules(), self.puzzle().pegs())
    }
}

/// As `slice::starts_with`, but with no branch after the first move, so that it is vectorised.
fn starts_with(claims: &[Move], moves: &[Move]) -> bool {
    if claims.len() < moves.len() || moves.first().is_some_and(|first| *first != claims[0]) {
        return false;
    }
    let word = |made: &Move| {
        let disk = made.disk.map_or(0, |disk| disk.number());
        u64::from(disk) + (u64::from(made.from.0) << 32) + (u64::from(made.to.0) << 48)
    };
    let differences = claims.iter().zip(moves).map(|(claim, made)| word(claim) ^ word(made));
    differences.fold(0, |all, bits| all | bits) == 0
}
