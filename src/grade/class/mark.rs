//! One student's result.

use std::collections::BTreeMap;

use serde::Serialize;

use super::concern::{Concern, ConcernKind};
use super::label::{Naming, Submitter};
use super::people::Person;
use super::trial::Response;
use crate::check::{Fault, FaultKind, Report, Verdict};
use crate::findings::Note;
use crate::grade::Combine;
use crate::grade::scheme::rounded;
use crate::remedy::Obstacle;
use crate::render::headline;
use crate::setup::Setup;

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
    pub(crate) submitter: Option<Submitter>,
    #[serde(skip)]
    pub(crate) setup: Setup,
    #[serde(skip)]
    pub(crate) combine: Combine,
    #[serde(skip)]
    pub(crate) was_run: bool,
    /// How a row of a roster names them.
    #[serde(skip)]
    pub(super) in_roster: Person,
    /// Their row of the gradebook, if that is all that is known of them.
    #[serde(skip)]
    pub(super) gradebook_row: Option<usize>,
    /// A checksum of their files.
    #[serde(skip)]
    pub(super) version: String,
    /// The files whose results contradict this one.
    #[serde(skip)]
    pub(super) rivals: Vec<Origin>,
    #[serde(skip)]
    pub(super) response: Option<Response>,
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
    pub(super) origin: Origin,
}

/// Where in a job a run is. Each is an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin {
    pub selection: usize,
    pub candidate: usize,
    pub run: usize,
}

/// Takes the score from the failed programs whose command got no program of the class to work.
/// Call it on a class's marks before they are used.
pub fn doubt_broken_commands(marks: &mut [Mark]) {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for mark in marks {
        let Some(response) = mark.response.clone() else { continue };
        groups.entry(response.group.clone()).or_default().push((response, mark));
    }
    for group in groups.into_values() {
        let is_sound = match &group[..] {
            [(only, _)] => only.is_own_failure,
            several => several.iter().any(|(response, _)| response.is_working),
        };
        if !is_sound {
            group.into_iter().for_each(|(_, mark)| mark.blame_command());
        }
    }
}

impl RunMark {
    /// Leaves the run to a person. A run that could not be read keeps its own reason.
    pub(super) fn withdraw(&mut self, why: Obstacle) {
        let report = &mut self.report;
        if report.verdict != Verdict::Unreadable {
            (report.verdict, report.passed, self.score) = (Verdict::Unreadable, false, None);
            (report.fault, report.diagnosis) = (Some(Fault::new(FaultKind::Ambiguous, why)), None);
            (report.first_wasted_move, report.scene) = (None, None);
            let assumed = report.default_end().cloned();
            report.assumptions.retain(|note| Some(note) != assumed.as_ref());
        }
    }

    /// `None` is less than any score, so work that needs a look is never hidden by a wrong run.
    fn merit(&self) -> impl PartialOrd {
        (self.score, self.report.passed, self.report.fault.is_none())
    }
}

impl Mark {
    /// Sets all that follows from the runs.
    pub(super) fn sum_up(&mut self) {
        let runs = &self.runs;
        let worse = |worst: usize, run: usize| {
            if runs[run].merit() < runs[worst].merit() { run } else { worst }
        };
        let worst = (1..runs.len()).fold(0, worse);
        (self.run, self.file) = (worst + 1, runs[worst].file.clone());
        self.report = runs[worst].report.clone();
        self.computed_score = self.combine.of(runs.iter().map(|run| run.score));
        self.score = self.override_score.or(self.computed_score);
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
            self.concerns.push(Concern::new(ConcernKind::NoScore, self.reason()));
        }
    }

    /// The first warning on a run that has earned a score by solving its puzzle.
    pub(crate) fn warning(&self) -> Option<&Note> {
        let is_solved = |report: &&Report| {
            matches!(report.verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved)
        };
        let reports = || self.runs.iter().map(|run| &run.report);
        reports().all(|it| is_solved(&it)).then(|| reports().find_map(|it| it.warnings.first()))?
    }

    /// Whether the work passes. An override passes if it is the full score.
    pub(crate) fn passes(&self) -> bool {
        self.override_score.map_or(self.report.passed, |score| score >= 1.0)
    }

    /// Whether the roster has an override or a comment for them.
    pub(crate) fn has_teachers_say(&self) -> bool {
        self.override_score.is_some() || self.comment.is_some()
    }

    /// The verdict's reason in one line. It is not yet safe to print.
    pub(crate) fn reason(&self) -> String {
        let warning = self.warning().map(|warning| format!("; warning: {}", warning.message));
        self.headline() + &warning.unwrap_or_default()
    }

    fn headline(&self) -> String {
        let run = match self.runs.get(self.run - 1).and_then(|run| run.disks) {
            _ if self.runs.len() == 1 => String::new(),
            Some(disks) => format!("n = {disks}: "),
            None => format!("run {}: ", self.run),
        };
        if !run.is_empty() && self.runs.iter().all(|run| run.report.verdict == Verdict::Optimal) {
            return "the fewest moves for every size".into();
        }
        let line = self.report.fault.as_ref().and_then(|fault| fault.line);
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        format!("{run}{line}{}", headline(&self.report))
    }
}
