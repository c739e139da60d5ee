//! The right programs, in each of the ways that they are usually written.

use super::language::Function::{FourPegs, ThreePegs};
use super::language::Statement::*;
use super::language::*;
use crate::Peg;
use crate::solve;

const fn line(depth: usize, statement: Statement, name: &'static str) -> Line {
    Line { depth, statement, name }
}

/// Every program that does what this call does, the commonest first. Beyond four pegs there is none.
pub fn solving(task: &solve::Call) -> Vec<Program> {
    let start = |function, spare: Peg, other: Peg| {
        let pegs = [task.source(), spare, other, task.target()].map(Operand::Fixed);
        line(0, Call(function, Number::literal(task.height().into()), pegs), "its first call")
    };
    let mut programs = Vec::new();
    match *task.spares() {
        [spare] => {
            for function in three_peg_functions() {
                programs.push([function, vec![start(ThreePegs, spare, spare)]].concat());
            }
        }
        [one, other] => {
            for start in [start(FourPegs, one, other), start(FourPegs, other, one)] {
                for function in frame_functions() {
                    programs.push([frame_helper(), function, vec![start]].concat());
                }
            }
        }
        _ => {}
    }
    programs
}

fn three_peg_functions() -> [Vec<Line>; 5] {
    let (at_zero, n) = (base_case(0, None), Number::N);
    let at_one = |disk| base_case(1, Some(disk));
    let names = ["its first recursive call", "its print", "its second recursive call"];
    [
        recursion(&at_zero, n, names),
        recursion(&at_one(Number::literal(1)), n, names),
        recursion(&at_one(n), n, names),
        recursion(&[at_zero, at_one(n)].concat(), n, names),
        iteration(),
    ]
}

/// `disk` is the one that it prints, if it prints.
fn base_case(limit: i64, disk: Option<Number>) -> [Line; 3] {
    [
        line(1, If(Condition::AtMost(limit)), "its base case"),
        line(2, disk.map_or(Nothing, |disk| Print(disk, [SOURCE, TARGET])), "its base case"),
        line(2, Return, "its base case"),
    ]
}

fn recursion(base: &[Line], disk: Number, [first, print, second]: [&'static str; 3]) -> Vec<Line> {
    let smaller = Number::N.plus(-1);
    let body = [
        line(1, Nothing, "before both recursive calls"),
        line(1, Call(ThreePegs, smaller, [SOURCE, TARGET, OTHER, SPARE]), first),
        line(1, Print(disk, [SOURCE, TARGET]), print),
        line(1, Call(ThreePegs, smaller, [SPARE, SOURCE, OTHER, TARGET]), second),
        line(1, Nothing, "after both recursive calls"),
    ];
    define(ThreePegs, &[base, &body].concat())
}

fn iteration() -> Vec<Line> {
    let turn = |remainder, pegs, name| {
        [line(2, If(Condition::Turn(remainder)), name), line(3, MoveBetween(pegs), name)]
    };
    let before = [
        line(1, If(Condition::Parity(0)), "its swap"),
        line(2, Swap([SPARE, TARGET]), "its swap"),
        line(1, EachStep, "its loop"),
    ];
    let turns = [
        turn(1, [SOURCE, TARGET], "the first move of its loop"),
        turn(2, [SOURCE, SPARE], "the second move of its loop"),
        turn(0, [SPARE, TARGET], "the third move of its loop"),
    ];
    define(ThreePegs, &[&before, turns.as_flattened()].concat())
}

/// The three-peg recursion, for the disks under the parked ones.
fn frame_helper() -> Vec<Line> {
    let names = [
        "its first recursive call on three pegs",
        "its print",
        "its second recursive call on three pegs",
    ];
    recursion(&base_case(0, None), Number { parked: 1, ..Number::N }, names)
}

/// Frame's recursion, with either best split, and either order of the spares in each call.
fn frame_functions() -> Vec<Vec<Line>> {
    let mut functions = Vec::new();
    for split in [true, false].map(|parks_more| Split::Best { parks_more }) {
        for park in [[SOURCE, OTHER, TARGET, SPARE], [SOURCE, TARGET, OTHER, SPARE]] {
            for back in [[SPARE, SOURCE, OTHER, TARGET], [SPARE, OTHER, SOURCE, TARGET]] {
                functions.push(frame(split, park, back));
            }
        }
    }
    functions
}

fn frame(split: Split, park: Arguments, back: Arguments) -> Vec<Line> {
    let carry = Call(ThreePegs, Number::CARRIED, [SOURCE, OTHER, OTHER, TARGET]);
    let body = [
        line(1, If(Condition::AtMost(0)), "its four-peg base case"),
        line(2, Return, "its four-peg base case"),
        line(1, Park(split), "its split"),
        line(1, Call(FourPegs, Number::PARKED, park), "the call that parks the small disks"),
        line(1, carry, "the call that carries the large disks"),
        line(1, Call(FourPegs, Number::PARKED, back), "the call that fetches the small disks"),
    ];
    define(FourPegs, &body)
}

fn define(function: Function, body: &[Line]) -> Vec<Line> {
    [&[line(0, Define(function), "its function")], body].concat()
}
