//! Grades a class: finds each student's transcript, gives it its puzzle, and checks it.
//!
//! A [`Class`] turns [`Upload`]s into a [`Job`] for each student, and a job gives a [`Mark`]. Jobs
//! do not depend on each other, so a caller that has threads can share them out.
//!
//! `naming` and `submission` group the files by student, and `matching` finds each one's row in the
//! `roster` or `gradebook`. `candidates` picks the files that could be the work. `marking` judges
//! them all, gives a score if they agree, and lists the concerns.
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

mod advice;
mod batch;
mod candidates;
mod concern;
mod contents;
mod file;
mod gradebook;
mod job;
mod mark;
mod marking;
mod matching;
mod naming;
mod person;
mod program;
mod roster;
mod sheet;
mod student;
mod submission;
mod upload;

pub use self::batch::Class;
pub use self::concern::{Concern, ConcernKind};
pub use self::file::is_ignored;
pub use self::gradebook::{FilledSheet, Gradebook, GradebookOptions};
pub use self::job::Job;
pub use self::mark::{Mark, RunMark, doubt_broken_commands};
pub use self::naming::Naming;
pub use self::person::Person;
pub(crate) use self::person::words;
pub use self::roster::SheetKind;
pub use self::student::RosterRow;
pub use self::submission::Grouping;
pub use self::upload::Upload;
