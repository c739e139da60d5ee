//! Moves in batches, with shortcuts, against the same moves one by one. The kernel's own tests try
//! every short stretch.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::Shortcuts;
use crate::kernel::{Disk, Goal, Move, Peg, Position, Puzzle, Referee, Rules};
use crate::solve::{Budget, Solution};

/// A referee for a tower that may go to any peg, and a shortest solution.
fn tower(disks: u32, pegs: u16, rules: Rules) -> (Referee, Vec<Move>) {
    let start = Position::tower(disks, pegs, Peg(0)).unwrap();
    let puzzle = Puzzle::new(start, Goal::AnyOtherTower, rules).unwrap();
    let solution = Solution::new(&puzzle, Default::default(), Budget::DEFAULT).unwrap();
    (Referee::new(puzzle), solution.collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn batches_are_judged_as_single_moves_are(
        (disks, pegs, rules) in select(&[(12, 3, Rules::Classic), (11, 3, Rules::Classic), (7, 3, Rules::Classic), (6, 3, Rules::Classic), (8, 4, Rules::Classic), (7, 3, Rules::Adjacent)][..]),
        edits in prop::collection::vec((any::<Index>(), 0..4_u8, 0..4_u16), 0..3),
        batch in 1..2000_usize,
    ) {
        let (mut singly, mut moves) = tower(disks, pegs, rules);
        for (at, edit, value) in edits {
            let at = at.index(moves.len());
            let made = moves[at];
            match edit {
                0 => moves[at].from = Peg(value),
                1 => moves[at].to = Peg(value),
                2 => moves[at].disk = Disk::new(value.into()),
                _ => drop(moves.splice(at..at, [made, Move::new(made.to, made.from)])),
            }
        }
        let (mut batched, mut shortcuts) = (singly.clone(), Shortcuts::default());
        for moves in moves.chunks(batch) {
            let legal = moves.iter().take_while(|&&made| singly.play(made).is_ok()).count();
            prop_assert_eq!(shortcuts.play_while_legal(&mut batched, moves), legal);
            prop_assert_eq!((batched.moves(), batched.position()), (singly.moves(), singly.position()));
        }
    }
}

#[test]
fn a_shortest_solution_needs_three_stretches() {
    let (mut referee, moves) = tower(12, 3, Rules::Classic);
    let mut shortcuts = Shortcuts::default();
    for batch in moves.chunks(1000) {
        assert_eq!(shortcuts.play_while_legal(&mut referee, batch), batch.len());
    }
    assert_eq!(shortcuts.kept.iter().map(|stretch| stretch.length()).collect::<Vec<_>>(), [127; 3]);
}
