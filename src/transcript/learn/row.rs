//! Cuts the sample into rows. A row may be one move: it is a line, or a piece of one that has many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::text::{Kind, Phrase, Sense, Token, Tokens};
use crate::transcript::rules::heuristics::is_link;

/// Fewer moves than this fit almost any reading.
pub const FEWEST_TO_TRUST: usize = 3;
/// How many of a line's commonest gaps are tried as the one between moves.
const GAPS_TRIED: usize = 6;
/// Two moves have at least this many slots.
const FEWEST_SLOTS: usize = 4;
/// How many of a piece's slots are compared with each other.
const SLOTS_COMPARED: usize = 8;
/// A wrong answer may have a move from a peg to itself in one of this many rows.
pub const RAREST_SAME_PEG: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Row<'a> {
    pub tokens: &'a [Token],
    /// Whether a bracket closes directly after it.
    pub closed: bool,
    /// Whether it is less than its whole line.
    pub is_piece: bool,
}

impl<'a> Row<'a> {
    /// The tokens in this range of a phrase's, which go on for at least one more.
    pub fn new(phrase: &'a [Token], range: Range<usize>) -> Self {
        let closed = phrase[range.end].follows_closing_bracket();
        Self { closed, is_piece: range.len() + 1 < phrase.len(), tokens: &phrase[range] }
    }

    /// Where it starts in the text.
    pub fn offset(&self) -> usize {
        self.tokens.span().start
    }

    pub fn slots(&self) -> usize {
        self.tokens.iter().filter(|token| token.is_slot()).count()
    }
}

/// Whether more than two thirds of the rows end in a bracket.
pub fn are_closed(rows: &[Row]) -> bool {
    3 * rows.iter().filter(|row| row.closed).count() > 2 * rows.len()
}

/// Whether the rows are in brackets, each from its first token on.
pub fn are_in_brackets(rows: &[Row]) -> bool {
    are_closed(rows) && rows.iter().all(|row| row.tokens[0].follows_opening_bracket())
}

/// A key for some tokens' words, arrows and kinds of slot, and the punctuation between their slots.
pub fn shape(tokens: &[Token]) -> String {
    let mut shape = String::with_capacity(4 * tokens.len());
    for (at, token) in tokens.iter().enumerate() {
        // No word and no gap has a control character, so these mark where each token starts.
        shape.push(char::from(token.kind as u8));
        if token.kind == Kind::Word {
            shape.push_str(&token.text);
        } else if at > 0 && token.is_slot() && tokens[at - 1].is_slot() {
            shape.extend(token.separator());
        }
    }
    shape
}

/// Groups the items by a key. The largest group comes first, and of equals the one that starts first.
pub fn group_by<T, K: Ord>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<Vec<T>> {
    let (mut places, mut groups) = (BTreeMap::new(), Vec::<Vec<T>>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}

/// The places of the slots of one would-be move.
type Piece<'a> = &'a [usize];

/// How well a kind of gap splits a line: the number of pieces of one shape, with one more if a
/// bracket ends each; whether one does; and the gap's punctuation. The first difference decides.
type SplitFit = (usize, bool, usize);

/// The rows of these lines: each line, or its pieces if it holds many moves.
pub fn rows(lines: &[Phrase]) -> Vec<Row<'_>> {
    let shapes: Vec<_> = lines.iter().map(|line| shape(line.body())).collect();
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    shapes.iter().for_each(|shape| *uses.entry(shape).or_default() += 1);
    // Lines of one shape are all split, or none is; one try tells which.
    let (mut rows, mut whole) = (Vec::new(), BTreeSet::new());
    for (line, shape) in lines.iter().zip(&shapes) {
        if !whole.contains(shape)
            && let Some(pieces) = split(&line.tokens, uses[shape.as_str()] == 1)
        {
            rows.extend(pieces);
        } else {
            whole.insert(shape);
            rows.push(Row::new(&line.tokens, 0..line.body().len()));
        }
    }
    rows
}

/// The pieces of a phrase, if some text between slots splits it into many of one shape.
///
/// Two pieces are enough if `is_unique`: no other line has the same shape.
pub fn split(phrase: &[Token], is_unique: bool) -> Option<Vec<Row<'_>>> {
    let slots: Vec<_> = (0..phrase.len()).filter(|&at| phrase[at].is_slot()).collect();
    if slots.len() < FEWEST_SLOTS {
        return None;
    }
    let gap = |&[first, last]: &[usize; 2]| &phrase[first..=last];
    let mut best: Option<(SplitFit, Vec<Piece>)> = None;
    for kind_of in [exact_gap, rough_gap] {
        let kinds = group_by(slots.array_windows(), |ends| kind_of(gap(ends)));
        for gaps in kinds.iter().take(GAPS_TRIED) {
            let ends_piece = |slot: &usize| gaps.binary_search_by_key(slot, |gap| gap[0]).is_ok();
            let pieces: Vec<_> = slots.split_inclusive(ends_piece).collect();
            if let Some(fit) = split_fit(phrase, &pieces, gap(gaps[0]), is_unique)
                && best.as_ref().is_none_or(|(best, _)| fit > *best)
            {
                best = Some((fit, pieces));
            }
        }
    }
    best.map(|(_, pieces)| with_words(phrase, &pieces)).or_else(|| flat_pairs(phrase))
}

/// A key for the words, punctuation and line ends in a gap. It runs from one slot to the next, both
/// included.
fn exact_gap(gap: &[Token]) -> (String, String) {
    let mut signs = String::new();
    for token in &gap[1..] {
        signs.extend(token.separator());
        signs.push(if token.starts_line() { '\n' } else { ' ' });
    }
    (shape(gap), signs)
}

/// The same, but a gap that ends a bracket or a sentence is known by that sign alone.
fn rough_gap(gap: &[Token]) -> (String, String) {
    let sign = gap[1..].iter().flat_map(Token::separator).find(|&sign| ")]};.".contains(sign));
    sign.map_or_else(|| exact_gap(gap), |sign| (shape(&gap[..1]), sign.into()))
}

/// `None` if these pieces are no moves.
fn split_fit(line: &[Token], pieces: &[Piece], gap: &[Token], is_unique: bool) -> Option<SplitFit> {
    let closes = gap[1].follows_closing_bracket();
    if !closes && gap[1..gap.len() - 1].iter().any(is_link) {
        return None;
    }
    let tokens = |piece: Piece| &line[piece[0]..=piece[piece.len() - 1]];
    let moves = pieces.iter().filter(|piece| piece.len() > 1 && could_be_move(tokens(piece)));
    let groups = group_by(moves, |piece| shape(tokens(piece)));
    // How many pieces have the commonest shape, and how many slots that has.
    let (alike, width) = groups.iter().map(|group| (group.len(), group[0].len())).max()?;
    let slots: usize = pieces.iter().map(|piece| piece.len()).sum();
    let is_enough = if alike >= FEWEST_TO_TRUST {
        3 * alike * width >= slots
    } else {
        let fill_line = 2 * width + 1 >= slots || (closes && pieces.len() == alike + 1);
        // `[1, 3], [1, 2],` is a part of a longer list.
        let list_goes_on = closes && line[line.len() - 1].separator().any(|it| it == ',');
        alike == 2 && fill_line && (is_unique || list_goes_on || are_two_sentences(line, pieces))
    };
    let signs = gap[1..].iter().map(|it| it.separator().count() + usize::from(it.starts_line()));
    is_enough.then(|| (alike + usize::from(closes), closes, signs.sum()))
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
    let backwards = phrase[earliest..slot].iter().rev().zip(opening.iter().rev());
    let after_bracket = (earliest..=slot).rfind(|at| follows(at, &[')', ']', '}', ';']));
    let after_sign = (earliest..=slot).find(|at| follows(at, &['\n', '.', ',']));
    let opening_words = backwards.take_while(|(word, opener)| word.text == opener.text).count();
    after_bracket.or(after_sign).unwrap_or(slot - opening_words)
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
