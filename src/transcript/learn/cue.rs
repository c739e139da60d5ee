//! The role that the words next to a column suggest for it, such as source or disk.

use crate::text::{Sense, Token, Tokens};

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
    /// The cue that a word gives the peg after it.
    pub fn before_peg(word: &Token) -> Option<Self> {
        if word.means(Sense::FROM | Sense::SOURCE) {
            Some(Self::From)
        } else if word.means(Sense::TO | Sense::TARGET) {
            Some(Self::To)
        } else if word.means(Sense::VIA | Sense::SPARE) {
            Some(Self::Via)
        } else {
            None
        }
    }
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
    let mut cues = before.filter(stands_free).filter_map(|at| Cue::before_peg(&row[at]));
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
