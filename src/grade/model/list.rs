//! Answers written as a list, in Python or JSON.
//!
//! A transcript may have any text between its moves. A list may not, so one of `[disk, from, to]`
//! triples is taken apart here, and the reader sees only its items.

use std::collections::BTreeSet;

use nom::Parser;
use nom::character::complete::{self, multispace0, one_of};
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, terminated};

/// The wording of [`Triples::lines`]. Rows of bare numbers could pass for a drawing.
pub const PATTERN: &str = "disk {disk} from {from} to {to}";

/// How much of a flaw a report quotes.
const FLAW_CHARS: usize = 30;

/// A line without its comment.
fn code(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(code, _)| code);
    line.split_once("//").map_or(line, |(code, _)| code)
}

pub fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [code(line), "\n"]).collect()
}

/// The length of the list that `text` starts with, if it is closed.
pub fn length(text: &str) -> Option<usize> {
    let (mut depth, mut offset) = (0_usize, 0);
    for line in text.split_inclusive('\n') {
        for (at, byte) in code(line).bytes().enumerate() {
            match byte {
                b'[' => depth += 1,
                b']' if depth <= 1 => return Some(offset + at + 1),
                b']' => depth -= 1,
                _ => {}
            }
        }
        offset += line.len();
    }
    None
}

#[derive(Default)]
pub struct Triples {
    /// One item a line, up to the flaw.
    pub lines: String,
    /// The same as they were written, for a pattern of the user's.
    pub items: String,
    pub pegs: BTreeSet<u32>,
    /// The first thing in the list that is no triple.
    pub flaw: Option<String>,
}

impl Triples {
    /// `None` unless `code` is a list with a triple of numbers in it.
    pub fn parse(code: &str) -> Option<Self> {
        let mut rest = code.trim_start().strip_prefix('[')?;
        rest.match_indices(['[', '(']).find(|&(at, _)| triple(&rest[at..]).is_ok())?;
        // Triples with no list round them are a transcript like any other.
        if rest.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let mut triples = Self::default();
        while let Ok((after, (disk, from, to))) = triple(rest) {
            triples.lines += &format!("disk {disk} from {from} to {to}\n");
            triples.items += &format!("[{disk}, {from}, {to}]\n");
            triples.pegs.extend([from, to]);
            rest = after;
        }
        let rest = rest.trim();
        let is_end = rest.is_empty() || (rest.starts_with(']') && !rest.contains('['));
        if !is_end {
            triples.flaw = Some(rest.chars().take(FLAW_CHARS).collect());
        }
        Some(triples)
    }
}

/// `[1, 0, 2]` or `(1, 0, 2)`, and the comma after it.
fn triple(input: &str) -> nom::IResult<&str, (u32, u32, u32), ()> {
    let sign = |signs| preceded(multispace0, one_of(signs));
    let number = || delimited(multispace0, complete::u32, opt(sign(",")));
    let numbers = (number(), number(), number());
    terminated(delimited(sign("[("), numbers, sign("])")), opt(sign(","))).parse(input)
}
