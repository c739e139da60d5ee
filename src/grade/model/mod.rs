//! Scores a model's answers: one response, or a file with a line of JSON for each.
//!
//! ```
//! use hanoi_check::Options;
//! use hanoi_check::grade::Scheme;
//! use hanoi_check::grade::model::{Outcome, Scorer};
//!
//! let scorer = Scorer::new(Options::default().disks(2), Scheme::default())?;
//! let scored = scorer.score_response("So moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]");
//! assert_eq!((scored.outcome, scored.score), (Outcome::Optimal, Some(1.0)));
//! # Ok::<(), hanoi_check::Error>(())
//! ```

mod answer;
mod gym;
mod lines;
mod list;
mod outcome;
mod scorer;
mod summary;

pub use self::lines::InputLine;
pub use self::outcome::Outcome;
pub use self::scorer::{Scored, Scorer};
pub use self::summary::Summary;
