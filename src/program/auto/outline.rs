//! A program's classes, functions and calls.

use super::code::{Code, is_word};
use super::span::Span;
use crate::remedy::{Message, OptionName};

const KEYWORDS: [&str; 8] = ["if", "while", "for", "switch", "catch", "function", "return", "try"];

pub struct Outline<'a> {
    pub code: &'a Code,
    /// Each with its name and its body, the outer ones first.
    pub classes: Vec<(Span<'a>, Span<'a>)>,
    pub functions: Vec<Function<'a>>,
    /// Each with the name that is called, and the inside of its brackets.
    pub calls: Vec<(Span<'a>, Span<'a>)>,
}

pub struct Function<'a> {
    pub name: Span<'a>,
    /// What a call says: the name, or for a constructor the name of the class.
    pub called: &'a str,
    pub class: Option<&'a str>,
    pub parameters: Vec<Parameter<'a>>,
    pub body: Span<'a>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    /// The name with its type.
    pub declaration: Span<'a>,
    pub default: Option<Span<'a>>,
}

pub struct Call<'a> {
    /// From the name to the closing bracket.
    pub span: Span<'a>,
    /// For each parameter its argument, or else its default.
    pub arguments: Vec<Span<'a>>,
}

impl<'a> Outline<'a> {
    pub fn new(code: &'a Code) -> Self {
        let mut outline = Self { code, classes: vec![], functions: vec![], calls: vec![] };
        for name in code.all().words() {
            let previous = name.before().rsplit(|c| !is_word(c)).next().unwrap_or_default();
            if previous == "class" {
                let end = code.find(name.end, if code.recipe.is_indented() { b":" } else { b"{;" });
                outline.classes.push((name, Span { end, ..name }.block()));
            } else if name.is_any(&KEYWORDS) {
                continue;
            } else if let Some((list, body)) = definition(name, previous) {
                let class = outline.class_at(name);
                let constructed = class.filter(|_| name.is_any(&["__init__", "constructor"]));
                let called = constructed.unwrap_or(name.text());
                let parameters = list.items().into_iter().filter_map(parameter).collect();
                outline.functions.push(Function { name, called, class, parameters, body });
            } else if let Some(list) = code.inside(name.end, '(')
                // Outside any function, C has only prototypes.
                && (code.recipe.is_script() || outline.function_at(name).is_some())
            {
                outline.calls.push((name, list));
            }
        }
        outline
    }

    /// The name of the innermost class that a span is in.
    pub fn class_at(&self, span: Span) -> Option<&'a str> {
        self.classes.iter().rfind(|(_, body)| body.contains(span)).map(|(name, _)| name.text())
    }

    /// The innermost function that a span is in.
    pub fn function_at(&self, span: Span) -> Option<&Function<'a>> {
        self.functions.iter().rfind(|function| function.body.contains(span))
    }

    /// The same as a number, which is equal for spans in one function.
    pub fn scope_of(&self, span: Span) -> Option<usize> {
        self.function_at(span).map(|function| function.name.start)
    }

    pub fn function(&self, name: &str) -> Option<&Function<'a>> {
        self.functions.iter().find(|function| function.called == name)
    }

    /// Whether it runs as it is: a script, or a program with a `main`.
    pub fn can_start(&self) -> bool {
        self.code.recipe.is_script() || self.function("main").is_some()
    }

    /// A refusal, with the other ways to run it.
    pub fn refusal(&self, cause: &str) -> Message {
        let whole = self.code.recipe.as_commands().when("to run it as it is, for a stated size");
        let message = match self.can_start() {
            true => Message::new(cause).remedy(whole),
            false => Message::new(format!("{cause}, and it has no `main`")),
        };
        message.suggest(OptionName::Call, "to call one of its functions")
    }

    /// The calls that fit a function: its own calls of itself, and those from outside.
    pub fn calls_of(&self, function: &Function<'a>) -> (Vec<Call<'a>>, Vec<Call<'a>>) {
        let bind = |&(name, list): &(Span<'a>, Span<'a>)| {
            let mut arguments = Vec::from_iter(function.parameters.iter().map(|it| it.default));
            for (place, item) in list.items().into_iter().enumerate() {
                let keyword = self.code.word_at(item.start);
                match function.parameter(keyword.text()).zip(keyword.assigned_value()) {
                    Some((place, value)) => arguments[place] = Some(value),
                    None => *arguments.get_mut(place)? = Some(item),
                }
            }
            let arguments = arguments.into_iter().collect::<Option<_>>()?;
            Some(Call { span: Span { end: list.end + 1, ..name }, arguments })
        };
        let named = self.calls.iter().filter(|(name, _)| name.text() == function.called);
        named.filter_map(bind).partition(|call| function.body.contains(call.span))
    }
}

impl Function<'_> {
    pub fn is_constructor(&self) -> bool {
        self.class == Some(self.called)
    }

    /// The index of the parameter with this name.
    pub fn parameter(&self, name: &str) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.name == name)
    }
}

/// If a function of this name is defined here, its parameter list and its body.
fn definition<'a>(name: Span<'a>, previous: &str) -> Option<(Span<'a>, Span<'a>)> {
    let code = name.code;
    if code.recipe.is_indented() {
        let list = code.inside(name.end, '(').filter(|_| previous == "def")?;
        let end = code.text.ceil_char_boundary(code.find(list.end + 1, b":") + 1);
        return Some((list, Span { end, ..name }.block()));
    }
    // JavaScript has `name = function (...) {` and `name = (...) =>` as well.
    let value = name.assigned_value().filter(|_| code.recipe.is_script());
    let start = match value.map(|it| code.word_at(it.start)) {
        Some(word) if word.text() == "function" => word.end,
        word => word.map_or(name.end, |it| it.start),
    };
    let list = code.inside(start, '(').filter(|_| previous != "new")?;
    let mut at = code.skip_spaces(list.end + 1);
    if code.recipe.is_script() && code.text[at..].starts_with("=>") {
        let expression = code.span(at + 2, code.find(at, b";"));
        return Some((list, code.inside(at + 2, '{').unwrap_or(expression)));
    } else if code.word_at(at).is_any(&["const", "throws", "noexcept", "override"]) {
        at = code.find(at, b"{;");
    }
    Some((list, code.inside(at, '{')?))
}

fn parameter(item: Span) -> Option<Parameter> {
    let up_to = |ends: &[u8]| Span { end: item.code.find(item.start, ends).min(item.end), ..item };
    let (equals, declaration) = (up_to(b"=,").end, up_to(b"=,").trimmed());
    let name = match item.code.recipe.is_script() {
        true => up_to(b"[=,").words().next(),
        // The brackets of an array may come before its name, or after it.
        false if declaration.text().ends_with(is_word) => declaration.words().next_back(),
        false => up_to(b"[=,").words().next_back(),
    };
    let name = name.filter(|name| !name.is_any(&["self", "cls", "void"]))?.text();
    let default = (equals < item.end).then(|| Span { start: equals + 1, ..item }.trimmed());
    Some(Parameter { name, declaration, default })
}
