//! Where a value comes from: follows variables and parameters back through the source.

use std::collections::BTreeSet;

use super::code::{Code, Span, is_word};
use super::outline::{Function, Outline, assigned_value};

/// How many values are followed. A program that needs more is not understood.
const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A number or a string in the source.
    Literal(Span),
    /// It is read at this place, from standard input or an argument.
    Input(usize),
    /// It is a parameter of the function whose name is here, which nothing calls.
    Uncalled(Span),
    Unknown,
}

impl Origin {
    pub fn literal(&self) -> Option<Span> {
        if let Self::Literal(span) = self { Some(span.clone()) } else { None }
    }
}

pub struct Tracer<'a> {
    outline: &'a Outline,
    followed: BTreeSet<usize>,
    found: Vec<Origin>,
}

/// The places where a span has one of these marks. Spaces inside a mark do not matter.
pub fn places(code: &Code, span: &Span, marks: &[&str]) -> Vec<usize> {
    let is_at = |at: usize, mark: &&str| {
        let rest = code.bare[at..].chars().filter(|c| *c != ' ');
        (!mark.starts_with('.') || code.before(at).ends_with('.')) && {
            let mark = mark.trim_start_matches('.');
            rest.take(mark.len()).eq(mark.chars())
        }
    };
    code.words_in(span)
        .iter()
        .map(|word| word.start)
        .filter(|&at| marks.iter().any(|mark| is_at(at, mark)))
        .collect()
}

impl<'a> Tracer<'a> {
    fn new(outline: &'a Outline) -> Self {
        Self { outline, followed: BTreeSet::new(), found: Vec::new() }
    }

    /// What a function is given for a parameter, when it is called from outside.
    pub fn of_parameter(outline: &'a Outline, function: &Function, index: usize) -> Vec<Origin> {
        let mut tracer = Self::new(outline);
        tracer.parameter(function, index);
        tracer.found
    }

    /// The values of all the variables whose names pass the test.
    pub fn of_variables(outline: &'a Outline, test: impl Fn(&str) -> bool) -> Vec<Origin> {
        let (mut tracer, mut seen) = (Self::new(outline), BTreeSet::new());
        for word in outline.code.words.iter().filter(|word| test(outline.code.at(word))) {
            let scope = outline.function_at(word.start).map(|function| function.name.start);
            if seen.insert((outline.code.at(word), scope)) {
                tracer.value(word);
            }
        }
        tracer.found
    }

    fn add(&mut self, origin: Origin) {
        if !self.found.contains(&origin) {
            self.found.push(origin);
        }
    }

    fn parameter(&mut self, function: &Function, index: usize) {
        let mut calls = self.outline.calls_of(function);
        calls.retain(|call| !function.body.contains(&call.span.start));
        if calls.is_empty() {
            self.add(Origin::Uncalled(function.name.clone()));
        }
        calls.iter().for_each(|call| self.value(&call.arguments[index]));
    }

    fn value(&mut self, span: &Span) {
        let (outline, code) = (self.outline, &self.outline.code);
        let text = code.at(span);
        if self.followed.len() >= MOST_STEPS {
            return self.add(Origin::Unknown);
        } else if !self.followed.insert(span.start) {
            return;
        } else if text.parse::<u32>().is_ok() || text.starts_with(['"', '\'']) {
            return self.add(Origin::Literal(span.clone()));
        } else if let Some(at) = places(code, span, &code.recipe.reads()).first().copied() {
            return self.add(Origin::Input(at));
        }
        let name = text.rsplit('.').next().unwrap_or_default().trim_start_matches("this->");
        if name.is_empty() || !name.chars().all(is_word) {
            return self.add(Origin::Unknown);
        }
        // From the innermost function outwards, and then the whole program.
        let scopes = outline
            .functions
            .iter()
            .rev()
            .filter(|it| it.body.contains(&span.start) && name == text);
        for function in scopes {
            let is_assigned = self.assignments(name, &function.body);
            if let Some(index) = function.parameters.iter().position(|it| code.at(&it.name) == name)
            {
                return self.parameter(function, index);
            } else if is_assigned {
                return;
            }
        }
        if !self.assignments(name, &(0..code.bare.len())) {
            self.add(Origin::Unknown);
        }
    }

    /// Follows all that is assigned to a variable, and says whether anything is.
    fn assignments(&mut self, name: &str, scope: &Span) -> bool {
        let (outline, code, mut is_assigned) = (self.outline, &self.outline.code, false);
        for word in code.words_in(scope).iter().filter(|word| code.at(word) == name) {
            let before = code.before(word.start);
            let is_keyword_argument = code.recipe.is_indented() && outline.is_in_a_call(word.start);
            let defined = before
                .ends_with("#define")
                .then(|| code.trimmed(word.end..code.find(word.end, b"\n")));
            if before.ends_with(">>")
                || (before.ends_with('&')
                    && !before.ends_with("&&")
                    && outline.is_in_a_call(word.start))
            {
                self.add(Origin::Input(word.start));
            } else if let Some(value) =
                defined.or(assigned_value(code, word.end)).filter(|_| !is_keyword_argument)
            {
                self.value(&value);
            } else {
                continue;
            }
            is_assigned = true;
        }
        is_assigned
    }
}
