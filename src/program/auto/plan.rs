//! How to give a program the size. That follows from its source alone, never from what passes.

use super::code::{Code, Replacement, Span};
use super::driver::Driver;
use super::origin::{Origin, Tracer, places};
use super::outline::Outline;
use super::recursion::Recursion;
use crate::setup::Setup;

/// Parts of the names that variables for the size have, besides `n`.
const SIZE_NAMES: [&str; 6] = ["disk", "disc", "ring", "plate", "height", "level"];

pub enum Plan {
    /// The program reads it. `questions` counts the places where it reads standard input.
    Read {
        questions: usize,
        is_argument: bool,
    },
    /// A number in the source is changed. It is a guess if only a variable's name points to it.
    Literal {
        span: Span,
        is_guess: bool,
    },
    Call(Driver),
}

impl Plan {
    pub fn new(outline: &Outline, recursion: Option<&Recursion>, setup: &Setup) -> Option<Self> {
        let code = &outline.code;
        let call_recursion = || Driver::with_pegs(outline, recursion?, setup).map(Self::Call);
        let origins_of = |it: &Recursion, index| Tracer::of_parameter(outline, it.function, index);
        let origins = recursion.map(|it| origins_of(it, it.size)).unwrap_or_default();
        let whole = 0..code.bare.len();
        let questions = places(code, &whole, code.recipe.reads_input);
        let is_argument = !places(code, &whole, code.recipe.reads_argument).is_empty();
        let can_start = code.recipe.is_script() || outline.function("main").is_some();
        let is_number = |span: &Span| code.at(span).parse::<u32>().is_ok_and(|size| size > 0);

        if let [Origin::Literal(span)] = &origins[..]
            && can_start
            && is_number(span)
        {
            return Some(Self::Literal { span: span.clone(), is_guess: false });
        }
        // It shows several sizes of its own.
        if origins.len() > 1
            && origins.iter().all(|it| matches!(it, Origin::Literal(_)))
            && let Some(plan) = call_recursion().or_else(|| call_caller(outline, recursion?))
        {
            return Some(plan);
        }
        if can_start && (is_argument || !questions.is_empty()) {
            // Nothing tells what to answer to a menu, or when it asks for the pegs.
            let is_input = |origin: &Origin| matches!(origin, Origin::Input(_));
            let asks_for_pegs = recursion.is_some_and(|it| {
                it.peg_parameters.iter().any(|&peg| origins_of(it, peg).iter().any(is_input))
            });
            let scope = |at: usize| outline.function_at(at).map(|it| it.name.start);
            let follows_a_question = |origin: &Origin| matches!(*origin, Origin::Input(at) if questions.iter().filter(|&&it| it <= at && scope(it) == scope(at)).count() > 1);
            let has_menu = origins.iter().any(is_input)
                && origins.iter().filter(|it| is_input(it)).all(follows_a_question);
            let asks_for_more = (asks_for_pegs || has_menu).then(call_recursion).flatten();
            return asks_for_more.or(Some(Self::Read { questions: questions.len(), is_argument }));
        }
        let by_name = Tracer::of_variables(outline, |name| {
            let name = name.to_lowercase();
            name == "n"
                || SIZE_NAMES.iter().any(|part| name.contains(part) && !name.contains("string"))
        });
        let by_loose_name =
            Tracer::of_variables(outline, |name| ["num", "number", "size"].contains(&name));
        let mut guesses = tower(code)
            .map(|it| code.words_in(&it)[0].clone())
            .into_iter()
            .chain(by_name.iter().filter_map(Origin::literal))
            .chain(outline.sole_arguments())
            .chain(by_loose_name.iter().filter_map(Origin::literal));
        let guess = guesses.find(|span| can_start && is_number(span) && code.at(span) != "1");
        let guess = guess.map(|span| Self::Literal { span, is_guess: true });
        let call_wrapper = |origins: &[Origin]| {
            let is_uncalled = |name: &Span| origins.contains(&Origin::Uncalled(name.clone()));
            let mut uncalled = outline.functions.iter().filter(|it| is_uncalled(&it.name));
            let only = uncalled.next().filter(|_| uncalled.next().is_none())?;
            Driver::with_size(outline, only).map(Self::Call)
        };
        match origins[..] {
            [] => guess.or_else(|| call_wrapper(&by_name)),
            [Origin::Uncalled(_)] => call_wrapper(&origins).or_else(call_recursion).or(guess),
            _ if origins.iter().any(|it| matches!(it, Origin::Input(_))) => call_recursion(),
            _ => guess.or_else(call_recursion),
        }
    }

    /// The changes to the copy that is run for this size.
    pub fn replacements(&self, outline: &Outline, disks: u32) -> Vec<Replacement> {
        match self {
            Self::Read { .. } => Vec::new(),
            Self::Literal { span, .. } => {
                let code = &outline.code;
                let list =
                    Vec::from_iter((1..=disks).rev().map(|disk| disk.to_string())).join(", ");
                let tower = tower(code).filter(|it| code.word_at(it.start) == code.at(span));
                let size = (span.clone(), code.recipe.size.replace("{n}", &disks.to_string()));
                tower.map(|tower| (tower, list)).into_iter().chain([size]).collect()
            }
            Self::Call(driver) => driver.replacements.clone(),
        }
    }

    pub fn takes_argument(&self) -> bool {
        matches!(self, Self::Call(_) | Self::Read { is_argument: true, .. })
    }

    /// Its standard input. Empty lines answer a "press Enter" after each move.
    pub fn input(&self) -> String {
        match self {
            Self::Read { questions: 1, .. } => "{n}\n".into(),
            Self::Read { .. } => "{n}".to_owned() + &"\n".repeat(256),
            _ => "\n".repeat(256),
        }
    }

    /// Completes "the size was given".
    pub fn describe(&self, outline: &Outline) -> String {
        match self {
            Self::Read { is_argument: false, .. } => "on standard input".into(),
            Self::Read { questions: 0, .. } => "as an argument".into(),
            Self::Read { .. } => "as an argument, and on standard input".into(),
            Self::Literal { span, .. } => {
                let (file, line) = outline.code.place(span.start);
                format!(
                    "by changing the {} on line {line}, in a copy of {file}",
                    outline.code.at(span)
                )
            }
            Self::Call(driver) => format!("by calling {}", driver.call),
        }
    }
}

/// Calls the function that starts the recursion.
fn call_caller(outline: &Outline, recursion: &Recursion) -> Option<Plan> {
    let calls = outline.calls_of(recursion.function);
    let outer = calls.iter().find(|call| !recursion.function.body.contains(&call.span.start))?;
    Driver::with_size(outline, outline.function_at(outer.span.start)?).map(Plan::Call)
}

/// The inside of the first list that spells out a tower, as `[3, 2, 1]` does.
fn tower(code: &Code) -> Option<Span> {
    let is_tower = |list: &Span| {
        let items = code.items(list);
        items.len() > 1
            && items
                .iter()
                .rev()
                .zip(1..)
                .all(|(item, disk)| code.at(item).parse() == Ok::<u32, _>(disk))
    };
    let lists = code.bare.match_indices('[').filter_map(|(at, _)| code.inside(at, '['));
    lists.map(|list| code.trimmed(list)).find(is_tower)
}
