//! Withdraws a verdict that rests on a doubtful reading of the text.
//!
//! A misreading easily spoils a perfect solution, and seldom makes one. So a failure stands only if
//! no [other plain reading](readings) of the text is a perfect solution, and a solution stands only
//! if the rest of the text does not [contradict](contradictions) it. The cross-check never picks the
//! reading that passes: all that it can do is to make the verdict `unreadable`.

mod contradictions;
mod false_starts;
mod readings;
mod replay;
mod runs;
mod selections;

use super::execution::SizedExecution;
use super::opening::Opening;
use super::options::Options;
use super::report::{Report, Verdict};
use super::text_attempt::TextAttempt;
use crate::findings::FaultKind;
use crate::kernel::Puzzle;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::text::Excerpt;
use crate::transcript::{Message, OtherText, Reason, Refusal, RunNotes, TextKind};

/// A run that has been read and judged.
pub struct CrossCheck<'a> {
    pub text: &'a TextAttempt,
    pub notes: &'a RunNotes,
    pub report: &'a Report,
    pub options: &'a Options,
    /// What printed the text, if that was a program that was run.
    pub ran: Option<&'a SizedExecution>,
    pub opening: &'a Opening,
    /// Whether the same writer's answer for a larger size has been read.
    pub has_larger_run: bool,
}

impl CrossCheck<'_> {
    /// The refusal that replaces the verdict, if there is one.
    pub fn refusal(&self) -> Option<Refusal> {
        let verdict = self.report.verdict;
        let is_solved = matches!(verdict, Verdict::Optimal | Verdict::Suboptimal | Verdict::Solved);
        let fails = matches!(verdict, Verdict::Unsolved | Verdict::Illegal)
            || (verdict == Verdict::Suboptimal && !self.options.accept_longer);
        let has_one_reading = self.options.reading.native;
        let other_reading = if fails && !has_one_reading { readings::find(self) } else { None };
        other_reading.or_else(|| if is_solved { contradictions::find(self) } else { None })
    }

    fn puzzle(&self) -> &Puzzle {
        self.text.attempt.referee.puzzle()
    }

    /// How many moves the run has, legal or not.
    fn move_count(&self) -> usize {
        self.text.attempt.claimed as usize
    }

    fn texts(&self) -> &[OtherText] {
        &self.notes.context.texts
    }

    /// The texts that come before the first move.
    fn opening_texts(&self) -> impl Iterator<Item = &OtherText> {
        self.texts().iter().take_while(|text| text.after_moves == 0)
    }

    fn recurs(&self, text: &OtherText) -> bool {
        self.notes.context.recurs(text, self.move_count())
    }

    fn message(&self, text: &OtherText) -> Message<'_> {
        Message::new(&self.text.frozen.layout, text.excerpt.quote())
    }

    fn excerpt(&self, line: u64) -> Excerpt {
        Excerpt::of_line(&self.opening.bytes(), line)
    }

    /// The remedy that adds a pattern to the wordings that the text was read by.
    fn with_pattern(&self, added: Option<String>) -> Remedy {
        let layout = &self.text.frozen.layout;
        let known = if layout.is_given() { Vec::new() } else { layout.patterns() };
        Remedy::set_each(OptionName::Pattern, known.into_iter().chain(added).collect())
    }
}

/// Why the text was skipped, if it is a whole line.
fn reason(text: &OtherText) -> Option<Reason> {
    if let TextKind::Line { reason, .. } = text.kind { Some(reason) } else { None }
}

/// Whether the text is a skipped line in ordinary words, which could tell of a move or an error.
fn is_prose(text: &OtherText) -> bool {
    matches!(reason(text), Some(Reason::Text | Reason::Banner | Reason::SubGoal | Reason::Total))
}

fn refusal(rule: &'static str, obstacle: impl Into<Obstacle>, at: Option<Excerpt>) -> Refusal {
    Refusal::new(FaultKind::Ambiguous, obstacle).at(at).by(rule)
}
