//! The runs that `hanoi replay` is asked for.

use std::num::NonZeroUsize;

use crate::cli::exit::Failure;
use crate::cli::transcript_file::TranscriptFile;
use crate::render::report::counted;
use crate::{Checker, Options, Run};

/// The runs of an input, or the one that `--run` names.
pub struct Runs<'a> {
    checker: Checker<'a>,
    pub file: &'a TranscriptFile,
    only: Option<NonZeroUsize>,
    /// The number of the latest run, from 1.
    pub number: usize,
}

impl<'a> Runs<'a> {
    pub fn open(
        file: &'a TranscriptFile,
        options: &'a Options,
        only: Option<NonZeroUsize>,
        shows_progress: bool,
    ) -> Result<Self, Failure> {
        let checker = Checker::new(file.open(shows_progress)?, options);
        Ok(Self {
            checker: checker.map_err(|error| file.check_failure(error))?,
            file,
            only,
            number: 0,
        })
    }

    pub fn next(&mut self) -> Result<Option<Run<'_, 'a>>, Failure> {
        let wanted = self.only.map_or(self.number + 1, NonZeroUsize::get);
        if self.number == wanted {
            return Ok(None);
        }
        let skipped = self.checker.skip_runs(wanted - self.number - 1);
        self.number += skipped.map_err(|error| self.file.check_failure(error))?;
        let run = self.checker.next_run().map_err(|error| self.file.failure(error))?;
        if run.is_none() && self.only.is_some() {
            let (file, runs) = (self.file.name(), counted(self.number, "run"));
            return Err(Failure::new(format_args!("there is no run {wanted}: {file} has {runs}")));
        }
        self.number += usize::from(run.is_some());
        Ok(run)
    }
}
