//! One student's work: running it, checking it, and reading it again for the feedback.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::sync::Arc;

use super::candidates::Candidate;
use super::concern::Concern;
use super::contents::first_bytes;
use super::file::StudentFile;
use super::mark::{Mark, Origin, RunMark, Student};
use super::outcome::Outcome;
use super::program::Program;
use crate::check::{Checker, Error, FaultKind, Input, OPENING_BYTES, Options, Report};
use crate::grade::unreadable;
use crate::input::decode;
use crate::program::{Commands, Executions, Workspace, point_to_running};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::Replay;
use crate::transcript::Frozen;

/// One student's work, ready to be checked.
#[derive(Debug)]
pub struct Job {
    pub(super) student: Student,
    /// All that they handed in.
    pub(super) files: Vec<StudentFile>,
    /// One for each size if there is a file for each, and otherwise just one.
    pub(super) selections: Vec<Selection>,
    /// `None` if the work is a transcript.
    pub(super) commands: Option<Commands>,
    /// What came of each candidate that has been run so far, or the report on why it could not be.
    pub(super) outcomes: Vec<Result<Outcome, Report>>,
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
    pub fn candidates(&self) -> &[Candidate] {
        self.found.as_deref().unwrap_or_default()
    }
}

impl Job {
    /// The commands for the next program that has to be [run](Self::run), if any is left. A student
    /// may have several files that could be the program.
    pub fn waiting(&self) -> Option<&Commands> {
        Some(self.next_program()?.commands)
    }

    fn next_program(&self) -> Option<Program<'_>> {
        let main = &self.selections[0].candidates().get(self.outcomes.len())?.file;
        Some(Program { main, files: &self.files, commands: self.commands.as_ref()? })
    }

    /// If a program is [waiting](Self::waiting), copies it into this empty workspace and runs it
    /// there. The job then holds what it printed.
    ///
    /// # Errors
    ///
    /// If a command cannot be started. Then, as after any other error, that file has no score.
    pub fn run(&mut self, workspace: &dyn Workspace) -> Result<(), Error> {
        let Some(program) = self.next_program() else { return Ok(()) };
        let options = &self.selections[0].options;
        let (outcome, result) = match Outcome::of(&program, options, workspace) {
            Ok(outcome) => (Ok(outcome), Ok(())),
            Err(Error::Io(why)) if why.kind() == ErrorKind::QuotaExceeded => {
                (Err(unreadable(FaultKind::Limit, why.to_string())), Ok(()))
            }
            Err(why @ Error::Unstartable { .. }) => (Err(failure(why.with_flags())), Err(why)),
            Err(why) => (Err(failure(why.with_flags())), Ok(())),
        };
        self.outcomes.push(outcome);
        result
    }

    /// Reads the work again to record one of its runs, if that has a move to show.
    pub(crate) fn replay(&self, run: &RunMark) -> Result<Option<Replay>, Error> {
        let Some(file) = self.file(run.origin).filter(|_| run.has_moves()) else { return Ok(None) };
        let options = &self.selections[run.origin.selection].options;
        let record = |input: Input| {
            let mut checker = Checker::knowing(self.layout(options), input, options)?;
            checker.skip_runs(run.origin.run)?;
            let Some(run) = checker.next_run()? else { return Ok(None) };
            Ok(Some(Replay::record(run, options.budget)?))
        };
        match self.outcome(run.origin) {
            Some(outcome) => record((&outcome.executions).into()),
            None => file.contents.read(|bytes| record(Input::stream(bytes))),
        }
    }

    /// What a roster's `file` would call each of the student's files, up to 200 of them.
    pub fn file_names(&self) -> Vec<String> {
        let files = self.files.iter().filter(|file| !file.name().is_empty());
        files.take(200).map(|file| file.distinct_name(&self.files)).collect()
    }

    /// The path of each selection's likeliest file.
    pub(super) fn likeliest_paths(&self) -> impl Iterator<Item = String> {
        self.selections.iter().flat_map(|it| it.candidates().first()).map(|it| it.file.path.clone())
    }

    pub(super) fn file(&self, origin: Origin) -> Option<&StudentFile> {
        Some(&self.selections.get(origin.selection)?.candidates().get(origin.candidate)?.file)
    }

    pub(super) fn outcome(&self, origin: Origin) -> Option<&Outcome> {
        self.outcomes.get(origin.candidate)?.as_ref().ok()
    }

    /// What the program that the mark is about printed, if it has run.
    pub(crate) fn executions(&self, mark: &Mark) -> Option<&Executions> {
        Some(&self.outcome(mark.runs.first()?.origin)?.executions)
    }

    /// The name and the start of each file or output that the mark rests on, with the reports on
    /// it. What is no text, or cannot be read, is left out: its report says why.
    pub(crate) fn texts<'a>(&self, mark: &'a Mark) -> Vec<(String, Vec<u8>, Vec<&'a Report>)> {
        let start = |bytes: &mut dyn Read| {
            let (text, _) = decode(bytes, self.selections[0].options.encoding()).ok()?;
            first_bytes(text, OPENING_BYTES as u64).ok()
        };
        let mut texts = Vec::new();
        for (ran, run) in self.executions(mark).iter().flat_map(|it| &it.0).zip(&mark.runs) {
            let bytes = ran.transcript().ok().and_then(|mut output| start(&mut output));
            let name = format!("output for n = {}", ran.disks);
            texts.extend(bytes.map(|bytes| (name, bytes, vec![&run.report])));
        }
        let mut files = BTreeMap::from_iter(mark.conflicts.iter().map(|&it| (it, Vec::new())));
        for run in &mark.runs {
            let reports = files.entry(Origin { run: 0, ..run.origin }).or_default();
            reports.extend((!mark.was_run()).then_some(&run.report));
        }
        for (origin, reports) in files {
            let Some(file) = self.file(origin) else { continue };
            let Ok(Some(bytes)) = file.contents.read(|bytes| Ok(start(bytes))) else { continue };
            texts.push((file.distinct_name(&self.files), bytes, reports));
        }
        texts
    }

    /// With a file for each size, the layout of the largest that has one, if it is larger than this.
    fn layout(&self, own: &Options) -> Option<Arc<Frozen>> {
        let size = |selection: &Selection| selection.options.setup.sizes();
        let mut larger =
            Vec::from_iter(self.selections.iter().filter(|it| size(it) > own.setup.sizes()));
        larger.sort_by_key(|it| size(it));
        larger.into_iter().rev().find_map(|it| {
            let learn = |bytes: &mut dyn Read| {
                Ok(Checker::new(Input::stream(bytes), &it.options)?.layout())
            };
            it.candidates().first()?.file.contents.read(learn).ok()?
        })
    }

    /// The reports on one file's runs. There is at least one.
    pub(super) fn reports(&self, origin: Origin) -> Vec<Report> {
        let Selection { found, options } = &self.selections[origin.selection];
        let file = match found {
            Ok(candidates) => &candidates[origin.candidate].file,
            Err(report) => return vec![report.clone()],
        };
        if options.setup.sizes().is_empty() {
            let obstacle = Obstacle::new("the roster gives this student no puzzle")
                .remedy(Remedy::give(OptionName::Disks));
            return vec![private_failure(FaultKind::Ambiguous, obstacle)];
        } else if let Err(why) = file.contents.check_size() {
            return vec![unreadable(FaultKind::Limit, why.to_string())];
        } else if self.commands.is_some() {
            return match self.outcomes.get(origin.candidate) {
                Some(Ok(outcome)) => outcome.reports.clone(),
                Some(Err(report)) => vec![report.clone()],
                None => vec![failure("the program has not been run".into())],
            };
        }
        // With the size known, a stream is read once, and no copy of it is kept.
        let reports = file.contents.read(|bytes| {
            Checker::knowing(self.layout(options), Input::stream(bytes), options)?.reports()
        });
        let mut reports = reports.unwrap_or_else(|why| vec![failure(why.with_flags())]);
        if point_to_running(&mut reports[0], file.name()) {
            reports.truncate(1);
        }
        reports
    }
}

fn failure(why: String) -> Report {
    private_failure(FaultKind::UnsupportedFile, why)
}

/// A report whose message may have the teacher's paths and commands in it. Its cause, which the
/// student sees, has none.
pub fn private_failure(kind: FaultKind, obstacle: impl Into<Obstacle>) -> Report {
    let mut report = unreadable(kind, obstacle);
    if let Some(fault) = &mut report.fault {
        fault.cause = "no work was found that could be checked".into();
    }
    report
}
