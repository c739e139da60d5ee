//! The nom grammar of the native format. Beside the lexer and the kernel, it is all that a certain
//! verdict has to trust.
//!
//! ```text
//! line = step? label arrow label
//! step = sign* number sign*        sign = "#" | "." | ":" | ")"
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, success};
use nom::sequence::{delimited, separated_pair, terminated};

use crate::text::parse::{kind, repeated, sign, token};
use crate::text::{Dialect, Kind, Token};

/// The grammar, as patterns.
pub const PATTERNS: [&str; 2] = ["{from} -> {to}", "{step} {from} -> {to}"];

/// A line of the native format.
pub struct NativeMove<'a> {
    pub step: Option<&'a Token>,
    pub from: Token,
    pub to: Token,
}

/// The move, if that is all that the line has.
pub fn parse<'a>(line: &'a [Token], dialect: &Dialect) -> Option<NativeMove<'a>> {
    // A name from the flags or the header, or else one word or number.
    let label = |input: &'a [Token]| match dialect.name_at(input) {
        Some((length, name)) => Ok((&input[length..], name)),
        None => token(|it| it.is_slot() || it.kind == Kind::Word).map(Token::clone).parse(input),
    };
    let arrow = || alt((kind(Kind::Arrow), terminated(sign(">"), repeated(sign(">")))));
    let route = || terminated(separated_pair(label, arrow(), label), not(token(|_| true)));
    let step = delimited(repeated(sign("#.:)")), kind(Kind::Number), repeated(sign("#.:)")));
    let mut moves = alt(((success(None), route()), (step.map(Some), route())));
    let (_, (step, (from, to))) = moves.parse(line).ok()?;
    Some(NativeMove { step, from, to })
}
