//! The rules for text before a move on its line.

use super::clues::{explained, is_prompt, names_disk};
use super::facts::LineFacts;
use super::line::whole_line;
use super::{Decision, Ruling};
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::aside::{Doubt, Reason, Scope};
use crate::transcript::layout::{Found, Layout, Wording};
use crate::transcript::rule::{self, Rule};

/// A move with text before it, and the facts that more than one rule needs.
pub struct BeforeFacts<'a> {
    layout: &'a Layout,
    wording: &'a Wording,
    /// The text before the move. It has at least one token.
    prefix: &'a [Token],
    /// The same without a step number at its end.
    words: &'a [Token],
    /// The move's first token, which holds the punctuation before it.
    first: &'a Token,
    /// Whether another move follows on the line.
    more_follow: bool,
    /// Whether a prompt's sign stands before the move, or before its step number.
    ends_prompt: bool,
    /// Whether the move is the first of a list.
    opens_list: bool,
    /// Whether the text asks for input.
    asks: bool,
    /// Why the line is no move, if its own words say so.
    explanation: Option<Reason>,
}

pub type BeforeRule = Rule<fn(&BeforeFacts) -> bool, Ruling>;

pub static BEFORE_RULES: &[BeforeRule] = &[
    Rule {
        name: "broken-item",
        example: "[[oops], [1, 3]]",
        applies: |text| {
            let sign = text.first.separator().find(|sign| !matches!(sign, ',' | ' '));
            matches!(sign, Some(')' | ']' | '}')) && text.wording.closed && !text.ends_prompt
        },
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "moves-before-move",
        example: "How many disks? A -> Cn A -> B",
        // A prompt may quote the wording once, as in `Disks to move from A to C:`.
        applies: |text| text.wording.times_in(text.prefix) > usize::from(text.ends_prompt),
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "disk-before-move",
        example: "Disk 1: A -> C",
        applies: |text| {
            let is_excused = is_prompt(text.prefix) || text.layout.is_given() || text.opens_list;
            names_disk(text.prefix) && !is_excused
        },
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "denial-before-move",
        example: "Do not move disk 1 from A to C",
        applies: |text| text.prefix.says(Sense::NOT) && !text.opens_list,
        outcome: Ruling::Refuse(Doubt::Surplus),
    },
    Rule {
        name: "move-in-code",
        example: "print(\"Move disk 1 from A to C\")",
        applies: |text| text.explanation == Some(Reason::Code),
        outcome: Ruling::Skip(Reason::Code, Scope::Anywhere),
    },
    Rule {
        name: "move-as-goal",
        example: "Goal: A -> C",
        applies: |text| text.explanation == Some(Reason::Banner),
        outcome: Ruling::Skip(Reason::Banner, Scope::Anywhere),
    },
    Rule {
        name: "list-caption",
        example: "The moves are [[1, 3], [1, 2]]",
        applies: |text| {
            let is_caption =
                text.layout.pegs.count(text.prefix) < 2 || text.first.gap.contains(':');
            text.opens_list && (text.more_follow || is_caption)
        },
        outcome: Ruling::KeepMove,
    },
    Rule {
        name: "size-and-route",
        example: "n=3, A -> C",
        applies: is_size_and_route,
        outcome: Ruling::Skip(Reason::Banner, Scope::OutsideMoves),
    },
    // A sentence is a move after any harmless text.
    Rule {
        name: "words-before-sentence",
        example: "Okay, so move disk 1 from A to C",
        applies: |text| {
            text.stands_alone()
                && (text.is_harmless() || (text.ends_prompt && text.explanation.is_some()))
        },
        outcome: Ruling::KeepMove,
    },
    // A bare route is a move only after a prompt or a step number: banners have routes too.
    Rule {
        name: "step-before-route",
        example: "Step 8. A -> C",
        applies: |text| {
            let counts = Sense::STEP | Sense::MOVE | Sense::COUNTED;
            text.words.iter().all(|token| token.means(counts) || token.kind == Kind::Stamp)
        },
        outcome: Ruling::KeepMove,
    },
    Rule {
        name: "prompt-before-route",
        example: "How many disks? A -> C",
        applies: |text| text.asks || (text.ends_prompt && text.is_harmless()),
        outcome: Ruling::KeepMove,
    },
];

/// `line` reaches to the next move, if `more_follow`, and otherwise to the line's end.
pub fn before_move(layout: &Layout, line: &[Token], found: &Found, more_follow: bool) -> Decision {
    let Some(text) = BeforeFacts::new(layout, line, found, more_follow) else {
        return Decision::KeepMove;
    };
    let Some(rule) = rule::first(BEFORE_RULES, |applies| applies(&text)) else {
        return route_in_other_text(layout, line, more_follow);
    };
    match rule.outcome {
        Ruling::KeepMove => Decision::KeepMove,
        Ruling::Skip(reason, scope) => {
            Decision::Skip(LineFacts::new(layout, line).aside(rule.name, reason, scope))
        }
        Ruling::Refuse(doubt) => Decision::Refuse(doubt, rule.name),
    }
}

/// Where no rule applies, the route is no move, and the line has to be explained as a whole.
fn route_in_other_text(layout: &Layout, line: &[Token], more_follow: bool) -> Decision {
    match whole_line(&LineFacts::new(layout, line)) {
        Decision::Skip(aside) if more_follow || aside.reason == Reason::Text => {
            Decision::Refuse(Doubt::Surplus, "route-in-other-text")
        }
        decision => decision,
    }
}

impl<'a> BeforeFacts<'a> {
    /// `None` if nothing stands before the move.
    pub fn new(
        layout: &'a Layout,
        line: &'a [Token],
        found: &Found<'a>,
        more_follow: bool,
    ) -> Option<Self> {
        let (prefix, first) = (&line[..found.tokens.start], &line[found.tokens.start]);
        let (last, earlier) = prefix.split_last()?;
        let ends_in_number = last.kind == Kind::Number;
        let ends_prompt =
            first.gap.contains(PROMPT_SIGNS) || (ends_in_number && last.gap.contains(PROMPT_SIGNS));
        let has_step = ends_in_number && first.gap.starts_with(['.', ')', ':', ']']);
        Some(Self {
            layout,
            wording: found.wording,
            prefix,
            words: if has_step { earlier } else { prefix },
            first,
            more_follow,
            ends_prompt,
            opens_list: first.follows_opening_bracket() && (more_follow || found.wording.closed),
            asks: is_prompt(prefix)
                && !last.means(Sense::FROM)
                && (ends_prompt || prefix.says(Sense::ASK)),
            explanation: if more_follow { None } else { explained(&line[..found.tokens.end]) },
        })
    }

    /// Whether the move says enough to be one whatever comes before it.
    fn stands_alone(&self) -> bool {
        // In `3 disks from the A pile to the C pile`, the route is the subject's.
        let is_subjects = self.first.means(Sense::FROM) && self.explanation.is_some();
        (self.wording.is_sentence() && !is_subjects)
            || (self.layout.is_given() && self.explanation.is_none())
    }

    /// Whether the text before the move hides no other.
    fn is_harmless(&self) -> bool {
        let pegs = self.layout.pegs.count(self.words);
        // In a prompt whose words are unknown, numbers are a range, and one label is no route.
        let labels = self.words.iter().filter(|token| token.kind == Kind::Label).count();
        let is_unknown_prompt = self.ends_prompt
            && self.words.iter().any(|token| token.kind == Kind::Word)
            && !self.words.iter().any(Token::is_arrow)
            && (labels == 0 || pegs < 2);
        self.asks || is_unknown_prompt || pegs == 0
    }
}

/// What is typed at a prompt ends its line, so a size with a route after it is a banner. The first
/// move's step number is 0 or 1.
fn is_size_and_route(text: &BeforeFacts) -> bool {
    let [.., noun, size] = text.prefix else { return false };
    let states_size = noun.means(Sense::SIZE | Sense::DISKS) && !text.prefix.says(Sense::ASK);
    let is_no_step = size.value().is_some_and(|size| size > 1 || text.first.gap.starts_with(','));
    states_size && is_no_step && !text.more_follow && !text.stands_alone()
}
