//! Computes a job's mark, and the concerns about it. A score stands only if all the files that
//! could be the work agree on it.

use std::collections::BTreeSet;

use super::advice::{as_advice, reword_for_roster};
use super::candidates::Candidate;
use super::concern::{Concern, ConcernKind};
use super::job::Job;
use super::mark::{Mark, RunIndex, RunMark, combined};
use super::sheet::CHECKSUM;
use crate::check::FaultKind;
use crate::findings::NoteKind;
use crate::grade::scheme::percent;
use crate::grade::{Combine, Scheme};
use crate::input::extension::FileKind;
use crate::remedy::Message;

/// How many of the files that disagree a message names.
const MOST_NAMED: usize = 4;

impl Job {
    /// Checks the work. Whatever goes wrong is in this student's mark, and affects no other.
    pub fn mark(&self, scheme: &Scheme) -> Mark {
        let (student, mut concerns) = (&self.student, self.concerns.clone());
        let (mut runs, mut conflicts) = (Vec::new(), Vec::new());
        for (index, selection) in self.selections.iter().enumerate() {
            let origin = |candidate| RunIndex { selection: index, candidate, run: 0 };
            let Ok(candidates) = &selection.found else {
                runs.extend(self.runs(origin(0), scheme));
                continue;
            };
            let judge = |(at, candidate)| {
                let runs = self.runs(origin(at), scheme);
                let (_, score) = combined(&runs, scheme.combine);
                Judged { candidate, runs, score, is_program: student.commands.is_some() }
            };
            let mut others = Vec::from_iter(candidates.iter().enumerate().map(judge));
            let mut own = others.iter().take_while(|file| !file.candidate.is_handout);
            let first_answer = own.position(|file| !file.is_blank()).unwrap_or(0);
            let mut chosen = others.remove(first_answer);
            others.retain(|other| other.contradicts(&chosen));
            if let Some(doubt) = self.doubt_of_choice(&chosen, &others) {
                chosen.runs.iter_mut().for_each(|run| run.withdraw(doubt.as_str().into()));
                concerns.push(ConcernKind::DoubtfulFile.with(doubt));
            }
            if self.outcome(origin(first_answer)).is_some_and(|outcome| outcome.needed_more_input) {
                concerns.push(ConcernKind::OtherInput.with(""));
            }
            conflicts.extend(others.iter().map(|other| other.runs[0].origin));
            runs.extend(chosen.runs);
        }
        crate::check::diagnosis::compare_sizes(runs.iter_mut().map(|run| &mut run.report));

        let own = student.files();
        let read = Vec::from_iter(runs.iter().flat_map(|run| self.file(run.origin)));
        let paths: BTreeSet<_> = read.iter().map(|file| &file.path).collect();
        let others = own.iter().map(|file| &file.path).filter(|path| !paths.contains(path));
        let files = if own.is_empty() { read.clone() } else { own.iter().collect() };
        let checksum = files.iter().map(|it| it.contents.checksum()).fold(0, u32::wrapping_add);
        let mut mark = Mark {
            person: student.person.clone(),
            other_files: others.cloned().collect(),
            late: read.iter().any(|file| file.label.is_late),
            missing: files.is_empty(),
            on_roster: student.is_listed,
            naming: student.submission.as_ref().map(|submission| submission.naming),
            override_score: student.override_score,
            comment: student.row.cell("comment").map(Into::into),
            max_points: scheme.points,
            concerns,
            student: student.clone(),
            combine: scheme.combine,
            // The letter keeps a spreadsheet from taking it for a number.
            checksum: format!("v{checksum:08x}"),
            conflicts,
            evidence: self.outcome(runs[0].origin).map(|outcome| outcome.evidence.clone()),
            // `sum_up` sets these.
            file: None,
            score: None,
            run: 1,
            report: runs[0].report.clone(),
            computed_score: None,
            points: None,
            runs,
        };
        mark.sum_up();
        add_concerns(&mut mark);
        mark.concerns.extend(self.stale_override(&mark));
        mark.concerns.retain(|it| student.override_score.is_none() || !it.kind.is_about_score());
        mark
    }

    /// The marks for one file's runs. There is at least one.
    fn runs(&self, origin: RunIndex, scheme: &Scheme) -> Vec<RunMark> {
        let sizes = self.selections[origin.selection].options.setup.sizes();
        let reports = self.reports(origin);
        let is_about_all = reports.len() < sizes.len();
        let mut runs = Vec::new();
        for (run, mut report) in reports.into_iter().enumerate() {
            reword_for_roster(&mut report);
            runs.push(RunMark {
                disks: sizes.get(run).copied().filter(|_| !is_about_all),
                file: self.file(origin).map(|file| file.path.clone()),
                score: scheme.score(&report),
                report,
                origin: RunIndex { run, ..origin },
            });
        }
        if let Some(outcome) = self.outcome(origin) {
            withdraw_doubted(&mut runs, &outcome.doubts, scheme.combine);
        }
        runs
    }

    /// Why the chosen file can give no score, if it cannot.
    fn doubt_of_choice(&self, chosen: &Judged, conflicting: &[Judged]) -> Option<String> {
        let describe = |Judged { candidate, score, .. }: &Judged| {
            let result = score.map(|score| format!("would score {}", percent(score)));
            let name = candidate.file.distinct_name(self.student.files());
            format!("{name} {}", result.as_deref().unwrap_or("cannot be judged"))
        };
        if !conflicting.is_empty() {
            let named = [chosen].into_iter().chain(conflicting).take(MOST_NAMED);
            let results = Vec::from_iter(named.map(describe)).join(", and ");
            return Some(format!("it is not clear which file is the work: {results}"));
        }
        // A program that is written into its starter file is the student's own.
        (chosen.candidate.is_handout && !chosen.is_program && chosen.score.is_some())
            .then(|| format!("{}, but it may have come with the assignment", describe(chosen)))
    }

    /// The concern about an override that may have been given for an earlier version of the work.
    fn stale_override(&self, mark: &Mark) -> Option<Concern> {
        let given = mark.override_score.filter(|_| !mark.missing)?;
        let files = self.student.files();
        let is_resubmitted = files.iter().any(|it| it.label.attempt != files[0].label.attempt)
            || files.iter().any(|it| it.name_before_renaming() != it.original_name());
        let why = match self.student.row.cell(CHECKSUM) {
            Some(checksum) if checksum != mark.checksum => "the work has changed since",
            None if mark.computed_score > Some(given) => "the work is worth more than that",
            None if is_resubmitted => "the work was handed in more than once",
            _ => return None,
        };
        let own = mark.computed_score.map_or("none".into(), percent);
        let message = format!("it is {}, and {why}; its own score is {own}", percent(given));
        Some(ConcernKind::StaleOverride.with(message))
    }
}

/// Takes the score from each run that has a doubt, unless a sure failure decides the mark anyway.
fn withdraw_doubted(runs: &mut [RunMark], doubts: &[Option<Message>], combine: Combine) {
    let lowest = |is_doubted: bool| {
        let runs = runs.iter().zip(doubts).filter(|(_, doubt)| doubt.is_some() == is_doubted);
        runs.filter_map(|(run, _)| run.score).fold(f64::INFINITY, f64::min)
    };
    if combine != Combine::Worst || lowest(true) < lowest(false) {
        for (run, doubt) in runs.iter_mut().zip(doubts) {
            doubt.iter().for_each(|doubt| run.withdraw(doubt.clone()));
        }
    }
}

/// Adds the concerns that follow from the mark's result.
fn add_concerns(mark: &mut Mark) {
    use ConcernKind::*;
    let no_score = if !mark.missing {
        let has_doubtful_file = mark.concerns.iter().any(|it| it.kind == DoubtfulFile);
        (mark.score.is_none() && !has_doubtful_file).then(|| NoScore.with(mark.reason()))
    } else if mark.override_score.is_none() {
        Some(Missing.with(mark.reason()))
    } else {
        // A row that was written for a missing student has no misspelt name.
        (mark.student.row.cell(CHECKSUM) != Some(&mark.checksum))
            .then(|| Missing.with("the roster has an override for them, but no work was found"))
    };
    let other_end = mark.runs.iter().find_map(|run| run.report.default_end()).map(|note| {
        let kind = if note.kind == NoteKind::DefaultGoal { OtherGoal } else { OtherStart };
        kind.with(Vec::from_iter(note.remedies.iter().map(as_advice)).join("; "))
    });
    let warning = mark.warning().map(|warning| Warning.with(&warning.message));
    let late = mark.late.then(|| Late.with(""));
    mark.concerns.extend([no_score, other_end, warning, late].into_iter().flatten());
}

/// One file, its runs, and the score that they would give.
struct Judged<'a> {
    candidate: &'a Candidate,
    runs: Vec<RunMark>,
    score: Option<f64>,
    is_program: bool,
}

impl Judged<'_> {
    /// Whether it shows no sign of being an answer: it is prose, a picture, or a module of helpers.
    fn is_blank(&self) -> bool {
        let fault = self.runs[0].report.fault.as_ref().map(|fault| fault.kind);
        let has_no_moves = matches!(fault, Some(FaultKind::NoMoves | FaultKind::UnsupportedFile));
        (self.is_program || has_no_moves)
            && self.runs.iter().all(|run| run.score.is_none() && run.report.moves == 0)
    }

    /// Whether its result casts doubt on that of the chosen file.
    fn contradicts(&self, chosen: &Self) -> bool {
        let (own, other) = (self.candidate, chosen.candidate);
        if own.is_handout {
            // The student may have written into it. If it is worse, it is for another puzzle.
            return self.score.unwrap_or(0.0) > chosen.score.unwrap_or(0.0);
        } else if !self.is_blank() {
            return self.score.is_none() || self.score != chosen.score;
        }
        let is_later = own.file.label.upload > other.file.label.upload;
        let may_be_the_work = if self.is_program {
            own.rank < other.rank || (is_later && self.runs[0].report.standard_error.is_some())
        } else {
            own.rank <= other.rank || (is_later && own.rank <= (1, FileKind::Text))
        };
        chosen.score.is_some() && may_be_the_work
    }
}
