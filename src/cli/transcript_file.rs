//! The transcript that a command was given.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::exit::Failure;
use super::program::Scratch;
use super::progress;
use crate::program::{Commands, Executions, SourceFile};
use crate::render::report::counted;
use crate::{Checker, Error, Input, Options, Run};

const FILE_BAR: &str = "reading {wide_bar} {bytes} of {total_bytes}, {eta} left";
const IS_A_FOLDER: &str = "it is a folder: name a file, or use `hanoi grade` for many";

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
    /// was named, is its source. With `auto` a copy is run and the options are completed, but a
    /// file that is no source stays a transcript.
    pub fn run(&mut self, commands: &Commands, options: &mut Options) -> Result<(), Failure> {
        let folder = || Scratch::new().map(|scratch| scratch.current_folder());
        let executions = if commands.is_auto() {
            let why = "name the source file to run, as in `--run auto hanoi.py`";
            let path = self.path().ok_or(Failure::new(why))?;
            if !SourceFile::is_runnable(&self.name()) {
                return Ok(());
            }
            let main = read_source(path).map_err(|error| self.failure(error))?;
            commands.execute_source(&main, &sources_beside(path), options, &folder()?)?
        } else if self.file.is_none() || commands.has("{file}") {
            // With `./` in front, a name is never an option.
            let source = self.path().map(|path| Path::new(".").join(path).display().to_string());
            commands.execute(options, source.as_deref(), &folder()?)?
        } else {
            return Err(Failure::new(
                "--run judges what the command prints: leave the file out, or put {file} in the command",
            ));
        };
        self.executions = Some(executions);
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

    /// The failure for an error in reading it, or in the flags that it is checked with.
    pub fn failure(&self, error: impl Into<Error>) -> Failure {
        match error.into() {
            Error::Io(error) => Failure::new(format!("cannot read {}: {error}", self.name())),
            error => error.into(),
        }
    }

    /// With `shows_progress`, a long read shows a bar on a terminal.
    pub fn open(&self, shows_progress: bool) -> Result<Input<'_>, Failure> {
        let bar = |length: Option<u64>| match length {
            _ if !shows_progress => ProgressBar::hidden(),
            Some(_) => progress::bar(length, FILE_BAR),
            None => progress::bar(length, "reading {spinner} {bytes}"),
        };
        let file = match (&self.executions, self.path()) {
            (Some(executions), _) => return Ok(executions.into()),
            (_, None) if io::stdin().is_terminal() => {
                eprintln!("Reading moves from the terminal; end with Ctrl-D.");
                return Ok(Input::stream(io::stdin().lock()));
            }
            (_, None) => return Ok(Input::stream(bar(None).wrap_read(io::stdin().lock()))),
            (_, Some(path)) if path.is_dir() => Err(io::Error::other(IS_A_FOLDER)),
            (_, Some(path)) => File::open(path),
        };
        let file = file.map_err(|error| self.failure(error))?;
        Ok(match file.metadata().ok().filter(|about| about.is_file()) {
            Some(about) => Input::seekable(bar(Some(about.len())).wrap_read(file)),
            None => Input::stream(bar(None).wrap_read(file)),
        })
    }

    pub fn checker<'a>(
        &'a self,
        options: &'a Options,
        has_bar: bool,
    ) -> Result<Checker<'a>, Failure> {
        Checker::new(self.open(has_bar)?, options).map_err(|error| self.failure(error))
    }

    /// Skips to the run with this number, counted from 1.
    pub fn nth_run<'c, 'a>(
        &self,
        checker: &'c mut Checker<'a>,
        number: usize,
    ) -> Result<Run<'c, 'a>, Failure> {
        let skipped = checker.skip_runs(number - 1).map_err(|error| self.failure(error))?;
        checker.next_run().map_err(|error| self.failure(error))?.ok_or_else(|| {
            let (file, runs) = (self.name(), counted(skipped, "run"));
            Failure::new(format!("there is no run {number}: {file} has {runs}"))
        })
    }
}

fn read_source(path: &Path) -> io::Result<SourceFile> {
    SourceFile::read(&path.display().to_string(), File::open(path)?)
}

/// The files in a program's folder that it could use.
fn sources_beside(main: &Path) -> Vec<SourceFile> {
    let entries = fs::read_dir(Path::new(".").join(main).with_file_name("")).into_iter().flatten();
    let paths =
        BTreeSet::from_iter(entries.flatten().map(|it| main.with_file_name(it.file_name())));
    let may_belong =
        |it: &Path| SourceFile::may_belong_to(&it.to_string_lossy(), &main.to_string_lossy());
    let sources = paths.iter().filter(|path| may_belong(path) && path.is_file());
    sources.take(SourceFile::MOST_BESIDE).flat_map(|path| read_source(path)).collect()
}
