//! Checks that a reply ends on its answer.
//!
//! After the answer, a reply may talk about it, give the very same moves again, or quote some of
//! them in an explanation. Any other move, a change to the list or another answer mark makes the
//! answer doubtful, and a retraction takes it away. Nothing here can turn an answer into a pass.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

use super::marked::{BOXED, CLOSE, MOST_TRIED, value_start};
use super::mentions::{self, Mention};
use super::{
    Answer, changes, ends_in_colon, is_heading, latex, line_spans, lists, no_move, places, quoted,
    words,
};

/// How much of the text before an answer may introduce it.
const LEAD_IN_BYTES: usize = 300;
/// A line with so many words may name the puzzle's own route without being a move.
const FEWEST_WORDS_IN_REMARK: usize = 6;
/// `3. Move disk 1 from peg 0 to peg 2`
const MOST_WORDS_IN_MOVE: usize = 10;
/// A quotation is looked for among so many different pairs of moves, which keeps the time linear.
const MOST_COMPARED: usize = 1000;
/// The words that may stand between an introduction and its answer.
const MARKUP: [&str; 7] = ["moves", "answer", "python", "json", "csv", "boxed", "text"];

/// `block` is the inside of the answer's tags. `lower` is `text` in lower case, without programs.
pub fn examine(answer: &mut Answer, block: Option<Range<usize>>, text: &str, lower: &str) {
    let span = block.clone().unwrap_or(answer.span.clone());
    if let Some(block) = block {
        examine_block(answer, text, block);
    }
    let inside = answer.span.clone();
    if answer.length == 0 || !text[inside.clone()].starts_with('[') {
        examine_remarks(answer, &lower[inside]);
    }
    if answer.length == 0 {
        return;
    }
    let later = span.end..text.len();
    let doubt = aside(answer, text, lower, span.start)
        .or_else(|| changes::to_list(answer, text, lower))
        .or_else(|| later_mark(text, lower, later.clone()));
    let (rival, flaw) = later_moves(answer, text, lower, later.clone());
    let (doubt, said) = (doubt.or(rival), &lower[later.clone()]);
    let next = said
        .lines()
        .map(|line| line.trim_start_matches(CLOSE).trim_matches(['`', '-', '}', ' ']))
        .find(|line| !line.is_empty());
    let goes_on = next.and_then(words::gap) == Some(0) || ends_in_colon(said);
    let flaw = flaw.or_else(|| goes_on.then(|| "the reply promises more than it gives".into()));
    // An answer that leaves moves out may well go on with its last few.
    if answer.gap.is_some() || answer.flaw.is_some() || answer.trails_off {
        answer.flaw = answer.flaw.take().or(doubt).or(flaw);
    } else {
        (answer.doubt, answer.flaw) = (answer.doubt.take().or(doubt), flaw);
    }
    if let Some(at) = words::retraction(said).or(words::last_hesitation(said)) {
        answer.retraction = Some(quoted(&text[later.start + at..]));
    }
}

/// Nothing in an `<answer>` block or a box is dropped: beside the moves, it may have only words.
pub fn examine_block(answer: &mut Answer, text: &str, block: Range<usize>) {
    let has_moves = |span: &Range<usize>| mentions::has_any(&latex::plain(&text[span.clone()]));
    let is_filled = |span: &Range<usize>| text[span.clone()].contains(char::is_alphanumeric);
    let (before, after) = (block.start..answer.span.start, answer.span.end..block.end);
    let among_moves = if answer.text.is_empty() || answer.gap.is_some() {
        ""
    } else {
        &text[answer.span.clone()]
    };
    if let Some(line) = among_moves.lines().find(|line| mentions::is_plan(line)) {
        answer.doubt = Some(format!("{} moves several disks at once", quoted(line)));
    }
    let said = text[after.clone()].to_ascii_lowercase();
    if let Some(line) = line_spans(text, before).filter(is_filled).find(has_moves) {
        let line = quoted(&text[line]);
        answer.doubt = Some(format!("the answer has {line} before the rest of its moves"));
    } else if let Some(line) = line_spans(text, after.clone()).filter(is_filled).find(has_moves) {
        answer.flaw.get_or_insert(no_move(&text[line]));
    } else if said.lines().any(words::orders_edit)
        || said.contains(BOXED)
        || words::gap(&said).is_some()
    {
        answer.flaw.get_or_insert(no_move(&text[after.clone()]));
    }
    if let Some(at) = words::retraction(&said).or(words::last_hesitation(&said)) {
        answer.retraction = Some(quoted(&text[after.start + at..]));
    }
}

/// The transcript reader skips remarks between moves, but one may take back or change the moves.
fn examine_remarks(answer: &mut Answer, lower: &str) {
    let edit = || lower.lines().find(|line| words::orders_edit(line));
    let Some(remark) = words::retraction(lower).map(|at| &lower[at..]).or_else(edit) else {
        return;
    };
    let (is_followed_by_moves, remark) =
        (remark.lines().skip(1).any(|line| !mentions::in_line(line).is_empty()), quoted(remark));
    if is_followed_by_moves && answer.length > 0 && answer.gap.is_none() {
        answer.doubt = Some(format!("it is not clear which moves still count after {remark}"));
    } else {
        answer.retraction = Some(remark);
    }
}

/// "For comparison, …" or "Or else …" introduces a second candidate, not a correction.
fn aside(answer: &Answer, text: &str, lower: &str, start: usize) -> Option<String> {
    let near = &lower[lower.floor_char_boundary(start.saturating_sub(LEAD_IN_BYTES))..start];
    let has_words = |sentence: &&str| {
        let mut words = sentence.split(|c: char| !c.is_alphabetic());
        words.any(|word| word.len() > 1 && !MARKUP.contains(&word))
    };
    let near = near.replace("e.g.", "for example");
    let lead_in = near.rsplit(['\n', '.', '!', '?', ']', '>']).find(has_words)?;
    if !words::is_aside(lead_in) {
        return None;
    }
    let earlier: Vec<_> = text[..start].lines().flat_map(mentions::in_line).collect();
    let is_rival = earlier.len() > 1 && !Comparison::with(answer).is_repeat(&earlier);
    is_rival.then(|| format!("{} introduces other moves than the earlier ones", quoted(lead_in)))
}

/// A later mark that has no moves. If it had any, it would have been taken for the answer.
fn later_mark(text: &str, lower: &str, later: Range<usize>) -> Option<String> {
    let is_new_list = |&mark: &usize| {
        let Some(value) = value_start(lower, mark).map(|start| &lower[start..]) else {
            return false;
        };
        // `[[disk, from, to], ...]` shows the format.
        let first_item = value.split(']').next().unwrap_or_default();
        let shows_format =
            first_item.contains("from") || lists::sum(value, 0..value.len()).is_some();
        value.starts_with('[') && !shows_format
    };
    // "The answer is correct" and "Final answer: see above" give no new one.
    let is_new_answer = |word: &str, at: usize| {
        let (before, after) =
            (&lower[..at], lower[at + word.len()..].trim_start_matches(['*', ' ']));
        let starts_line = before.trim_end_matches(['*', '#', ' ', '<']).ends_with('\n');
        let value =
            after.trim_start_matches([':', '*']).trim_start().lines().next().unwrap_or_default();
        let is_mark = match word {
            "answer" => {
                after.starts_with([':', '='])
                    || after.starts_with("is")
                    || (before.ends_with("final ") && after.starts_with('\n'))
            }
            _ => starts_line && after.starts_with([':', '>']) && !value.contains('['),
        };
        let is_praise = ["correct", "verified", "optimal", "valid"]
            .iter()
            .any(|it| value.strip_prefix("is ").is_some_and(|rest| rest.starts_with(it)));
        is_mark && !is_praise && !value.contains("above")
    };
    let last_places = |word| places(lower, word, later.clone()).take(MOST_TRIED);
    let mark = last_places(BOXED)
        .next()
        .or_else(|| last_places("moves").find(is_new_list))
        .or_else(|| {
            ["answer", "solution", "final"]
                .into_iter()
                .find_map(|word| last_places(word).find(|&at| is_new_answer(word, at)))
        })?;
    Some(format!("after its moves, the reply gives another answer: {}", quoted(&text[mark..])))
}

/// Looks at the moves after the answer. The first result is a second candidate: moves that do not
/// repeat the answer. The second is a flaw: an order to change it, or a quotation that is not in it.
fn later_moves(
    answer: &Answer,
    text: &str,
    lower: &str,
    later: Range<usize>,
) -> (Option<String>, Option<String>) {
    let (own, mut last_bare) = (LazyCell::new(|| Comparison::with(answer)), None);
    let (mut is_in_review, mut others, mut first_other, mut flaw) = (false, Vec::new(), None, None);
    for span in line_spans(text, later.clone())
        .filter(|it| text[it.clone()].contains(char::is_alphanumeric))
    {
        let (line, said) = (&*latex::plain(&text[span.clone()]), &lower[span.clone()]);
        if is_heading(said) {
            is_in_review =
                words::introduces_quotation(said) || (is_in_review && !words::submits(said));
        }
        let is_code = said.trim().is_empty();
        let is_quoting = is_in_review || is_code || words::introduces_quotation(said);
        let is_order =
            !is_quoting && ["move ", "put "].iter().any(|it| words::order(said).starts_with(it));
        let mut found = mentions::in_line(line);
        // "This takes the tower from A to C" is no move.
        if let [only] = found[..]
            && !is_order
            && (is_quoting || line.split_whitespace().count() >= FEWEST_WORDS_IN_REMARK)
            && (only.is_vague() || (only.disk.is_none() && own.is_whole_route(only)))
        {
            found.clear();
        }
        // Bare moves on one line after another are a stretch of the answer, or else a new one.
        let is_bare = found.len() == 1 && line.split_whitespace().count() <= MOST_WORDS_IN_MOVE;
        let before =
            std::mem::replace(&mut last_bare, is_bare.then(|| found[0])).filter(|_| is_bare);
        let is_flawed = match is_quoting {
            true => !found.iter().all(|&quotation| own.has(before, quotation)),
            false => words::orders_edit(said) || (is_order && found.is_empty()),
        };
        if is_flawed {
            flaw.get_or_insert_with(|| {
                format!("after its answer, the reply goes on with {}", quoted(line))
            });
        }
        if !is_quoting && !found.is_empty() {
            first_other.get_or_insert(span);
            others.extend(found);
        }
    }
    // A whole list is no quotation, and its items may take several lines each.
    let list = lists::last_bare(text, later).filter(|list| {
        list.gap.is_none() && (list.doubt.is_some() || !own.is_repeat(&mentions::of_answer(list)))
    });
    let rival = first_other.filter(|_| !own.is_repeat(&others)).or(list.map(|list| list.span));
    (
        rival.map(|it| {
            format!("after its answer, the reply has other moves, from {} on", quoted(&text[it]))
        }),
        flaw,
    )
}

/// An answer's moves, to compare others with.
struct Comparison {
    moves: Vec<Mention>,
    /// Each move, with the one before it.
    pairs: BTreeSet<(Option<Mention>, Mention)>,
    /// The number of the peg that the letter A stands for.
    first_peg: u32,
}

impl Comparison {
    fn with(answer: &Answer) -> Self {
        let moves = mentions::of_answer(answer);
        let uses = |peg| moves.iter().any(|it| [it.from, it.to].contains(&Some(peg)));
        let before = [None].into_iter().chain(moves.iter().copied().map(Some));
        let pairs = before.zip(moves.iter().copied()).collect();
        Self { first_peg: u32::from(!uses(0) && (uses(1) || uses(3))), pairs, moves }
    }

    /// Whether these are the same moves, once or several times.
    fn is_repeat(&self, others: &[Mention]) -> bool {
        let mut pairs = others.iter().zip(self.moves.iter().cycle());
        others.len().is_multiple_of(self.moves.len())
            && pairs.all(|(one, own)| one.may_be(*own, self.first_peg))
    }

    /// Whether the answer has this move, straight after `before` if that is given.
    fn has(&self, before: Option<Mention>, quotation: Mention) -> bool {
        let is_same = |one: Mention, own| one.may_be(own, self.first_peg);
        self.pairs.iter().take(MOST_COMPARED).any(|&(own_before, own)| {
            is_same(quotation, own)
                && before.is_none_or(|before| own_before.is_some_and(|it| is_same(before, it)))
        })
    }

    /// Whether it leads from the first move's source to the last move's target.
    fn is_whole_route(&self, route: Mention) -> bool {
        let ends = self.moves.first().zip(self.moves.last());
        ends.is_some_and(|(first, last)| {
            route.may_be(Mention { disk: None, from: first.from, to: last.to }, self.first_peg)
        })
    }
}
