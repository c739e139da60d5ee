//! One run, from its first move to its report.

use std::io;

use super::error::Error;
use super::notation::DiskNumbers;
use super::opening::Opening;
use super::pass::{Pass, damage};
use super::report::{Explanation, Report};
use super::text_attempt::{Played, Stop, TextAttempt};
use super::text_report;
use crate::findings::FaultKind;
use crate::kernel::{Move, Position, Puzzle};
use crate::limits::MAX_IDLE_BYTES;
use crate::text::Excerpt;
use crate::transcript::{MoveLines, Reader, Refusal, RunNotes};

/// One run, which can be followed move by move before it is judged.
pub struct Run<'c, 'a> {
    pub(super) pass: &'c mut Pass<'a>,
    pub(super) attempt: Result<TextAttempt, Refusal>,
    pub(super) notes: RunNotes,
}

impl Run<'_, '_> {
    /// The puzzle, unless the run was refused before its first move.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.attempt.as_ref().ok().map(|text| text.attempt.referee.puzzle())
    }

    /// The position after the moves so far.
    pub fn position(&self) -> Option<&Position> {
        self.attempt.as_ref().ok().map(|text| text.attempt.referee.position())
    }

    /// The pegs' labels, as far as they have been seen.
    pub fn names(&self) -> Vec<String> {
        self.attempt.as_ref().map(|attempt| attempt.notation.labels.names()).unwrap_or_default()
    }

    /// How the text numbers its disks.
    pub(crate) fn disk_numbers(&self) -> DiskNumbers {
        self.attempt.as_ref().map_or(DiskNumbers::FROM_ONE, |text| text.attempt.disk_numbers)
    }

    /// Plays the next move. `None` after the last legal one.
    pub fn step(&mut self) -> io::Result<Option<Played>> {
        let (Ok(attempt), Some(reader)) = (&mut self.attempt, &mut self.pass.reader) else {
            return Ok(None);
        };
        attempt.step(reader).or_else(|error| {
            attempt.stop = Some(damage(error)?.into());
            Ok(None)
        })
    }

    /// Plays as many moves as can be read at once, and gives them. Empty after the last legal one.
    pub(crate) fn next_moves(&mut self) -> io::Result<&[Move]> {
        let (Ok(attempt), Some(reader)) = (&mut self.attempt, &mut self.pass.reader) else {
            return Ok(&[]);
        };
        if let Err(error) = attempt.play_some(reader) {
            attempt.stop = Some(damage(error)?.into());
            return Ok(&[]);
        }
        Ok(&attempt.batch)
    }

    /// Sets where the text of [`Run::next_moves`] goes, and gives where it went so far.
    pub(crate) fn swap_move_lines(&mut self, lines: Option<MoveLines>) -> Option<MoveLines> {
        std::mem::replace(&mut self.pass.reader.as_mut()?.move_lines, lines)
    }

    /// The line of the move that [`Run::step`] has just played.
    pub fn excerpt(&self) -> Option<Excerpt> {
        self.pass.reader.as_ref().map(Reader::excerpt)
    }

    /// The start of the input's text, which grows as that is read.
    pub(crate) fn opening(&self) -> Opening {
        self.pass.opening.clone()
    }

    /// Plays the remaining moves and gives the verdict.
    ///
    /// # Errors
    ///
    /// If the input cannot be read any further.
    pub fn finish(mut self) -> Result<Report, Error> {
        let (options, mut explanation) = (self.pass.plan.options, None);
        if let Some(mut reader) = self.pass.reader.take() {
            let was_read = self.read_on(&mut reader)?;
            let has_next_run = was_read && reader.has_next_run();
            if let Ok(text) = &mut self.attempt {
                text.attempt.is_complete = was_read;
                if let Some(next) = reader.upcoming().filter(|_| has_next_run) {
                    (text.lines, text.is_whole_input) =
                        (*text.lines.start()..=next.line - 1, false);
                }
            }
            let notes = reader.finish_run(self.puzzle().map(Puzzle::disks));
            self.notes.merge(notes);
            if options.reading.explain {
                explanation = Some(Explanation::new(&reader, &self.notes));
            }
            match self.pass.ran {
                None if has_next_run => self.pass.reader = Some(reader),
                // A program that was stopped may have been solving the one size over and over.
                Some(ran) if has_next_run && !ran.execution.exit.was_stopped() => {
                    let cause = "another run starts here: make the program solve only the size that it is given";
                    self.attempt =
                        Err(Refusal::new(FaultKind::ExtraRun, cause).at(reader.upcoming()));
                }
                _ => {}
            }
        }
        let mut report = text_report::report(self.attempt, self.notes, self.pass);
        if let Some(rule) = report.fault.as_ref().and_then(|fault| fault.rule)
            && options.reading.explain
        {
            explanation.get_or_insert_with(Explanation::of_nothing).refusing_rule =
                Some(rule.into());
        }
        report.explanation = explanation;
        self.pass.origin.annotate(&mut report);
        Ok(report)
    }

    fn refusal(&self) -> Option<&Refusal> {
        match &self.attempt {
            Err(refusal) => Some(refusal),
            Ok(TextAttempt { stop: Some(Stop::Refused(refusal)), .. }) => Some(refusal),
            Ok(_) => None,
        }
    }

    /// Reads to the end of the run, but not far past a fault. Says whether the end was reached.
    fn read_on(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if let Ok(attempt) = &mut self.attempt {
            if let Err(error) = attempt.play_all(reader) {
                attempt.stop = Some(damage(error)?.into());
            }
            self.pass.read_limit = reader.offset() + MAX_IDLE_BYTES;
            if attempt.stop.is_none() {
                attempt.end(reader);
                return Ok(true);
            }
            if self.refusal().is_some_and(|refusal| refusal.kind == FaultKind::Limit) {
                return Ok(false);
            }
        }
        while reader.offset() <= self.pass.read_limit {
            let more = match &mut self.attempt {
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
}
