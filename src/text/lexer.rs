//! The nom grammar that splits bytes into tokens.

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::{not, opt, value};
use nom::multi::{fold_many1, many0_count, many1_count};
use nom::sequence::{preceded, terminated};

use super::digits::{fill_digits, number, small_number};
use super::glyph::{Parsed, escape, glyph, glyph_if, is_blank, script, text_of};
use super::lines::first_line;
use super::token::{Kind, Token};
use super::word::fill_word;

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
#[derive(Clone, Copy)]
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

    /// Adds tokens until a line has ended or there are `most`, and gives the last one's kind.
    /// `None` if the text ends first.
    pub fn fill_line(&mut self, tokens: &mut Vec<Token>, most: usize) -> Option<Kind> {
        // A copy stays in registers.
        let mut local = *self;
        let last = loop {
            if local.fill(tokens.push_mut(Token::BLANK)).is_none() {
                tokens.pop();
                break None;
            }
            if local.previous == Kind::Newline || tokens.len() >= most {
                break Some(local.previous);
            }
        };
        *self = local;
        last
    }

    /// Makes a blank token the next one. To move a token that was just made costs as much again.
    #[inline(always)]
    fn fill(&mut self, token: &mut Token) -> Option<()> {
        (token.glued, token.tabs) = self.pass_blanks();
        let start = self.offset();
        let (rest, kind) = match self.rest {
            _ if let Some((rest, text)) = small_number(self.rest) => {
                token.text = text.clone();
                (rest, Kind::Number)
            }
            [sign, rest @ ..] if stands_alone(*sign) => {
                token.text = text_of(char::from(*sign));
                (rest, Kind::Punctuation)
            }
            _ => self.fill_any(token)?,
        };
        (self.rest, self.previous, token.kind) = (rest, kind, kind);
        token.span = start..self.offset();
        Some(())
    }

    /// Gives a blank token the text that comes next, and gives what follows and its kind. It is
    /// kept out of the loop, which is much quicker with only small numbers and signs in it.
    #[inline(never)]
    fn fill_any(self, token: &mut Token) -> Option<(&'a [u8], Kind)> {
        let input = self.rest;
        let (after_first, first) = glyph(input).ok()?;
        Some(match first {
            '0'..='9' => fill_digits(token, input)?,
            '\n' => (after_first, Kind::Newline),
            '\r' => (after_first.strip_prefix(b"\n").unwrap_or(after_first), Kind::Newline),
            _ if script(first).is_some() => fill_word(token, input)?,
            _ => {
                let (rest, (kind, text)) = self.signs(token.glued).ok()?;
                token.text = text;
                (rest, kind)
            }
        })
    }

    /// Passes the blanks. Says whether none of them took room, and how many are tabs.
    #[inline(always)]
    fn pass_blanks(&mut self) -> (bool, u8) {
        match self.rest {
            [b'!'..=b'~' | b'\n', ..] => (true, 0),
            [b' ', rest @ ..] if matches!(rest.first(), Some(b'!'..=b'~')) => {
                self.rest = rest;
                (false, 0)
            }
            input => {
                let (rest, spaces) = blanks(input).unwrap_or((input, 0));
                let tabs = input[..input.len() - rest.len()].iter().filter(|&&byte| byte == b'\t');
                self.rest = rest;
                (spaces == 0, u8::try_from(tabs.count()).unwrap_or(u8::MAX))
            }
        }
    }

    /// A token that starts with a sign.
    fn signs(self, glued: bool) -> Parsed<'a, (Kind, CompactString)> {
        let input = self.rest;
        let (rest, first) = glyph(input)?;
        let may_be_minus = !glued || matches!(self.previous, Kind::Newline | Kind::Punctuation);
        let special = match first {
            '#' if self.starts_comment(rest) => {
                Ok((&rest[first_line(rest).0.len()..], (Kind::Comment, NO_TEXT)))
            }
            '#' if self.hash == HashSign::Heading => {
                many1_count(tag("#")).map(|_| (Kind::Punctuation, "#".into())).parse(input)
            }
            // A line end that was printed as its escape still separates two moves.
            '\\' => tag("\\n").map(|_| (Kind::Punctuation, ";".into())).parse(input),
            // In `-3-2-1--` the dashes are a peg that lies on its side.
            '-' if may_be_minus && (number, not((tag("-"), not(tag(">"))))).parse(rest).is_ok() => {
                number.map(|n| (Kind::Number, CompactString::from("-") + &n)).parse(rest)
            }
            _ => alt((arrow.map(|kind| (kind, NO_TEXT)), dashes)).parse(input),
        };
        special.or_else(|_| Ok((rest, (Kind::Punctuation, text_of(first)))))
    }

    /// Whether a `#` with this text after it starts a comment.
    fn starts_comment(self, after: &[u8]) -> bool {
        let digit = || glyph_if(|c| c.is_ascii_digit());
        let letter = || glyph_if(char::is_alphabetic);
        let mut numbered = alt((preceded(blanks, digit()), terminated(letter(), not(letter()))));
        let error_cell =
            take_while_m_n(3, 7, |b: u8| b.is_ascii_uppercase() || b"/0!?".contains(&b));
        let mut cell = (alt((value((), error_cell), value((), blanks))), one_of("|,;"));
        let is_sign = (self.previous == Kind::Word && numbered.parse(after).is_ok())
            || cell.parse(after).is_ok();
        match self.hash {
            _ if digit().parse(after).is_ok() => false,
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

/// Whether this byte is a sign that never starts a longer token.
fn stands_alone(sign: u8) -> bool {
    sign.is_ascii_punctuation() && !matches!(sign, b'#' | b'\\' | b'-' | b'=' | b'<')
}

/// Spaces and colour codes; gives the number of spaces.
fn blanks(mut input: &[u8]) -> Parsed<'_, usize> {
    let (mut blank, mut spaces) = (alt((value(0, escape), value(1, glyph_if(is_blank)))), 0);
    while !input.first().is_some_and(u8::is_ascii_graphic)
        && let Ok((rest, width)) = blank.parse(input)
    {
        (input, spaces) = (rest, spaces + width);
    }
    Ok((input, spaces))
}

/// `-->`, `-- >`, `=>`, `→` or `<--`, but not `>` or `<->`.
fn arrow(input: &[u8]) -> Parsed<'_, Kind> {
    let shaft = || glyph_if(|c| c == '-' || c == '=');
    let one = |head| glyph_if(move |c| c == head);
    let listed = |arrows: &'static str| glyph_if(|c| !c.is_ascii() && arrows.contains(c));
    alt((
        value(Kind::Arrow, (many1_count(shaft()), opt(one(' ')), many1_count(one('>')))),
        value(Kind::Arrow, (many0_count(shaft()), listed(RIGHT_ARROWS))),
        // It has no direction, and as a third label it spoils any route.
        value(Kind::Label, (one('<'), many1_count(shaft()), one('>'))),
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
