//! Takes one run's moves from the reader, and plays them.

use std::io;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::attempt::{Attempt, BATCH};
use super::boards::Boards;
use super::notation::Notation;
use super::pictures::Pictures;
use crate::findings::{Fault, FaultKind};
use crate::kernel::{Goal, Move, Position, Puzzle, Referee, Violation};
use crate::remedy::Message;
use crate::setup::Defaults;
use crate::text::Excerpt;
use crate::transcript::{Board, Item, Learned, ParsedMove, Reader};

/// The first moves are parsed one by one, so that a report can name their lines.
const WITH_LINES: usize = 128;
/// How many moves of a run are tried in other readings. Of the rest, only their number counts.
pub const MOVES_TRIED: usize = 1 << 14;

/// A value, or the fault that ends the run.
pub type Result<T> = std::result::Result<T, Box<Fault>>;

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

/// An attempt whose moves come from a text.
pub struct Playback {
    pub attempt: Attempt,
    pub notation: Notation,
    /// The layout that the run is read by.
    pub learned: Arc<Learned>,
    pub size: SizeSource,
    /// False if the labels do not say which peg is the goal, so that no tower can pass.
    pub goal_is_known: bool,
    pub defaults: Defaults,
    /// The run's lines. If it is the last, they go on without end.
    pub lines: RangeInclusive<u64>,
    /// Each of the first moves that were parsed one by one: its index, its text and its line.
    pub parsed_moves: Vec<(usize, ParsedMove, u64)>,
    /// If the first move does not leave the assumed start: a referee for the start that it does
    /// leave, for as long as the moves are legal there.
    pub other_start: Option<Referee>,
    /// What ended the playback before its last move.
    pub fault: Option<Box<Fault>>,
    pub pictures: Pictures,
    pub boards: Boards,
    /// The moves that were last played or counted together.
    pub batch: Vec<Move>,
}

impl Playback {
    /// Plays the next move, or with `is_fast` as many as can be read at once, and leaves them in
    /// `batch`. That is empty at the end of the run, and after a fault.
    pub fn play_batch(&mut self, reader: &mut Reader, is_fast: bool) -> io::Result<()> {
        while self.fault.is_none() {
            if is_fast && self.attempt.lines.len() >= WITH_LINES && !self.pictures.await_move() {
                // Lines that the reader has seen before are not parsed, unless a move is illegal.
                reader.offer_known(self.attempt.room(), &mut self.batch)?;
                reader.accept(self.attempt.play_while_legal(&self.batch), &mut self.batch);
            } else {
                self.batch.clear();
            }
            if self.batch.is_empty() {
                let Some(item) = reader.next()? else { break };
                self.fault = self.take(item, reader).err();
            }
            if !self.batch.is_empty() {
                return Ok(());
            }
        }
        self.batch.clear();
        Ok(())
    }

    /// Ends a run whose moves were all legal.
    pub fn end(&mut self, reader: &Reader) {
        self.fault = reader.unclear_end(self.attempt.referee.solved().is_some()).map(Box::new);
        if !reader.has_next_run() {
            self.pictures.reach_end_of_text();
        }
    }

    /// Counts the next moves after a fault without playing them. Says whether the run goes on.
    pub fn count_batch(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if self.attempt.move_count >= WITH_LINES as u64 {
            reader.offer_known(BATCH, &mut self.batch)?;
            reader.accept(self.batch.len(), &mut self.batch);
        } else {
            self.batch.clear();
        }
        if self.batch.is_empty() {
            match reader.next()? {
                None => return Ok(false),
                Some(Item::Move(parsed)) => {
                    let made = self.notation.resolve(&parsed, self.attempt.position());
                    reader.remember(&parsed, made);
                    self.batch.push(made);
                    self.keep(self.attempt.move_count, parsed, reader);
                }
                Some(Item::Refusal(_)) => self.other_start = None,
                Some(Item::Board(_) | Item::Picture(_)) => {}
            }
        }
        self.attempt.count(&self.batch);
        self.other_start.take_if(|other| other.play_while_legal(&self.batch) < self.batch.len());
        Ok(true)
    }

    /// Takes one item from the reader. If that is a legal move, it is added to `batch`.
    fn take(&mut self, item: Item, reader: &mut Reader) -> Result<()> {
        let made = match item {
            Item::Refusal(fault) => return Err(fault),
            Item::Move(parsed) => {
                let (index, played) =
                    (self.attempt.move_count, self.play_parsed_move(&parsed, reader));
                self.keep(index, parsed, reader);
                Some(played?)
            }
            Item::Board(board) => self.play_board(&board, reader)?,
            Item::Picture(board) => {
                self.pictures.add(board, reader.line(), &self.attempt, &self.notation.labels);
                None
            }
        };
        self.batch.extend(made.inspect(|_| reader.keep_line()));
        Ok(())
    }

    /// Keeps the text of the move with this index, for the cross-check.
    fn keep(&mut self, index: u64, parsed: ParsedMove, reader: &Reader) {
        if index < MOVES_TRIED as u64 {
            self.parsed_moves.push((index as usize, parsed, reader.line()));
        }
    }

    fn play_parsed_move(&mut self, parsed: &ParsedMove, reader: &mut Reader) -> Result<Move> {
        let made = self.notation.resolve(parsed, self.attempt.position());
        reader.remember(parsed, made);
        self.play(made, Some(parsed), reader)?;
        if !self.notation.has_right_supports(parsed, made, self.attempt.position()) {
            let cause = "the disks that this step names are not those under the one that moves";
            return Err(malformed(cause, reader.excerpt()));
        }
        self.pictures.after_move(self.attempt.position(), &self.notation.labels);
        Ok(made)
    }

    fn play_board(&mut self, board: &Board, reader: &Reader) -> Result<Option<Move>> {
        let (position, boards) = (self.attempt.position(), &mut self.boards);
        let made = boards.add(board, &mut self.notation, position, self.defaults);
        let made = made.map_err(|message| malformed(message, reader.excerpt()))?;
        let is_first = boards.seen == 1;
        if made.is_none() && !is_first && !reader.profile().has_doubled_boards {
            boards.repeated.get_or_insert_with(|| reader.excerpt());
        }
        if let Some(repeated) = boards.repeated.take_if(|_| made.is_some()) {
            let cause = "this board is the same as the one before, so it shows no move: remove it";
            return Err(malformed(cause, repeated));
        }
        made.map_or(Ok(()), |made| self.play(made, None, reader))?;
        self.boards.is_start_unseen |= is_first && made.is_some();
        if !self.boards.is_in_order {
            let cause = "the disks on a peg of this board are not in order of size";
            return Err(malformed(cause, reader.excerpt()));
        }
        Ok(made)
    }

    /// Plays one move. `parsed` is its text, unless a board shows it.
    fn play(&mut self, made: Move, parsed: Option<&ParsedMove>, reader: &Reader) -> Result<()> {
        let attempt = &mut self.attempt;
        if attempt.room() == 0 {
            return Err(attempt.too_many_moves().at(reader.excerpt()).into());
        }
        attempt.play(&[made]);
        let Some((_, violation)) = attempt.illegal else {
            if attempt.lines.len() < WITH_LINES {
                attempt.lines.push(reader.line());
            }
            return Ok(());
        };
        if attempt.last_legal.is_none() && violation == Violation::EmptyPeg && self.defaults.start {
            self.other_start = referee_after(made, attempt.puzzle());
        }
        let fault = attempt.broken_rule(parsed, &self.notation.labels.names());
        fault.map_or(Ok(()), |fault| Err(fault.at(reader.excerpt()).into()))
    }
}

fn malformed(message: impl Into<Message>, at: Excerpt) -> Box<Fault> {
    Fault::new(FaultKind::MalformedMove, message).at(at).into()
}

/// A referee that has played this first move, with the tower on its source and any other as the goal.
fn referee_after(first: Move, puzzle: &Puzzle) -> Option<Referee> {
    let start = Position::tower(puzzle.disks(), puzzle.pegs(), first.from).ok()?;
    let mut referee = Referee::new(Puzzle::new(start, Goal::AnyOtherTower, puzzle.rules()).ok()?);
    referee.play(first).is_ok().then_some(referee)
}
