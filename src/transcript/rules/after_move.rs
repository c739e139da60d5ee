//! The rules for text after a move on its line. If none applies, the text is a harmless remark.

use super::facts::{LineFacts, LineRule};
use super::outcome::{Decision, keep, refuse, skip};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::aside::{Doubt, Reason};
use crate::transcript::layout::Layout;

/// The text has at least one token.
pub static AFTER_RULES: &[LineRule] = &[
    keep("via-after-move", "A -> C via B", |text| {
        text.tokens.len() == 2 && text.tokens.means(0, Sense::VIA)
    }),
    skip("total-after-move", "A -> C  sum = 7", Reason::Total, |text| {
        text.total.is_some() && !may_be_route(text)
    }),
    skip("prompt-after-move", "A -> C How many disks?", Reason::Prompt, |text| {
        text.tokens.says(Sense::ASK) && !text.tokens[0].is_slot() && !may_be_route(text)
    }),
    refuse("start-of-another-move", "A -> C 9", Doubt::Surplus, |text| {
        let first = &text.tokens[0];
        first.is_arrow() || ((first.is_slot() || text.is_cut_short) && !is_in_parentheses(text))
    }),
    refuse("longer-label", "1 -> 3rdly", Doubt::Surplus, |text| {
        text.tokens.at(0, |first| first.glued && first.gap.is_empty() && first.text.is_ascii())
    }),
    refuse("peg-after-move", "A -> C or B", Doubt::Surplus, |text| {
        // A remark may say where the disk is now.
        let allowed = usize::from(is_in_parentheses(text) && !text.more_follow);
        text.pegs > allowed || text.layout.pegs.make_half_a_route(text.tokens)
    }),
    refuse("disk-after-move", "A -> C (disk 1)", Doubt::Surplus, |text| {
        text.tokens.len() == 2 && text.names_disk && !text.layout.is_given()
    }),
    refuse("denial-after-move", "A -> C (not allowed)", Doubt::Surplus, |text| {
        text.tokens.says(Sense::NOT)
    }),
];

pub fn after_move(layout: &Layout, text: &[Token], more_follow: bool) -> Decision {
    if text.is_empty() {
        return Decision::KeepMove;
    }
    LineFacts { more_follow, ..LineFacts::new(layout, text) }.decide(AFTER_RULES)
}

fn may_be_route(text: &LineFacts) -> bool {
    text.has_route() || text.tokens.has_arrow()
}

/// Whether it is words in parentheses.
fn is_in_parentheses(LineFacts { tokens, .. }: &LineFacts) -> bool {
    tokens[0].gap.starts_with('(') && (tokens.has(Kind::Word) || tokens.says(Sense::LABEL))
}
