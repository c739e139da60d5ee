//! The rules for text before a move on its line.

use super::clues::{explained, is_prompt, names_disk};
use super::facts::LineFacts;
use super::line::whole_line;
use super::outcome::{Decision, Outcome, keep, refuse, skip, skip_outside};
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::aside::{Doubt, Reason};
use crate::transcript::layout::{Found, Layout, Wording};
use crate::transcript::rule::Rule;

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

type BeforeRule = Rule<fn(&BeforeFacts) -> bool, Outcome>;

pub static BEFORE_RULES: &[BeforeRule] = &[
    refuse("broken-item", "[[oops], [1, 3]]", Doubt::Surplus, |text| {
        let sign = text.first.separator().find(|sign| !matches!(sign, ',' | ' '));
        matches!(sign, Some(')' | ']' | '}')) && text.wording.closed && !text.ends_prompt
    }),
    // A prompt may quote the wording once, as in `Disks to move from A to C:`.
    refuse("moves-before-move", "How many disks? A -> Cn A -> B", Doubt::Surplus, |text| {
        text.wording.times_in(text.prefix) > usize::from(text.ends_prompt)
    }),
    refuse("disk-before-move", "Disk 1: A -> C", Doubt::Surplus, |text| {
        let is_excused = is_prompt(text.prefix) || text.layout.is_given() || text.opens_list;
        names_disk(text.prefix) && !is_excused
    }),
    refuse("denial-before-move", "Do not move disk 1 from A to C", Doubt::Surplus, |text| {
        text.prefix.says(Sense::NOT) && !text.opens_list
    }),
    skip("move-in-code", "print(\"Move disk 1 from A to C\")", Reason::Code, |text| {
        text.explanation == Some(Reason::Code)
    }),
    skip("move-as-goal", "Goal: A -> C", Reason::Banner, |text| {
        text.explanation == Some(Reason::Banner)
    }),
    keep("list-caption", "The moves are [[1, 3], [1, 2]]", |text| {
        let is_caption = text.layout.pegs.count(text.prefix) < 2 || text.first.gap.contains(':');
        text.opens_list && (text.more_follow || is_caption)
    }),
    // What is typed at a prompt ends its line, so a size with a route after it is a banner.
    skip_outside("size-and-route", "n=3, A -> C", Reason::Banner, |text| {
        let [.., noun, size] = text.prefix else { return false };
        let states_size = noun.means(Sense::SIZE | Sense::DISKS) && !text.prefix.says(Sense::ASK);
        // The first move's step number is 0 or 1.
        let is_no_step = size.value().is_some_and(|it| it > 1 || text.first.gap.starts_with(','));
        states_size && is_no_step && !text.more_follow && !text.stands_alone()
    }),
    // A sentence is a move after any harmless text.
    keep("words-before-sentence", "Okay, so move disk 1 from A to C", |text| {
        text.stands_alone()
            && (text.is_harmless() || (text.ends_prompt && text.explanation.is_some()))
    }),
    // A bare route is a move only after a prompt or a step number: banners have routes too.
    keep("step-before-route", "Step 8. A -> C", |text| {
        let counts = Sense::STEP | Sense::MOVE | Sense::COUNTED;
        text.words.iter().all(|token| token.means(counts) || token.kind == Kind::Stamp)
    }),
    keep("prompt-before-route", "How many disks? A -> C", |text| {
        text.asks || (text.ends_prompt && text.is_harmless())
    }),
];

/// `line` reaches to the next move, if `more_follow`, and otherwise to the line's end.
pub fn before_move(layout: &Layout, line: &[Token], found: &Found, more_follow: bool) -> Decision {
    let Some(text) = BeforeFacts::new(layout, line, found, more_follow) else {
        return Decision::KeepMove;
    };
    if let Some(rule) = BEFORE_RULES.iter().find(|rule| (rule.applies)(&text)) {
        return rule.decide(|aside| LineFacts::new(layout, line).describe(aside));
    }
    // Where no rule applies, the route is no move, and the line has to be explained as a whole.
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
        let is_prompt = self.ends_prompt && self.words.has(Kind::Word) && !self.words.has_arrow();
        self.asks || pegs == 0 || (is_prompt && (pegs < 2 || !self.words.has(Kind::Label)))
    }
}
