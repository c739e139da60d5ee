//! The mistakes that `tests/bugs.rs` does not make, and the moves that point to none.

use crate::findings::DiagnosisKind::{self as Kind, *};
use crate::findings::{Diagnosis, PseudoCode};
use crate::solve::reference::{Random, between, distances, position};
use crate::solve::{Budget, Solution, Strategy};
use crate::{Move, Peg, Puzzle, Rules, check_moves};

type Route = (u16, u16);

fn examine(puzzle: &Puzzle, routes: &[Route]) -> Option<Diagnosis> {
    check_moves(puzzle, routes.iter().map(|&(from, to)| Move::new(Peg(from), Peg(to)))).diagnosis
}

fn diagnosis(disks: u32, pegs: u16, routes: &[Route]) -> Option<Diagnosis> {
    examine(&Puzzle::classic(disks, pegs).unwrap(), routes)
}

/// Asserts the diagnosis's kind and some of its words, and gives its model program.
#[track_caller]
fn expect(disks: u32, pegs: u16, routes: &[Route], kind: Kind, words: &str) -> Option<PseudoCode> {
    let found = diagnosis(disks, pegs, routes).unwrap();
    assert!(found.kind == kind && found.message.contains(words), "{found:?}");
    found.program
}

/// What the recursion prints, if its calls get the pegs in these places of `[from, via, to]`.
fn recursion(n: u32, pegs: [u16; 3], calls: [[usize; 3]; 2]) -> Vec<Route> {
    let Some(smaller) = n.checked_sub(1) else { return vec![] };
    calls.map(|call| recursion(smaller, call.map(|i| pegs[i]), calls)).join(&(pegs[0], pegs[2]))
}

fn hanoi(n: u32, from: u16, via: u16, to: u16) -> Vec<Route> {
    recursion(n, [from, via, to], [[0, 2, 1], [1, 0, 2]])
}

fn canonical(disks: u32, pegs: u16) -> Vec<Route> {
    let puzzle = Puzzle::classic(disks, pegs).unwrap();
    let solution = Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT).unwrap();
    solution.map(|step| (step.from.0, step.to.0)).collect()
}

#[test]
fn all_35_wrong_orderings_of_the_arguments() {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    for n in 2..=6 {
        let mut messages = std::collections::BTreeSet::new();
        for calls in orders.iter().flat_map(|&first| orders.map(|second| [first, second])) {
            let printed = recursion(n, [0, 1, 2], calls);
            if printed != hanoi(n, 0, 1, 2) {
                let found = diagnosis(n, 3, &printed).unwrap();
                // A print with a fixed peg gives some of the same outputs, with one edit.
                let mut causes = std::iter::once(&found).chain(&found.alternatives);
                let swap = causes.find(|it| it.kind == SwappedArguments).unwrap();
                assert!(swap.message.contains("sends its"), "{found:?}");
                messages.insert(swap.message.clone());
            }
        }
        assert_eq!(messages.len(), 35);
    }
}

#[test]
fn programs_that_do_not_return() {
    // All that a call that is no smaller prints before the crash.
    let stuck = [(0, 2), (1, 2)].repeat(495);
    expect(3, 3, &stuck, WrongCallSize, "second recursive call the size n instead of n - 1");
    // Without its `return`, the base case prints the smallest disk's move twice.
    let moves = hanoi(4, 0, 1, 2).into_iter().zip([2, 1].into_iter().cycle());
    let doubled = Vec::from_iter(moves.flat_map(|(route, times)| vec![route; times]));
    expect(4, 3, &doubled, BaseCase, "does not return");
}

#[test]
fn right_pegs_with_wrong_disks_are_a_wrong_print() {
    let disks = [1, 2, 1, 1, 2, 1, 1, 2, 1].map(crate::Disk::new);
    let step = |((from, to), disk)| Move { from: Peg(from), to: Peg(to), disk };
    let moves = canonical(4, 4).into_iter().zip(disks).map(step);
    let found = check_moves(&Puzzle::classic(4, 4).unwrap(), moves).diagnosis;
    assert_eq!(found.unwrap().kind, WrongPrint);
}

#[test]
fn the_wrong_job_done_well() {
    expect(1, 3, &[(0, 1)], WrongTarget, "to peg B instead of C");
    expect(3, 4, &hanoi(3, 0, 1, 2), WrongTarget, "to peg C instead of D");
    expect(4, 3, &hanoi(8, 0, 1, 2), WrongDiskCount, "8 disks instead of 4");
    expect(9, 4, &canonical(7, 4), WrongDiskCount, "7 disks instead of 9");
    expect(4, 3, &hanoi(4, 2, 1, 0), SwappedArguments, "starts from peg C");
    expect(5, 4, &hanoi(5, 0, 2, 3), UnusedPeg, "peg B.");
    for pegs in [4, 5] {
        let turned: Vec<_> = canonical(6, pegs).iter().map(|&(from, to)| (to, from)).collect();
        expect(6, pegs, &turned, ReversedMoves, "destination before its source");
    }
}

#[test]
fn one_move_after_a_perfect_solution_is_called_that() {
    for disks in 1..=4 {
        for extra in [(2, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            let moves = [hanoi(disks, 0, 1, 2), vec![extra]].concat();
            assert_eq!(expect(disks, 3, &moves, ExtraMoves, "one move too many"), None);
        }
    }
}

#[test]
fn a_right_run_for_one_disk_rules_out_the_number_in_the_first_call() {
    assert_eq!(diagnosis(3, 3, &hanoi(2, 0, 1, 2)).unwrap().kind, WrongDiskCount);
    let mut options = crate::Options::default();
    options.setup.disks = vec![1, 3];
    let text = "n = 1\nA --> C\nn = 3\nA --> B\nA --> C\nB --> C\n";
    let found = crate::check(text, &options).unwrap().remove(1).diagnosis.unwrap();
    assert_eq!(found.kind, BaseCase);
    assert_eq!(found.program.unwrap().wrong[0].text, "n <= 2");
    assert!(found.alternatives.iter().all(|it| it.kind != WrongDiskCount));
}

#[test]
fn stopping_early() {
    for (disks, pegs) in [(4, 3), (7, 4), (60, 4), (40, 5)] {
        let routes = canonical(disks, pegs);
        expect(disks, pegs, &routes[..routes.len() / 2], StoppedEarly, "is right so far");
    }
    let scattered = between(&position(4, "ABC"), &position(4, "DDD"), Rules::Classic);
    assert_eq!(examine(&scattered, &[(2, 3)]).unwrap().kind, StoppedEarly);
}

#[test]
fn slow_methods_whichever_spare_they_prefer() {
    fn naive(n: u32, [from, a, b, to]: [u16; 4]) -> Vec<Route> {
        let Some(parked) = n.checked_sub(2) else { return vec![(from, to); n as usize] };
        let carry = vec![(from, a), (from, to), (a, to)];
        [naive(parked, [from, a, to, b]), carry, naive(parked, [b, a, from, to])].concat()
    }
    for n in 6..=9 {
        expect(n, 4, &naive(n, [0, 1, 2, 3]), NaiveSplit, "always parks");
    }
}

#[test]
fn a_beginning_must_be_long_enough() {
    let printed = recursion(6, [0, 1, 2], [[0, 2, 1], [1, 2, 0]]);
    let with_junk = |moves| [&printed[..30], &vec![(0, 0); moves]].concat();
    expect(6, 3, &printed[..20], SwappedArguments, "As far as they go");
    expect(6, 3, &with_junk(5), SwappedArguments, "The first 30 of the 35 moves fit");
    assert_eq!([diagnosis(6, 3, &with_junk(31)), diagnosis(6, 3, &printed[..4])], [None, None]);
}

#[test]
fn a_single_slip_is_no_bug_in_a_recursion() {
    for n in 3..=5 {
        let right = hanoi(n, 0, 1, 2);
        for (i, &(from, to)) in right.iter().enumerate() {
            let other = 3 - from - to;
            let detour = [(from, other), (other, to)];
            for slip in [&detour[..1], &detour, &[(to, from)], &[(0, 9)]] {
                let damaged = [&right[..i], slip, &right[i + 1..]].concat();
                let Some(found) = diagnosis(n, 3, &damaged) else { continue };
                // Among seven moves, one may be all that an edit changes.
                let caveat = format!("Only move {} differs from the solution", i + 1);
                assert!(n == 3 && found.message.starts_with(&caveat), "{damaged:?} {found:?}");
            }
        }
    }
}

#[test]
fn wandering_is_no_bug_in_a_recursion() {
    let (mut random, puzzle) = (Random(11), Puzzle::classic(5, 3).unwrap());
    let to_goal = distances(&puzzle);
    let walks = (0..200).map(|_| random.walk(&puzzle, &to_goal, 3)).filter(|walk| walk.len() > 12);
    for walk in walks {
        let found = check_moves(&puzzle, walk.into_iter().map(|(step, _)| step)).diagnosis;
        assert!(found.as_ref().is_none_or(|found| found.kind == StoppedEarly), "{found:?}");
    }
}

#[test]
fn one_move_over_and_over_is_called_that() {
    let program = expect(3, 3, &[(0, 2); 7], WrongPrint, "is the same: A to C. The moves");
    assert_eq!(program.unwrap().wrong[0].text, r#"from="A", to="C""#);
    for lines in [3, 9, 200] {
        assert_eq!(expect(3, 3, &vec![(0, 1); lines], WrongPrint, "same: A to B. Look"), None);
    }
}

#[test]
fn a_wrong_pair_in_the_iterative_method() {
    let mut position = Puzzle::classic(5, 3).unwrap().start().clone();
    let mut printed = Vec::new();
    for (one, other) in [(0, 2), (0, 1), (0, 2)].into_iter().cycle().take(31) {
        let is_legal = |&(from, to): &Route| position.play(Move::new(Peg(from), Peg(to))).is_ok();
        printed.extend([(one, other), (other, one)].into_iter().find(is_legal));
    }
    let wrong = diagnosis(5, 3, &printed).unwrap().program.unwrap().wrong;
    assert_eq!((&*wrong[0].text, &*wrong[0].fix), ("source, target", "spare, target"));
}

#[test]
fn frames_recursion_with_the_parking_peg_among_the_three() {
    fn frame(n: u32, [from, a, b, to]: [u16; 4]) -> Vec<Route> {
        let Some(&carried) = [1, 1, 2, 2, 2, 3, 3].get((n as usize).wrapping_sub(1)) else {
            return vec![];
        };
        let (park, back) = ([from, to, b, a], [a, from, b, to]);
        [frame(n - carried, park), hanoi(carried, from, a, to), frame(n - carried, back)].concat()
    }
    let words = "sends the call that carries the large disks";
    let wrong = expect(7, 4, &frame(7, [0, 1, 2, 3]), SwappedArguments, words).unwrap().wrong;
    assert_eq!(wrong[0].text, "from=source, to=target, via=spare");
    assert_eq!(wrong[0].fix, "from=source, to=target, via=other");
}
