//! An edit in words. One mistake gets the same words in every program that it can be made in.

use super::language::Statement::{
    Call, EachStep, If, MoveBetween, Nothing, Park, Print, Return, Swap,
};
use super::language::{
    Arguments, Condition, Function, Line, Operand, Parameter, Program, Split, block_start,
    block_under,
};
use super::listing::spell;
use crate::check::diagnosis::DiagnosisKind as Kind;
use crate::check::diagnosis::mistake::{Likelihood, Mistake};

const CHECK_ARGUMENTS: &str = "Check the order of the pegs in that call.";
const CHECK_PRINT: &str =
    "The print must show the disk, the source and the target of its own call.";
const CHECK_SWAP: &str = "For an even number of disks, the spare and the target change roles.";
const CHECK_TURNS: &str = "The loop takes each of the three pairs of pegs in turn.";

/// Two programs that differ by an edit, and the pegs' labels.
struct Edit<'a> {
    right: &'a Program,
    faulty: &'a Program,
    names: &'a [String],
}

pub fn describe(right: &Program, faulty: &Program, names: &[String]) -> Mistake {
    let edit = Edit { right, faulty, names };
    let changed: Vec<_> = (0..right.len()).filter(|&at| right[at] != faulty[at]).collect();
    let mut mistake = edit.change(changed[0]);
    if let [first, second] = changed[..] {
        if let Some(&gap) = changed.iter().find(|&&at| right[at].statement == Nothing) {
            let habit = format!("prints its move {}", right[gap].name);
            return Mistake::new(
                Kind::MisplacedPrint,
                habit,
                "The print belongs between the two calls.",
            );
        }
        mistake.habit = format!("{}, and {}", edit.change(first).habit, edit.change(second).habit);
        mistake.likelihood = Likelihood::TwoEdits;
    }
    if right.iter().any(|line| line.statement == EachStep) {
        mistake.likelihood = Likelihood::RareEdit;
    }
    mistake
}

impl Edit<'_> {
    /// The mistake on one line.
    fn change(&self, at: usize) -> Mistake {
        let Line { depth, statement: right, name } = self.right[at];
        let block = block_start(self.right, at, 1);
        match (right, self.faulty[at].statement, self.faulty[block].statement) {
            (Print(disk, _), Print(wrong_disk, _), _) if disk != wrong_disk => Mistake::new(
                Kind::WrongPrint,
                format!("gives the disk as {wrong_disk} instead of {disk} in {name}"),
                CHECK_PRINT,
            ),
            (Print(_, route), Print(_, wrong), _) => self.wrong_route(name, route, wrong),
            (.., If(Condition::AtMost(limit))) => self.base_case(block, limit),
            (Call(_, size, _), Call(_, wrong, _), _) if size != wrong && depth == 0 => {
                Mistake::wrong_disk_count(wrong.constant, size.constant)
            }
            (Call(_, size, _), Call(_, wrong, _), _) if size != wrong => Mistake::new(
                Kind::WrongCallSize,
                format!("gives {name} the size {wrong} instead of {size}"),
                "Check how many disks that call has to move.",
            ),
            (Call(function, _, pegs), Call(_, _, wrong), _) => {
                self.wrong_pegs(name, function, pegs, wrong)
            }
            (Call(..), ..) => Mistake::new(
                Kind::MissingCall,
                format!("leaves out {name}"),
                "The small disks go aside before the largest moves, and come back after it.",
            ),
            (Print(..), ..) => Mistake::new(
                Kind::WrongPrint,
                "prints nothing between its recursive calls",
                "The largest disk moves between the two calls.",
            ),
            (_, Park(Split::AllBut(1)), _) => Mistake {
                likelihood: Likelihood::RareEdit,
                ..Mistake::naive_split("all but the largest disk")
            },
            (_, Park(Split::AllBut(carried)), _) => {
                Mistake::naive_split(&format!("all but the {carried} largest disks"))
            }
            (Park(_), ..) => Mistake::naive_split("half of the disks"),
            (_, MoveBetween(pegs), _) => {
                let habit = format!("makes {name} between {}", self.pair(pegs, "and"));
                Mistake::new(Kind::SwappedArguments, habit, CHECK_TURNS)
            }
            (MoveBetween(_), ..) => {
                Mistake::new(Kind::MissingCall, format!("leaves out {name}"), CHECK_TURNS)
            }
            (_, Swap(pegs), _) => {
                let habit = format!("swaps {} before its loop", self.pair(pegs, "and"));
                Mistake::new(Kind::SwappedArguments, habit, CHECK_SWAP)
            }
            _ => Mistake::new(
                Kind::WrongTarget,
                "runs its loop the wrong way round for this number of disks",
                CHECK_SWAP,
            ),
        }
    }

    fn pair(&self, [one, other]: [Operand; 2], link: &str) -> String {
        format!("{} {link} {}", spell(one, self.names), spell(other, self.names))
    }

    fn wrong_route(&self, name: &str, [from, to]: [Operand; 2], wrong: [Operand; 2]) -> Mistake {
        let prints = self.right.iter().filter(|line| matches!(line.statement, Print(..)));
        if wrong == [to, from] && prints.count() == 1 {
            return Mistake::reversed_moves();
        }
        let (wrong, right) = (self.pair(wrong, "to"), self.pair([from, to], "to"));
        Mistake::new(
            Kind::WrongPrint,
            format!("has {wrong} instead of {right} in {name}"),
            CHECK_PRINT,
        )
    }

    /// Says what the faulty base case on line `at` does, whichever part of it was edited.
    fn base_case(&self, at: usize, limit: i64) -> Mistake {
        let block = block_under(self.faulty, at);
        let prints = block.iter().any(|line| matches!(line.statement, Print(..)));
        let does = match (block.iter().any(|line| line.statement == Return), prints) {
            (false, _) => "does not return",
            (true, false) => "returns without printing",
            (true, true) => "prints one move and returns",
        };
        Mistake::new(
            Kind::BaseCase,
            format!("{does} in {}, {}", self.right[at].name, Condition::AtMost(limit)),
            "A base case either returns at 0 disks, or prints and returns at 1.",
        )
    }

    fn wrong_pegs(
        &self,
        name: &str,
        function: Function,
        right: Arguments,
        wrong: Arguments,
    ) -> Mistake {
        let ends =
            |pegs: Arguments| [pegs[Parameter::Source as usize], pegs[Parameter::Target as usize]];
        let is_reordered = function.gets_distinct(wrong);
        if let (
            [Operand::Fixed(from), Operand::Fixed(to)],
            [Operand::Fixed(start), Operand::Fixed(end)],
        ) = (ends(right), ends(wrong))
            && is_reordered
        {
            let [from, to, start, end] = [from, to, start, end].map(|peg| &self.names[peg.index()]);
            if start == from {
                return Mistake::wrong_target(end, to);
            }
            let habit = format!("starts from peg {start} instead of {from}");
            let advice = "Check the order of the pegs in the first call.";
            return Mistake::new(Kind::SwappedArguments, habit, advice);
        }
        // The spares go without saying, unless one of them is the mistake.
        let way = |pegs: Arguments| {
            let route = format!("from {}", self.pair(ends(pegs), "to"));
            let [spare, other] =
                [Parameter::Spare, Parameter::Other].map(|role| pegs[role as usize]);
            match function {
                _ if is_reordered && ends(right) != ends(wrong) => route,
                Function::ThreePegs => format!("{route} by way of {}", spell(spare, self.names)),
                Function::FourPegs => {
                    format!("{route} by way of {}", self.pair([spare, other], "and"))
                }
            }
        };
        let habit = format!("sends {name} {} instead of {}", way(wrong), way(right));
        Mistake::new(Kind::SwappedArguments, habit, CHECK_ARGUMENTS)
    }
}
