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

mod fields;
mod gym;
mod input;
mod outcome;
mod prompt;
mod question;
mod reply;
mod scored;
mod scorer;
mod summary;
mod tasks;

pub use self::input::{InputLine, InputLines};
pub use self::outcome::Outcome;
pub use self::scored::{AnswerSpan, Scored};
pub use self::scorer::Scorer;
pub use self::summary::Summary;
pub use self::tasks::{Draw, Task, TaskMaker};
pub use crate::answer::{AnswerForm, RequiredForm};
