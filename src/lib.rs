//! Check, step through and generate Tower of Hanoi solutions.
//!
//! # Parsing and checking moves
//!
//! ```
//! use hanoi_check::{Move, Peg, Puzzle, Verdict, check_moves};
//!
//! let first: Move = "A --> B".parse()?;
//! assert_eq!(first, Move::new(Peg(0), Peg(1)));
//! assert_eq!(first.to_string(), "A --> B");
//!
//! let moves = [first, "A --> C".parse()?, "B --> C".parse()?];
//! assert_eq!(check_moves(&Puzzle::classic(2, 3)?, moves).verdict, Verdict::Optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Checking a transcript
//!
//! [`check()`] works out how the moves are written, and gives a [`Report`] for each run in the text.
//!
//! ```
//! use hanoi_check::{FaultKind, Options, Verdict, check};
//!
//! let text = "Move disk 1 from A to B\nMove disk 2 from A to B\n";
//! let report = &check(text, &Options::default().disks(2))?[0];
//! assert_eq!(report.verdict, Verdict::Illegal);
//!
//! let fault = report.fault.as_ref().unwrap();
//! assert_eq!((fault.kind, fault.line), (FaultKind::LargerOnSmaller, Some(2)));
//! assert_eq!(fault.message, "disk 2 cannot go on disk 1");
//! # Ok::<(), hanoi_check::Error>(())
//! ```
//!
//! # Stepping a position
//!
//! ```
//! use hanoi_check::{Move, Peg, Position, Violation};
//!
//! let mut position = Position::tower(3, 3, Peg(0))?;
//! position.play(Move::new(Peg(0), Peg(2)))?;
//! assert_eq!(position.placement(), [Peg(2), Peg(0), Peg(0)]);
//! assert_eq!(position.play(Move::new(Peg(1), Peg(0))), Err(Violation::EmptyPeg));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Iterating a solution
//!
//! ```
//! use hanoi_check::{Budget, Puzzle, Referee, Solution, Strategy};
//!
//! let puzzle = Puzzle::classic(6, 4)?;
//! let mut referee = Referee::new(puzzle.clone());
//! for step in Solution::new(&puzzle, Strategy::FrameStewart, Budget::DEFAULT)? {
//!     referee.play(step)?;
//! }
//! assert_eq!(referee.solved().map(|solved| solved.moves()), Some(17));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The other jobs
//!
//! | To | Use |
//! |---|---|
//! | Follow a transcript move by move | [`Checker`] |
//! | Play by hand, with undo and hints | [`Game`] |
//! | Set options from text, or apply the remedy that a report suggests | [`Options::set`], [`Options::apply`] |
//! | Judge a program by running it | [`program`] |
//! | Show reports, replays and recursions | [`render`] |
//! | Write or convert transcripts | [`mod@write`] |
//! | Make the solutions that a manifest lists | [`fixtures`] |
//! | Mark a class, a contestant or a model | [`grade`] |
//!
//! None of them needs a clock, threads or a file system, so all work in WebAssembly.
//!
//! # Features
//!
//! Both are on by default. `cli` builds the `hanoi` command, and `documents` reads HTML, Word and
//! RTF files.

mod answer;
mod arrow;
mod check;
#[cfg(feature = "cli")]
mod cli;
mod error;
mod findings;
pub mod fixtures;
mod game;
pub mod grade;
mod input;
mod kernel;
mod limits;
mod lookup;
mod placeholders;
pub mod program;
mod remedy;
pub mod render;
mod setup;
mod solve;
mod spool;
mod text;
mod transcript;
pub mod write;

/// Makes doctests of the guide's examples, and of the last release's.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../tests/released/library.md")]
struct LibraryGuide;

pub use arrow::ParseMoveError;
pub use check::{
    Checker, Input, Options, Played, PuzzleSummary, Report, Run, Verdict, check, check_moves,
    check_moves_with, check_plain,
};
/// The `hanoi` binary's entry point, and no part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as cli_main;
pub use error::{CommandError, Error};
pub use findings::{
    Diagnosis, DiagnosisKind, Explanation, Fault, FaultKind, Note, NoteKind, PseudoCode, Skipped,
    SourceEdit, WrongPiece,
};
pub use game::Game;
pub use kernel::{
    Disk, Goal, MAX_DISKS, MAX_PEGS, MIN_PEGS, Move, Peg, Position, Puzzle, Referee, Rules,
    SetupError, Solved, Violation,
};
/// The integer type of counts, which outgrow 64 bits.
pub use num_bigint::BigUint;
pub use remedy::{Message, OptionName, Remedy, Setting};
pub use setup::{PegName, Placement, PuzzleError, Setup, Target};
pub use solve::{
    Basis, Budget, Minimum, Progress, Proof, Solution, Strategy, Unproven, Unsolvable, distance,
    minimum, prove,
};
pub use text::Excerpt;
pub use transcript::{DiskOrder, Pattern, PatternError, Reading};
