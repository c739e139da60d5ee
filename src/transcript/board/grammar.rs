//! The nom grammar of one listed pile.
//!
//! ```text
//! pile    = caption link (bracketed | plain) | bracketed
//! caption = noun* name noun* | noun+
//! ```
//!
//! It takes far more than piles. What [`lists`](super::lists) learns from the sample narrows it.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, peek};
use nom::sequence::{delimited, preceded, terminated};

use crate::text::parse::{NO_MATCH, Parsed, kind, repeated, sign, token, tokens_while};
use crate::text::{Kind, Sense, Token};

/// The most words on either side of a peg's name: `the second tower holds`.
const MOST_NOUNS: usize = 2;
/// The most signs between a caption and its disks: `":`, `-->|`.
const MOST_LINK_SIGNS: usize = 3;

/// A pile as it was parsed.
#[derive(Clone, Copy, Debug)]
pub struct ParsedPile<'a> {
    pub name: Option<&'a Token>,
    pub form: PileForm,
    spelling: PileSpelling,
    /// Its numbers, and whatever stands between them.
    items: &'a [Token],
}

impl ParsedPile<'_> {
    pub fn disks(&self) -> Vec<i64> {
        let numbers = numbers(self.items);
        let (PileSpelling::Digits, &[number]) = (self.spelling, &numbers[..]) else {
            return numbers;
        };
        number.to_string().chars().filter_map(|digit| digit.to_digit(10)).map(i64::from).collect()
    }
}

/// What the piles of one board have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PileForm {
    pub caption: CaptionForm,
    pub link: Link,
    /// The bracket that opens the list.
    pub bracket: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaptionForm {
    None,
    Letter,
    Number,
    Word,
}

/// What stands between a caption and its disks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Link {
    None,
    Sign,
    Arrow,
}

/// How a captioned pile sets its disks apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PileSpelling {
    /// `3 2 1` or `[3, 2, 1]`
    Listed,
    /// `[3][2][1]`
    EachInBrackets,
    /// `321`
    Digits,
}

/// Whether a pile can start with this token. Most tokens in a line of words cannot.
#[inline]
pub fn can_start_pile(token: &Token) -> bool {
    token.is_slot() || is_noun(token) || token.is_sign("[({")
}

/// `Peg A: 3 2`, `'B': []`, `left [1]`
pub fn captioned(input: &[Token], spelling: PileSpelling) -> Parsed<'_, ParsedPile<'_>> {
    let (rest, (name, link)) = (caption, link).parse(input)?;
    let in_brackets = preceded(opt(noun), bracketed).map(|(bracket, items)| (Some(bracket), items));
    let (rest, (bracket, items)) = match spelling {
        PileSpelling::EachInBrackets => each_in_brackets.map(|items| (None, items)).parse(rest)?,
        _ => alt((in_brackets, plain.map(|items| (None, items)))).parse(rest)?,
    };
    let caption = match name.kind {
        Kind::Number => CaptionForm::Number,
        _ if name.is_letter() => CaptionForm::Letter,
        _ => CaptionForm::Word,
    };
    // Any word or number may have a number after it.
    let is_bare_name =
        name.kind == Kind::Word || (name.kind == Kind::Number && name.span == input[0].span);
    if is_bare_name && link == Link::None && bracket.is_none() {
        return Err(NO_MATCH);
    }
    let form = PileForm { caption, link, bracket };
    Ok((rest, ParsedPile { name: Some(name), form, spelling, items }))
}

/// `[3, 2]`
pub fn uncaptioned(input: &[Token]) -> Parsed<'_, ParsedPile<'_>> {
    let (rest, (bracket, items)) = bracketed(input)?;
    let form = PileForm { caption: CaptionForm::None, link: Link::None, bracket: Some(bracket) };
    Ok((rest, ParsedPile { name: None, form, spelling: PileSpelling::Listed, items }))
}

/// The numbers of each list in a line, whatever stands between the lists.
pub fn bracketed_lists(mut line: &[Token]) -> Vec<Vec<i64>> {
    let mut lists = Vec::new();
    while !line.is_empty() {
        match bracketed(line) {
            Ok((rest, (_, items))) => {
                lists.push(numbers(items));
                line = rest;
            }
            Err(_) => line = &line[1..],
        }
    }
    lists
}

/// `A`, `Peg 1`, `Source (A)` or `oak tower`, but not `Step 1` or `to A`. Gives the name.
fn caption(input: &[Token]) -> Parsed<'_, &Token> {
    let (after_nouns, nouns) = tokens_while(MOST_NOUNS, is_noun).parse(input)?;
    let Ok((mut rest, name)) = name(after_nouns) else {
        return if nouns.is_empty() { Err(NO_MATCH) } else { unlisted_name(input) };
    };
    for _ in 0..MOST_NOUNS {
        let remark = delimited(sign("("), alt((noun, kind(Kind::Label))), sign(")"));
        let Ok((after, _)) = alt((noun, remark)).parse(rest) else { break };
        rest = after;
    }
    Ok((rest, name))
}

/// `oak` in `the oak tower`
fn unlisted_name(input: &[Token]) -> Parsed<'_, &Token> {
    let (rest, nouns) = tokens_while(MOST_NOUNS + 1, is_noun).parse(input)?;
    let name = nouns.iter().rfind(|word| !word.means(Sense::PEG | Sense::DISKS));
    Ok((rest, name.ok_or(NO_MATCH)?))
}

/// `A`, `2`, `p2`, `Source A`, `[A]`, or the `[0]` of `pegs[0]:`
fn name(input: &[Token]) -> Parsed<'_, &Token> {
    let glued_number = token(|number| number.kind == Kind::Number && number.glued);
    let role = token(|role| role.kind == Kind::Label && !role.is_letter());
    let after_role = preceded((role, opt(noun)), token(Token::is_letter));
    let in_brackets = delimited(sign("["), kind(Kind::Label), sign("]"));
    let index = delimited(sign("["), kind(Kind::Number), (sign("]"), peek(sign(":="))));
    let numbered = preceded(kind(Kind::Label), glued_number);
    alt((numbered, after_role, token(Token::is_slot), in_brackets, index)).parse(input)
}

fn noun(input: &[Token]) -> Parsed<'_, &Token> {
    token(is_noun).parse(input)
}

/// Whether it is a word that may go with a peg's name.
fn is_noun(word: &Token) -> bool {
    let of_moves = Sense::FROM | Sense::TO | Sense::MOVE | Sense::STEP | Sense::DISK;
    let of_counts = Sense::STEPS | Sense::SIZE | Sense::TOTAL | Sense::ASK | Sense::EMPTY;
    word.kind == Kind::Word && !word.means(of_moves | of_counts)
}

fn link(input: &[Token]) -> Parsed<'_, Link> {
    let is_piece = |piece: &Token| piece.kind == Kind::Arrow || piece.is_sign(":=|->'\"]");
    let (rest, pieces) = tokens_while(MOST_LINK_SIGNS, is_piece).parse(input)?;
    let link_of = |piece: &Token| match piece.kind {
        Kind::Arrow => Link::Arrow,
        _ if piece.is_sign("'\"]") => Link::None,
        _ => Link::Sign,
    };
    Ok((rest, pieces.iter().map(link_of).max().unwrap_or(Link::None)))
}

/// `[3, 2]`, `()`, `([3, 2])` or a list over several lines, but not `[3, A]`. Gives the bracket too.
#[inline(always)]
fn bracketed(input: &[Token]) -> Parsed<'_, (char, &[Token])> {
    sign("[({").parse(input)?;
    alt((list, delimited(sign("("), list, sign(")")))).parse(input)
}

fn list(input: &[Token]) -> Parsed<'_, (char, &[Token])> {
    let is_item = |item: &Token| {
        matches!(item.kind, Kind::Number | Kind::Newline)
            || item.is_sign(",;|'\"")
            || item.means(Sense::EMPTY)
    };
    let bracket = sign("[({").map_opt(|bracket| bracket.text.chars().next());
    terminated((bracket, tokens_while(usize::MAX, is_item)), sign("])}")).parse(input)
}

/// `3 2 1`, `|3|2|`, `empty` or nothing, up to the next caption.
pub fn plain(input: &[Token]) -> Parsed<'_, &[Token]> {
    let disk = terminated(kind(Kind::Number), not(sign(":=")));
    let filler = token(|filler| filler.is_sign(",-|_.") || filler.means(Sense::EMPTY));
    repeated(alt((disk, filler))).parse(input)
}

fn each_in_brackets(input: &[Token]) -> Parsed<'_, &[Token]> {
    repeated(delimited(sign("[("), kind(Kind::Number), sign("])"))).parse(input)
}

/// The values of the numbers among these tokens.
pub fn numbers(items: &[Token]) -> Vec<i64> {
    let mut numbers = Vec::with_capacity(items.len());
    for item in items {
        if let Some(number) = item.value() {
            numbers.push(number);
        }
    }
    numbers
}
