//! The rules for text after a move on its line. If none applies, the text is a harmless remark.

use super::clues::names_disk;
use super::facts::LineFacts;
use super::outcome::{Decision, Outcome, keep, refuse, skip};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::aside::{Doubt, Reason};
use crate::transcript::layout::Layout;
use crate::transcript::rule::Rule;

/// The text after a move, and the facts that more than one rule needs.
pub struct AfterFacts<'a> {
    /// The text, as if it were a line.
    suffix: LineFacts<'a>,
    first: &'a Token,
    /// Whether another move follows on the line.
    more_follow: bool,
    /// Whether it is words in parentheses.
    is_remark: bool,
    /// Whether it has an arrow or two pegs.
    may_be_route: bool,
}

type AfterRule = Rule<fn(&AfterFacts) -> bool, Outcome>;

pub static AFTER_RULES: &[AfterRule] = &[
    keep("via-after-move", "A -> C via B", |text| {
        text.suffix.tokens.len() == 2 && text.first.means(Sense::VIA)
    }),
    skip("total-after-move", "A -> C  sum = 7", Reason::Total, |text| {
        text.suffix.total.is_some() && !text.may_be_route
    }),
    skip("prompt-after-move", "A -> C How many disks?", Reason::Prompt, |text| {
        text.suffix.tokens.says(Sense::ASK) && !text.first.is_slot() && !text.may_be_route
    }),
    refuse("start-of-another-move", "A -> C 9", Doubt::Surplus, |text| {
        text.first.is_arrow()
            || ((text.first.is_slot() || text.suffix.is_cut_short) && !text.is_remark)
    }),
    refuse("longer-label", "1 -> 3rdly", Doubt::Surplus, |text| {
        text.first.glued && text.first.gap.is_empty() && text.first.text.is_ascii()
    }),
    refuse("peg-after-move", "A -> C or B", Doubt::Surplus, |text| {
        let (pegs, suffix) = (&text.suffix.layout.pegs, text.suffix.tokens);
        // A remark may say where the disk is now.
        let allowed = usize::from(text.is_remark && !text.more_follow);
        text.suffix.pegs > allowed || pegs.make_half_a_route(suffix) || pegs.touch_arrow(suffix)
    }),
    refuse("disk-after-move", "A -> C (disk 1)", Doubt::Surplus, |text| {
        let suffix = text.suffix.tokens;
        suffix.len() == 2 && names_disk(suffix) && !text.suffix.layout.is_given()
    }),
    refuse("denial-after-move", "A -> C (not allowed)", Doubt::Surplus, |text| {
        text.suffix.tokens.says(Sense::NOT)
    }),
];

pub fn after_move(layout: &Layout, suffix: &[Token], more_follow: bool) -> Decision {
    let Some(text) = AfterFacts::new(layout, suffix, more_follow) else {
        return Decision::KeepMove;
    };
    let rule = AFTER_RULES.iter().find(|rule| (rule.applies)(&text));
    rule.map_or(Decision::KeepMove, |rule| rule.decide(|aside| text.suffix.describe(aside)))
}

impl<'a> AfterFacts<'a> {
    /// `None` if nothing follows the move.
    pub fn new(layout: &'a Layout, tokens: &'a [Token], more_follow: bool) -> Option<Self> {
        let first = tokens.first()?;
        let suffix = LineFacts::new(layout, tokens);
        let has_words = tokens.has(Kind::Word) || tokens.says(Sense::LABEL);
        let may_be_route = suffix.has_route() || tokens.has_arrow();
        let is_remark = first.gap.starts_with('(') && has_words;
        Some(Self { suffix, first, more_follow, is_remark, may_be_route })
    }
}
