//! Grades a class: finds each student's transcript, gives it its puzzle, and checks it.
//!
//! A [`Class`] turns [`Upload`]s into a [`Job`] for each student, and a job gives a [`Mark`]. Jobs
//! do not depend on each other, so a caller that has threads can share them out.
//!
//! ```
//! use hanoi_check::Options;
//! use hanoi_check::grade::Scheme;
//! use hanoi_check::grade::class::{Class, Upload};
//!
//! let uploads = vec![Upload::file("ada.txt", "A --> C\n"), Upload::file("bob.txt", "A --> B\n")];
//! let jobs = Class::new(Options::default().disks(1))?.jobs(uploads)?;
//! let marks: Vec<_> = jobs.iter().map(|job| job.mark(&Scheme::default())).collect();
//! assert_eq!((marks[0].person.name.as_str(), marks[0].score), ("ada", Some(1.0)));
//! assert_eq!((marks[1].person.name.as_str(), marks[1].score), ("bob", Some(0.0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod choice;
mod concern;
mod contents;
mod entry;
mod gradebook;
mod identity;
mod intake;
mod job;
mod label;
mod listing;
mod litter;
mod mark;
mod marking;
mod naming;
mod own_zip;
mod pairing;
mod people;
mod project;
mod remedies;
mod rivals;
mod roster;
mod selection;
mod settling;
mod sheet;
mod trial;
mod upload;

pub use self::concern::{Concern, ConcernKind};
pub use self::gradebook::{FilledSheet, Gradebook, GradebookOptions};
pub use self::intake::{Class, Grouping};
pub use self::job::Job;
pub(crate) use self::job::OwnText;
pub use self::label::Naming;
pub use self::mark::{Mark, RunMark, doubt_broken_commands};
pub use self::people::Person;
pub(crate) use self::people::words;
pub use self::roster::{RosterRow, SheetKind};
pub use self::upload::Upload;
