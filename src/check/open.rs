//! Opens an input: decodes it, learns its layout, and keeps what all its runs share.

use std::cell::OnceCell;
use std::io::{self, Cursor, Read};

use super::execution::SizedExecution;
use super::input::{Bytes, Source};
use super::options::Options;
use super::report::Report;
use super::survey::Survey;
use crate::findings::{Fault, FaultKind};
use crate::input::{Document, InputError, decode};
use crate::limits::MAX_IDLE_BYTES;
use crate::transcript::{Learned, Listed, Opened, Reader};

/// How much of the start of a text is kept, for reports and pages to quote.
pub const OPENING_BYTES: usize = 256 << 10;

/// A text whose runs are being judged.
pub struct OpenInput<'a> {
    pub options: &'a Options,
    /// What printed the text, if that was a program that was run for one size.
    pub ran: Option<&'a SizedExecution>,
    /// If that prints the same for every size: the report on its output when no size is stated.
    pub without_size: Option<Report>,
    /// Whether the same writer's answer for a larger size has been read.
    pub has_larger_run: bool,
    /// The reader, for as long as there is a run to read.
    pub reader: Option<Reader<'a>>,
    /// Why the text as a whole cannot be read, until that has been reported.
    pub refusal: Option<Fault>,
    /// How many runs have been started.
    pub runs: usize,
    /// Each run's number of disks, if the options give them.
    pub sizes: Vec<u32>,
    /// Otherwise, what each run's moves say about its puzzle.
    pub surveys: Vec<Survey>,
    /// Whether the runs can only be told apart by counting their moves. Each run asks.
    pub is_one_block: OnceCell<bool>,
    /// The offset up to which text after a fault is still read, to find the next run.
    pub read_limit: u64,
    pub opening: Vec<u8>,
    /// The kind of document that the text was extracted from.
    pub document: Option<Document>,
    /// Whether the text has bytes that are not UTF-8, and no encoding was given.
    pub needs_encoding: bool,
}

impl<'a> OpenInput<'a> {
    /// `known` is the layout of the writer's answer for a larger size.
    pub fn new(
        bytes: Bytes<'a>,
        options: &'a Options,
        ran: Option<&'a SizedExecution>,
        known: Option<&Learned>,
    ) -> io::Result<Self> {
        let mut input = Self {
            options,
            ran,
            without_size: None,
            has_larger_run: known.is_some(),
            reader: None,
            refusal: None,
            runs: 0,
            sizes: ran.map_or_else(|| options.setup.sizes(), |ran| vec![ran.disks]),
            surveys: Vec::new(),
            is_one_block: OnceCell::new(),
            read_limit: MAX_IDLE_BYTES,
            opening: Vec::new(),
            document: None,
            needs_encoding: false,
        };
        let source = Source::new(bytes);
        input.refusal = input.start_reader(&source, known).or_else(|error| match error {
            InputError::Io(error) => damage(error).map(Some),
            InputError::Unsupported(why) => Ok(Some(Fault::new(FaultKind::UnsupportedFile, why))),
            InputError::Limit(why) => Ok(Some(Fault::new(FaultKind::Limit, why))),
        })?;
        Ok(input)
    }

    /// Whether there is more to report: a run, a refusal, or a listed size that has no run.
    pub fn has_next_run(&self) -> bool {
        self.refusal.is_some() || self.reader.is_some() || self.expects_next_run()
    }

    /// Whether the user has listed the size of a further run.
    pub fn expects_next_run(&self) -> bool {
        self.runs < self.sizes.len()
    }

    /// Whether the run that has just been read is the only one.
    pub fn has_one_run(&self) -> bool {
        self.runs == 1 && self.reader.is_none()
    }

    /// Puts a reader at the start of the text, or says why the text has no layout.
    fn start_reader(
        &mut self,
        source: &Source<'a>,
        known: Option<&Learned>,
    ) -> Result<Option<Fault>, InputError> {
        let (options, is_sized) = (self.options, !self.sizes.is_empty());
        if is_sized {
            source.read_once();
        }
        let (mut text, document) = decode(source.clone(), options.encoding())?;
        let error = text.by_ref().take(OPENING_BYTES as u64).read_to_end(&mut self.opening).err();
        let text = Box::new(Cursor::new(self.opening.clone()).chain(Deferred(error)).chain(text));
        let Opened { reader, is_utf8 } =
            Reader::open(text, &options.reading, options.given(), known)?;
        (self.document, self.needs_encoding) = (document, !is_utf8 && options.encoding.is_none());
        let mut reader = match reader {
            Ok(reader) => reader,
            Err(refusal) => return Ok(Some(*refusal)),
        };
        if is_sized || (options.given().is_none() && has_size_in_header(&mut reader)) {
            source.read_once();
        } else {
            self.surveys = Survey::all(&mut reader, options.max_moves)?;
            source.rewind()?;
            reader = reader.again(decode(source.clone(), options.encoding())?.0, &options.reading);
        }
        self.reader = Some(reader);
        Ok(None)
    }
}

/// An error that was met in reading ahead. It waits its turn, since a fault before it decides.
struct Deferred(Option<io::Error>);

impl Read for Deferred {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// An invalid header counts too: its run is refused, and so needs no survey either.
fn has_size_in_header(reader: &mut Reader) -> bool {
    let header = reader.start_run(Listed::No).ok().flatten();
    header.is_some_and(|(setup, _)| !setup.is_ok_and(|setup| setup.sizes().is_empty()))
}

/// Turns an error about damaged data into a refusal. Any other error is not the transcript's fault.
pub fn damage(error: io::Error) -> io::Result<Fault> {
    if error.kind() != io::ErrorKind::InvalidData {
        return Err(error);
    }
    Ok(Fault::new(FaultKind::UnsupportedFile, error.to_string()))
}
