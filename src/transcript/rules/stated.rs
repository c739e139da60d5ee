//! What a line states about a run: its number of disks, its number of moves, or its title.

use super::heuristics::{ends_range, is_quantity_of_disks};
use crate::text::lexicon::spelled_number;
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::skipped::{StatedSize, Title};

/// The digits between two thousands separators.
const GROUP_DIGITS: usize = 3;
const GROUP: i64 = 1_000;

/// The number of moves that a line states: `total step: 7`, `That took 1,023 moves`, `共7步`.
pub fn stated_total(line: &[Token]) -> Option<i64> {
    // `Moves: 3 / 7` counts those so far.
    let is_fraction =
        matches!(line, [.., done, all] if done.kind == Kind::Number && all.gap == "/");
    let line = &line[..line.len() - usize::from(is_fraction)];
    let counts = || (0..line.len()).filter(|&at| is_count(line, at));
    let captioned = || counts().next_back().filter(|&at| has_caption(line, at));
    let at = counts().rfind(|&at| has_unit(line, at)).or_else(captioned)?;
    let groups = line[at..end_of_number(line, at)].iter().filter_map(Token::value);
    let total = groups.fold(0, |sum: i64, group| sum.saturating_mul(GROUP).saturating_add(group));
    if total < 0 { None } else { Some(total) }
}

/// Whether `line[at]` starts a number that is not about disks.
fn is_count(line: &[Token], at: usize) -> bool {
    line.is_number(at)
        && !continues_number(line, at)
        && !line.follows(at, Sense::NTH | Sense::DISK | Sense::SIZE)
        && !line.means(at + 1, Sense::DISK | Sense::DISKS | Sense::COUNTER | Sense::TASK)
}

/// `7 moves`
fn has_unit(line: &[Token], at: usize) -> bool {
    line.at(end_of_number(line, at), |unit| unit.gap.is_empty() && unit.means(Sense::STEPS))
}

/// `Total: 7`: the line ends in the number, and says what it counts.
fn has_caption(line: &[Token], at: usize) -> bool {
    let caption = &line[..at];
    if end_of_number(line, at) < line.len() || caption.says(Sense::ASK) {
        return false;
    }
    let sums_moves = caption.says(Sense::TOTAL) && !caption.says(Sense::DISKS | Sense::OTHER_SUM);
    sums_moves || caption.says(Sense::STEPS)
}

fn end_of_number(line: &[Token], at: usize) -> usize {
    (at + 1..line.len()).find(|&next| !continues_number(line, next)).unwrap_or(line.len())
}

/// Whether `line[at]` is a later group of digits, as in `1,023`.
fn continues_number(line: &[Token], at: usize) -> bool {
    let is_group = |token: &Token| {
        token.span.len() == GROUP_DIGITS && token.glued && matches!(&*token.gap, "," | "'" | "_")
    };
    at > 0 && line.is_number(at - 1) && line.is_number(at) && line.at(at, is_group)
}

/// The number of disks that a line states plainly: `n = 4`, `with four disks`, `How many? 4`.
pub fn stated_size(line: &[Token], names_pegs: bool) -> Option<StatedSize> {
    let mut sizes = (0..line.len()).filter_map(|at| size_at(line, at));
    let disks = sizes.next()?;
    let is_exact = !names_pegs && (!line.says(Sense::MOVE) || line.says(Sense::TASK));
    sizes.all(|other| other == disks).then_some(StatedSize { disks, is_exact })
}

fn size_at(line: &[Token], at: usize) -> Option<i64> {
    let (token, before) = (&line[at], &line[..at]);
    let is_typed = at + 1 == line.len() && token.gap.ends_with(PROMPT_SIGNS);
    if is_typed && before.says(Sense::SIZE | Sense::DISKS) {
        return if before.says(Sense::STEPS | Sense::STEP) { None } else { token.value() };
    }
    // `1-8 disks`, `n-1 disks`, `at most 8 disks`
    let is_bound = ends_range(line, at) || token.gap == "-" || line.follows(at, Sense::TO);
    if is_bound || line.says(Sense::BOUND | Sense::ASK) {
        return None;
    }
    let is_assigned = line.follows(at, Sense::SIZE) && token.gap == "=";
    if is_assigned || is_quantity_of_disks(line, at) {
        return token.value();
    }
    // Rules in prose speak of two disks too, so a word counts only where it opens a title.
    if at == 0 && line.means(1, Sense::DISKS) { spelled_number(&token.text) } else { None }
}

/// The line as a title that may stand before each run: `n = 3`, `Case 2`, `Three disks`.
pub fn title(line: &[Token]) -> Option<Title> {
    let is_number =
        |token: &Token| token.kind == Kind::Number || spelled_number(&token.text).is_some();
    let numbers = line.iter().filter(|token| is_number(token)).count();
    if numbers == 0 || numbers == line.len() || line.says(Sense::STEP | Sense::MOVE | Sense::TOTAL)
    {
        return None;
    }
    let words = line.iter().filter(|token| !is_number(token));
    Some(Title {
        // `1 disk` and `2 disks` are one title.
        words: words.flat_map(|word| [word.text.trim_end_matches('s'), " "]).collect(),
        is_plain: line.says(Sense::SIZE | Sense::DISK | Sense::DISKS | Sense::CASE),
    })
}
