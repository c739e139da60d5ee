//! How far a position is from the goal.

use num_bigint::BigUint;

use super::three_pegs::Path;
use super::trip::Trip;
use super::{Basis, Budget, Call, Minimum, formula_minimum, search};
use crate::{Move, Peg, Position, Puzzle, Referee};

/// The fewest moves from `position` to the puzzle's goal, or `None` if that cannot be known exactly
/// within the budget.
pub fn distance(puzzle: &Puzzle, position: &Position, budget: Budget) -> Option<BigUint> {
    if (position.disks(), position.pegs()) != (puzzle.disks(), puzzle.pegs()) {
        return None;
    }
    let trip = Trip::new(puzzle, position);
    Minimum::by_formula(&trip)
        .and_then(Minimum::exact)
        .or_else(|| along_the_canonical_solution(puzzle, position))
        .or_else(|| search::length(&trip, budget).map(BigUint::from))
}

/// What is left of a shortest solution is shortest too, at any size.
fn along_the_canonical_solution(puzzle: &Puzzle, position: &Position) -> Option<BigUint> {
    let call = Call::solving(puzzle)?;
    let is_shortest = Basis::of_tower(call.height() as usize, puzzle.pegs()) == Basis::Proven;
    let (placement, settled) = (position.placement(), call.height() as usize..);
    let is_undisturbed = placement[settled.clone()] == puzzle.start().placement()[settled];
    if is_shortest && is_undisturbed { call.moves_left_at(&placement) } else { None }
}

/// The distance to the goal at the start and after each move, up to the first illegal one. An entry
/// is `None` where the distance is unknown or astronomical.
pub fn distances_along(puzzle: &Puzzle, moves: &[Move], budget: Budget) -> Vec<Option<u64>> {
    let mut referee = Referee::new(puzzle.clone());
    let played = |&step: &Move| Some((referee.play(step).ok()?.number() as usize - 1, step.to));
    let steps: Vec<(usize, Peg)> = moves.iter().map_while(played).collect();
    if let Some(solved) = referee.solved()
        && formula_minimum(puzzle).and_then(Minimum::exact) == Some(solved.moves().into())
    {
        return (0..=solved.moves()).rev().map(Some).collect();
    }

    let mut trip = Trip::whole(puzzle, puzzle.start());
    trip.settle_above(steps.iter().map(|&(disk, _)| disk + 1).max().unwrap_or(0));
    let walk = |visit: &mut dyn FnMut(&[Peg])| {
        let mut placement = trip.start.clone();
        visit(&placement);
        for &(disk, to) in &steps {
            placement[disk] = to;
            visit(&placement);
        }
    };
    let known = if trip.pegs == 3 {
        on_three_pegs(&trip, walk)
    } else if search::is_hopeless(&trip, budget) {
        None
    } else {
        search::distances(&trip, budget, walk)
    };
    known.unwrap_or_else(|| vec![None; steps.len() + 1])
}

fn on_three_pegs(
    trip: &Trip,
    walk: impl FnOnce(&mut dyn FnMut(&[Peg])),
) -> Option<Vec<Option<u64>>> {
    let goals = trip.goals();
    let measure = |placement: &[Peg]| {
        let paths = goals.iter().flat_map(|goal| Path::candidates(trip.rules, placement, goal));
        paths.filter_map(Path::few_moves).min()?.try_into().ok()
    };
    // No list of moves is long enough to bring an astronomical distance within reach.
    measure(&trip.start)?;
    let mut distances = Vec::new();
    walk(&mut |placement| distances.push(measure(placement)));
    Some(distances)
}
