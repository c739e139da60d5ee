//! Pins the API of release 0.1.0: every item, field, variant and trait that a program could use.
//!
//! This file must go on compiling. Add to it at a release, and never change what is here.

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Cursor};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hanoi_check::{
    Basis, BigUint, Budget, Diagnosis, DiagnosisKind, Disk, DiskOrder, Error, Explanation, Fault,
    FaultKind, Goal, Input, MAX_DISKS, MAX_PEGS, MIN_PEGS, Minimum, Move, Note, NoteKind, Options,
    Pattern, PatternError, Peg, PegName, Placement, Position, Puzzle, PuzzleError, PuzzleSummary,
    Reading, Referee, Report, Rules, Setup, SetupError, Skipped, Solution, Solved, Strategy,
    Target, Unsolvable, Verdict, Violation, check, distance, minimum,
};
use serde::Serialize;

/// Compiles only if each of the types has the bounds.
macro_rules! bounded {
    ($($type:ty),+ => $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

/// Compiles only if the struct has these public fields.
macro_rules! fields {
    ($struct:ty { $($field:ident: $type:ty),+ }) => {
        $(const _: fn($struct) -> $type = |value| value.$field;)+
    };
}

/// Compiles only if the enum has these variants, which hold nothing.
macro_rules! variants {
    ($enum:ident: $($variant:ident)+) => {
        const _: &[$enum] = &[$($enum::$variant),+];
    };
}

bounded!(
    Basis, Budget, Diagnosis, DiagnosisKind, Disk, DiskOrder, Explanation, Fault, FaultKind, Goal,
    Minimum, Move, Note, NoteKind, Options, Pattern, PatternError, Peg, PegName, Placement, Position,
    Puzzle, PuzzleError, PuzzleSummary, Reading, Referee, Report, Rules, Setup, SetupError, Skipped,
    Solution, Solved, Strategy, Target, Unsolvable, Verdict, Violation
    => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static
);
bounded!(
    Basis, Budget, Diagnosis, DiagnosisKind, Disk, DiskOrder, Explanation, Fault, FaultKind, Goal,
    Minimum, Move, Note, NoteKind, Pattern, PatternError, Peg, PegName, Placement, Position, Puzzle,
    PuzzleError, PuzzleSummary, Rules, Setup, SetupError, Skipped, Solved, Strategy, Target,
    Unsolvable, Verdict, Violation
    => Eq
);
bounded!(
    Basis, Budget, DiagnosisKind, Disk, DiskOrder, FaultKind, Move, NoteKind, Peg, Rules, SetupError,
    Solved, Strategy, Unsolvable, Verdict, Violation
    => Copy
);
bounded!(DiagnosisKind, Disk, FaultKind, Move, Peg, Position, Rules, Strategy, Verdict => Hash);
bounded!(Budget, DiagnosisKind, Disk, Peg => Ord);
bounded!(Budget, Options, Reading, Rules, Setup, Strategy => Default);
bounded!(Disk, PegName => Display);
bounded!(
    Basis, Diagnosis, DiagnosisKind, Explanation, Fault, FaultKind, Note, NoteKind, PuzzleSummary,
    Report, Skipped, Verdict
    => Serialize
);
bounded!(
    Error, PatternError, PuzzleError, SetupError, Unsolvable, Violation
    => StdError + Send + Sync + Unpin + 'static
);
bounded!(PegName, Placement, Rules, Target => FromStr<Err = PuzzleError>);
bounded!(Pattern => FromStr<Err = PatternError>);
bounded!(Solution => Iterator<Item = Move>);
bounded!(Error => From<io::Error> + From<PuzzleError>);
bounded!(PuzzleError => From<SetupError>);
bounded!(&'static str => From<FaultKind>);
bounded!(Input<'static> => From<&'static str> + From<&'static [u8]> + Unpin);

fields!(Diagnosis { kind: DiagnosisKind, message: String });
fields!(Explanation { wordings: Vec<String>, skipped: Vec<Skipped> });
fields!(Fault { kind: FaultKind, move_number: Option<u64>, line: Option<u64>, message: String });
fields!(Minimum { moves: num_bigint::BigUint, basis: Basis });
fields!(Note { kind: NoteKind, message: String });
fields!(Options {
    setup: Setup, reading: Reading, encoding: Option<String>, accept_longer: bool, strict: bool,
    max_moves: Option<u64>, budget: Budget, for_many: bool
});
fields!(PuzzleSummary {
    disks: u32, pegs: u16, labels: Vec<String>, from: Option<String>, to: Option<String>,
    rules: &'static str
});
fields!(Reading {
    native: bool, patterns: Vec<Pattern>, ignore: Vec<String>, disk_order: Option<DiskOrder>,
    explain: bool
});
fields!(Report {
    schema: u32, verdict: Verdict, passed: bool, puzzle: Option<PuzzleSummary>, moves: u64,
    minimum: Option<BigUint>, minimum_basis: Option<Basis>, fault: Option<Fault>,
    first_wasted_move: Option<u64>, moves_to_goal: Option<BigUint>, diagnosis: Option<Diagnosis>,
    assumptions: Vec<Note>, warnings: Vec<Note>, skipped_lines: u64, explanation: Option<Explanation>
});
fields!(Setup {
    disks: Vec<u32>, pegs: Option<u16>, from: Option<PegName>, to: Option<Target>,
    labels: Vec<String>, start: Option<Placement>, goal: Option<Placement>, rules: Option<Rules>
});
fields!(Skipped { line: u64, reason: &'static str, text: String });

// These three can be built whole, so they can never gain a field.
const _: fn(u64) -> Budget = Budget;
const _: fn(u16) -> Peg = Peg;
const _: fn(Peg, Peg, Option<Disk>) -> Move = |from, to, disk| Move { from, to, disk };

variants!(Basis: Proven BestKnown);
variants!(DiagnosisKind:
    WrongTarget WrongDiskCount StoppedEarly ReversedMoves SwappedArguments MisplacedPrint BaseCase
    NaiveSplit UnusedPeg);
variants!(DiskOrder: SmallestFirst LargestFirst);
variants!(FaultKind:
    LargerOnSmaller EmptyPeg SamePeg WrongDisk UnknownPeg ForbiddenRoute NoMoves MalformedMove
    Ambiguous UnsupportedFile Limit MissingRun ExtraRun);
variants!(Goal: AnyOtherTower);
variants!(NoteKind:
    InferredPuzzle HeaderPuzzle StartPeg PegNumbers DisksFromZero UncheckedDisks Direction
    GluedPrompt UnseenFirstBoard WrongTotal WrongStep SkippedPegs LoneNumber HeaderIgnored
    BeatsBestKnown);
variants!(Rules: Classic Adjacent Cyclic);
variants!(SetupError: PegCount DiskCount SizeMismatch);
variants!(Strategy: FrameStewart Naive);
variants!(Target: Any);
variants!(Unsolvable: NaiveNeedsTower);
variants!(Verdict: Optimal Suboptimal Solved Unsolved Illegal Unreadable);
variants!(Violation: SamePeg ForbiddenRoute EmptyPeg);

const _: fn(String) -> Error = Error::Options;
const _: fn(io::Error) -> Error = Error::Io;
const _: fn(Position) -> Goal = Goal::Position;
const _: fn(String) -> PegName = PegName::Label;
const _: fn(u16) -> PegName = PegName::Place;
const _: fn(String) -> Placement = Placement::Letters;
const _: fn(Position) -> Placement = Placement::Stacks;
const _: fn(Peg) -> SetupError = SetupError::UnknownPeg;
const _: fn(u32) -> SetupError = SetupError::MisplacedDisk;
const _: fn(PegName) -> Target = Target::Peg;
const _: fn(Budget) -> Unsolvable = Unsolvable::BeyondSearchLimit;
const _: fn(Peg) -> Violation = Violation::UnknownPeg;
const _: fn(Disk, Disk) -> Violation = |stated, top| Violation::WrongDisk { stated, top };
const _: fn(Disk, Disk) -> Violation = |disk, onto| Violation::LargerOnSmaller { disk, onto };

type Built<T> = Result<T, SetupError>;

const _: fn(&Puzzle, &Position, Budget) -> Option<BigUint> = distance;
const _: fn(&Puzzle, Budget) -> Option<Minimum> = minimum;
const _: fn(u32) -> Option<Disk> = Disk::new;
const _: fn(Options, u32) -> Options = Options::disks;
const _: fn(Options, u16) -> Options = Options::pegs;
const _: fn(u16, &[Peg]) -> Built<Position> = Position::new;
const _: fn(u32, u16, Peg) -> Built<Position> = Position::tower;
const _: fn(&[Vec<u32>]) -> Built<Position> = Position::from_stacks;
const _: fn(&mut Position, Move) -> Result<Disk, Violation> = Position::play;
const _: fn(&Position) -> u32 = Position::disks;
const _: fn(&Position) -> u16 = Position::pegs;
const _: fn(&Position, Peg) -> Vec<Disk> = |position, peg| position.stack(peg).collect();
const _: fn(&Position) -> Vec<Peg> = Position::placement;
const _: fn(&Position) -> Option<Peg> = Position::tower_peg;
const _: fn(Position, Goal, Rules) -> Built<Puzzle> = Puzzle::new;
const _: fn(u32, u16) -> Built<Puzzle> = Puzzle::classic;
const _: fn(&Puzzle) -> &Position = Puzzle::start;
const _: fn(&Puzzle) -> &Goal = Puzzle::goal;
const _: fn(&Puzzle) -> Rules = Puzzle::rules;
const _: fn(&Puzzle) -> u32 = Puzzle::disks;
const _: fn(&Puzzle) -> u16 = Puzzle::pegs;
const _: fn(Puzzle) -> Referee = Referee::new;
const _: fn(&mut Referee, Move) -> Result<Disk, Violation> = Referee::play;
const _: fn(&Referee) -> Option<Solved> = Referee::solved;
const _: fn(&Referee) -> &Puzzle = Referee::puzzle;
const _: fn(&Referee) -> &Position = Referee::position;
const _: fn(&Referee) -> u64 = Referee::moves;
const _: fn(&Report) -> u8 = Report::exit_code;
const _: fn(Rules, Peg, Peg, u16) -> bool = Rules::allows;
const _: fn(&Puzzle, Strategy, Budget) -> Result<Solution, Unsolvable> = Solution::new;
const _: fn(&Solution) -> &BigUint = Solution::total;
const _: fn(&mut Solution, &BigUint) = Solution::jump;
const _: fn(Solved) -> u64 = Solved::moves;

/// Each of these calls is to a `const fn`.
const fn in_constants(disk: Disk) -> ([&'static str; 5], usize, u32, Move) {
    let names = [
        Basis::BestKnown.name(),
        DiagnosisKind::BaseCase.name(),
        FaultKind::EmptyPeg.name(),
        Rules::Cyclic.name(),
        Verdict::Optimal.name(),
    ];
    (names, Peg(2).index(), disk.number(), Move::new(Peg(0), Peg(1)).with_disk(disk))
}

#[test]
fn constants_keep_their_types_and_values() {
    let limits: (u16, u16, u32) = (MIN_PEGS, MAX_PEGS, MAX_DISKS);
    assert_eq!(limits, (3, 1_000, 1_000_000));
    assert_eq!(Budget::DEFAULT, Budget::default());

    let disk = Disk::new(4).unwrap();
    let names = ["best-known", "base-case", "empty-peg", "cyclic", "optimal"];
    let made = Move { from: Peg(0), to: Peg(1), disk: Some(disk) };
    assert_eq!(in_constants(disk), (names, 2, 4, made));
}

#[test]
fn check_takes_text_bytes_files_and_streams_that_it_only_borrows() {
    let (text, options) = (String::from("A --> B\nA --> C\nB --> C\n"), Options::default());
    let results: [Result<Vec<Report>, Error>; 4] = [
        check(text.as_str(), &options),
        check(text.as_bytes(), &options),
        check(Input::seekable(Cursor::new(&text)), &options),
        check(Input::stream(text.as_bytes()), &options),
    ];
    for reports in results {
        let verdicts: Vec<_> = reports.unwrap().iter().map(|report| report.verdict).collect();
        assert_eq!(verdicts, [Verdict::Optimal]);
    }
}
