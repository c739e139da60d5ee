//! What a skipped line says that could bear on a verdict.

use compact_str::CompactString;

use super::stated::stated_size;
use crate::text::lexicon::NEGATIONS;
use crate::text::{Kind, Phrase, Sense, Token, Tokens};
use crate::transcript::layout::{Layout, Role, Wording};

/// A heading or a bare complaint has at most this many words.
const WORDS_IN_HEADING: usize = 5;

/// The words of a piece of text that is no move.
pub struct SkippedText<'a> {
    layout: &'a Layout,
    phrase: Phrase,
}

/// The labels of the pegs that some text leads from and to. It may name only one of them.
#[derive(Clone, Debug)]
pub struct NamedRoute {
    pub from: Option<CompactString>,
    pub to: Option<CompactString>,
    /// Whether a word or an arrow says so. Otherwise the text merely names two pegs.
    pub is_directed: bool,
    /// How many disks it speaks of.
    pub disks: Option<i64>,
    /// A pattern that reads the text as a move.
    pub pattern: String,
}

impl<'a> SkippedText<'a> {
    pub fn new(layout: &'a Layout, text: &str) -> Self {
        Self { layout, phrase: Phrase::of_text(text, &layout.dialect) }
    }

    pub fn route(&self) -> Option<NamedRoute> {
        let line = self.phrase.body();
        let pegs: Vec<_> = self.layout.find_pegs(line).collect();
        let is_cue = |word: Option<&Token>, sense, arrow| {
            word.is_some_and(|it| it.kind == arrow || (it.is_word(sense) && !it.means(Sense::ON)))
        };
        let before = |at: usize| line[..at].iter().rfind(|word| !word.means(Sense::PEG));
        let after = |at: usize| line[at + 1..].iter().find(|word| !word.means(Sense::PEG));
        let from = pegs.iter().copied().find(|&at| {
            is_cue(before(at), Sense::FROM, Kind::BackArrow)
                || is_cue(after(at), Sense::FROM_AFTER, Kind::Arrow)
        });
        let to = pegs.iter().copied().find(|&at| {
            is_cue(before(at), Sense::TO, Kind::Arrow)
                || is_cue(after(at), Sense::TO_AFTER, Kind::BackArrow)
        });
        let is_directed = from.or(to).is_some();
        let (from, to) = match (from, to, &pegs[..]) {
            (None, _, &[first, second]) if to != Some(first) => (Some(first), Some(second)),
            (None, None, _) => return None,
            _ => (from, to),
        };

        let mut wording = Wording::shape_of(line);
        from.inspect(|&at| wording.set_role(at, Role::From));
        to.inspect(|&at| wording.set_role(at, Role::To));
        let [from, to] = [from, to].map(|at| Some(line[at?].text.clone()));
        let disks = stated_size(line, true).map(|size| size.disks);
        Some(NamedRoute { from, to, is_directed, disks, pattern: wording.to_string() })
    }

    /// `Error: illegal move`, but not `No errors`, `Errors: 0` or `Invalid input`.
    pub fn reports_error(&self) -> bool {
        let line = self.phrase.body();
        let Some(at) = line.iter().position(|word| word.means(Sense::ERROR)) else { return false };
        let is_negated = line[..at].iter().any(|word| NEGATIONS.contains(&word.text.as_str()))
            || line.last().and_then(Token::value) == Some(0);
        !is_negated && !line.says(Sense::ASK)
    }

    /// The same in a few words about a move, which no rule of the game is.
    pub fn reports_bad_move(&self) -> bool {
        self.reports_error() && self.is_short() && self.phrase.body().says(Sense::MOVE)
    }

    /// `Not solved`, `Solved: false`
    pub fn denies_solution(&self) -> bool {
        let line = self.phrase.body();
        self.is_short() && line.says(Sense::NOT) && line.says(Sense::TASK)
    }

    /// `Expected output:`, but not `Example 2` or `Tower of Hanoi example`.
    pub fn introduces_example(&self) -> bool {
        let line = self.phrase.body();
        let is_example =
            line.says(Sense::EXAMPLE) && !line.has(Kind::Number) && !line.says(Sense::TASK);
        line.says(Sense::EXPECTED) || (is_example && self.is_short())
    }

    /// `Target: A -> C`, `Solution: A -> C`
    pub fn states_task(&self) -> bool {
        let line = self.phrase.body();
        line.means(0, Sense::TASK | Sense::GOAL | Sense::TARGET)
            && !line.says(Sense::MOVE | Sense::DISK | Sense::SOURCE | Sense::ASK)
    }

    fn is_short(&self) -> bool {
        self.phrase.body().len() <= WORDS_IN_HEADING
    }
}
