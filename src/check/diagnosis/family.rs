//! The faulty solvers: the right program for an assignment, with one setting changed at a time.

use num_bigint::BigUint;

use super::textbook::{ALL_ARGUMENTS, Arguments, Base, Print, RIGHT_CALLS, Textbook};
use super::{DiagnosisKind as Kind, Mistake, Symptoms};
use crate::solve::{Call, Strategy};
use crate::{Goal, Move, Peg, Position, Puzzle, Rules};

/// When any tower will do, how many goal pegs are tried, from the last.
const GOALS_TRIED: usize = 4;
/// How many disks too many a program is suspected of moving.
const MOST_EXTRA_DISKS: u32 = 64;

/// The textbook exercise: a tower to be moved under the classic rules.
pub(super) struct Assignment {
    disks: u32,
    pegs: u16,
    source: Peg,
    target: Peg,
    /// Whether no other target would do.
    is_exact: bool,
}

/// A program with one fault.
pub(super) struct Suspect {
    program: Program,
    pub(super) mistake: Mistake,
}

enum Program {
    /// Makes legal moves, towards the wrong end or by a slow method.
    Sound(Call),
    DestinationFirst(Call),
    Textbook(Textbook),
}

impl Suspect {
    fn new(program: Program, kind: Kind, habit: impl Into<String>, advice: &'static str) -> Self {
        Self { program, mistake: Mistake { kind, habit: habit.into(), advice } }
    }

    pub(super) fn moves(&self) -> Box<dyn Iterator<Item = Move>> {
        let turned = |step: Move| Move { from: step.to, to: step.from, ..step };
        match &self.program {
            Program::Sound(call) => Box::new(call.clone().into_iter()),
            Program::DestinationFirst(call) => Box::new(call.clone().into_iter().map(turned)),
            Program::Textbook(textbook) => Box::new(textbook.moves()),
        }
    }

    pub(super) fn length(&self) -> BigUint {
        match &self.program {
            Program::Sound(call) | Program::DestinationFirst(call) => call.moves(),
            Program::Textbook(textbook) => textbook.length(),
        }
    }

    /// Where the program leaves the disks, if all its moves are legal.
    pub(super) fn end(&self, puzzle: &Puzzle) -> Option<Position> {
        let Program::Sound(call) = &self.program else { return None };
        let mut placement = puzzle.start().placement();
        placement.get_mut(..call.height() as usize)?.fill(call.target());
        Position::new(puzzle.pegs(), &placement).ok()
    }
}

impl Assignment {
    /// One for each tower that would solve the puzzle; none if it is not the textbook exercise.
    pub(super) fn all(puzzle: &Puzzle) -> Vec<Self> {
        let (disks, pegs) = (puzzle.disks(), puzzle.pegs());
        let source = puzzle.start().tower_peg().filter(|_| puzzle.rules() == Rules::Classic);
        let Some(source) = source else { return Vec::new() };
        let (targets, is_exact) = match puzzle.goal() {
            Goal::Position(goal) => (Vec::from_iter(goal.tower_peg()), true),
            Goal::AnyOtherTower => ((0..pegs).rev().map(Peg).collect(), false),
        };
        let targets = targets.into_iter().filter(|&target| target != source).take(GOALS_TRIED);
        targets.map(|target| Self { disks, pegs, source, target, is_exact }).collect()
    }

    pub(super) fn solution(&self) -> Call {
        self.with_disks(self.disks)
    }

    fn with_disks(&self, disks: u32) -> Call {
        Call::tower(disks, self.pegs, self.source, self.target)
    }

    pub(super) fn suspects(&self, symptoms: &Symptoms<'_>) -> Vec<Suspect> {
        let mut suspects = self.miscounts(symptoms);
        suspects.push(Suspect::new(
            Program::DestinationFirst(self.solution()),
            Kind::ReversedMoves,
            "prints each move's destination before its source",
            "Check the order of the two pegs in the print statement.",
        ));
        match *self.solution().spares() {
            [spare] => suspects.extend(self.textbook_slips(spare, symptoms)),
            _ => suspects.extend(self.slow_methods(symptoms)),
        }
        suspects
    }

    /// One disk more or fewer, and whatever number the transcript's length suggests.
    fn miscounts(&self, symptoms: &Symptoms<'_>) -> Vec<Suspect> {
        let mut counts = vec![self.disks - 1, self.disks + 1];
        if let Some(claimed) = symptoms.claimed.map(BigUint::from) {
            let all: Vec<_> = (1..=self.disks + MOST_EXTRA_DISKS).collect();
            let fitting = all.binary_search_by(|&n| self.with_disks(n).moves().cmp(&claimed));
            counts.extend(fitting.map(|index| all[index]));
        }
        let suspect = |disks| {
            let noun = if disks == 1 { "disk" } else { "disks" };
            Suspect::new(
                Program::Sound(self.with_disks(disks)),
                Kind::WrongDiskCount,
                format!("solves the puzzle for {disks} {noun} instead of {}", self.disks),
                "Check the number given to the first call, and where the recursion stops.",
            )
        };
        counts.into_iter().filter(|&disks| disks != 0 && disks != self.disks).map(suspect).collect()
    }

    fn slow_methods(&self, symptoms: &Symptoms<'_>) -> Vec<Suspect> {
        let right = self.solution();
        let naive = Suspect::new(
            Program::Sound(right.clone().under(Strategy::Naive, Rules::Classic)),
            Kind::NaiveSplit,
            format!("always parks all but the {} largest disks", self.pegs - 2),
            "The best number to park depends on the tower: try every split, as Frame–Stewart does.",
        );
        let mut is_used = vec![false; self.pegs.into()];
        for step in symptoms.opening.iter().filter(|step| step.to.0 < self.pegs) {
            is_used[step.to.index()] = true;
        }
        let (used, unused): (Vec<Peg>, Vec<Peg>) =
            right.spares().iter().partition(|peg| is_used[peg.index()]);
        let fewer_pegs = unused.first().filter(|_| !used.is_empty()).map(|&first| {
            let more = if unused.len() > 1 { ", among others" } else { "" };
            Suspect::new(
                Program::Sound(Call::new(0, self.disks, self.source, used, self.target)),
                Kind::UnusedPeg,
                format!("never uses peg {}{more}", symptoms.name(first)),
                "Every spare peg shortens the solution: check that the recursion is given them all.",
            )
        });
        let is_slower = |suspect: &Suspect| suspect.length() > right.moves();
        fewer_pegs.into_iter().chain([naive]).filter(is_slower).collect()
    }

    fn textbook_slips(&self, spare: Peg, symptoms: &Symptoms<'_>) -> Vec<Suspect> {
        let right = Textbook::new(self.disks, [self.source, spare, self.target]);
        let mut suspects = Vec::new();
        let mut suspect = |textbook, mistake| {
            suspects.push(Suspect { program: Program::Textbook(textbook), mistake });
        };
        for pegs in ALL_ARGUMENTS.map(|roles| roles.map(|role| right.pegs[role])) {
            let [source, _, target] = pegs;
            if source != self.source {
                let [source, wanted] = [source, self.source].map(|peg| symptoms.name(peg));
                let habit = format!("starts from peg {source} instead of {wanted}");
                let advice = "Check the order of the pegs in the first call.";
                let kind = Kind::SwappedArguments;
                suspect(Textbook { pegs, ..right }, Mistake { kind, habit, advice });
            } else if target != self.target && self.is_exact {
                suspect(Textbook { pegs, ..right }, wrong_target(symptoms, target, self.target));
            }
        }
        let orderings = ALL_ARGUMENTS.map(|first| ALL_ARGUMENTS.map(|second| [first, second]));
        for calls in orderings.into_iter().flatten().filter(|&calls| calls != RIGHT_CALLS) {
            suspect(Textbook { calls, ..right }, swapped_arguments(calls));
        }
        for (print, place) in [(Print::First, "before"), (Print::Last, "after")] {
            let habit = format!("prints its move {place} both recursive calls");
            let advice = "The print belongs between the two calls.";
            let kind = Kind::MisplacedPrint;
            suspect(Textbook { print, ..right }, Mistake { kind, habit, advice });
        }
        for (base, habit) in [
            (Base::PrintsAtZero, "prints a move in a base case of 0 disks"),
            (Base::SilentAtOne, "prints nothing in a base case of 1 disk"),
            (Base::FallsThrough, "prints in a base case of 1 disk and then does not return"),
        ] {
            let advice = "A base case either returns at 0 disks, or prints and returns at 1.";
            let (kind, habit) = (Kind::BaseCase, habit.to_owned());
            suspect(Textbook { base, ..right }, Mistake { kind, habit, advice });
        }
        suspects
    }
}

pub(super) fn wrong_target(symptoms: &Symptoms<'_>, reached: Peg, wanted: Peg) -> Mistake {
    let [reached, wanted] = [reached, wanted].map(|peg| symptoms.name(peg));
    Mistake {
        kind: Kind::WrongTarget,
        habit: format!("moves the tower to peg {reached} instead of {wanted}"),
        advice: "Check which peg the first call is given as the target, and which as a spare.",
    }
}

fn swapped_arguments(calls: [Arguments; 2]) -> Mistake {
    let route = |[from, _, to]: Arguments| {
        let [from, to] = [from, to].map(|role| ["source", "spare", "target"][role]);
        format!("from {from} to {to}")
    };
    let slips: Vec<_> = (["first", "second"].into_iter().zip(calls).zip(RIGHT_CALLS))
        .filter(|((_, call), right)| call != right)
        .map(|((which, call), right)| {
            format!("its {which} recursive call {} instead of {}", route(call), route(right))
        })
        .collect();
    Mistake {
        kind: Kind::SwappedArguments,
        habit: format!("sends {}", slips.join(", and ")),
        advice: "Check the order of the peg arguments.",
    }
}
