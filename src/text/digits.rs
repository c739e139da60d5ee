//! What starts with a digit: a number, or a date, a time or a decimal fraction.

use std::sync::LazyLock;

use compact_str::{CompactString, ToCompactString};
use nom::Parser;
use nom::combinator::opt;

use super::glyph::{Parsed, glyph, plain_text};
use super::token::{Kind, Token};

const NO_MATCH: nom::Err<()> = nom::Err::Error(());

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
    let (rest, length) = digits::<0, { usize::MAX }>(input).ok()?;
    if let Ok((rest, ())) = rest_of_stamp(length, rest) {
        return Some((rest, Kind::Stamp));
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

/// What follows the first `length` digits of `2024-01-05`, `10:00:01,250` or `0.003`, but not `1:1:3` or `1.3`.
#[inline(always)]
fn rest_of_stamp(length: usize, input: &[u8]) -> Parsed<'_, ()> {
    match (length, input) {
        (4, [b'-' | b'/', rest @ ..]) => month_and_day(rest),
        (1 | 2, [b':', rest @ ..]) => minutes_and_seconds(rest),
        (1.., [b'.', rest @ ..]) => digits::<2, 30>.map(drop).parse(rest),
        _ => Err(NO_MATCH),
    }
}

fn month_and_day(input: &[u8]) -> Parsed<'_, ()> {
    (digits::<2, 2>, sign(b"-/"), digits::<2, 2>, opt(sign(b"T"))).map(drop).parse(input)
}

fn minutes_and_seconds(input: &[u8]) -> Parsed<'_, ()> {
    let fraction = opt((sign(b".,"), digits::<3, 9>));
    (digits::<2, 2>, sign(b":"), digits::<2, 2>, fraction).map(drop).parse(input)
}

/// Gives how many there are. With constant bounds this is several times as quick as nom's own.
#[inline(always)]
fn digits<const FEWEST: usize, const MOST: usize>(input: &[u8]) -> Parsed<'_, usize> {
    let count = input.iter().take(MOST).take_while(|byte| byte.is_ascii_digit()).count();
    if count < FEWEST { Err(NO_MATCH) } else { Ok((&input[count..], count)) }
}

/// One of these bytes.
fn sign<const COUNT: usize>(signs: &[u8; COUNT]) -> impl Fn(&[u8]) -> Parsed<'_, ()> {
    move |input| match input {
        [first, rest @ ..] if signs.iter().any(|sign| sign == first) => Ok((rest, ())),
        _ => Err(NO_MATCH),
    }
}
