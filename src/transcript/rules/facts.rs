//! What the rules know about a line without a move, or about the text after a move.

use super::clues::{asks_for_size, explained, names_disk};
use super::outcome::{Decision, Outcome};
use super::size::{stated_size, title};
use super::total::stated_total;
use crate::text::{Kind, PROMPT_SIGNS, Token};
use crate::transcript::aside::{Aside, Reason};
use crate::transcript::layout::Layout;
use crate::transcript::rule::Rule;

pub type LineRule = Rule<fn(&LineFacts) -> bool, Outcome>;

/// A line, and the facts that more than one rule needs.
pub struct LineFacts<'a> {
    pub layout: &'a Layout,
    /// Its words, slots and arrows.
    pub tokens: &'a [Token],
    /// The same with the punctuation; none if this is only a part of a line.
    pub raw: &'a [Token],
    /// Whether a board has been taken out of it.
    pub shows_board: bool,
    /// Whether it may be a row of a drawing, in a transcript that has drawings.
    pub is_picture: bool,
    /// Whether a move follows it on its line.
    pub more_follow: bool,
    /// How many pegs it names. Any route counts for two.
    pub pegs: usize,
    /// Whether it names one disk by its number.
    pub names_disk: bool,
    /// Whether it is the start of a move.
    pub is_cut_short: bool,
    /// The number of moves that it states.
    pub total: Option<i64>,
    /// Why it is no move, if its own words say so.
    pub explanation: Option<Reason>,
}

impl<'a> LineFacts<'a> {
    /// The facts of some words. A whole line has more, which the caller adds.
    pub fn new(layout: &'a Layout, tokens: &'a [Token]) -> Self {
        Self {
            layout,
            tokens,
            raw: &[],
            shows_board: false,
            is_picture: false,
            more_follow: false,
            pegs: layout.pegs.count(tokens),
            names_disk: names_disk(tokens),
            is_cut_short: layout.wordings.iter().any(|wording| wording.starts_with(tokens)),
            total: stated_total(tokens),
            explanation: explained(tokens),
        }
    }

    /// What the first of these rules that applies decides. If none does, the text is harmless.
    pub(super) fn decide(&self, rules: &[LineRule]) -> Decision {
        let rule = rules.iter().find(|rule| (rule.applies)(self));
        rule.map_or(Decision::KeepMove, |rule| rule.decide(|aside| self.describe(aside)))
    }

    pub(super) fn has_route(&self) -> bool {
        self.pegs >= 2
    }

    /// The number, if the line has nothing else.
    pub(super) fn lone_number(&self) -> Option<&Token> {
        self.tokens.first().filter(|only| self.tokens.len() == 1 && only.kind == Kind::Number)
    }

    /// Whether it ends in `:` or `?`, perhaps with a typed number.
    pub(super) fn ends_as_prompt(&self) -> bool {
        let last = self.raw.iter().rfind(|token| token.kind != Kind::Number);
        last.is_some_and(|sign| sign.kind == Kind::Punctuation && sign.text.ends_with(PROMPT_SIGNS))
    }

    /// Adds what the line says to the bare fact that it is skipped.
    pub(super) fn describe(&self, mut aside: Aside) -> Aside {
        let reason = aside.reason;
        if matches!(reason, Reason::Drawing | Reason::Divider) {
            return aside;
        }
        aside.names_pegs = self.has_route() && reason != Reason::Prompt;
        aside.count = match reason {
            Reason::Total => self.total,
            Reason::Number => self.tokens[0].value(),
            _ => None,
        };
        aside.asks_for_size = asks_for_size(self.tokens);
        aside.ends_as_prompt = self.ends_as_prompt();
        if reason != Reason::Code {
            aside.size = stated_size(self.tokens, aside.names_pegs);
        }
        if !aside.names_pegs {
            aside.title = title(self.tokens);
        }
        aside
    }
}
