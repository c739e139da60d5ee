//! As much of the text, in tokens, as one step of the scanner needs.

use std::ops::Range;

use crate::text::{Kind, Lexer, Phrase, Sense, Token};
use crate::transcript::board::{BoardStyle, Fragment};
use crate::transcript::layout::{Layout, Spacing};

/// How many tokens are split at first. Most lines are shorter.
const FIRST_TOKENS: usize = 64;
/// A match this close to the last token split might come out differently with more.
const MARGIN_TOKENS: usize = 8;

/// The most tokens in a list that has a line for each disk.
const LONGEST_OPEN_LIST: usize = 512;

/// Buffers that each passage reuses, so that a line costs no allocation.
#[derive(Clone, Debug, Default)]
pub struct TokenRoom {
    raw: Vec<Token>,
    phrase: Phrase,
}

/// The first line of a text and, for a layout whose moves span lines, some more.
pub struct Passage<'a> {
    pub text: &'a [u8],
    /// The lexer's tokens, without the boards'.
    raw: Vec<Token>,
    pub phrase: Phrase,
    /// The boards, and parts of boards, that were taken out.
    pub fragments: Vec<Fragment>,
    /// How many of the lexer's tokens are on the first line, before its comment.
    raw_on_line: usize,
    /// How many of the phrase's tokens are on the first line.
    on_line: usize,
    /// Where the next line starts, unless this one goes on beyond the passage.
    pub line_end: Option<usize>,
}

impl<'a> Passage<'a> {
    /// Of a long line, takes just enough to see a move and the one after it.
    /// `is_last` says that nothing follows `text`.
    pub fn new(layout: &Layout, text: &'a [u8], is_last: bool, mut room: TokenRoom) -> Self {
        let (mut lexer, mut wanted) = (Lexer::new(text, layout.dialect.hash), FIRST_TOKENS);
        room.raw.clear();
        loop {
            if split(&mut room.raw, &mut lexer, layout, wanted) {
                return Self::of(layout, text, room, is_last);
            }
            let so_far = TokenRoom { raw: room.raw.clone(), phrase: Phrase::default() };
            let passage = Self::of(layout, text, so_far, false);
            if passage.sees_enough(layout) {
                return passage;
            }
            wanted *= 2;
        }
    }

    pub fn into_room(self) -> TokenRoom {
        TokenRoom { raw: self.raw, phrase: self.phrase }
    }

    fn of(layout: &Layout, text: &'a [u8], room: TokenRoom, ends_text: bool) -> Self {
        let TokenRoom { mut raw, mut phrase } = room;
        let mut fragments = Vec::new();
        if let Some(style) = &layout.boards {
            fragments = style.take_out(&mut raw, text);
        }
        let raw_on_line = raw.iter().take_while(|token| !token.ends_line()).count();
        let newline = (raw_on_line..raw.len()).find(|&at| raw[at].kind == Kind::Newline);
        let line_end = match newline {
            Some(at) => Some(raw[at].span.end),
            None if ends_text => Some(text.len()),
            None => None,
        };
        if let Some(at) = newline
            && layout.spacing != Spacing::AcrossLines
        {
            raw.truncate(at + 1);
        }
        phrase.refill(&raw, &layout.dialect);
        let is_on_line = |token: &Token| line_end.is_none_or(|end| token.span.start < end);
        let on_line = phrase.body().partition_point(is_on_line);
        Self { text, raw, phrase, fragments, raw_on_line, on_line, line_end }
    }

    fn sees_enough(&self, layout: &Layout) -> bool {
        let (tokens, length) = (&self.phrase.tokens, self.phrase.body().len());
        let first_end =
            layout.find(tokens, 0..self.on_line).map_or(self.on_line, |it| it.tokens.end);
        let next = layout.find(tokens, first_end..length);
        if next.is_some_and(|next| next.tokens.end + MARGIN_TOKENS < length) {
            return true;
        }
        // Every line pays for the look past its end, so that is bounded.
        self.line_end.is_some() && length > self.on_line + layout.reach()
    }

    /// The first line's words, slots and arrows.
    pub fn line(&self) -> &[Token] {
        &self.phrase.tokens[..self.on_line]
    }

    /// The first line's tokens as the lexer gave them, without its comment.
    pub fn raw_line(&self) -> &[Token] {
        &self.raw[..self.raw_on_line]
    }

    /// The first line's bytes, as far as they have been split.
    pub fn line_bytes(&self) -> &'a [u8] {
        let split = self.raw.last().map_or(0, |token| token.span.end);
        &self.text[..self.line_end.unwrap_or(split)]
    }

    /// The bytes of the first line, without its comment and its spaces; none if it is blank.
    pub fn line_span(&self) -> Option<Range<usize>> {
        let (first, last) = (self.raw_line().first(), self.raw_line().last());
        let boards = self.fragments_before(self.line_end.unwrap_or(usize::MAX));
        let starts =
            first.map(|it| it.span.start).into_iter().chain(boards.first().map(|it| it.span.start));
        let ends =
            last.map(|it| it.span.end).into_iter().chain(boards.last().map(|it| it.span.end));
        Some(starts.min()?..ends.max()?)
    }

    /// The fragments that start before this byte.
    pub fn fragments_before(&self, end: usize) -> &[Fragment] {
        &self.fragments[..self.fragments.partition_point(|fragment| fragment.span.start < end)]
    }

    /// The bytes of the first line's comment.
    pub fn comment(&self) -> Option<Range<usize>> {
        let after = self.raw.get(self.raw_on_line)?;
        if after.kind == Kind::Comment { Some(after.span.clone()) } else { None }
    }

    /// The bytes of some of the phrase's tokens, at least one.
    pub fn span(&self, tokens: Range<usize>) -> Range<usize> {
        self.phrase.tokens[tokens.start].span.start..self.phrase.tokens[tokens.end - 1].span.end
    }
}

/// Splits up to `wanted` tokens in all, and says whether there is no more to take.
fn split(raw: &mut Vec<Token>, lexer: &mut Lexer, layout: &Layout, wanted: usize) -> bool {
    let has_lists = layout.boards.as_ref().is_some_and(BoardStyle::has_lists);
    let spans_lines = layout.spacing == Spacing::AcrossLines;
    let can_start_move = |token: &Token| token.kind != Kind::Punctuation && !token.ends_line();
    while raw.len() < wanted {
        match lexer.fill_line(raw, wanted) {
            Some(Kind::Newline) => {}
            Some(_) => return false,
            None => return true,
        }
        let goes_on =
            (spans_lines && raw.iter().any(can_start_move)) || (has_lists && is_in_list(raw));
        if !goes_on {
            return true;
        }
    }
    false
}

/// Whether a list of numbers that was opened on the first line is still open.
fn is_in_list(raw: &[Token]) -> bool {
    let is_inner = |token: &Token| {
        matches!(token.kind, Kind::Number | Kind::Newline)
            || token.is_sign(",")
            || token.means(Sense::EMPTY)
    };
    let Some(open) = raw.iter().rposition(|token| !is_inner(token)) else { return false };
    raw[open].is_sign("[")
        && raw.len() - open < LONGEST_OPEN_LIST
        && !raw[..open].iter().any(|token| token.kind == Kind::Newline)
}
