//! Parsers of tokens, for use with nom's combinators.

use nom::Parser;

use super::token::{Kind, Token};

/// A parser's result. Nobody sees the error: what does not parse is tried as something else.
pub type Parsed<'a, T> = nom::IResult<&'a [Token], T, ()>;

/// The error of a parser that does not match.
pub const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// One token that passes the test.
pub fn token<'a>(
    test: impl Fn(&Token) -> bool,
) -> impl Parser<&'a [Token], Output = &'a Token, Error = ()> {
    move |tokens: &'a [Token]| match tokens {
        [first, rest @ ..] if test(first) => Ok((rest, first)),
        _ => Err(NO_MATCH),
    }
}

/// One token of this kind.
pub fn kind<'a>(kind: Kind) -> impl Parser<&'a [Token], Output = &'a Token, Error = ()> {
    token(move |token| token.kind == kind)
}

/// One of these signs.
pub fn sign<'a>(signs: &'static str) -> impl Parser<&'a [Token], Output = &'a Token, Error = ()> {
    token(
        #[inline(always)]
        move |token| token.is_sign(signs),
    )
}

/// The tokens that pass the test, up to `most` of them. There may be none.
pub fn tokens_while<'a>(
    most: usize,
    test: impl Fn(&Token) -> bool,
) -> impl Parser<&'a [Token], Output = &'a [Token], Error = ()> {
    move |tokens: &'a [Token]| {
        let count = tokens.iter().take(most).take_while(|token| test(token)).count();
        Ok((&tokens[count..], &tokens[..count]))
    }
}

/// The tokens of as many matches as there are in a row. A match must take at least one token.
pub fn repeated<'a>(
    mut parser: impl Parser<&'a [Token], Error = ()>,
) -> impl Parser<&'a [Token], Output = &'a [Token], Error = ()> {
    move |tokens: &'a [Token]| {
        let mut rest = tokens;
        while let Ok((after, _)) = parser.parse(rest) {
            rest = after;
        }
        Ok((rest, &tokens[..tokens.len() - rest.len()]))
    }
}
