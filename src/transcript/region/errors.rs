//! How runtimes and compilers report an error.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{digit1, satisfy, space0};
use nom::combinator::{eof, opt, recognize, verify};

use super::search::{Mark, SearchedLine, find, marks, starts_with_any};
use crate::text::glyph::Parsed;
use crate::text::lines::first_line;
use crate::transcript::skipped::Reason;

/// What runtimes and shells print when a program dies. It may follow an unfinished line.
const FATAL_MESSAGES: &[Mark] = &marks([
    "Exception in thread \"",
    "Segmentation fault",
    "Floating point exception",
    "Bus error",
    "Aborted (core dumped)",
    "Unhandled exception",
    "Unhandled Exception",
    "Stack overflow.",
    "terminate called ",
    "*** stack smashing",
    "*** Exception: ",
    "fatal runtime error:",
    "fatal error: stack overflow",
    "Fatal error: ",
    "ERROR: AddressSanitizer",
    "Process terminating with default action of signal",
    "(interrupted by signal",
    "(0xC0000",
]);

/// The words after a place in a source file that make the message an error.
const ERROR_WORDS: &[&str] = &["error", "fatal error", "in `", "in '"];

/// The lines under an error's first that are still part of its report.
const FRAME_OPENINGS: &[&str] =
    &["at ", "Caused by:", "... ", "--> ", "= note", "= help", "symbol:", "location:"];

/// What runtimes say of a program that asked for a number and got none.
const END_OF_INPUT: &[&str] = &[
    "EOF",
    "end of file",
    "NoSuchElementException",
    "KeyboardInterrupt",
    "invalid literal for int()",
    "NumberFormatException",
    "InputMismatchException",
];

/// Whether an error's message says that the program ran out of input.
pub fn is_end_of_input(message: &str) -> bool {
    END_OF_INPUT.iter().any(|mark| message.contains(mark))
}

/// Where the message of a dying program starts.
pub fn fatal_message(searched: &SearchedLine) -> Option<usize> {
    let at = searched.find_any(FATAL_MESSAGES)?;
    let line = searched.bytes;
    // A shell or a tool puts its own words first: `run.sh: line 3: 71 Segmentation fault`.
    let is_tools_line = find(&line[..at], ": line ").is_some()
        || starts_with_any(line, &["==", "Process ", "[1]", "zsh: "]);
    Some(if is_tools_line { 0 } else { at })
}

/// Where Rust's `thread 'main' panicked at` or `has overflowed its stack` starts.
pub fn panic(searched: &SearchedLine) -> Option<usize> {
    let (line, at) = (searched.bytes, searched.find("thread '")?);
    find(&line[at..], " panicked at ").or(find(&line[at..], " has overflowed its stack"))?;
    Some(at)
}

/// `AssertionError: ...`, also as pytest and JUnit write it.
pub fn is_failed_assertion(line: &[u8]) -> bool {
    let line = line.strip_prefix(b"E   ").map_or(line, <[u8]>::trim_ascii_start);
    let Ok((_, name)) = error_name(line) else {
        return line.starts_with(b"assert ") && find(line, " == ").is_some();
    };
    find(name, "Assertion").is_some() || name.ends_with(b"ComparisonFailure")
}

/// Whether the line gives an error's name: `TypeError: bad operand`.
pub fn names_error(line: &[u8]) -> bool {
    error_name(line).is_ok()
}

/// Whether a line of standard error says what went wrong, and not just where.
pub fn says_what_failed(line: &[u8]) -> bool {
    let searched = SearchedLine::new(line);
    names_error(line)
        || compiler_message(line) == Some(Reason::Rejection)
        || fatal_message(&searched).or(panic(&searched)).is_some()
}

/// Whether the line is an error that nothing caught. A program may print `Error: ...` itself and go
/// on, so that needs a stack frame under it.
pub fn is_thrown(line: &[u8], later: &[u8]) -> bool {
    match error_name(line) {
        Ok((_, b"Error" | b"Exception")) => {
            first_line(later).0.trim_ascii_start().starts_with(b"at ")
        }
        Ok(_) => true,
        Err(_) => line == b"Killed" || line.starts_with(b"panic: "),
    }
}

/// `java.lang.StackOverflowError`, before a colon or the line's end.
fn error_name(line: &[u8]) -> Parsed<'_, &[u8]> {
    let dotted =
        take_while1(|byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'));
    let is_error = |name: &[u8]| {
        let endings = ["Error", "Exception", "KeyboardInterrupt", "ComparisonFailure"];
        endings.iter().any(|ending| name.ends_with(ending.as_bytes()))
    };
    let (rest, name) = verify(dotted, is_error).parse(line)?;
    let (rest, _) = alt((tag(":"), tag(" ["), eof)).parse(rest)?;
    Ok((rest, name))
}

/// What a compiler's line is: an error such as `towers.c:5:3: error: ...`, or a remark such as a
/// warning, or the place that Node prints above the source that it quotes.
pub fn compiler_message(line: &[u8]) -> Option<Reason> {
    if starts_with_any(line, &["error[E", "error: could not compile", "collect2: error"]) {
        return Some(Reason::Rejection);
    }
    let is_remark = match source_place(line) {
        Ok((said, _)) if starts_with_any(said, ERROR_WORDS) => return Some(Reason::Rejection),
        Ok((said, _)) => said.is_empty() || starts_with_any(said, &["warning", "note", "Warning"]),
        Err(_) => {
            (source_file, tag(": In ")).parse(line).is_ok()
                || (tag("--> "), source_place).parse(line).is_ok()
        }
    };
    is_remark.then_some(Reason::Tool)
}

/// `src/towers.c:5:3: `
fn source_place(line: &[u8]) -> Parsed<'_, &[u8]> {
    let number = || (tag(":"), digit1);
    recognize((source_file, number(), opt(number()), opt(tag(":")), space0)).parse(line)
}

/// `src/towers.c`
fn source_file(line: &[u8]) -> Parsed<'_, &[u8]> {
    let drive = opt((satisfy(|letter| matches!(letter, 'C'..='E')), tag(":\\")));
    let path = take_while1(|byte: u8| !byte.is_ascii_whitespace() && byte != b':');
    let has_extension = |path: &[u8]| {
        let extension = path.iter().rev().take_while(|byte| byte.is_ascii_lowercase()).count();
        extension > 0 && matches!(path[..path.len() - extension], [.., stem, b'.'] if stem != b'.')
    };
    recognize((drive, verify(path, has_extension))).parse(line)
}

/// Whether a line goes on with an error's report: a stack frame, or source with a caret under it.
pub fn is_frame(line: &[u8], later: &[u8]) -> bool {
    let line = line.trim_ascii();
    starts_with_any(line, FRAME_OPENINGS)
        // Ruby writes `from towers.rb:3:in ...`.
        || (tag("from "), source_place).parse(line).is_ok()
        || has_gutter(line)
        || is_caret(line)
        || is_caret(first_line(later).0.trim_ascii())
}

/// `12 | printf(...)`, or `| ^~~~` under it. A drawing's row has no letters and no caret.
fn has_gutter(line: &[u8]) -> bool {
    let gutter: Parsed<_> = (opt(digit1), space0, tag("|")).parse(line);
    let Ok((rest, _)) = gutter else { return false };
    rest.is_empty() || rest.iter().any(|byte| byte.is_ascii_lowercase() || b"^~{};".contains(byte))
}

/// `^`, `^~~~` or `~~^^`
fn is_caret(line: &[u8]) -> bool {
    line.contains(&b'^') && line.iter().all(|byte| b"^~".contains(byte))
}
