//! A program's classes, functions and calls.

use super::code::{Code, Span, is_word};

const KEYWORDS: [&str; 8] = ["if", "while", "for", "switch", "catch", "function", "return", "try"];

pub struct Outline {
    pub code: Code,
    /// Each with its name and its body, the outer ones first.
    pub classes: Vec<(Span, Span)>,
    pub functions: Vec<Function>,
    /// Each with the name that is called, and the inside of its brackets.
    calls: Vec<(Span, Span)>,
}

pub struct Function {
    pub name: Span,
    /// What a call says: the name, or for a constructor the name of the class.
    pub called: String,
    pub parameters: Vec<Parameter>,
    pub body: Span,
}

pub struct Parameter {
    pub name: Span,
    /// With its type.
    pub declaration: Span,
    pub default: Option<Span>,
}

pub struct Call {
    /// From the name to the closing bracket.
    pub span: Span,
    /// For each parameter its argument, or else its default.
    pub arguments: Vec<Span>,
}

impl Outline {
    pub fn new(code: Code) -> Self {
        let mut outline =
            Self { code, classes: Vec::new(), functions: Vec::new(), calls: Vec::new() };
        for word in outline.code.words.clone() {
            let code = &outline.code;
            let previous =
                code.before(word.start).rsplit(|c| !is_word(c)).next().unwrap_or_default();
            if previous == "class" {
                let head = word.start
                    ..code.find(word.end, if code.recipe.is_indented() { b":" } else { b"{;" });
                outline.classes.push((word, code.block(&head)));
            } else if KEYWORDS.contains(&code.at(&word)) {
                continue;
            } else if let Some((list, body)) = definition(code, &word, previous) {
                let is_constructor = ["__init__", "constructor"].contains(&code.at(&word));
                let called = outline
                    .owner(word.start)
                    .filter(|_| is_constructor)
                    .unwrap_or(code.at(&word))
                    .into();
                let parameters =
                    code.items(&list).into_iter().filter_map(|it| parameter(code, it)).collect();
                outline.functions.push(Function { name: word, called, parameters, body });
            } else if let Some(list) = code.inside(word.end, '(') {
                // Outside any function, C has only prototypes.
                if code.recipe.is_script() || outline.function_at(word.start).is_some() {
                    outline.calls.push((word, list));
                }
            }
        }
        outline
    }

    /// The name of the innermost class round a place.
    pub fn owner(&self, at: usize) -> Option<&str> {
        self.classes
            .iter()
            .rfind(|(_, body)| body.contains(&at))
            .map(|(name, _)| self.code.at(name))
    }

    /// The innermost function round a place.
    pub fn function_at(&self, at: usize) -> Option<&Function> {
        self.functions.iter().rfind(|function| function.body.contains(&at))
    }

    pub fn function(&self, name: &str) -> Option<&Function> {
        self.functions.iter().find(|function| function.called == name)
    }

    pub fn is_in_a_call(&self, at: usize) -> bool {
        self.calls.iter().any(|(_, list)| list.contains(&at))
    }

    /// What the program's own functions and classes are given, where that is one thing.
    pub fn sole_arguments(&self) -> impl Iterator<Item = Span> {
        let is_own = |name: &Span| {
            self.functions.iter().any(|it| it.called.eq_ignore_ascii_case(self.code.at(name)))
        };
        self.calls
            .iter()
            .filter(move |(name, _)| is_own(name))
            .map(|(_, list)| self.code.trimmed(list.clone()))
    }

    /// The calls that have the function's name, and fit its parameters.
    pub fn calls_of(&self, function: &Function) -> Vec<Call> {
        let code = &self.code;
        let bind = |(name, list): &(Span, Span)| {
            let mut arguments =
                Vec::from_iter(function.parameters.iter().map(|it| it.default.clone()));
            for (place, item) in code.items(list).into_iter().enumerate() {
                let is_named = |it: &Parameter| code.word_at(item.start) == code.at(&it.name);
                let value = assigned_value(code, item.start + code.word_at(item.start).len());
                match function.parameters.iter().position(is_named).zip(value) {
                    Some((place, value)) => arguments[place] = Some(value),
                    None => *arguments.get_mut(place)? = Some(item),
                }
            }
            Some(Call {
                span: name.start..list.end + 1,
                arguments: arguments.into_iter().collect::<Option<_>>()?,
            })
        };
        self.calls
            .iter()
            .filter(|(name, _)| code.at(name) == function.called)
            .filter_map(bind)
            .collect()
    }
}

/// If `= value` or `: int = value` comes next, the value.
pub fn assigned_value(code: &Code, at: usize) -> Option<Span> {
    let rest = code.after(at);
    let value = rest.strip_prefix(": int").unwrap_or(rest).trim_start().strip_prefix('=')?;
    let start = code.next(code.bare.len() - value.len());
    (!value.starts_with(['=', '>'])).then(|| code.trimmed(start..code.find(start, b",;\n")))
}

/// If a function of this name is defined here, its parameter list and its body.
fn definition(code: &Code, name: &Span, previous: &str) -> Option<(Span, Span)> {
    if code.recipe.is_indented() {
        let list = code.inside(name.end, '(').filter(|_| previous == "def")?;
        let colon = code.find(list.end + 1, b":");
        return Some((list, code.block(&(name.start..code.bare.ceil_char_boundary(colon + 1)))));
    }
    // JavaScript has `name = function (...) {` and `name = (...) =>` as well.
    let value = assigned_value(code, name.end).filter(|_| code.recipe.is_script());
    let skip = |at: usize| at + if code.word_at(at) == "function" { "function".len() } else { 0 };
    let list = code
        .inside(value.map_or(name.end, |it| skip(it.start)), '(')
        .filter(|_| previous != "new")?;
    let mut at = code.next(list.end + 1);
    if code.recipe.is_script() && code.bare[at..].starts_with("=>") {
        return Some((list, code.inside(at + 2, '{').unwrap_or(at + 2..code.find(at, b";"))));
    } else if ["const", "throws", "noexcept", "override"].contains(&code.word_at(at)) {
        at = code.find(at, b"{;");
    }
    Some((list, code.inside(at, '{')?))
}

fn parameter(code: &Code, item: Span) -> Option<Parameter> {
    let equals = code.find(item.start, b"=,").min(item.end);
    let declaration = code.trimmed(item.start..equals);
    let words = code.words_in(&(item.start..code.find(item.start, b"[=,").min(item.end)));
    let is_java_array = code.at(&declaration).ends_with(is_word);
    let name = match code.recipe.is_script() {
        true => words.first(),
        false if is_java_array => code.words_in(&declaration).last(),
        false => words.last(),
    };
    let name = name.filter(|name| !["self", "cls", "void"].contains(&code.at(name)))?.clone();
    let default = (equals < item.end).then(|| code.trimmed(equals + 1..item.end));
    Some(Parameter { name, declaration, default })
}
