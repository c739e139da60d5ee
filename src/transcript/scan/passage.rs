//! As much of the text, in tokens, as one step of the scanner needs.

use std::ops::Range;

use super::record::{Claim, Content, Step};
use crate::transcript::layout::{Found, Layout, Role};
use crate::transcript::puzzle::Name;
use crate::transcript::text::{Kind, Lexer, Phrase, Pile, Piles, Token, printable};

/// How many tokens are split at first. Most lines are shorter.
const FIRST_TOKENS: usize = 64;
/// A match this close to the last token split might come out differently with more.
const MARGIN_TOKENS: usize = 8;

/// The first line of a text and, for a layout whose moves span lines, some more.
pub struct Passage<'a> {
    text: &'a [u8],
    raw: Vec<Token>,
    pub phrase: Phrase,
    /// How many of the phrase's tokens are on the first line.
    on_line: usize,
    /// Where the next line starts, unless this one goes on beyond the passage.
    pub line_end: Option<usize>,
}

impl<'a> Passage<'a> {
    /// Of a long line, takes just enough to see a move and the one after it.
    /// `is_last` says that nothing follows `text`.
    pub fn new(layout: &Layout, text: &'a [u8], is_last: bool) -> Self {
        let mut lexer = Lexer::new(text, layout.dialect.hash);
        let mut passage = Self {
            text,
            raw: Vec::with_capacity(16),
            phrase: Phrase::default(),
            on_line: 0,
            line_end: None,
        };
        let mut wanted = FIRST_TOKENS;
        loop {
            let ended = passage.split(&mut lexer, layout, wanted);
            let newline = passage.raw.iter().find(|token| token.kind == Kind::Newline);
            passage.line_end =
                newline.map(|token| token.span.end).or((ended && is_last).then_some(text.len()));
            passage.phrase = Phrase::new(&passage.raw, &layout.dialect);
            let is_on_line =
                |token: &Token| passage.line_end.is_none_or(|end| token.span.start < end);
            passage.on_line = passage.phrase.body().partition_point(is_on_line);
            if ended || passage.sees_enough(layout) {
                return passage;
            }
            wanted *= 2;
        }
    }

    /// Splits up to `wanted` tokens in all, and says whether there is no more to take.
    fn split(&mut self, lexer: &mut Lexer, layout: &Layout, wanted: usize) -> bool {
        let can_start_move = |token: &Token| match token.kind {
            Kind::Punctuation => layout.dialect.piles != Piles::None && token.is_sign("[({"),
            kind => !matches!(kind, Kind::Newline | Kind::Comment),
        };
        while self.raw.len() < wanted {
            let Some(token) = lexer.next() else { return true };
            let ends_line = token.kind == Kind::Newline;
            self.raw.push(token);
            if ends_line && !(layout.multiline && self.raw.iter().any(can_start_move)) {
                return true;
            }
        }
        false
    }

    fn sees_enough(&self, layout: &Layout) -> bool {
        let (tokens, length) = (&self.phrase.tokens, self.phrase.body().len());
        let first = layout.find(tokens, 0..self.on_line);
        let next = layout
            .find(tokens, first.as_ref().map_or(self.on_line, |first| first.tokens.end)..length);
        // Every line pays for the look past its end, so that is bounded. A board takes many tokens.
        let reach = layout.reach() * if layout.dialect.piles == Piles::None { 1 } else { 32 };
        next.is_some_and(|next| next.tokens.end + MARGIN_TOKENS < length)
            || (self.line_end.is_some() && length > self.on_line + reach)
    }

    /// The first line's words, slots and arrows.
    pub fn line(&self) -> &[Token] {
        &self.phrase.tokens[..self.on_line]
    }

    /// The first line's tokens as the lexer gave them, without its comment.
    pub fn raw_line(&self) -> &[Token] {
        let mut pieces =
            self.raw.split(|token| matches!(token.kind, Kind::Newline | Kind::Comment));
        pieces.next().unwrap_or_default()
    }

    /// The first line's bytes, as far as they have been split.
    pub fn line_bytes(&self) -> &'a [u8] {
        &self.text[..self.line_end.or(self.raw.last().map(|token| token.span.end)).unwrap_or(0)]
    }

    /// Whether a picture of the board starts on the first line.
    pub fn shows_pile(&self) -> bool {
        self.phrase
            .piles
            .first()
            .is_some_and(|pile| self.line_end.is_none_or(|end| pile.board.start < end))
    }

    /// The bytes of the first line's comment.
    pub fn comment(&self) -> Option<Range<usize>> {
        let after = self.raw.get(self.raw_line().len());
        after.filter(|token| token.kind == Kind::Comment).map(|token| token.span.clone())
    }

    /// The bytes of some of the phrase's tokens, at least one.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.phrase.tokens[tokens.start].span.start..self.phrase.tokens[tokens.end - 1].span.end
    }

    /// The move or board that was found.
    pub fn content(&self, found: &Found) -> Content {
        let tokens = &self.phrase.tokens;
        let Some(to) = found.to else { return self.board(found.tokens.clone()) };
        Content::Move(Claim {
            from: found.from.map(|at| self.name(&tokens[at])),
            to: self.name(&tokens[to]),
            disk: found.disk.and_then(|at| tokens[at].value()),
            step: found.step.map(|(at, role)| Step {
                number: tokens[at].value().unwrap_or(0),
                span: tokens[at].span.clone(),
                restarts: role == Role::Step,
            }),
        })
    }

    fn board(&self, tokens: Range<usize>) -> Content {
        let before =
            self.phrase.tokens[..tokens.start].iter().filter(|token| token.kind == Kind::Pile);
        let piles = self.phrase.piles.iter().skip(before.count()).take(tokens.len());
        // A caption on the first pile alone is the step's number.
        let captioned = piles.clone().all(|pile| pile.caption.is_some());
        let name =
            |pile: &Pile| pile.caption.as_ref().filter(|_| captioned).map(|label| self.name(label));
        Content::Board(piles.map(|pile| (name(pile), pile.disks.clone())).collect())
    }

    fn name(&self, token: &Token) -> Name {
        let bytes = &self.text[token.span.clone()];
        let shown = match std::str::from_utf8(bytes) {
            Ok(text) if bytes.iter().all(u8::is_ascii_alphanumeric) => text.into(),
            _ => printable(bytes).into(),
        };
        Name { key: token.text.clone(), shown }
    }
}
