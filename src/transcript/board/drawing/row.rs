//! A line without words, as it stands on the screen.

use std::collections::BTreeSet;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use crate::kernel::MIN_PEGS;
use crate::text::glyph::{character, escape};
use crate::text::{HashSign, Kind, Lexer, Name, Sense, Token, Tokens};
use crate::transcript::board::span_of;

const TAB_STOP: usize = 8;
/// A longer line is no row of a drawing.
const LONGEST_ROW: usize = 4 << 10;

/// A line that may belong to a drawing.
pub struct PictureRow {
    pub span: Range<usize>,
    /// The character in each column of the screen. A wide one fills two.
    pub screen: Vec<char>,
    pub captions: Captions,
    /// How many different letters and names stand alone in it.
    pub labels: usize,
    /// Whether it has a word such as `Peg` or `None`, which is no stroke.
    pub has_words: bool,
    /// Whether it could be a move instead: `3 1`.
    pub is_like_move: bool,
}

/// A row's labels, if it is nothing but three or more different ones: `A B C`, `T1 T2 T3`, `1 2 3`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Captions {
    pub names: Vec<Name>,
    /// Whether no letter shows that they are not disks.
    pub are_bare_numbers: bool,
}

/// Whether a line has no word and no route: `  ===  |  `, `ooo|ooo`, `3 0 1`, `Peg A  Peg B  Peg C`.
/// Two pegs alone may be a move, and are not.
pub fn is_picture_row(line: &[u8]) -> bool {
    picture_tokens(line).is_some_and(|tokens| !is_bare_move(&tokens))
}

/// `A C`, `(T1, T3)` or `1 3`. Numbers with more room between them may be disks.
fn is_bare_move(tokens: &[Token]) -> bool {
    let is_plain = |token: &Token| {
        token.is_slot()
            || token.kind == Kind::Newline
            || token.is_sign(",()")
            || (token.is_sign(".") && token.glued)
    };
    let [from, to] = slots(tokens)[..] else { return false };
    let is_compact = tokens[0].glued
        && tokens
            .windows(2)
            .all(|pair| pair[1].span.start <= pair[0].span.end + 1 && pair[1].tabs == 0);
    let are_pegs = from.kind == to.kind && (from.kind == Kind::Label || is_compact);
    are_pegs && from.text != to.text && tokens.iter().all(is_plain)
}

/// The slots, without the `T` of `T1`.
fn slots(tokens: &[Token]) -> Vec<&Token> {
    let is_prefix = |at: usize| {
        tokens[at].kind == Kind::Label
            && tokens.at(at + 1, |next| next.kind == Kind::Number && next.glued)
    };
    (0..tokens.len())
        .filter(|&at| tokens[at].is_slot() && !is_prefix(at))
        .map(|at| &tokens[at])
        .collect()
}

/// Whether these rows are drawings rather than bare moves: a third of them could be no move.
pub fn look_like_pictures<'a>(rows: impl Iterator<Item = &'a [u8]>) -> bool {
    let (mut like_moves, mut unlike_moves) = (0, 0);
    for tokens in rows.filter_map(picture_tokens) {
        let slots: Vec<_> = tokens.iter().filter(|token| token.is_slot()).collect();
        let is_divider = slots.is_empty() && tokens.iter().skip(1).all(|token| token.glued);
        match slots[..] {
            [.., from, to] if from.text != to.text => like_moves += 1,
            _ if is_divider && tokens.iter().all(|token| token.kind != Kind::Word) => {}
            _ => unlike_moves += 1,
        }
    }
    unlike_moves > 1 && 2 * unlike_moves >= like_moves
}

fn picture_tokens(line: &[u8]) -> Option<Vec<Token>> {
    if line.len() > LONGEST_ROW {
        return None;
    }
    let mut tokens: Vec<Token> = Vec::new();
    // `###` is a disk here, and no comment.
    for token in Lexer::new(line, HashSign::Plain) {
        let ends_route = match &tokens[..] {
            [.., peg, arrow] => peg.is_slot() && (arrow.is_arrow() || arrow.is_sign("<>")),
            _ => false,
        };
        // `<1>` is a disk, whatever stands after it.
        let closes_disk =
            || tokens.iter().rev().skip(1).any(|it| it.kind == Kind::BackArrow || it.is_sign("<"));
        if (ends_route && token.is_slot() && !closes_disk()) || !token.may_be_drawn() {
            return None;
        }
        tokens.push(token);
    }
    if tokens.is_empty() { None } else { Some(tokens) }
}

impl Token {
    /// Whether it may be a part of a drawing or of its captions.
    pub fn may_be_drawn(&self) -> bool {
        match self.kind {
            Kind::Word => self.means(Sense::PEG | Sense::EMPTY) || self.is_one_letter_repeated(),
            kind => kind != Kind::Timestamp && !self.means(Sense::SIZE),
        }
    }

    /// Whether it is a stroke such as `ooo`, and no word.
    pub fn is_one_letter_repeated(&self) -> bool {
        let mut letters = self.text.chars();
        let first = letters.next();
        self.sense.is_empty() && letters.all(|letter| Some(letter) == first)
    }
}

impl PictureRow {
    /// The pictorial lines among these tokens of `text`.
    pub fn all<'a>(tokens: &'a [Token], text: &'a [u8]) -> impl Iterator<Item = Self> + 'a {
        let lines = tokens.split(|token| token.kind == Kind::Newline);
        lines.filter(|line| !line.is_empty()).filter_map(move |line| {
            if !line.iter().all(Token::may_be_drawn) {
                return None;
            }
            let span = span_of(line);
            let start =
                memchr::memrchr2(b'\n', b'\r', &text[..span.start]).map_or(0, |end| end + 1);
            Self::new(&text[start..span.end], span)
        })
    }

    fn new(line: &[u8], span: Range<usize>) -> Option<Self> {
        let tokens = picture_tokens(line)?;
        let labels = tokens.iter().filter(|token| token.kind == Kind::Label);
        let labels = labels.map(|label| &label.text).collect::<BTreeSet<_>>().len();
        let has_words =
            tokens.iter().any(|token| token.kind == Kind::Word && !token.is_one_letter_repeated());
        Some(Self {
            span,
            screen: screen(line),
            captions: captions(&tokens, line),
            labels,
            has_words,
            is_like_move: is_bare_move(&tokens),
        })
    }

    /// The columns from its first character to its last.
    pub fn width(&self) -> usize {
        self.screen.iter().skip_while(|&&cell| cell == ' ').count()
    }

    /// Whether it is the row with these captions.
    pub fn has_captions(&self, captions: &Captions) -> bool {
        !captions.names.is_empty() && self.captions == *captions
    }
}

fn screen(mut line: &[u8]) -> Vec<char> {
    let mut screen = Vec::with_capacity(line.len());
    loop {
        if let Ok((rest, _)) = escape(line) {
            line = rest;
            continue;
        }
        let Ok((rest, cell)) = character(line) else { return screen };
        line = rest;
        if cell == '\t' {
            screen.resize((screen.len() + 1).next_multiple_of(TAB_STOP), ' ');
        } else {
            let shown = if cell.is_whitespace() { ' ' } else { cell };
            screen.extend(std::iter::repeat_n(shown, cell.width().unwrap_or(0)));
        }
    }
}

fn captions(tokens: &[Token], line: &[u8]) -> Captions {
    let slots = slots(tokens);
    let numbers: Vec<_> = slots.iter().filter_map(|slot| slot.value()).collect();
    let count_pegs = numbers.len() == slots.len()
        && numbers.first().is_some_and(|&first| first <= 1)
        && numbers.is_sorted_by(|one, next| one + 1 == *next);
    let different = slots.iter().map(|slot| &slot.text).collect::<BTreeSet<_>>().len();
    if different < MIN_PEGS.into() || different < slots.len() || !(numbers.is_empty() || count_pegs)
    {
        return Captions::default();
    }
    Captions {
        names: slots.into_iter().map(|slot| Name::of(slot, line)).collect(),
        are_bare_numbers: !tokens
            .iter()
            .any(|token| matches!(token.kind, Kind::Word | Kind::Label)),
    }
}
