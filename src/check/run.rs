//! One run, from its first move to its report.

use std::io;

use super::attempt::{Attempt, Played, Stop};
use super::checker::{Checker, damage};
use super::report::{Explanation, Report};
use super::verdict;
use crate::kernel::{Position, Puzzle};
use crate::limits::MAX_IDLE_BYTES;
use crate::transcript::{Excerpt, FaultKind, Reader, Refusal, RunEnd, RunNotes};

/// One run, which can be followed move by move before it is judged.
pub struct Run<'c, 'a> {
    pub(super) checker: &'c mut Checker<'a>,
    pub(super) state: Result<Attempt, Refusal>,
    pub(super) notes: RunNotes,
}

impl Run<'_, '_> {
    /// The puzzle, unless the run was refused before its first move.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.state.as_ref().ok().map(|attempt| attempt.referee.puzzle())
    }

    /// The position after the moves so far.
    pub fn position(&self) -> Option<&Position> {
        self.state.as_ref().ok().map(|attempt| attempt.referee.position())
    }

    /// The pegs' labels, as far as they have been seen.
    pub fn names(&self) -> Vec<String> {
        self.state.as_ref().map(|attempt| attempt.notation.labels.names()).unwrap_or_default()
    }

    /// Plays the next move. `None` after the last legal one.
    pub fn step(&mut self) -> io::Result<Option<Played>> {
        let (Ok(attempt), Some(reader)) = (&mut self.state, &mut self.checker.reader) else {
            return Ok(None);
        };
        attempt.step(reader).or_else(|error| {
            attempt.stop = Some(Stop::Refused(damage(error)?));
            Ok(None)
        })
    }

    /// The line of the move that [`Run::step`] has just played.
    pub fn excerpt(&self) -> Option<Excerpt> {
        self.checker.reader.as_ref().map(Reader::excerpt)
    }

    /// Plays the remaining moves and gives the verdict.
    pub fn finish(mut self) -> io::Result<Report> {
        let (mut was_read, mut explanation) = (false, None);
        if let Some(mut reader) = self.checker.reader.take() {
            was_read = self.read_on(&mut reader)?;
            let (notes, end) = reader.finish_run(self.puzzle().map(Puzzle::disks), was_read);
            self.notes.assumptions.extend(notes.assumptions);
            self.notes.warnings.extend(notes.warnings);
            self.notes.skipped_lines = notes.skipped_lines;
            explanation = self
                .checker
                .plan
                .options
                .reading
                .explain
                .then(|| Explanation::new(reader.wordings(), notes.skipped));
            self.doubt_end(&reader, end);
            let goes_on = end != RunEnd::Input && (end != RunEnd::Title || reader.expects_more);
            self.checker.reader = goes_on.then_some(reader);
        }
        let mut report =
            verdict::report(self.state, was_read, self.notes, self.checker.plan.options);
        report.explanation = explanation;
        Ok(report)
    }

    /// Reads to the end of the run, but not far past a fault. Says whether the end was reached.
    fn read_on(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if let Ok(attempt) = &mut self.state {
            if let Err(error) = attempt.play_all(reader) {
                attempt.stop = Some(Stop::Refused(damage(error)?));
            }
            self.checker.patience = reader.offset() + MAX_IDLE_BYTES;
            match &attempt.stop {
                None => return Ok(true),
                Some(Stop::Refused(refusal)) if refusal.kind == FaultKind::Limit => {
                    return Ok(false);
                }
                Some(_) => {}
            }
        }
        while reader.offset() <= self.checker.patience {
            let more = match &mut self.state {
                Ok(attempt) => attempt.pass_over(reader),
                Err(_) => reader.next().map(|item| item.is_some()),
            };
            match more {
                Ok(true) => {}
                Ok(false) => return Ok(true),
                Err(error) => return damage(error).map(|_| false),
            }
        }
        Ok(false)
    }

    /// Refuses a run whose end may be none: what follows could be the rest of one solution.
    fn doubt_end(&mut self, reader: &Reader, end: RunEnd) {
        let Ok(attempt @ Attempt { stop: None, .. }) = &mut self.state else { return };
        let is_last = self.checker.runs == self.checker.plan.sizes.len();
        let is_doubtful = match end {
            RunEnd::Likely => is_last && attempt.referee.solved().is_none(),
            RunEnd::Title => !reader.expects_more,
            RunEnd::Input | RunEnd::Certain => false,
        };
        if is_doubtful {
            let refusal = Refusal::new(
                FaultKind::Ambiguous,
                "this either starts another run or goes on with this one: list one size a run, as in -n 3,4; or skip \
                 the title or total before it with --ignore TEXT, or the step numbers with {_} in --pattern",
            );
            attempt.stop = Some(Stop::Refused(Refusal { excerpt: reader.upcoming(), ..refusal }));
        }
    }
}
