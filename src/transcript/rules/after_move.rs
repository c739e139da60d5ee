//! The rules for text after a move on its line. If none applies, the text is a harmless remark.

use super::clues::names_disk;
use super::facts::LineFacts;
use super::{Decision, Ruling};
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::aside::{Doubt, Reason, Scope};
use crate::transcript::layout::Layout;
use crate::transcript::rule::{self, Rule};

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

pub type AfterRule = Rule<fn(&AfterFacts) -> bool, Ruling>;

pub static AFTER_RULES: &[AfterRule] = &[
    Rule {
        name: "via-after-move",
        example: "A -> C via B",
        applies: |text| text.suffix.tokens.len() == 2 && text.first.means(Sense::VIA),
        outcome: Ruling::KeepMove,
    },
    Rule {
        name: "total-after-move",
        example: "A -> C  sum = 7",
        applies: |text| text.suffix.total.is_some() && !text.may_be_route,
        outcome: Ruling::Skip(Reason::Total, Scope::Anywhere),
    },
    Rule {
        name: "prompt-after-move",
        example: "A -> C How many disks?",
        applies: |text| {
            text.suffix.tokens.says(Sense::ASK) && !text.first.is_slot() && !text.may_be_route
        },
        outcome: Ruling::Skip(Reason::Prompt, Scope::Anywhere),
    },
    Rule {
        name: "start-of-another-move",
        example: "A -> C 9",
        applies: |text| {
            text.first.is_arrow()
                || ((text.first.is_slot() || text.suffix.is_cut_short) && !text.is_remark)
        },
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "longer-label",
        example: "1 -> 3rdly",
        applies: |text| text.first.glued && text.first.gap.is_empty() && text.first.text.is_ascii(),
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "peg-after-move",
        example: "A -> C or B",
        applies: |text| {
            let (pegs, suffix) = (&text.suffix.layout.pegs, text.suffix.tokens);
            // A remark may say where the disk is now.
            let allowed = usize::from(text.is_remark && !text.more_follow);
            text.suffix.pegs > allowed || pegs.make_half_a_route(suffix) || pegs.touch_arrow(suffix)
        },
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "disk-after-move",
        example: "A -> C (disk 1)",
        applies: |text| {
            let suffix = text.suffix.tokens;
            suffix.len() == 2 && names_disk(suffix) && !text.suffix.layout.is_given()
        },
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "denial-after-move",
        example: "A -> C (not allowed)",
        applies: |text| text.suffix.tokens.says(Sense::NOT),
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
];

pub fn after_move(layout: &Layout, suffix: &[Token], more_follow: bool) -> Decision {
    let Some(text) = AfterFacts::new(layout, suffix, more_follow) else {
        return Decision::KeepMove;
    };
    let Some(rule) = rule::first(AFTER_RULES, |applies| applies(&text)) else {
        return Decision::KeepMove;
    };
    match rule.outcome {
        Ruling::KeepMove => Decision::KeepMove,
        Ruling::Skip(reason, scope) => Decision::Skip(text.suffix.aside(rule.name, reason, scope)),
        Ruling::Refuse(doubt) => Decision::Refuse(doubt, rule.name),
    }
}

impl<'a> AfterFacts<'a> {
    /// `None` if nothing follows the move.
    pub fn new(layout: &'a Layout, tokens: &'a [Token], more_follow: bool) -> Option<Self> {
        let first = tokens.first()?;
        let suffix = LineFacts::new(layout, tokens);
        let has_words =
            tokens.iter().any(|token| token.kind == Kind::Word || token.means(Sense::LABEL));
        let may_be_route = suffix.has_route() || tokens.iter().any(Token::is_arrow);
        let is_remark = first.gap.starts_with('(') && has_words;
        Some(Self { suffix, first, more_follow, is_remark, may_be_route })
    }
}
