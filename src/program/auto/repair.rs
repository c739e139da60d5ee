//! Small changes that bring a recursion nearer to the textbook's, in its own names and order.
//!
//! These are only suggestions. One is shown once a copy with it has passed at every size.

use super::code::Replacement;
use super::recursion::Recursion;
use super::span::Span;
use super::textbook::{Comparison, Difference, FROM_SPARE, TO_SPARE, rerouted};
use crate::findings::DiagnosisKind::{self, *};

pub struct Repair {
    pub kind: DiagnosisKind,
    /// What is wrong, as a sentence.
    pub reason: String,
    pub replacements: Vec<Replacement>,
    /// Whether it is one of several that the source cannot decide between.
    pub has_alternatives: bool,
}

/// `None` if nothing would change.
fn repair(kind: DiagnosisKind, reason: &str, replacements: Vec<Replacement>) -> Option<Repair> {
    let repair = Repair { kind, reason: reason.into(), replacements, has_alternatives: false };
    (!repair.replacements.is_empty()).then_some(repair)
}

/// The likeliest first. A function that is like the textbook's has none.
pub fn suggestions(recursion: &Recursion) -> Vec<Repair> {
    let [nearest, reversed] = [false, true].map(|it| Comparison::nearest(recursion, it));
    let distance = |all: &[Comparison]| all.first().map(|it| it.differences.len());
    let mut all = other_pegs(recursion, &nearest);
    if distance(&reversed) < distance(&nearest) {
        all.extend(other_pegs(recursion, &reversed));
    }
    all.extend(nearest.iter().flat_map(|comparison| missing_call(recursion, comparison)));
    let others = [other_call_size, other_printed_disk, missing_return, misplaced_move];
    all.extend(others.iter().flat_map(|suggest| suggest(recursion)));
    all.extend(guards(recursion).into_iter().rev().flat_map(|it| other_base_case(recursion, it)));
    all
}

fn other_pegs(recursion: &Recursion, comparisons: &[Comparison]) -> Vec<Repair> {
    let has_alternatives = comparisons.len() > 1;
    let as_repair = |Comparison { roles, differences }: &Comparison| {
        let sentence = |Difference { call, route, .. }: &Difference| {
            let [from, to] = route.map(|role| recursion.pegs[roles[role]]);
            match call.map(|index| ["first", "second", "third"][index]) {
                Some(nth) => {
                    format!("The {nth} call has to move its disks from `{from}` to `{to}`.")
                }
                None => format!("The move has to go from `{from}` to `{to}`."),
            }
        };
        let kind = if differences.first()?.call.is_some() { SwappedArguments } else { WrongPrint };
        let mut reason = Vec::from_iter(differences.iter().map(sentence));
        reason.dedup();
        let replacements = differences.iter().flat_map(|it| it.replacements.clone()).collect();
        // Two changes could turn it into another program, unless the pegs' roles are clear.
        let is_small = differences.len() <= if has_alternatives { 1 } else { 2 };
        is_small.then(|| Repair { kind, reason: reason.join(" "), replacements, has_alternatives })
    };
    let mut all = Vec::from_iter(comparisons.iter().filter_map(as_repair));
    all.dedup_by(|one, other| one.replacements == other.replacements);
    all
}

fn other_call_size(recursion: &Recursion) -> Option<Repair> {
    let usual = format!("{} - 1", recursion.size_name());
    let is_right = |size: &&Span| size.text().replace(' ', "") == usual.replace(' ', "");
    let mut sizes = Vec::from_iter(recursion.calls.iter().map(|it| it.arguments[recursion.size]));
    // The middle one of three calls may move the largest disk alone.
    if sizes.len() == 3 && sizes[1].text() == "1" {
        sizes.remove(1);
    }
    let right = sizes.iter().find(is_right).map_or(usual.as_str(), |it| it.text());
    let wrong = sizes.iter().filter(|size| recursion.pegs.len() == 3 && !is_right(size));
    let changes = wrong.map(|size| size.replaced_by(right)).collect();
    repair(WrongCallSize, "A call has to move all the disks but the largest.", changes)
}

fn other_printed_disk(recursion: &Recursion) -> Option<Repair> {
    let size = recursion.size_name();
    let pairs = recursion.inner_moves().into_iter().flat_map(|(it, _)| it.word_pairs());
    let wrong = pairs.filter(|[name, sign, number]| {
        name.text() == size && sign.is_any(&["-", "+"]) && number.text() == "1"
    });
    let changes = wrong.map(|[name, _, number]| (name.start..number.end, size.into())).collect();
    repair(WrongPrint, &format!("The disk that moves here is disk `{size}`."), changes)
}

/// The whole statement that a call is in.
fn statement_of<'a>(recursion: &Recursion<'a>, call: usize) -> Option<Span<'a>> {
    let call = recursion.calls.get(call)?.span;
    recursion.function.body.statements().into_iter().find(|statement| statement.contains(call))
}

/// Puts a new statement before or after another, on its own line if that one is.
fn inserted(new: &str, beside: Span, is_after: bool) -> Vec<Replacement> {
    let Span { code, start, end } = beside;
    let starts_line = code.text[..start].trim_end_matches([' ', '\t']).ends_with('\n');
    let stop = if beside.after().starts_with(';') || !starts_line { ";" } else { "" };
    let gap = if starts_line { format!("\n{}", code.indentation(start)) } else { " ".into() };
    // A comment is blank here, and stays on its own statement's line.
    let rest = code.text[end..].trim_start_matches([' ', '\t', ';']);
    let (at, text) = match is_after {
        true if starts_line && rest.starts_with('\n') => {
            (code.text.len() - rest.len(), format!("{gap}{new}{stop}"))
        }
        true => (end, format!("{stop}{gap}{new}")),
        false => (start, format!("{new}{stop}{gap}")),
    };
    vec![(at..at, text)]
}

fn missing_call(recursion: &Recursion, comparison: &Comparison) -> Option<Repair> {
    let ([call], []) = (&recursion.calls[..], &comparison.differences[..]) else { return None };
    let statement = statement_of(recursion, 0)?;
    let changes = |route| rerouted(recursion, call, &comparison.roles, route);
    let copy = |route| statement.code.replaced(statement.start..statement.end, &changes(route));
    let mut moves = recursion.moves.iter().map(|(it, _)| *it);
    if changes(TO_SPARE).is_empty() {
        let change =
            inserted(&copy(FROM_SPARE), moves.find(|it| it.start > call.span.start)?, true);
        let reason = "After the move, a call has to bring the smaller disks onto the largest.";
        return repair(MissingCall, reason, change);
    }
    let change = inserted(&copy(TO_SPARE), moves.rfind(|it| it.start < call.span.start)?, false);
    let reason = "Before the move, a call has to take the smaller disks out of the way.";
    repair(MissingCall, reason, change)
}

fn block_headers<'a>(recursion: &Recursion<'a>) -> impl Iterator<Item = Span<'a>> {
    recursion.function.body.statements().into_iter().filter(|statement| statement.opens_block())
}

/// The blocks that depend on the size, each with the operator and the number in its condition.
fn guards<'a>(recursion: &Recursion<'a>) -> Vec<(Span<'a>, (Span<'a>, Span<'a>))> {
    let condition = |header: Span<'a>| header.comparisons(recursion.size_name()).last();
    block_headers(recursion)
        .filter_map(|header| Some((header.block(), condition(header)?)))
        .collect()
}

fn calls_in(recursion: &Recursion, block: Span) -> usize {
    recursion.calls.iter().filter(|call| block.contains(call.span)).count()
}

/// The block of a base case that makes a move, and that move.
fn base_case<'a>(recursion: &Recursion<'a>) -> Option<(Span<'a>, Span<'a>)> {
    let mut blocks =
        block_headers(recursion).map(Span::block).filter(|&it| calls_in(recursion, it) == 0);
    blocks
        .find_map(|block| Some((block, recursion.moves.iter().find(|it| block.contains(it.0))?.0)))
}

fn missing_return(recursion: &Recursion) -> Option<Repair> {
    let (code, size) = (recursion.outline.code, recursion.size_name());
    let has_value =
        |word: Span| !code.text[word.end..].trim_start_matches(' ').starts_with([';', '\n', '}']);
    let counts_moves =
        recursion.function.body.words().any(|it| it.text() == "return" && has_value(it));
    let returning = |moves| if counts_moves { format!("return {moves}") } else { "return".into() };
    let Some(&(guarded, _)) = guards(recursion).first() else {
        let new = match code.recipe.is_indented() {
            true => format!("if {size} == 0: {}", returning(0)),
            false => format!("if ({size} == 0) {}", returning(0)),
        };
        let change = inserted(&new, statement_of(recursion, 0)?, false);
        return repair(BaseCase, "The recursion has to end when no disk is left.", change);
    };
    let (block, new) =
        base_case(recursion).map_or((guarded, returning(0)), |it| (it.0, returning(1)));
    let next = block.after().trim_start_matches(['}', ';']).trim_start();
    let has_else = next.starts_with("else") || next.starts_with("elif");
    let ends = block.has_word(&["return", "raise", "throw"]);
    if has_else || ends || block.end > recursion.calls[0].span.start {
        return None;
    }
    let has_room = code.recipe.is_indented() || block.before().ends_with('{');
    let change = match block.statements().pop() {
        None => vec![(block.start..block.start, format!(" {new};"))],
        Some(last) if has_room => inserted(&new, last, true),
        Some(last) => {
            let end = code.text.ceil_char_boundary(code.find(last.end, b";\n") + 1);
            vec![(last.start..end, format!("{{ {}; {new}; }}", last.source()))]
        }
    };
    repair(BaseCase, "The base case has to return, or the calls below it run too.", change)
}

fn misplaced_move(recursion: &Recursion) -> Option<Repair> {
    if recursion.calls.len() != 2 || !recursion.inner_moves().is_empty() {
        return None;
    }
    let base = base_case(recursion);
    let stray =
        recursion.moves.iter().find(|it| base.is_none_or(|(block, _)| !block.contains(it.0)));
    let change = match stray {
        Some(&(stray, _)) => {
            let call =
                statement_of(recursion, usize::from(stray.start > recursion.calls[0].span.start))?;
            vec![stray.replaced_by(call.source()), call.replaced_by(stray.source())]
        }
        None => inserted(base?.1.source(), statement_of(recursion, 1)?, false),
    };
    repair(MisplacedPrint, "The largest disk has to move between the two calls.", change)
}

fn other_base_case(recursion: &Recursion, guard: (Span, (Span, Span))) -> Option<Repair> {
    let (block, (operator, number)) = guard;
    let guards_single_calls = recursion.calls.len() > 1
        && guards(recursion).iter().any(|&(block, _)| calls_in(recursion, block) == 1);
    // The size at which it has to stop calling itself.
    let last = u32::from(base_case(recursion).is_some() || guards_single_calls);
    let (goes_on, is_exclusive) = (calls_in(recursion, block) > 0, operator.is_any(&["<", ">="]));
    let right = last + u32::from(is_exclusive);
    let is_backwards = goes_on != operator.text().starts_with(['>', '!']);
    let (sign, value) = match number.number()? {
        _ if is_backwards => (if goes_on { ">" } else { "==" }, last),
        value if value == right => return None,
        value if value == last => (if goes_on { ">" } else { "<=" }, last),
        _ => (operator.text(), right),
    };
    let reason = format!("The recursion has to end when `{}` is {last}.", recursion.size_name());
    repair(
        BaseCase,
        &reason,
        vec![operator.replaced_by(sign), number.replaced_by(value.to_string())],
    )
}
