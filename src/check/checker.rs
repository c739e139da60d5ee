//! Takes an input run by run.

use std::io;

use super::options::{Error, Options};
use super::plan::Plan;
use super::run::Run;
use super::source::{Input, Source};
use super::survey::Survey;
use crate::input::{InputError, decode};
use crate::limits::{MAX_IDLE_BYTES, MAX_RUNS};
use crate::transcript::{FaultKind, Reader, Refusal, RunNotes};

/// Judges the runs of one input, one after the other.
pub struct Checker<'a> {
    pub(super) plan: Plan<'a>,
    /// The reader, for as long as there is a run to read.
    pub(super) reader: Option<Reader<'a>>,
    /// Why the input as a whole cannot be read, until that has been reported.
    refusal: Option<Refusal>,
    /// How many runs have been started.
    pub(super) runs: usize,
    /// The offset up to which text that is not judged is still read, to find the next run.
    pub(super) patience: u64,
}

/// Damaged data is the transcript's fault and gets a verdict. Any other error is not.
pub(super) fn damage(error: io::Error) -> io::Result<Refusal> {
    match error.kind() {
        io::ErrorKind::InvalidData => {
            Ok(Refusal::new(FaultKind::UnsupportedFile, error.to_string()))
        }
        _ => Err(error),
    }
}

fn open<'a>(source: &Source<'a>, options: &Options) -> Result<Result<Reader<'a>, Refusal>, Error> {
    let opened = match decode(source.clone(), options.encoding()?) {
        Ok((text, _document)) => Reader::open(text, &options.reading, options.given()),
        Err(InputError::Io(error)) => Err(error),
        Err(InputError::Unsupported(why)) => Ok(Err(Refusal::new(FaultKind::UnsupportedFile, why))),
        Err(InputError::Limit(why)) => Ok(Err(Refusal::new(FaultKind::Limit, why))),
    };
    Ok(opened.or_else(|error| damage(error).map(Err))?)
}

impl<'a> Checker<'a> {
    /// Learns the input's layout and, if nothing states the puzzle's size, surveys it.
    pub fn new(input: Input<'a>, options: &'a Options) -> Result<Self, Error> {
        options.validate()?;
        let (source, sizes) = (Source::new(input), options.setup.sizes());
        if !sizes.is_empty() {
            source.read_once();
        }
        let (mut opened, mut surveys) = (open(&source, options)?, Vec::new());
        if let (Ok(reader), []) = (&mut opened, &sizes[..]) {
            let header = reader.start_run().ok().flatten().filter(|_| options.given().is_none());
            if header.is_some_and(|(setup, _)| !setup.is_ok_and(|setup| setup.sizes().is_empty())) {
                source.read_once();
            } else {
                surveys = Survey::all(reader, options.max_moves)?;
                drop(opened);
                source.rewind()?;
                opened = open(&source, options)?;
            }
        }
        let (reader, refusal) =
            opened.map_or_else(|refusal| (None, Some(refusal)), |reader| (Some(reader), None));
        Ok(Self {
            plan: Plan { options, sizes, surveys },
            reader,
            refusal,
            runs: 0,
            patience: MAX_IDLE_BYTES,
        })
    }

    /// The next run. The one before it must have been finished.
    pub fn next_run(&mut self) -> io::Result<Option<Run<'_, 'a>>> {
        let index = self.runs;
        self.runs += 1;
        self.reader
            .iter_mut()
            .for_each(|reader| reader.expects_more = self.runs < self.plan.sizes.len());
        let mut notes = RunNotes::default();
        let started = match (
            self.refusal.take(),
            self.reader.as_mut().map(|reader| (reader.start_run(), &*reader)),
        ) {
            (Some(refusal), _) => {
                self.plan.sizes.truncate(1);
                Err(refusal)
            }
            (None, Some(_)) if index == MAX_RUNS => {
                self.reader = None;
                Err(Refusal::new(
                    FaultKind::Limit,
                    format!("there are more than {MAX_RUNS} runs, which is the limit"),
                ))
            }
            (None, Some((Ok(header), reader))) => {
                self.plan.start(reader, index, header, &mut notes)
            }
            (None, Some((Err(error), _))) => Err(damage(error)?),
            (None, None) if index < self.plan.sizes.len() => {
                let (runs, disks) = (self.plan.sizes.len(), self.plan.sizes[index]);
                let message = format!(
                    "-n lists {runs} runs, but no run {} (with {disks} disks) was found",
                    index + 1
                );
                Err(Refusal::new(FaultKind::MissingRun, message))
            }
            (None, None) => return Ok(None),
        };

        Ok(Some(Run { checker: self, state: started, notes }))
    }
}
