//! A row is a line, or a piece of one, that may be a move. Rows are grouped by their shape.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::text::{Kind, Token, Tokens};

/// Fewer moves than this fit almost any reading.
pub const FEWEST_TO_TRUST: usize = 3;

/// A line, or a piece of one.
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
