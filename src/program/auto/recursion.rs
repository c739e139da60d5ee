//! Finds a function that solves the puzzle by calling itself: its size, its pegs and its moves.

use std::cmp::Reverse;

use super::code::has_word;
use super::origin::{Origin, Tracer};
use super::outline::{Call, Function, Outline};
use super::span::Span;

pub struct Recursion<'a> {
    pub outline: &'a Outline<'a>,
    pub function: &'a Function<'a>,
    /// Its calls of itself. There is at least one.
    pub calls: Vec<Call<'a>>,
    /// Which parameter is the number of disks, and which are pegs.
    pub size: usize,
    pub peg_parameters: Vec<usize>,
    /// The pegs as the source spells them. A computed spare comes after the parameters.
    pub pegs: Vec<&'a str>,
    /// The statements that name two pegs, and so print or record a move. Each has its two pegs.
    pub moves: Vec<(Span<'a>, [Span<'a>; 2])>,
}

impl<'a> Recursion<'a> {
    /// All the program's recursions, the likeliest to be the outermost first.
    pub fn all(outline: &'a Outline) -> Vec<Self> {
        let functions =
            outline.functions.iter().filter(|it| (3..=12).contains(&it.parameters.len()));
        let mut all = Vec::from_iter(functions.filter_map(|it| Self::new(outline, it)));
        all.sort_by_key(|it| Reverse((it.calls.len().min(2), it.pegs.len())));
        all
    }

    fn new(outline: &'a Outline, function: &'a Function) -> Option<Self> {
        let names = Vec::from_iter(function.parameters.iter().map(|it| it.name));
        let (calls, _) = outline.calls_of(function);
        let passed = |at: usize| calls.iter().map(move |call| call.arguments[at].source());
        let is_decreased = |&at: &usize| {
            passed(at)
                .flat_map(|it| it.strip_prefix(names[at]))
                .any(|it| it.trim().starts_with('-'))
        };
        let is_compared = |&at: &usize| function.body.comparisons(names[at]).next().is_some();
        let size = (0..names.len()).find(is_decreased).or((0..names.len()).find(is_compared));
        let size = size.filter(|_| !calls.is_empty())?;

        // The pegs are the parameters that change places. A mistake may leave one in its place in
        // every call, and then the nearest other parameter is taken.
        let others = || (0..names.len()).filter(|&at| at != size);
        let is_moved = |&at: &usize| {
            let mut elsewhere = others().filter(|&other| other != at).flat_map(passed);
            passed(at).any(|it| !has_word(it, names[at])) || elsewhere.any(|it| it == names[at])
        };
        let (mut peg_parameters, mut rest): (Vec<_>, Vec<_>) = others().partition(is_moved);
        rest.sort_by_key(|&at| (peg_parameters.iter().map(|it| it.abs_diff(at)).min(), at < size));
        peg_parameters.extend(rest.drain(..2usize.saturating_sub(peg_parameters.len())));
        let mut computed = None;
        if let [one, other] = peg_parameters[..] {
            computed = passed(one).chain(passed(other)).find(|it| !names.contains(it));
            peg_parameters.extend(rest.first().filter(|_| computed.is_none()));
        }
        peg_parameters.sort();

        let pegs = Vec::from_iter(peg_parameters.iter().map(|&at| names[at]).chain(computed));
        let statements = function.body.statements().into_iter();
        let mut moves = Vec::from_iter(statements.filter_map(|it| as_move(it, &pegs)));
        moves.retain(|(statement, _)| !calls.iter().any(|call| statement.contains(call.span)));
        Some(Self { outline, function, calls, size, peg_parameters, pegs, moves })
    }

    pub fn size_name(&self) -> &'a str {
        self.function.parameters[self.size].name
    }

    /// What the calls from outside give it for a parameter.
    pub fn origins(&self, parameter: usize) -> Vec<Origin<'a>> {
        Tracer::of_parameter(self.outline, self.function, parameter)
    }

    /// The moves that come after its first call of itself, and before the last.
    pub fn inner_moves(&self) -> Vec<(Span<'a>, [Span<'a>; 2])> {
        let between = self.calls[0].span.end..self.calls[self.calls.len() - 1].span.start;
        self.moves.iter().copied().filter(|(it, _)| between.contains(&it.start)).collect()
    }
}

/// If a statement makes a move, that statement without any `return`, and the move's two pegs.
fn as_move<'a>(statement: Span<'a>, pegs: &[&str]) -> Option<(Span<'a>, [Span<'a>; 2])> {
    let named = Vec::from_iter(statement.words().filter(|word| word.is_any(pegs)));
    let [first, second] = named[..] else { return None };
    let is_assignment = first.start == statement.start && first.assigned_value().is_some();
    // As in `target.append(source.pop())`.
    let is_reversed = Span { start: second.end, ..statement }.text().contains("pop(");
    let keyword = statement.code.word_at(statement.start);
    let start = if keyword.text() == "return" { keyword.end } else { statement.start };
    let statement = Span { start, ..statement }.trimmed();
    let ends = if is_reversed { [second, first] } else { [first, second] };
    (!is_assignment && !statement.opens_block()).then_some((statement, ends))
}
