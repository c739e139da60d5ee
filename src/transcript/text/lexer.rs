//! The nom grammar that splits bytes into tokens.

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while_m_n};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{not, opt, recognize, value};
use nom::multi::{fold_many1, many0_count, many1_count};

use super::glyph::{Parsed, Script, escape, glyph, glyph_if, is_blank, is_raw_byte, script};
use super::lexicon::{self, LONGEST_UNSPACED, Sense, sense};
use super::token::{Kind, Token};

const RIGHT_ARROWS: &str = "→⇒⟶⟹➔➙➜➝➞➡➤⇨⇾↦⟼⮕⭢▶►🠒🡒🡢🡪🡲🡺\u{f0e0}\u{f0e8}";
const LEFT_ARROWS: &str = "←⇐⟵⟸⬅⇦↤⭠◀◄🡐🡠🡨🡰🡸\u{f0df}\u{f0e7}";

/// A longer word is not searched for a forgotten space.
const LONGEST_GLUED_WORD: usize = 24;
/// A shorter word after a label is too often the end of an ordinary one: `send`.
const SHORTEST_GLUED_WORD: usize = 4;
/// Of a row of dashes, this many are kept. A rule's length is no part of a line's shape.
const DASHES_KEPT: usize = 3;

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

    fn piece(&self, glued: bool) -> Parsed<'a, (Kind, CompactString)> {
        let input = self.rest;
        let plain = |kind| move |_| (kind, CompactString::const_new(""));
        let (rest, first) = glyph(input)?;
        let may_be_minus = !glued || matches!(self.previous, Kind::Newline | Kind::Punctuation);
        let special = match first {
            '\n' | '\r' => line_end.map(plain(Kind::Newline)).parse(input),
            '0'..='9' => {
                alt((stamp.map(plain(Kind::Stamp)), number.map(|n| (Kind::Number, n)))).parse(input)
            }
            '#' if self.starts_comment(rest) => rest_of_line.map(plain(Kind::Comment)).parse(input),
            '#' if self.hash == HashSign::Heading => {
                many1_count(tag("#")).map(|_| (Kind::Punctuation, "#".into())).parse(input)
            }
            // A line end that was printed as its escape still parts two moves.
            '\\' => tag("\\n").map(|_| (Kind::Punctuation, ";".into())).parse(input),
            _ if script(first).is_some() => word.map(|word| (Kind::Word, word)).parse(input),
            // In `-3-2-1--` the dashes are a peg that lies on its side.
            '-' if may_be_minus && (number, not((tag("-"), not(tag(">"))))).parse(rest).is_ok() => {
                number.map(|n| (Kind::Number, CompactString::from("-") + &n)).parse(rest)
            }
            _ => alt((arrow.map(|kind| (kind, "".into())), dashes)).parse(input),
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
        let (rest, spaces) = blanks(self.rest).ok()?;
        let blank = &self.rest[..self.rest.len() - rest.len()];
        let tabs = blank.iter().filter(|&&byte| byte == b'\t').count();
        self.rest = rest;
        let start = self.offset();
        let (rest, (kind, text)) = self.piece(spaces == 0).ok()?;
        self.rest = rest;
        let mut token = Token::new(kind, text, start..self.offset());
        token.glued = spaces == 0;
        token.tabs = u8::try_from(tabs).unwrap_or(u8::MAX);
        if kind == Kind::Word {
            look_up(&mut token);
        }
        self.previous = token.kind;
        Some(token)
    }
}

/// Gives a word its senses, and makes it a label if it can be one.
fn look_up(token: &mut Token) {
    let mut letters = token.text.chars();
    let first = letters.next().unwrap_or(' ');
    let single =
        letters.next().is_none() && script(first) != Some(Script::Unspaced) && !is_raw_byte(first);
    token.capital = first.is_uppercase();
    token.text = token.text.to_lowercase();
    // Spanish `a` is a cue, and peg `A` is not.
    if !(single && token.capital && first.is_ascii()) {
        token.sense = sense(&token.text);
    }
    if single || token.means(Sense::LABEL) {
        token.kind = Kind::Label;
    }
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
fn number(input: &[u8]) -> Parsed<'_, CompactString> {
    let append = |mut digits: CompactString, digit| {
        if digits == "0" {
            digits.clear();
        }
        digits.push(digit);
        digits
    };
    fold_many1(glyph_if(|c| c.is_ascii_digit()), CompactString::default, append).parse(input)
}

/// `2024-01-05`, `10:00:01,250` or `0.003`, but not `1:1:3` or `1.3`.
fn stamp(input: &[u8]) -> Parsed<'_, &[u8]> {
    let digits = |least, most| take_while_m_n(least, most, |b: u8| b.is_ascii_digit());
    let date = (digits(4, 4), one_of("-/"), digits(2, 2), one_of("-/"), digits(2, 2));
    let time = (digits(1, 2), tag(":"), digits(2, 2), tag(":"), digits(2, 2));
    let fraction = opt((one_of(".,"), digits(3, 9)));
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

/// Letters, up to a change of script or case: `fromA` is two words, and so is `CMove`.
fn word(input: &[u8]) -> Parsed<'_, CompactString> {
    if let Some(rest) = input.strip_prefix(lexicon::NOT_A_NUMBER.as_bytes()) {
        return Ok((rest, lexicon::NOT_A_NUMBER.into()));
    }
    let (mut rest, first) = glyph(input)?;
    let unspaced = script(first) == Some(Script::Unspaced);
    let (mut word, mut last, mut length) = (CompactString::from_iter([first]), first, 1);
    while let Ok((after, next)) = glyph_if(|c| script(c) == script(first)).parse(rest) {
        let starts_word = next.is_uppercase()
            && (last.is_lowercase() || glyph_if(char::is_lowercase).parse(after).is_ok());
        if starts_word || (unspaced && length == LONGEST_UNSPACED) {
            break;
        }
        word.push(next);
        (rest, last, length) = (after, next, length + 1);
    }
    let kept = if unspaced { Some(listed_prefix(&word)) } else { glued_prefix(&word) };
    if let Some(kept) = kept {
        word.truncate(kept);
        rest = word.chars().try_fold(input, |rest, _| glyph(rest).map(|(rest, _)| rest))?;
    }
    Ok((rest, word))
}

/// The length of the longest listed word that the text starts with, or of its first character.
fn listed_prefix(text: &str) -> usize {
    let ends = || text.char_indices().map(|(at, c)| at + c.len_utf8());
    ends().rfind(|&end| !sense(&text[..end]).is_empty()).or(ends().next()).unwrap_or(0)
}

/// Where a forgotten space or line end belongs in `fromleft`, `Ato`, `cmove` or `disksmove`.
fn glued_prefix(word: &str) -> Option<usize> {
    if !word.is_ascii() || !(lexicon::TO.len() + 1..=LONGEST_GLUED_WORD).contains(&word.len()) {
        return None;
    }
    let word = CompactString::from_str_to_lowercase(word);
    if word.len() > lexicon::FROM.len() && word.starts_with(lexicon::FROM) {
        return Some(lexicon::FROM.len());
    }
    let is_label_or_nothing = |text: &str| match text.len() {
        0 => true,
        1 => lexicon::GLUED_LETTERS.contains(text),
        _ => sense(text).intersects(Sense::LABEL),
    };
    for (at, to) in word.match_indices(lexicon::TO) {
        if is_label_or_nothing(&word[..at]) && is_label_or_nothing(&word[at + to.len()..]) {
            return Some(if at == 0 { to.len() } else { at });
        }
    }
    let starts_move = Sense::MOVE | Sense::DISK | Sense::STEP | Sense::FROM | Sense::LABEL;
    let is_seam = |&at: &usize| {
        let ends_prompt = sense(&word[..at]).intersects(Sense::DISKS | Sense::SIZE);
        (ends_prompt || is_label_or_nothing(&word[..at]))
            && sense(&word[at..]).intersects(starts_move)
    };
    let mut seams = 1..=word.len().saturating_sub(SHORTEST_GLUED_WORD);
    if sense(&word).is_empty() { seams.find(is_seam) } else { None }
}
