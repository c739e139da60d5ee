//! The transcript that a command was given.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{Path, PathBuf};
use std::time::Instant;

use indicatif::ProgressBar;

use super::exit::Failure;
use super::program::Scratch;
use super::progress::{self, BAR_DELAY};
use crate::program::{Commands, Executions, SourceFile};
use crate::{Checker, Error, Input, Options};

/// A file, standard input, or what a program printed.
#[derive(clap::Args, Clone, Debug)]
pub struct TranscriptFile {
    /// The transcript; `-` or nothing for standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    #[arg(skip)]
    executions: Option<Executions>,
}

impl TranscriptFile {
    pub fn new(file: Option<PathBuf>) -> Self {
        Self { file, executions: None }
    }

    /// Runs a program in the current folder, so that its output is the transcript. The file, if one
    /// was named, is its source. With `auto` a copy is run, and the options are completed.
    pub fn run(&mut self, commands: &Commands, options: &mut Options) -> Result<(), Failure> {
        if commands.is_auto() {
            return self.run_source(commands, options);
        }
        if self.file.is_some() && !commands.has("{file}") {
            return Err(Failure::new(
                "--run judges what the command prints: leave the file out, or put {file} in the command",
            ));
        }
        // With `./` in front, a name is never an option.
        let source = self.path().map(|path| Path::new(".").join(path).display().to_string());
        let folder = Scratch::new()?.current_folder();
        let executions = commands.execute(options, source.as_deref(), &folder);
        self.executions = Some(executions?);
        Ok(())
    }

    /// A file that is no source stays a transcript.
    fn run_source(&mut self, commands: &Commands, options: &mut Options) -> Result<(), Failure> {
        let Some(path) = self.path() else {
            return Err(Failure::new("name the source file to run, as in `--run auto hanoi.py`"));
        };
        let name = self.name();
        if !SourceFile::is_runnable(&name) {
            return Ok(());
        }
        let read = |path: &Path| SourceFile::read(&path.display().to_string(), File::open(path)?);
        let main = read(path).map_err(|error| self.failure(error))?;
        let folder = fs::read_dir(Path::new(".").join(path).with_file_name(""));
        let beside =
            folder.into_iter().flatten().flatten().map(|it| path.with_file_name(it.file_name()));
        let is_source = |it: &PathBuf| {
            SourceFile::may_belong_to(&it.display().to_string(), &name) && it.is_file()
        };
        let beside = BTreeSet::from_iter(beside.filter(is_source));
        let others =
            Vec::from_iter(beside.iter().take(SourceFile::MOST_BESIDE).flat_map(|it| read(it)));
        let executions =
            commands.execute_source(&main, &others, options, &Scratch::new()?.current_folder());
        self.executions = Some(executions?);
        Ok(())
    }

    pub fn is_output(&self) -> bool {
        self.executions.is_some()
    }

    /// Whether it comes from standard input, which may never end.
    pub fn is_piped(&self) -> bool {
        self.path().is_none() && !self.is_output()
    }

    /// The file that was named, unless that is standard input.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    /// What reports call it.
    pub fn name(&self) -> String {
        if self.is_output() {
            return "<output>".into();
        }
        self.path().map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
    }

    /// The failure for an error in reading it.
    pub fn failure(&self, error: impl Display) -> Failure {
        Failure::new(format_args!("cannot read {}: {error}", self.name()))
    }

    /// The failure for an error in checking it, which may be the flags' fault.
    pub fn check_failure(&self, error: Error) -> Failure {
        match error {
            Error::Io(error) => self.failure(error),
            error => error.into(),
        }
    }

    /// Opens it, and starts to check it.
    pub fn checker<'a>(
        &'a self,
        options: &'a Options,
        shows_progress: bool,
    ) -> Result<Checker<'a>, Failure> {
        Checker::new(self.open(shows_progress)?, options).map_err(|error| self.check_failure(error))
    }

    /// With `shows_progress`, a long read shows a bar on a terminal.
    pub fn open(&self, shows_progress: bool) -> Result<Input<'_>, Failure> {
        if let Some(executions) = &self.executions {
            return Ok(executions.into());
        }
        let due =
            (shows_progress && io::stderr().is_terminal()).then(|| Instant::now() + BAR_DELAY);
        Ok(match self.path() {
            None if io::stdin().is_terminal() => {
                eprintln!("Reading moves from the terminal; end with Ctrl-D.");
                Input::stream(io::stdin().lock())
            }
            None => Input::stream(WithProgress::new(io::stdin().lock(), None, due)),
            Some(path) if path.is_dir() => {
                return Err(
                    self.failure("it is a folder: name a file, or use `hanoi grade` for many")
                );
            }
            Some(path) => {
                let file = File::open(path).map_err(|error| self.failure(error))?;
                match file.metadata().ok().filter(|about| about.is_file()) {
                    Some(about) => Input::seekable(WithProgress::new(file, Some(about.len()), due)),
                    None => Input::stream(WithProgress::new(file, None, due)),
                }
            }
        })
    }
}

/// Bytes whose reading shows a progress bar once it has taken a while.
struct WithProgress<R> {
    bytes: R,
    length: Option<u64>,
    position: u64,
    due: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl<R> WithProgress<R> {
    fn new(bytes: R, length: Option<u64>, due: Option<Instant>) -> Self {
        Self { bytes, length, position: 0, due, bar: None }
    }

    fn new_bar(length: Option<u64>) -> ProgressBar {
        match length {
            Some(_) => {
                progress::bar(length, "reading {wide_bar} {bytes} of {total_bytes}, {eta} left")
            }
            None => progress::bar(length, "reading {spinner} {bytes}"),
        }
    }
}

impl<R: Read> Read for WithProgress<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.position += count as u64;
        if count == 0 {
            self.bar = None;
        } else if self.due.is_some_and(|due| Instant::now() > due) {
            self.bar.get_or_insert_with(|| Self::new_bar(self.length)).set_position(self.position);
        }
        Ok(count)
    }
}

impl<R: Seek> Seek for WithProgress<R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.position = self.bytes.seek(to)?;
        Ok(self.position)
    }
}
