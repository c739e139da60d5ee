//! How to give a program the size. That follows from its source alone, never from what passes.

use std::fmt;

use super::code::{Code, Replacement};
use super::driver::Driver;
use super::origin::{Origin, Tracer};
use super::outline::Outline;
use super::recursion::Recursion;
use super::span::Span;
use crate::setup::Setup;

/// Parts of the names that variables for the size have, besides `n`.
const SIZE_NAMES: [&str; 6] = ["disk", "disc", "ring", "plate", "height", "level"];

pub enum Plan<'a> {
    /// The program reads it. `questions` counts the places where it reads standard input.
    Read { questions: usize, is_argument: bool },
    /// A number in the source is changed. It is a guess if only a variable's name points to it.
    Literal { span: Span<'a>, is_guess: bool },
    /// One of its functions is called.
    Call(Driver),
}

impl<'a> Plan<'a> {
    pub fn new(
        outline: &'a Outline,
        recursion: Option<&Recursion<'a>>,
        setup: &Setup,
    ) -> Option<Self> {
        let (code, recipe) = (outline.code, outline.code.recipe);
        let origins = recursion.map(|it| it.origins(it.size)).unwrap_or_default();
        let questions = Vec::from_iter(code.all().matches(recipe.reads_input));
        let is_argument = code.all().matches(recipe.reads_argument).next().is_some();
        let can_start = outline.can_start();
        let call_recursion = || Driver::with_pegs(recursion?, setup).map(Self::Call);
        let call_its_caller = || {
            let (_, calls) = outline.calls_of(recursion?.function);
            Driver::with_size(outline, outline.function_at(calls.first()?.span)?).map(Self::Call)
        };
        // If the size is a parameter of just one function that nothing calls.
        let call_uncalled = |origins: &[Origin]| {
            let functions = outline.functions.iter();
            let mut uncalled = functions.filter(|it| origins.contains(&Origin::Uncalled(it.name)));
            let only = uncalled.next().filter(|_| uncalled.next().is_none())?;
            Driver::with_size(outline, only).map(Self::Call)
        };
        let guess = || {
            let span = guessed_size(outline).filter(|_| can_start)?;
            Some(Self::Literal { span, is_guess: true })
        };

        let shows_several_sizes =
            origins.len() > 1 && origins.iter().all(|it| matches!(it, Origin::Literal(_)));
        if shows_several_sizes && let Some(plan) = call_recursion().or_else(call_its_caller) {
            return Some(plan);
        }
        let reads = can_start && (is_argument || !questions.is_empty());
        let read = Self::Read { questions: questions.len(), is_argument };
        match origins[..] {
            [Origin::Literal(span)] if ignores_size(outline, span) => reads.then_some(read),
            [Origin::Literal(span)] if can_start && span.number() > Some(0) => {
                Some(Self::Literal { span, is_guess: false })
            }
            _ if reads => {
                let call = recursion.filter(|it| asks_for_more(it, &questions));
                call.and_then(|_| call_recursion()).or(Some(read))
            }
            [] => guess().or_else(|| call_uncalled(&Tracer::of_variables(outline, is_size_name))),
            [Origin::Uncalled(_)] => call_uncalled(&origins).or_else(call_recursion).or_else(guess),
            _ if origins.iter().any(|it| matches!(it, Origin::Input(_))) => call_recursion(),
            _ => guess().or_else(call_recursion),
        }
    }

    /// The changes to the copy that is run for this size.
    pub fn replacements(&self, disks: u32) -> Vec<Replacement> {
        match self {
            Self::Read { .. } => Vec::new(),
            Self::Literal { span, .. } => {
                let list = Vec::from_iter((1..=disks).rev().map(|it| it.to_string())).join(", ");
                let tower = tower(span.code).filter(|it| it.items()[0].text() == span.text());
                let size =
                    span.replaced_by(span.code.recipe.size.replace("{n}", &disks.to_string()));
                tower.map(|it| it.replaced_by(list)).into_iter().chain([size]).collect()
            }
            Self::Call(driver) => driver.replacements.clone(),
        }
    }

    /// The program's standard input. Empty lines answer a "press Enter" after each move.
    pub fn input(&self) -> String {
        match self {
            Self::Read { questions: 1, .. } => "{n}\n".into(),
            Self::Read { .. } => "{n}".to_owned() + &"\n".repeat(256),
            _ => "\n".repeat(256),
        }
    }
}

/// Completes "the size was given".
impl fmt::Display for Plan<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Read { is_argument: false, .. } => write!(f, "on standard input"),
            Self::Read { questions: 0, .. } => write!(f, "as an argument"),
            Self::Read { .. } => write!(f, "as an argument, and on standard input"),
            Self::Literal { span, .. } => {
                let (file, line) = span.code.file_and_line(span.start);
                write!(f, "by changing the {} on line {line}, in a copy of {file}", span.text())
            }
            Self::Call(driver) => write!(f, "by calling {}", driver.call),
        }
    }
}

/// Whether the program reads the pegs, or has a menu before the size. Nothing tells what to answer.
fn asks_for_more(recursion: &Recursion, questions: &[Span]) -> bool {
    let inputs =
        |index| Vec::from_iter(recursion.origins(index).into_iter().flat_map(Origin::try_as_input));
    let scope = |span: Span| recursion.outline.scope_of(span);
    let is_not_first = |&input: &Span| {
        let so_far = questions.iter().filter(|it| it.start <= input.start);
        so_far.filter(|&&it| scope(it) == scope(input)).count() > 1
    };
    let sizes = inputs(recursion.size);
    recursion.peg_parameters.iter().any(|&peg| !inputs(peg).is_empty())
        || (!sizes.is_empty() && sizes.iter().all(is_not_first))
}

/// Whether the program gets what may be a size, as input or as a parameter, and then uses this
/// number in its place. Changing the number would hide that mistake.
fn ignores_size(outline: &Outline, number: Span) -> bool {
    let caller = outline.function_at(number).filter(|it| it.called != "main");
    if caller.is_some_and(|it| it.parameters.iter().any(|one| !it.body.has_word(&[one.name]))) {
        return true;
    }
    // A pause stores nothing, and other functions than `scanf` take a variable's address too.
    let is_read = |it: &Span| {
        let start = outline.code.text[..it.start].rfind([';', '\n']).unwrap_or(0);
        let statement = Span { start, ..*it };
        statement.first_read().is_some() && statement.text().contains(['=', '&', '>'])
    };
    let inputs = |test| {
        let origins = Tracer::of_variables(outline, test).into_iter();
        origins.flat_map(Origin::try_as_input).filter(is_read)
    };
    let comes_before = |read: Span| {
        read.start < number.start && outline.scope_of(read) == outline.scope_of(number)
    };
    inputs(is_size_name).next().is_some() || inputs(|_| true).any(comes_before)
}

fn is_size_name(name: &str) -> bool {
    let name = name.to_lowercase();
    name == "n" || (SIZE_NAMES.iter().any(|part| name.contains(part)) && !name.contains("string"))
}

/// The number that is most likely the size, where no recursion leads to one.
fn guessed_size<'a>(outline: &'a Outline) -> Option<Span<'a>> {
    let values =
        |test| Tracer::of_variables(outline, test).into_iter().flat_map(Origin::try_as_literal);
    let is_own =
        |name: &str| outline.functions.iter().any(|it| it.called.eq_ignore_ascii_case(name));
    let own_calls = outline.calls.iter().filter(|(name, _)| is_own(name.text()));
    let largest_disk = tower(outline.code).and_then(|tower| tower.words().next());
    largest_disk
        .into_iter()
        .chain(values(is_size_name))
        .chain(own_calls.map(|(_, arguments)| arguments.trimmed()))
        .chain(values(|name| ["num", "number", "size"].contains(&name)))
        .find(|span| span.number() > Some(1))
}

/// The inside of the first list that spells out a tower, as `[3, 2, 1]` does.
fn tower(code: &Code) -> Option<Span<'_>> {
    let lists = code.text.match_indices('[').filter_map(|(at, _)| code.inside(at, '['));
    lists.map(Span::trimmed).find(|list| {
        let items = list.items();
        items.len() > 1
            && items.iter().rev().zip(1..).all(|(item, disk)| item.number() == Some(disk))
    })
}
