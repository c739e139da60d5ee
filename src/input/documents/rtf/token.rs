//! The grammar of RTF: braces, control words and text.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take, take_while};
use nom::character::complete::{alpha1, char, i64, usize};
use nom::combinator::{cut, not, opt, value};
use nom::number::complete::{hex_u32, u8};
use nom::sequence::{delimited, preceded};

type ParsedToken<'a> = nom::IResult<&'a [u8], RtfToken<'a>, ()>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RtfToken<'a> {
    Open,
    Close,
    /// `\fs22`, or a sign such as `\~`.
    Control(&'a [u8], Option<i64>),
    /// `\'e0`, or an escaped brace or backslash.
    Byte(u8),
    Text(&'a [u8]),
    /// `\bin3 xyz`: a picture's raw bytes.
    Binary,
}

/// The next token. Line ends in the source mean nothing.
pub fn token(input: &[u8]) -> ParsedToken<'_> {
    let line_ends = take_while(|byte| matches!(byte, b'\r' | b'\n'));
    let token = alt((
        value(RtfToken::Open, char('{')),
        value(RtfToken::Close, char('}')),
        preceded(char('\\'), alt((binary, word, hex_byte, sign))),
        is_not("{}\\\r\n").map(RtfToken::Text),
    ));
    preceded(line_ends, token).parse(input)
}

fn binary(input: &[u8]) -> ParsedToken<'_> {
    let length = delimited(tag("bin"), usize, opt(char(' ')));
    value(RtfToken::Binary, length.flat_map(|length| cut(take(length)))).parse(input)
}

fn word(input: &[u8]) -> ParsedToken<'_> {
    // `\par+1` is a paragraph that starts with "+1".
    let unsigned = not(char('+'));
    let word = (alpha1, opt(preceded(unsigned, i64)), opt(char(' ')));
    word.map(|(name, number, _)| RtfToken::Control(name, number)).parse(input)
}

fn hex_byte(input: &[u8]) -> ParsedToken<'_> {
    let digits = take(2usize).and_then(hex_u32).map_res(u8::try_from);
    preceded(char('\''), digits).map(RtfToken::Byte).parse(input)
}

fn sign(input: &[u8]) -> ParsedToken<'_> {
    let (rest, byte) = u8(input)?;
    let token = match byte {
        b'{' | b'}' | b'\\' => RtfToken::Byte(byte),
        b'\r' | b'\n' => RtfToken::Control(b"par", None),
        _ => RtfToken::Control(&input[..1], None),
    };
    Ok((rest, token))
}
