//! One student's work, and how it is checked.

use std::io::Read;

use super::concern::Concern;
use super::entry::UploadEntry;
use super::mark::{Mark, RunMark};
use super::people::{Person, Submitter};
use super::project::Project;
use super::roster::TeachersSay;
use super::selection::{Absence, Selection};
use crate::check::{Checker, Error, FaultKind, Input, OPENING_BYTES, Report, Verdict};
use crate::grade::{Scheme, unreadable};
use crate::input::decode;
use crate::program::{Executions, Workspace, point_to_running};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::Replay;
use crate::transcript::puzzle::Setup;

/// One student's work, ready to be checked.
#[derive(Debug)]
pub struct Job {
    pub(super) person: Person,
    /// `None` for a row of the roster that has no files of its own.
    pub(super) submitter: Option<Submitter>,
    /// `None` without a roster.
    pub(super) is_listed: Option<bool>,
    pub(super) setup: Setup,
    /// The transcript or the source file; or a transcript for each size.
    pub(super) selections: Vec<Selection>,
    pub(super) other_files: Vec<String>,
    pub(super) work: Work,
    pub(super) say: TeachersSay,
    pub(super) concerns: Vec<Concern>,
}

/// What a job's file is, and what has become of it.
#[derive(Debug)]
pub(super) enum Work {
    Transcript,
    Program(Project),
    Ran(Executions),
    /// A program that could not be run, and why.
    Unrunnable(String),
}

/// The start of a text that a mark rests on.
pub(crate) struct OwnText {
    /// What the student knows it as.
    pub name: String,
    pub bytes: Vec<u8>,
    /// The marks of the runs in it, by their index.
    pub runs: Vec<usize>,
}

impl Job {
    /// If the work is a program, copies it into this empty workspace and runs it there. The job
    /// then holds what it printed.
    ///
    /// # Errors
    ///
    /// If a command cannot be started. Then, as after any other mishap, the mark has no score.
    pub fn run(&mut self, workspace: &dyn Workspace) -> Result<(), Error> {
        let (Work::Program(project), [Selection { entry: Ok(main), options }]) =
            (&self.work, &self.selections[..])
        else {
            return Ok(());
        };
        match project.execute(main, options, workspace) {
            Ok(executions) => self.work = Work::Ran(executions),
            Err(error) => {
                self.work = Work::Unrunnable(error.to_string());
                if let Error::Unstartable(_) = error {
                    return Err(error);
                }
            }
        }
        Ok(())
    }

    /// Checks the work. Whatever goes wrong is in this student's mark, and no one else's concern.
    pub fn mark(&self, scheme: &Scheme) -> Mark {
        let mut runs = Vec::new();
        for (index, selection) in self.selections.iter().enumerate() {
            let sizes = selection.options.setup.sizes();
            let reports = self.reports(selection);
            let is_about_all = reports.len() < sizes.len();
            for (place, report) in reports.into_iter().enumerate() {
                runs.push(RunMark {
                    disks: if is_about_all { None } else { sizes.get(place).copied() },
                    file: selection.entry.as_ref().ok().map(|entry| entry.path.clone()),
                    score: scheme.score(&report),
                    report,
                    origin: (index, place),
                });
            }
        }
        Mark::new(self, runs, scheme)
    }

    /// Reads the work again to record one of its runs, if that has a move to show.
    pub fn replay(&self, run: &RunMark) -> Result<Option<Replay>, Error> {
        let (index, place) = run.origin;
        let Some(selection @ Selection { entry: Ok(entry), options }) = self.selections.get(index)
        else {
            return Ok(None);
        };
        if run.report.verdict == Verdict::Unreadable && run.report.moves == 0 {
            return Ok(None);
        }
        self.read(selection, entry, |mut checker| {
            checker.skip_runs(place)?;
            let Some(run) = checker.next_run()? else { return Ok(None) };
            Ok(Some(Replay::record(run, options.budget)?))
        })
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &UploadEntry> {
        self.selections.iter().flat_map(|selection| &selection.entry)
    }

    /// What the program printed, once it has run.
    pub(crate) fn executions(&self) -> Option<&Executions> {
        if let Work::Ran(executions) = &self.work { Some(executions) } else { None }
    }

    /// The start of each file or output. What is no text, or cannot be read, is left out:
    /// its report says why.
    pub(crate) fn texts(&self, mark: &Mark) -> Vec<OwnText> {
        let start = |bytes: Box<dyn Read + '_>, selection: &Selection| {
            let (text, _) = decode(bytes, selection.options.encoding().ok()?).ok()?;
            let mut kept = Vec::new();
            text.take(OPENING_BYTES as u64).read_to_end(&mut kept).ok().and(Some(kept))
        };
        let mut texts = Vec::new();
        for (index, ran) in self.executions().iter().flat_map(|it| it.0.iter().enumerate()) {
            let bytes = ran.transcript().ok().and_then(|output| start(output, &self.selections[0]));
            let name = format!("output for n = {}", ran.disks);
            texts.extend(bytes.map(|bytes| OwnText { name, bytes, runs: vec![index] }));
        }
        for (index, selection) in self.selections.iter().enumerate() {
            let Ok(entry) = &selection.entry else { continue };
            let Ok(Some(bytes)) = entry.contents.read(|bytes| Ok(start(bytes, selection))) else {
                continue;
            };
            let is_in_it = |&run: &usize| !mark.was_run && mark.runs[run].origin.0 == index;
            let runs = (0..mark.runs.len()).filter(is_in_it).collect();
            texts.push(OwnText { name: entry.original_name().into(), bytes, runs });
        }
        texts
    }

    /// Gives `judge` the transcript, or what the program printed.
    fn read<T>(
        &self,
        Selection { options, .. }: &Selection,
        entry: &UploadEntry,
        judge: impl FnOnce(Checker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match &self.work {
            // With the size known, a stream is read once, and no copy of it is kept.
            Work::Transcript => {
                entry.contents.read(|bytes| judge(Checker::new(Input::stream(bytes), options)?))
            }
            Work::Ran(executions) => judge(Checker::new(executions.into(), options)?),
            Work::Program(_) => Err(Error::Options("the program has not been run".into())),
            Work::Unrunnable(why) => Err(Error::Options(why.clone())),
        }
    }

    /// A report for each run, and at least one.
    fn reports(&self, selection: &Selection) -> Vec<Report> {
        let entry = match &selection.entry {
            Ok(entry) => entry,
            Err(Absence::OfSize(name)) => {
                return vec![unreadable(FaultKind::MissingRun, format!("there is no file {name}"))];
            }
            Err(Absence::Other(why)) => return vec![for_teacher(FaultKind::NoMoves, why.as_str())],
        };
        if selection.options.setup.sizes().is_empty() {
            let obstacle = Obstacle::new("the roster has no row to give this student a puzzle")
                .remedy(Remedy::give(OptionName::Disks));
            return vec![for_teacher(FaultKind::Ambiguous, obstacle)];
        }
        if let Some(why) = entry.contents.excess() {
            return vec![unreadable(FaultKind::Limit, why)];
        }
        let mut reports = match self.read(selection, entry, |checker| checker.reports()) {
            Ok(reports) => reports,
            Err(why) => return vec![for_teacher(FaultKind::UnsupportedFile, why.to_string())],
        };
        if matches!(self.work, Work::Transcript) && point_to_running(&mut reports[0], entry.name())
        {
            reports.truncate(1);
        }
        reports
    }
}

/// A report whose message may have the teacher's paths and commands in it, and whose cause has none.
fn for_teacher(kind: FaultKind, obstacle: impl Into<Obstacle>) -> Report {
    let mut report = unreadable(kind, obstacle);
    if let Some(fault) = &mut report.fault {
        fault.cause = "no work was found that could be checked".into();
    }
    report
}
