//! The ways to look at a sample. The one with the highest [score](Candidate::score) gives the
//! layout, and of equals the earliest.

use super::candidate::Candidate;
use super::row::{FEWEST_TO_TRUST, Row};
use super::sample::Sample;
use super::split::{rows, split};
use super::{choose, peg_names, planner};
use crate::kernel::MIN_PEGS;
use crate::text::{Dialect, HashSign, Kind, Phrase, Token, Tokens};
use crate::transcript::layout::{Layout, MoveSource, Spacing};
use crate::transcript::rule::Rule;

/// Its test says, from the best candidate so far, whether the strategy is worth a try.
type LearningRule = Rule<fn(Option<&Candidate>) -> bool, fn(&Sample) -> Option<Candidate>>;

static STRATEGIES: &[LearningRule] = &[
    Rule {
        name: "planner",
        example: "(move d1 d2 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 d2)",
        applies: always,
        outcome: planner::candidate,
    },
    Rule {
        name: "lines",
        example: "A -> B\nA -> C\nB -> C",
        applies: unless_clean,
        outcome: |sample| by_lines(sample, &sample.base.dialect),
    },
    Rule {
        name: "glued-pegs",
        example: "A->BA->CB->C",
        applies: unless_clean,
        outcome: with_glued_pegs,
    },
    Rule {
        name: "own-names",
        example: "oak -> elm\noak -> ash\nelm -> ash",
        applies: unless_clean,
        outcome: |sample| by_lines(sample, &with_own_names(sample)?),
    },
    Rule {
        name: "across-lines",
        example: "- from: A\n  to: B\n- from: A\n  to: C\n- from: B\n  to: C",
        applies: unless_clean,
        outcome: |sample| across_lines(sample, &sample.base.dialect),
    },
    Rule {
        name: "own-names-across-lines",
        example: "- from: oak\n  to: elm\n- from: oak\n  to: ash\n- from: elm\n  to: ash",
        applies: unless_clean,
        outcome: |sample| across_lines(sample, &with_own_names(sample)?),
    },
    Rule {
        name: "wrapped",
        example: "1: A -> C, 2: A -> B, 1: C -> B, 3: A\n-> C, 1: B -> A, 2: B -> C, 1: A -> C",
        applies: |best| {
            unless_clean(best) && best.is_some_and(|it| it.layout.spacing == Spacing::ManyALine)
        },
        outcome: wrapped,
    },
    Rule { name: "boards", example: "[1] [] []\n[] [] [1]", applies: always, outcome: boards },
    Rule {
        name: "headings",
        example: "## A -> B\n## A -> C\n## B -> C",
        applies: |best| best.is_none(),
        outcome: in_headings,
    },
];

fn always(_: Option<&Candidate>) -> bool {
    true
}

fn unless_clean(best: Option<&Candidate>) -> bool {
    !best.is_some_and(|best| best.profile.is_clean())
}

/// The best layout for a sample. If it has drawings that give no boards, moves in words come first:
/// the drawings' rows could pass for bare moves, and outnumber them.
pub fn best(sample: &Sample) -> Option<Candidate> {
    if let Some((rows, pictures)) = sample.pictures() {
        let mut without_pictures = sample.clone();
        without_pictures.base.has_pictures = true;
        without_pictures.drop_bytes(&rows);
        if let Some(best) = best_of_all(&without_pictures)
            && best.layout.wordings.first().is_some_and(|wording| !wording.is_bare())
            // A banner with a route, above drawings alone, is not their one move.
            && (best.profile.moves >= FEWEST_TO_TRUST || pictures <= 2 * best.profile.moves + 2)
        {
            return Some(best);
        }
    }
    best_of_all(sample)
}

fn best_of_all(sample: &Sample) -> Option<Candidate> {
    let mut best: Option<Candidate> = None;
    for strategy in STRATEGIES {
        if (strategy.applies)(best.as_ref())
            && let Some(candidate) = (strategy.outcome)(sample)
            && best.as_ref().is_none_or(|best| candidate.score() > best.score())
        {
            best = Some(Candidate { strategy: strategy.name, ..candidate });
        }
    }
    best
}

fn by_lines(sample: &Sample, dialect: &Dialect) -> Option<Candidate> {
    choose::candidate(sample, dialect, &rows(&sample.lines(dialect)), false)
}

/// `AC` for a move from A to C, or `A->CA->B` where the line ends were forgotten.
fn with_glued_pegs(sample: &Sample) -> Option<Candidate> {
    let dialect = Dialect { glued_pegs: sample.glued_pegs()?, ..sample.base.dialect.clone() };
    let candidate = by_lines(sample, &dialect)?;
    let parts = candidate.layout.wordings.first()?.parts.len();
    // Two letters that never vary are a word.
    let is_credible = if candidate.profile.moves >= FEWEST_TO_TRUST {
        candidate.profile.census.entries().len() >= MIN_PEGS.into() || parts <= 3
    } else {
        parts == 2 || candidate.layout.spacing == Spacing::ManyALine
    };
    is_credible.then_some(candidate)
}

/// The dialect with the pegs' names that no list has, if there are any.
fn with_own_names(sample: &Sample) -> Option<Dialect> {
    let mut dialect = sample.base.dialect.clone();
    let names = peg_names::names(&sample.lines(&dialect));
    let is_known = |name| sample.raw.iter().any(|it| it.kind == Kind::Label && it.text == name);
    if names.iter().all(is_known) {
        return None;
    }
    names.into_iter().for_each(|name| dialect.names.insert(name));
    Some(dialect)
}

/// Moves that take several lines each, as in indented JSON.
fn across_lines(sample: &Sample, dialect: &Dialect) -> Option<Candidate> {
    let phrase = Phrase::new(&sample.raw, dialect);
    let whole = Row::new(&phrase.tokens, 0..phrase.body().len());
    let mut rows = split(&phrase.tokens, true).or(whole.closed.then(|| vec![whole]))?;
    let pieces = rows.len();
    rows.retain(|row| row.tokens.iter().skip(1).any(Token::starts_line));
    if 2 * rows.len() <= pieces {
        return None;
    }
    let candidate = choose::candidate(sample, dialect, &rows, true)?;
    let is_credible = candidate.layout.wordings.first()?.closed
        || (candidate.is_cued && candidate.profile.moves >= FEWEST_TO_TRUST);
    if is_credible { Some(candidate) } else { None }
}

/// A paragraph of moves whose lines break anywhere.
fn wrapped(sample: &Sample) -> Option<Candidate> {
    let dialect = Dialect { is_wrapped: true, ..sample.base.dialect.clone() };
    let phrase = Phrase::new(&sample.raw, &dialect);
    let candidate = choose::candidate(sample, &dialect, &split(&phrase.tokens, true)?, true)?;
    // Otherwise the end of one broken move could join the start of the next.
    if candidate.profile.is_clean() { Some(candidate) } else { None }
}

fn boards(sample: &Sample) -> Option<Candidate> {
    sample.base.boards.as_ref()?;
    let layout = Layout { source: MoveSource::Boards, ..sample.base.clone() };
    // The captions are the pegs that other lines must not speak of.
    Some(Candidate::with_found_pegs(sample, layout))
}

/// Moves that are all Markdown headings, and so look like comments.
fn in_headings(sample: &Sample) -> Option<Candidate> {
    if !sample.raw.has(Kind::Comment) {
        return None;
    }
    let mut base = sample.base.clone();
    base.dialect.hash = HashSign::Heading;
    let sample = Sample::new(sample.text, sample.range.start, base, sample.pegs);
    by_lines(&sample, &sample.base.dialect).filter(|it| it.profile.moves >= FEWEST_TO_TRUST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strategy_wins_its_example_and_reads_all_of_it() {
        for strategy in STRATEGIES {
            let sample = Sample::new(strategy.example.as_bytes(), 0, Layout::default(), None);
            let best = best(&sample).unwrap_or_else(|| panic!("nothing reads {}", strategy.name));
            assert_eq!((best.strategy, best.profile.doubts.len()), (strategy.name, 0));
        }
    }
}
