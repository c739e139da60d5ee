//! Takes one run's moves from the reader, and plays them.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::attempt::{Attempt, BATCH};
use super::boards::{Boards, are_stacks_of};
use super::notation::{DiskNumbers, Notation};
use super::pictures::Pictures;
use crate::findings::FaultKind;
use crate::kernel::{Disk, Goal, Move, Peg, Position, Puzzle, Referee, Violation};
use crate::remedy::Obstacle;
use crate::setup::{Defaults, Resolved};
use crate::text::Excerpt;
use crate::transcript::{Board, Claim, Frozen, Item, Reader, Refusal};

/// The first moves are parsed one by one, so that a report can name their lines.
const WITH_LINES: usize = 128;
/// How many moves of a run are tried in other readings. Of the rest, only their number counts.
pub const MOVES_TRIED: usize = 1 << 14;

/// Where a run's number of disks comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeSource {
    /// The options or a header.
    Stated,
    /// This line above the moves, whatever number those suggest.
    Text { line: u64, inferred: u32 },
    /// The moves themselves.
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

/// What ended a playback before its last move.
pub enum Stop {
    /// An illegal move: how it was written, unless it follows from two boards, and its line.
    Illegal(Option<Box<Claim>>, Excerpt),
    /// Text that cannot be judged.
    Refused(Box<Refusal>),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// An attempt whose moves come from a text.
pub struct Playback {
    pub attempt: Attempt,
    pub notation: Notation,
    /// The layout that the run is read by.
    pub frozen: Arc<Frozen>,
    pub size: SizeSource,
    /// False if the labels do not say which peg is the goal, so that no tower can pass.
    pub goal_is_known: bool,
    pub defaults: Defaults,
    /// The run's lines. If it is the last, they go on without end.
    pub lines: RangeInclusive<u64>,
    /// Whether the input has no other run.
    pub is_whole_input: bool,
    /// Each of the first moves that were parsed one by one: its index, its text and its line.
    pub claims: Vec<(usize, Claim, u64)>,
    /// If the first move does not leave the assumed start: a referee for the start that it does
    /// leave, for as long as the moves are legal there.
    pub other_start: Option<Referee>,
    pub stop: Option<Stop>,
    pub pictures: Pictures,
    pub boards: Boards,
    /// The moves that were last played or counted together.
    pub batch: Vec<Move>,
}

impl Playback {
    pub fn new(
        Resolved { puzzle, labels, goal_is_known, defaults, .. }: Resolved,
        size: SizeSource,
        numbers: DiskNumbers,
        reader: &Reader,
        max_moves: Option<u64>,
    ) -> Self {
        Self {
            attempt: Attempt::new(puzzle, numbers, max_moves),
            notation: Notation { labels, numbers },
            frozen: reader.frozen(),
            size,
            goal_is_known,
            defaults,
            lines: 1..=u64::MAX,
            is_whole_input: true,
            claims: Vec::new(),
            other_start: None,
            stop: None,
            pictures: Pictures::default(),
            boards: Boards::default(),
            batch: Vec::new(),
        }
    }

    /// Plays the next move. `None` at the end of the run, and after a fault.
    pub fn step(&mut self, reader: &mut Reader) -> io::Result<Option<Played>> {
        while self.stop.is_none()
            && let Some(item) = reader.next()?
        {
            if let played @ Some(_) = self.take(item, reader) {
                return Ok(played);
            }
        }
        Ok(None)
    }

    /// Plays as many moves as can be read at once, and leaves them in `batch`. Says whether there
    /// were any.
    pub fn play_batch(&mut self, reader: &mut Reader) -> io::Result<bool> {
        while self.stop.is_none() {
            if self.play_known(reader)? {
                return Ok(true);
            }
            let Some(item) = reader.next()? else { break };
            if let Some(played) = self.take(item, reader) {
                self.batch.clear();
                self.batch.push(played.made);
                reader.keep_line();
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Ends a run whose moves were all legal.
    pub fn end(&mut self, reader: &Reader) {
        self.stop = reader.unclear_end(self.attempt.referee.solved().is_some()).map(Stop::from);
        if !reader.has_next_run() {
            self.pictures.reach_end_of_text();
        }
    }

    /// Counts the next moves after a fault without playing them. Says whether the run goes on.
    pub fn count_batch(&mut self, reader: &mut Reader) -> io::Result<bool> {
        self.batch.clear();
        if self.attempt.claimed >= WITH_LINES as u64 {
            reader.offer_known(BATCH, &mut self.batch)?;
            reader.accept(self.batch.len(), &mut self.batch);
        }
        if self.batch.is_empty() {
            match reader.next()? {
                None => return Ok(false),
                Some(Item::Move(claim)) => {
                    let made = self.notation.resolve(&claim, self.attempt.position());
                    reader.remember(made);
                    self.batch.push(made);
                    self.keep(self.attempt.claimed, claim, reader);
                }
                Some(Item::Refusal(_)) => self.other_start = None,
                Some(Item::Board(_) | Item::Picture(_)) => {}
            }
        }
        self.attempt.count(&self.batch);
        self.other_start.take_if(|other| other.play_while_legal(&self.batch) < self.batch.len());
        Ok(true)
    }

    /// The fast path, for lines that the reader has seen before. An illegal move is left to be
    /// parsed again, with its line. Says whether any move was played.
    fn play_known(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if self.attempt.lines.len() < WITH_LINES || self.pictures.await_move() {
            return Ok(false);
        }
        reader.offer_known(self.attempt.room(), &mut self.batch)?;
        let legal = self.attempt.play_while_legal(&self.batch);
        reader.accept(legal, &mut self.batch);
        Ok(legal > 0)
    }

    /// Takes one item from the reader, and gives its move if it has a legal one.
    fn take(&mut self, item: Item, reader: &mut Reader) -> Option<Played> {
        let played = match item {
            Item::Refusal(refusal) => Err(refusal.into()),
            Item::Move(claim) => {
                let (index, played) = (self.attempt.claimed, self.play_claim(&claim, reader));
                self.keep(index, claim, reader);
                played.map(Some)
            }
            Item::Board(board) => self.play_board(&board, reader),
            Item::Picture(board) => {
                self.pictures.add(board, reader.line(), &self.attempt, &self.notation.labels);
                Ok(None)
            }
        };
        played.map_err(|stop| self.stop = Some(stop)).ok()?
    }

    /// Keeps the text of the move with this index, for the cross-check.
    fn keep(&mut self, index: u64, claim: Claim, reader: &Reader) {
        if index < MOVES_TRIED as u64 {
            self.claims.push((index as usize, claim, reader.line()));
        }
    }

    fn play_claim(&mut self, claim: &Claim, reader: &mut Reader) -> Result<Played, Stop> {
        let made = self.notation.resolve(claim, self.attempt.position());
        reader.remember(made);
        let played = self.play(made, Some(claim), reader)?;
        if !self.notation.has_right_supports(claim, made, self.attempt.position()) {
            let cause = "the disks that this step names are not those under the one that moves";
            return Err(malformed(cause, reader.excerpt()));
        }
        self.pictures.after_move(self.attempt.position(), &self.notation.labels);
        Ok(played)
    }

    fn play_board(&mut self, board: &Board, reader: &Reader) -> Result<Option<Played>, Stop> {
        let (position, boards) = (self.attempt.position(), &mut self.boards);
        let made = boards.add(board, &mut self.notation, position, self.defaults);
        let made = made.map_err(|obstacle| malformed(obstacle, reader.excerpt()))?;
        let is_first = boards.seen == 1;
        if made.is_none() && !is_first && !reader.profile().has_doubled_boards {
            boards.repeated.get_or_insert_with(|| reader.excerpt());
        }
        if let Some(repeated) = boards.repeated.take_if(|_| made.is_some()) {
            let cause = "this board is the same as the one before, so it shows no move: remove it";
            return Err(malformed(cause, repeated));
        }
        let played = made.map(|made| self.play(made, None, reader)).transpose()?;
        self.boards.is_start_unseen |= is_first && played.is_some();
        if !are_stacks_of(self.attempt.position(), &self.boards.stacks) {
            let cause = "the disks on a peg of this board are not in order of size";
            return Err(malformed(cause, reader.excerpt()));
        }
        Ok(played)
    }

    fn play(&mut self, made: Move, claim: Option<&Claim>, reader: &Reader) -> Result<Played, Stop> {
        let attempt = &mut self.attempt;
        if attempt.room() == 0 {
            let refusal = Refusal::new(FaultKind::Limit, attempt.too_many_moves());
            return Err(refusal.at(reader.excerpt()).into());
        }
        let Some(disk) = attempt.play(made) else {
            let leaves_empty_peg = attempt.illegal == Some((made, Violation::EmptyPeg));
            if attempt.last_legal.is_none() && leaves_empty_peg && self.defaults.start {
                self.other_start = referee_from(made.from, attempt.puzzle());
                self.other_start.take_if(|other| other.play(made).is_err());
            }
            return Err(Stop::Illegal(claim.cloned().map(Box::new), reader.excerpt()));
        };
        if attempt.lines.len() < WITH_LINES {
            attempt.lines.push(reader.line());
        }
        Ok(Played { made, disk })
    }
}

fn malformed(obstacle: impl Into<Obstacle>, at: Excerpt) -> Stop {
    Refusal::new(FaultKind::MalformedMove, obstacle).at(at).into()
}

/// A referee for the puzzle with its tower on this peg, and any other as the goal.
fn referee_from(peg: Peg, puzzle: &Puzzle) -> Option<Referee> {
    let start = Position::tower(puzzle.disks(), puzzle.pegs(), peg).ok()?;
    Puzzle::new(start, Goal::AnyOtherTower, puzzle.rules()).ok().map(Referee::new)
}
