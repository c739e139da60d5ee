//! What a program did when it was run. Nothing here runs one.

use std::fmt;
use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::findings::{Diagnosis, Note};
use crate::remedy::Message;

/// An unfinished last line up to this long is taken for a move that was cut off.
const LONGEST_CUT_LINE: u64 = 1024;

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Exit {
    /// By itself, with this exit code.
    Code(i32),
    /// By this signal.
    Signal(i32),
    /// It was stopped after this long.
    TimedOut(Duration),
    /// It was stopped after printing this many bytes.
    Capped(u64),
}

impl Exit {
    pub(crate) const SUCCESS: Self = Self::Code(0);

    pub(crate) fn was_stopped(self) -> bool {
        matches!(self, Self::TimedOut(_) | Self::Capped(_))
    }
}

/// One process, from its start to its end.
#[derive(Clone)]
pub struct Execution {
    pub(crate) exit: Exit,
    pub(crate) errors: String,
    open: Arc<dyn Fn() -> io::Result<Box<dyn Read>> + Send + Sync>,
}

impl Execution {
    /// `errors` is its standard error; the first and the last few thousand bytes will do. `open`
    /// gives its standard output, each time that it has to be read.
    pub fn new<R: Read + 'static>(
        exit: Exit,
        errors: String,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Self {
        Self { exit, errors, open: Arc::new(move || Ok(Box::new(open()?))) }
    }

    pub(crate) fn output(&self) -> io::Result<Box<dyn Read>> {
        (self.open)()
    }

    pub(crate) fn is_silent(&self) -> io::Result<bool> {
        Ok(self.output()?.read(&mut [0])? == 0)
    }

    /// A process that is killed may have written half a line, which is not the program's mistake.
    pub(crate) fn without_cut_line(self) -> io::Result<Self> {
        if let Exit::Code(_) = self.exit {
            return Ok(self);
        }
        let (mut output, mut length, mut line_end) = (BufReader::new(self.output()?), 0, None);
        while let bytes @ [_, ..] = output.fill_buf()? {
            let (count, last) = (bytes.len(), memchr::memrchr(b'\n', bytes));
            line_end = last.map(|at| length + at as u64 + 1).or(line_end);
            length += count as u64;
            output.consume(count);
        }
        let end = line_end.filter(|end| length - end <= LONGEST_CUT_LINE);
        Ok(if let Some(end) = end { self.part(0..end) } else { self })
    }

    /// The same with only these bytes of its output.
    pub(crate) fn part(self, Range { start, end }: Range<u64>) -> Self {
        Self::new(self.exit, self.errors, move || {
            let mut output = (self.open)()?.take(end);
            io::copy(&mut output.by_ref().take(start), &mut io::sink())?;
            Ok(output)
        })
    }

    pub(crate) fn has_same_output(&self, other: &Self) -> io::Result<bool> {
        let mut theirs = BufReader::new(other.output()?).bytes();
        for byte in BufReader::new(self.output()?).bytes() {
            if Some(byte?) != theirs.next().transpose()? {
                return Ok(false);
            }
        }
        Ok(theirs.next().is_none())
    }
}

impl fmt::Debug for Execution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Execution").field("exit", &self.exit).finish_non_exhaustive()
    }
}

/// What a program did for each size. As an [`Input`](crate::Input), it has one run a size.
#[derive(Clone, Debug)]
pub struct Executions(pub(crate) Vec<SizedExecution>);

/// What a program did for one size.
#[derive(Clone, Debug)]
pub struct SizedExecution {
    pub disks: u32,
    pub execution: Execution,
    /// Whether that is the build, which failed.
    pub is_build: bool,
    /// Whether a right program may need more room for its output than it had.
    pub is_cap_tight: bool,
    /// If it prints the same whatever the size: how it was given the size, as in "given it ...".
    pub ignored_size: Option<&'static str>,
    /// What was assumed in running it.
    pub assumptions: Vec<Note>,
    /// Why its failure says nothing about the program.
    pub doubt: Option<Message>,
    /// A change to the source with which it passes.
    pub repair: Option<Diagnosis>,
}

impl SizedExecution {
    pub fn new(disks: u32, execution: Execution) -> Self {
        Self {
            disks,
            execution,
            is_build: false,
            is_cap_tight: false,
            ignored_size: None,
            assumptions: Vec::new(),
            doubt: None,
            repair: None,
        }
    }

    /// The text to judge. A build's output is not the program's.
    pub fn transcript(&self) -> io::Result<Box<dyn Read>> {
        if self.is_build { Ok(Box::new(io::empty())) } else { self.execution.output() }
    }
}
