//! Just enough of a programming language to write the textbook's solutions in.

use strum::Display;

use crate::Peg;

/// Functions, and on the last line the call that starts them.
pub type Program = Vec<Line>;

/// A statement, indented as in Python.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub depth: usize,
    pub statement: Statement,
    /// What a diagnosis calls the statement or, for [`Statement::Nothing`], the place.
    pub name: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Statement {
    Define(Function),
    Call(Function, Number, Arguments),
    /// A disk, the peg that it leaves, and the peg that it goes to.
    Print(Number, [Operand; 2]),
    /// Guards the deeper lines under it.
    If(Condition),
    Return,
    /// Sets `parked`, for this call and those that it makes.
    Park(Split),
    /// Repeats the rest of the function, for `step` from 1 to 2^n − 1.
    EachStep,
    Swap([Operand; 2]),
    /// Makes and prints the one legal move between two pegs.
    MoveBetween([Operand; 2]),
    /// A place where a statement could stand.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Function {
    #[strum(to_string = "hanoi")]
    ThreePegs,
    #[strum(to_string = "hanoi4")]
    FourPegs,
}

/// A peg, as a statement names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Operand {
    /// The function's parameter in this place of [`PARAMETERS`].
    Parameter(usize),
    Fixed(Peg),
}

pub const SOURCE: Operand = Operand::Parameter(0);
pub const SPARE: Operand = Operand::Parameter(1);
/// The second spare. On three pegs it is passed along and never used.
pub const OTHER: Operand = Operand::Parameter(2);
pub const TARGET: Operand = Operand::Parameter(3);
pub const PARAMETERS: Arguments = [SOURCE, SPARE, OTHER, TARGET];

/// What a call gives to each of the [`PARAMETERS`].
pub type Arguments = [Operand; 4];

/// A sum of `n`, `parked` and a constant. The first two fields are factors: -1, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number {
    pub n: i64,
    pub parked: i64,
    pub constant: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Condition {
    /// `n <= limit`: a base case.
    AtMost(i64),
    /// `n % 2 == remainder`
    Parity(i64),
    /// `step % 3 == remainder`
    Turn(u64),
}

/// How many of the smallest disks are parked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
pub enum Split {
    /// Most sizes have two best splits: one parks more disks, and the other fewer.
    #[strum(to_string = "best_split(n)")]
    Best { parks_more: bool },
    #[strum(to_string = "max(n - {0}, 0)")]
    AllBut(i64),
    #[strum(to_string = "n / 2")]
    Half,
}

impl Function {
    /// The places of the parameters that it uses.
    pub const fn places(self) -> &'static [usize] {
        match self {
            Self::ThreePegs => &[0, 1, 3],
            Self::FourPegs => &[0, 1, 2, 3],
        }
    }

    /// The arguments that it has a parameter for.
    pub fn used(self, arguments: Arguments) -> impl Iterator<Item = Operand> + Clone {
        self.places().iter().map(move |&place| arguments[place])
    }

    /// Whether a call gives it no peg twice.
    pub fn gets_distinct(self, arguments: Arguments) -> bool {
        let used = self.used(arguments);
        used.clone().enumerate().all(|(at, one)| used.clone().take(at).all(|other| other != one))
    }
}

impl Number {
    pub const N: Self = Self { n: 1, parked: 0, constant: 0 };
    pub const PARKED: Self = Self { n: 0, parked: 1, constant: 0 };
    /// The disks that are not parked.
    pub const CARRIED: Self = Self { n: 1, parked: -1, constant: 0 };

    pub const fn literal(constant: i64) -> Self {
        Self { n: 0, parked: 0, constant }
    }

    pub const fn plus(self, more: i64) -> Self {
        Self { constant: self.constant + more, ..self }
    }
}

/// The line that a block, such as a base case or a function, starts on.
pub fn block_start(program: &[Line], at: usize, depth: usize) -> usize {
    (0..=at).rfind(|&earlier| program[earlier].depth <= depth).unwrap_or(0)
}

/// The deeper lines under this one.
pub fn block_under(program: &[Line], at: usize) -> &[Line] {
    let later = &program[at + 1..];
    &later[..later.iter().take_while(|line| line.depth > program[at].depth).count()]
}
