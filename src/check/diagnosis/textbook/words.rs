//! Describes an edit. One mistake gets the same words in every program that it can be made in.

use super::language::Statement::*;
use super::language::*;
use super::listing::spell;
use crate::check::diagnosis::mistake::{Likelihood, Mistake};
use crate::findings::DiagnosisKind::*;

const CHECK_ARGUMENTS: &str = "Check the order of the pegs in that call.";
const CHECK_BASE_CASE: &str = "A base case either returns at 0 disks, or prints and returns at 1.";
const CHECK_CALLS: &str =
    "The small disks go aside before the largest moves, and come back after it.";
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
    if let [_, second] = changed[..] {
        if let Some(&gap) = changed.iter().find(|&&at| right[at].statement == Nothing) {
            let summary = format!("prints its move {}", right[gap].name);
            let advice = "The print belongs between the two calls.";
            return Mistake::new(MisplacedPrint, summary, advice);
        }
        mistake.summary += &format!(", and {}", edit.change(second).summary);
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
            (Print(disk, _), Print(wrong, _), _) if disk != wrong => {
                let summary = format!("gives the disk as {wrong} instead of {disk} in {name}");
                Mistake::new(WrongPrint, summary, CHECK_PRINT)
            }
            (Print(_, route), Print(_, wrong), _) => self.wrong_route(name, route, wrong),
            (.., If(Condition::AtMost(limit))) => self.base_case(block, limit),
            (Call(_, size, _), Call(_, wrong, _), _) if size != wrong && depth == 0 => {
                Mistake::wrong_disk_count(wrong.constant, size.constant)
            }
            (Call(_, size, _), Call(_, wrong, _), _) if size != wrong => {
                let summary = format!("gives {name} the size {wrong} instead of {size}");
                Mistake::new(WrongCallSize, summary, "Check how many disks that call has to move.")
            }
            (Call(called, _, pegs), Call(.., wrong), _) => {
                self.wrong_pegs(name, called, pegs, wrong)
            }
            (Call(..), ..) => Mistake::new(MissingCall, format!("leaves out {name}"), CHECK_CALLS),
            (Print(..), ..) => {
                let summary = "prints nothing between its recursive calls";
                Mistake::new(WrongPrint, summary, "The largest disk moves between the two calls.")
            }
            (_, Park(Split::AllBut(1)), _) => Mistake {
                likelihood: Likelihood::RareEdit,
                ..Mistake::naive_split("all but the largest disk")
            },
            (_, Park(Split::AllBut(carried)), _) => {
                Mistake::naive_split(&format!("all but the {carried} largest disks"))
            }
            (Park(_), ..) => Mistake::naive_split("half of the disks"),
            (_, MoveBetween(pegs), _) => {
                let summary = format!("makes {name} between {}", self.pair(pegs, "and"));
                Mistake::new(SwappedArguments, summary, CHECK_TURNS)
            }
            (MoveBetween(_), ..) => {
                Mistake::new(MissingCall, format!("leaves out {name}"), CHECK_TURNS)
            }
            (_, Swap(pegs), _) => {
                let summary = format!("swaps {} before its loop", self.pair(pegs, "and"));
                Mistake::new(SwappedArguments, summary, CHECK_SWAP)
            }
            _ => Mistake::new(
                WrongTarget,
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
        Mistake::new(WrongPrint, format!("has {wrong} instead of {right} in {name}"), CHECK_PRINT)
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
        let summary = format!("{does} in {}, {}", self.right[at].name, Condition::AtMost(limit));
        Mistake::new(BaseCase, summary, CHECK_BASE_CASE)
    }

    fn wrong_pegs(
        &self,
        name: &str,
        function: Function,
        right: Arguments,
        wrong: Arguments,
    ) -> Mistake {
        let ends = |[source, .., target]: Arguments| [source, target];
        let is_reordered = function.gets_distinct(wrong);
        if let [Operand::Fixed(from), Operand::Fixed(to)] = ends(right)
            && let [Operand::Fixed(start), Operand::Fixed(end)] = ends(wrong)
            && is_reordered
        {
            let [from, to, start, end] = [from, to, start, end].map(|peg| &self.names[peg.index()]);
            if start == from {
                return Mistake::wrong_target(end, to);
            }
            let summary = format!("starts from peg {start} instead of {from}");
            let advice = "Check the order of the pegs in the first call.";
            return Mistake::new(SwappedArguments, summary, advice);
        }
        // The spares go without saying, unless one of them is the mistake.
        let way = |pegs @ [_, spare, other, _]: Arguments| {
            let route = format!("from {}", self.pair(ends(pegs), "to"));
            match function {
                _ if is_reordered && ends(right) != ends(wrong) => route,
                Function::ThreePegs => format!("{route} by way of {}", spell(spare, self.names)),
                Function::FourPegs => {
                    format!("{route} by way of {}", self.pair([spare, other], "and"))
                }
            }
        };
        let summary = format!("sends {name} {} instead of {}", way(wrong), way(right));
        Mistake::new(SwappedArguments, summary, CHECK_ARGUMENTS)
    }
}
