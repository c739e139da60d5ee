//! One student's work, and its mark.

use serde::Serialize;

use super::entry::UploadEntry;
use super::people::Person;
use super::platform::is_late;
use super::project::Project;
use crate::check::{Checker, Error, FaultKind, Input, Options, Report, Run, Verdict};
use crate::grade::{Scheme, unreadable};
use crate::program::{Executions, Workspace, point_to_running};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::Replay;

/// One student's work, ready to be checked.
#[derive(Debug)]
pub struct Job {
    pub(super) person: Person,
    /// `None` without a roster.
    pub(super) is_listed: Option<bool>,
    /// The transcript or the source file, or why there is none.
    pub(super) entry: Result<UploadEntry, String>,
    pub(super) other_files: Vec<String>,
    pub(super) is_tied: bool,
    pub(super) options: Options,
    pub(super) work: Work,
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

/// One student's result. Serialised, it is a line of `hanoi grade --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The student.
    #[serde(flatten)]
    pub person: Person,
    /// The file that was read: its path, inside the archive if it is in one.
    pub file: Option<String>,
    /// Their files that were not read.
    pub other_files: Vec<String>,
    /// Whether one of those could as well be the transcript.
    #[serde(skip)]
    pub is_tied: bool,
    /// Whether the platform marked the work as late.
    pub late: bool,
    /// Whether the roster lists a student who handed in nothing.
    pub missing: bool,
    /// Whether the roster lists them, if there is one.
    pub on_roster: Option<bool>,
    /// From 0 to 1. `None` where only a person can tell.
    pub score: Option<f64>,
    /// Which run `report` is about, from 1.
    pub run: usize,
    /// The report on their worst run.
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub(crate) was_run: bool,
    #[serde(skip)]
    earlier_runs: Vec<Report>,
    #[serde(skip)]
    later_runs: Vec<Report>,
}

impl Job {
    /// If the work is a program, copies it into this empty workspace and runs it there. The job
    /// then holds what it printed.
    ///
    /// # Errors
    ///
    /// If a command cannot be started. Then, as after any other mishap, the mark has no score.
    pub fn run(&mut self, workspace: &dyn Workspace) -> Result<(), Error> {
        let (Work::Program(project), Ok(main)) = (&self.work, &self.entry) else { return Ok(()) };
        match project.execute(main, &self.options, workspace) {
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

    /// What the program printed, once it has run.
    pub(crate) fn executions(&self) -> Option<&Executions> {
        if let Work::Ran(executions) = &self.work { Some(executions) } else { None }
    }

    /// Gives `judge` the transcript, or what the program printed.
    fn read<T>(
        &self,
        entry: &UploadEntry,
        judge: impl FnOnce(Checker) -> Result<T, Error>,
    ) -> Result<T, Error> {
        match &self.work {
            // With the size known, a stream is read once, and no copy of it is kept.
            Work::Transcript => entry
                .contents
                .read(|bytes| judge(Checker::new(Input::stream(bytes), &self.options)?)),
            Work::Ran(executions) => judge(Checker::new(executions.into(), &self.options)?),
            Work::Program(_) => Err(Error::Options("the program has not been run".into())),
            Work::Unrunnable(why) => Err(Error::Options(why.clone())),
        }
    }

    /// Checks the work. Whatever goes wrong is in this student's mark, and no one else's concern.
    pub fn mark(&self, scheme: &Scheme) -> Mark {
        let mut runs = self.reports();
        // `None` is less than any score, so work that needs a look is never hidden by a wrong run.
        let merit =
            |run: usize| (scheme.score(&runs[run]), runs[run].passed, runs[run].fault.is_none());
        let worst = (1..runs.len())
            .fold(0, |worst, run| if merit(run) < merit(worst) { run } else { worst });
        let later_runs = runs.split_off(worst + 1);
        let report = runs.remove(worst);
        Mark {
            person: self.person.clone(),
            file: self.entry.as_ref().ok().map(|entry| entry.path.clone()),
            other_files: self.other_files.clone(),
            is_tied: self.is_tied,
            late: self.entry.as_ref().is_ok_and(|entry| is_late(entry.name())),
            missing: self.entry.is_err() && self.other_files.is_empty(),
            on_roster: self.is_listed,
            score: scheme.score(&report),
            run: worst + 1,
            report,
            was_run: self.executions().is_some(),
            earlier_runs: runs,
            later_runs,
        }
    }

    /// Reads the work again to record the run that its mark is about, if that has a move to show.
    pub fn replay(&self, mark: &Mark) -> Result<Option<Replay>, Error> {
        let Ok(entry) = &self.entry else { return Ok(None) };
        if mark.report.verdict == Verdict::Unreadable && mark.report.moves == 0 {
            return Ok(None);
        }
        self.read(entry, |mut checker| {
            for _ in &mark.earlier_runs {
                checker.next_run()?.map(Run::finish).transpose()?;
            }
            let Some(run) = checker.next_run()? else { return Ok(None) };
            Ok(Some(Replay::record(run, self.options.budget)?))
        })
    }

    /// A report for each run, and at least one.
    fn reports(&self) -> Vec<Report> {
        let entry = match &self.entry {
            Ok(entry) => entry,
            Err(why) => return vec![unreadable(FaultKind::NoMoves, why.as_str())],
        };
        if self.options.setup.sizes().is_empty() {
            let obstacle = Obstacle::new("the roster has no row to give this student a puzzle")
                .remedy(Remedy::give(OptionName::Disks));
            return vec![unreadable(FaultKind::Ambiguous, obstacle)];
        }
        let mut reports = match self.read(entry, |checker| checker.reports()) {
            Ok(reports) => reports,
            Err(why) => return vec![unreadable(FaultKind::UnsupportedFile, why.to_string())],
        };
        if matches!(self.work, Work::Transcript) && point_to_running(&mut reports[0], entry.name())
        {
            reports.truncate(1);
        }
        reports
    }
}

impl Mark {
    /// Every run's report, in order.
    pub fn runs(&self) -> Vec<&Report> {
        self.earlier_runs.iter().chain([&self.report]).chain(&self.later_runs).collect()
    }
}
