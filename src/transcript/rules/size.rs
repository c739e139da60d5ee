//! Lines that state a run's number of disks, and titles.

use super::clues::{ends_range, is_quantity_of_disks};
use crate::text::lexicon::spelled_number;
use crate::text::{Kind, PROMPT_SIGNS, Sense, Token, Tokens};
use crate::transcript::aside::{StatedSize, Title};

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
