//! Extracts the pegs, the disk and the step number from the tokens of a move.

use std::ops::Range;

use crate::text::lexicon::SIZE_LETTER;
use crate::text::{Kind, Name, Sense, Token, Tokens};
use crate::transcript::layout::native::NativeMove;
use crate::transcript::layout::{Found, Layout, Part, Role};
use crate::transcript::record::{ParsedMove, Place, Step};

impl ParsedMove {
    /// The move that a wording found in these tokens of `text`.
    pub(super) fn new(
        layout: &Layout,
        found: &Found,
        tokens: &[Token],
        text: &[u8],
    ) -> Option<Self> {
        let goes_round = layout.goes_round;
        let place = |at: usize| match (&tokens[at], tokens[at].value()) {
            (token, Some(disk)) if token.means(Sense::SUPPORT) => Place::OnDisk(disk),
            (token, _) if goes_round && token.means(Sense::LEFT) => Place::Left,
            (token, _) if goes_round && token.means(Sense::RIGHT) => Place::Right,
            (token, _) => Place::Peg(Name::of(token, text)),
        };
        Some(Self {
            from: found.from.map(place),
            to: place(found.to?),
            disk: found.disk.and_then(|at| tokens[at].value()),
            step: found.step.map(|(at, role)| Step::new(&tokens[at], role)),
            unread: unread_numbers(layout, found, tokens, text),
            has_broken_disk: found.disk.is_none() && has_broken_disk(found, tokens),
            has_remark: false,
        })
    }

    pub(super) fn native(made: &NativeMove, text: &[u8]) -> Self {
        Self {
            from: Some(Place::Peg(Name::of(&made.from, text))),
            to: Place::Peg(Name::of(&made.to, text)),
            disk: None,
            step: made.step.map(|number| Step::new(number, Role::Step)),
            unread: Vec::new(),
            has_broken_disk: false,
            has_remark: false,
        }
    }
}

impl Step {
    fn new(number: &Token, role: Role) -> Self {
        let (span, restarts) = (number.span.clone(), role == Role::Step);
        Self { number: number.value().unwrap_or(0), span, restarts }
    }
}

/// The bytes, up to the move's end, whose digits decide nothing: those of dates and times, and all
/// but the first of a long number that the wording skips.
fn unread_numbers(
    layout: &Layout,
    found: &Found,
    tokens: &[Token],
    text: &[u8],
) -> Vec<Range<usize>> {
    let is_skipped = |at: usize| {
        let mut read = [found.from, found.to, found.disk].into_iter().flatten();
        let is_fixed = |part: &Part| matches!(part, Part::Fixed(it) if it.kind == Kind::Number);
        at >= found.tokens.start
            && found.step.is_none_or(|(step, _)| step != at)
            && read.all(|read| tokens[read].text != tokens[at].text)
            && !layout.wordings.iter().flat_map(|it| it.parts.iter().chain(&it.tail)).any(is_fixed)
    };
    let unread = |(at, token): (usize, &Token)| match token.kind {
        Kind::Timestamp => Some(token.span.clone()),
        Kind::Number if token.text.len() > 2 && is_skipped(at) => {
            let first = text[token.span.clone()].iter().position(|it| matches!(it, b'1'..=b'9'))?;
            Some(token.span.start + first + 1..token.span.end)
        }
        _ => None,
    };
    // A text that the user said to skip may be a certain time.
    if layout.ignored.iter().any(|text| text.contains(|c: char| c.is_ascii_digit())) {
        return Vec::new();
    }
    tokens[..found.tokens.end].iter().enumerate().filter_map(unread).collect()
}

/// Whether a missing value or an unfilled placeholder stands where the disk belongs.
fn has_broken_disk(found: &Found, tokens: &[Token]) -> bool {
    found.tokens.clone().any(|at| {
        let token = &tokens[at];
        if [found.from, found.to].contains(&Some(at)) || token.kind == Kind::Number {
            return false;
        }
        let follows_noun = tokens.follows(at, Sense::DISK);
        let is_disks_place = at == found.tokens.start
            || follows_noun
            || tokens.follows(at, Sense::MOVE | Sense::NUMBER_SIGN | Sense::NTH)
            || tokens.means(at + 1, Sense::DISK | Sense::FROM);
        // `%d`, `$n`, `{n}`, but not the `{` that opens an object.
        let is_in_braces =
            token.gap.ends_with('{') && tokens.at(at + 1, |next| next.gap.starts_with('}'));
        let is_placeholder = token.glued && (token.gap.ends_with(['%', '$']) || is_in_braces);
        let is_variable = follows_noun && token.text == SIZE_LETTER;
        let is_empty_braces = follows_noun && token.gap == "{}";
        let is_unknown = token.sense.is_empty() || token.is_letter() || token.means(Sense::DISK);
        is_variable
            || is_empty_braces
            || (is_disks_place
                && (token.means(Sense::BROKEN) || (is_placeholder && is_unknown && at > 0)))
    })
}
