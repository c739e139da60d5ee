//! One student's result.

use serde::Serialize;

use super::concern::{Concern, ConcernKind};
use super::job::Job;
use super::naming::Naming;
use super::people::{Person, Submitter};
use crate::check::{Report, Verdict};
use crate::grade::scheme::rounded;
use crate::grade::{Combine, Scheme};
use crate::render::headline;
use crate::transcript::note::NoteKind;
use crate::transcript::puzzle::Setup;

/// One student's result. Serialised, it is a line of `hanoi grade --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// The student.
    #[serde(flatten)]
    pub person: Person,
    /// The file that `report` is about: its path, inside the archive if it is in one.
    pub file: Option<String>,
    /// Their files that were not read.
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
    /// Which of the job's selections it is in, and how many runs come before it there.
    #[serde(skip)]
    pub(super) origin: (usize, usize),
}

impl RunMark {
    /// `None` is less than any score, so work that needs a look is never hidden by a wrong run.
    fn merit(&self) -> impl PartialOrd {
        (self.score, self.report.passed, self.report.fault.is_none())
    }
}

impl Mark {
    /// There is at least one run.
    pub(super) fn new(job: &Job, runs: Vec<RunMark>, scheme: &Scheme) -> Self {
        let worse = |worst: usize, run: usize| {
            if runs[run].merit() < runs[worst].merit() { run } else { worst }
        };
        let worst = (1..runs.len()).fold(0, worse);
        let computed_score = match scheme.combine {
            Combine::Worst => runs[worst].score,
            Combine::Mean => {
                let total: Option<f64> = runs.iter().map(|run| run.score).sum();
                total.map(|total| total / runs.len() as f64)
            }
        };
        let score = job.say.score.or(computed_score);
        let mut mark = Self {
            person: job.person.clone(),
            file: runs[worst].file.clone(),
            other_files: job.other_files.clone(),
            late: job.entries().flat_map(|entry| &entry.label).any(|label| label.is_late),
            missing: job.entries().next().is_none() && job.other_files.is_empty(),
            on_roster: job.is_listed,
            score,
            run: worst + 1,
            report: runs[worst].report.clone(),
            naming: job.submitter.as_ref().map(|submitter| submitter.naming),
            computed_score,
            override_score: job.say.score,
            comment: job.say.comment.clone(),
            points: score.zip(scheme.points).map(|(score, full)| rounded(score, full, 2)),
            max_points: scheme.points,
            concerns: job.concerns.clone(),
            runs,
            submitter: job.submitter.clone(),
            setup: job.setup.clone(),
            combine: scheme.combine,
            was_run: job.executions().is_some(),
        };
        mark.concerns.extend(mark.concerns_of_result());
        if mark.override_score.is_some() {
            mark.concerns.retain(|concern| !concern.kind.is_about_score());
        }
        mark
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

    fn concerns_of_result(&self) -> Vec<Concern> {
        let mut concerns = Vec::new();
        let mut raise = |kind, message: &str| concerns.push(Concern::new(kind, message));
        if self.missing && self.override_score.is_some() {
            raise(
                ConcernKind::Missing,
                "the roster has an override for them, but no work was found",
            );
        } else if self.missing {
            raise(ConcernKind::Missing, &self.reason());
        } else if self.score.is_none() {
            raise(ConcernKind::NoScore, &self.reason());
        }
        let reports = || self.runs.iter().map(|run| &run.report);
        match reports().find_map(Report::default_end).map(|note| note.kind) {
            Some(NoteKind::DefaultGoal) => raise(ConcernKind::OtherGoal, ""),
            Some(_) => raise(ConcernKind::OtherStart, ""),
            None => {}
        }
        if let Some(warning) = reports().find_map(Report::failing_warning) {
            raise(ConcernKind::Warning, &warning.message);
        }
        if self.late {
            raise(ConcernKind::Late, "");
        }
        concerns
    }
}
