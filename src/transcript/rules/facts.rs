//! What the rules know about a line without a move, or about the text after a move.

use super::heuristics::{asks_for_size, names_disk, why_no_move};
use super::stated::{stated_size, stated_total, title};
use crate::text::{Kind, PROMPT_SIGNS, Token};
use crate::transcript::layout::Layout;
use crate::transcript::record::Content;
use crate::transcript::refusal::Malformed;
use crate::transcript::rule::Rule;
use crate::transcript::skipped::{Reason, Skipped};

/// What a rule says that some text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// It does no harm to the move beside it.
    KeepMove,
    Skip(Reason),
    /// It is skipped before or after the moves, and refused among them.
    SkipOutside(Reason),
    Refuse(Malformed),
}

pub type LineRule = Rule<fn(&LineFacts) -> bool, Decision>;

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
    pub has_next: bool,
    /// How many pegs it names. Any route counts for two.
    pub pegs: usize,
    /// Whether it names one disk by its number.
    pub names_disk: bool,
    /// Whether it is the start of a move.
    pub is_cut_short: bool,
    /// The number of moves that it states.
    pub total: Option<i64>,
    /// Why it is no move, if its own words say so.
    pub why_no_move: Option<Reason>,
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
            has_next: false,
            pegs: layout.count_pegs(tokens),
            names_disk: names_disk(tokens),
            is_cut_short: layout.wordings.iter().any(|wording| wording.starts_with(tokens)),
            total: stated_total(tokens),
            why_no_move: why_no_move(tokens),
        }
    }

    /// What the first of these rules that applies makes of the text, unless it is harmless.
    pub fn decide(&self, rules: &[LineRule]) -> Option<Content> {
        self.apply(rules.iter().find(|rule| (rule.applies)(self))?)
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

    /// What this rule makes of the text. If it is skipped, what it says about the run is kept.
    pub(super) fn apply<Test>(&self, rule: &Rule<Test, Decision>) -> Option<Content> {
        let (reason, may_be_move) = match rule.outcome {
            Decision::KeepMove => return None,
            Decision::Refuse(why) => return Some(Content::Malformed(why, rule.name)),
            Decision::Skip(reason) => (reason, false),
            Decision::SkipOutside(reason) => (reason, true),
        };
        let mut skipped = Skipped { may_be_move, ..Skipped::new(rule.name, reason) };
        if !matches!(reason, Reason::Drawing | Reason::Divider) {
            skipped.names_pegs = self.has_route() && reason != Reason::Prompt;
            skipped.count = match reason {
                Reason::Total => self.total,
                Reason::Number => self.tokens[0].value(),
                _ => None,
            };
            skipped.asks_for_size = asks_for_size(self.tokens);
            skipped.ends_as_prompt = self.ends_as_prompt();
            skipped.size =
                stated_size(self.tokens, skipped.names_pegs).filter(|_| reason != Reason::Code);
            skipped.title = title(self.tokens).filter(|_| !skipped.names_pegs);
        }
        Some(Content::Skipped(skipped))
    }
}
