//! Hands out the runs of an input, one at a time.

use std::io;
use std::sync::Arc;

use super::diagnosis::compare_sizes;
use super::execution::SizedExecution;
use super::input::{Bytes, Input, Subject};
use super::open::OpenInput;
use super::options::Options;
use super::report::Report;
use super::run::Run;
use crate::error::{CommandError, Error};
use crate::transcript::Learned;

/// Judges a transcript, and gives one report for each run in it. There is always at least one.
///
/// # Errors
///
/// If the options make no sense, or the input cannot be read. A transcript that cannot be
/// understood is not an error: its verdict is [`Unreadable`](crate::Verdict::Unreadable).
pub fn check<'a>(input: impl Into<Input<'a>>, options: &'a Options) -> Result<Vec<Report>, Error> {
    Checker::new(input.into(), options)?.reports()
}

/// Judges the runs of one input, one after the other.
pub struct Checker<'a> {
    options: &'a Options,
    /// The text that is being read. For a program, that is its output for one size.
    input: Option<OpenInput<'a>>,
    /// What a program printed for the sizes that are still to be judged.
    executions: &'a [SizedExecution],
    /// The layout of the same writer's answer for a larger size.
    known: Option<Arc<Learned>>,
}

impl<'a> Checker<'a> {
    /// Learns how the input's moves are written. If nothing states the puzzle's size, this reads
    /// the whole input once to infer it.
    pub fn new(input: Input<'a>, options: &'a Options) -> Result<Self, Error> {
        Self::knowing(None, input, options)
    }

    /// The same, with the [layout](Self::layout) of the writer's answer for a larger size.
    pub(crate) fn knowing(
        known: Option<Arc<Learned>>,
        input: Input<'a>,
        options: &'a Options,
    ) -> Result<Self, Error> {
        options.validate()?;
        let executions = match input.0 {
            Subject::Program(executions) => &executions.0[..],
            Subject::Transcript(bytes) => {
                let input = Some(OpenInput::new(bytes, options, None, known.as_deref())?);
                return Ok(Self { options, input, executions: &[], known });
            }
        };
        if !executions.iter().map(|ran| ran.disks).eq(options.setup.sizes()) {
            return Err(CommandError::OtherSizes.into());
        }
        let mut by_size = Vec::from_iter(executions);
        by_size.sort_by_key(|ran| ran.disks);
        let known = by_size.iter().skip(1).rev().find_map(|ran| {
            Checker::new(Input::stream(ran.transcript().ok()?), options).ok()?.layout()
        });
        Ok(Self { options, input: None, executions, known })
    }

    /// What the moves look like, if the input has enough of them to be sure.
    pub(crate) fn layout(&self) -> Option<Arc<Learned>> {
        let learned = self.input.as_ref()?.reader.as_ref()?.learned();
        learned.profile.is_clean().then(|| learned.clone())
    }

    /// The next run. The one before it must have been finished.
    pub fn next_run(&mut self) -> io::Result<Option<Run<'_, 'a>>> {
        if let Some(ran) = self.executions.split_off_first() {
            let (bytes, known) = (Bytes::Stream(ran.transcript()?, None), self.known.as_deref());
            let input = self.input.insert(OpenInput::new(bytes, self.options, Some(ran), known)?);
            input.without_size = ran.ignored_size.and_then(|_| without_size(ran, self.options));
        }
        self.input.as_mut().filter(|input| input.has_next_run()).map(Run::start).transpose()
    }

    /// Skips so many runs, and says how many of them there were.
    pub fn skip_runs(&mut self, count: usize) -> Result<usize, Error> {
        for skipped in 0..count {
            let Some(run) = self.next_run()? else { return Ok(skipped) };
            run.finish()?;
        }
        Ok(count)
    }

    /// Judges all the runs that are left.
    pub(crate) fn reports(mut self) -> Result<Vec<Report>, Error> {
        let mut reports = Vec::new();
        while let Some(run) = self.next_run()? {
            reports.push(run.finish()?);
        }
        compare_sizes(&mut reports);
        Ok(reports)
    }
}

/// Judged without a size, a program's output shows which one it is for, and any mistake of its own.
fn without_size(ran: &SizedExecution, options: &Options) -> Option<Report> {
    let mut options = options.clone();
    options.setup.disks.clear();
    let mut reports = check(Input::stream(ran.transcript().ok()?), &options).ok()?;
    reports.pop().filter(|_| reports.is_empty())
}
