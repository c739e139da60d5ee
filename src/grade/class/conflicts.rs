//! Compares the results of a student's files. A score stands only if they agree on it.

use super::candidates::Candidate;
use super::file::StudentFile;
use super::mark::RunMark;
use crate::check::FaultKind;
use crate::grade::scheme::percent;
use crate::input::extension::FileKind;

/// How many of the files that disagree a message names.
const MOST_NAMED: usize = 4;

/// One file, its runs, and the score that they would give.
pub struct Judged<'a> {
    pub candidate: &'a Candidate,
    pub runs: Vec<RunMark>,
    pub score: Option<f64>,
    pub is_program: bool,
}

impl Judged<'_> {
    /// Whether it shows no sign of being an answer: it is prose, a picture, or a module of helpers.
    fn is_blank(&self) -> bool {
        let fault = self.runs[0].report.fault.as_ref().map(|fault| fault.kind);
        self.runs.iter().all(|run| run.score.is_none() && run.report.moves == 0)
            && (self.is_program
                || matches!(fault, Some(FaultKind::NoMoves | FaultKind::UnsupportedFile)))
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
        let is_later = own.file.upload() > other.file.upload();
        let may_be_the_work = if self.is_program {
            own.rank < other.rank || (is_later && self.runs[0].report.standard_error.is_some())
        } else {
            own.rank <= other.rank || (is_later && own.rank <= (1, FileKind::Text))
        };
        chosen.score.is_some() && may_be_the_work
    }
}

/// The index of the file to report on, and those of the files that contradict it. `files` has the
/// likeliest first, and is not empty.
pub fn choose(files: &[Judged]) -> (usize, Vec<usize>) {
    let mut own = files.iter().take_while(|file| !file.candidate.is_handout);
    let chosen = own.position(|file| !file.is_blank()).unwrap_or(0);
    let conflicts = |&at: &usize| at != chosen && files[at].contradicts(&files[chosen]);
    (chosen, (0..files.len()).filter(conflicts).collect())
}

/// Why the chosen file can give no score, if it cannot. `all` is all that the student handed in.
pub fn doubt(
    files: &[Judged],
    chosen: usize,
    conflicting: &[usize],
    all: &[StudentFile],
) -> Option<String> {
    let chosen = &files[chosen];
    let describe = |judged: &Judged| match (judged.candidate.file.distinct_name(all), judged.score)
    {
        (name, Some(score)) => format!("{name} would score {}", percent(score)),
        (name, None) => format!("{name} cannot be judged"),
    };
    if !conflicting.is_empty() {
        let named =
            [chosen].into_iter().chain(conflicting.iter().map(|&at| &files[at])).take(MOST_NAMED);
        let results = Vec::from_iter(named.map(describe)).join(", and ");
        return Some(format!("it is not clear which file is the work: {results}"));
    }
    // A program that is written into its starter file is the student's own.
    let is_borrowed = chosen.candidate.is_handout && !chosen.is_program && chosen.score.is_some();
    is_borrowed.then(|| format!("{}, but it may have come with the assignment", describe(chosen)))
}
