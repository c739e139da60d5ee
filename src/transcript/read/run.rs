//! The state of the run that is being read.
//!
//! ```text
//! Opening --move--> Moving <--move-- Totalled        Any phase --boundary--> Ended
//!                      `-----count----->'
//! ```

use super::boundary::{Boundary, BoundaryFacts, Certainty};
use super::gap::{Gap, LateDoubt, LoneNumber};
use super::notes::{Crash, RunNotes};
use super::statements::{Count, Statements};
use super::steps::Steps;
use crate::findings::NoteKind;
use crate::text::Excerpt;
use crate::transcript::aside::{Aside, Doubt, Reason, Scope, StatedSize};
use crate::transcript::learn::Frozen;
use crate::transcript::scan::Step;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// Before the first move.
    #[default]
    Opening,
    /// After a move.
    Moving,
    /// After a move and a number that may be the total.
    Totalled,
    /// Any further move belongs to another run.
    Ended(Boundary),
}

/// What the user's list of sizes says about a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listed {
    #[default]
    No,
    Last,
    /// Another run follows. `minimum` is the fewest moves for this one, if a formula gives that.
    NotLast {
        minimum: Option<u64>,
    },
    /// Another run follows after this many moves. Nothing parts the text's moves, and there are just
    /// as many as all the sizes take, so no other cut could give right runs.
    Counted(u64),
}

#[derive(Clone, Debug, Default)]
pub struct RunState {
    pub phase: Phase,
    pub listed: Listed,
    /// How many moves there have been or, if boards give the moves, how many boards.
    pub moves: u64,
    pub steps: Steps,
    pub gap: Gap,
    pub statements: Statements,
    /// What the text says after this run's end, and so about the next.
    upcoming: Statements,
    pub notes: RunNotes,
    /// Whether the number of disks has been asked for, in this run or an earlier one.
    was_asked: bool,
    /// Whether the last skipped line asks for the number of disks, and leaves it open.
    awaits_size: bool,
    /// Whether words or a divider have stood among the moves.
    pub was_interrupted: bool,
}

impl RunState {
    /// The run that follows this one.
    pub fn next(&self) -> Self {
        Self { statements: self.upcoming.clone(), was_asked: self.was_asked, ..Self::default() }
    }

    pub fn boundary(&self) -> Option<Boundary> {
        match self.phase {
            Phase::Ended(boundary) => Some(boundary),
            _ => None,
        }
    }

    pub fn expects_more(&self) -> bool {
        matches!(self.listed, Listed::NotLast { .. } | Listed::Counted(_))
    }

    /// How many more moves it has, if it ends by their count.
    pub fn moves_left(&self) -> Option<u64> {
        let Listed::Counted(moves) = self.listed else { return None };
        Some(moves.saturating_sub(self.moves))
    }

    /// Whether the last thing that mattered was a move, so that the next needs only counting.
    pub fn is_right_after_move(&self) -> bool {
        self.phase == Phase::Moving && self.gap.is_empty()
    }

    fn is_among_moves(&self) -> bool {
        matches!(self.phase, Phase::Moving | Phase::Totalled)
    }

    /// Ends the run, or makes its end surer.
    pub fn end(&mut self, boundary: Boundary) {
        if self.boundary().is_none_or(|known| known.certainty < boundary.certainty) {
            self.phase = Phase::Ended(boundary);
        }
    }

    /// Takes in a skipped line.
    pub fn skip(
        &mut self,
        aside: &Aside,
        frozen: &Frozen,
        line: u64,
        excerpt: impl Fn() -> Excerpt,
    ) {
        self.notes.skipped_lines += 1;
        let was_among_moves = self.is_among_moves();
        self.try_boundary(aside, frozen);
        match (aside.reason, aside.count) {
            (Reason::Number, Some(value)) => {
                let may_be_input = !was_among_moves && self.may_be_input(frozen);
                self.add_count(Count { value, line, may_be_input });
                self.add_lone_number(value, aside, frozen, &excerpt);
            }
            (_, count) => {
                if let Some(value) = count {
                    self.add_count(Count { value, line, may_be_input: false });
                }
                self.gap.add(aside, line, &excerpt);
            }
        }
        // A total can itself be the last line of a run.
        if self.phase == Phase::Totalled {
            self.try_boundary(aside, frozen);
        }
        self.add_statement(aside, &excerpt);
        self.was_interrupted |= self.is_among_moves() && aside.reason.is_interruption();
        if aside.reason == Reason::Ignored && aside.names_pegs {
            self.warn_of_pegs(line, aside.reason);
        }
    }

    /// Takes in the words before a move on its line.
    pub fn pass_lead(&mut self, is_prompt: bool, frozen: &Frozen) {
        let lead = Aside { asks_for_size: is_prompt, ..Aside::new("lead", Reason::Prompt) };
        self.try_boundary(&lead, frozen);
        self.was_asked |= is_prompt;
    }

    fn try_boundary(&mut self, line: &Aside, frozen: &Frozen) {
        let (moves, Statements { announced, closing, .. }) = (self.moves, &self.statements);
        let total_is_right = closing.is_some_and(|count| count.is(moves));
        let listed_moves = Listed::NotLast { minimum: Some(moves) };
        let facts = BoundaryFacts {
            line,
            has_moves: moves > 0,
            is_totalled: total_is_right || (closing.is_some() && self.gap.lone_number.is_none()),
            total_is_right,
            has_running_total: frozen.profile.has_running_total,
            made_announced_moves: announced.is_some_and(|it| it.is(moves) && !it.may_be_input),
            was_asked: self.was_asked,
            repeats_title: moves > 0 && line.title.is_some() && line.title == frozen.profile.title,
            expects_more: self.expects_more(),
            made_listed_moves: moves > 0 && self.listed == listed_moves && !self.was_interrupted,
        };
        if let Some(boundary) = Boundary::at(&facts) {
            self.end(boundary);
        }
    }

    /// Whether a lone number before the moves may be the size. Where the moves are bare numbers and
    /// nothing comes before it, it is their count, as contests have it.
    fn may_be_input(&self, frozen: &Frozen) -> bool {
        let follows_text = self.phase == Phase::Opening && self.notes.skipped_lines > 1;
        self.was_asked || follows_text || !frozen.layout.has_bare_numbers()
    }

    pub fn add_count(&mut self, count: Count) {
        match self.phase {
            Phase::Opening => self.statements.announced = Some(count),
            Phase::Moving | Phase::Totalled => {
                self.statements.closing = Some(count);
                self.phase = Phase::Totalled;
            }
            Phase::Ended(boundary) if self.is_late_total(boundary, count) => {
                self.statements.closing = Some(count);
            }
            Phase::Ended(_) => self.upcoming.announced = Some(count),
        }
    }

    /// Whether a count after a mere divider still closes this run, which has had no total.
    fn is_late_total(&self, boundary: Boundary, count: Count) -> bool {
        let Statements { announced, closing, .. } = &self.statements;
        let has_total = closing.is_some() || announced.is_some_and(|count| !count.may_be_input);
        boundary.certainty == Certainty::Possible && !count.may_be_input && !has_total
    }

    fn add_lone_number(
        &mut self,
        value: i64,
        aside: &Aside,
        frozen: &Frozen,
        excerpt: impl Fn() -> Excerpt,
    ) {
        if !self.is_among_moves() || self.gap.lone_number.is_some() {
            return;
        }
        let is_step = u64::try_from(value).is_ok_and(|it| it == self.moves || it == self.moves + 1);
        let is_like_peg = aside.scope != Scope::Anywhere;
        let is_half_a_move = is_like_peg && (frozen.layout.has_bare_numbers() || !is_step);
        if is_half_a_move || !is_step {
            self.gap.lone_number =
                Some(LoneNumber { excerpt: Box::new(excerpt()), is_half_a_move });
        }
    }

    /// Keeps the size or the crash that a line states, for the run that it is about.
    fn add_statement(&mut self, aside: &Aside, excerpt: impl Fn() -> Excerpt) {
        let size = match (aside.reason, aside.count) {
            (Reason::Number, Some(typed)) if self.awaits_size => Some(StatedSize::Exactly(typed)),
            _ => aside.size,
        };
        self.awaits_size = aside.asks_for_size && size.is_none();
        self.was_asked |= aside.asks_for_size;
        let is_before_moves = !self.is_among_moves();
        let about =
            if self.boundary().is_some() { &mut self.upcoming } else { &mut self.statements };
        match (aside.reason, size) {
            (Reason::Crash | Reason::Rejection, _) => {
                Crash::add_line(&mut about.crash, aside, excerpt)
            }
            (Reason::Command, _) => {
                if let Some(crash) = &mut about.crash {
                    crash.is_superseded = true;
                }
            }
            (_, Some(size)) if is_before_moves => about.add_size(size, excerpt),
            _ => {}
        }
    }

    /// Takes in a move, and gives what was skipped before it.
    pub fn add_move(&mut self, step: Option<&Step>, line: impl Fn() -> u64) -> Gap {
        let mut gap = std::mem::take(&mut self.gap);
        if self.phase == Phase::Opening {
            self.statements.crash.take_if(|crash| crash.is_superseded);
            gap = Gap::default();
        }
        (self.phase, self.statements.closing, self.awaits_size) = (Phase::Moving, None, false);
        self.moves += 1;
        if let Some(&Step { number, .. }) = step
            && let Some(due) = self.steps.add(number, self.moves)
        {
            self.notes.warn(NoteKind::WrongStep, || {
                format!("line {} has the step number {number}, where {due} was due", line())
            });
        }
        if let Some((line, reason)) = gap.pegs_line {
            self.warn_of_pegs(line, reason);
        }
        if let Some(LoneNumber { excerpt, is_half_a_move: false }) = &gap.lone_number {
            self.notes.warn(NoteKind::LoneNumber, || {
                format!("line {} is a lone number among the moves, and was skipped", excerpt.line)
            });
        }
        gap
    }

    fn warn_of_pegs(&mut self, line: u64, reason: Reason) {
        self.notes.warn(NoteKind::SkippedPegs, || {
            format!("line {line} names pegs, but was skipped as {}", reason.name())
        });
    }

    /// A last line that is not the total, and is the start of a move: `1` after `1 3`.
    pub fn half_move_at_end(&mut self, frozen: &Frozen) -> Option<LateDoubt> {
        let is_total = self.statements.closing.is_some_and(|count| count.is(self.moves));
        let LoneNumber { excerpt, is_half_a_move } = self.gap.lone_number.take()?;
        if is_half_a_move && frozen.layout.has_bare_numbers() && !is_total {
            return Some((Doubt::Alike, "half-a-move", *excerpt));
        }
        None
    }

    /// Says that no run follows, so that what came after the boundary is about this one after all.
    pub fn reach_end_of_text(&mut self) {
        if self.statements.crash.is_none() {
            self.statements.crash = self.upcoming.crash.take();
        }
        if self.boundary().is_some_and(|boundary| boundary.may_be_closing_total()) {
            self.statements.closing = self.upcoming.announced.take();
        }
    }

    /// Compares the stated totals with the moves. `disks` is the run's size, if that is known.
    pub fn check_totals(&mut self, disks: Option<u32>, frozen: &Frozen) {
        let moves = self.moves;
        for count in [self.statements.announced, self.statements.closing].into_iter().flatten() {
            let is_input = count.may_be_input && disks.is_none_or(|disks| count.is(disks.into()));
            let leaves_out_start = frozen.layout.is_boards() && count.is(moves.saturating_sub(1));
            // Boards may be numbered as well.
            let starts_running_total =
                (frozen.profile.has_running_total || frozen.layout.is_boards()) && count.value <= 1;
            if count.is(moves) || is_input || leaves_out_start || starts_running_total {
                continue;
            }
            let Count { value, line, .. } = count;
            self.notes.warn(NoteKind::WrongTotal, || {
                format!("line {line} gives the total as {value}, but there are {moves} moves")
            });
        }
    }
}
