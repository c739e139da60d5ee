//! Grades a class's submissions, a contestant's output or a model's answers.
//!
//! The text that is graded never chooses its own puzzle.
//!
//! ```
//! use hanoi_check::grade::Scheme;
//! use hanoi_check::{Options, check};
//!
//! let detour = &check("A --> B\nB --> C\n", &Options::default().disks(1))?[0];
//! assert_eq!(Scheme::default().score(detour), Some(0.5));
//! # Ok::<(), hanoi_check::Error>(())
//! ```

mod cell;
pub mod class;
pub mod contest;
pub mod export;
pub mod model;
mod overrides;
mod scheme;

pub use self::scheme::{Combine, Scheme};
use crate::check::{Fault, FaultKind, Report};
use crate::remedy::{Message, OptionName, Remedy};

/// The file that lists what was written to a folder of feedback. Such a folder is nobody's work.
const LEDGER_NAME: &str = ".hanoi-feedback.json";

/// The report on work that never reached the checker.
fn unreadable(kind: FaultKind, message: impl Into<Message>) -> Report {
    Report::unreadable(Some(Fault::new(kind, message)))
}

/// An error that the user can avoid by giving this option.
fn needs(option: OptionName, cause: impl Into<String>) -> Message {
    Message::new(cause).remedy(Remedy::give(option))
}

/// Puts the place before an error, as in `line 3: ...`.
fn met_in(place: &str, message: Message) -> Message {
    Message { cause: format!("{place}: {}", message.cause), ..message }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
