//! The state of the run that is being read.

use super::notes::{Crash, RunNotes};
use crate::findings::NoteKind;
use crate::text::Excerpt;
use crate::transcript::learn::Learned;
use crate::transcript::record::Step;
use crate::transcript::skipped::{Reason, StatedSize};

/// The rule whose line is the run's own total after all, should no run follow.
pub const NEXT_COUNT: &str = "next-count";

/// How sure it is that the next move belongs to another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Only a list of sizes makes this a boundary.
    Possible,
    /// It can also be the end of one part of a solution.
    Likely,
    Certain,
}

/// What the user's list of sizes says about a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listed {
    #[default]
    No,
    Last,
    /// Another run follows. `minimum` is the fewest moves for this one, if that is known.
    NotLast {
        minimum: Option<u64>,
    },
    /// Another run follows after this many moves. Nothing separates the text's moves, and there are
    /// just as many as all the sizes take, so no other cut could give right runs.
    Counted(u64),
}

/// A number that may be the count of a run's moves.
#[derive(Clone, Copy, Debug)]
pub struct Count {
    pub value: i64,
    pub line: u64,
    /// Whether it could also be the number of disks, typed at a prompt.
    pub may_be_input: bool,
}

impl Count {
    pub fn is(self, moves: u64) -> bool {
        u64::try_from(self.value) == Ok(moves)
    }
}

/// What the text says about a run.
#[derive(Default)]
pub struct Statements {
    /// The last count before the first move.
    pub announced: Option<Count>,
    /// The last count after the last move.
    pub closing: Option<Count>,
    /// The sizes before the first move, and their lines.
    pub sizes: Vec<(StatedSize, Excerpt)>,
    pub crash: Option<Crash>,
}

/// What was skipped since the last move. It is harmless at the end of a run, and may not be if
/// another move follows. Its excerpts are boxed, since every move resets it and few have any.
#[derive(Default)]
pub struct SinceLastMove {
    /// The first line that may be a move if it stands among moves, and the rule that skipped it.
    pub unsure: Option<(Box<Excerpt>, &'static str)>,
    /// The first number that stands alone and is no step's, and whether it may be half of a move.
    pub lone_number: Option<(Box<Excerpt>, bool)>,
    /// The first line that names pegs: its number, and what it was taken for.
    pub pegs_line: Option<(u64, Reason)>,
}

#[derive(Default)]
pub struct RunState {
    /// Once this is set, any further move belongs to another run.
    pub boundary: Option<Certainty>,
    pub listed: Listed,
    /// How many moves there have been or, if boards give the moves, how many boards.
    pub moves: u64,
    first_step: Option<i64>,
    pub last_step: Option<i64>,
    pub since_move: SinceLastMove,
    pub statements: Statements,
    /// What the text says after this run's end, and so about the next.
    pub upcoming: Statements,
    pub notes: RunNotes,
    /// Whether the number of disks has been asked for, in this run or an earlier one.
    pub was_asked: bool,
    /// Whether the last skipped line asks for the number of disks, and leaves it open.
    pub awaits_size: bool,
    /// Whether words or a divider have stood among the moves.
    pub was_interrupted: bool,
}

impl RunState {
    pub fn expects_more(&self) -> bool {
        matches!(self.listed, Listed::NotLast { .. } | Listed::Counted(_))
    }

    /// How many more moves it has, if it ends by their count.
    pub fn moves_left(&self) -> Option<u64> {
        let Listed::Counted(moves) = self.listed else { return None };
        Some(moves.saturating_sub(self.moves))
    }

    pub fn is_among_moves(&self) -> bool {
        self.moves > 0 && self.boundary.is_none()
    }

    /// Whether the last thing that mattered was a move, so that the next needs only counting.
    pub fn is_right_after_move(&self) -> bool {
        matches!(self.since_move, SinceLastMove { unsure: None, pegs_line: None, .. })
            && !self.notes.ends_at_prompt
            && self.is_among_moves()
            && self.statements.closing.is_none()
    }

    /// Whether the number of moves stands after the last.
    pub fn has_right_total(&self) -> bool {
        self.statements.closing.is_some_and(|count| count.is(self.moves))
    }

    /// Whether a move with this step number starts the next run.
    pub fn is_restarted_by(&self, step: &Step) -> bool {
        let Some((first, last)) = self.first_step.zip(self.last_step) else { return false };
        // A prompt may have swallowed the first step's number.
        let is_a_start = step.number <= 1 && (step.number == first || first > 1);
        step.restarts && is_a_start && step.number <= last
    }

    /// Ends the run, or makes its end surer.
    pub fn end(&mut self, certainty: Certainty, rule: &'static str) {
        if self.boundary < Some(certainty) {
            (self.boundary, self.notes.ending_rule) = (Some(certainty), Some(rule));
        }
    }

    /// Counts a move. Returns the line before it that cannot be skipped now that a move has
    /// followed, if there is one, with the rule that says so.
    pub fn add_move(
        &mut self,
        step: Option<&Step>,
        line: impl Fn() -> u64,
    ) -> Option<(Box<Excerpt>, &'static str)> {
        let since_move = std::mem::take(&mut self.since_move);
        self.statements.closing = None;
        (self.awaits_size, self.notes.ends_at_prompt) = (false, false);
        self.moves += 1;
        if let Some(&Step { number, .. }) = step {
            self.first_step.get_or_insert(number);
            let last = self.last_step.replace(number);
            let due = last.map_or(number.clamp(0, 1), |last| last.saturating_add(1));
            // After moves without a number, the count itself says what comes next.
            if number != due && u64::try_from(number) != Ok(self.moves) {
                self.notes.warn(NoteKind::WrongStep, || {
                    format!("line {} has the step number {number}, where {due} was due", line())
                });
            }
        }
        if self.moves == 1 {
            self.statements.crash.take_if(|crash| crash.is_superseded);
            return None;
        }
        if let Some((line, reason)) = since_move.pegs_line {
            self.notes.warn_of_pegs(line, reason);
        }
        match since_move.lone_number {
            Some((half_a_move, true)) => return Some((half_a_move, "half-a-move")),
            Some((number, false)) => self.notes.warn(NoteKind::LoneNumber, || {
                format!("line {} is a lone number among the moves, and was skipped", number.line)
            }),
            None => {}
        }
        since_move.unsure
    }

    /// Says that no run follows, so that what came after the boundary is about this one after all.
    pub fn reach_end_of_text(&mut self) {
        self.statements.crash = self.statements.crash.take().or(self.upcoming.crash.take());
        if self.notes.ending_rule == Some(NEXT_COUNT) {
            self.statements.closing = self.upcoming.announced.take();
        }
    }

    /// Compares the stated totals with the moves. `disks` is the run's size, if that is known.
    pub fn check_totals(&mut self, disks: Option<u32>, learned: &Learned) {
        let (moves, are_boards) = (self.moves, learned.layout.is_boards());
        for count in [self.statements.announced, self.statements.closing].into_iter().flatten() {
            let Count { value, line, may_be_input } = count;
            let is_input = may_be_input && disks.is_none_or(|disks| count.is(disks.into()));
            let leaves_out_start = are_boards && count.is(moves.saturating_sub(1));
            // Boards may be numbered as well.
            let starts_count = (learned.profile.has_running_total || are_boards) && value <= 1;
            if !(count.is(moves) || is_input || leaves_out_start || starts_count) {
                self.notes.warn(NoteKind::WrongTotal, || {
                    format!("line {line} gives the total as {value}, but there are {moves} moves")
                });
            }
        }
    }
}
