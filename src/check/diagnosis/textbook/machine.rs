//! Runs a program, one printed move at a time.

use super::language::{
    Arguments, Condition, Function, Line, Number, Operand, Split, Statement, block_under,
};
use crate::solve::Strategy;
use crate::{Disk, Move, Peg, Position};

/// Between two prints, a recursion takes far fewer statements than this for each disk.
const IDLE_STATEMENTS_A_DISK: usize = 16;

/// The interpreter. It keeps its stack from one program to the next, to save allocations.
pub struct Machine<'a> {
    start: &'a Position,
    stack: Vec<Frame>,
    /// The line that each [`Function`]'s body starts on.
    bodies: [usize; 2],
    /// The board, once a statement has looked at it.
    position: Option<Position>,
    /// A bit for each line that has been run. No program has more than 64.
    pub lines_run: u64,
    /// What is added to each disk's number, for a text that counts them from 0.
    pub disk_shift: i64,
}

/// A call under way.
#[derive(Clone, Copy)]
struct Frame {
    /// The next line to run.
    at: usize,
    n: i64,
    parked: i64,
    pegs: [Peg; 4],
    /// The line that its loop starts on, once that has begun.
    loop_start: Option<usize>,
    step: u64,
}

impl<'a> Machine<'a> {
    pub fn new(start: &'a Position) -> Self {
        Self {
            start,
            stack: Vec::new(),
            bodies: [0; 2],
            position: None,
            lines_run: 0,
            disk_shift: 0,
        }
    }

    /// The output of a program. It also ends if the program goes on without printing.
    pub fn run(&mut self, program: &[Line]) -> impl Iterator<Item = Move> {
        let outside =
            Frame { at: 0, n: 0, parked: 0, pegs: [Peg(0); 4], loop_start: None, step: 0 };
        self.stack.clear();
        (self.position, self.lines_run) = (None, 0);
        self.bodies = [Function::ThreePegs, Function::FourPegs].map(|it| body_start(program, it));
        if let Some(&Line { statement: Statement::Call(function, size, pegs), .. }) = program.last()
        {
            self.stack.push(outside.callee(self.bodies[function as usize], size, &pegs));
        }
        std::iter::from_fn(move || self.next_print(program))
    }

    /// Whether the program that is being run returns without printing more.
    pub fn is_over(&mut self, program: &[Line]) -> bool {
        self.next_print(program).is_none() && self.stack.is_empty()
    }

    fn next_print(&mut self, program: &[Line]) -> Option<Move> {
        for _ in 0..IDLE_STATEMENTS_A_DISK * (self.stack.first()?.n as usize + 2) {
            let frame = self.stack.last_mut()?;
            let line = &program[frame.at];
            self.lines_run |= 1 << frame.at;
            frame.at += 1;
            if line.depth > 0 {
                if let made @ Some(_) = self.execute(&line.statement, program) {
                    return made;
                }
            } else if let Some(loop_start) = frame.loop_start {
                frame.at = loop_start;
            } else {
                self.stack.pop();
            }
        }
        None
    }

    /// Runs the statement that the top frame has just passed.
    fn execute(&mut self, statement: &Statement, program: &[Line]) -> Option<Move> {
        let frame = self.stack.last_mut()?;
        match *statement {
            Statement::Print(disk, route) => {
                let [from, to] = route.map(|peg| frame.peg(peg));
                return Some(printed(frame.value(disk) + self.disk_shift, from, to));
            }
            Statement::MoveBetween(pair) => {
                let [one, other] = pair.map(|peg| frame.peg(peg));
                let position = self.position.get_or_insert_with(|| self.start.clone());
                return [(one, other), (other, one)].into_iter().find_map(|(from, to)| {
                    let disk = position.play(Move::new(from, to)).ok()?;
                    Some(printed(i64::from(disk.number()) + self.disk_shift, from, to))
                });
            }
            Statement::Call(function, size, ref pegs) => {
                let callee = frame.callee(self.bodies[function as usize], size, pegs);
                self.stack.push(callee);
            }
            Statement::If(condition) if !frame.holds(condition) => {
                frame.at += block_under(program, frame.at - 1).len();
            }
            Statement::EachStep if frame.step < frame.last_step() => {
                (frame.step, frame.loop_start) = (frame.step + 1, Some(frame.at - 1));
            }
            Statement::EachStep | Statement::Return => {
                self.stack.pop();
            }
            Statement::Park(split) => frame.parked = parked(split, frame.n),
            Statement::Swap([Operand::Parameter(one), Operand::Parameter(other)]) => {
                frame.pegs.swap(one, other);
            }
            Statement::If(_) | Statement::Swap(_) | Statement::Define(_) | Statement::Nothing => {}
        }
        None
    }
}

impl Frame {
    fn peg(&self, operand: Operand) -> Peg {
        match operand {
            Operand::Parameter(place) => self.pegs[place],
            Operand::Fixed(peg) => peg,
        }
    }

    fn value(&self, number: Number) -> i64 {
        number.n * self.n + number.parked * self.parked + number.constant
    }

    fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::AtMost(limit) => self.n <= limit,
            Condition::Parity(remainder) => self.n % 2 == remainder,
            Condition::Turn(remainder) => self.step % 3 == remainder,
        }
    }

    /// 2^n − 1, or more than is ever compared.
    fn last_step(&self) -> u64 {
        (1 << self.n.clamp(0, 63)) - 1
    }

    /// The frame that a call makes, of the function whose body starts on this line.
    fn callee(&self, at: usize, size: Number, [source, spare, other, target]: &Arguments) -> Self {
        let pegs = [self.peg(*source), self.peg(*spare), self.peg(*other), self.peg(*target)];
        Self { at, n: self.value(size), parked: self.parked, pegs, loop_start: None, step: 0 }
    }
}

/// A faulty program's disk need not exist.
fn printed(disk: i64, from: Peg, to: Peg) -> Move {
    Move::new(from, to).with_disk(disk.try_into().ok().and_then(Disk::new).unwrap_or(Disk::ABSENT))
}

/// A program calls no function that it lacks, so any line will do for one of those.
fn body_start(program: &[Line], function: Function) -> usize {
    let defines = |line: &Line| matches!(line.statement, Statement::Define(it) if it == function);
    program.iter().position(defines).map_or(0, |at| at + 1)
}

fn parked(split: Split, n: i64) -> i64 {
    let fewest_carried =
        |n: i64| i64::from(Strategy::FrameStewart.split(n.try_into().unwrap_or(0), 2));
    match split {
        Split::Best { parks_more: true } => n - fewest_carried(n),
        Split::Best { parks_more: false } => n - 1 - fewest_carried(n - 1),
        Split::AllBut(carried) => (n - carried).max(0),
        Split::Half => n / 2,
    }
}
