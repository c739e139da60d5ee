//! The role that a heading or the words beside a column suggest for it, such as source or disk.

use crate::text::{Kind, Sense, Token, Tokens};

/// How many words from its slot a cue can stand.
const REACH: usize = 5;
/// How many words from its number a noun can stand: `disk of size 2`, `2号の盘`.
const NOUN_REACH: usize = 3;

/// What a column is said to be. Where a heading has several cues, the earliest here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cue {
    From,
    To,
    Via,
    /// `disk 2`, `2nd disk`, or a heading.
    Disk,
    /// `2 disk`: a disk if it varies, and otherwise a quantity.
    BeforeDisk,
    Step,
    /// Has a heading that means none of these.
    Other,
}

impl Cue {
    pub fn is_peg(&self) -> bool {
        matches!(self, Self::From | Self::To | Self::Via)
    }
}

/// The senses that make a word a cue. The first that fits counts.
const CUE_WORDS: [(Cue, Sense); 5] = [
    (Cue::From, Sense::FROM.union(Sense::SOURCE)),
    (Cue::To, Sense::TO.union(Sense::TARGET)),
    (Cue::Via, Sense::VIA.union(Sense::SPARE)),
    (Cue::Disk, Sense::DISK.union(Sense::DISKS)),
    (Cue::Step, Sense::STEP.union(Sense::MOVE)),
];

fn cue(word: &Token) -> Option<Cue> {
    CUE_WORDS.iter().find(|&&(_, sense)| word.means(sense)).map(|&(cue, _)| cue)
}

/// The cue for a peg at `row[at]`. `is_word` tells fixed text from the slots that end the search.
pub fn for_peg(row: &[Token], at: usize, is_word: impl Fn(usize) -> bool) -> Option<Cue> {
    let mut after = (at + 1..row.len()).take(REACH).take_while(|&at| is_word(at));
    if let Some(at) = after.find(|&at| row.means(at, Sense::FROM_AFTER | Sense::TO_AFTER)) {
        return Some(if row.means(at, Sense::FROM_AFTER) { Cue::From } else { Cue::To });
    }
    // A letter is a word only where it stands free: not in `a(z) 1`.
    let stands_free = |&at: &usize| {
        !row[at].is_letter() || row.at(at + 1, |next| next.separator().next().is_none())
    };
    let before =
        (0..at).rev().take(REACH).take_while(|&at| is_word(at) && !row.follows(at, Sense::AS));
    let mut cues = before.filter(stands_free).filter_map(|at| cue(&row[at])).filter(Cue::is_peg);
    // Between two pegs the earliest cue leads the phrase: "to the start peg".
    let is_first_peg = row[..at].iter().all(|token| token.kind != row[at].kind);
    if is_first_peg { cues.next() } else { cues.last() }
}

/// The cue for a number at `row[at]` that is not a peg.
pub fn for_number(row: &[Token], at: usize) -> Option<Cue> {
    let is_noun = |&at: &usize| at == 0 || !row.means(at, Sense::NUMBER_SIGN | Sense::OF);
    let noun_before = (0..at).rev().take(NOUN_REACH).find(is_noun);
    let follows = |sense| noun_before.is_some_and(|at| row.means(at, sense));
    let particles = Sense::NTH_AFTER | Sense::COUNTER | Sense::OF;
    let is_particle = |token: &&Token| token.is_word(particles) && !token.text.is_ascii();
    let noun_after =
        at + 1 + row[at + 1..].iter().take(NOUN_REACH - 1).take_while(is_particle).count();
    let precedes = |sense| row.at(noun_after, |noun| noun.means(sense) && noun.gap.is_empty());
    let is_ordinal = row.means(at, Sense::NTH_AFTER)
        || row.means(at + 1, Sense::NTH_AFTER)
        || follows(Sense::NTH);

    let is_source = row.means(at + 1, Sense::FROM_AFTER);
    if (precedes(Sense::DISK) && is_ordinal) || (follows(Sense::DISK) && !is_source) {
        return Some(Cue::Disk);
    }
    if (precedes(Sense::STEP) && is_ordinal) || (follows(Sense::STEP) && !precedes(Sense::DISK)) {
        return Some(Cue::Step);
    }
    if precedes(Sense::DISK | Sense::DISKS) { Some(Cue::BeforeDisk) } else { None }
}

/// The cue that `heading` gives each token of `row`, if it is that row's heading.
pub fn from_heading(heading: &[Token], row: &[Token]) -> Option<Vec<Option<Cue>>> {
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
        let words = in_cell.map(|(word, _)| word);
        // A mere `n` may be the disk or the step.
        let other = words.clone().any(|word| !word.means(Sense::SIZE)).then_some(Cue::Other);
        words.filter_map(cue).min().or(other)
    };
    Some(row_cells.into_iter().map(cue_of_cell).collect())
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
