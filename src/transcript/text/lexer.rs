//! The nom grammar that splits bytes into tokens.

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while_m_n};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::{fold_many1, many0_count, many1_count};

use super::glyph::{
    Parsed, Script, escape, glyph, glyph_if, is_blank, is_raw_byte, plain_text, script,
};
use super::lexicon::{Sense, sense};
use super::token::{Kind, Token};
use super::word::word;

const RIGHT_ARROWS: &str = "→⇒⟶⟹➔➙➜➝➞➡➤⇨⇾↦⟼⮕⭢▶►🠒🡒🡢🡪🡲🡺\u{f0e0}\u{f0e8}";
const LEFT_ARROWS: &str = "←⇐⟵⟸⬅⇦↤⭠◀◄🡐🡠🡨🡰🡸\u{f0df}\u{f0e7}";

/// Of a row of dashes, this many are kept. A rule's length is no part of a line's shape.
const DASHES_KEPT: usize = 3;
const NO_TEXT: CompactString = CompactString::const_new("");

/// What a `#` starts, unless a digit follows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HashSign {
    /// Always a comment.
    Strict,
    /// A comment, except as a number sign (`disk # 1`) or in a table's cell (`#`, `#N/A`).
    #[default]
    Comment,
    /// The same, but `##` starts a Markdown heading, and `#>` a line of R's output.
    Heading,
    /// Nothing: it is part of the wording.
    Plain,
}

/// The tokens of a text, punctuation and line ends included. Any bytes will do.
pub struct Lexer<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    hash: HashSign,
    previous: Kind,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a [u8], hash: HashSign) -> Self {
        Self { text, rest: text, hash, previous: Kind::Newline }
    }

    /// How many bytes have been split so far.
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// Makes a blank token the next one. To move a token that was just made costs as much again.
    pub fn fill(&mut self, token: &mut Token) -> Option<()> {
        let (has_space, tabs) = self.pass_blanks();
        let (input, start) = (self.rest, self.offset());
        let (after_first, first) = glyph(input).ok()?;
        let (rest, mut kind, text) = match first {
            '\n' | '\r' => (line_end(input).map_or(after_first, |it| it.0), Kind::Newline, NO_TEXT),
            '0'..='9' => match stamp(input) {
                Ok((rest, _)) => (rest, Kind::Stamp, NO_TEXT),
                Err(_) => number(input).map(|(rest, text)| (rest, Kind::Number, text)).ok()?,
            },
            _ if script(first).is_some() => {
                word(input).map(|(rest, text)| (rest, Kind::Word, text)).ok()?
            }
            _ if input[0].is_ascii() && !matches!(first, '#' | '\\' | '-' | '=' | '<') => {
                (after_first, Kind::Punctuation, plain_text(&input[..1]))
            }
            _ => self.signs(!has_space).map(|(rest, (kind, text))| (rest, kind, text)).ok()?,
        };
        if kind == Kind::Word {
            let is_alone = rest.len() == after_first.len() || text.is_empty();
            (kind, token.sense) = look_up(&text, first, is_alone);
            token.capital = first.is_uppercase();
        }
        (self.rest, self.previous) = (rest, kind);
        (token.kind, token.text, token.span) = (kind, text, start..self.offset());
        (token.glued, token.tabs) = (!has_space, tabs);
        Some(())
    }

    /// Passes the blanks. Says whether any of them took room, and how many are tabs.
    #[inline]
    fn pass_blanks(&mut self) -> (bool, u8) {
        match self.rest {
            [b'!'..=b'~' | b'\n', ..] => (false, 0),
            [b' ', rest @ ..] if matches!(rest.first(), Some(b'!'..=b'~')) => {
                self.rest = rest;
                (true, 0)
            }
            input => {
                let (rest, spaces) = blanks(input).unwrap_or((input, 0));
                let tabs = input[..input.len() - rest.len()].iter().filter(|&&byte| byte == b'\t');
                self.rest = rest;
                (spaces > 0, u8::try_from(tabs.count()).unwrap_or(u8::MAX))
            }
        }
    }

    /// A token that starts with a sign which may be the first of several.
    fn signs(&self, glued: bool) -> Parsed<'a, (Kind, CompactString)> {
        let input = self.rest;
        let (rest, first) = glyph(input)?;
        let may_be_minus = !glued || matches!(self.previous, Kind::Newline | Kind::Punctuation);
        let special = match first {
            '#' if self.starts_comment(rest) => {
                rest_of_line.map(|_| (Kind::Comment, NO_TEXT)).parse(input)
            }
            '#' if self.hash == HashSign::Heading => {
                many1_count(tag("#")).map(|_| (Kind::Punctuation, "#".into())).parse(input)
            }
            // A line end that was printed as its escape still parts two moves.
            '\\' => tag("\\n").map(|_| (Kind::Punctuation, ";".into())).parse(input),
            // In `-3-2-1--` the dashes are a peg that lies on its side.
            '-' if may_be_minus && (number, not((tag("-"), not(tag(">"))))).parse(rest).is_ok() => {
                number.map(|n| (Kind::Number, CompactString::from("-") + &n)).parse(rest)
            }
            _ => alt((arrow.map(|kind| (kind, NO_TEXT)), dashes)).parse(input),
        };
        special.or_else(|_| Ok((rest, (Kind::Punctuation, CompactString::from_iter([first])))))
    }

    fn starts_comment(&self, after: &[u8]) -> bool {
        let digit = || glyph_if(|c| c.is_ascii_digit());
        let letter = || glyph_if(char::is_alphabetic);
        let numbers = || alt((value((), (blanks, digit())), value((), (letter(), not(letter())))));
        let error_cell =
            take_while_m_n(3, 7, |b: u8| b.is_ascii_uppercase() || b"/0!?".contains(&b));
        let is_sign = (self.previous == Kind::Word && numbers().parse(after).is_ok())
            || (alt((value((), error_cell), value((), blanks))), one_of("|,;"))
                .parse(after)
                .is_ok();
        if digit().parse(after).is_ok() {
            return false;
        }
        match self.hash {
            HashSign::Strict => true,
            HashSign::Comment => !is_sign,
            HashSign::Heading => !is_sign && !matches!(after.first(), Some(b'#' | b'>')),
            HashSign::Plain => false,
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let mut token = Token::BLANK;
        self.fill(&mut token)?;
        Some(token)
    }
}

/// Whether a word can be a label, and its senses. `first` is its first letter as it was written.
fn look_up(word: &str, first: char, is_alone: bool) -> (Kind, Sense) {
    let is_letter = is_alone && script(first) != Some(Script::Unspaced) && !is_raw_byte(first);
    // Spanish `a` is a cue, and peg `A` is not.
    let sense = if is_letter && first.is_ascii_uppercase() { Sense::empty() } else { sense(word) };
    (if is_letter || sense.intersects(Sense::LABEL) { Kind::Label } else { Kind::Word }, sense)
}

/// Spaces and colour codes; gives the number of spaces.
fn blanks(mut input: &[u8]) -> Parsed<'_, usize> {
    let mut spaces = 0;
    loop {
        input = match input.first() {
            Some(b'!'..=b'~') | None => return Ok((input, spaces)),
            Some(_) => match alt((value(0, escape), value(1, glyph_if(is_blank)))).parse(input) {
                Ok((rest, width)) => {
                    spaces += width;
                    rest
                }
                Err(_) => return Ok((input, spaces)),
            },
        };
    }
}

/// `\n`, `\r\n` or a bare `\r`.
fn line_end(input: &[u8]) -> Parsed<'_, &[u8]> {
    alt((tag("\n"), tag("\r\n"), tag("\r"))).parse(input)
}

fn rest_of_line(input: &[u8]) -> Parsed<'_, &[u8]> {
    take_till(|b| b == b'\n' || b == b'\r').parse(input)
}

/// `007` gives `7`.
#[inline(always)]
fn number(input: &[u8]) -> Parsed<'_, CompactString> {
    let digit = |input| glyph(input).ok().filter(|(_, digit)| digit.is_ascii_digit());
    let (mut start, (mut rest, mut first)) = (input, digit(input).ok_or(nom::Err::Error(()))?);
    while let Some((after, next)) = digit(rest) {
        if first == '0' {
            (start, first) = (rest, next);
        }
        rest = after;
    }
    Ok((rest, plain_text(&start[..start.len() - rest.len()])))
}

/// `2024-01-05`, `10:00:01,250` or `0.003`, but not `1:1:3` or `1.3`.
#[inline(always)]
fn stamp(input: &[u8]) -> Parsed<'_, &[u8]> {
    match input.iter().find(|byte| !byte.is_ascii_digit()) {
        Some(b'-' | b'/' | b':' | b'.') => date_time_or_decimal(input),
        _ => Err(nom::Err::Error(())),
    }
}

fn date_time_or_decimal(input: &[u8]) -> Parsed<'_, &[u8]> {
    let digits = |least, most| take_while_m_n(least, most, |b: u8| b.is_ascii_digit());
    let dash = || alt((tag("-"), tag("/")));
    let date = (digits(4, 4), dash(), digits(2, 2), dash(), digits(2, 2));
    let time = (digits(1, 2), tag(":"), digits(2, 2), tag(":"), digits(2, 2));
    let fraction = opt((alt((tag("."), tag(","))), digits(3, 9)));
    let decimal = (digit1, tag("."), digits(2, 30));
    alt((recognize((date, opt(tag("T")))), recognize((time, fraction)), recognize(decimal)))
        .parse(input)
}

/// `-->`, `-- >`, `=>`, `→` or `<--`, but not `>` or `<->`.
fn arrow(input: &[u8]) -> Parsed<'_, Kind> {
    let shaft = || glyph_if(|c| c == '-' || c == '=');
    let one = |head| glyph_if(move |c| c == head);
    let listed = |arrows: &'static str| glyph_if(|c| !c.is_ascii() && arrows.contains(c));
    alt((
        value(Kind::Arrow, (many1_count(shaft()), opt(one(' ')), many1_count(one('>')))),
        value(Kind::Arrow, (many0_count(shaft()), listed(RIGHT_ARROWS))),
        value(Kind::Word, (one('<'), many1_count(shaft()), one('>'))),
        value(Kind::BackArrow, (many1_count(one('<')), many1_count(shaft()))),
        value(Kind::BackArrow, (listed(LEFT_ARROWS), many0_count(shaft()))),
    ))
    .parse(input)
}

/// A shaft without a head, taken whole so that a long rule is not searched for one at each dash.
fn dashes(input: &[u8]) -> Parsed<'_, (Kind, CompactString)> {
    let append = |mut signs: CompactString, sign| {
        if signs.len() < DASHES_KEPT {
            signs.push(sign);
        }
        signs
    };
    let run = |signs: &'static str| {
        fold_many1(glyph_if(|c| signs.contains(c)), CompactString::default, append)
    };
    alt((run("-="), run("<"))).map(|signs| (Kind::Punctuation, signs)).parse(input)
}
