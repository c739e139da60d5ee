//! Checks what an `<answer>` block or a box holds beside its moves.

use std::ops::Range;

use super::{Answer, BOXED, latex, mentions, no_move, quoted, several_disks, words};

/// Nothing in an `<answer>` block or a box is dropped: beside the moves, it may have only words.
pub fn examine_block(answer: &mut Answer, text: &str, block: Range<usize>) {
    let (before, after) =
        (&text[block.start..answer.span.start], &text[answer.span.end..block.end]);
    let has_moves = |line: &&str| {
        line.contains(char::is_alphanumeric) && mentions::moves_disks(&latex::plain(line))
    };
    if !answer.text.is_empty()
        && answer.gap.is_none()
        && let Some(line) = text[answer.span.clone()].lines().find(|line| mentions::is_plan(line))
    {
        answer.ambiguity = Some(several_disks(line));
    }
    let said = after.to_ascii_lowercase();
    let is_edited = || said.lines().any(words::orders_edit) || said.contains(BOXED);
    if let Some(line) = before.split_inclusive('\n').find(has_moves).map(quoted) {
        answer.ambiguity = Some(format!("the answer has {line} before the rest of its moves"));
    } else if let Some(line) = after.split_inclusive('\n').find(has_moves) {
        answer.error.get_or_insert(no_move(line));
    } else if is_edited() || words::gap(after).is_some() {
        answer.error.get_or_insert(no_move(after));
    }
    if let Some(at) = words::retraction_or_hesitation(&said) {
        answer.retraction = Some(quoted(&after[at..]));
    }
}
