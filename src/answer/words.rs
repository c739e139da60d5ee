//! The English phrases by which a reply marks, reviews, shortens or takes back its answer.
//!
//! A parameter called `lower` is text in lower case.

use std::ops::Range;
use std::sync::OnceLock;

use super::{has_any, starts_with_any, up_to};

/// What models write in place of moves, besides an ellipsis.
static GAPS: Phrases = Phrases::new("and so on|and so forth|etc.|omitted|for brevity|truncated");
/// The same, or a remark between moves: that depends on whether the solution goes on.
static HINTS: Phrases = Phrases::new(
    "more moves|more steps|remaining|the rest|continu|repeat|pattern|too long|too many",
);
/// Words after which the answer starts anew, if moves follow.
pub static ANNOUNCEMENTS: Phrases = Phrases::new(
    "final answer|final solution|final sequence|final list|final moves|\
    answer:|answer is|corrected|revised|correction:|correct sequence is|correct solution is|\
    correct moves are|start over|start again|try again|redo|restart|that fails|that's wrong|\
    is wrong|was wrong|is incorrect|not right|a mistake|an error",
);
/// Words of a heading under which the moves are only gone through again.
pub static REVIEWS: Phrases =
    Phrases::new("verif|check|confirm|explanation|explain|simulat|for example");
/// Further words that introduce a quotation from an answer that has already been given.
static QUOTATIONS: Phrases = Phrases::new(
    "example|e.g.|means|represent|format|follows|why|how to read|how it|key |\
    pattern|strategy|breakdown|summary|walk|trace|step-by-step|step by step|observ|note|recursi|\
    alternat|consists|approach|algorithm|in this solution|first move",
);
/// Words of a heading that ends a review, because a new answer may follow.
pub static SUBMISSIONS: Phrases = Phrases::new(
    "submit|answer|instead|better|shorter|use this|final solution|really|also move|also put",
);
/// Words that make the moves after them a side remark or a second choice.
pub static ASIDES: Phrases = Phrases::new(
    "for comparison|by comparison|compare|by contrast|for reference|for example|\
    for instance|an example|e.g.|alternativ|another option|another possib|or |or:|or,|if |\
    otherwise|instead of|rather than|do not|don't|avoid|hypothetical",
);

/// Words that take an answer back, unless they are negated: "no mistakes".
static FAULTS: Phrases = Phrases::new(
    "wrong|incorrect|mistake|error|invalid|flawed|fails|failed|impossible|\
    unsolvable|give up|giving up|gave up|retract|withdraw|disregard|ignore|no longer|bogus|\
    refuse|different approach|is unknown|scratch that|\
    strike that|scrap |discard|forget th|forget it|never mind|nevermind|take that back|\
    take it back|take this back|taking that back|oops|kidding|joking|messed up|is illegal|\
    are illegal|violates|breaks the rule|breaks a rule|start over|start again|try again|redo|\
    another go|another try|another attempt|second thought|on reflection|changed my mind|cancel|\
    just a draft|only a draft|was a draft|only an example|just an example|undo ",
);
/// Words that take it back and are a negation already.
static DENIALS: Phrases = Phrases::new(
    "not right|not be right|not be correct|not know|not correct|not valid|not legal|\
    not it|not quite|not work|\
    not solve|not the answer|not my answer|not my final|not the final|not a solution|\
    not the solution|not a valid|not be solved|not use th|not submit|not count|not trust|\
    no solution|no answer|unable to solve",
);
/// Words of hesitation. They take an answer back unless an affirmation follows.
static HESITATIONS: Phrases =
    Phrases::new("wait|hmm|hold on|actually|no,|no.|no!|nope|sorry|not sure|reconsider");
static AFFIRMATIONS: Phrases = Phrases::new(
    "yes|correct|right|valid|works|checks out|shortest|optimal|minim|\
    confirm|verified|fine|looks good",
);
/// A sentence that starts with one of these changes the moves.
static EDITS: Phrases = Phrases::new(
    "reverse|swap|drop |remove|delete|skip |omit |replace|append|add a|add one|add the|insert|\
    repeat|change |exchange|leave out|flip |move it back|put it back",
);
static EDITS_ANYWHERE: Phrases = Phrases::new(
    "in reverse|reversed|backwards|one more move|\
    extra move|additional move|except the last|except for the last|without the last",
);
/// Words that may stand before the verb of an order.
const FILLERS: &str = "then now next finally and but also please just so lastly afterwards";
/// A negation counts for this many words after it.
const NEGATION_REACH: usize = 4;

/// Phrases to look for at the start of a word.
pub struct Phrases {
    /// They are separated by `|`, and each starts with a letter.
    text: &'static str,
    by_initial: OnceLock<Vec<Vec<&'static str>>>,
}

impl Phrases {
    const fn new(text: &'static str) -> Self {
        Self { text, by_initial: OnceLock::new() }
    }

    /// Each place where one of them stands, in order.
    pub fn find(&self, lower: &str) -> impl Iterator<Item = Range<usize>> {
        let with_initial =
            |initial| self.text.split('|').filter(|it| it.starts_with(initial)).collect();
        let by_initial = self.by_initial.get_or_init(|| ('a'..='z').map(with_initial).collect());
        let bytes = lower.as_bytes();
        (0..bytes.len()).filter_map(move |at| {
            let phrases = by_initial.get(usize::from(bytes[at].wrapping_sub(b'a')))?;
            if at > 0 && bytes[at - 1].is_ascii_alphabetic() {
                return None;
            }
            let phrase = phrases.iter().find(|it| bytes[at..].starts_with(it.as_bytes()))?;
            Some(at..at + phrase.len())
        })
    }

    pub fn are_in(&self, lower: &str) -> bool {
        self.find(lower).next().is_some()
    }

    fn start(&self, lower: &str) -> bool {
        self.find(lower).next().is_some_and(|phrase| phrase.start == 0)
    }

    /// The same as [`Phrases::find`], without those that a negation comes just before.
    fn find_affirmed(&self, lower: &str) -> impl Iterator<Item = Range<usize>> {
        let is_negation = |word: &str| {
            matches!(word, "no" | "not" | "never" | "without" | "nothing" | "any" | "none" | "if")
                || word.ends_with("n't")
                || starts_with_any(word, &["avoid", "prevent"])
        };
        self.find(lower).filter(move |phrase| {
            let near = lower.floor_char_boundary(phrase.start.saturating_sub(60))..phrase.start;
            let clause = lower[near].rsplit(['.', ',', ';', ':', '!', '?', '\n', '-', '—']).next();
            let before = clause.unwrap_or_default().split_whitespace().rev();
            let is_compound = lower[phrase.end..].starts_with('-');
            !is_compound && !before.take(NEGATION_REACH).any(is_negation)
        })
    }
}

/// Where the text first says that moves are left out.
pub fn gap(text: &str) -> Option<usize> {
    let lower = &text.to_ascii_lowercase();
    // Dots straight after a word only trail off.
    let stands_alone =
        |&at: &usize| !lower[..at].ends_with(|c: char| c.is_alphabetic() || c == '.');
    let places = |part| lower.match_indices(part).map(|(at, _)| at);
    let dots = ["...", "…", "⋮"].into_iter().filter_map(|dots| places(dots).find(stands_alone));
    // After a heading "Last 5 moves:", those before them may be missing.
    let is_heading = |&at: &usize| {
        let count = lower[at + "last ".len()..].trim_start_matches("few");
        let noun = count.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        starts_with_any(noun, &["moves:", "steps:", "moves**"])
    };
    let last_moves = places("last ").find(is_heading);
    GAPS.find(lower).map(|gap| gap.start).take(1).chain(dots).chain(last_moves).min()
}

/// Where it last has words that may mean the same.
pub fn hint(text: &str) -> Option<usize> {
    HINTS.find(&text.to_ascii_lowercase()).last().map(|hint| hint.start)
}

/// Whether the text has a [`gap`] or a [`hint`].
pub fn may_omit_moves(text: &str) -> bool {
    gap(text).is_some() || hint(text).is_some()
}

pub fn introduces_quotation(lower: &str) -> bool {
    (REVIEWS.are_in(lower) || QUOTATIONS.are_in(lower) || lower.contains("th move"))
        && !SUBMISSIONS.are_in(lower)
}

/// Where the text first takes back what came before it.
pub fn retraction(lower: &str) -> Option<usize> {
    // "isn't right" and "cannot solve" are "not right" and "not solve".
    let contractions =
        ["n't ", "n’t ", "cannot "].into_iter().flat_map(|it| lower.match_indices(it));
    let contracted = contractions.filter(|&(at, contraction)| {
        let rest: String = lower[at + contraction.len()..].chars().take(20).collect();
        DENIALS.start(&format!("not {rest}"))
    });
    let plain = FAULTS.find_affirmed(lower).chain(DENIALS.find(lower)).map(|phrase| phrase.start);
    // "It is impossible in fewer moves" is praise.
    let is_about_answer = |&at: &usize| {
        let near = &lower[at..lower.floor_char_boundary(at + 50)];
        !has_any(up_to(near, ['.', ',', ';', ':', '\n']), &["fewer", "less than", "shorter"])
    };
    let start_of_word = |(at, _)| lower[..at].trim_end_matches(char::is_alphabetic).len();
    plain.chain(contracted.map(start_of_word)).filter(is_about_answer).min()
}

/// The same, or else where it hesitates and never affirms its answer after that.
pub fn retraction_or_hesitation(lower: &str) -> Option<usize> {
    let is_open = |it: &Range<usize>| AFFIRMATIONS.find_affirmed(&lower[it.end..]).next().is_none();
    retraction(lower).or_else(|| Some(HESITATIONS.find(lower).last().filter(is_open)?.start))
}

/// Whether a line tells the reader to change the moves.
pub fn orders_edit(lower: &str) -> bool {
    EDITS_ANYWHERE.find_affirmed(lower).next().is_some()
        || lower.split(['.', ',', ';', ':', '(']).any(|sentence| EDITS.start(order(sentence)))
}

/// A sentence from its first word that may be a verb: `move it` for `3. Then, move it`.
pub fn order(sentence: &str) -> &str {
    let mut rest = sentence;
    loop {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
        if !FILLERS.split(' ').any(|filler| filler == &rest[..length]) {
            return rest;
        }
        rest = &rest[length..];
    }
}
