//! A plainly written breadth-first search, for tests to compare against.

#![expect(clippy::disallowed_types, reason = "no report comes from here")]

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::{Goal, Move, Peg, Position, Puzzle, Rules};

pub const ALL_RULES: [Rules; 3] = [Rules::Classic, Rules::Adjacent, Rules::Cyclic];

/// The position written as each disk's peg, smallest first: `AAB`.
pub fn position(pegs: u16, letters: &str) -> Position {
    let placement: Vec<_> = letters.bytes().map(|letter| Peg((letter - b'A').into())).collect();
    Position::new(pegs, &placement).unwrap()
}

pub fn between(start: &Position, goal: &Position, rules: Rules) -> Puzzle {
    Puzzle::new(start.clone(), Goal::Position(goal.clone()), rules).unwrap()
}

pub fn all_positions(disks: u32, pegs: u16) -> Vec<Position> {
    let base = u32::from(pegs);
    let placement = |code: u32| (0..disks).map(move |i| Peg((code / base.pow(i) % base) as u16));
    (0..base.pow(disks))
        .map(|code| Position::new(pegs, &placement(code).collect::<Vec<_>>()).unwrap())
        .collect()
}

/// Every move that the position itself allows, whatever the rules, and where it leads.
fn neighbours(position: &Position) -> Vec<(Move, Position)> {
    let pegs = || (0..position.pegs()).map(Peg);
    let sources = pegs().filter(|&peg| position.stack(peg).next().is_some());
    let routes = sources.flat_map(|from| pegs().map(move |to| Move::new(from, to)));
    let after = |step| {
        let mut after = position.clone();
        after.play(step).ok().map(|_| (step, after))
    };
    routes.filter_map(after).collect()
}

pub fn legal_moves(position: &Position, rules: Rules) -> Vec<(Move, Position)> {
    let mut moves = neighbours(position);
    moves.retain(|(step, _)| rules.allows(step.from, step.to, position.pegs()));
    moves
}

/// Every position's distance to the puzzle's goal.
pub fn distances(puzzle: &Puzzle) -> HashMap<Position, u64> {
    let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
    let mut queue: VecDeque<_> = match puzzle.goal() {
        Goal::Position(goal) => [goal.clone()].into(),
        Goal::AnyOtherTower => (0..pegs)
            .map(|peg| Position::tower(disks, pegs, Peg(peg)).unwrap())
            .filter(|tower| disks == 0 || tower != puzzle.start())
            .collect(),
    };
    let mut found: HashMap<_, _> = queue.iter().map(|goal| (goal.clone(), 0)).collect();
    while let Some(position) = queue.pop_front() {
        for (undo, before) in neighbours(&position) {
            if puzzle.rules().allows(undo.to, undo.from, pegs) && !found.contains_key(&before) {
                found.insert(before.clone(), found[&position] + 1);
                queue.push_back(before);
            }
        }
    }
    found
}

/// A seeded source of choices.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }

    pub fn position(&mut self, disks: u32, pegs: u16) -> Position {
        let placement: Vec<_> = (0..disks).map(|_| Peg(self.below(pegs.into()) as u16)).collect();
        Position::new(pegs, &placement).unwrap()
    }

    /// Legal moves from the start, which head for the goal but for one in `slip` on average.
    pub fn walk(
        &mut self,
        puzzle: &Puzzle,
        distances: &HashMap<Position, u64>,
        slip: usize,
    ) -> Vec<(Move, Position)> {
        let mut position = puzzle.start().clone();
        let length = self.below(distances[&position] as usize * 3 / 2 + 3);
        let step = |_| {
            let mut moves = legal_moves(&position, puzzle.rules());
            if distances[&position] > 0 && self.below(slip) > 0 {
                moves.retain(|(_, after)| distances[after] < distances[&position]);
            }
            let chosen = moves.swap_remove(self.below(moves.len()));
            position = chosen.1.clone();
            chosen
        };
        (0..length).map(step).collect()
    }

    /// Puzzles of every kind on one board: towers and scattered disks, at either end.
    pub fn puzzles(&mut self, disks: u32, pegs: u16, rules: Rules) -> Vec<Puzzle> {
        let source = self.below(pegs.into()) as u16;
        let target = (source + 1 + self.below(usize::from(pegs) - 1) as u16) % pegs;
        let tower = |peg| Position::tower(disks, pegs, Peg(peg)).unwrap();
        let mut puzzles = Vec::new();
        for start in [tower(source), self.position(disks, pegs)] {
            let goals = [tower(target), self.position(disks, pegs)].map(Goal::Position);
            let goals = goals.into_iter().chain([Goal::AnyOtherTower]);
            puzzles.extend(goals.map(|goal| Puzzle::new(start.clone(), goal, rules).unwrap()));
        }
        puzzles
    }
}
