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
use nom::combinator::{not, opt};
use nom::multi::{fold_many_m_n, fold_many0};
use nom::sequence::{delimited, preceded, terminated};

use crate::transcript::text::parse::{NO_MATCH, Parsed, Rest, kind, sign, token};
use crate::transcript::text::{Kind, Sense, Token};

/// The most words on either side of a peg's name: `the second tower holds`.
const MOST_NOUNS: usize = 2;
/// The most signs between a caption and its disks: `":`, `-->|`.
const MOST_LINK_SIGNS: usize = 3;

/// Room for a usual pile, so that it is allocated once.
const USUAL_DISKS: usize = 24;

/// A pile as it was parsed.
#[derive(Clone, Debug)]
pub struct ParsedPile<'a> {
    pub name: Option<&'a Token>,
    pub form: PileForm,
    pub disks: Vec<i64>,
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

/// `Peg A: 3 2`, `'B': []`, `left [1]`
pub fn captioned(input: Rest, spelling: PileSpelling) -> Parsed<ParsedPile> {
    let (rest, (name, link)) = (caption, link).parse(input)?;
    let in_brackets = preceded(opt(noun), bracketed).map(|(bracket, disks)| (Some(bracket), disks));
    let (rest, (bracket, mut disks)) = match spelling {
        PileSpelling::EachInBrackets => each_in_brackets.map(|disks| (None, disks)).parse(rest)?,
        _ => alt((in_brackets, plain.map(|disks| (None, disks)))).parse(rest)?,
    };
    if let (PileSpelling::Digits, &[number]) = (spelling, &disks[..]) {
        disks = number
            .to_string()
            .chars()
            .filter_map(|digit| digit.to_digit(10))
            .map(i64::from)
            .collect();
    }
    let caption = match name.kind {
        Kind::Number => CaptionForm::Number,
        _ if name.is_letter() => CaptionForm::Letter,
        _ => CaptionForm::Word,
    };
    // Any word or number may have a number after it.
    let is_bare_name =
        name.kind == Kind::Word || (name.kind == Kind::Number && name.span == input.0[0].span);
    if is_bare_name && link == Link::None && bracket.is_none() {
        return Err(NO_MATCH);
    }
    Ok((rest, ParsedPile { name: Some(name), form: PileForm { caption, link, bracket }, disks }))
}

/// `[3, 2]`
pub fn uncaptioned(input: Rest) -> Parsed<ParsedPile> {
    let (rest, (bracket, disks)) = bracketed(input)?;
    let form = PileForm { caption: CaptionForm::None, link: Link::None, bracket: Some(bracket) };
    Ok((rest, ParsedPile { name: None, form, disks }))
}

/// The numbers of each list in a line, whatever stands between the lists.
pub fn bracketed_lists(mut line: &[Token]) -> Vec<Vec<i64>> {
    let mut lists = Vec::new();
    while !line.is_empty() {
        match bracketed(Rest(line)) {
            Ok((Rest(rest), (_, disks))) => {
                lists.push(disks);
                line = rest;
            }
            Err(_) => line = &line[1..],
        }
    }
    lists
}

/// `A`, `Peg 1`, `Source (A)` or `oak tower`, but not `Step 1` or `to A`. Gives the name.
fn caption<'a>(input: Rest<'a>) -> Parsed<'a, &'a Token> {
    let remark = delimited(sign("("), alt((noun, kind(Kind::Label))), sign(")"));
    let words_before = fold_many_m_n(0, MOST_NOUNS, noun, || (), |(), _| ());
    let words_after = fold_many_m_n(0, MOST_NOUNS, alt((noun, remark)), || (), |(), _| ());
    let last_name = |last, word: &'a Token| {
        if word.means(Sense::PEG | Sense::DISKS) { last } else { Some(word) }
    };
    let unlisted = fold_many_m_n(1, MOST_NOUNS + 1, noun, || None, last_name).map_opt(|last| last);
    alt((delimited(words_before, name, words_after), unlisted)).parse(input)
}

/// `A`, `2`, `p2`, `Source A`, `[A]`
fn name<'a>(input: Rest<'a>) -> Parsed<'a, &'a Token> {
    let glued_number = token(|number| number.kind == Kind::Number && number.glued);
    let role = token(|role| role.kind == Kind::Label && !role.is_letter());
    let after_role = preceded((role, opt(noun)), token(Token::is_letter));
    let in_brackets = delimited(sign("["), kind(Kind::Label), sign("]"));
    alt((preceded(kind(Kind::Label), glued_number), after_role, token(Token::is_slot), in_brackets))
        .parse(input)
}

/// A word that may go with a peg's name.
fn noun<'a>(input: Rest<'a>) -> Parsed<'a, &'a Token> {
    let of_moves = Sense::FROM | Sense::TO | Sense::MOVE | Sense::STEP | Sense::DISK;
    let of_counts = Sense::STEPS | Sense::SIZE | Sense::TOTAL | Sense::ASK | Sense::EMPTY;
    token(|word| word.kind == Kind::Word && !word.means(of_moves | of_counts)).parse(input)
}

fn link(input: Rest) -> Parsed<Link> {
    let piece = alt((
        kind(Kind::Arrow).map(|_| Link::Arrow),
        sign(":=|->").map(|_| Link::Sign),
        sign("'\"]").map(|_| Link::None),
    ));
    fold_many_m_n(0, MOST_LINK_SIGNS, piece, || Link::None, Ord::max).parse(input)
}

/// `[3, 2]`, `()`, `([3, 2])` or a list over several lines, but not `[3, A]`. Gives the bracket too.
fn bracketed(input: Rest) -> Parsed<(char, Vec<i64>)> {
    let list = || {
        let filler = alt((sign(",;|'\""), kind(Kind::Newline), empty_place));
        let disks = fold_many0(alt((kind(Kind::Number), filler)), Vec::new, add_disk);
        let bracket = sign("[({").map_opt(|bracket| bracket.text.chars().next());
        terminated((bracket, disks), sign("])}"))
    };
    alt((list(), delimited(sign("("), list(), sign(")")))).parse(input)
}

/// `3 2 1`, `|3|2|`, `empty` or nothing, up to the next caption.
pub fn plain(input: Rest) -> Parsed<Vec<i64>> {
    let disk = terminated(kind(Kind::Number), not(sign(":=")));
    let filler = alt((sign(",-|_."), empty_place));
    fold_many0(alt((disk, filler)), Vec::new, add_disk).parse(input)
}

fn each_in_brackets(input: Rest) -> Parsed<Vec<i64>> {
    fold_many0(delimited(sign("[("), kind(Kind::Number), sign("])")), Vec::new, add_disk)
        .parse(input)
}

fn empty_place<'a>(input: Rest<'a>) -> Parsed<'a, &'a Token> {
    token(|word| word.means(Sense::EMPTY)).parse(input)
}

fn add_disk(mut disks: Vec<i64>, token: &Token) -> Vec<i64> {
    if let Some(disk) = token.value() {
        if disks.is_empty() {
            disks.reserve(USUAL_DISKS);
        }
        disks.push(disk);
    }
    disks
}
