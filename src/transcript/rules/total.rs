//! Lines that state how many moves there are.

use crate::text::{Kind, Sense, Token, Tokens};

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
