//! The text around a run's moves, kept so that the verdict can be checked against it.

use crate::lookup::Lookup;
use crate::text::Excerpt;
use crate::transcript::skipped::Reason;

/// After this many pieces of text, only those in new words are kept, and as many again of those.
const MOST_KEPT: usize = 10_000;

/// A piece of text that is no move.
#[derive(Clone, Debug)]
pub struct OtherText {
    /// How many of the run's moves come before it.
    pub after_moves: usize,
    pub kind: TextKind,
    pub excerpt: Excerpt,
    /// A number that texts share if they have the same words, whatever their pegs and numbers.
    pub words: u64,
}

/// Where a piece of text stands, and what it was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextKind {
    /// A skipped line, and the rule that skipped it. A heading ends in `:` and asks for no size.
    Line { reason: Reason, rule: &'static str, is_heading: bool },
    /// Words before the next move on its line, which are not known to be a prompt.
    Title,
    /// Words after the next move on its line. The excerpt marks the move.
    Remark,
    /// Blank lines or comments before the next move. The excerpt marks the move.
    Blank,
}

/// All that a run has besides its moves and boards.
#[derive(Clone, Debug, Default)]
pub struct Context {
    pub texts: Vec<OtherText>,
    /// For each wording: after how many different moves it stands, and the last of those.
    places: Lookup<u64, (usize, usize)>,
}

impl Context {
    /// `words` are the bytes that tell this text from others of its kind.
    pub(super) fn add(
        &mut self,
        after_moves: u64,
        kind: TextKind,
        words: &[u8],
        excerpt: impl FnOnce() -> Excerpt,
    ) {
        let (after_moves, words) = (after_moves as usize, hash_of_words(words));
        let is_new = self.places.get(&words).is_none();
        if is_new && self.texts.len() >= 2 * MOST_KEPT {
            return;
        }
        let (places, last) = self.places.get_or_insert(words, (0, 0));
        *places += usize::from(after_moves > *last);
        *last = after_moves;
        // Once such a text recurs, further copies tell nothing new.
        let is_only_formatting = matches!(
            kind,
            TextKind::Blank | TextKind::Remark | TextKind::Line { reason: Reason::Divider, .. }
        );
        if is_new || (self.texts.len() < MOST_KEPT && !(is_only_formatting && *places > 3)) {
            self.texts.push(OtherText { after_moves, kind, excerpt: excerpt(), words });
        }
    }

    /// Whether the text's words come back all through a run of this many moves, as a remark on each
    /// move does, or a trace of the calls.
    pub fn recurs(&self, text: &OtherText, moves: usize) -> bool {
        let Some(&(places, last)) = self.places.get(&text.words) else { return false };
        let between_moves = places.saturating_sub(usize::from(last >= moves));
        between_moves > 2 || (between_moves == 2 && moves == 3)
    }
}

/// The FNV-1a hash of the words that are longer than one letter.
fn hash_of_words(text: &[u8]) -> u64 {
    let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    let bytes = words.filter(|word| word.len() > 1).flatten();
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
