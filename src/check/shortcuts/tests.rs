//! Moves in batches, with shortcuts, against the same moves one by one.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::Shortcuts;
use crate::kernel::{Disk, Goal, Move, Peg, Position, Puzzle, Referee, Rules};

/// The tower's way from `from` to `to` by any route, or by way of the middle peg.
fn tower(disks: u32, [from, via, to]: [u16; 3], rules: Rules, moves: &mut Vec<Move>) {
    let Some(disk) = Disk::new(disks) else { return };
    if rules == Rules::Adjacent && via == 1 {
        tower(disks, [from, to, via], rules, moves);
        return tower(disks, [via, from, to], rules, moves);
    }
    tower(disks - 1, [from, to, via], rules, moves);
    moves.push(Move::new(Peg(from), Peg(to)).with_disk(disk));
    tower(disks - 1, [via, from, to], rules, moves);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn batches_are_judged_as_single_moves_are(
        (disks, pegs, rules) in select(&[(12, 3, Rules::Classic), (11, 3, Rules::Classic), (7, 3, Rules::Classic), (6, 3, Rules::Classic), (8, 4, Rules::Classic), (7, 3, Rules::Adjacent)][..]),
        edits in prop::collection::vec((any::<Index>(), 0..4_u8, 0..4_u16), 0..3),
        batch in 1..2000_usize,
    ) {
        let mut moves = Vec::new();
        tower(disks, [0, 1, 2], rules, &mut moves);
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
        let start = Position::tower(disks, pegs, Peg(0)).unwrap();
        let mut singly = Referee::new(Puzzle::new(start, Goal::AnyOtherTower, rules).unwrap());
        let (mut batched, mut shortcuts) = (singly.clone(), Shortcuts::default());
        for claims in moves.chunks(batch) {
            let legal = claims.iter().take_while(|&&claim| singly.play(claim).is_ok()).count();
            prop_assert_eq!(shortcuts.play_while_legal(&mut batched, claims), legal);
            prop_assert_eq!((batched.moves(), batched.position()), (singly.moves(), singly.position()));
        }
    }
}

/// Every legal sequence of up to eight moves of three disks, followed by any move at all.
#[test]
fn every_short_batch_is_judged_as_single_moves_are() {
    let start = Referee::new(Puzzle::classic(3, 3).unwrap());
    let routes: Vec<_> = (0..9).map(|route| Move::new(Peg(route / 3), Peg(route % 3))).collect();
    for small_disks in 1..=2 {
        let mut shortcuts = Shortcuts { small_disks, kept: Vec::new() };
        let mut pending = vec![(Vec::new(), start.clone())];
        while let Some((legal, before)) = pending.pop() {
            for &claim in &routes {
                let claims = [&legal[..], &[claim]].concat();
                let (mut singly, mut batched) = (before.clone(), start.clone());
                let is_legal = singly.play(claim).is_ok();
                let played = shortcuts.play_while_legal(&mut batched, &claims) as u64;
                assert_eq!((played, batched.moves()), (singly.moves(), singly.moves()));
                assert_eq!(batched.position(), singly.position());
                if is_legal && claims.len() <= 8 {
                    pending.push((claims, singly));
                }
            }
        }
        assert!(shortcuts.kept.len() >= 6, "each route should have left a stretch");
    }
}

#[test]
fn a_shortest_solution_needs_three_stretches() {
    let mut moves = Vec::new();
    tower(12, [0, 1, 2], Rules::Classic, &mut moves);
    let (mut referee, mut shortcuts) =
        (Referee::new(Puzzle::classic(12, 3).unwrap()), Shortcuts::default());
    for batch in moves.chunks(1000) {
        assert_eq!(shortcuts.play_while_legal(&mut referee, batch), batch.len());
    }
    assert_eq!(shortcuts.kept.iter().map(|stretch| stretch.length()).collect::<Vec<_>>(), [127; 3]);
}
