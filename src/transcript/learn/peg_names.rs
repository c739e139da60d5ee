//! Finds peg names that the lexicon lacks.
//!
//! A word's context is what stands on both sides of it. The source and the target are in the two
//! commonest contexts whose words vary and overlap.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use compact_str::CompactString;

use super::row::FEWEST_TO_TRUST;
use crate::text::lexicon::LONGEST_UNSPACED;
use crate::text::names::key;
use crate::text::{Kind, Phrase, Sense, Token, Tokens};
use crate::transcript::rules::heuristics::without_peg_nouns;

/// How many of the commonest contexts are compared with each other.
const CONTEXTS_COMPARED: usize = 12;

/// What stands on one side of a word: its punctuation, or else its neighbour.
type Side = (CompactString, Kind);
/// The words in a context, and how often each stands there.
type WordCounts = BTreeMap<CompactString, usize>;

/// The words that are likeliest to be pegs.
pub fn names(lines: &[Phrase]) -> Vec<CompactString> {
    let mut commonest: Vec<_> =
        contexts(lines).into_values().filter(|words| words.len() > 1).collect();
    let uses = |words: &WordCounts| words.values().sum::<usize>();
    let length = |words: &WordCounts| words.keys().map(|word| word.len()).sum::<usize>();
    commonest.sort_by_key(|words| (Reverse(uses(words)), length(words)));
    commonest.truncate(CONTEXTS_COMPARED);
    let overlap = commonest.iter().enumerate().find_map(|(place, second)| {
        let shares_word = |first: &&WordCounts| first.keys().any(|word| second.contains_key(word));
        Some((commonest[..place].iter().find(shares_word)?, second))
    });
    let Some((sources, targets)) = overlap else {
        return lines.iter().flat_map(|line| after_cues(line.body())).collect();
    };
    // In all but the shortest transcripts, a word that is used once is a mistake.
    let is_short = uses(sources) <= FEWEST_TO_TRUST;
    let is_regular = |name: &&CompactString| {
        is_short || sources.get(*name).unwrap_or(&0) + targets.get(*name).unwrap_or(&0) > 1
    };
    sources.keys().chain(targets.keys()).filter(is_regular).cloned().collect()
}

fn contexts(lines: &[Phrase]) -> BTreeMap<(Side, Side), WordCounts> {
    // Without spaces, a name may be several characters that are each a token.
    let continues = |token: &Token| token.glued && token.gap.is_empty() && !token.text.is_ascii();
    let mut contexts: BTreeMap<_, WordCounts> = BTreeMap::new();
    for tokens in lines.iter().map(|line| &line.tokens) {
        for start in 0..tokens.len() {
            for last in (start..tokens.len()).take(LONGEST_UNSPACED) {
                if !could_be_name(&tokens[last]) || (last > start && !continues(&tokens[last])) {
                    break;
                }
                let before = side(tokens[..start].last(), &tokens[start]);
                let after = side(Some(&tokens[last + 1]), &tokens[last + 1]);
                let words = contexts.entry((before, after)).or_default();
                *words.entry(key(&tokens[start..=last])).or_default() += 1;
            }
        }
    }
    contexts
}

fn could_be_name(token: &Token) -> bool {
    // `ooo` is a disk in a drawing.
    let is_stroke = token.text.is_ascii() && token.is_one_letter_repeated();
    match token.kind {
        Kind::Label => true,
        Kind::Word => !token.means(Sense::DIRECTION | Sense::DISK | Sense::MOVE) && !is_stroke,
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
    let speaks_of_moving = line.says(Sense::DISK | Sense::MOVE);
    let pegs = match without_peg_nouns(line)[..] {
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
