//! The ways to look at a sample. The one with the highest [score](Learned::score) gives the
//! layout, and of equals the earliest.

use super::learned::Learned;
use super::row::{FEWEST_TO_TRUST, Row, rows, split};
use super::sample::Sample;
use super::{choose, peg_names};
use crate::kernel::MIN_PEGS;
use crate::text::{Dialect, HashSign, Kind, Phrase, Sense, Token, Tokens};
use crate::transcript::layout::{Layout, MoveSource, Part, Role, SlotClass, Spacing, Wording};
use crate::transcript::rule::{Rule, rule};

/// Its test says, from the best candidate so far, whether the strategy is worth a try.
type Strategy = Rule<fn(Option<&Learned>) -> bool, fn(&Sample) -> Option<Learned>>;

static STRATEGIES: &[Strategy] = &[
    rule("planner", "(move d1 d2 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 d2)", planner, |_| true),
    rule("lines", "A -> B\nA -> C\nB -> C", |it| by_lines(it, &it.base.dialect), unless_clean),
    rule("glued-pegs", "A->BA->CB->C", with_glued_pegs, unless_clean),
    rule(
        "own-names",
        "oak -> elm\noak -> ash\nelm -> ash",
        |sample| by_lines(sample, &with_own_names(sample)?),
        unless_clean,
    ),
    rule(
        "across-lines",
        "- from: A\n  to: B\n- from: A\n  to: C\n- from: B\n  to: C",
        |sample| across_lines(sample, &sample.base.dialect),
        unless_clean,
    ),
    rule(
        "own-names-across-lines",
        "- from: oak\n  to: elm\n- from: oak\n  to: ash\n- from: elm\n  to: ash",
        |sample| across_lines(sample, &with_own_names(sample)?),
        unless_clean,
    ),
    rule(
        "wrapped",
        "1: A -> C, 2: A -> B, 1: C -> B, 3: A\n-> C, 1: B -> A, 2: B -> C, 1: A -> C",
        wrapped,
        |best| unless_clean(best) && best.is_some_and(|it| it.layout.spacing == Spacing::ManyALine),
    ),
    rule("boards", "[1] [] []\n[] [] [1]", boards, |_| true),
    rule("headings", "## A -> B\n## A -> C\n## B -> C", in_headings, |best| best.is_none()),
];

fn unless_clean(best: Option<&Learned>) -> bool {
    !best.is_some_and(|best| best.profile.is_clean())
}

/// The best layout for a sample. If it has drawings that give no boards, moves in words come first:
/// the drawings' rows could pass for bare moves, and outnumber them.
pub fn best(sample: &Sample) -> Option<Learned> {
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

fn best_of_all(sample: &Sample) -> Option<Learned> {
    let mut best: Option<Learned> = None;
    for strategy in STRATEGIES {
        if (strategy.applies)(best.as_ref())
            && let Some(candidate) = (strategy.outcome)(sample)
            && best.as_ref().is_none_or(|best| candidate.score() > best.score())
        {
            best = Some(Learned { strategy: strategy.name, ..candidate });
        }
    }
    best
}

fn by_lines(sample: &Sample, dialect: &Dialect) -> Option<Learned> {
    choose::candidate(sample, dialect, &rows(&sample.lines(dialect)), false)
}

/// A planner's steps say what a disk leaves and what it lands on: `(move d1 d2 peg3)`.
fn planner(sample: &Sample) -> Option<Learned> {
    let first_step = sample.raw_lines().find_map(disk_prefix)?;
    let dialect =
        Dialect { disk_prefix: Some(first_step.text.clone()), ..sample.base.dialect.clone() };
    // With only pegs for places, the usual tables serve.
    let wording = sample.lines(&dialect).iter().find_map(wording_with_support)?;
    Some(Learned::new(sample, Layout { wordings: vec![wording], dialect, ..sample.base.clone() }))
}

/// The `d` in a line such as `move d1 d2 peg3`, where it starts the names of two disks.
fn disk_prefix(line: &[Token]) -> Option<&Token> {
    let objects = line.array_windows().filter(|[name, number]| name.is_numbered_by(number));
    let mut prefixes = objects.map(|[name, _]| name);
    let disk = prefixes.next()?;
    let is_disk = disk.means(Sense::DISK) || disk.text == "d";
    if is_disk && prefixes.any(|other| other.text == disk.text) { Some(disk) } else { None }
}

/// The wording of a line that ends in a disk and two places, one of which is a disk too.
fn wording_with_support(line: &Phrase) -> Option<Wording> {
    let tokens = line.body();
    let at = tokens.iter().position(|token| token.means(Sense::SUPPORT))?;
    let [_, from, to, cost @ ..] = &tokens[at..] else { return None };
    let verb = tokens[..at].last().filter(|verb| verb.kind == Kind::Word)?;
    let has_support = from.means(Sense::SUPPORT) || to.means(Sense::SUPPORT);
    if !(from.is_slot() && to.is_slot() && has_support) || cost.len() > 1 {
        return None;
    }
    let slot = |role, class| Part::Slot { role, class, gap: None };
    let parts = vec![
        Part::Fixed(verb.clone()),
        slot(Role::Disk, SlotClass::Number),
        slot(Role::From, SlotClass::LabelOrNumber),
        slot(Role::To, SlotClass::LabelOrNumber),
    ];
    let tail = cost.iter().map(|_| slot(Role::Other, SlotClass::Number)).collect();
    Some(Wording { parts, tail, ..Wording::default() })
}

/// `AC` for a move from A to C, or `A->CA->B` where the line ends were forgotten.
fn with_glued_pegs(sample: &Sample) -> Option<Learned> {
    let dialect = Dialect { glued_pegs: sample.glued_pegs()?, ..sample.base.dialect.clone() };
    let candidate = by_lines(sample, &dialect)?;
    let parts = candidate.layout.wordings.first()?.parts.len();
    // Two letters that never vary are a word.
    let is_credible = if candidate.profile.moves >= FEWEST_TO_TRUST {
        candidate.profile.label_counts.entries().len() >= MIN_PEGS.into() || parts <= 3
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
    dialect.names.extend(names);
    Some(dialect)
}

/// Moves that take several lines each, as in indented JSON.
fn across_lines(sample: &Sample, dialect: &Dialect) -> Option<Learned> {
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
    is_credible.then_some(candidate)
}

/// A paragraph of moves whose lines break anywhere.
fn wrapped(sample: &Sample) -> Option<Learned> {
    let dialect = Dialect { is_wrapped: true, ..sample.base.dialect.clone() };
    let phrase = Phrase::new(&sample.raw, &dialect);
    let candidate = choose::candidate(sample, &dialect, &split(&phrase.tokens, true)?, true)?;
    // Otherwise the end of one broken move could join the start of the next.
    candidate.profile.is_clean().then_some(candidate)
}

fn boards(sample: &Sample) -> Option<Learned> {
    sample.base.boards.as_ref()?;
    let layout = Layout { source: MoveSource::Boards, ..sample.base.clone() };
    // The captions are the pegs that other lines must not speak of.
    Some(Learned::with_found_pegs(sample, layout))
}

/// Moves that are all Markdown headings, and so look like comments.
fn in_headings(sample: &Sample) -> Option<Learned> {
    if !sample.raw.has(Kind::Comment) {
        return None;
    }
    let mut base = sample.base.clone();
    base.dialect.hash = HashSign::Heading;
    let sample = Sample::new(sample.text, sample.range.start, base);
    by_lines(&sample, &sample.base.dialect).filter(|it| it.profile.moves >= FEWEST_TO_TRUST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_strategy_wins_its_example_and_reads_all_of_it() {
        for strategy in STRATEGIES {
            let sample = Sample::new(strategy.example.as_bytes(), 0, Layout::default());
            let best = best(&sample).unwrap_or_else(|| panic!("nothing reads {}", strategy.name));
            assert_eq!((best.strategy, best.profile.malformed.len()), (strategy.name, 0));
        }
    }
}
