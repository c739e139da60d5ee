//! Fast parsers for the forms that prompts ask for: a list of numbers, and "Move disk 1 from peg 0
//! to peg 2". Every other format goes to the transcript reader.

use nom::Parser;
use nom::bytes::complete::tag_no_case;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};

use super::{Answer, ListedMove};
use crate::text::glyph::Parsed;
use crate::transcript::{comment_length, is_fence};

/// Parses the list at `start`, such as `[[1, 0, 2], [2, 0, 1]]` or `[(0, 2), (0, 1)]`. If something
/// in it is not an item, the answer ends there, and is open.
pub fn list(text: &str, start: usize) -> Answer {
    let (mut list, mut rest) = (Answer::default(), &text.as_bytes()[start + 1..]);
    // There is no comma before the first item, and it may be left out after any other.
    let mut may_have_comma = false;
    loop {
        rest = rest.trim_ascii_start();
        if let Ok((after, step)) = item(rest)
            && list.steps.first().is_none_or(|first| first.disk.is_some() == step.disk.is_some())
        {
            list.steps.push(ListedMove { line: list.steps.len() as u32 + 1, ..step });
            (rest, may_have_comma) = sign(b',')(after).map_or((after, true), |it| (it.0, false));
        } else if let Some(length) = comment_length(rest) {
            list.note_omission(&text[text.len() - rest.len()..][..length]);
            rest = &rest[length..];
        } else if may_have_comma && rest.starts_with(b",") {
            (rest, may_have_comma) = (&rest[1..], false);
        } else {
            let is_open = !rest.starts_with(b"]");
            let span = start..text.len() - rest.len() + usize::from(!is_open);
            return Answer { length: list.steps.len(), span, is_open, ..list };
        }
    }
}

/// The lines that are neither blank nor a fence, each without its label such as `3.`, and with its
/// line number.
pub fn items(text: &str) -> impl Iterator<Item = (&str, u32)> + Clone {
    let lines = text.lines().zip(1..).filter(|(it, _)| !it.trim().is_empty() && !is_fence(it));
    lines.map(|(line, number)| (split_number(line).1, number))
}

/// The moves, if each line is `Move disk 1 from Peg 0 to Peg 2` or `[1, 0, 2]`, and nothing else.
pub fn lines(text: &str) -> Option<Vec<ListedMove>> {
    let step = |(text, line): (&str, u32)| {
        let text = text.as_bytes().trim_ascii();
        // Two numbers in brackets may as well be the disks on a peg.
        let triple = || item(text).ok().filter(|(_, step)| step.disk.is_some());
        let (rest, step) = sentence(text).ok().or_else(triple)?;
        matches!(rest, b"" | b"." | b",").then_some(ListedMove { line, ..step })
    };
    items(text).map(step).collect()
}

/// Splits `3. Move …` or `3) Move …` after its number, which is 0 if there is none.
pub fn split_number(line: &str) -> (u32, &str) {
    let item = line.trim_start();
    let (digits, rest) = item.split_at(item.bytes().take_while(u8::is_ascii_digit).count());
    match (digits.parse(), rest.strip_prefix(". ").or(rest.strip_prefix(") "))) {
        (Ok(number), Some(rest)) => (number, rest),
        _ => (0, line),
    }
}

/// `[1, 0, 2]`, or `[0, 2]` without the disk. The brackets may be round.
#[inline]
pub fn item(text: &[u8]) -> Parsed<'_, ListedMove> {
    let (rest, closing) = match text {
        [b'[', rest @ ..] => (rest, b']'),
        [b'(', rest @ ..] => (rest, b')'),
        _ => return Err(nom::Err::Error(())),
    };
    let third = opt(delimited(sign(b','), number, opt(sign(b','))));
    let step = |(first, (), second, third, ())| match third {
        Some(to) => ListedMove { disk: Some(first), from: second, to, line: 0 },
        None => ListedMove { disk: None, from: first, to: second, line: 0 },
    };
    (number, sign(b','), number, third, sign(closing)).map(step).parse(rest)
}

/// `Move disk 1 from peg 0 to peg 2`, which may lack its disk and the word "peg".
fn sentence(text: &[u8]) -> Parsed<'_, ListedMove> {
    let peg_after = |cue| preceded((word(cue), opt(word("peg"))), number);
    let parts = (opt(preceded(word("disk"), number)), peg_after("from"), peg_after("to"));
    preceded(word("move"), parts)
        .map(|(disk, from, to)| ListedMove { disk, from, to, line: 0 })
        .parse(text)
}

#[inline]
fn number(text: &[u8]) -> Parsed<'_, u32> {
    nom::character::complete::u32(text.trim_ascii_start())
}

#[inline]
fn sign(sign: u8) -> impl Fn(&[u8]) -> Parsed<'_, ()> {
    move |text| match text.trim_ascii_start() {
        [next, rest @ ..] if *next == sign => Ok((rest, ())),
        _ => Err(nom::Err::Error(())),
    }
}

fn word(word: &'static str) -> impl Fn(&[u8]) -> Parsed<'_, &[u8]> {
    move |text| tag_no_case(word)(text.trim_ascii_start())
}
