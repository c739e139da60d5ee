//! Finds the records in a line that holds many moves.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::table::{FEWEST_TO_TRUST, Row, Shape};
use crate::text::{Kind, Sense, Token};
use crate::transcript::rules::clues::is_link;

/// How many of a line's commonest gaps are tried as the one between moves.
const GAPS_TRIED: usize = 6;
/// Two moves have at least this many slots.
const FEWEST_SLOTS: usize = 4;
/// How many of a piece's slots are compared with each other.
const SLOTS_COMPARED: usize = 8;
/// In a flat list of pegs, at most one pair in this many may be the same peg twice.
const RAREST_SAME_PEG: usize = 8;

/// The places of the slots of one would-be move.
type Piece<'a> = &'a [usize];

/// What the text from one slot to the next is known by.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum GapKind {
    /// Its words, and its punctuation and line ends.
    Exact(Shape, String),
    /// Only that it ends a bracket or a sentence with this sign.
    Closing(Kind, char),
}

/// How well a kind of gap cuts a line. The first difference decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CutFit {
    /// The pieces of one shape, and one more if a bracket ends each.
    alike: usize,
    closes: bool,
    /// How much punctuation the gap has.
    signs: usize,
}

/// The pieces of a phrase, if some text between slots cuts it into many of one shape.
///
/// Two pieces are enough if `is_unique`: no other line has the same shape.
pub fn cut(phrase: &[Token], is_unique: bool) -> Option<Vec<Row<'_>>> {
    let slots: Vec<_> = (0..phrase.len()).filter(|&at| phrase[at].is_slot()).collect();
    if slots.len() < FEWEST_SLOTS {
        return None;
    }
    let mut best: Option<(CutFit, Vec<Piece>)> = None;
    for kind_of in [GapKind::exact, GapKind::rough] {
        for gaps in commonest(slots.windows(2).map(|pair| kind_of(&phrase[pair[0]..=pair[1]]))) {
            let pieces = split_after(&slots, &gaps);
            let gap = &phrase[slots[gaps[0]]..=slots[gaps[0] + 1]];
            if let Some(fit) = CutFit::new(phrase, &pieces, gap, is_unique)
                && best.as_ref().is_none_or(|(best, _)| fit > *best)
            {
                best = Some((fit, pieces));
            }
        }
    }
    match best {
        Some((_, pieces)) => Some(with_words(phrase, &pieces)),
        None => flat_pairs(phrase),
    }
}

impl GapKind {
    /// `gap` runs from one slot to the next, both included.
    fn exact(gap: &[Token]) -> Self {
        let mut signs = String::new();
        for token in &gap[1..] {
            signs.extend(token.separator());
            signs.push(if token.starts_line() { '\n' } else { ' ' });
        }
        Self::Exact(Shape::of(gap), signs)
    }

    fn rough(gap: &[Token]) -> Self {
        match gap[1..].iter().flat_map(Token::separator).find(|&sign| ")]};.".contains(sign)) {
            Some(sign) => Self::Closing(gap[0].kind, sign),
            None => Self::exact(gap),
        }
    }
}

/// For each of the commonest kinds, which gaps have it. Of equals, the earliest in the line is first.
fn commonest(kinds: impl Iterator<Item = GapKind>) -> Vec<Vec<usize>> {
    let mut gaps_of: BTreeMap<GapKind, Vec<usize>> = BTreeMap::new();
    for (gap, kind) in kinds.enumerate() {
        gaps_of.entry(kind).or_default().push(gap);
    }
    let mut all: Vec<_> = gaps_of.into_values().collect();
    all.sort_by_key(|gaps| (Reverse(gaps.len()), gaps[0]));
    all.truncate(GAPS_TRIED);
    all
}

/// The slots, split after each of the given gaps.
fn split_after<'a>(slots: &'a [usize], gaps: &[usize]) -> Vec<Piece<'a>> {
    let starts = [0].into_iter().chain(gaps.iter().map(|gap| gap + 1));
    let ends = gaps.iter().map(|gap| gap + 1).chain([slots.len()]);
    starts.zip(ends).map(|(start, end)| &slots[start..end]).collect()
}

impl CutFit {
    /// `None` if these pieces are no moves.
    fn new(phrase: &[Token], pieces: &[Piece], gap: &[Token], is_unique: bool) -> Option<Self> {
        let closes = gap[1].follows_closing_bracket();
        if !closes && gap[1..gap.len() - 1].iter().any(is_link) {
            return None;
        }
        let slots: usize = pieces.iter().map(|piece| piece.len()).sum();
        let (alike, width) = commonest_shape(phrase, pieces)?;
        let is_enough = if alike >= FEWEST_TO_TRUST {
            // A third of the slots.
            3 * alike * width >= slots
        } else {
            let fill_line = 2 * width + 1 >= slots || (closes && pieces.len() == alike + 1);
            // `[1, 3], [1, 2],` is a part of a longer list.
            let list_goes_on = closes && phrase[phrase.len() - 1].separator().any(|it| it == ',');
            let are_two = is_unique || list_goes_on || are_two_sentences(phrase, pieces);
            alike == 2 && fill_line && are_two
        };
        if !is_enough {
            return None;
        }
        let signs = gap[1..]
            .iter()
            .map(|token| token.separator().count() + usize::from(token.starts_line()));
        Some(Self { alike: alike + usize::from(closes), closes, signs: signs.sum() })
    }
}

/// How many pieces have the commonest shape of two slots or more, and how many slots that has.
fn commonest_shape(phrase: &[Token], pieces: &[Piece]) -> Option<(usize, usize)> {
    let mut counts = BTreeMap::new();
    for &piece in pieces {
        if let [first, .., last] = *piece
            && could_be_move(&phrase[first..=last])
        {
            counts.entry(Shape::of(&phrase[first..=last])).or_insert((0, piece.len())).0 += 1;
        }
    }
    counts.into_values().max()
}

/// Whether the tokens have two slots of one kind, or lead to a slot. `key: 1` has neither.
fn could_be_move(tokens: &[Token]) -> bool {
    let mut kinds = BTreeSet::new();
    let mut slots = tokens.iter().filter(|token| token.is_slot()).take(SLOTS_COMPARED);
    slots.any(|slot| !kinds.insert((slot.kind, slot.is_letter())))
        || tokens.iter().any(|token| token.is_arrow() || token.means(Sense::TO))
}

/// Whether the last two pieces are different moves in words, rather than one move said twice.
fn are_two_sentences(phrase: &[Token], pieces: &[Piece]) -> bool {
    let [.., first, second] = pieces else { return false };
    let values = |piece: Piece| piece.iter().map(|&at| &phrase[at].text).collect::<Vec<_>>();
    let has_words = second[second.len() - 1] - second[0] >= second.len();
    has_words && values(first) != values(second)
}

/// Shares out the words between the pieces, of which there are at least two.
fn with_words<'a>(phrase: &'a [Token], pieces: &[Piece]) -> Vec<Row<'a>> {
    let last_slot = |piece: Piece| piece[piece.len() - 1];
    let opening = &phrase[..pieces[0][0]];
    let mut starts: Vec<_> = pieces
        .windows(2)
        .map(|pair| piece_start(phrase, opening, last_slot(pair[0]) + 1, pair[1][0]))
        .collect();
    // The first and the last piece take as many words as their neighbours, where there are that many.
    let (head, tail) = (pieces[1][0] - starts[0], starts[0] - last_slot(pieces[0]));
    starts.insert(0, pieces[0][0].saturating_sub(head));
    starts.push((last_slot(pieces[pieces.len() - 1]) + tail).min(phrase.len() - 1));
    starts.windows(2).map(|pair| Row::new(phrase, pair[0]..pair[1])).collect()
}

/// Where, from `earliest` to its first slot, a piece starts: after a closing sign, or else with the
/// words that the line opens with.
fn piece_start(phrase: &[Token], opening: &[Token], earliest: usize, slot: usize) -> usize {
    let follows = |at: &usize, signs: &[char]| phrase[*at].gap.contains(signs);
    if let Some(at) = (earliest..=slot).rfind(|at| follows(at, &[')', ']', '}', ';'])) {
        return at;
    }
    if let Some(at) = (earliest..=slot).find(|at| follows(at, &['\n', '.', ','])) {
        return at;
    }
    let backwards = phrase[earliest..slot].iter().rev().zip(opening.iter().rev());
    slot - backwards.take_while(|(word, opener)| word.text == opener.text).count()
}

/// `A C A B C B`: nothing but pegs, two to a move.
fn flat_pairs(phrase: &[Token]) -> Option<Vec<Row<'_>>> {
    let pegs = &phrase[..phrase.len() - 1];
    let is_flat =
        |token: &Token| token.is_slot() && token.gap.is_empty() && token.kind == pegs[0].kind;
    let moves = pegs.len() / 2;
    if moves < FEWEST_TO_TRUST || !pegs.iter().all(is_flat) {
        return None;
    }
    let same_peg = pegs.chunks_exact(2).filter(|pair| pair[0].text == pair[1].text).count();
    let values: BTreeSet<_> = pegs.iter().map(|token| &token.text).collect();
    if values.len() > moves || RAREST_SAME_PEG * same_peg > moves {
        return None;
    }
    Some((0..moves).map(|pair| Row::new(phrase, 2 * pair..2 * pair + 2)).collect())
}
