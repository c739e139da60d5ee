//! A run that has been played to its end and kept, to be stepped through in either direction.

use std::io;
use std::ops::RangeInclusive;

use super::report::waste_reason;
use crate::check::{Checker, Fault, Input, Options, Report, Run, Scene, Verdict};
use crate::error::Error;
use crate::kernel::{Move, Position, Puzzle};
use crate::solve::{Basis, Budget, distances_along};
use crate::text::{Excerpt, printable};
use crate::transcript::MoveLines;

/// The most moves kept, with room for 20 disks on three pegs.
const MAX_MOVES: usize = 1_200_000;

/// A run's legal moves, their lines, and the report on the whole run.
///
/// Frame `i` is the board after `i` moves. A fault that stands in place of a move gets one more.
/// The first 1,200,000 moves are kept; later ones are only judged.
#[derive(Debug)]
pub struct Replay {
    report: Report,
    names: Vec<String>,
    moves: Vec<Move>,
    pub(super) lines: MoveLines,
    /// The start of the whole input's text.
    pub(super) opening: Vec<u8>,
    budget: Budget,
}

impl Replay {
    /// Steps through the run and finishes it. `budget` bounds the search behind
    /// [`Replay::distances`].
    pub fn record(mut run: Run, budget: Budget) -> Result<Self, Error> {
        let mut moves = Vec::new();
        run.swap_move_lines(Some(MoveLines::default()));
        // The moves are played again to learn which disk each one takes.
        if let Some(mut position) = run.position().cloned() {
            while moves.len() < MAX_MOVES
                && let batch @ [_, ..] = run.next_moves()?
            {
                let play = |&made: &Move| position.play(made).map(|disk| made.with_disk(disk));
                moves.extend(batch.iter().flat_map(play));
            }
        }
        moves.truncate(MAX_MOVES);
        let lines = run.swap_move_lines(None).unwrap_or_default();
        let opening = run.opening();
        let report = run.finish()?;
        let names = report.puzzle.iter().flat_map(|puzzle| &puzzle.labels).map(printable).collect();
        Ok(Self { report, names, moves, lines, opening, budget })
    }

    /// The report on the whole run.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The puzzle and how it went, unless there is no board worth showing.
    pub(super) fn scene(&self) -> Option<&Scene> {
        let is_blank = self.report.verdict == Verdict::Unreadable && self.moves.is_empty();
        if is_blank { None } else { self.report.scene.as_ref() }
    }

    /// The puzzle, unless the run was refused before its first move.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.scene().map(|scene| &scene.puzzle)
    }

    /// The position after this many moves, if that many were kept.
    pub fn position(&self, moves: usize) -> Option<Position> {
        let mut position = self.puzzle()?.start().clone();
        for &made in self.moves.get(..moves)? {
            position.play(made).ok()?;
        }
        Some(position)
    }

    /// The pegs' labels, safe to print.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The legal moves. Each names its disk.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Whether every legal move was kept.
    pub fn is_whole(&self) -> bool {
        self.moves.len() as u64 == self.report.moves
    }

    /// What to tell the viewer if some moves were not kept.
    pub(super) fn limit_note(&self) -> Option<String> {
        let moves = self.report.moves;
        (!self.is_whole())
            .then(|| format!("only the first {MAX_MOVES} of {moves} moves are replayed"))
    }

    /// The number of the last frame.
    pub fn last_frame(&self) -> usize {
        self.fault().map_or(self.moves.len(), |(frame, _)| frame)
    }

    /// The fault and its frame, if it has one.
    pub(crate) fn fault(&self) -> Option<(usize, &Fault)> {
        let fault = self.report.fault.as_ref()?;
        (fault.move_number.is_some() && self.is_whole()).then_some((self.moves.len() + 1, fault))
    }

    /// The frame of the first wasted move, if it has one, and what was wrong with it.
    pub(crate) fn waste(&self) -> Option<(usize, String)> {
        let waste = self.scene()?.waste.as_ref()?;
        let frame = usize::try_from(waste.number).ok().filter(|&at| at <= self.moves.len())?;
        Some((frame, waste_reason(waste, &self.names)))
    }

    /// The line that leads to a frame, if it was kept.
    pub fn line(&self, frame: usize) -> Option<Excerpt> {
        match self.fault() {
            Some((at, fault)) if at == frame => fault.excerpt.clone(),
            _ if frame > self.moves.len() => None,
            _ => self.lines.get(frame.checked_sub(1)?),
        }
    }

    /// The moves left to the goal at the start and after each move, where that is known.
    pub fn distances(&self) -> Vec<Option<u64>> {
        // In an unreadable run the goal itself may be what is in doubt.
        let scene = self.scene().filter(|_| self.report.verdict != Verdict::Unreadable);
        let Some(scene) = scene else { return Vec::new() };
        let countdown = self.countdown().into_iter().flatten().rev();
        let mut known: Vec<_> = countdown.take(self.moves.len() + 1).map(Some).collect();
        if known.len() <= self.moves.len() {
            let measured = distances_along(&scene.puzzle, &self.moves, self.budget);
            known.extend(measured.into_iter().skip(known.len()));
        }
        known
    }

    /// The distances that follow from the report: until a move is wasted, each takes one off.
    fn countdown(&self) -> Option<RangeInclusive<u64>> {
        let Report { minimum, minimum_basis, moves, moves_to_goal, .. } = &self.report;
        let (Some(proven), Some(Basis::Proven)) = (minimum, minimum_basis) else { return None };
        let unwasted = match self.report.first_wasted_move {
            Some(number) => number - 1,
            None if moves_to_goal.as_ref()? + moves == *proven => *moves,
            None => return None,
        };
        let start = u64::try_from(proven).ok()?;
        Some(start.checked_sub(unwasted)?..=start)
    }
}

/// The one run of an input that a player or a page shows.
#[derive(Debug)]
#[non_exhaustive]
pub struct ChosenRun {
    /// The run.
    pub replay: Replay,
    /// Its number, from 1.
    pub number: usize,
    /// How many runs there are.
    pub runs: usize,
    /// The highest [exit code](crate::Report::exit_code) of them all.
    pub exit_code: u8,
}

impl ChosenRun {
    /// Judges every run. Keeps the first that fails, or else the last, which is usually the largest.
    ///
    /// # Errors
    ///
    /// As for [`check`](crate::check()).
    pub fn among<'a>(input: impl Into<Input<'a>>, options: &'a Options) -> Result<Self, Error> {
        let mut checker = Checker::new(input.into(), options)?;
        let (mut chosen, mut runs, mut exit_code) = (None, 0, 0);
        while let Some(run) = checker.next_run()? {
            runs += 1;
            if exit_code == 0 {
                let replay = Replay::record(run, options.budget)?;
                exit_code = replay.report().exit_code();
                chosen = Some((replay, runs));
            } else {
                exit_code = exit_code.max(run.finish()?.exit_code());
            }
        }
        let (replay, number) = chosen.ok_or_else(|| io::Error::other("it has no run"))?;
        Ok(Self { replay, number, runs, exit_code })
    }
}
