use num_bigint::BigUint;

use super::reference::{
    ALL_RULES, Random, all_positions, between, distances, legal_moves, position,
};
use super::*;
use crate::{Goal, Move, Peg, Position, Puzzle, Referee, Rules};

const BUDGET: Budget = Budget::DEFAULT;
const STRATEGIES: [Strategy; 2] = [Strategy::FrameStewart, Strategy::Naive];

fn solution(puzzle: &Puzzle, strategy: Strategy) -> Solution {
    Solution::new(puzzle, strategy, BUDGET).unwrap()
}

fn towers(disks: u32, pegs: u16, target: u16, rules: Rules) -> Puzzle {
    let tower = |peg| Position::tower(disks, pegs, Peg(peg)).unwrap();
    between(&tower(0), &tower(target), rules)
}

/// The length of the solution, as the kernel sees it.
fn refereed(puzzle: &Puzzle, strategy: Strategy) -> u64 {
    let solution = solution(puzzle, strategy);
    let (total, mut referee) = (solution.total().clone(), Referee::new(puzzle.clone()));
    for step in solution {
        assert_eq!(referee.play(step).ok(), Some(step.disk.unwrap()), "{puzzle:?}");
    }
    let moves = referee.solved().unwrap().moves();
    assert_eq!(total, moves.into());
    moves
}

fn assert_minimum(puzzle: &Puzzle, expected: u64) {
    let proven = Minimum { moves: expected.into(), basis: Basis::Proven };
    assert_eq!(minimum(puzzle, BUDGET), Some(proven), "{puzzle:?}");
    assert_eq!(refereed(puzzle, Strategy::FrameStewart), expected, "{puzzle:?}");
}

fn assert_every_pair(disks: u32, pegs: u16) {
    let positions = all_positions(disks, pegs);
    for rules in ALL_RULES {
        for goal in &positions {
            for (start, expected) in distances(&between(goal, goal, rules)) {
                assert_minimum(&between(&start, goal, rules), expected);
            }
        }
        for start in &positions {
            let puzzle = Puzzle::new(start.clone(), Goal::AnyOtherTower, rules).unwrap();
            assert_minimum(&puzzle, distances(&puzzle)[start]);
        }
    }
}

#[test]
fn every_pair_of_positions_on_three_pegs() {
    (0..=4).for_each(|disks| assert_every_pair(disks, 3));
}

#[test]
fn the_largest_disk_may_move_twice() {
    assert_minimum(&between(&position(3, "AAB"), &position(3, "BBA"), Rules::Classic), 5);
}

#[test]
fn frame_stewart_is_the_best_split_and_the_smallest() {
    let mut fewer_pegs: Vec<u128> = (0..=100).map(|disks| (1 << disks) - 1).collect();
    for pegs in 4..=12 {
        let mut best = vec![0];
        for disks in 1..=100 {
            let splits = (1..=disks).map(|r| (2 * best[disks - r] + fewer_pegs[r], r as u32));
            let (moves, split) = splits.min().unwrap();
            let call = Call::tower(disks as u32, pegs, Peg(0), Peg(1));
            assert_eq!((call.moves(), call.split()), (moves.into(), split), "{disks} on {pegs}");
            best.push(moves);
        }
        fewer_pegs = best;
    }
}

#[test]
fn towers_take_as_many_moves_as_counted() {
    for (pegs, most) in [(3, 9), (4, 16), (5, 20), (7, 25), (30, 40)] {
        for disks in 0..=most {
            let [best, naive] =
                STRATEGIES.map(|s| refereed(&Puzzle::classic(disks, pegs).unwrap(), s));
            assert_eq!(best == naive, pegs == 3 || disks < 2 * u32::from(pegs) - 2);
        }
    }
}

#[test]
fn the_canonical_order_parks_on_the_first_spare() {
    let letter = |peg: Peg| char::from(b'A' + peg.0 as u8);
    let moves = solution(&Puzzle::classic(4, 4).unwrap(), Strategy::FrameStewart);
    let moves: Vec<_> = moves.map(|m| format!("{}{}", letter(m.from), letter(m.to))).collect();
    assert_eq!(moves.join(" "), "AC AB CB AC AD CD BA BD AD");
}

#[test]
fn tall_towers_follow_the_recurrences() {
    let count =
        |disks, target, rules| formula_minimum(&towers(disks, 3, target, rules)).unwrap().moves;
    let (mut one_step, mut two_steps) = (BigUint::ZERO, BigUint::ZERO);
    for disks in 1..=140 {
        (one_step, two_steps) = (&two_steps * 2u32 + 1u32, &two_steps * 2u32 + one_step + 2u32);
        assert_eq!(count(disks, 1, Rules::Cyclic), one_step);
        assert_eq!(count(disks, 2, Rules::Cyclic), two_steps);
        let end_to_end = BigUint::from(3u32).pow(disks) - 1u32;
        assert_eq!(count(disks, 1, Rules::Adjacent), &end_to_end / 2u32);
        assert_eq!(count(disks, 2, Rules::Adjacent), end_to_end);
    }
}

#[test]
fn a_jump_lands_where_stepping_does() {
    let mut puzzles = vec![Puzzle::classic(9, 4).unwrap(), Puzzle::classic(14, 6).unwrap()];
    puzzles.extend(ALL_RULES.into_iter().flat_map(|rules| Random(1).puzzles(4, 3, rules)));
    for (puzzle, strategy) in puzzles.iter().flat_map(|puzzle| STRATEGIES.map(|s| (puzzle, s))) {
        let moves: Vec<Move> = solution(puzzle, strategy).collect();
        for skip in 0..moves.len() + 2 {
            let mut rest = solution(puzzle, strategy);
            rest.jump(&skip.into());
            assert!(rest.eq(moves.iter().copied().skip(skip)), "{skip} into {puzzle:?}");
        }
        for at_most in [1, 2, 7, 1000] {
            let mut rest = solution(puzzle, strategy);
            let calls: Vec<_> = std::iter::from_fn(|| rest.next_call(at_most)).collect();
            assert!(calls.iter().all(|call| call.moves() <= at_most.into()));
            assert_eq!(calls.into_iter().flatten().collect::<Vec<_>>(), moves);
        }
    }
}

#[test]
fn the_middle_move_is_the_largest_disks() {
    for pegs in [3, 4, 5, 100] {
        let mut moves = solution(&Puzzle::classic(200, pegs).unwrap(), Strategy::FrameStewart);
        moves.jump(&(moves.total() / 2u32));
        assert_eq!(moves.next().unwrap().disk.unwrap().number(), 200);
    }
}

#[test]
fn a_long_scattered_solution_ends_when_it_says() {
    for puzzle in ALL_RULES.into_iter().flat_map(|rules| Random(2).puzzles(150, 3, rules)) {
        let mut moves = solution(&puzzle, Strategy::FrameStewart);
        moves.jump(&(moves.total() - 3u32));
        assert_eq!(moves.count(), 3);
    }
}

#[test]
fn distances_along_a_walk() {
    let mut random = Random(3);
    for (disks, pegs) in [(5, 3), (5, 4), (3, 5), (2, 9)] {
        for puzzle in ALL_RULES.map(|rules| random.puzzles(disks, pegs, rules)).concat() {
            let expected = distances(&puzzle);
            let (moves, mut positions): (Vec<_>, Vec<_>) =
                random.walk(&puzzle, &expected, 3).into_iter().unzip();
            positions.insert(0, puzzle.start().clone());
            let along: Vec<_> = positions.iter().map(|position| Some(expected[position])).collect();
            assert_eq!(distances_along(&puzzle, &moves, BUDGET), along, "{puzzle:?}");
            for position in positions.iter().step_by(4) {
                assert_eq!(distance(&puzzle, position, BUDGET), Some(expected[position].into()));
            }
        }
    }
}

#[test]
fn every_pair_of_positions_on_more_pegs() {
    for (disks, pegs) in [(0, 4), (1, 4), (2, 4), (3, 4)] {
        assert_every_pair(disks, pegs);
    }
}

#[test]
fn larger_puzzles_agree_with_breadth_first_search() {
    let mut random = Random(4);
    for (disks, pegs) in [(6, 3), (5, 4), (4, 5), (2, 9), (1, 65)] {
        for puzzle in ALL_RULES.map(|rules| random.puzzles(disks, pegs, rules)).concat() {
            let expected = distances(&puzzle)[puzzle.start()];
            assert_minimum(&puzzle, expected);
            assert_eq!(prove(&puzzle, BUDGET, |_| ()).unwrap().solved.moves(), expected);
        }
    }
}

#[test]
fn search_confirms_frame_stewart() {
    for (pegs, most) in [(3, 9), (4, 11), (5, 10), (6, 8), (8, 8), (1000, 3)] {
        for disks in 0..=most {
            let puzzle = Puzzle::classic(disks, pegs).unwrap();
            let found = prove(&puzzle, BUDGET, |_| ()).unwrap().solved.moves();
            assert_eq!(formula_minimum(&puzzle).unwrap().moves, found.into(), "{disks} on {pegs}");
        }
    }
}

#[test]
fn an_answer_beyond_the_budget_is_unknown() {
    let puzzle = between(&position(4, "ABCDABC"), &position(4, "DDCCBBA"), Rules::Classic);
    let tiny = Budget(100);
    assert_eq!(minimum(&puzzle, tiny), None);
    assert_eq!(distance(&puzzle, puzzle.start(), tiny), None);
    assert_eq!(distances_along(&puzzle, &[], tiny), [None]);
    assert_eq!(prove(&puzzle, tiny, |_| ()), Err(Unproven::OutOfRoom));
    let refusal = Solution::new(&puzzle, Strategy::FrameStewart, tiny).unwrap_err();
    assert_eq!(refusal, Unsolvable::BeyondSearchLimit(tiny));
}

#[test]
fn a_conjecture_is_no_distance() {
    let puzzle = Puzzle::classic(40, 5).unwrap();
    assert_eq!(minimum(&puzzle, BUDGET).unwrap().basis, Basis::BestKnown);
    assert_eq!(distance(&puzzle, puzzle.start(), BUDGET), None);
}

#[test]
fn distances_along_the_canonical_solution_need_no_search() {
    let puzzle = Puzzle::classic(20, 4).unwrap();
    let mut position = puzzle.start().clone();
    for (step, left) in solution(&puzzle, Strategy::FrameStewart).zip((0..289u32).rev()) {
        position.play(step).unwrap();
        assert_eq!(distance(&puzzle, &position, Budget(0)), Some(left.into()));
    }
}

#[test]
fn without_a_search_a_distance_is_right_or_unknown() {
    let puzzle = Puzzle::classic(5, 4).unwrap();
    for (position, expected) in distances(&puzzle) {
        assert!(distance(&puzzle, &position, Budget(0)).is_none_or(|it| it == expected.into()));
    }
}

#[test]
fn the_shortest_paths_between_towers_pass_exactly_the_right_positions() {
    for (disks, pegs) in [(6, 4), (5, 5), (4, 7)] {
        let [start, goal] = [2, 1].map(|peg| Position::tower(disks, pegs, Peg(peg)).unwrap());
        let puzzle = between(&start, &goal, Rules::Classic);
        let (paths, to_goal) = (ShortestPaths::new(&puzzle, BUDGET).unwrap(), distances(&puzzle));
        for (position, moves) in distances(&between(&goal, &start, Rules::Classic)) {
            let is_on_one = moves + to_goal[&position] == to_goal[&start];
            assert_eq!(paths.pass(moves, &position), is_on_one, "{:?}", position.placement());
        }
    }
}

#[test]
fn a_stray_move_costs_what_it_adds_to_the_solution() {
    let mut random = Random(5);
    for (disks, pegs) in [(0, 4), (3, 3), (3, 4)] {
        for puzzle in ALL_RULES.map(|rules| random.puzzles(disks, pegs, rules)).concat() {
            let to_goal = distances(&puzzle);
            let paths = || ShortestPaths::new(&puzzle, BUDGET).unwrap();
            let mut position = puzzle.start().clone();
            for moves in 0..to_goal[puzzle.start()] {
                for (_, after) in legal_moves(&position, puzzle.rules()) {
                    let lost = 1 + to_goal[&after] - to_goal[&position];
                    assert_eq!(paths().pass(moves + 1, &after), lost == 0, "{puzzle:?}");
                    if lost > 0 {
                        assert_eq!(paths().cost(moves, &after, BUDGET), Some(lost.into()));
                    }
                }
                position.play(paths().next_move(moves, &position).unwrap()).unwrap();
            }
            assert_eq!(to_goal[&position], 0, "{puzzle:?}");
        }
    }
}

#[test]
fn a_tower_is_proven_up_to_the_documented_size() {
    let basis =
        |disks, pegs| formula_minimum(&Puzzle::classic(disks, pegs).unwrap()).unwrap().basis;
    for (pegs, most) in [(5, 17), (6, 16), (7, 21), (10, 45)] {
        assert_eq!([basis(most, pegs), basis(most + 1, pegs)], [Basis::Proven, Basis::BestKnown]);
    }
    assert_eq!([basis(1000, 3), basis(1000, 4)], [Basis::Proven; 2]);
    assert_eq!([Basis::Proven.name(), Basis::BestKnown.name()], ["proven", "best-known"]);
}

#[test]
fn a_call_is_park_carry_and_bring_back() {
    let solution = solution(&Puzzle::classic(6, 4).unwrap(), Strategy::FrameStewart);
    let [call] = solution.calls().collect::<Vec<_>>()[..] else { panic!("not one call") };
    let children = call.children();
    let parts = children.iter().map(|it| (it.disks(), it.source(), it.spares(), it.target()));
    let [a, b, c, d] = [0, 1, 2, 3].map(Peg);
    assert_eq!(
        parts.collect::<Vec<_>>(),
        [(1..=3, a, &[c, d][..], b), (4..=6, a, &[c], d), (1..=3, b, &[a, c], d)]
    );
    for height in [0, 1] {
        let call = Call::tower(height, 4, a, d);
        assert_eq!(call.children(), []);
        assert_eq!(call.into_iter().calls().count(), height as usize);
    }
}

#[test]
fn a_search_reports_each_layer_and_stays_within_its_budget() {
    // Before its largest disk moves, a tower of three passes these positions, up to symmetry.
    let mut seen = Vec::new();
    let proof = prove(&Puzzle::classic(3, 3).unwrap(), BUDGET, |it| seen.push(it)).unwrap();
    let layers: Vec<_> = seen.iter().map(|it| (it.depth, it.positions)).collect();
    assert_eq!(layers, [(1, 2), (2, 3), (3, 5)]);
    assert_eq!(seen.last(), Some(&proof.search));

    let scattered = between(&position(4, "ABCDAB"), &position(4, "DDCCBA"), Rules::Classic);
    for puzzle in [scattered, Puzzle::classic(8, 4).unwrap()] {
        let Budget(spent) = prove(&puzzle, BUDGET, |_| ()).unwrap().search.spent;
        assert!(prove(&puzzle, Budget(spent * 3 / 2), |_| ()).is_ok());
        assert_eq!(prove(&puzzle, Budget(spent * 2 / 3), |_| ()), Err(Unproven::OutOfRoom));
    }
    assert_eq!(Budget::of_bytes(1000), Budget(4000));
    assert_eq!(Budget(4000).bytes(), 1000);
}

#[test]
fn a_search_that_cannot_succeed_is_not_begun() {
    let unproven = |disks, pegs| {
        let puzzle = Puzzle::classic(disks, pegs).unwrap();
        prove(&puzzle, BUDGET, |_| panic!("a layer was searched")).unwrap_err()
    };
    assert!(matches!(unproven(30, 4), Unproven::TooLarge { needs } if needs > BUDGET.0 as f64));
    assert_eq!(unproven(15, 30), Unproven::TooManyDisks);
}

#[test]
fn a_position_from_another_board_has_no_distance() {
    let puzzle = Puzzle::classic(2, 3).unwrap();
    for other in [position(3, "AAA"), position(4, "AA")] {
        assert_eq!(distance(&puzzle, &other, BUDGET), None);
    }
}

#[test]
fn the_naive_strategy_needs_a_tower() {
    let puzzle = between(&position(4, "AB"), &position(4, "DD"), Rules::Classic);
    let refusal = Solution::new(&puzzle, Strategy::Naive, BUDGET).unwrap_err();
    assert_eq!(refusal, Unsolvable::NaiveNeedsTower);
}

#[test]
fn a_distance_does_not_depend_on_the_questions_before_it() {
    let puzzle = Puzzle::classic(8, 4).unwrap();
    let placed =
        |code: u32| Vec::from_iter((0..8).map(|disk| Peg((code >> (2 * disk)) as u16 % 4)));
    let positions: Vec<_> =
        (0..40).map(|it| Position::new(4, &placed(it * 1_181)).unwrap()).collect();
    let exact = Vec::from_iter(positions.iter().map(|it| distance(&puzzle, it, Budget::DEFAULT)));
    let (mut known, mut unknown) = (0, 0);
    for budget in [20_000, 40_000, 80_000] {
        // An odd budget has the same halves, and searches of its own.
        let ask = |position, budget| distance(&puzzle, position, Budget(budget));
        let forwards = Vec::from_iter(positions.iter().map(|it| ask(it, budget)));
        let backwards = Vec::from_iter(positions.iter().rev().map(|it| ask(it, budget + 1)));
        assert!(forwards.iter().eq(backwards.iter().rev()));
        for (found, exact) in forwards.iter().zip(&exact) {
            assert!(found.is_none() || found == exact);
            *(if found.is_some() { &mut known } else { &mut unknown }) += 1;
        }
    }
    assert!(known > 10 && unknown > 10, "{known} and {unknown}");
}

#[test]
fn narrow_layers_count_against_the_budget() {
    let (start, goal) =
        (Position::tower(14, 3, Peg(0)).unwrap(), Position::tower(14, 3, Peg(2)).unwrap());
    let puzzle = Puzzle::new(start, Goal::Position(goal), Rules::Adjacent).unwrap();
    let refusal = prove(&puzzle, Budget(400_000_000), |_| ());
    assert!(matches!(refusal, Err(Unproven::TooLarge { .. })), "{refusal:?}");
}
