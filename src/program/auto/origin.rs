//! Where a value comes from: follows variables and parameters back through the source.

use std::collections::BTreeSet;

use super::code::is_word;
use super::outline::{Function, Outline};
use super::span::Span;

/// How many values are followed. A program that needs more is not understood.
const MOST_STEPS: usize = 200;

#[derive(Clone, Copy, PartialEq, strum::EnumTryAs)]
pub enum Origin<'a> {
    /// A number or a string in the source.
    Literal(Span<'a>),
    /// It is read here, from standard input or an argument.
    Input(Span<'a>),
    /// It is a parameter of the function with this name, which nothing calls.
    Uncalled(Span<'a>),
    Unknown,
}

pub struct Tracer<'a> {
    outline: &'a Outline<'a>,
    followed: BTreeSet<usize>,
    found: Vec<Origin<'a>>,
}

impl<'a> Tracer<'a> {
    /// What a function is given for a parameter, when it is called from outside.
    pub fn of_parameter(
        outline: &'a Outline,
        function: &Function<'a>,
        at: usize,
    ) -> Vec<Origin<'a>> {
        let mut tracer = Self { outline, followed: BTreeSet::new(), found: Vec::new() };
        tracer.parameter(function, at);
        tracer.found
    }

    /// The values of all the variables whose names pass the test.
    pub fn of_variables(outline: &'a Outline, test: fn(&str) -> bool) -> Vec<Origin<'a>> {
        let mut tracer = Self { outline, followed: BTreeSet::new(), found: Vec::new() };
        let mut seen = BTreeSet::new();
        for word in outline.code.all().words() {
            if test(word.text()) && seen.insert((word.text(), outline.scope_of(word))) {
                tracer.value(word);
            }
        }
        tracer.found
    }

    fn add(&mut self, origin: Origin<'a>) {
        if !self.found.contains(&origin) {
            self.found.push(origin);
        }
    }

    fn parameter(&mut self, function: &Function<'a>, index: usize) {
        let (_, calls) = self.outline.calls_of(function);
        if calls.is_empty() {
            self.add(Origin::Uncalled(function.name));
        }
        calls.iter().for_each(|call| self.value(call.arguments[index]));
    }

    fn value(&mut self, span: Span<'a>) {
        let text = span.text();
        let name = text.rsplit('.').next().unwrap_or_default().trim_start_matches("this->");
        if self.followed.len() >= MOST_STEPS {
            return self.add(Origin::Unknown);
        } else if !self.followed.insert(span.start) {
            return;
        } else if span.number().is_some() || text.starts_with(['"', '\'']) {
            return self.add(Origin::Literal(span));
        } else if let Some(read) = span.first_read() {
            return self.add(Origin::Input(read));
        } else if name.is_empty() || !name.chars().all(is_word) {
            return self.add(Origin::Unknown);
        }
        // From the innermost function outwards, and then the whole program.
        let functions = self.outline.functions.iter().rev();
        for function in functions.filter(|it| it.body.contains(span) && name == text) {
            let is_assigned = self.assignments(name, function.body);
            if let Some(index) = function.parameter(name) {
                return self.parameter(function, index);
            } else if is_assigned {
                return;
            }
        }
        if !self.assignments(name, span.code.all()) {
            self.add(Origin::Unknown);
        }
    }

    /// Follows all that is assigned to a variable, and says whether anything is.
    fn assignments(&mut self, name: &str, scope: Span<'a>) -> bool {
        let (code, mut is_assigned) = (scope.code, false);
        for word in scope.words().filter(|word| word.text() == name) {
            let before = word.before();
            let is_argument = || self.outline.calls.iter().any(|(_, list)| list.contains(word));
            let is_address = before.ends_with('&') && !before.ends_with("&&");
            let value = match before.ends_with("#define") {
                true => Some(code.span(word.end, code.find(word.end, b"\n")).trimmed()),
                // In Python's `f(n=3)`, nothing is assigned.
                false => {
                    word.assigned_value().filter(|_| !code.recipe.is_indented() || !is_argument())
                }
            };
            // As in `cin >> n` and `scanf("%d", &n)`.
            if before.ends_with(">>") || (is_address && is_argument()) {
                self.add(Origin::Input(word));
            } else if let Some(value) = value {
                self.value(value);
            } else {
                continue;
            }
            is_assigned = true;
        }
        is_assigned
    }
}
