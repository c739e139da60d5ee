//! Plays one run's moves, from a text or from values, and records what a report needs.

use num_traits::ToPrimitive;

use super::notation::DiskNumbers;
use super::shortcuts::Shortcuts;
use super::trail::Trail;
use crate::findings::{Fault, FaultKind};
use crate::kernel::{Move, Position, Puzzle, Referee, Violation};
use crate::limits::moves_read;
use crate::remedy::{OptionName, Remedy};
use crate::setup::label_of;
use crate::solve::formula_minimum;
use crate::transcript::{ParsedMove, Place};

/// The most moves that are played at once.
pub const BATCH: usize = 4096;
/// How many moves are kept, for the diagnosis and the cross-check.
const MOVES_KEPT: usize = 1 << 16;
/// The most characters of an unknown label that a message repeats.
const LONGEST_LABEL: usize = 40;
/// With more pegs than this, a message names only the first and the last.
const MOST_PEGS_NAMED: usize = 8;

/// The default for the most moves that are read.
pub fn move_limit(puzzle: &Puzzle) -> u64 {
    let minimum =
        formula_minimum(puzzle).map_or(0, |minimum| minimum.moves.to_u64().unwrap_or(u64::MAX));
    moves_read(minimum)
}

/// The moves of one run so far, and the referee that judges them.
pub struct Attempt {
    pub referee: Referee,
    pub trail: Trail,
    pub disk_numbers: DiskNumbers,
    /// The first moves, legal or not.
    pub first_moves: Vec<Move>,
    /// The lines of the first moves, if they come from a text.
    pub lines: Vec<u64>,
    /// How many moves there have been, legal or not.
    pub move_count: u64,
    /// Whether that is all of them. Reading stops not far past an illegal move.
    pub is_complete: bool,
    pub last_legal: Option<Move>,
    /// The first move that the referee refused, and why.
    pub illegal: Option<(Move, Violation)>,
    max_moves: u64,
    shortcuts: Shortcuts,
}

impl Attempt {
    pub fn new(puzzle: Puzzle, disk_numbers: DiskNumbers, max_moves: Option<u64>) -> Self {
        Self {
            max_moves: max_moves.unwrap_or_else(|| move_limit(&puzzle)),
            trail: Trail::new(&puzzle),
            referee: Referee::new(puzzle),
            disk_numbers,
            first_moves: Vec::new(),
            lines: Vec::new(),
            move_count: 0,
            is_complete: false,
            last_legal: None,
            illegal: None,
            shortcuts: Shortcuts::default(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.referee.puzzle()
    }

    pub fn position(&self) -> &Position {
        self.referee.position()
    }

    /// How many moves the next batch may have. It is 0 at the limit on moves.
    pub fn room(&self) -> usize {
        let left = self.max_moves.saturating_sub(self.move_count);
        usize::try_from(left).map_or(BATCH, |left| left.min(BATCH))
    }

    /// The error for a move past that limit.
    pub fn too_many_moves(&self) -> Fault {
        let cause = format!("there are more than {} moves, which is the limit", self.max_moves);
        Fault::new(FaultKind::Limit, cause).remedy(Remedy::give(OptionName::MaxMoves))
    }

    /// Makes the moves up to the attempt's first illegal one, and counts the rest.
    pub fn play(&mut self, moves: &[Move]) {
        let legal = if self.illegal.is_none() { self.play_while_legal(moves) } else { 0 };
        if let (None, Some(&made)) = (self.illegal, moves.get(legal)) {
            self.illegal = self.referee.play(made).err().map(|violation| (made, violation));
        }
        self.count(&moves[legal..]);
    }

    /// Makes the moves before the first illegal one, and returns how many those are.
    pub fn play_while_legal(&mut self, moves: &[Move]) -> usize {
        let legal = &moves[..self.shortcuts.play_while_legal(&mut self.referee, moves)];
        self.trail.extend(legal, self.referee.position());
        self.last_legal = legal.last().copied().or(self.last_legal);
        self.count(legal);
        legal.len()
    }

    /// Counts moves without making them, as is done after an illegal one.
    pub fn count(&mut self, moves: &[Move]) {
        self.move_count += moves.len() as u64;
        self.first_moves.extend(moves.iter().take(MOVES_KEPT - self.first_moves.len()));
    }

    /// The rule that the illegal move breaks, in the answer's own labels and disk numbers. `parsed`
    /// is that move's text.
    pub fn broken_rule(&self, parsed: Option<&ParsedMove>, names: &[String]) -> Option<Fault> {
        let (puzzle, (made, violation)) = (self.puzzle(), self.illegal?);
        let (from, to) = (label_of(names, made.from), label_of(names, made.to));
        let number = |disk| self.disk_numbers.stated_number(disk, puzzle.disks());
        let message = match violation {
            Violation::LargerOnSmaller { disk, onto } => {
                format!("disk {} cannot go on disk {}", number(disk), number(onto))
            }
            Violation::EmptyPeg => format!("peg {from} is empty, so there is nothing to move"),
            Violation::SamePeg => format!("a disk cannot move from {from} to {from}"),
            Violation::ForbiddenRoute => {
                format!("under {} rules no disk can go from {from} to {to}", puzzle.rules().name())
            }
            Violation::WrongDisk { stated, top } => {
                let written =
                    parsed.and_then(|parsed| parsed.disk).unwrap_or_else(|| number(stated));
                if stated.number() <= puzzle.disks() {
                    format!("disk {} is on top of {from}, not disk {written}", number(top))
                } else if written == i64::MAX {
                    "the puzzle has no disk with so large a number".into()
                } else {
                    format!("the puzzle has no disk {written}")
                }
            }
            Violation::UnknownPeg(_) => {
                let place = match parsed {
                    Some(parsed) if made.from.0 >= puzzle.pegs() => parsed.from.as_ref(),
                    parsed => parsed.map(|parsed| &parsed.to),
                };
                let written = match place {
                    Some(Place::Peg(name)) => name.shown.chars().take(LONGEST_LABEL).collect(),
                    Some(Place::OnDisk(disk)) => format!("with a disk {disk}"),
                    _ => "with that label".into(),
                };
                let pegs = match names {
                    [first, .., last] if names.len() > MOST_PEGS_NAMED => {
                        format!("{first} to {last}")
                    }
                    _ => names.join(", "),
                };
                format!("there is no peg {written}: the pegs are {pegs}")
            }
        };
        let move_number = Some(self.referee.moves() + 1);
        Some(Fault { move_number, ..Fault::new(violation.into(), message) })
    }
}
