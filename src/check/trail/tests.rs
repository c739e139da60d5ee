use super::*;
use crate::solve::reference::{ALL_RULES, Random, distances, legal_moves};
use crate::solve::{Solution, Strategy};
use crate::{Peg, Rules};

fn follow(puzzle: &Puzzle, moves: &[Move], batch: usize) -> Trail {
    let (mut trail, mut position) = (Trail::new(puzzle), puzzle.start().clone());
    for moves in moves.chunks(batch) {
        for &step in moves {
            position.play(step).unwrap();
        }
        trail.extend(moves, &position);
    }
    trail
}

/// The canonical solution's first moves, and then the last of them undone.
fn step_back_after(puzzle: &Puzzle, moves: usize) -> Vec<Move> {
    let solution = Solution::new(puzzle, Strategy::FrameStewart, Budget::DEFAULT).unwrap();
    let mut moves: Vec<_> = solution.take(moves).collect();
    moves.extend(moves.last().map(|last| Move::new(last.to, last.from)));
    moves
}

#[test]
fn agrees_with_breadth_first_search_on_random_walks() {
    let (mut random, mut wasteful, mut clean) = (Random(7), 0, 0);
    for (disks, pegs) in [(1, 3), (5, 3), (1, 4), (2, 4), (5, 4), (4, 5), (2, 7)] {
        for puzzle in ALL_RULES.map(|rules| random.puzzles(disks, pegs, rules)).concat() {
            let to_goal = distances(&puzzle);
            for slip in [2, 5, 10, 30] {
                let (moves, mut positions): (Vec<_>, Vec<_>) =
                    random.walk(&puzzle, &to_goal, slip).into_iter().unzip();
                positions.insert(0, puzzle.start().clone());
                let loss = |i: usize| 1 + to_goal[&positions[i + 1]] - to_goal[&positions[i]];
                let found = follow(&puzzle, &moves, 3).first_waste(Budget::DEFAULT);
                let Some(i) = (0..moves.len()).find(|&i| loss(i) > 0) else {
                    assert_eq!(found, None, "{puzzle:?} {moves:?}");
                    clean += 1;
                    continue;
                };
                let Waste { number, before, made, better, cost } = found.unwrap();
                assert_eq!((number, &before), (i as u64 + 1, &positions[i]), "{puzzle:?}");
                assert_eq!((Move { disk: None, ..made }, cost), (moves[i], Some(loss(i).into())));
                let mut right = legal_moves(&before, puzzle.rules());
                right.retain(|(_, after)| to_goal[after] < to_goal[&before]);
                match better {
                    Some(better) => {
                        assert!(right.iter().any(|it| it.0 == Move { disk: None, ..better }))
                    }
                    None => assert_eq!(to_goal[&before], 0),
                }
                wasteful += 1;
            }
        }
    }
    assert!(wasteful > 200 && clean > 50, "{wasteful} and {clean}");
}

#[test]
fn a_long_attempt_is_not_kept() {
    let puzzle = Puzzle::classic(70, 3).unwrap();
    for right in [WINDOW - 1, WINDOW, 3 * WINDOW + 5] {
        let mut moves = step_back_after(&puzzle, right);
        let dither = [moves[right - 1], moves[right]];
        moves.extend(dither.repeat(WINDOW));
        let trail = follow(&puzzle, &moves, 4096);
        assert!(trail.window.len() < WINDOW + 4096);
        let waste = trail.first_waste(Budget(0)).unwrap();
        assert_eq!((waste.number, waste.cost), (right as u64 + 1, Some(2u32.into())));
    }
}

#[test]
fn disturbing_a_settled_disk_is_a_waste() {
    let at = |letters| crate::solve::reference::position(4, letters);
    let puzzle = crate::solve::reference::between(&at("AAB"), &at("DDB"), Rules::Classic);
    let trail = follow(&puzzle, &[Move::new(Peg(1), Peg(2))], 1);
    assert_eq!(trail.first_waste(Budget::DEFAULT).unwrap().number, 1);
}

#[test]
fn says_nothing_beyond_the_budget() {
    for (disks, budget) in [(100, Budget::DEFAULT), (30, Budget::DEFAULT), (8, Budget(100))] {
        let puzzle = Puzzle::classic(disks, 4).unwrap();
        assert_eq!(follow(&puzzle, &step_back_after(&puzzle, 9), 9).first_waste(budget), None);
    }
}
