//! Takes one run's moves from the reader, and plays them.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::attempt::{Attempt, BATCH};
use super::boards::{Boards, are_stacks_of, changes};
use super::notation::Notation;
use super::pictures::Pictures;
use crate::findings::{FaultKind, Note, NoteKind};
use crate::kernel::{Disk, Goal, Move, Peg, Position, Puzzle, Referee, Violation};
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::setup::{Defaults, PegName};
use crate::text::Excerpt;
use crate::transcript::{Board, Claim, Frozen, Item, Reader, Refusal};

/// The first moves go through the grammar one by one, so that a report can name their lines.
const WITH_LINES: usize = 128;
/// How many moves of a run are tried in other readings. Of the rest, only their number counts.
pub const MOVES_TRIED: usize = 1 << 14;

/// Where a run's number of disks comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeSource {
    /// The options or a header.
    Stated,
    /// This line above the moves, whatever number those suggest.
    Text {
        line: u64,
        inferred: u32,
    },
    Moves,
}

/// A move that the kernel accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The move, as the transcript gives it.
    pub made: Move,
    /// The disk that moved.
    pub disk: Disk,
}

/// What ended an attempt before its last move.
#[derive(Clone, Debug)]
pub enum Stop {
    Illegal {
        violation: Violation,
        made: Move,
        /// The move as it was written, unless it follows from two boards.
        claim: Option<Box<Claim>>,
        excerpt: Excerpt,
    },
    Refused(Box<Refusal>),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// An attempt whose moves come from a text.
pub struct TextAttempt {
    pub attempt: Attempt,
    /// False if the labels do not say which peg is the goal, so that no tower can pass.
    pub goal_is_known: bool,
    pub size: SizeSource,
    /// The layout that the run is read by.
    pub frozen: Arc<Frozen>,
    /// The run's lines. If it is the last, they go on without end.
    pub lines: RangeInclusive<u64>,
    /// Whether the input has no other run.
    pub is_whole_input: bool,
    /// Whether the user has listed the size of a further run.
    pub expects_next_run: bool,
    /// Each of the first moves that the grammar has read: its index, its text and its line.
    pub claims: Vec<(usize, Claim, u64)>,
    pub defaults: Defaults,
    /// If the first move does not leave the assumed start: a referee for the start that it does
    /// leave, for as long as the moves are legal there.
    pub other_start: Option<Referee>,
    pub notation: Notation,
    pub stop: Option<Stop>,
    pub assumptions: Vec<Note>,
    pub pictures: Pictures,
    boards: Boards,
    /// A board that showed no change. Unless boards come twice as a rule, no move may follow it.
    repeated_board: Option<Excerpt>,
    pub batch: Vec<Move>,
}

impl TextAttempt {
    /// An attempt at a puzzle that was stated in full.
    pub fn new(
        puzzle: Puzzle,
        notation: Notation,
        frozen: Arc<Frozen>,
        max_moves: Option<u64>,
    ) -> Self {
        let mut attempt = Attempt::new(puzzle, max_moves);
        attempt.disk_numbers = notation.numbers;
        Self {
            attempt,
            goal_is_known: true,
            size: SizeSource::Stated,
            frozen,
            lines: 1..=u64::MAX,
            is_whole_input: true,
            expects_next_run: false,
            claims: Vec::new(),
            defaults: Defaults::default(),
            other_start: None,
            notation,
            stop: None,
            assumptions: Vec::new(),
            pictures: Pictures::default(),
            boards: Boards::default(),
            repeated_board: None,
            batch: Vec::new(),
        }
    }

    /// Plays the next move. `None` at the end of the run, and once the attempt has stopped.
    pub fn step(&mut self, reader: &mut Reader) -> io::Result<Option<Played>> {
        while self.stop.is_none()
            && let Some(item) = reader.next()?
        {
            if let played @ Some(_) = self.take_or_stop(item, reader) {
                return Ok(played);
            }
        }
        Ok(None)
    }

    /// Plays as many moves as can be read at once, and leaves them in `batch`. Says whether there
    /// were any.
    pub fn play_some(&mut self, reader: &mut Reader) -> io::Result<bool> {
        while !self.play_known(reader)? {
            self.batch.clear();
            let item = if self.stop.is_none() { reader.next()? } else { None };
            let Some(item) = item else { return Ok(false) };
            if let Some(played) = self.take_or_stop(item, reader) {
                self.batch.push(played.made);
                reader.keep_line();
                break;
            }
        }
        Ok(true)
    }

    /// Plays the rest of the run, up to its first fault.
    pub fn play_all(&mut self, reader: &mut Reader) -> io::Result<()> {
        while self.play_some(reader)? {}
        Ok(())
    }

    /// Ends a run whose moves were all legal.
    pub fn end(&mut self, reader: &Reader) {
        self.stop = reader.unclear_end(self.attempt.referee.solved().is_some()).map(Stop::from);
        if !reader.has_next_run() {
            self.pictures.reach_end_of_text();
        }
    }

    /// Takes note of the next moves after a fault, and says whether there were any.
    pub fn pass_over(&mut self, reader: &mut Reader) -> io::Result<bool> {
        self.batch.clear();
        if self.attempt.claimed >= WITH_LINES as u64 {
            reader.offer_known(BATCH, &mut self.batch)?;
            reader.accept(self.batch.len(), &mut self.batch);
        }
        if self.batch.is_empty() {
            match reader.next()? {
                None => return Ok(false),
                Some(Item::Move(claim)) => {
                    let made = self.notation.resolve(&claim, self.attempt.referee.position());
                    reader.remember(made);
                    self.batch.push(made);
                    self.keep(self.attempt.claimed, claim, reader);
                }
                Some(Item::Refusal(_)) => self.other_start = None,
                Some(Item::Board(_) | Item::Picture(_)) => {}
            }
        }
        self.attempt.count(&self.batch);
        self.try_other_start();
        Ok(true)
    }

    fn take_or_stop(&mut self, item: Item, reader: &mut Reader) -> Option<Played> {
        self.take(item, reader).map_err(|stop| self.stop = Some(stop)).ok()?
    }

    fn take(&mut self, item: Item, reader: &mut Reader) -> Result<Option<Played>, Stop> {
        match item {
            Item::Refusal(refusal) => Err(refusal.into()),
            Item::Move(claim) => {
                let (index, played) = (self.attempt.claimed, self.play_claim(&claim, reader));
                self.keep(index, claim, reader);
                played.map(Some)
            }
            Item::Board(board) => self.play_board(&board, reader),
            Item::Picture(board) => {
                self.pictures.add(
                    board,
                    reader.line(),
                    &self.attempt.referee,
                    self.attempt.last_legal,
                    &self.notation.labels,
                );
                Ok(None)
            }
        }
    }

    /// The fast path. A move that the kernel refuses is left for [`TextAttempt::step`] to read again,
    /// with its line. Says whether any move was played.
    fn play_known(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if self.stop.is_some()
            || self.attempt.lines.len() < WITH_LINES
            || self.pictures.await_move()
        {
            return Ok(false);
        }
        reader.offer_known(self.attempt.room(), &mut self.batch)?;
        let legal = self.attempt.play_while_legal(&self.batch);
        reader.accept(legal, &mut self.batch);
        Ok(legal > 0)
    }

    fn try_other_start(&mut self) {
        self.other_start.take_if(|other| other.play_while_legal(&self.batch) < self.batch.len());
    }

    /// Keeps the text of the move with this index, for the cross-check.
    fn keep(&mut self, index: u64, claim: Claim, reader: &Reader) {
        if index < MOVES_TRIED as u64 {
            self.claims.push((index as usize, claim, reader.line()));
        }
    }

    fn play_claim(&mut self, claim: &Claim, reader: &mut Reader) -> Result<Played, Stop> {
        let made = self.notation.resolve(claim, self.attempt.referee.position());
        reader.remember(made);
        let played = self.play(made, Some(claim), reader)?;
        if !self.notation.has_right_supports(claim, made, self.attempt.referee.position()) {
            return Err(malformed(
                "the disks that this step names are not those under the one that moves",
                reader,
            ));
        }
        self.pictures.after_move(self.attempt.referee.position(), &self.notation.labels);
        Ok(played)
    }

    fn play_board(&mut self, board: &Board, reader: &Reader) -> Result<Option<Played>, Stop> {
        let added = self.boards.add(board, &mut self.notation, self.attempt.referee.position());
        added.map_err(|obstacle| malformed(obstacle, reader))?;
        let is_first = self.boards.seen == 1;
        let played = match changes(self.attempt.referee.position(), &self.boards.stacks)[..] {
            [] if is_first || reader.profile().has_doubled_boards => None,
            [] => {
                self.repeated_board.get_or_insert_with(|| reader.excerpt());
                None
            }
            [made] => {
                if let Some(repeated) = self.repeated_board.take() {
                    let cause =
                        "this board is the same as the one before, so it shows no move: remove it";
                    return Err(Refusal::new(FaultKind::MalformedMove, cause).at(repeated).into());
                }
                Some(self.play(made, None, reader)?)
            }
            ref several => {
                return Err(malformed(self.not_one_move(several.len()), reader));
            }
        };
        if is_first && played.is_some() {
            let message =
                "the start is not shown, so the first board is the one after the first move";
            self.assumptions.push(Note::new(NoteKind::UnseenFirstBoard, message));
        }
        if !are_stacks_of(self.attempt.referee.position(), &self.boards.stacks) {
            return Err(malformed(
                "the disks on a peg of this board are not in order of size",
                reader,
            ));
        }
        Ok(played)
    }

    /// Why a board on which several disks have changed pegs gives no move.
    fn not_one_move(&self, changed: usize) -> Obstacle {
        let tower = Position::from_stacks(&self.boards.stacks)
            .ok()
            .and_then(|position| position.tower_peg());
        if let (Some(peg), 1, true) = (tower, self.boards.seen, self.defaults.start) {
            let mut remedy = Remedy::set(OptionName::From, PegName::place_of(peg).to_string());
            if self.defaults.goal {
                remedy = remedy.and(OptionName::To, "any");
            }
            return Obstacle::new("the first board has its tower on another peg than the first")
                .remedy(remedy);
        }
        Obstacle::new(format!(
            "{changed} disks have changed pegs since the position before, and one move changes one: is a board missing?"
        ))
    }

    fn play(&mut self, made: Move, claim: Option<&Claim>, reader: &Reader) -> Result<Played, Stop> {
        if self.attempt.room() == 0 {
            let refusal = Refusal::new(FaultKind::Limit, self.attempt.too_many_moves());
            return Err(refusal.at(reader.excerpt()).into());
        }
        let disk = match self.attempt.play(made) {
            Ok(disk) => disk,
            Err(violation) => return Err(self.refused_move(violation, made, claim, reader)),
        };
        if self.attempt.lines.len() < WITH_LINES {
            self.attempt.lines.push(reader.line());
        }
        Ok(Played { made, disk })
    }

    /// How a move that the kernel refused ends the attempt.
    fn refused_move(
        &mut self,
        violation: Violation,
        made: Move,
        claim: Option<&Claim>,
        reader: &Reader,
    ) -> Stop {
        let is_first = self.attempt.last_legal.is_none();
        if is_first && violation == Violation::EmptyPeg && self.defaults.start {
            self.other_start = referee_from(made.from, self.attempt.referee.puzzle());
            self.other_start.take_if(|other| other.play(made).is_err());
        }
        Stop::Illegal {
            violation,
            made,
            claim: claim.cloned().map(Box::new),
            excerpt: reader.excerpt(),
        }
    }
}

fn malformed(obstacle: impl Into<Obstacle>, reader: &Reader) -> Stop {
    Refusal::new(FaultKind::MalformedMove, obstacle).at(reader.excerpt()).into()
}

/// A referee for the puzzle with its tower on this peg, and any other as the goal.
fn referee_from(peg: Peg, puzzle: &Puzzle) -> Option<Referee> {
    let start = Position::tower(puzzle.disks(), puzzle.pegs(), peg).ok()?;
    Puzzle::new(start, Goal::AnyOtherTower, puzzle.rules()).ok().map(Referee::new)
}
