//! Plants one fault in a solution.
//!
//! A checker that misses the fault should find nothing else to object to. So the moves still reach
//! the goal and, where that can be done, are no more than the solution's.

use super::mistake::Place;
use crate::findings::FaultKind::{self, *};
use crate::kernel::{Disk, Move, Peg, Referee, Rules};
use crate::setup::Stated;

/// How many places near the wanted one are tried. No first move can put a tower's disk on a smaller.
const PLACES_TRIED: usize = 16;

/// The solution with a fault, or else with extra moves. An unknown peg and the missing half of a
/// malformed move are both the peg after the last. Each of the solution's moves must name its disk.
pub fn plant(
    Stated { puzzle, names }: &Stated,
    solution: &[Move],
    fault: Option<FaultKind>,
    place: Place,
) -> Option<Vec<Move>> {
    let length = solution.len();
    let may_keep_length = fault == Some(LargerOnSmaller) && puzzle.rules() == Rules::Classic;
    let of_equal_length = match place {
        Place::Middle if may_keep_length => upside_down(solution),
        Place::Last if may_keep_length => smallest_disk_too_early(solution),
        _ => None,
    };
    if of_equal_length.is_some() {
        return of_equal_length;
    }
    // A line of numbers above a whole solution reads as the program's input, and not as a move.
    let could_be_input = names[0].starts_with(|c: char| c.is_ascii_digit())
        && matches!(fault, Some(EmptyPeg | SamePeg | MalformedMove));
    let places: Vec<_> = match place {
        Place::First if could_be_input => (1..=length).collect(),
        Place::First => (0..=length).collect(),
        Place::Middle => (length / 2..=length).collect(),
        Place::Last => (0..=length).rev().collect(),
    };
    places.into_iter().take(PLACES_TRIED).find_map(|at| {
        let (before, after) = solution.split_at(at);
        let mut referee = Referee::new(puzzle.clone());
        referee.play_while_legal(before);
        let rest = match fault {
            None => with_detour(&referee, after),
            Some(fault) => with_fault(&referee, fault, after),
        };
        Some([before, &rest?].concat())
    })
}

/// The `rest` of a solution from the referee's position, with a fault in its first move.
fn with_fault(referee: &Referee, fault: FaultKind, rest: &[Move]) -> Option<Vec<Move>> {
    let (position, mut moves) = (referee.position(), rest.to_vec());
    let unknown = Peg(position.pegs());
    let take_top = |from, to| Move { from, to, disk: position.stack(from).next().or(Disk::new(1)) };
    match (fault, rest.first()) {
        (WrongDisk, next) => {
            let number = next?.disk?.number();
            moves[0].disk = Disk::new(if number == 1 { 2 } else { number - 1 });
        }
        // The disk waits on the unknown peg until its next move.
        (UnknownPeg, Some(next)) => {
            moves[0].to = unknown;
            moves[1..].iter_mut().find(|later| later.disk == next.disk)?.from = unknown;
        }
        (UnknownPeg | MalformedMove, _) => {
            moves.insert(0, take_top(*position.placement().first()?, unknown));
        }
        _ => {
            let pegs = || (0..position.pegs()).map(Peg);
            let mut routes = pegs().flat_map(|from| pegs().map(move |to| take_top(from, to)));
            let made = routes.find(|&made| is_only_fault(referee, fault, made))?;
            // A checker that lets the disk move has to see it moved back.
            if matches!(fault, LargerOnSmaller | ForbiddenRoute) {
                moves.insert(0, Move { from: made.to, to: made.from, ..made });
            }
            moves.insert(0, made);
        }
    }
    Some(moves)
}

/// Whether the move breaks this rule and no other.
fn is_only_fault(referee: &Referee, fault: FaultKind, made: Move) -> bool {
    let (position, rules) = (referee.position(), referee.puzzle().rules());
    let is_allowed = rules.allows(made.from, made.to, position.pegs());
    let (top, below) = (position.stack(made.from).next(), position.stack(made.to).next());
    match fault {
        SamePeg => made.from == made.to && top.is_some(),
        EmptyPeg => is_allowed && top.is_none(),
        LargerOnSmaller => is_allowed && below.is_some() && top > below,
        _ => !is_allowed && top.is_some() && (below.is_none() || top < below),
    }
}

/// The `rest` of a solution from the referee's position, after as short a detour as is at hand.
fn with_detour(referee: &Referee, rest: &[Move]) -> Option<Vec<Move>> {
    let pegs = referee.puzzle().pegs();
    if let [next, later @ ..] = rest {
        let by_way_of = |peg| [Move { to: Peg(peg), ..*next }, Move { from: Peg(peg), ..*next }];
        let is_legal = |two: &[Move; 2]| referee.clone().play_while_legal(two) == 2;
        if let Some(two) = (0..pegs).map(by_way_of).find(is_legal) {
            return Some([&two, later].concat());
        }
    }
    let home = referee.position().placement().first()?.0;
    let stops: Vec<_> = match referee.puzzle().rules() {
        Rules::Cyclic => (home..=home + pegs).map(|peg| peg % pegs).collect(),
        _ => vec![home, home.abs_diff(1), home],
    };
    let hop = |two: &[u16]| Move { from: Peg(two[0]), to: Peg(two[1]), disk: Disk::new(1) };
    Some(stops.windows(2).map(hop).chain(rest.iter().copied()).collect())
}

/// Finds the seven moves of three disks nearest the middle, and instead stacks those upside down on
/// the way, again in seven moves.
fn upside_down(solution: &[Move]) -> Option<Vec<Move>> {
    let moves_three_disks = |&at: &usize| {
        let seven = &solution[at..at + 7];
        let (a, b, c) = (seven[0].from, seven[1].to, seven[0].to);
        let routes = [(a, c), (a, b), (c, b), (a, c), (b, a), (b, c), (a, c)];
        seven.iter().map(|made| (made.from, made.to)).eq(routes)
    };
    let starts = (0..solution.len().saturating_sub(6)).filter(moves_three_disks);
    let at = starts.min_by_key(|at| at.abs_diff(solution.len() / 2))?;
    let [small, medium, _, large, ..] = solution[at..] else { return None };
    let (a, b, c) = (small.from, medium.to, small.to);
    let on_the_way = [(small, a, b), (medium, a, b), (large, a, b)];
    let onward = [(large, b, c), (medium, b, a), (medium, a, c), (small, b, c)];
    let instead =
        on_the_way.into_iter().chain(onward).map(|(it, from, to)| Move { from, to, ..it });
    Some([&solution[..at], &Vec::from_iter(instead), &solution[at + 7..]].concat())
}

/// Swaps the last two moves, so that the very last covers a smaller disk on the goal's peg.
fn smallest_disk_too_early(solution: &[Move]) -> Option<Vec<Move>> {
    let [earlier @ .., larger, smallest] = solution else { return None };
    let covers = larger.to == smallest.to && larger.from != smallest.from;
    covers.then(|| [earlier, &[*smallest, *larger]].concat())
}
