//! A heading row, which names the columns under it.

use super::cue::Cue;
use crate::text::{Kind, Sense, Token, Tokens};

/// The cue that `heading` gives each token of `row`, if it is that row's heading.
pub fn cues(heading: &[Token], row: &[Token]) -> Option<Vec<Option<Cue>>> {
    // `source destination` is a move, not a heading, if the next row says one of those again.
    let is_cell =
        |word: &Token| row.iter().any(|it| it.kind == Kind::Label && it.text == word.text);
    let is_value = |it: &Token| {
        it.kind == Kind::Number || it.is_arrow() || (is_cell(it) && !it.means(Sense::TO))
    };
    let names_column = heading.iter().any(|word| matches!(cue(word), Some(Cue::To | Cue::Disk)));
    let labels = heading.iter().filter(|word| word.is_letter()).count();
    if !names_column || heading.says(Sense::ASK) || labels >= 2 || heading.iter().any(is_value) {
        return None;
    }
    let is_aligned = row.iter().all(|cell| cell.is_slot() || cell.means(Sense::PEG | Sense::DISK));
    let (heading_cells, row_cells) = match (cells(heading), cells(row)) {
        (Some(heading), Some(row)) => (heading, row),
        (None, None) if is_aligned => aligned(heading, row)?,
        _ => return None,
    };
    let cue_of_cell = |cell: usize| {
        let in_cell = heading.iter().zip(&heading_cells).filter(|&(_, &at)| at == cell);
        cell_cue(in_cell.map(|(word, _)| word))
    };
    Some(row_cells.into_iter().map(cue_of_cell).collect())
}

/// What the words of a heading's cell say. A mere `n` may be the disk or the step.
fn cell_cue<'a>(mut words: impl Iterator<Item = &'a Token> + Clone) -> Option<Cue> {
    match words.clone().filter_map(cue).min() {
        None if words.any(|word| !word.means(Sense::SIZE)) => Some(Cue::Other),
        cue => cue,
    }
}

fn cue(word: &Token) -> Option<Cue> {
    match Cue::before_peg(word) {
        None if word.means(Sense::DISK | Sense::DISKS) => Some(Cue::Disk),
        None if word.means(Sense::STEP | Sense::MOVE) => Some(Cue::Step),
        cue => cue,
    }
}

/// Each token's cell, if the line has separators.
fn cells(line: &[Token]) -> Option<Vec<usize>> {
    let cells = running_sum(line, |token| token.gap.matches([',', ';', '|']).count());
    if cells.first() == cells.last() { None } else { Some(cells) }
}

/// The cells of a table that is laid out with spaces, where slots and headings come in the same order.
fn aligned(heading: &[Token], row: &[Token]) -> Option<(Vec<usize>, Vec<usize>)> {
    let slots = running_sum(row, |token| token.is_slot().into());
    let by_cue = running_sum(heading, |word| cue(word).is_some().into());
    let by_word = running_sum(heading, |word| (!word.means(Sense::PEG)).into());
    let fits = |cells: &Vec<usize>| cells.last() == slots.last() && slots.last() > Some(&1);
    Some(([by_cue, by_word].into_iter().find(fits)?, slots))
}

fn running_sum(line: &[Token], count: impl Fn(&Token) -> usize) -> Vec<usize> {
    let mut sum = 0;
    let add = |token| {
        sum += count(token);
        sum
    };
    line.iter().map(add).collect()
}
