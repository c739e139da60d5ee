//! What starts with a digit: a number, or a date, a time or a decimal fraction.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use compact_str::{CompactString, ToCompactString};

use super::glyph::{Parsed, glyph, plain_text};
use super::parse::NO_MATCH;
use super::token::{Kind, Token};

/// Most numbers have one or two digits, and to copy a text is quicker than to make it.
static SMALL_NUMBERS: LazyLock<[CompactString; 100]> =
    LazyLock::new(|| std::array::from_fn(|number| number.to_compact_string()));

/// A number of one or two digits that plainly ends. Gives what follows, and its text.
#[inline(always)]
pub fn small_number(input: &[u8]) -> Option<(&[u8], &'static CompactString)> {
    let ends = |next| matches!(next, b' ' | b',' | b']' | b')' | b'\r' | b'\n');
    let (length, value) = match *input {
        [ones @ b'0'..=b'9', next, ..] if ends(next) => (1, ones - b'0'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', next, ..] if ends(next) => {
            (2, 10 * (tens - b'0') + (ones - b'0'))
        }
        _ => return None,
    };
    Some((&input[length..], &SMALL_NUMBERS[usize::from(value)]))
}

/// Gives a blank token the text of the digits that come next. Gives what follows, and their kind.
pub fn fill_digits<'a>(token: &mut Token, input: &'a [u8]) -> Option<(&'a [u8], Kind)> {
    if let Some(rest) = after_timestamp(input) {
        return Some((rest, Kind::Timestamp));
    }
    let (rest, text) = number(input).ok()?;
    token.text = text;
    Some((rest, Kind::Number))
}

/// `007` gives `7`.
pub fn number(input: &[u8]) -> Parsed<'_, CompactString> {
    let digit = |input| glyph(input).ok().filter(|(_, digit)| digit.is_ascii_digit());
    let (mut start, (mut rest, mut first)) = (input, digit(input).ok_or(NO_MATCH)?);
    while let Some((after, next)) = digit(rest) {
        if first == '0' {
            (start, first) = (rest, next);
        }
        rest = after;
    }
    Ok((rest, plain_text(&start[..start.len() - rest.len()])))
}

/// What follows `2024-01-05`, `10:00:01,250` or `0.003`. `1:1:3` and `1.3` are separate numbers.
#[inline(always)]
fn after_timestamp(input: &[u8]) -> Option<&[u8]> {
    let rest = after_digits(input, 1..=usize::MAX)?;
    match (input.len() - rest.len(), rest.first()?) {
        (4, b'-' | b'/') => {
            let after_day = after_field(after_field(rest, b"-/", 2..=2)?, b"-/", 2..=2)?;
            Some(after_day.strip_prefix(b"T").unwrap_or(after_day))
        }
        (1 | 2, b':') => {
            let after_seconds = after_field(after_field(rest, b":", 2..=2)?, b":", 2..=2)?;
            Some(after_field(after_seconds, b".,", 3..=9).unwrap_or(after_seconds))
        }
        _ => after_field(rest, b".", 2..=30),
    }
}

/// What follows one of these signs, and this many digits after it.
#[inline(always)]
fn after_field<'a>(text: &'a [u8], signs: &[u8], count: RangeInclusive<usize>) -> Option<&'a [u8]> {
    let (first, rest) = text.split_first()?;
    if signs.iter().any(|sign| sign == first) { after_digits(rest, count) } else { None }
}

#[inline(always)]
fn after_digits(text: &[u8], count: RangeInclusive<usize>) -> Option<&[u8]> {
    let found = text.iter().take(*count.end()).take_while(|byte| byte.is_ascii_digit()).count();
    count.contains(&found).then(|| &text[found..])
}
