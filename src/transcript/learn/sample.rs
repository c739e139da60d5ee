//! The text that a layout is learned from.

use std::ops::Range;

use super::row::FEWEST_TO_TRUST;
use crate::text::lines::{first_line, line_ranges};
use crate::text::{Dialect, GluedPegs, Kind, Lexer, Phrase, Token, Tokens};
use crate::transcript::board::{BoardStyle, is_picture_row, look_like_pictures};
use crate::transcript::layout::Layout;
use crate::transcript::record::Record;
use crate::transcript::region::{RegionMatch, Regions, is_source_code};
use crate::transcript::scan::Scanner;

/// A sample ends after this many bytes, or this many tokens.
pub const SAMPLE_BYTES: usize = 64 << 10;
const SAMPLE_TOKENS: usize = 6_000;
/// The highest digit in a move that is written as one number, such as `13`.
const HIGHEST_GLUED_DIGIT: u8 = b'3';

/// Some of a transcript's first tokens, without regions, ignored lines and boards.
#[derive(Clone)]
pub struct Sample<'a> {
    /// All the text that has been read.
    pub text: &'a [u8],
    /// The sample's bytes in it.
    pub range: Range<usize>,
    /// A layout with all that is known before the moves have been found.
    pub base: Layout,
    /// The lexer's tokens.
    pub raw: Vec<Token>,
}

impl<'a> Sample<'a> {
    /// The sample from `start` on.
    pub fn new(text: &'a [u8], start: usize, base: Layout) -> Self {
        let (raw, end) = first_tokens(text, start, &base.dialect);
        let mut sample = Self { text, range: start..end, base, raw };
        if sample.base.is_native() {
            return sample;
        }
        sample.base.has_source |= line_ranges(text, start..end).any(|it| is_source_code(&text[it]));
        sample.drop_bytes(&sample.regions());
        sample.base.boards = BoardStyle::learn(&sample.raw, text);
        if let Some(style) = &sample.base.boards {
            style.take_out(&mut sample.raw, text);
        }
        sample
    }

    /// Gives `take` each record that the layout finds in the sample, and says where the last ends.
    pub fn scan(&self, layout: &Layout, take: impl FnMut(Record)) -> usize {
        Scanner::default().for_each(layout, self.text, self.range.clone(), take)
    }

    /// The bytes that belong to a region or to an ignored line.
    fn regions(&self) -> Vec<Range<usize>> {
        let (mut found, mut regions) = (Vec::new(), Regions::default());
        for line in line_ranges(self.text, self.range.clone()) {
            let mut step = |at: usize| regions.step(&self.text[at..], false, self.base.has_source);
            match step(line.start) {
                RegionMatch::Region { length, .. } => found.push(line.start..line.start + length),
                _ if self.base.ignores(&self.text[line.clone()]) => found.push(line),
                RegionMatch::OutputUpTo { at, .. } => {
                    if let RegionMatch::Region { length, .. } = step(line.start + at) {
                        found.push(line.start + at..line.start + at + length);
                    }
                }
                RegionMatch::Output => {}
            }
        }
        found
    }

    /// Drops the tokens that start in these ranges, which are in order.
    pub fn drop_bytes(&mut self, ranges: &[Range<usize>]) {
        let mut ahead = ranges.iter().peekable();
        self.raw.retain(|token| {
            while ahead.next_if(|range| range.end <= token.span.start).is_some() {}
            !ahead.peek().is_some_and(|range| range.contains(&token.span.start))
        });
    }

    /// The bytes of each row of the drawings that gave no boards, and how many blocks those rows
    /// make. `None` if it has no such drawings.
    pub fn pictures(&self) -> Option<(Vec<Range<usize>>, usize)> {
        let as_row = |line: &[Token]| {
            let span = line.span();
            let start =
                memchr::memrchr2(b'\n', b'\r', &self.text[..span.start]).map_or(0, |end| end + 1);
            let is_drawn =
                line.iter().all(Token::may_be_drawn) && !line.iter().all(Token::is_list_sign);
            (is_drawn && is_picture_row(&self.text[start..span.end])).then_some(span)
        };
        let lines: Vec<_> = self.raw_lines().map(as_row).collect();
        let heights = lines.split(Option::is_none).map(<[_]>::len).filter(|&height| height > 0);
        let heights: Vec<_> = heights.collect();
        // The frames of a drawing have one height.
        let alike = heights.windows(2).filter(|pair| pair[0] > 1 && pair[0] == pair[1]).count();
        let are_frames = alike > 0 && 2 * (alike + 1) > heights.len();
        let rows: Vec<_> = lines.into_iter().flatten().collect();
        let texts = rows.iter().map(|row| &self.text[row.clone()]);
        (are_frames || look_like_pictures(texts)).then_some((rows, heights.len()))
    }

    /// The lines that are not blank, as the lexer gave them.
    pub fn raw_lines(&self) -> impl Iterator<Item = &[Token]> {
        self.raw.split(|token| token.kind == Kind::Newline).filter(|line| !line.is_empty())
    }

    /// The lines that have a word or a slot.
    pub fn lines(&self, dialect: &Dialect) -> Vec<Phrase> {
        let phrases = self.raw_lines().map(|line| Phrase::new(line, dialect));
        phrases.filter(|line| !line.body().is_empty()).collect()
    }

    /// The way of writing two pegs as one word that is worth a try.
    pub fn glued_pegs(&self) -> Option<GluedPegs> {
        let numbers: Vec<_> = self.raw.iter().filter(|token| token.kind == Kind::Number).collect();
        // 31 among 32 numbers may be their total.
        let is_route = |number: &&Token| {
            number.is_two_pegs() && number.value() != Some(numbers.len() as i64 - 1)
        };
        let are_all_routes = numbers.len() >= FEWEST_TO_TRUST && numbers.iter().all(is_route);
        let runs_together =
            |line: &[Token]| line.iter().filter(|token| token.is_two_pegs()).count() > 1;
        if are_all_routes || self.raw_lines().any(runs_together) {
            return Some(GluedPegs::LettersOrDigits);
        }
        self.raw.iter().any(Token::is_two_letters).then_some(GluedPegs::Letters)
    }
}

impl Token {
    /// Whether it is a number whose two digits could each be a peg.
    pub(super) fn is_two_pegs(&self) -> bool {
        let is_peg = |digit: u8| (b'0'..=HIGHEST_GLUED_DIGIT).contains(&digit);
        self.kind == Kind::Number && self.span.len() == 2 && self.text.bytes().all(is_peg)
    }
}

/// The tokens from `start` on, and where they end: at a line's end, if one is near.
fn first_tokens(text: &[u8], start: usize, dialect: &Dialect) -> (Vec<Token>, usize) {
    let mut lexer = Lexer::new(&text[start..text.len().min(start + SAMPLE_BYTES)], dialect.hash);
    let mut raw: Vec<_> = lexer.by_ref().take(SAMPLE_TOKENS).collect();
    for token in &mut raw {
        token.span = start + token.span.start..start + token.span.end;
    }
    let mut end = start + lexer.offset();
    if raw.last().is_some_and(|token| token.kind == Kind::Comment) {
        end += first_line(&text[end..]).0.len();
    } else if end < text.len()
        && let Some(last) = raw.iter().rposition(|token| token.kind == Kind::Newline)
        && last >= raw.len() / 2
    {
        raw.truncate(last + 1);
        end = raw[last].span.end;
    }
    (raw, end)
}
