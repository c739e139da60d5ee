//! A class's marks, written for people and for other programs.
//!
//! ```
//! use hanoi_check::Options;
//! use hanoi_check::grade::class::{Class, Upload};
//! use hanoi_check::grade::{Scheme, export};
//!
//! let jobs = Class::new(Options::default().disks(1))?.jobs(vec![Upload::file("ada.txt", "A to C")])?;
//! let mut csv = Vec::new();
//! export::csv(&mut csv, &[jobs[0].mark(&Scheme::default())])?;
//! assert!(String::from_utf8(csv)?.contains("\nada,,ada.txt,optimal,1,true,"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod feedback;
mod gradescope;
mod junit;
mod spreadsheet;
mod summary;
mod terminal;

use std::io::{self, Write};

pub use self::describe::title;
pub use self::feedback::{Feedback, FeedbackFile, Ledger};
pub use self::gradescope::gradescope;
pub use self::junit::junit;
pub use self::spreadsheet::csv;
pub use self::terminal::{needs_a_look, overview};
use super::class::Mark;

/// Writes a line of JSON for each student.
pub fn json(mut out: impl Write, marks: &[Mark]) -> io::Result<()> {
    marks.iter().try_for_each(|mark| writeln!(out, "{}", serde_json::to_string(mark)?))
}
