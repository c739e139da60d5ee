//! Heuristics that withdraw a verdict when the text may have been misread.
//!
//! A misreading easily spoils a perfect solution, and seldom makes one. So a failure stands only if
//! no [other plain reading](readings) of the text is a perfect solution, and a solution stands only
//! if the rest of the text does not [contradict](contradictions) it. Neither stands against a
//! [second answer](second_answer). The cross-check never picks the reading that passes: all that it
//! can do is to make the verdict `unreadable`.

mod contradictions;
mod false_starts;
mod readings;
mod runs;
mod search;
mod second_answer;
mod selections;

use super::open::OpenInput;
use super::playback::Playback;
use super::report::{Report, Verdict};
use crate::findings::{Fault, FaultKind};
use crate::kernel::Puzzle;
use crate::remedy::{OptionName, Remedy};
use crate::text::Excerpt;
use crate::transcript::{Learned, OtherText, Reason, RunNotes, SkippedText, TextKind};

/// A run that has been read and judged.
pub struct CrossCheck<'a> {
    pub played: &'a Playback,
    pub learned: &'a Learned,
    pub notes: &'a RunNotes,
    pub report: &'a Report,
    pub input: &'a OpenInput<'a>,
}

impl CrossCheck<'_> {
    /// The refusal that replaces the verdict, if there is one.
    pub fn refusal(&self) -> Option<Fault> {
        let (verdict, options) = (self.report.verdict, self.input.options);
        let fails = matches!(verdict, Verdict::Unsolved | Verdict::Illegal)
            || (verdict == Verdict::Suboptimal && !options.accept_longer);
        // The native format has only one reading.
        let other_reading = (fails && !options.reading.native).then(|| readings::find(self));
        let refusal = other_reading.flatten().or_else(|| contradictions::find(self));
        let is_judged = fails || verdict.reaches_goal();
        refusal.or_else(|| is_judged.then(|| second_answer::find(self, fails))?)
    }

    fn puzzle(&self) -> &Puzzle {
        self.played.attempt.puzzle()
    }

    /// How many moves the run has, legal or not.
    fn move_count(&self) -> usize {
        self.played.attempt.move_count as usize
    }

    fn texts(&self) -> &[OtherText] {
        &self.notes.context.texts
    }

    /// The texts that come before the first move.
    fn opening_texts(&self) -> impl Iterator<Item = &OtherText> {
        self.texts().iter().take_while(|text| text.after_moves == 0)
    }

    /// Whether the text comes with the moves as a rule, as a trace does.
    fn recurs(&self, text: &OtherText) -> bool {
        self.notes.context.recurs(text, self.move_count())
    }

    fn parse(&self, text: &OtherText) -> SkippedText<'_> {
        SkippedText::new(&self.learned.layout, text.excerpt.quote())
    }

    fn excerpt(&self, line: u64) -> Excerpt {
        Excerpt::of_line(&self.input.opening, line)
    }

    /// The remedy that judges only these lines. `u64::MAX` stands for the last.
    fn select_lines(&self, first: u64, last: u64) -> Remedy {
        let last = if last == u64::MAX { String::new() } else { last.to_string() };
        let remedy = Remedy::set(OptionName::Lines, format!("{first}-{last}"));
        if self.input.sizes.len() > 1 {
            return remedy.and(OptionName::Disks, self.puzzle().disks());
        }
        remedy
    }

    /// The remedy that adds a pattern to the wordings that the text was read by.
    fn with_pattern(&self, added: Option<String>) -> Remedy {
        let layout = &self.learned.layout;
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

fn refusal(rule: &'static str, cause: impl Into<String>, at: impl Into<Option<Excerpt>>) -> Fault {
    Fault::new(FaultKind::Ambiguous, cause.into()).at(at).by(rule)
}
