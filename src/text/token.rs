//! Tokens: the words, numbers, arrows and signs that a line is split into.

use std::ops::Range;

use compact_str::CompactString;

use super::lexicon::Sense;

/// The signs that a prompt ends with.
pub const PROMPT_SIGNS: [char; 4] = [':', '>', '?', '='];

/// What sort of thing a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Word,
    /// A single letter, or a word that can name a peg.
    Label,
    Number,
    /// A date, a time or a decimal fraction: digits that name neither peg nor disk.
    Timestamp,
    Arrow,
    BackArrow,
    Punctuation,
    Newline,
    Comment,
    /// Closes a line, to carry its last punctuation.
    End,
}

/// A word, number, arrow or sign.
#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// In lower case, and without a number's leading zeros.
    pub text: CompactString,
    pub sense: Sense,
    /// Whether it starts with a capital letter.
    pub capital: bool,
    /// Whether it touches what comes before.
    pub glued: bool,
    /// How many tabs stand before it, since those separate a table's cells.
    pub tabs: u8,
    /// Its bytes in the text that was split.
    pub span: Range<usize>,
    /// The punctuation and line ends before it, once those have ceased to be tokens.
    pub gap: CompactString,
}

impl Token {
    pub const BLANK: Self = Self {
        kind: Kind::End,
        text: CompactString::const_new(""),
        sense: Sense::empty(),
        capital: false,
        glued: false,
        tabs: 0,
        span: 0..0,
        gap: CompactString::const_new(""),
    };

    pub fn new(kind: Kind, text: impl Into<CompactString>, span: Range<usize>) -> Self {
        Self { kind, text: text.into(), span, ..Self::BLANK }
    }

    /// Whether it is a label or a number, and so could be a peg, a disk or a step.
    #[inline]
    pub fn is_slot(&self) -> bool {
        matches!(self.kind, Kind::Label | Kind::Number)
    }

    #[inline]
    pub fn is_arrow(&self) -> bool {
        matches!(self.kind, Kind::Arrow | Kind::BackArrow)
    }

    #[inline]
    pub fn is_letter(&self) -> bool {
        self.kind == Kind::Label && self.text.chars().nth(1).is_none()
    }

    /// Whether nothing of its line comes after it.
    #[inline]
    pub fn ends_line(&self) -> bool {
        matches!(self.kind, Kind::Newline | Kind::Comment)
    }

    /// Whether it is one of these signs.
    #[inline(always)]
    pub fn is_sign(&self, signs: &str) -> bool {
        if self.kind != Kind::Punctuation {
            return false;
        }
        match self.text.as_bytes() {
            [only] => signs.bytes().any(|sign| sign == *only),
            _ => self.text.chars().all(|sign| signs.contains(sign)),
        }
    }

    /// Whether it only opens, separates or closes the items of a list.
    pub fn is_list_sign(&self) -> bool {
        self.is_sign("[](){},;\"'`")
    }

    /// Whether it has any of these senses.
    #[inline]
    pub fn means(&self, sense: Sense) -> bool {
        self.sense.intersects(sense)
    }

    /// Whether it is a word with one of these senses. Spanish `a` is a label, and so no such word.
    #[inline]
    pub fn is_word(&self, sense: Sense) -> bool {
        self.kind == Kind::Word && self.means(sense)
    }

    /// Whether it is a name that the next token, a number, touches: `d2`.
    pub fn is_numbered_by(&self, next: &Self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Label) && next.kind == Kind::Number && next.glued
    }

    /// A number's value. One too large to hold is the largest there is.
    #[inline(always)]
    pub fn value(&self) -> Option<i64> {
        if self.kind != Kind::Number {
            return None;
        }
        Some(match self.text.as_bytes() {
            [digit @ b'0'..=b'9'] => i64::from(digit - b'0'),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
                i64::from(10 * (tens - b'0') + (ones - b'0'))
            }
            _ => self.text.parse().unwrap_or(i64::MAX),
        })
    }

    #[inline]
    pub fn starts_line(&self) -> bool {
        self.gap.bytes().any(|sign| sign == b'\n')
    }

    /// The part of its gap that belongs to a line's shape: no emphasis, quotes or line ends.
    pub fn separator(&self) -> impl Iterator<Item = char> + '_ {
        separator(&self.gap)
    }

    /// Whether a bracket opens in the punctuation before it.
    pub fn follows_opening_bracket(&self) -> bool {
        self.gap.contains(['[', '(', '{'])
    }

    /// Whether a bracket closes directly before it.
    pub fn follows_closing_bracket(&self) -> bool {
        matches!(self.separator().next(), Some(')' | ']' | '}'))
    }
}

/// What [`Token::separator`] keeps of a gap.
pub fn separator(gap: &str) -> impl Iterator<Item = char> + '_ {
    gap.chars().filter(|c| !matches!(c, '*' | '_' | '`' | '"' | '\'' | '$' | '\\' | '\n'))
}

/// Questions about a line's tokens. A place past either end holds nothing.
pub trait Tokens: AsRef<[Token]> {
    /// Whether the token at this place passes the test.
    fn at(&self, place: usize, test: impl FnOnce(&Token) -> bool) -> bool {
        self.as_ref().get(place).is_some_and(test)
    }

    /// Whether any token has one of these senses.
    fn says(&self, sense: Sense) -> bool {
        self.as_ref().iter().any(|token| token.means(sense))
    }

    fn has(&self, kind: Kind) -> bool {
        self.as_ref().iter().any(|token| token.kind == kind)
    }

    fn has_arrow(&self) -> bool {
        self.as_ref().iter().any(Token::is_arrow)
    }

    fn means(&self, place: usize, sense: Sense) -> bool {
        self.at(place, |token| token.means(sense))
    }

    /// Whether the token before this place has one of these senses.
    fn follows(&self, place: usize, sense: Sense) -> bool {
        place > 0 && self.means(place - 1, sense)
    }

    fn is_number(&self, place: usize) -> bool {
        self.at(place, |token| token.kind == Kind::Number)
    }

    /// The bytes from the first token to the last.
    fn span(&self) -> Range<usize> {
        let ends = self.as_ref().first().zip(self.as_ref().last());
        ends.map_or(0..0, |(first, last)| first.span.start..last.span.end)
    }
}

impl Tokens for [Token] {}
