//! A student's text, as numbered lines for their page.

use crate::grade::class::{Mark, OwnText};
use crate::transcript::{first_line, printable};

/// How much of a text is read for the page, and how much of that is shown.
pub const MAX_BYTES: u64 = 256 << 10;
const MAX_LINES: usize = 1_100;

pub struct ShownText {
    pub name: String,
    pub lines: Vec<ShownLine>,
    pub is_cut: bool,
    /// Whether a run in it has not passed.
    pub is_wrong: bool,
}

pub struct ShownLine {
    pub text: String,
    pub is_fault: bool,
}

impl ShownText {
    pub fn new(OwnText { name, bytes, runs }: OwnText, mark: &Mark) -> Self {
        let reports = || runs.iter().map(|&run| &mark.runs[run].report);
        let faults: Vec<_> = reports().filter_map(|report| report.fault.as_ref()?.line).collect();
        let (mut rest, mut lines) = (&bytes[..], Vec::new());
        while !rest.is_empty() && lines.len() < MAX_LINES {
            let (line, length) = first_line(rest);
            let pieces: Vec<_> = line.split(|&byte| byte == b'\t').map(printable).collect();
            let is_fault = faults.contains(&(lines.len() as u64 + 1));
            lines.push(ShownLine { text: pieces.join("\t"), is_fault });
            rest = &rest[length..];
        }
        let is_cut = !rest.is_empty() || bytes.len() as u64 == MAX_BYTES;
        Self { name: printable(name), lines, is_cut, is_wrong: reports().any(|it| !it.passed) }
    }
}
