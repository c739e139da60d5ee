use super::DiagnosisKind::*;
use super::*;
use crate::solve::reference::{Dice, between, distances, position};
use crate::solve::{Budget, Solution, Strategy};
use crate::{Disk, Move, Peg, Puzzle, Rules, check_moves};

type Route = (u16, u16);

fn examine(puzzle: &Puzzle, routes: &[Route]) -> Option<Diagnosis> {
    check_moves(puzzle, routes.iter().map(|&(from, to)| Move::new(Peg(from), Peg(to)))).diagnosis
}

fn diagnosis(disks: u32, pegs: u16, routes: &[Route]) -> Option<Diagnosis> {
    examine(&Puzzle::classic(disks, pegs).unwrap(), routes)
}

fn kind(disks: u32, pegs: u16, routes: &[Route]) -> Option<DiagnosisKind> {
    diagnosis(disks, pegs, routes).map(|diagnosis| diagnosis.kind)
}

/// The right arguments for the two recursive calls, as places among `[from, via, to]`.
const CALLS: [[usize; 3]; 2] = [[0, 2, 1], [1, 0, 2]];

/// What the recursion prints, with these calls and with its print after so many of them.
fn recursion(n: u32, pegs: [u16; 3], calls: [[usize; 3]; 2], print: usize) -> Vec<Route> {
    let Some(smaller) = n.checked_sub(1) else { return vec![] };
    let mut body =
        calls.map(|call| recursion(smaller, call.map(|i| pegs[i]), calls, print)).to_vec();
    body.insert(print, vec![(pegs[0], pegs[2])]);
    body.concat()
}

fn hanoi(n: u32, from: u16, via: u16, to: u16) -> Vec<Route> {
    recursion(n, [from, via, to], CALLS, 1)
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
            let printed = recursion(n, [0, 1, 2], calls, 1);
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
fn the_message_says_what_the_program_does() {
    let second_call = "The moves fit a program that sends its second recursive call from source to \
        target instead of from spare to target. Check the order of the pegs in that call.";
    let stuck = Vec::from_iter([(0, 2), (1, 2)].into_iter().cycle().take(990));
    for ((disks, pegs), printed, kind, words) in [
        ((4, 3), recursion(4, [0, 1, 2], [CALLS[0], [0, 1, 2]], 1), SwappedArguments, second_call),
        ((4, 3), recursion(4, [0, 1, 2], CALLS, 0), MisplacedPrint, "before both"),
        ((4, 3), recursion(4, [0, 1, 2], CALLS, 2), MisplacedPrint, "after both"),
        ((5, 4), hanoi(5, 0, 2, 3), UnusedPeg, "peg B."),
        // All that a call that is no smaller prints before the crash.
        ((3, 3), stuck, WrongCallSize, "second recursive call the size n instead of n - 1"),
    ] {
        let found = diagnosis(disks, pegs, &printed).unwrap();
        assert!(found.kind == kind && found.message.contains(words), "{found:?}");
    }
}

#[test]
fn base_case_slips() {
    // Without its `return`, the base case prints the smallest disk's move twice.
    let moves = hanoi(4, 0, 1, 2).into_iter().zip([2, 1].into_iter().cycle());
    let doubled = Vec::from_iter(moves.flat_map(|(route, times)| vec![route; times]));
    assert_eq!(kind(4, 3, &doubled), Some(BaseCase));
    for printed in [3, 5] {
        let found = diagnosis(4, 3, &hanoi(printed, 0, 1, 2)).unwrap();
        assert_eq!(found.kind, WrongDiskCount);
        assert!(found.alternatives.iter().any(|it| it.kind == BaseCase), "{found:?}");
    }
}

#[test]
fn disk_numbers_tell_more_than_routes() {
    let kind = |disks, pegs, routes: Vec<Route>, numbers: &[u32]| {
        let step = |((from, to), &n)| Move { from: Peg(from), to: Peg(to), disk: Disk::new(n) };
        let moves = routes.into_iter().zip(numbers).map(step);
        check_moves(&Puzzle::classic(disks, pegs).unwrap(), moves).diagnosis.unwrap().kind
    };
    // Numbers that start at 2 tell a silent base case from a smaller puzzle.
    assert_eq!(kind(3, 3, hanoi(2, 0, 1, 2), &[2, 3, 2]), BaseCase);
    assert_eq!(kind(4, 4, canonical(4, 4), &[1, 2, 1, 1, 2, 1, 1, 2, 1]), WrongPrint);
}

#[test]
fn the_wrong_job_done_well() {
    assert_eq!(kind(1, 3, &[(0, 1)]), Some(WrongTarget));
    assert_eq!(kind(4, 3, &hanoi(4, 0, 2, 1)), Some(WrongTarget));
    assert_eq!(kind(3, 4, &hanoi(3, 0, 1, 2)), Some(WrongTarget));
    assert_eq!(kind(4, 3, &hanoi(8, 0, 1, 2)), Some(WrongDiskCount));
    assert_eq!(kind(9, 4, &canonical(7, 4)), Some(WrongDiskCount));
    assert_eq!(kind(4, 3, &hanoi(4, 2, 1, 0)), Some(SwappedArguments));
    for pegs in 3..=5 {
        let turned: Vec<_> = canonical(6, pegs).iter().map(|&(from, to)| (to, from)).collect();
        assert_eq!(kind(6, pegs, &turned), Some(ReversedMoves));
    }
}

#[test]
fn one_move_after_a_perfect_solution_is_called_that() {
    for disks in 1..=4 {
        for extra in [(2, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
            let found =
                diagnosis(disks, 3, &[hanoi(disks, 0, 1, 2), vec![extra]].concat()).unwrap();
            assert_eq!((found.kind, found.program), (ExtraMoves, None));
        }
    }
}

#[test]
fn a_right_run_for_one_disk_rules_out_the_number_in_the_first_call() {
    let diagnosis = |text: &str, sizes: &str| {
        let mut options = crate::Options::default();
        options.set(crate::OptionName::Disks, sizes).unwrap();
        crate::check(text, &options).unwrap().pop().unwrap().diagnosis.unwrap()
    };
    let short = "n = 3\nA --> B\nA --> C\nB --> C\n";
    assert_eq!(diagnosis(short, "3").kind, WrongDiskCount);
    let found = diagnosis(&format!("n = 1\nA --> C\n{short}"), "1,3");
    assert_eq!(found.kind, BaseCase);
    assert_eq!(found.program.unwrap().wrong[0].text, "n <= 2");
    assert!(found.alternatives.iter().all(|it| it.kind != WrongDiskCount));
}

#[test]
fn stopping_early() {
    assert_eq!(kind(4, 3, &hanoi(4, 0, 1, 2)[..11]), Some(StoppedEarly));
    assert_eq!(kind(4, 3, &hanoi(4, 0, 1, 2)[..7]), Some(StoppedEarly));
    for (disks, pegs) in [(7, 4), (60, 4), (40, 5)] {
        let routes = canonical(disks, pegs);
        assert_eq!(kind(disks, pegs, &routes[..routes.len() / 2]), Some(StoppedEarly));
    }
    let scattered = between(&position(4, "ABC"), &position(4, "DDD"), Rules::Classic);
    assert_eq!(examine(&scattered, &[(2, 3)]).unwrap().kind, StoppedEarly);
}

#[test]
fn slow_methods_whichever_spare_they_prefer() {
    fn naive(n: u32, [from, a, b, to]: [u16; 4]) -> Vec<Route> {
        match n {
            0 | 1 => vec![(from, to); n as usize],
            _ => {
                let carry = vec![(from, a), (from, to), (a, to)];
                [naive(n - 2, [from, a, to, b]), carry, naive(n - 2, [b, a, from, to])].concat()
            }
        }
    }
    for n in 6..=9 {
        assert_eq!(kind(n, 4, &naive(n, [0, 1, 2, 3])), Some(NaiveSplit));
    }
}

#[test]
fn a_beginning_must_be_long_enough() {
    let printed = recursion(6, [0, 1, 2], [[0, 2, 1], [1, 2, 0]], 1);
    let found = diagnosis(6, 3, &printed[..20]).unwrap();
    assert!(found.kind == SwappedArguments && found.message.starts_with("As far as they go"));
    let found = diagnosis(6, 3, &[&printed[..30], &[(0, 0); 5]].concat()).unwrap();
    assert!(found.message.starts_with("The first 30 of the 35 moves fit"), "{found:?}");
    assert_eq!(kind(6, 3, &[&printed[..30], &[(0, 0); 31]].concat()), None);
    assert_eq!(kind(6, 3, &printed[..4]), None);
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
    let (mut dice, puzzle) = (Dice(11), Puzzle::classic(5, 3).unwrap());
    let to_goal = distances(&puzzle);
    let walks = (0..200).map(|_| dice.walk(&puzzle, &to_goal, 3)).filter(|walk| walk.len() > 12);
    for walk in walks {
        let found = check_moves(&puzzle, walk.into_iter().map(|(step, _)| step)).diagnosis;
        assert!(found.as_ref().is_none_or(|found| found.kind == StoppedEarly), "{found:?}");
    }
}

#[test]
fn one_move_over_and_over_is_called_that() {
    let found = diagnosis(3, 3, &[(0, 2); 7]).unwrap();
    assert!(found.message.starts_with("Every line is the same: A to C. The moves"), "{found:?}");
    assert_eq!(found.kind, WrongPrint);
    assert_eq!(found.program.unwrap().wrong[0].text, r#"from="A", to="C""#);
    for lines in [3, 9, 200] {
        let found = diagnosis(3, 3, &vec![(0, 1); lines]).unwrap();
        assert!(found.message.starts_with("Every line is the same: A to B. Look"), "{found:?}");
        assert_eq!(found.program, None);
    }
}

#[test]
fn a_bug_is_found_in_a_program_that_aims_for_another_peg() {
    let printed = recursion(4, [0, 2, 1], [[0, 2, 1], [1, 2, 0]], 1);
    let found = diagnosis(4, 3, &printed).unwrap();
    assert!(found.message.contains("that aims for peg B and sends its second"), "{found:?}");
    let first_call = found.program.unwrap().lines.pop().unwrap();
    assert_eq!(first_call, r#"hanoi(4, from="A", to="B", via="C")"#);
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
    let found = diagnosis(7, 4, &frame(7, [0, 1, 2, 3])).unwrap();
    assert!(found.message.contains("sends the call that carries the large disks"), "{found:?}");
    let wrong = found.program.unwrap().wrong;
    assert_eq!(wrong[0].text, "from=source, to=target, via=spare");
    assert_eq!(wrong[0].fix, "from=source, to=target, via=other");
}
