//! Decodes one character, and maps full-width and autocorrected forms to plain ones.

use compact_str::CompactString;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::combinator::{opt, recognize, verify};

use unicode_normalization::char::decompose_compatible;

/// A parser's result. Nobody sees the error: what does not parse is tried as something else.
pub type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

/// Bytes that are not UTF-8 become private characters from here on, so that they stay distinct.
const RAW_BYTES: u32 = 0x10_FF00;

/// The next character as it stands. `\xff` gives a stand-in; only the end of the input fails.
pub fn character(input: &[u8]) -> Parsed<'_, char> {
    let first = *input.first().ok_or(nom::Err::Error(()))?;
    if first.is_ascii() {
        return Ok((&input[1..], first.into()));
    }
    let head = input[..input.len().min(4)].utf8_chunks().next();
    Ok(match head.and_then(|chunk| chunk.valid().chars().next()) {
        Some(c) => (&input[c.len_utf8()..], c),
        None => (&input[1..], char::from_u32(RAW_BYTES + u32::from(first)).unwrap_or('?')),
    })
}

/// The next character in its plain form: `Ａ` gives `A`, and `—` gives `-`.
#[inline(always)]
pub fn glyph(input: &[u8]) -> Parsed<'_, char> {
    match input {
        [first, rest @ ..] if first.is_ascii() => Ok((rest, char::from(*first))),
        _ => folded(input),
    }
}

#[cold]
fn folded(input: &[u8]) -> Parsed<'_, char> {
    character.map(fold).parse(input)
}

/// The glyphs of these bytes.
#[inline(always)]
pub fn plain_text(bytes: &[u8]) -> CompactString {
    match bytes {
        [only] if only.is_ascii() => text_of(char::from(*only)),
        _ => longer_text(bytes),
    }
}

fn longer_text(bytes: &[u8]) -> CompactString {
    if bytes.is_ascii() {
        return CompactString::from_utf8(bytes).unwrap_or_default();
    }
    nom::combinator::iterator(bytes, glyph).collect()
}

/// One character as a text, which most tokens are.
#[inline(always)]
pub fn text_of(only: char) -> CompactString {
    CompactString::new(only.encode_utf8(&mut [0; 4]))
}

/// A [`glyph`] that passes the test.
pub fn glyph_if<'a>(
    test: impl Fn(char) -> bool,
) -> impl Parser<&'a [u8], Output = char, Error = ()> {
    verify(glyph, move |&c| test(c))
}

/// A terminal's colour or title code. An unfinished one ends with its line.
pub fn escape(input: &[u8]) -> Parsed<'_, &[u8]> {
    if input.first() != Some(&0x1b) {
        return Err(nom::Err::Error(()));
    }
    let last = || take_while_m_n(1, 1, |b| (0x40..=0x7e).contains(&b));
    let control = (tag("\x1b["), take_while(|b| (0x20..=0x3f).contains(&b)), last());
    let in_title = |b| !matches!(b, 0x07 | 0x1b | b'\n' | b'\r');
    let title = (tag("\x1b]"), take_while(in_title), alt((tag("\x07"), tag("\x1b\\"))));
    let charset = (tag("\x1b("), opt(last()));
    alt((recognize(control), recognize(title), recognize(charset))).parse(input)
}

/// Whether the character stands for a byte that was not UTF-8.
pub fn is_raw_byte(c: char) -> bool {
    u32::from(c) >= RAW_BYTES
}

/// Whether the character takes no room, or only empty room, within a line.
pub fn is_blank(c: char) -> bool {
    let invisible = matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
    );
    !matches!(c, '\n' | '\r') && (c.is_whitespace() || c.is_control() || invisible)
}

/// The writing systems between which a word ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Latin,
    /// Chinese, Japanese, Korean and pictures: any character may end a word.
    Unspaced,
    Other,
}

/// The script of a character that can be part of a word.
#[inline]
pub fn script(c: char) -> Option<Script> {
    if c.is_ascii() { c.is_ascii_alphabetic().then_some(Script::Latin) } else { wider_script(c) }
}

fn wider_script(c: char) -> Option<Script> {
    match c {
        '\0'..='\u{bf}' | '×' | '÷' => None,
        '\u{c0}'..='\u{2af}' | '\u{300}'..='\u{36f}' | '\u{1e00}'..='\u{1eff}' => {
            Some(Script::Latin)
        }
        '\u{3040}'..='\u{d7af}' | '\u{1f300}'..='\u{1f6ff}' => Some(Script::Unspaced),
        _ if c.is_alphabetic() || is_raw_byte(c) => Some(Script::Other),
        _ => unicode_normalization::char::is_combining_mark(c).then_some(Script::Other),
    }
}

fn fold(c: char) -> char {
    match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '─' | '━' => '-',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '、' => ',',
        '。' => '.',
        '【' => '[',
        '】' => ']',
        // Raised and lowered digits are not digits: 2³ is not 23.
        '²' | '³' | '¹' | '\u{2070}'..='\u{207f}' => c,
        _ => digit_of_other_script(c).or_else(|| single_compatible(c)).unwrap_or(c),
    }
}

fn digit_of_other_script(c: char) -> Option<char> {
    // Arabic, Persian, Devanagari, Bengali and Thai.
    let zeros = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
    zeros.iter().find_map(|zero| char::from_digit(u32::from(c).checked_sub(*zero)?, 10))
}

fn single_compatible(c: char) -> Option<char> {
    let (mut last, mut count) = (c, 0);
    decompose_compatible(c, |part| (last, count) = (part, count + 1));
    (count == 1).then_some(last)
}
