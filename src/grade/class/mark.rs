//! One student's result.

use std::collections::BTreeMap;

use serde::Serialize;

use super::advice::{as_advice, as_cells};
use super::concern::{Concern, ConcernKind};
use super::naming::Naming;
use super::person::Person;
use super::program::CommandEvidence;
use super::roster::WHY;
use super::sheet::CHECKSUM;
use super::student::{RosterRow, Student};
use crate::check::{Fault, FaultKind, Report, Verdict};
use crate::findings::Note;
use crate::grade::Combine;
use crate::grade::scheme::rounded;
use crate::program::doubts::is_solution;
use crate::remedy::Message;
use crate::render::headline;

/// One student's result. Serialised, it is a line of `hanoi grade --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The student.
    #[serde(flatten)]
    pub person: Person,
    /// The file that `report` is about: its path, inside the archive if it is in one.
    pub file: Option<String>,
    /// Their files that the result is not about.
    pub other_files: Vec<String>,
    /// Whether the platform marked the work as late.
    pub late: bool,
    /// Whether the roster lists a student who handed in nothing.
    pub missing: bool,
    /// Whether the roster lists them, if there is one.
    pub on_roster: Option<bool>,
    /// From 0 to 1: the override, or else the computed score. `None` where only a person can tell.
    pub score: Option<f64>,
    /// Which run `report` is about, from 1.
    pub run: usize,
    /// The report on their worst run.
    #[serde(flatten)]
    pub report: Report,
    /// How their files were known to be theirs.
    pub naming: Option<Naming>,
    /// The score that the runs give.
    pub computed_score: Option<f64>,
    /// The score that the roster gives in its place.
    #[serde(rename = "override")]
    pub override_score: Option<f64>,
    /// The roster's remark for the student.
    pub comment: Option<String>,
    /// The score in points, to two decimals, if the scheme has points.
    pub points: Option<f64>,
    /// What a score of 1 is worth, likewise.
    pub max_points: Option<f64>,
    /// What the teacher should look at.
    pub concerns: Vec<Concern>,
    /// Every run, in order.
    pub runs: Vec<RunMark>,
    #[serde(skip)]
    pub(crate) student: Student,
    #[serde(skip)]
    pub(crate) combine: Combine,
    /// A checksum of their files.
    #[serde(skip)]
    pub(super) checksum: String,
    /// The files whose results contradict this one.
    #[serde(skip)]
    pub(super) conflicts: Vec<RunIndex>,
    /// `None` unless a program was run.
    #[serde(skip)]
    pub(super) evidence: Option<CommandEvidence>,
}

/// The result for one size.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RunMark {
    /// The size that was asked for. `None` for a run too many, and for a refusal of all the sizes.
    pub disks: Option<u32>,
    /// The file that was read.
    pub file: Option<String>,
    /// From 0 to 1. `None` where only a person can tell.
    pub score: Option<f64>,
    /// The report.
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip)]
    pub(super) origin: RunIndex,
}

/// Where in a job a run is. Each is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RunIndex {
    pub selection: usize,
    pub candidate: usize,
    pub run: usize,
}

/// Takes the score from the failed programs whose command got no program of the class to work.
/// Call it on a class's marks before they are used.
pub fn doubt_broken_commands(marks: &mut [Mark]) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mark in marks {
        let Some(evidence) = mark.evidence.clone() else { continue };
        groups.entry(evidence.command.clone()).or_default().push((evidence, mark));
    }
    for group in groups.into_values() {
        let is_sound = match &group[..] {
            [(only, _)] => only.is_own_failure,
            several => several.iter().any(|(evidence, _)| evidence.is_working),
        };
        if !is_sound {
            group.into_iter().for_each(|(_, mark)| mark.blame_command());
        }
    }
}

/// The indices of the runs that decide a score, and that score. Once a program with a tested repair
/// has a 0, and the worst size counts, a size that could not be judged changes nothing.
pub(super) fn combined(runs: &[RunMark], combine: Combine) -> (Vec<usize>, Option<f64>) {
    let is_repaired = |run: &RunMark| run.report.diagnosis.iter().any(|it| !it.edits.is_empty());
    let is_zero =
        combine == Combine::Worst && runs.iter().any(|it| it.score == Some(0.0) && is_repaired(it));
    let deciding =
        Vec::from_iter((0..runs.len()).filter(|&at| !is_zero || runs[at].score.is_some()));
    let score = combine.of(deciding.iter().map(|&at| runs[at].score));
    (deciding, score)
}

impl RunMark {
    /// Withdraws the verdict, so that a person decides. A run that could not be read keeps its own reason.
    pub(super) fn withdraw(&mut self, why: Message) {
        if self.report.verdict != Verdict::Unreadable {
            self.report.withdraw(Fault::new(FaultKind::Ambiguous, why));
            self.score = None;
        }
    }

    /// Whether it has anything to replay.
    pub(crate) fn has_moves(&self) -> bool {
        self.report.verdict != Verdict::Unreadable || self.report.moves > 0
    }
}

impl Mark {
    /// The row that stands for this student in a roster. It says why they need a look, and which
    /// version of their work this is, so that a later run can tell a resubmission.
    pub fn roster_row(&self) -> RosterRow {
        let reasons = self.concerns.iter().map(|Concern { kind, message }| {
            let (heading, _) = kind.heading_and_advice();
            if message.is_empty() { heading } else { format!("{heading}: {message}") }
        });
        let why = reasons.reduce(|all, next| format!("{all}. Also {next}"));
        let why = why.unwrap_or_else(|| "was looked at".into());
        let cells = [(WHY.into(), why), (CHECKSUM.into(), self.checksum.clone())].into();
        RosterRow { cells, ..self.student.row.clone() }
    }

    /// The cells of a roster that may settle this mark, each set with a sentence that offers it.
    pub fn offers(&self) -> Vec<(String, BTreeMap<String, String>)> {
        let mut offers = Vec::new();
        for Report { fault, assumptions, warnings, .. } in self.runs.iter().map(|run| &run.report) {
            let of_notes = assumptions.iter().chain(warnings).flat_map(|note| &note.remedies);
            for remedy in fault.iter().flat_map(|fault| &fault.remedies).chain(of_notes) {
                let new = as_cells(remedy).filter(|it| offers.iter().all(|(_, known)| known != it));
                offers.extend(new.map(|cells| (as_advice(remedy), cells)));
            }
        }
        offers
    }

    /// Sets all that follows from the runs.
    pub(super) fn sum_up(&mut self) {
        let (runs, (deciding, score)) = (&self.runs, combined(&self.runs, self.combine));
        // `None` is less than any score, so work that needs a look is never hidden by a wrong run.
        let merit = |run: &RunMark| (run.score, run.report.passed, run.report.fault.is_none());
        let worse = |a: usize, b: usize| if merit(&runs[b]) < merit(&runs[a]) { b } else { a };
        let worst = deciding.iter().copied().reduce(worse).unwrap_or(0);
        (self.run, self.file) = (worst + 1, runs[worst].file.clone());
        self.report = runs[worst].report.clone();
        (self.computed_score, self.score) = (score, self.override_score.or(score));
        self.points = self.score.zip(self.max_points).map(|(score, full)| rounded(score, full, 2));
    }

    fn blame_command(&mut self) {
        let had_score = self.score.is_some();
        for run in self.runs.iter_mut().filter(|run| !run.report.passed) {
            let symptom = run.report.diagnosis.as_ref().map_or("", |it| &it.message);
            let cause = "no program worked with this command, so that may be at fault.";
            run.withdraw(format!("{cause} {symptom}").trim_end().into());
        }
        self.sum_up();
        if had_score && self.score.is_none() {
            self.concerns.push(ConcernKind::NoScore.with(self.reason()));
        }
    }

    /// The first warning on a run that has earned a score by solving its puzzle.
    pub(crate) fn warning(&self) -> Option<&Note> {
        let reports = || self.runs.iter().map(|run| &run.report);
        reports().find_map(|it| it.warnings.first()).filter(|_| reports().all(is_solution))
    }

    /// Whether the runs are a program's output.
    pub(crate) fn was_run(&self) -> bool {
        self.evidence.is_some()
    }

    /// Whether the work passes. An override passes if it is the full score.
    pub(crate) fn passes(&self) -> bool {
        self.override_score.map_or(self.report.passed, |score| score >= 1.0)
    }

    /// Whether the roster has an override or a comment for them.
    pub(crate) fn has_override_or_comment(&self) -> bool {
        self.override_score.is_some() || self.comment.is_some()
    }

    /// The verdict's reason in one line. It is not yet safe to print.
    pub(crate) fn reason(&self) -> String {
        let run = match self.runs.get(self.run - 1).and_then(|run| run.disks) {
            _ if self.runs.len() == 1 => String::new(),
            Some(disks) => format!("n = {disks}: "),
            None => format!("run {}: ", self.run),
        };
        let warning =
            self.warning().map(|it| format!("; warning: {}", it.message)).unwrap_or_default();
        if !run.is_empty() && self.runs.iter().all(|run| run.report.verdict == Verdict::Optimal) {
            return format!("the fewest moves for every size{warning}");
        }
        let line = self.report.fault.as_ref().and_then(|fault| fault.line);
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        format!("{run}{line}{}{warning}", headline(&self.report))
    }
}
