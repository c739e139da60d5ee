//! What a skipped line changes in the run: its end, its totals, its size and its crash.

use super::notes::Crash;
use super::run::{Certainty, Count, RunState, Statements};
use crate::text::Excerpt;
use crate::transcript::learn::Learned;
use crate::transcript::region::names_error;
use crate::transcript::skipped::{Reason, Skipped, StatedSize};

/// A text that states more sizes than this before one run states none plainly.
const MOST_SIZES: usize = 16;

impl RunState {
    /// Records a skipped line.
    pub fn skip(
        &mut self,
        skipped: &Skipped,
        learned: &Learned,
        line: u64,
        excerpt: impl Fn() -> Excerpt,
    ) {
        self.notes.skipped_lines += 1;
        let (is_number, is_bare) =
            (skipped.reason == Reason::Number, learned.layout.has_bare_numbers());
        let was_among_moves = self.is_among_moves();
        self.try_boundary(skipped, &learned.profile);
        if let Some(value) = skipped.count {
            // A lone number before the moves may be the size. Where the moves are bare numbers and
            // nothing comes before it, it is their count, as in a contest's output.
            let follows_text =
                self.moves == 0 && self.boundary.is_none() && self.notes.skipped_lines > 1;
            let may_be_size = self.was_asked || follows_text || !is_bare;
            let may_be_input = is_number && !was_among_moves && may_be_size;
            self.add_count(Count { value, line, may_be_input });
        }
        self.add_since_move(skipped, is_bare, line, &excerpt);
        // A total can itself be the last line of a run.
        if self.is_among_moves() && self.statements.closing.is_some() {
            self.try_boundary(skipped, &learned.profile);
        }
        self.add_statement(skipped, &excerpt);
        self.was_interrupted |= self.is_among_moves() && skipped.reason.is_interruption();
        if skipped.reason == Reason::Ignored && skipped.names_pegs {
            self.notes.warn_of_pegs(line, skipped.reason);
        }
    }

    /// Records a number that may be a count of moves, for the run that it is about.
    pub fn add_count(&mut self, count: Count) {
        let Statements { announced, closing, .. } = &mut self.statements;
        let has_total = closing.is_some() || announced.is_some_and(|count| !count.may_be_input);
        match self.boundary {
            None if self.moves == 0 => *announced = Some(count),
            None => *closing = Some(count),
            // After a mere divider, a total still closes a run that has had none.
            Some(Certainty::Possible) if !count.may_be_input && !has_total => {
                *closing = Some(count)
            }
            Some(_) => self.upcoming.announced = Some(count),
        }
    }

    /// `is_bare` says that a move is nothing but numbers.
    fn add_since_move(
        &mut self,
        skipped: &Skipped,
        is_bare: bool,
        line: u64,
        excerpt: impl Fn() -> Excerpt,
    ) {
        let may_be_move = skipped.may_be_move;
        if let (Reason::Number, Some(value)) = (skipped.reason, skipped.count) {
            let is_step =
                u64::try_from(value).is_ok_and(|it| it == self.moves || it == self.moves + 1);
            if self.is_among_moves() && (!is_step || (may_be_move && is_bare)) {
                self.since_move.lone_number.get_or_insert_with(|| (excerpt().into(), may_be_move));
            }
            return;
        }
        if may_be_move {
            self.since_move.unsure.get_or_insert_with(|| (excerpt().into(), skipped.rule));
        }
        if skipped.names_pegs {
            self.since_move.pegs_line.get_or_insert((line, skipped.reason));
        }
        self.notes.ends_at_prompt |= skipped.reason == Reason::Prompt;
    }

    /// Keeps the size or the crash that a line states, for the run that it is about.
    fn add_statement(&mut self, skipped: &Skipped, excerpt: impl Fn() -> Excerpt) {
        let typed = skipped.count.filter(|_| skipped.reason == Reason::Number && self.awaits_size);
        let size = typed.map(|disks| StatedSize { disks, is_exact: true }).or(skipped.size);
        self.awaits_size = skipped.asks_for_size && size.is_none();
        self.was_asked |= skipped.asks_for_size;
        let is_before_moves = !self.is_among_moves();
        let about = if self.boundary.is_some() { &mut self.upcoming } else { &mut self.statements };
        match (skipped.reason, size, &mut about.crash) {
            // Of an error's report, the first line that names the error is kept.
            (Reason::Crash | Reason::Rejection, _, Some(crash)) if !crash.is_superseded => {
                let is_named = |line: &Excerpt| names_error(line.quote().as_bytes());
                if !is_named(&crash.excerpt) && is_named(&excerpt()) {
                    crash.excerpt = excerpt();
                }
            }
            (reason @ (Reason::Crash | Reason::Rejection), _, crash) => {
                let is_rejection = reason == Reason::Rejection;
                *crash = Some(Crash { excerpt: excerpt(), is_rejection, is_superseded: false });
            }
            (Reason::Command, _, Some(crash)) => crash.is_superseded = true,
            (_, Some(size), _) if is_before_moves && about.sizes.len() < MOST_SIZES => {
                about.sizes.push((size, excerpt()));
            }
            _ => {}
        }
    }
}
