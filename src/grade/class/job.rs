//! One student's work: running it, checking it, and reading it again for the feedback.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};

use super::candidates::Candidate;
use super::concern::Concern;
use super::file::StudentFile;
use super::mark::{Mark, RunIndex, RunMark};
use super::program::{Program, ProgramResult};
use super::student::Student;
use crate::check::execution::SizedExecution;
use crate::check::{Checker, Fault, FaultKind, Input, OPENING_BYTES, Options, Report};
use crate::error::Error;
use crate::grade::{needs, unreadable};
use crate::input::{decode, first_bytes};
use crate::program::{Commands, Workspace, point_to_running};
use crate::remedy::{Message, OptionName};
use crate::render::Replay;

/// One student's work, ready to be checked.
#[derive(Debug)]
pub struct Job {
    pub(super) student: Student,
    /// One for each size if there is a file for each, and otherwise just one.
    pub(super) selections: Vec<Selection>,
    /// What came of each candidate that has been run so far.
    pub(super) outcomes: Vec<Result<ProgramResult, Error>>,
    pub(super) concerns: Vec<Concern>,
}

/// The files to be judged with the same options.
#[derive(Debug)]
pub struct Selection {
    /// The likeliest first, or the report on why there is none.
    pub found: Result<Vec<Candidate>, Report>,
    pub options: Options,
}

impl Selection {
    pub fn file(&self, candidate: usize) -> Option<&StudentFile> {
        Some(&self.found.as_ref().ok()?.get(candidate)?.file)
    }
}

impl Job {
    /// If the work is a program, runs each file that could be it in an empty workspace from `new`.
    /// A file that cannot be run gets no score, so the only errors are those of `new`.
    pub fn run<W: Workspace, E>(
        &mut self,
        new: impl Fn(&Commands) -> Result<W, E>,
    ) -> Result<(), E> {
        let (selection, files) = (&self.selections[0], self.student.files());
        while let Some(commands) = &self.student.commands
            && let Some(main) = selection.file(self.outcomes.len())
        {
            let program = Program { main, files, commands, options: &selection.options };
            self.outcomes.push(program.run(&new(commands)?));
        }
        Ok(())
    }

    /// The error of a command that could not be started, if there was one.
    pub fn unstarted(&self) -> Option<&Error> {
        let mut errors = self.outcomes.iter().filter_map(|outcome| outcome.as_ref().err());
        errors.find(|why| matches!(why, Error::Unstartable { .. }))
    }

    /// What a roster's `file` would call each of the student's files, up to 200 of them.
    pub fn file_names(&self) -> Vec<String> {
        let files = self.student.files().iter().filter(|file| !file.name().is_empty());
        files.take(200).map(|file| file.distinct_name(self.student.files())).collect()
    }

    /// The path of each selection's likeliest file.
    pub(super) fn likeliest_paths(&self) -> impl Iterator<Item = String> {
        self.selections.iter().filter_map(|selection| Some(selection.file(0)?.path.clone()))
    }

    pub(super) fn file(&self, origin: RunIndex) -> Option<&StudentFile> {
        self.selections.get(origin.selection)?.file(origin.candidate)
    }

    pub(super) fn outcome(&self, origin: RunIndex) -> Option<&ProgramResult> {
        self.outcomes.get(origin.candidate)?.as_ref().ok()
    }

    /// The reports on one file's runs. There is at least one.
    pub(super) fn reports(&self, origin: RunIndex) -> Vec<Report> {
        let Selection { found, options } = &self.selections[origin.selection];
        let file = match found {
            Ok(candidates) => &candidates[origin.candidate].file,
            Err(report) => return vec![report.clone()],
        };
        if options.setup.sizes().is_empty() {
            let why = needs(OptionName::Disks, "the roster gives this student no puzzle");
            return vec![private_failure(FaultKind::Ambiguous, why)];
        } else if self.student.commands.is_some() {
            return match self.outcomes.get(origin.candidate) {
                Some(Ok(outcome)) => outcome.reports.clone(),
                Some(Err(why)) => vec![failure(why)],
                None => {
                    vec![unreadable(FaultKind::UnsupportedFile, "the program has not been run")]
                }
            };
        }
        // With the size known, a stream is read once, and no copy of it is kept.
        let reports = file.contents.read(|it| self.checker(Input::stream(it), options)?.reports());
        let mut reports = reports.unwrap_or_else(|why| vec![failure(&why)]);
        if point_to_running(&mut reports[0], file.name()) {
            reports.truncate(1);
        }
        reports
    }

    /// With a file for each size, a small one is read in the layout of the largest that has one.
    fn checker<'a>(&self, input: Input<'a>, options: &'a Options) -> Result<Checker<'a>, Error> {
        let mut larger = Vec::from_iter(&self.selections);
        larger.retain(|it| it.options.setup.sizes() > options.setup.sizes());
        larger.sort_by_key(|it| Reverse(it.options.setup.sizes()));
        let layout = larger.into_iter().find_map(|it| {
            let learn = |bytes: &mut dyn Read| {
                Ok(Checker::new(Input::stream(bytes), &it.options)?.layout())
            };
            it.file(0)?.contents.read(learn).ok()?
        });
        Checker::knowing(layout, input, options)
    }

    /// Reads the work again to record one of its runs, if that has a move to show.
    pub(crate) fn replay(&self, run: &RunMark) -> Result<Option<Replay>, Error> {
        let Some(file) = self.file(run.origin).filter(|_| run.has_moves()) else { return Ok(None) };
        let options = &self.selections[run.origin.selection].options;
        let record = |input: Input| {
            let mut checker = self.checker(input, options)?;
            checker.skip_runs(run.origin.run)?;
            checker.next_run()?.map(|run| Replay::record(run, options.budget)).transpose()
        };
        match self.outcome(run.origin) {
            Some(outcome) => record((&outcome.executions).into()),
            None => file.contents.read(|bytes| record(Input::stream(bytes))),
        }
    }

    /// What the program that the mark is about did for each size, if it has run.
    pub(crate) fn executions(&self, mark: &Mark) -> &[SizedExecution] {
        let outcome = mark.runs.first().and_then(|run| self.outcome(run.origin));
        outcome.map_or(&[], |outcome| &outcome.executions.0)
    }

    /// The name and the start of each file or output that the mark rests on, with the reports on
    /// it. What is no text, or cannot be read, is left out: its report says why.
    pub(crate) fn texts<'a>(&self, mark: &'a Mark) -> Vec<(String, Vec<u8>, Vec<&'a Report>)> {
        let start = |bytes: &mut dyn Read| {
            let (text, _) = decode(bytes, self.student.options.encoding()).ok()?;
            first_bytes(text, OPENING_BYTES as u64).ok()
        };
        let mut texts = Vec::new();
        for (ran, run) in self.executions(mark).iter().zip(&mark.runs) {
            let Some(bytes) = ran.transcript().ok().and_then(|mut it| start(&mut it)) else {
                continue;
            };
            texts.push((format!("output for n = {}", ran.disks), bytes, vec![&run.report]));
        }
        let mut files = BTreeMap::from_iter(mark.conflicts.iter().map(|&it| (it, Vec::new())));
        for run in &mark.runs {
            let reports = files.entry(RunIndex { run: 0, ..run.origin }).or_default();
            reports.extend((!mark.was_run()).then_some(&run.report));
        }
        for (origin, reports) in files {
            let Some(file) = self.file(origin) else { continue };
            let Ok(Some(bytes)) = file.contents.read(|bytes| Ok(start(bytes))) else { continue };
            texts.push((file.distinct_name(self.student.files()), bytes, reports));
        }
        texts
    }
}

/// The report on a file that could not be read or run.
fn failure(why: &Error) -> Report {
    if matches!(why, Error::Io(why) if why.kind() == ErrorKind::QuotaExceeded) {
        return unreadable(FaultKind::Limit, why.to_string());
    }
    private_failure(FaultKind::UnsupportedFile, why.with_flags())
}

/// A report whose message may have the teacher's paths and commands in it. Its cause, which the
/// student sees, has none.
pub fn private_failure(kind: FaultKind, message: impl Into<Message>) -> Report {
    let mut fault = Fault::new(kind, message);
    fault.cause = "no work was found that could be checked".into();
    Report::unreadable(Some(fault))
}
