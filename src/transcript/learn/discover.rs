//! Finds peg names that no list has.
//!
//! A *niche* is a place in a line, known by what stands on both sides of it. The source and the
//! target are the two busiest niches whose words vary and overlap.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::CompactString;

use super::table::FEWEST_TO_TRUST;
use crate::text::lexicon::LONGEST_UNSPACED;
use crate::text::names::key;
use crate::text::{Kind, Phrase, Sense, Token};

/// How many of the busiest niches are compared with each other.
const NICHES_COMPARED: usize = 12;

/// What stands on one side of a word: its punctuation, or else its neighbour.
type Side = (CompactString, Kind);
/// The words in a niche, and how often each stands there.
type Fillers = BTreeMap<CompactString, usize>;

/// The words that are likeliest to be pegs.
pub fn names(lines: &[Phrase]) -> Vec<CompactString> {
    let mut busiest: Vec<_> = niches(lines).into_values().filter(|words| words.len() > 1).collect();
    let uses = |words: &Fillers| words.values().sum::<usize>();
    let length = |words: &Fillers| words.keys().map(|word| word.len()).sum::<usize>();
    busiest.sort_by_key(|words| (Reverse(uses(words)), length(words)));
    busiest.truncate(NICHES_COMPARED);
    let Some((sources, targets)) = first_overlap(&busiest) else {
        return lines.iter().flat_map(|line| after_cues(line.body())).collect();
    };
    // In all but the shortest transcripts, a word that is used once is a slip.
    let is_short = uses(sources) <= FEWEST_TO_TRUST;
    let is_regular = |name: &&CompactString| {
        is_short || sources.get(*name).unwrap_or(&0) + targets.get(*name).unwrap_or(&0) > 1
    };
    sources.keys().chain(targets.keys()).filter(is_regular).cloned().collect()
}

fn niches(lines: &[Phrase]) -> BTreeMap<(Side, Side), Fillers> {
    // Without spaces, a name may be several characters that are each a token.
    let continues = |token: &Token| token.glued && token.gap.is_empty() && !token.text.is_ascii();
    let mut niches: BTreeMap<_, Fillers> = BTreeMap::new();
    for tokens in lines.iter().map(|line| &line.tokens) {
        for start in 0..tokens.len() {
            for last in (start..tokens.len()).take(LONGEST_UNSPACED) {
                if !could_be_name(&tokens[last]) || (last > start && !continues(&tokens[last])) {
                    break;
                }
                let before = side(tokens[..start].last(), &tokens[start]);
                let after = side(Some(&tokens[last + 1]), &tokens[last + 1]);
                *niches
                    .entry((before, after))
                    .or_default()
                    .entry(key(&tokens[start..=last]))
                    .or_default() += 1;
            }
        }
    }
    niches
}

fn first_overlap(niches: &[Fillers]) -> Option<(&Fillers, &Fillers)> {
    for (place, second) in niches.iter().enumerate() {
        for first in &niches[..place] {
            if first.keys().any(|word| second.contains_key(word)) {
                return Some((first, second));
            }
        }
    }
    None
}

fn could_be_name(token: &Token) -> bool {
    let cues = Sense::FROM | Sense::TO | Sense::FROM_AFTER | Sense::TO_AFTER;
    // `ooo` is a disk in a drawing.
    let is_stroke = token.text.is_ascii() && token.is_one_letter_repeated();
    match token.kind {
        Kind::Label => true,
        Kind::Word => !token.means(cues | Sense::DISK | Sense::MOVE) && !is_stroke,
        _ => false,
    }
}

/// `after_gap` is the token that holds the punctuation on this side.
fn side(neighbour: Option<&Token>, after_gap: &Token) -> Side {
    let signs: CompactString = after_gap.separator().collect();
    match neighbour {
        None | Some(Token { kind: Kind::End, .. }) => (CompactString::default(), Kind::End),
        Some(token) if token.means(Sense::FROM | Sense::TO) => (token.text.clone(), Kind::Word),
        Some(_) if !signs.is_empty() => (signs, Kind::Punctuation),
        Some(token) if token.is_slot() => (CompactString::default(), token.kind),
        Some(token) => (token.text.clone(), token.kind),
    }
}

/// Where nothing varies: the words in `move from red to blue` or `red -> blue`.
fn after_cues(line: &[Token]) -> Vec<CompactString> {
    let words: Vec<_> = line.iter().filter(|token| !token.means(Sense::PEG)).collect();
    let speaks_of_moving = line.iter().any(|token| token.means(Sense::DISK | Sense::MOVE));
    let pegs = match words[..] {
        [from, arrow, to] if arrow.is_arrow() => [from, to],
        [.., cue, from, link, to]
            if speaks_of_moving && cue.means(Sense::FROM) && link.means(Sense::TO) =>
        {
            [from, to]
        }
        _ => return Vec::new(),
    };
    if pegs.iter().any(|peg| !could_be_name(peg) || peg.is_letter()) {
        return Vec::new();
    }
    pegs.map(|peg| peg.text.clone()).into()
}
