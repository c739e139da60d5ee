//! What shells, IDEs, test runners and editors put around a program's output.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while1};
use nom::character::complete::{digit1, one_of, satisfy, space0, space1};
use nom::combinator::{eof, opt, recognize, verify};

use super::search::{Mark, SearchedLine, marks, starts_with_any};
use crate::text::glyph::Parsed;
use crate::text::lexicon::COMMANDS;
use crate::text::lines::first_line;

/// What IDEs print when a program has ended. It may follow an unfinished line.
const TRAILERS: &[Mark] = &marks([
    "Process returned ",
    "Process finished with",
    "Process exited ",
    "Program finished with",
    "Program ended with",
    "BUILD SUCCESSFUL",
]);

/// The starts of other lines that tools add.
const MESSAGES: &[&str] = &[
    "[Running] ",
    "[Done] exited",
    "[Finished in ",
    "=== Code Execution",
    "...Program finished",
    "** Process exited",
    "Compiling ",
    "Finished `",
    "Running `",
    "Node.js v",
    "note: run with",
    "clingo version",
    "; cost = ",
];

/// The captions of what `time` and clingo measure.
const STATISTICS: &[&str] = &["real", "user", "sys", "Models", "Calls", "Time", "CPU Time"];

/// How a test introduces what it wanted, and what it got or how it went.
const EXPECTATIONS: &[&str] = &["Expected", "expected", "EXPECTED"];
const RESULTS: &[&str] = &[
    "Got", "got", "Actual", "actual", "ACTUAL", "Your ", "My ", "But ", "but ", "Received", "Ran ",
    "FAILED",
];
/// How far below an expectation its result is looked for.
const EXPECTED_LINES: usize = 2_000;

/// Where a tool's message starts. `opening` is the line from its first word on.
pub fn message(line: &SearchedLine, opening: &[u8]) -> Option<usize> {
    let is_tools = starts_with_any(opening, MESSAGES) || is_valgrind(opening);
    if is_tools || is_statistic(opening) { Some(0) } else { line.find_any(TRAILERS) }
}

/// `==31== `. A drawing's disk looks the same, but has no words after it.
fn is_valgrind(line: &[u8]) -> bool {
    let mark: Parsed<_> = recognize((tag("=="), digit1, tag("=="), space0)).parse(line);
    let Ok((rest, mark)) = mark else { return false };
    mark.len() >= "==10==".len() && (rest.is_empty() || rest.iter().any(u8::is_ascii_alphabetic))
}

/// `real 0m0.003s`, `Models : 1+`, or GNU time's `0.00user 0.00system`.
fn is_statistic(line: &[u8]) -> bool {
    let is_measured = |caption: &&str| {
        let measure: Parsed<_> = (tag(*caption), space1, opt(tag(": ")), digit1).parse(line);
        measure.is_ok()
    };
    let gnu: Parsed<_> =
        (digit1, opt((tag("."), digit1)), alt((tag("user "), tag("inputs+")))).parse(line);
    gnu.is_ok() || (starts_with_any(line, STATISTICS) && STATISTICS.iter().any(is_measured))
}

/// Whether the line is a shell's prompt with what was typed at it, or starts a notebook's cell.
pub fn is_command(line: &SearchedLine, opening: &[u8]) -> bool {
    let may_be_located = line.find("@").or(line.find(":\\")).is_some();
    cell(opening).is_ok()
        || bare_prompt(opening).is_ok()
        || (may_be_located && located_prompt(opening).is_ok())
}

/// `Out[2]:` alone, or `In [2]: ...`
fn cell(line: &[u8]) -> Parsed<'_, &[u8]> {
    let output = recognize((tag("Out["), digit1, tag("]:"), space0, eof));
    alt((output, recognize((tag("In ["), digit1, tag("]:"))))).parse(line)
}

/// `ann@lab:~/hw$`, `[ann@lab hw]$`, `ann@lab hw %` or `PS C:\hw>`
fn located_prompt(line: &[u8]) -> Parsed<'_, &[u8]> {
    let name = || {
        take_while1(|byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.'))
    };
    let place = take_till(|byte| b"$%#".contains(&byte));
    let unix = (opt(tag("[")), name(), tag("@"), name(), place, one_of("$%#"), alt((space1, eof)));
    let windows = (
        opt(tag("PS ")),
        satisfy(|drive| matches!(drive, 'C'..='G')),
        tag(":\\"),
        take_till(|b| b == b'>'),
        tag(">"),
    );
    alt((recognize(unix), recognize(windows))).parse(line)
}

/// `$ ./towers` or `>>> towers(3)`. Programs also start moves with these signs, so a command has to
/// follow.
fn bare_prompt(line: &[u8]) -> Parsed<'_, &[u8]> {
    let word = || take_while1(|byte: u8| byte.is_ascii_alphanumeric() || b"_+".contains(&byte));
    let is_known = |word: &[u8]| COMMANDS.split(' ').any(|command| command.as_bytes() == word);
    let command = alt((tag("./"), tag(".\\"), verify(word(), is_known)));
    let shell = recognize((satisfy(|sign| matches!(sign, '$' | '%' | '>')), space1, command));
    let python = recognize((tag(">>> "), word(), tag("("), digit1));
    alt((shell, python, tag("ghci> "), tag("*Main> "), tag("?- "))).parse(line)
}

/// `Expected:`, if what the test got follows. Alone it may be a program's own heading.
pub fn starts_expectation(line: &[u8], mut later: &[u8]) -> bool {
    if !starts_with_any(line, EXPECTATIONS) || !line.trim_ascii_end().ends_with(b":") {
        return false;
    }
    for _ in 0..EXPECTED_LINES {
        let (line, length) = first_line(later);
        if starts_result(line) {
            return true;
        }
        if starts_with_any(line.trim_ascii_start(), EXPECTATIONS) {
            return false;
        }
        later = &later[length..];
    }
    false
}

/// `Got:`, `Actual output:`, `Ran 3 tests`
pub fn starts_result(line: &[u8]) -> bool {
    starts_with_any(line.trim_ascii_start(), RESULTS)
}
