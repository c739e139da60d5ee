//! Compares the results of a student's files. A score stands only if they agree on it.

use super::choice::{Candidate, distinct_name};
use super::entry::UploadEntry;
use super::mark::RunMark;
use crate::check::FaultKind;
use crate::grade::scheme::{Combine, decimal};
use crate::input::extension::FileKind;

/// How many of the files that disagree a message names.
const MOST_NAMED: usize = 4;

/// One file, and its runs.
pub struct Judged<'a> {
    pub candidate: &'a Candidate,
    pub runs: Vec<RunMark>,
    pub is_program: bool,
}

/// Which file to report on.
pub struct Choice {
    pub chosen: usize,
    /// The other files that have another result.
    pub rivals: Vec<usize>,
    /// Why there can be no score.
    pub doubt: Option<String>,
}

impl Judged<'_> {
    fn score(&self, combine: Combine) -> Option<f64> {
        combine.of(self.runs.iter().map(|run| run.score))
    }

    /// Whether it shows no sign of being an answer: it is prose, a picture, or a module of helpers.
    fn is_blank(&self) -> bool {
        let has_nothing = |kind| matches!(kind, FaultKind::NoMoves | FaultKind::UnsupportedFile);
        self.runs.iter().all(|run| run.score.is_none() && run.report.moves == 0)
            && (self.is_program
                || self.runs[0].report.fault.as_ref().is_some_and(|it| has_nothing(it.kind)))
    }

    /// Whether its result casts doubt on that of the chosen file.
    fn contradicts(&self, chosen: &Self, combine: Combine) -> bool {
        let (own, theirs) = (self.score(combine), chosen.score(combine));
        let (file, other) = (self.candidate, chosen.candidate);
        if file.is_handout {
            // The student may have written into it. If it is worse, it is for another puzzle.
            own.unwrap_or(0.0) > theirs.unwrap_or(0.0)
        } else if !self.is_blank() {
            own.is_none() || own != theirs
        } else {
            let is_later = file.entry.upload() > other.entry.upload();
            let may_be_the_work = if self.is_program {
                file.rank < other.rank || (is_later && self.runs[0].report.standard_error.is_some())
            } else {
                file.rank <= other.rank || (is_later && file.rank <= (1, FileKind::Text))
            };
            theirs.is_some() && may_be_the_work
        }
    }

    fn describe(&self, combine: Combine, all: &[UploadEntry]) -> String {
        let name = distinct_name(&self.candidate.entry, all);
        match self.score(combine) {
            Some(score) => format!("{name} would score {}%", decimal(score, 100.0, 0)),
            None => format!("{name} cannot be judged"),
        }
    }
}

/// `files` has the likeliest first, and is not empty. `all` is all that the student handed in.
pub fn choose(files: &[Judged], all: &[UploadEntry], combine: Combine) -> Choice {
    let own = || files.iter().take_while(|file| !file.candidate.is_handout);
    let chosen = own().position(|file| !file.is_blank()).unwrap_or(0);
    let is_rival = |&at: &usize| at != chosen && files[at].contradicts(&files[chosen], combine);
    let rivals = Vec::from_iter((0..files.len()).filter(is_rival));

    let file = &files[chosen];
    // A program that is written into its starter file is the student's own.
    let is_borrowed = file.candidate.is_handout && !file.is_program;
    let doubt = if !rivals.is_empty() {
        let named = [&chosen].into_iter().chain(&rivals).take(MOST_NAMED);
        let results = Vec::from_iter(named.map(|&at| files[at].describe(combine, all)));
        Some(format!("it is not clear which file is the work: {}", results.join(", and ")))
    } else if is_borrowed && file.score(combine).is_some() {
        Some(format!("{}, but it may have come with the assignment", file.describe(combine, all)))
    } else {
        None
    };
    Choice { chosen, rivals, doubt }
}
