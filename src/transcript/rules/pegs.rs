//! Finds the pegs that are named in text which is not a move.

use compact_str::CompactString;

use super::heuristics::has_route;
use crate::text::{Kind, Sense, Token, Tokens};
use crate::transcript::layout::Layout;

/// How far into a line a small letter is looked for, to settle whether `a` is an article.
const ARTICLE_REACH: usize = 64;

impl Layout {
    /// A few moves need not touch every peg, so the first few of a series always count.
    fn has_peg(&self, key: &str) -> bool {
        // Just the keys that start with a digit sort between these two.
        let numbers = || self.pegs.range(CompactString::from("0")..CompactString::from(":"));
        self.pegs.contains(key)
            || matches!(key, "a" | "b" | "c")
            || (matches!(key, "0" | "1" | "2" | "3") && numbers().next().is_some())
    }

    /// Whether `line[at]` may be one of the pegs.
    fn is_peg(&self, line: &[Token], at: usize) -> bool {
        line[at].is_slot()
            && self.has_peg(&line[at].text)
            && !is_in_path(line, at)
            && !counts_something(line, at)
            && !self.is_article(line, at)
    }

    /// Beside a small letter that must be a peg, `a` is one too.
    fn is_article(&self, line: &[Token], at: usize) -> bool {
        let is_small_peg = |other: usize| {
            line[other].is_letter()
                && !line[other].capital
                && self.has_peg(&line[other].text)
                && !stands_as_article(line, other)
        };
        stands_as_article(line, at) && !(0..line.len().min(ARTICLE_REACH)).any(is_small_peg)
    }

    /// The places of the labels in the line.
    pub(super) fn find_pegs<'a>(&'a self, line: &'a [Token]) -> impl Iterator<Item = usize> + 'a {
        (0..line.len()).filter(|&at| self.is_peg(line, at))
    }

    /// How many pegs the line names. Any route counts for two.
    pub(super) fn count_pegs(&self, line: &[Token]) -> usize {
        let labels = self.find_pegs(line).count();
        if labels < 2 && has_route(line) { 2 } else { labels }
    }

    /// `AC` or `13`.
    pub(super) fn is_glued_pegs(&self, token: &Token) -> bool {
        let is_peg = |half: char| self.has_peg(half.encode_utf8(&mut [0; char::MAX_LEN_UTF8]));
        token.span.len() == 2 && token.text.chars().all(is_peg)
    }

    /// `A`, `to C`, `from peg A`, or a peg beside an arrow.
    pub(super) fn is_half_a_route(&self, line: &[Token]) -> bool {
        let is_peg = |at: usize| at < line.len() && (line[at].is_letter() || self.is_peg(line, at));
        let touches_peg = |at: usize| is_peg(at + 1) || (at > 0 && is_peg(at - 1));
        let is_cue = |cue: &Token| cue.means(Sense::FROM | Sense::TO) && !cue.means(Sense::ON);
        let is_cued =
            |at: usize| line[..at].iter().rfind(|it| !it.means(Sense::PEG)).is_some_and(is_cue);
        self.find_pegs(line).any(|at| line.len() == 1 || is_cued(at))
            || (0..line.len()).any(|at| line[at].is_arrow() && touches_peg(at))
    }
}

/// `hanoi.c`, `C:\`, `C++`, `2^3`
fn is_in_path(line: &[Token], at: usize) -> bool {
    (line[at].glued && line[at].gap.ends_with(['.', '/', '\\', '^']))
        || line.at(at + 1, |next| next.gap.starts_with(":\\") || next.gap.starts_with("++"))
}

/// `disk 2`, `3 moves`
fn counts_something(line: &[Token], at: usize) -> bool {
    let before = Sense::DISK | Sense::DISKS | Sense::SIZE | Sense::NTH | Sense::STEP;
    let after = Sense::DISKS | Sense::STEPS | Sense::TASK | Sense::COUNTER;
    line.is_number(at) && (line.follows(at, before) || line.means(at + 1, after))
}

/// `a disk`, but not `from a` or `a to`.
fn stands_as_article(line: &[Token], at: usize) -> bool {
    let is_noun =
        |next: &Token| next.kind == Kind::Word && next.gap.is_empty() && !next.means(Sense::TO);
    line.means(at, Sense::ARTICLE)
        && !line.follows(at, Sense::FROM | Sense::PEG)
        && line.at(at + 1, is_noun)
}
