//! Takes an input run by run.

use std::io::{self, Read};
use std::sync::Arc;

use super::diagnosis::compare_sizes;
use super::error::{CommandError, Error};
use super::execution::Executions;
use super::options::Options;
use super::pass::{Origin, Pass, damage};
use super::report::Report;
use super::run::Run;
use super::source::{Bytes, Input, Source, Subject};
use super::survey::Survey;
use super::text_attempt::TextAttempt;
use crate::findings::FaultKind;
use crate::input::{Document, InputError, decode};
use crate::limits::MAX_RUNS;
use crate::transcript::{Frozen, Listed, Opened, Reader, Refusal, RunNotes};

/// Judges the runs of one input, one after the other.
pub struct Checker<'a> {
    pass: Pass<'a>,
    /// Why the input as a whole cannot be read, until that has been reported.
    refusal: Option<Refusal>,
    /// How many runs have been started.
    runs: usize,
    /// The program whose outputs are the runs, each with a pass of its own.
    program: Option<&'a Executions>,
}

/// Why an input has no reader.
enum Unopened {
    Refused(Box<Refusal>),
    Failed(Error),
}

impl From<Refusal> for Unopened {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

impl From<io::Error> for Unopened {
    fn from(error: io::Error) -> Self {
        damage(error).map_or_else(|error| Self::Failed(error.into()), Self::from)
    }
}

impl<'a> Checker<'a> {
    /// Learns the input's layout and, if nothing states the puzzle's size, surveys it.
    pub fn new(input: Input<'a>, options: &'a Options) -> Result<Self, Error> {
        Self::knowing(None, input, options)
    }

    /// The same, with the [layout](Self::layout) of the writer's answer for a larger size.
    pub(crate) fn knowing(
        known: Option<Arc<Frozen>>,
        input: Input<'a>,
        options: &'a Options,
    ) -> Result<Self, Error> {
        options.validate()?;
        let mut checker =
            Self { pass: Pass::new(options, None, known), refusal: None, runs: 0, program: None };
        match input.0 {
            Subject::Transcript(bytes) => checker.open(bytes)?,
            Subject::Program(executions) => {
                if !executions.0.iter().map(|ran| ran.disks).eq(options.setup.sizes()) {
                    return Err(CommandError::OtherSizes.into());
                }
                checker.program = Some(executions);
                let mut larger: Vec<_> = executions.0.iter().collect();
                larger.sort_by_key(|ran| ran.disks);
                checker.pass.known = larger.iter().skip(1).rev().find_map(|ran| {
                    Checker::new(Input::stream(ran.transcript().ok()?), options).ok()?.layout()
                });
            }
        }
        Ok(checker)
    }

    /// What the moves look like, if the input has enough of them to be sure.
    pub(crate) fn layout(&self) -> Option<Arc<Frozen>> {
        Some(self.pass.reader.as_ref()?.frozen()).filter(|frozen| frozen.profile.is_clean())
    }

    fn open(&mut self, bytes: Bytes<'a>) -> Result<(), Error> {
        match open(&Source::new(bytes), &mut self.pass) {
            Ok(()) => {}
            Err(Unopened::Refused(refusal)) => self.refusal = Some(*refusal),
            Err(Unopened::Failed(error)) => return Err(error),
        }
        Ok(())
    }

    /// The next run. The one before it must have been finished.
    pub fn next_run(&mut self) -> io::Result<Option<Run<'_, 'a>>> {
        if let Some(executions) = self.program {
            let Some(ran) = executions.0.get(self.runs) else { return Ok(None) };
            self.pass = Pass::new(self.pass.plan.options, Some(ran), self.pass.known.take());
            self.open(Bytes::Stream(ran.transcript()?, None)).map_err(io::Error::other)?;
        }
        let has_more = self.refusal.is_some() || self.pass.reader.is_some();
        if !has_more && self.runs >= self.pass.plan.sizes.len() {
            return Ok(None);
        }
        let mut notes = RunNotes::default();
        let attempt = self.start(&mut notes)?;
        self.runs += 1;
        Ok(Some(Run { pass: &mut self.pass, attempt, notes }))
    }

    /// Passes over so many runs, and says how many of them there were.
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

    fn start(&mut self, notes: &mut RunNotes) -> io::Result<Result<TextAttempt, Refusal>> {
        let (index, Pass { plan, reader, ran, .. }) = (self.runs, &mut self.pass);
        if let Some(refusal) = self.refusal.take() {
            plan.sizes.truncate(1);
            return Ok(Err(refusal));
        }
        if index == MAX_RUNS && reader.take().is_some() {
            let cause = format!("there are more than {MAX_RUNS} runs, which is the limit");
            return Ok(Err(Refusal::new(FaultKind::Limit, cause)));
        }
        let Some(reader) = reader else {
            let (runs, number, disks) = (plan.sizes.len(), index + 1, plan.sizes[index]);
            let cause = format!(
                "{runs} sizes are listed, but no run {number} (with {disks} disks) was found"
            );
            return Ok(Err(Refusal::new(FaultKind::MissingRun, cause)));
        };
        let listed = if ran.is_some() { Listed::Last } else { plan.listed(index, reader) };
        match reader.start_run(listed) {
            Ok(header) => Ok(plan.start(reader, index, header, ran.is_some(), notes)),
            Err(error) => damage(error).map(Err),
        }
    }
}

/// Gives the pass its reader, at the start of the text, and the surveys that it needs.
fn open<'a>(source: &Source<'a>, pass: &mut Pass<'a>) -> Result<(), Unopened> {
    let (options, is_sized) = (pass.plan.options, !pass.plan.sizes.is_empty());
    if is_sized {
        source.read_once();
    }
    let (text, document) = text_of(source, options)?;
    let Opened { reader, is_utf8 } = Reader::open(
        pass.opening.copying(text),
        &options.reading,
        options.given(),
        pass.known.as_deref(),
    )?;
    pass.origin = Origin { document, needs_encoding: !is_utf8 && options.encoding.is_none() };
    let mut reader = reader?;
    if is_sized || (options.given().is_none() && has_size_in_header(&mut reader)) {
        source.read_once();
    } else {
        pass.plan.surveys = Survey::all(&mut reader, options.max_moves)?;
        source.rewind()?;
        reader = reader.again(text_of(source, options)?.0, &options.reading);
    }
    pass.reader = Some(reader);
    Ok(())
}

fn text_of<'a>(
    source: &Source<'a>,
    options: &Options,
) -> Result<(Box<dyn Read + 'a>, Option<Document>), Unopened> {
    let encoding = options.encoding().map_err(Unopened::Failed)?;
    decode(source.clone(), encoding).map_err(|error| match error {
        InputError::Io(error) => error.into(),
        InputError::Unsupported(why) => Refusal::new(FaultKind::UnsupportedFile, why).into(),
        InputError::Limit(why) => Refusal::new(FaultKind::Limit, why).into(),
    })
}

/// A header that makes no sense is refused, and so needs no survey either.
fn has_size_in_header(reader: &mut Reader) -> bool {
    match reader.start_run(Listed::No) {
        Ok(Some((Ok(setup), _))) => !setup.sizes().is_empty(),
        Ok(Some((Err(_), _))) => true,
        Ok(None) | Err(_) => false,
    }
}
