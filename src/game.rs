//! A puzzle that is played by hand, with undo and hints.

use num_bigint::BigUint;

use crate::kernel::{Disk, Move, Position, Puzzle, Referee, Violation};
use crate::solve::{Budget, distance, legal_moves};

/// A [`Referee`] that remembers its moves.
///
/// ```
/// use hanoi_check::{Budget, Game, Puzzle};
///
/// let mut game = Game::new(Puzzle::classic(3, 3)?);
/// while let Some(hint) = game.hint(Budget::DEFAULT) {
///     game.play(hint)?;
/// }
/// assert!(game.is_solved() && game.moves().len() == 7);
///
/// game.undo();
/// assert_eq!(game.moves_to_goal(Budget::DEFAULT), Some(1u8.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    referee: Referee,
    moves: Vec<Move>,
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { referee: Referee::new(puzzle), moves: Vec::new() }
    }

    /// Makes the move and returns the disk that moved. On an error nothing changes.
    #[inline]
    pub fn play(&mut self, made: Move) -> Result<Disk, Violation> {
        let disk = self.referee.play(made)?;
        self.moves.push(made.with_disk(disk));
        Ok(disk)
    }

    /// Takes back the last move. The others are played again, since the way back may be forbidden.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.referee = Referee::new(self.puzzle().clone());
        self.referee.play_while_legal(&self.moves);
        Some(last)
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.referee.puzzle()
    }

    /// The position after the moves so far.
    pub fn position(&self) -> &Position {
        self.referee.position()
    }

    /// The moves so far. Each names its disk.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether they end at the goal.
    pub fn is_solved(&self) -> bool {
        self.referee.solved().is_some()
    }

    /// The moves that can be made now. Each names its disk.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> {
        legal_moves(self.position(), self.puzzle().rules()).map(|(step, _)| step)
    }

    /// The fewest moves that are still needed, if that can be known within the budget.
    pub fn moves_to_goal(&self, budget: Budget) -> Option<BigUint> {
        distance(self.puzzle(), self.position(), budget)
    }

    /// A move that brings the goal nearer, if one can be found within the budget.
    pub fn hint(&self, budget: Budget) -> Option<Move> {
        if self.is_solved() {
            return None;
        }
        let left = self.moves_to_goal(budget)?;
        let nearer = |budget| {
            let is_nearer = |after: &Position| {
                distance(self.puzzle(), after, budget).is_some_and(|it| it < left)
            };
            legal_moves(self.position(), self.puzzle().rules()).find(|(_, after)| is_nearer(after))
        };
        // A formula often knows one, and saves a search for each of the others.
        nearer(Budget(0)).or_else(|| nearer(budget)).map(|(step, _)| step)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::{Goal, Peg, Rules};

    fn game(rules: Rules, pegs: u16) -> Game {
        let start = Position::new(pegs, &[Peg(1), Peg(0), Peg(2), Peg(0)]).unwrap();
        Game::new(Puzzle::new(start, Goal::AnyOtherTower, rules).unwrap())
    }

    #[test]
    fn hints_take_the_fewest_moves_and_undo_leads_back() {
        for rules in [Rules::Classic, Rules::Adjacent, Rules::Cyclic] {
            for mut game in [game(rules, 3), game(rules, 4)] {
                assert!(game.play(Move::new(Peg(0), Peg(1))).is_err() && game.moves().is_empty());
                let fewest = game.moves_to_goal(Budget::DEFAULT).unwrap();
                while let Some(hint) = game.hint(Budget::DEFAULT) {
                    assert!(game.legal_moves().any(|legal| legal == hint));
                    game.play(hint).unwrap();
                }
                assert!(game.is_solved() && fewest == game.moves().len().into());
                while game.undo().is_some() {}
                assert_eq!(game.position(), game.puzzle().start());
            }
        }
    }
}
