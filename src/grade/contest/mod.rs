//! Judges a contestant's output against the jury's files.
//!
//! Unlike `check`, this guesses no format: a contest states one, and any other output is rejected.
//!
//! ```
//! use hanoi_check::grade::contest::{Problem, Reply, Ruling};
//!
//! let (input, answer, output) = (&b"2"[..], &b"3"[..], &b"3\n1 2\n1 3\n2 3\n"[..]);
//! let ruling = Problem::default().judge(input, answer, output);
//! assert_eq!(ruling, Ruling::Accepted("solved in 3 moves".into()));
//! assert_eq!(Reply::kattis(&ruling, None).code, 42);
//! ```

mod format;
mod input;
mod judging;
mod problem;
mod reply;
mod ruling;
mod test_case;
mod words;

pub use self::format::MoveFormat;
pub use self::input::InputFormat;
pub use self::problem::Problem;
pub use self::reply::{Reply, Scoring};
pub use self::ruling::Ruling;
