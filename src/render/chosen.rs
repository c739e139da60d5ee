//! Which of an input's runs to show.

use std::io;

use super::replay::Replay;
use crate::check::{Checker, Error, Input, Options};

/// The one run of an input that a player or a page shows.
#[derive(Debug)]
#[non_exhaustive]
pub struct ChosenRun {
    /// The run.
    pub replay: Replay,
    /// Its number, from 1.
    pub number: usize,
    /// How many runs there are.
    pub runs: usize,
    /// The highest [exit code](crate::Report::exit_code) of them all.
    pub exit_code: u8,
}

impl ChosenRun {
    /// Judges every run. Keeps the first that fails, or else the last, which is usually the largest.
    ///
    /// # Errors
    ///
    /// As for [`check`](crate::check()).
    pub fn among<'a>(input: impl Into<Input<'a>>, options: &'a Options) -> Result<Self, Error> {
        let mut checker = Checker::new(input.into(), options)?;
        let (mut chosen, mut runs, mut exit_code) = (None, 0, 0);
        while let Some(run) = checker.next_run()? {
            runs += 1;
            if exit_code == 0 {
                let replay = Replay::record(run, options.budget)?;
                exit_code = replay.report().exit_code();
                chosen = Some((replay, runs));
            } else {
                exit_code = exit_code.max(run.finish()?.exit_code());
            }
        }
        let (replay, number) = chosen.ok_or_else(|| io::Error::other("it has no run"))?;
        Ok(Self { replay, number, runs, exit_code })
    }
}
