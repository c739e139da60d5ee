//! Reports, replays and recursions as text, screens and pages.
//!
//! ```
//! use hanoi_check::render::{ChosenRun, Colour, report_text};
//! use hanoi_check::{Options, Peg};
//!
//! let replay = ChosenRun::among("A --> B\nA --> C\nB --> C\n", &Options::default())?.replay;
//! assert_eq!(replay.position(1).unwrap().placement(), [Peg(1), Peg(0)]);
//! assert!(report_text(replay.report(), "moves.txt", Colour::Plain).starts_with("optimal: 3 moves"));
//! assert!(replay.page("moves.txt").to_string().starts_with("<!doctype html>"));
//! # Ok::<(), hanoi_check::Error>(())
//! ```

mod board;
pub(crate) mod colour;
mod counts;
pub(crate) mod page;
mod player;
mod replay;
pub(crate) mod report;
pub(crate) mod runs;
mod trace;
mod tree;

pub use self::board::frame_text;
pub use self::colour::Colour;
pub use self::counts::CountTable;
pub use self::page::embed;
pub use self::player::{Action, Player};
pub use self::replay::{ChosenRun, Replay};
pub(crate) use self::report::headline;
pub use self::report::report_text;
pub use self::runs::leading_run;
pub use self::trace::Trace;
