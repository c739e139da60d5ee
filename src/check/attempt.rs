//! Feeds one run's moves to the referee.

use std::io;

use num_traits::ToPrimitive;

use super::notation::{Change, Notation, is_stacked};
use super::shortcuts::Shortcuts;
use super::trail::Trail;
use crate::kernel::{Disk, Move, Puzzle, Referee, Violation};
use crate::limits::MOVES_READ;
use crate::solve::formula_minimum;
use crate::transcript::note::{Note, NoteKind};
use crate::transcript::{Board, Claim, Excerpt, FaultKind, Item, Reader, Refusal};

/// The most moves that the fast path takes at once.
pub const BATCH: usize = 4096;
/// How many claimed moves are kept for the diagnosis.
const OPENING: usize = 1 << 16;
/// The first moves go through the grammar one by one, so that a report can name their lines.
const WITH_LINES: usize = 128;

/// The default for the most moves that are read.
pub fn move_limit(puzzle: &Puzzle) -> u64 {
    let minimum =
        formula_minimum(puzzle).map_or(0, |minimum| minimum.moves.to_u64().unwrap_or(u64::MAX));
    minimum.saturating_mul(4).clamp(*MOVES_READ.start(), *MOVES_READ.end())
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
    Refused(Refusal),
}

/// One run under way.
pub struct Attempt {
    pub referee: Referee,
    /// False if the labels do not say which peg is the goal, so that no tower can pass.
    pub goal_is_known: bool,
    pub notation: Notation,
    pub trail: Trail,
    pub stop: Option<Stop>,
    pub assumptions: Vec<Note>,
    /// The first moves claimed, legal or not.
    pub opening: Vec<Move>,
    /// The lines of the first legal moves.
    pub lines: Vec<u64>,
    /// How many moves have been claimed.
    pub claimed: u64,
    max_moves: u64,
    boards: u64,
    /// A board that showed no change. That is allowed only at the end.
    repeated: Option<Excerpt>,
    /// The last move that had unknown words before it on its line: its number, itself and those words.
    led: Option<(u64, Move, Excerpt)>,
    batch: Vec<Move>,
    shortcuts: Shortcuts,
}

impl Attempt {
    pub fn new(
        puzzle: Puzzle,
        goal_is_known: bool,
        notation: Notation,
        max_moves: Option<u64>,
    ) -> Self {
        Self {
            max_moves: max_moves.unwrap_or_else(|| move_limit(&puzzle)),
            trail: Trail::new(&puzzle),
            referee: Referee::new(puzzle),
            goal_is_known,
            notation,
            stop: None,
            assumptions: Vec::new(),
            opening: Vec::new(),
            lines: Vec::new(),
            claimed: 0,
            boards: 0,
            repeated: None,
            led: None,
            batch: Vec::new(),
            shortcuts: Shortcuts::default(),
        }
    }

    /// Plays the next move. `None` at the end of the run, and once the attempt has stopped.
    pub fn step(&mut self, reader: &mut Reader) -> io::Result<Option<Played>> {
        while self.stop.is_none() {
            let played = match reader.next()? {
                None => break,
                Some(Item::Refusal(refusal)) => Err(Stop::Refused(refusal)),
                Some(Item::Move(claim)) => self.play_claim(claim, reader).map(Some),
                Some(Item::Board(board)) => self.play_board(&board, reader),
            };
            match played {
                Ok(None) => {}
                Ok(played) => return Ok(played),
                Err(stop) => self.stop = Some(stop),
            }
        }
        Ok(None)
    }

    /// Plays the rest of the run, up to its first fault.
    pub fn play_all(&mut self, reader: &mut Reader) -> io::Result<()> {
        while (self.stop.is_none() && self.play_repeats(reader)?) || self.step(reader)?.is_some() {}
        Ok(())
    }

    /// Takes note of the next moves after a fault, and says whether there were any.
    pub fn pass_over(&mut self, reader: &mut Reader) -> io::Result<bool> {
        reader.repeats(BATCH, &mut self.batch)?;
        reader.accept(self.batch.len(), &mut self.batch);
        if self.batch.is_empty() {
            match reader.next()? {
                None => return Ok(false),
                Some(Item::Move(claim)) => {
                    let made = self.notation.resolve(&claim, self.referee.position());
                    claim.from.iter().for_each(|_| reader.remember(made));
                    self.batch.push(made);
                }
                Some(Item::Board(_) | Item::Refusal(_)) => {}
            }
        }
        self.note_batch();
        Ok(true)
    }

    /// The fast path. A move that the kernel refuses is left for [`Attempt::step`] to read again,
    /// with its line. Says whether any move was played.
    fn play_repeats(&mut self, reader: &mut Reader) -> io::Result<bool> {
        if self.lines.len() < WITH_LINES {
            return Ok(false);
        }
        let allowed = usize::try_from(self.max_moves - self.referee.moves()).unwrap_or(BATCH);
        reader.repeats(allowed.min(BATCH), &mut self.batch)?;
        let legal = self.shortcuts.play_while_legal(&mut self.referee, &self.batch);
        reader.accept(legal, &mut self.batch);
        if legal > 0 {
            self.trail.extend(&self.batch, self.referee.position());
            self.note_batch();
        }
        Ok(legal > 0)
    }

    fn note_batch(&mut self) {
        self.claimed += self.batch.len() as u64;
        self.opening.extend(self.batch.iter().take(OPENING - self.opening.len()));
    }

    fn play_claim(&mut self, claim: Claim, reader: &mut Reader) -> Result<Played, Stop> {
        let made = self.notation.resolve(&claim, self.referee.position());
        // Without a source, the same text is another move in another position.
        claim.from.iter().for_each(|_| reader.remember(made));
        if let Some(lead) = &reader.context.lead {
            self.led = Some((self.referee.moves() + 1, made, lead.clone()));
        }
        self.play(made, Some(claim), reader).map_err(|stop| match stop {
            Stop::Illegal { .. } => self.other_reading(made, reader).map_or(stop, Stop::Refused),
            Stop::Refused(_) => stop,
        })
    }

    /// Why an illegal move may be the reading's fault rather than the writer's. This can only turn
    /// a verdict into a refusal.
    fn other_reading(&self, made: Move, reader: &Reader) -> Option<Refusal> {
        let (number, pegs) = (self.referee.moves() + 1, u64::from(self.referee.puzzle().pegs()));
        let refusal =
            |message: &str, excerpt| Some(Refusal::new(FaultKind::Ambiguous, message).at(excerpt));
        if reader.context.after_words
            && self.referee.solved().is_some()
            && self.opening.first() == Some(&made)
            && number > 1
        {
            let message = "the puzzle is solved, and then the moves seem to start again: keep one answer, or put a line `# hanoi 1 disks=N` before each";
            return refusal(message, reader.excerpt());
        }
        // A title's route, read as the first move, gets in the way within the next few.
        let (led, route, lead) = self.led.as_ref()?;
        let is_suspect = (*led == 1 && number <= pegs) || (*led + 1 == number && *route == made);
        let message = "the move after these words may be a title or an example: if so, skip its line with --ignore TEXT; if not, give the wording with --pattern";
        is_suspect.then(|| refusal(message, lead.clone()))?
    }

    fn play_board(&mut self, board: &Board, reader: &Reader) -> Result<Option<Played>, Stop> {
        let refuse = |message: String, excerpt| {
            Stop::Refused(Refusal::new(FaultKind::MalformedMove, message).at(excerpt))
        };
        self.boards += 1;
        let played =
            match (self.notation.change(board, self.referee.position()), self.repeated.take()) {
                (Change::Impossible(reason), _) => return Err(refuse(reason, reader.excerpt())),
                (Change::One(_), Some(repeated)) => {
                    return Err(refuse(
                        "this board is the same as the one before, so it shows no move: remove it"
                            .into(),
                        repeated,
                    ));
                }
                (Change::None, repeated) => {
                    self.repeated =
                        repeated.or_else(|| (self.boards > 1).then(|| reader.excerpt()));
                    None
                }
                (Change::One(made), None) => Some(self.play(made, None, reader)?),
            };
        if self.boards == 1 && played.is_some() {
            let message =
                "the start is not shown, so the first board is the one after the first move";
            self.assumptions.push(Note::new(NoteKind::UnseenFirstBoard, message));
        }
        if !is_stacked(board) {
            return Err(refuse(
                "the disks on a peg of this board are not in order of size".into(),
                reader.excerpt(),
            ));
        }
        Ok(played)
    }

    fn play(&mut self, made: Move, claim: Option<Claim>, reader: &Reader) -> Result<Played, Stop> {
        if self.referee.moves() == self.max_moves {
            let message = format!(
                "there are more than {} moves, which is the limit: raise it with --max-moves",
                self.max_moves
            );
            return Err(Stop::Refused(
                Refusal::new(FaultKind::Limit, message).at(reader.excerpt()),
            ));
        }
        self.batch.clear();
        self.batch.push(made);
        self.note_batch();
        let illegal = |violation| Stop::Illegal {
            violation,
            made,
            claim: claim.map(Box::new),
            excerpt: reader.excerpt(),
        };
        let disk = self.referee.play(made).map_err(illegal)?;
        self.trail.extend(&[made], self.referee.position());
        if self.lines.len() < WITH_LINES {
            self.lines.push(reader.line());
        }
        Ok(Played { made, disk })
    }
}
