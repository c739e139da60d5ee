//! Checks one student's files, and computes the mark.

use std::collections::BTreeSet;

use super::concern::{Concern, ConcernKind};
use super::job::Job;
use super::mark::{Mark, Origin, RunMark};
use super::remedies::offer;
use super::rivals::{Choice, Judged, choose};
use crate::findings::NoteKind;
use crate::grade::Scheme;
use crate::grade::scheme::decimal;

impl Job {
    /// Checks the work. Whatever goes wrong is in this student's mark, and no one else's concern.
    pub fn mark(&self, scheme: &Scheme) -> Mark {
        let (mut runs, mut concerns, mut rivals) = (Vec::new(), Vec::new(), Vec::new());
        for (index, selection) in self.selections.iter().enumerate() {
            let origin = |candidate| Origin { selection: index, candidate, run: 0 };
            let judge = |(at, candidate)| Judged {
                candidate,
                runs: self.runs(origin(at), scheme),
                is_program: self.project.is_some(),
            };
            let mut files = Vec::from_iter(selection.candidates().iter().enumerate().map(judge));
            if files.is_empty() {
                runs.extend(self.runs(origin(0), scheme));
                continue;
            }
            let Choice { chosen, rivals: others, doubt } =
                choose(&files, &self.files, scheme.combine);
            let mut own = files.swap_remove(chosen).runs;
            if let Some(doubt) = doubt {
                own.iter_mut().for_each(|run| run.withdraw(doubt.as_str().into()));
                concerns.push(Concern::new(ConcernKind::DoubtfulFile, doubt));
            }
            if self.trial(origin(chosen)).is_some_and(|trial| trial.needed_more_input) {
                concerns.push(Concern::new(ConcernKind::OtherInput, ""));
            }
            rivals.extend(others.into_iter().map(origin));
            runs.extend(own);
        }
        Mark::new(self, runs, rivals, concerns, scheme)
    }
}

impl Mark {
    /// There is at least one run.
    fn new(
        job: &Job,
        mut runs: Vec<RunMark>,
        rivals: Vec<Origin>,
        concerns: Vec<Concern>,
        scheme: &Scheme,
    ) -> Self {
        crate::compare_sizes(runs.iter_mut().map(|run| &mut run.report));
        let read = Vec::from_iter(runs.iter().flat_map(|run| job.entry(run.origin)));
        let paths: BTreeSet<_> = read.iter().map(|file| &file.path).collect();
        let others = job.files.iter().map(|file| &file.path).filter(|path| !paths.contains(path));
        let files = if job.files.is_empty() { read.clone() } else { job.files.iter().collect() };
        let checksum = files.iter().map(|it| it.contents.checksum()).fold(0, u32::wrapping_add);
        let response = job.response(runs[0].origin);
        let mut mark = Self {
            person: job.person.clone(),
            file: None,
            other_files: others.cloned().collect(),
            late: read.iter().flat_map(|entry| &entry.label).any(|label| label.is_late),
            missing: files.is_empty(),
            on_roster: job.is_listed,
            score: None,
            run: 1,
            report: runs[0].report.clone(),
            naming: job.submitter.as_ref().map(|submitter| submitter.naming),
            computed_score: None,
            override_score: job.say.score,
            comment: job.say.comment.clone(),
            points: None,
            max_points: scheme.points,
            concerns: [job.concerns.clone(), concerns].concat(),
            runs,
            submitter: job.submitter.clone(),
            setup: job.setup.clone(),
            combine: scheme.combine,
            was_run: response.is_some(),
            in_roster: job.in_roster.clone(),
            gradebook_row: job.gradebook_row,
            // The letter keeps a spreadsheet from taking it for a number.
            version: format!("v{checksum:08x}"),
            rivals,
            response,
        };
        mark.sum_up();
        mark.concerns.extend(mark.concerns_of_result(job));
        mark.concerns.extend(mark.stale_override(job));
        if mark.override_score.is_some() {
            mark.concerns.retain(|concern| !concern.kind.is_about_score());
        }
        mark
    }

    /// The concern about an override that may have been given for an earlier version of the work.
    fn stale_override(&self, job: &Job) -> Option<Concern> {
        let given = self.override_score.filter(|_| !self.missing)?;
        let why = match &job.say.version {
            Some(version) if *version == self.version => return None,
            Some(_) => "the work has changed since",
            None if self.computed_score > Some(given) => "the work is worth more than that",
            None if job.files.iter().any(|it| it.attempt() != job.files[0].attempt())
                || job.files.iter().any(|it| it.name_before_renaming() != it.original_name()) =>
            {
                "the work was handed in more than once"
            }
            None => return None,
        };
        let percent = |score| format!("{}%", decimal(score, 100.0, 0));
        let own = self.computed_score.map_or("none".into(), percent);
        let message = format!("it is {}, and {why}; its own score is {own}", percent(given));
        Some(Concern::new(ConcernKind::StaleOverride, message))
    }

    fn concerns_of_result(&self, job: &Job) -> Vec<Concern> {
        let mut concerns = Vec::new();
        let has_doubtful_file = self.concerns.iter().any(|it| it.kind == ConcernKind::DoubtfulFile);
        let mut raise = |kind, message: &str| concerns.push(Concern::new(kind, message));
        // A row that was written for a missing student has no misspelt name.
        if self.missing
            && self.override_score.is_some()
            && job.say.version.as_ref() == Some(&self.version)
        {
            return Vec::new();
        } else if self.missing && self.override_score.is_some() {
            raise(
                ConcernKind::Missing,
                "the roster has an override for them, but no work was found",
            );
        } else if self.missing {
            raise(ConcernKind::Missing, &self.reason());
        } else if self.score.is_none() && !has_doubtful_file {
            raise(ConcernKind::NoScore, &self.reason());
        }
        if let Some(note) = self.runs.iter().find_map(|run| run.report.default_end()) {
            let is_goal = note.kind == NoteKind::DefaultGoal;
            let kind = if is_goal { ConcernKind::OtherGoal } else { ConcernKind::OtherStart };
            raise(kind, &Vec::from_iter(note.remedies.iter().map(offer)).join("; "));
        }
        if let Some(warning) = self.warning() {
            raise(ConcernKind::Warning, &warning.message);
        }
        if self.late {
            raise(ConcernKind::Late, "");
        }
        concerns
    }
}
