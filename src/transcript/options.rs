//! What a user can say about how to read a transcript.

use std::ops::RangeInclusive;

use super::layout::Pattern;

/// How to read a transcript. By default its wording is learned.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// Accept only `A --> C` lines, comments and blank lines.
    pub native: bool,
    /// The wordings of the moves, instead of learned ones.
    pub patterns: Vec<Pattern>,
    /// Lines that hold one of these texts, in any letter case, are skipped.
    pub ignore: Vec<String>,
    /// The lines that hold the answer, counted from 1. No part of them is then taken for a title
    /// or an example.
    pub lines: Option<RangeInclusive<u64>>,
    /// Which disk the transcript numbers first, if that should not be worked out.
    pub disk_order: Option<DiskOrder>,
    /// Keep the layout and the skipped lines in each report.
    pub explain: bool,
}

/// Which disk has the lowest number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DiskOrder {
    /// The smallest.
    SmallestFirst,
    /// The largest.
    LargestFirst,
}

/// Parses `3-9`, `3-` or `3`.
pub fn line_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let last = if last.trim().is_empty() { Ok(u64::MAX) } else { last.trim().parse() };
    match (first.trim().parse(), last) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give the first and the last line, as in 3-9, or 3- for the rest"),
    }
}
