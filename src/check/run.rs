//! One run, from its first move to its report.

use std::io;

use super::notation::DiskNumbers;
use super::open::{OpenInput, damage};
use super::playback::Playback;
use super::report::Report;
use super::{plan, text_report};
use crate::error::Error;
use crate::findings::{Explanation, Fault, FaultKind};
use crate::kernel::{Disk, Move, Position, Puzzle};
use crate::limits::MAX_IDLE_BYTES;
use crate::text::Excerpt;
use crate::transcript::{MoveLines, Reader, RunNotes};

/// A legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move, as the transcript gives it.
    pub made: Move,
    /// The disk that moved.
    pub disk: Disk,
}

/// One run, which can be followed move by move before it is judged.
pub struct Run<'c, 'a> {
    input: &'c mut OpenInput<'a>,
    pub(super) playback: Result<Playback, Box<Fault>>,
    notes: RunNotes,
}

impl<'c, 'a> Run<'c, 'a> {
    pub(super) fn start(input: &'c mut OpenInput<'a>) -> io::Result<Self> {
        let mut notes = RunNotes::default();
        Ok(Self { playback: plan::start(input, &mut notes)?, input, notes })
    }

    /// The puzzle, unless the run was refused before its first move.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        Some(self.playback.as_ref().ok()?.attempt.puzzle())
    }

    /// The position after the moves so far.
    pub fn position(&self) -> Option<&Position> {
        Some(self.playback.as_ref().ok()?.attempt.position())
    }

    /// The pegs' labels, as far as they have been seen.
    pub fn names(&self) -> Vec<String> {
        self.playback.as_ref().map(|it| it.notation.labels.names()).unwrap_or_default()
    }

    /// How the text numbers its disks.
    pub(crate) fn disk_numbers(&self) -> DiskNumbers {
        self.playback.as_ref().map_or(DiskNumbers::FROM_ONE, |it| it.notation.numbers)
    }

    /// Plays the next move. `None` after the last legal one.
    pub fn step(&mut self) -> io::Result<Option<Played>> {
        let Some(&made) = self.play(false)?.first() else { return Ok(None) };
        Ok(self
            .position()
            .and_then(|it| it.stack(made.to).next())
            .map(|disk| Played { made, disk }))
    }

    /// Plays as many moves as can be read at once, and gives them. Empty after the last legal one.
    pub(crate) fn next_moves(&mut self) -> io::Result<&[Move]> {
        self.play(true)
    }

    /// Sets where the text of [`Run::next_moves`] goes, and gives where it went so far.
    pub(crate) fn swap_move_lines(&mut self, lines: Option<MoveLines>) -> Option<MoveLines> {
        std::mem::replace(&mut self.input.reader.as_mut()?.move_lines, lines)
    }

    /// The line of the move that [`Run::step`] has just played.
    pub fn excerpt(&self) -> Option<Excerpt> {
        self.input.reader.as_ref().map(Reader::excerpt)
    }

    /// The start of the input's text.
    pub(crate) fn opening(&self) -> Vec<u8> {
        self.input.opening.clone()
    }

    /// Plays the remaining moves and gives the verdict.
    ///
    /// # Errors
    ///
    /// If the input cannot be read any further.
    pub fn finish(mut self) -> Result<Report, Error> {
        while !self.next_moves()?.is_empty() {}
        let Some(mut reader) = self.input.reader.take() else {
            return Ok(text_report::report(self.playback, self.notes, None, self.input));
        };
        let is_complete = self.read_to_end(&mut reader)?;
        let has_next_run = is_complete && reader.has_next_run();
        if let Ok(run) = &mut self.playback {
            run.attempt.is_complete = is_complete;
            if let Some(next) = reader.upcoming().filter(|_| has_next_run) {
                run.lines = *run.lines.start()..=next.line - 1;
            }
        }
        self.notes.merge(reader.finish_run(self.puzzle().map(Puzzle::disks)));
        let explanation = self.input.options.reading.explain.then(|| Explanation {
            wordings: reader.learned().layout.patterns(),
            skipped: std::mem::take(&mut self.notes.skipped),
            strategy: reader.learned().strategy.into(),
            ending_rule: self.notes.ending_rule.map(Into::into),
            refusing_rule: None,
        });
        match self.input.ran {
            None if has_next_run => self.input.reader = Some(reader),
            // A program that was stopped may have been solving the one size over and over.
            Some(ran) if has_next_run && !ran.execution.exit.was_stopped() => {
                let cause = "another run starts here: make the program solve only the size that \
                             it is given";
                self.playback =
                    Err(Fault::new(FaultKind::ExtraRun, cause).at(reader.upcoming()).into());
            }
            _ => {}
        }
        Ok(text_report::report(self.playback, self.notes, explanation, self.input))
    }

    /// Plays the next batch. If the input turns out to be damaged, that stops the run.
    fn play(&mut self, is_fast: bool) -> io::Result<&[Move]> {
        let (Ok(playback), Some(reader)) = (&mut self.playback, &mut self.input.reader) else {
            return Ok(&[]);
        };
        if let Err(error) = playback.play_batch(reader, is_fast) {
            playback.batch.clear();
            playback.fault = Some(damage(error)?.into());
        }
        Ok(&playback.batch)
    }

    /// Reads to the end of the run, but not far past a fault. Says whether the end was reached.
    fn read_to_end(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if let Ok(playback) = &mut self.playback {
            self.input.read_limit = reader.offset() + MAX_IDLE_BYTES;
            let Some(fault) = &playback.fault else {
                playback.end(reader);
                return Ok(true);
            };
            if fault.kind == FaultKind::Limit {
                return Ok(false);
            }
        }
        while reader.offset() <= self.input.read_limit {
            let has_more = match &mut self.playback {
                Ok(playback) => playback.count_batch(reader),
                Err(_) => reader.next().map(|item| item.is_some()),
            };
            match has_more {
                Ok(true) => {}
                Ok(false) => return Ok(true),
                Err(error) => return damage(error).map(|_| false),
            }
        }
        Ok(false)
    }
}
