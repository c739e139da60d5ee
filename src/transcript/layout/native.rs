//! The nom grammar of the native format. Beside the lexer and the kernel, it is all that a certain
//! verdict has to trust.
//!
//! ```text
//! line = step? label arrow label
//! step = sign* number sign*        sign = "#" | "." | ":" | ")"
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{all_consuming, success};
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair};

use crate::text::parse::{Parsed, Rest, kind, sign, token};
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
    let route = || all_consuming(separated_pair(label(dialect), arrow, label(dialect)));
    let mut moves = alt(((success(None), route()), (step.map(Some), route())));
    let (_, (step, (from, to))) = moves.parse(Rest(line)).ok()?;
    Some(NativeMove { step, from, to })
}

fn step<'a>(input: Rest<'a>) -> Parsed<'a, &'a Token> {
    let signs = || many0_count(sign("#.:)"));
    delimited(signs(), kind(Kind::Number), signs()).parse(input)
}

fn arrow<'a>(input: Rest<'a>) -> Parsed<'a, ()> {
    alt((kind(Kind::Arrow).map(drop), (sign(">"), many0_count(sign(">"))).map(drop))).parse(input)
}

/// A name from the flags or the header, or else one word or number.
fn label<'a>(dialect: &Dialect) -> impl Parser<Rest<'a>, Output = Token, Error = ()> {
    |input: Rest<'a>| match dialect.name_at(input.0) {
        Some((length, name)) => Ok((Rest(&input.0[length..]), name)),
        None => {
            token(|word| word.is_slot() || word.kind == Kind::Word).map(Token::clone).parse(input)
        }
    }
}
