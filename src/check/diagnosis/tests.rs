use super::DiagnosisKind::*;
use super::*;
use crate::solve::reference::{Dice, between, distances, position};
use crate::solve::{Budget, Solution, Strategy};
use crate::{Disk, Move, Peg, Puzzle, Rules, check_moves};

type Route = (u16, u16);

fn examine(puzzle: &Puzzle, moves: &[Move]) -> Option<Diagnosis> {
    check_moves(puzzle, moves.iter().copied()).diagnosis
}

fn moves(routes: &[Route]) -> Vec<Move> {
    routes.iter().map(|&(from, to)| Move::new(Peg(from), Peg(to))).collect()
}

fn diagnosis(disks: u32, pegs: u16, routes: &[Route]) -> Option<Diagnosis> {
    examine(&Puzzle::classic(disks, pegs).unwrap(), &moves(routes))
}

fn kind(disks: u32, pegs: u16, routes: &[Route]) -> Option<DiagnosisKind> {
    diagnosis(disks, pegs, routes).map(|diagnosis| diagnosis.kind)
}

fn hanoi(n: u32, from: u16, via: u16, to: u16) -> Vec<Route> {
    match n {
        0 => vec![],
        _ => [hanoi(n - 1, from, to, via), vec![(from, to)], hanoi(n - 1, via, from, to)].concat(),
    }
}

fn with_calls(n: u32, pegs: [u16; 3], calls: [[usize; 3]; 2]) -> Vec<Route> {
    if n == 0 {
        return vec![];
    }
    let [first, second] = calls.map(|call| with_calls(n - 1, call.map(|i| pegs[i]), calls));
    [first, vec![(pegs[0], pegs[2])], second].concat()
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
            let printed = with_calls(n, [0, 1, 2], calls);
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
fn the_message_names_the_call() {
    let printed = with_calls(4, [0, 1, 2], [[0, 2, 1], [0, 1, 2]]);
    assert_eq!(
        diagnosis(4, 3, &printed).unwrap().message,
        "The moves fit a program that sends its second recursive call from source to target \
         instead of from spare to target. Check the order of the pegs in that call."
    );
}

#[test]
fn a_misplaced_print() {
    fn printed(n: u32, [from, via, to]: [u16; 3], place: usize) -> Vec<Route> {
        if n == 0 {
            return vec![];
        }
        let mut body =
            [[from, to, via], [via, from, to]].map(|p| printed(n - 1, p, place)).to_vec();
        body.insert(place, vec![(from, to)]);
        body.concat()
    }
    for (place, word) in [(0, "before both"), (2, "after both")] {
        let found = diagnosis(4, 3, &printed(4, [0, 1, 2], place)).unwrap();
        assert!(found.kind == MisplacedPrint && found.message.contains(word), "{found:?}");
    }
}

#[test]
fn base_case_slips() {
    fn falls_through(n: u32, from: u16, via: u16, to: u16) -> Vec<Route> {
        if n == 1 {
            return vec![(from, to); 2];
        }
        let (first, second) =
            (falls_through(n - 1, from, to, via), falls_through(n - 1, via, from, to));
        [first, vec![(from, to)], second].concat()
    }
    assert_eq!(kind(4, 3, &falls_through(4, 0, 1, 2)), Some(BaseCase));
    for printed in [3, 5] {
        let found = diagnosis(4, 3, &hanoi(printed, 0, 1, 2)).unwrap();
        assert_eq!(found.kind, WrongDiskCount);
        assert!(found.alternatives.iter().any(|it| it.kind == BaseCase), "{found:?}");
    }
    // Disk numbers that start at 2 tell a silent base case from a smaller puzzle.
    let numbered = moves(&hanoi(2, 0, 1, 2)).into_iter().zip([2, 3, 2]);
    let numbered: Vec<_> =
        numbered.map(|(step, n)| step.with_disk(Disk::new(n).unwrap())).collect();
    assert_eq!(examine(&Puzzle::classic(3, 3).unwrap(), &numbered).unwrap().kind, BaseCase);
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
fn right_pegs_with_wrong_disks_are_a_wrong_print() {
    let numbered = moves(&canonical(4, 4)).into_iter().zip([1, 2, 1, 1, 2, 1, 1, 2, 1]);
    let numbered = Vec::from_iter(numbered.map(|(step, n)| step.with_disk(Disk::new(n).unwrap())));
    assert_eq!(examine(&Puzzle::classic(4, 4).unwrap(), &numbered).unwrap().kind, WrongPrint);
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
    assert_eq!(examine(&scattered, &moves(&[(2, 3)])).unwrap().kind, StoppedEarly);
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
    let found = diagnosis(5, 4, &hanoi(5, 0, 2, 3)).unwrap();
    assert!(found.kind == UnusedPeg && found.message.contains("peg B."), "{found:?}");
}

#[test]
fn a_beginning_must_be_long_enough() {
    let printed = with_calls(6, [0, 1, 2], [[0, 2, 1], [1, 2, 0]]);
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
            for slip in [
                vec![(from, other)],
                vec![(to, from)],
                vec![(from, other), (other, to)],
                vec![(0, 9)],
            ] {
                let damaged = [&right[..i], &slip, &right[i + 1..]].concat();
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
        let steps: Vec<_> = walk.into_iter().map(|(step, _)| step).collect();
        let found = examine(&puzzle, &steps);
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
    let printed = with_calls(4, [0, 2, 1], [[0, 2, 1], [1, 2, 0]]);
    let found = diagnosis(4, 3, &printed).unwrap();
    assert!(found.message.contains("that aims for peg B and sends its second"), "{found:?}");
    assert_eq!(
        found.program.unwrap().lines.last().unwrap(),
        r#"hanoi(4, from="A", to="B", via="C")"#
    );
}

#[test]
fn a_call_that_is_no_smaller_is_found_from_what_came_before_the_crash() {
    let printed: Vec<_> = [(0, 2), (1, 2)].into_iter().cycle().take(990).collect();
    let found = diagnosis(3, 3, &printed).unwrap();
    assert_eq!(found.kind, WrongCallSize);
    assert!(found.message.contains("second recursive call the size n instead of n - 1"));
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
    assert_eq!(
        (&*wrong[0].text, &*wrong[0].fix),
        ("from=source, to=target, via=spare", "from=source, to=target, via=other")
    );
}
