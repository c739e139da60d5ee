//! What was skipped since the last move. It is harmless at the end of a run, and may not be if
//! another move follows.

use crate::text::Excerpt;
use crate::transcript::aside::{Aside, Doubt, Reason, Scope};

/// A line that cannot be skipped after all, and the rule that says so.
pub type LateDoubt = (Doubt, &'static str, Excerpt);

/// Its excerpts are boxed, since every move takes the gap before it and few gaps have any.
#[derive(Clone, Debug, Default)]
pub struct Gap {
    /// The first line that may be a move if it stands among moves, and the rule that skipped it.
    pub unsure: Option<(Box<Excerpt>, &'static str)>,
    /// The first number that stands alone, and is no step's.
    pub lone_number: Option<LoneNumber>,
    /// The first line that names pegs: its number, and what it was taken for.
    pub pegs_line: Option<(u64, Reason)>,
    /// Whether there was a prompt, which shows that the program got past its last move.
    pub has_prompt: bool,
}

#[derive(Clone, Debug)]
pub struct LoneNumber {
    pub excerpt: Box<Excerpt>,
    /// Whether it may be the start of a move: `1` after `1 3`.
    pub is_half_a_move: bool,
}

impl Gap {
    /// Whether a move may follow without a second thought.
    pub fn is_empty(&self) -> bool {
        self.unsure.is_none() && self.pegs_line.is_none() && !self.has_prompt
    }

    /// Takes in a skipped line other than a lone number.
    pub fn add(&mut self, aside: &Aside, line: u64, excerpt: impl Fn() -> Excerpt) {
        if aside.scope != Scope::Anywhere && self.unsure.is_none() {
            self.unsure = Some((Box::new(excerpt()), aside.rule));
        }
        if aside.names_pegs {
            self.pegs_line.get_or_insert((line, aside.reason));
        }
        self.has_prompt |= aside.reason == Reason::Prompt;
    }

    /// The line that cannot be skipped, now that a move has followed it.
    pub fn late_doubt(self) -> Option<LateDoubt> {
        if let Some(LoneNumber { excerpt, is_half_a_move: true }) = self.lone_number {
            return Some((Doubt::OtherWording, "half-a-move", *excerpt));
        }
        let (excerpt, rule) = self.unsure?;
        Some((Doubt::OtherWording, rule, *excerpt))
    }
}
