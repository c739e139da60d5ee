//! Lets nom parse tokens as it does bytes.

use std::iter::Enumerate;
use std::slice::Iter;

use nom::{Needed, Parser};

use super::token::{Kind, Token};

/// The tokens that have yet to be parsed.
#[derive(Clone, Copy, Debug)]
pub struct Rest<'a>(pub &'a [Token]);

/// A parser's result. Nobody sees the error: what does not parse is tried as something else.
pub type Parsed<'a, T> = nom::IResult<Rest<'a>, T, ()>;

/// The result of a parser that does not match.
pub const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// One token that passes the test.
pub fn token<'a>(
    test: impl Fn(&Token) -> bool,
) -> impl Parser<Rest<'a>, Output = &'a Token, Error = ()> {
    move |Rest(tokens): Rest<'a>| match tokens.split_first() {
        Some((first, rest)) if test(first) => Ok((Rest(rest), first)),
        _ => Err(NO_MATCH),
    }
}

/// One token of this kind.
pub fn kind<'a>(kind: Kind) -> impl Parser<Rest<'a>, Output = &'a Token, Error = ()> {
    token(move |token| token.kind == kind)
}

/// The tokens that pass the test, up to `most` of them. There may be none.
pub fn tokens_while<'a>(
    most: usize,
    test: impl Fn(&Token) -> bool,
) -> impl Parser<Rest<'a>, Output = &'a [Token], Error = ()> {
    move |Rest(tokens): Rest<'a>| {
        let count = tokens.iter().take(most).take_while(|token| test(token)).count();
        Ok((Rest(&tokens[count..]), &tokens[..count]))
    }
}

/// The tokens that a parser takes.
pub fn taken_by<'a>(
    mut parser: impl Parser<Rest<'a>, Error = ()>,
) -> impl Parser<Rest<'a>, Output = &'a [Token], Error = ()> {
    move |input: Rest<'a>| {
        let (rest, _) = parser.parse(input)?;
        Ok((rest, &input.0[..input.0.len() - rest.0.len()]))
    }
}

/// One of these signs.
pub fn sign<'a>(signs: &'static str) -> impl Parser<Rest<'a>, Output = &'a Token, Error = ()> {
    token(
        #[inline(always)]
        move |token| token.is_sign(signs),
    )
}

impl<'a> nom::Input for Rest<'a> {
    type Item = &'a Token;
    type Iter = Iter<'a, Token>;
    type IterIndices = Enumerate<Self::Iter>;

    fn input_len(&self) -> usize {
        self.0.len()
    }

    fn take(&self, count: usize) -> Self {
        Self(&self.0[..count])
    }

    fn take_from(&self, start: usize) -> Self {
        Self(&self.0[start..])
    }

    fn take_split(&self, count: usize) -> (Self, Self) {
        (self.take_from(count), self.take(count))
    }

    fn position<P: Fn(Self::Item) -> bool>(&self, test: P) -> Option<usize> {
        self.0.iter().position(test)
    }

    fn iter_elements(&self) -> Self::Iter {
        self.0.iter()
    }

    fn iter_indices(&self) -> Self::IterIndices {
        self.0.iter().enumerate()
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        if count <= self.0.len() { Ok(count) } else { Err(Needed::new(count - self.0.len())) }
    }
}
