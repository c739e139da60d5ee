//! One student's work, and how it is checked.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::sync::Arc;

use super::choice::distinct_name;
use super::concern::Concern;
use super::entry::UploadEntry;
use super::label::Submitter;
use super::mark::{Mark, Origin, RunMark};
use super::people::Person;
use super::project::Project;
use super::remedies::address_remedies;
use super::roster::TeachersSay;
use super::selection::{Absence, Selection};
use super::trial::{Response, Trial};
use crate::check::{Checker, Error, FaultKind, Input, OPENING_BYTES, Report, Verdict};
use crate::grade::{Combine, Scheme, unreadable};
use crate::input::decode;
use crate::program::{Commands, Executions, Workspace, point_to_running};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::render::Replay;
use crate::setup::Setup;
use crate::transcript::Frozen;

/// One student's work, ready to be checked.
#[derive(Debug)]
pub struct Job {
    pub(super) person: Person,
    /// How a row of a roster names them.
    pub(super) in_roster: Person,
    /// `None` for a student who has no files of their own.
    pub(super) submitter: Option<Submitter>,
    /// `None` without a roster.
    pub(super) is_listed: Option<bool>,
    /// Their row of the gradebook, if that is all that is known of them.
    pub(super) gradebook_row: Option<usize>,
    pub(super) setup: Setup,
    /// All that they handed in.
    pub(super) files: Vec<UploadEntry>,
    /// The candidates for the transcript or the source file; or for a transcript of each size.
    pub(super) selections: Vec<Selection>,
    /// `None` if the work is a transcript.
    pub(super) project: Option<Project>,
    /// What came of each candidate that has been run so far, or the report on why it could not be.
    pub(super) trials: Vec<Result<Trial, Report>>,
    pub(super) say: TeachersSay,
    pub(super) concerns: Vec<Concern>,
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
    /// The commands for the next program that has to be [run](Self::run), if any is left. A student
    /// may have several files that could be the program.
    pub fn waiting(&self) -> Option<&Commands> {
        self.selections[0].candidates().get(self.trials.len())?;
        Some(&self.project.as_ref()?.commands)
    }

    /// If a program is [waiting](Self::waiting), copies it into this empty workspace and runs it
    /// there. The job then holds what it printed.
    ///
    /// # Errors
    ///
    /// If a command cannot be started. Then, as after any other mishap, that file has no score.
    pub fn run(&mut self, workspace: &dyn Workspace) -> Result<(), Error> {
        let selection = &self.selections[0];
        let waiting = selection.candidates().get(self.trials.len());
        let Some((project, main)) = self.project.as_ref().zip(waiting) else { return Ok(()) };
        let (trial, outcome) = match Trial::run(project, &main.entry, &selection.options, workspace)
        {
            Ok(trial) => (Ok(trial), Ok(())),
            Err(Error::Io(why)) if why.kind() == ErrorKind::QuotaExceeded => {
                (Err(unreadable(FaultKind::Limit, why.to_string())), Ok(()))
            }
            Err(why @ Error::Unstartable { .. }) => (Err(failure(&why.with_flags())), Err(why)),
            Err(why) => (Err(failure(&why.with_flags())), Ok(())),
        };
        self.trials.push(trial);
        outcome
    }

    /// Reads the work again to record one of its runs, if that has a move to show.
    pub fn replay(&self, run: &RunMark) -> Result<Option<Replay>, Error> {
        let Some(entry) = self.entry(run.origin) else { return Ok(None) };
        if run.report.verdict == Verdict::Unreadable && run.report.moves == 0 {
            return Ok(None);
        }
        let options = &self.selections[run.origin.selection].options;
        let record = |input: Input| {
            let mut checker = Checker::knowing(self.layout(run.origin), input, options)?;
            checker.skip_runs(run.origin.run)?;
            let Some(run) = checker.next_run()? else { return Ok(None) };
            Ok(Some(Replay::record(run, options.budget)?))
        };
        match self.trial(run.origin) {
            Some(trial) => record((&trial.executions).into()),
            None => entry.contents.read(|bytes| record(Input::stream(bytes))),
        }
    }

    /// What a roster's `file` would call each of the student's files, up to 200 of them.
    pub fn file_names(&self) -> Vec<String> {
        let files = self.files.iter().filter(|file| !file.name().is_empty());
        files.take(200).map(|file| distinct_name(file, &self.files)).collect()
    }

    /// The likeliest file of each selection.
    pub(super) fn entries(&self) -> impl Iterator<Item = &UploadEntry> {
        self.selections.iter().flat_map(|it| it.candidates().first()).map(|it| &it.entry)
    }

    pub(super) fn entry(&self, origin: Origin) -> Option<&UploadEntry> {
        Some(&self.selections.get(origin.selection)?.candidates().get(origin.candidate)?.entry)
    }

    pub(super) fn trial(&self, origin: Origin) -> Option<&Trial> {
        self.trials.get(origin.candidate)?.as_ref().ok()
    }

    pub(super) fn response(&self, origin: Origin) -> Option<Response> {
        Some(self.trial(origin)?.response(self.project.as_ref()?, self.entry(origin)?))
    }

    /// What the program that the mark is about printed, if it has run.
    pub(crate) fn executions(&self, mark: &Mark) -> Option<&Executions> {
        Some(&self.trial(mark.runs.first()?.origin)?.executions)
    }

    /// The start of each file or output. What is no text, or cannot be read, is left out:
    /// its report says why.
    pub(crate) fn texts(&self, mark: &Mark) -> Vec<OwnText> {
        let start = |bytes: Box<dyn Read + '_>| {
            let (text, _) = decode(bytes, self.selections[0].options.encoding()).ok()?;
            let mut kept = Vec::new();
            text.take(OPENING_BYTES as u64).read_to_end(&mut kept).ok().and(Some(kept))
        };
        let mut texts = Vec::new();
        for (index, ran) in self.executions(mark).iter().flat_map(|it| it.0.iter().enumerate()) {
            let bytes = ran.transcript().ok().and_then(start);
            let name = format!("output for n = {}", ran.disks);
            texts.extend(bytes.map(|bytes| OwnText { name, bytes, runs: vec![index] }));
        }
        let mut files = BTreeMap::from_iter(mark.rivals.iter().map(|&it| (it, Vec::new())));
        for (index, run) in mark.runs.iter().enumerate() {
            let runs = files.entry(Origin { run: 0, ..run.origin }).or_default();
            runs.extend((!mark.was_run).then_some(index));
        }
        for (origin, runs) in files {
            let Some(entry) = self.entry(origin) else { continue };
            let Ok(Some(bytes)) = entry.contents.read(|bytes| Ok(start(bytes))) else { continue };
            texts.push(OwnText { name: distinct_name(entry, &self.files), bytes, runs });
        }
        texts
    }

    /// The marks for one file's runs. There is at least one.
    pub(super) fn runs(&self, origin: Origin, scheme: &Scheme) -> Vec<RunMark> {
        let sizes = self.selections[origin.selection].options.setup.sizes();
        let reports = self.reports(origin);
        let is_about_all = reports.len() < sizes.len();
        let mut runs = Vec::new();
        for (run, mut report) in reports.into_iter().enumerate() {
            address_remedies(&mut report);
            runs.push(RunMark {
                disks: if is_about_all { None } else { sizes.get(run).copied() },
                file: self.entry(origin).map(|entry| entry.path.clone()),
                score: scheme.score(&report),
                report,
                origin: Origin { run, ..origin },
            });
        }
        if let Some(trial) = self.trial(origin) {
            withdraw_doubted(&mut runs, &trial.doubts, scheme.combine);
        }
        runs
    }

    /// With a file for each size, the layout of the largest that has one, if it is larger than this.
    fn layout(&self, origin: Origin) -> Option<Arc<Frozen>> {
        let size = |selection: &Selection| selection.options.setup.sizes();
        let own = size(&self.selections[origin.selection]);
        let mut larger = Vec::from_iter(self.selections.iter().filter(|it| size(it) > own));
        larger.sort_by_key(|it| size(it));
        larger.into_iter().rev().find_map(|it| {
            let contents = &it.candidates().first()?.entry.contents;
            contents
                .read(|bytes| Ok(Checker::new(Input::stream(bytes), &it.options)?.layout()))
                .ok()?
        })
    }

    fn reports(&self, origin: Origin) -> Vec<Report> {
        let Selection { found, options } = &self.selections[origin.selection];
        let entry = match found {
            Ok(candidates) => &candidates[origin.candidate].entry,
            Err(Absence::OfSize(name)) => {
                return vec![unreadable(FaultKind::MissingRun, format!("there is no file {name}"))];
            }
            Err(Absence::Other(why)) => return vec![for_teacher(FaultKind::NoMoves, why.as_str())],
        };
        if options.setup.sizes().is_empty() {
            let obstacle = Obstacle::new("the roster gives this student no puzzle")
                .remedy(Remedy::give(OptionName::Disks));
            return vec![for_teacher(FaultKind::Ambiguous, obstacle)];
        }
        if let Some(why) = entry.contents.excess() {
            return vec![unreadable(FaultKind::Limit, why)];
        }
        if self.project.is_some() {
            return match self.trials.get(origin.candidate) {
                Some(Ok(trial)) => trial.reports.clone(),
                Some(Err(report)) => vec![report.clone()],
                None => vec![failure(&"the program has not been run")],
            };
        }
        // With the size known, a stream is read once, and no copy of it is kept.
        let reports = entry.contents.read(|bytes| {
            Checker::knowing(self.layout(origin), Input::stream(bytes), options)?.reports()
        });
        let mut reports = reports.unwrap_or_else(|why| vec![failure(&why)]);
        if point_to_running(&mut reports[0], entry.name()) {
            reports.truncate(1);
        }
        reports
    }
}

/// Takes the score from each run that has a doubt, unless a sure failure decides the mark anyway.
fn withdraw_doubted(runs: &mut [RunMark], doubts: &[Option<Obstacle>], combine: Combine) {
    let lowest = |is_doubted: bool| {
        let runs = runs.iter().zip(doubts).filter(|(_, doubt)| doubt.is_some() == is_doubted);
        runs.filter_map(|(run, _)| run.score).fold(f64::INFINITY, f64::min)
    };
    if combine == Combine::Worst && lowest(false) <= lowest(true) {
        return;
    }
    for (run, doubt) in runs.iter_mut().zip(doubts) {
        doubt.iter().for_each(|doubt| run.withdraw(doubt.clone()));
    }
}

fn failure(why: &dyn ToString) -> Report {
    for_teacher(FaultKind::UnsupportedFile, why.to_string())
}

/// A report whose message may have the teacher's paths and commands in it, and whose cause has none.
fn for_teacher(kind: FaultKind, obstacle: impl Into<Obstacle>) -> Report {
    let mut report = unreadable(kind, obstacle);
    if let Some(fault) = &mut report.fault {
        fault.cause = "no work was found that could be checked".into();
    }
    report
}
