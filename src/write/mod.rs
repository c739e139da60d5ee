//! Writing transcripts: a solution, moves made by hand, or another transcript in a new style.
//!
//! ```
//! use hanoi_check::write::{Form, SolutionText, Stated, Style};
//! use hanoi_check::{Budget, Options, Strategy};
//!
//! let stated = Stated::new(&Options::default().disks(2).setup, Style::Arrow)?;
//! let mut text = Vec::new();
//! SolutionText::new(stated, Strategy::default(), Budget::DEFAULT)?.write(&Form::default(), &mut text)?;
//! assert_eq!(text, b"A --> B\nA --> C\nB --> C\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod convert;
mod form;
mod mistake;
mod planting;
mod solution;
mod stated;
mod style;
mod template;
mod writer;
mod wrong;

pub use self::convert::{ConvertError, convert};
pub use self::form::{Form, transcript};
pub use self::mistake::Mistake;
pub use self::solution::SolutionText;
pub use self::style::Style;
pub use self::template::Template;
pub use self::wrong::WrongAnswer;
pub use crate::setup::Stated;
