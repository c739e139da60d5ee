//! The first pass, which works out the size of a puzzle that nobody stated.

use std::io;

use super::attempt::{BATCH, move_limit};
use crate::kernel::{MIN_PEGS, Move, Peg, Puzzle, Rules};
use crate::limits::{MAX_DISKS_PLAYED, MAX_RUNS};
use crate::setup::{LabelCounts, Setup};
use crate::text::Name;
use crate::transcript::{Board, Item, Listed, ParsedMove, Reader};

/// What one run's moves say about its puzzle.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub label_counts: LabelCounts,
    /// For each counted label, how many more disks have left it than reached it: now, and at most.
    drained: Vec<(i64, i64)>,
    /// The largest disk named, or the number of disks on the first board.
    largest: i64,
    pub moves: u64,
}

impl Survey {
    /// Surveys every run, or as many as come before a limit.
    pub fn all(reader: &mut Reader, max_moves: Option<u64>) -> io::Result<Vec<Self>> {
        let mut surveys = Vec::new();
        loop {
            let mut survey = Self::default();
            survey.label_counts.prefers_zero = reader.profile().label_counts.prefers_zero;
            match reader.start_run(Listed::No).and_then(|_| survey.read(reader, max_moves)) {
                // Damage is for the second pass to report, in its place.
                Err(error) if error.kind() != io::ErrorKind::InvalidData => return Err(error),
                _ => surveys.push(survey),
            }
            if !reader.has_next_run() || surveys.len() > MAX_RUNS {
                return Ok(surveys);
            }
            reader.finish_run(None);
        }
    }

    /// The most disks that are ever off the start peg, or the largest disk named if that is more.
    ///
    /// A recursion with its pegs mixed up still prints 2^n − 1 moves. So if the moves are that many
    /// and bring no whole tower anywhere, their number says more than where they go.
    pub fn disks(&self, setup: &Setup) -> u32 {
        let most_off = |label: usize| self.drained[label].1;
        let mut disks = setup.start_label(&self.label_counts).map_or(0, most_off).max(self.largest);
        // A first move from another peg is illegal at any size, and this one tells more.
        if self.label_counts.first_source().is_some() {
            disks = disks.max(most_off(0));
        }
        let by_count = i64::from((self.moves + 1).ilog2());
        let is_recursion = (self.moves + 1).is_power_of_two()
            && [0, by_count].contains(&self.largest)
            && setup.pegs.map_or(self.drained.len(), usize::from) <= MIN_PEGS.into()
            && setup.rules.unwrap_or_default() == Rules::Classic;
        let has_tower = |height| self.drained.iter().any(|&(now, _)| now == height);
        if is_recursion && !(disks < by_count && has_tower(disks) && has_tower(-disks)) {
            disks = by_count;
        }
        u32::try_from(disks.max(i64::from(self.moves > 0))).unwrap_or(u32::MAX)
    }

    /// Reads a run, or as much of it as the limit on moves allows.
    fn read(&mut self, reader: &mut Reader, max_moves: Option<u64>) -> io::Result<()> {
        let from_zero = i64::from(reader.profile().has_disk_zero());
        let (mut batch, mut limit) = (Vec::new(), max_moves.unwrap_or(0));
        while self.moves <= limit {
            reader.offer_known(BATCH, &mut batch)?;
            for &made in &batch {
                self.label_counts.count_again(made.from.index());
                self.label_counts.count_again(made.to.index());
                self.tally(made);
            }
            self.moves += batch.len() as u64;
            reader.accept(batch.len(), &mut batch);
            if batch.is_empty() {
                match reader.next()? {
                    None => break,
                    Some(Item::Refusal(_) | Item::Picture(_)) => {}
                    Some(Item::Board(board)) => self.add_board(&board),
                    Some(Item::Move(parsed)) => self.add_parsed_move(&parsed, from_zero, reader),
                }
            }
            if self.moves > limit {
                limit = max_moves.unwrap_or_else(|| self.default_limit());
            }
        }
        Ok(())
    }

    fn add_board(&mut self, board: &Board) {
        if self.moves == 0 {
            for name in board.piles.iter().filter_map(|pile| pile.caption.as_ref()) {
                self.label(name);
            }
            self.largest = board.disks().len() as i64;
        }
        self.moves += 1;
    }

    fn add_parsed_move(&mut self, parsed: &ParsedMove, from_zero: i64, reader: &mut Reader) {
        if self.moves == 0 {
            self.label_counts.starts_with_source = parsed.source().is_some();
        }
        self.moves += 1;
        if let Some(disk) = parsed.disk {
            self.largest = self.largest.max(disk.saturating_add(from_zero));
        }
        // Here a `Peg` is a label's index among the counted ones.
        let from = parsed.source().and_then(|name| self.label(name));
        let to = parsed.to.name().and_then(|name| self.label(name));
        if let (Some(from), Some(to)) = (from, to) {
            self.tally(Move::new(from, to));
            reader.remember(parsed, Move::new(from, to));
        }
    }

    /// The limit on moves for the largest puzzle that the run could be so far.
    fn default_limit(&self) -> u64 {
        let disks = self.drained.iter().map(|&(_, most)| most).fold(self.largest, i64::max);
        let disks = u32::try_from(disks).ok().filter(|&disks| disks <= MAX_DISKS_PLAYED);
        let pegs = self.drained.len().max(MIN_PEGS.into()) as u16;
        disks
            .and_then(|disks| Puzzle::classic(disks, pegs).ok())
            .map_or(0, |puzzle| move_limit(&puzzle))
    }

    fn label(&mut self, name: &Name) -> Option<Peg> {
        let index = self.label_counts.count(name)?;
        self.drained.resize(self.label_counts.entries().len(), (0, 0));
        Some(Peg(index as u16))
    }

    fn tally(&mut self, made: Move) {
        self.drained[made.to.index()].0 -= 1;
        let (now, most) = &mut self.drained[made.from.index()];
        *now += 1;
        *most = (*most).max(*now);
    }
}
