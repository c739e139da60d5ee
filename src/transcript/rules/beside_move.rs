//! The rules for text that shares a line with a move.

use super::facts::Decision::{self, KeepMove, Refuse, Skip, SkipOutside};
use super::facts::{LineFacts, LineRule};
use super::heuristics::{is_prompt, names_disk, why_no_move};
use super::line::whole_line;
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::layout::{Found, Layout, Wording};
use crate::transcript::record::Content;
use crate::transcript::refusal::Malformed::ExtraText;
use crate::transcript::rule::{Rule, rule};
use crate::transcript::skipped::Reason::{self, Banner, Code, Prompt, Text, Total};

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
    has_next: bool,
    /// Whether a prompt's sign stands before the move, or before its step number.
    ends_prompt: bool,
    /// Whether the move is the first of a list.
    opens_list: bool,
    /// Whether the text asks for input.
    asks: bool,
    /// Why the line is no move, if its own words say so.
    why_no_move: Option<Reason>,
}

type BeforeRule = Rule<fn(&BeforeFacts) -> bool, Decision>;

pub static BEFORE_RULES: &[BeforeRule] = &[
    rule("broken-item", "[[oops], [1, 3]]", Refuse(ExtraText), |text| {
        let sign = text.first.separator().find(|sign| !matches!(sign, ',' | ' '));
        matches!(sign, Some(')' | ']' | '}')) && text.wording.closed && !text.ends_prompt
    }),
    // A prompt may quote the wording once, as in `Disks to move from A to C:`.
    rule("moves-before-move", "How many disks? A -> Cn A -> B", Refuse(ExtraText), |text| {
        text.wording.times_in(text.prefix) > usize::from(text.ends_prompt)
    }),
    rule("disk-before-move", "Disk 1: A -> C", Refuse(ExtraText), |text| {
        let is_excused = is_prompt(text.prefix) || text.layout.is_given() || text.opens_list;
        names_disk(text.prefix) && !is_excused
    }),
    rule("denial-before-move", "Do not move disk 1 from A to C", Refuse(ExtraText), |text| {
        text.prefix.says(Sense::NOT) && !text.opens_list
    }),
    rule("move-in-code", "print(\"Move disk 1 from A to C\")", Skip(Code), |text| {
        text.why_no_move == Some(Code)
    }),
    rule("move-as-goal", "Goal: A -> C", Skip(Banner), |text| text.why_no_move == Some(Banner)),
    rule("list-caption", "The moves are [[1, 3], [1, 2]]", KeepMove, |text| {
        let is_caption = text.layout.count_pegs(text.prefix) < 2 || text.first.gap.contains(':');
        text.opens_list && (text.has_next || is_caption)
    }),
    // What is typed at a prompt ends its line, so a size with a route after it is a banner.
    rule("size-and-route", "n=3, A -> C", SkipOutside(Banner), |text| {
        let [.., noun, size] = text.prefix else { return false };
        let states_size = noun.means(Sense::SIZE | Sense::DISKS) && !text.prefix.says(Sense::ASK);
        // The first move's step number is 0 or 1.
        let is_no_step = size.value().is_some_and(|it| it > 1 || text.first.gap.starts_with(','));
        states_size && is_no_step && !text.has_next && !text.stands_alone()
    }),
    // A sentence is a move after any harmless text.
    rule("words-before-sentence", "Okay, so move disk 1 from A to C", KeepMove, |text| {
        text.stands_alone()
            && (text.is_harmless() || (text.ends_prompt && text.why_no_move.is_some()))
    }),
    // A bare route is a move only after a prompt or a step number: banners have routes too.
    rule("step-before-route", "Step 8. A -> C", KeepMove, |text| {
        let counts = Sense::STEP | Sense::MOVE | Sense::COUNTED;
        text.words.iter().all(|token| token.means(counts) || token.kind == Kind::Timestamp)
    }),
    rule("prompt-before-route", "How many disks? A -> C", KeepMove, |text| {
        text.asks || (text.ends_prompt && text.is_harmless())
    }),
];

/// What the line is, if the text before the match shows that it is no move. `line` reaches to the
/// next move, if `has_next`, and otherwise to the line's end.
pub fn before_move(layout: &Layout, line: &[Token], at: &Found, has_next: bool) -> Option<Content> {
    let text = BeforeFacts::new(layout, line, at, has_next)?;
    let facts = || LineFacts::new(layout, line);
    match BEFORE_RULES.iter().find(|rule| (rule.applies)(&text)) {
        Some(Rule { outcome: KeepMove, .. }) => None,
        Some(rule) => facts().apply(rule),
        // Where no rule applies, the route is no move, and the line has to be explained as a whole.
        None => Some(match whole_line(&facts())? {
            Content::Skipped(skipped) if has_next || skipped.reason == Text => {
                Content::Malformed(ExtraText, "route-in-other-text")
            }
            content => content,
        }),
    }
}

impl<'a> BeforeFacts<'a> {
    /// `None` if nothing stands before the move.
    pub fn new(
        layout: &'a Layout,
        line: &'a [Token],
        found: &Found<'a>,
        has_next: bool,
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
            has_next,
            ends_prompt,
            opens_list: first.follows_opening_bracket() && (has_next || found.wording.closed),
            asks: is_prompt(prefix)
                && !last.means(Sense::FROM)
                && (ends_prompt || prefix.says(Sense::ASK)),
            why_no_move: if has_next { None } else { why_no_move(&line[..found.tokens.end]) },
        })
    }

    /// Whether the move says enough to be one whatever comes before it.
    fn stands_alone(&self) -> bool {
        // In `3 disks from the A pile to the C pile`, the route is the subject's.
        let is_subjects = self.first.means(Sense::FROM) && self.why_no_move.is_some();
        (self.wording.is_sentence() && !is_subjects)
            || (self.layout.is_given() && self.why_no_move.is_none())
    }

    /// Whether the text before the move hides no other.
    fn is_harmless(&self) -> bool {
        let pegs = self.layout.count_pegs(self.words);
        // In a prompt whose words are unknown, numbers are a range, and one label is no route.
        let is_prompt = self.ends_prompt && self.words.has(Kind::Word) && !self.words.has_arrow();
        self.asks || pegs == 0 || (is_prompt && (pegs < 2 || !self.words.has(Kind::Label)))
    }
}

/// The text has at least one token. If no rule applies, it is a harmless remark.
pub static AFTER_RULES: &[LineRule] = &[
    rule("via-after-move", "A -> C via B", KeepMove, |text| {
        text.tokens.len() == 2 && text.tokens.means(0, Sense::VIA)
    }),
    rule("total-after-move", "A -> C  sum = 7", Skip(Total), |text| {
        text.total.is_some() && !may_be_route(text)
    }),
    rule("prompt-after-move", "A -> C How many disks?", Skip(Prompt), |text| {
        text.tokens.says(Sense::ASK) && !text.tokens[0].is_slot() && !may_be_route(text)
    }),
    rule("start-of-another-move", "A -> C 9", Refuse(ExtraText), |text| {
        let first = &text.tokens[0];
        first.is_arrow() || ((first.is_slot() || text.is_cut_short) && !is_in_parentheses(text))
    }),
    rule("longer-label", "1 -> 3rdly", Refuse(ExtraText), |text| {
        text.tokens.at(0, |first| first.glued && first.gap.is_empty() && first.text.is_ascii())
    }),
    rule("peg-after-move", "A -> C or B", Refuse(ExtraText), |text| {
        // A remark may say where the disk is now.
        let allowed = usize::from(is_in_parentheses(text) && !text.has_next);
        text.pegs > allowed || text.layout.is_half_a_route(text.tokens)
    }),
    rule("disk-after-move", "A -> C (disk 1)", Refuse(ExtraText), |text| {
        text.tokens.len() == 2 && text.names_disk && !text.layout.is_given()
    }),
    rule("denial-after-move", "A -> C (not allowed)", Refuse(ExtraText), |text| {
        text.tokens.says(Sense::NOT)
    }),
];

/// What the text after a move is, unless it is harmless.
pub fn after_move(layout: &Layout, text: &[Token], has_next: bool) -> Option<Content> {
    text.first()?;
    LineFacts { has_next, ..LineFacts::new(layout, text) }.decide(AFTER_RULES)
}

fn may_be_route(text: &LineFacts) -> bool {
    text.has_route() || text.tokens.has_arrow()
}

/// Whether it is words in parentheses.
fn is_in_parentheses(LineFacts { tokens, .. }: &LineFacts) -> bool {
    tokens[0].gap.starts_with('(') && (tokens.has(Kind::Word) || tokens.says(Sense::LABEL))
}
