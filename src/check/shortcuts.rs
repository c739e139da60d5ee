//! Caches sequences of moves that were found legal, so that the kernel can skip their repeats.
//!
//! The referee checks each offer, so a poor choice costs time and cannot change a verdict.

#[cfg(test)]
mod tests;

use crate::kernel::{Move, Referee, Rules, Stretch};

/// Between two moves of larger disks, a shortest solution has 127 moves of this many small ones.
const SMALL_DISKS: u32 = 7;
const MAX_KEPT: usize = 16;
const MAX_LENGTH: usize = 1024;

#[derive(Default)]
pub struct Shortcuts {
    kept: Vec<Stretch<'static>>,
}

impl Shortcuts {
    /// Makes moves up to the first that is illegal, and returns how many that was.
    pub fn play_while_legal(&mut self, referee: &mut Referee, moves: &[Move]) -> usize {
        let puzzle = referee.puzzle();
        // In other puzzles the stretches are too long, or too varied.
        let is_classic = puzzle.rules() == Rules::Classic && puzzle.pegs() == 3;
        if !is_classic || moves.len() < 2 || puzzle.disks() <= SMALL_DISKS {
            return referee.play_while_legal(moves);
        }
        // A batch starts in the middle of a stretch, which is unlikely to come again.
        let mut played = referee.play_stretch(SMALL_DISKS, moves).length();
        // A larger disk's move, and the stretch after it.
        while played < moves.len() && referee.play(moves[played]).is_ok() {
            played += 1;
            played += self.play_stretch(referee, &moves[played..]);
        }
        played
    }

    /// Plays the stretch that `moves` starts with, and returns its length.
    fn play_stretch(&mut self, referee: &mut Referee, moves: &[Move]) -> usize {
        if let Some(known) = self.kept.iter().find(|stretch| referee.repeat(stretch, moves)) {
            return known.length();
        }
        let stretch = referee.play_stretch(SMALL_DISKS, moves);
        let length = stretch.length();
        let is_whole = length < moves.len();
        if is_whole && (1..=MAX_LENGTH).contains(&length) && self.kept.len() < MAX_KEPT {
            self.kept.push(stretch.into_owned());
        }
        length
    }
}
