//! Calls a function of the program, in place of the program's own top-level code.

use std::io::{self, BufRead, BufReader, Read};

use super::code::{Replacement, has_word, is_word};
use super::outline::{Function, Outline};
use super::recursion::Recursion;
use super::span::Span;
use super::textbook::{Comparison, TARGET, named_target_and_spare};
use crate::check::{Input, Options, check};
use crate::placeholders::filled;
use crate::program::Execution;
use crate::program::doubts::has_moves;
use crate::program::language::Syntax;
use crate::setup::{PegName, Setup, Target};

/// The line between what a function printed and what it returned.
const MARK: &str = "-- hanoi: the function returned --";
const APPENDING: [&str; 5] = ["append", "push", "push_back", "emplace_back", "add"];
const DEFINING: [&str; 7] = ["def", "class", "import", "from", "function", "async", "export"];
const INTEGER_TYPES: [&str; 5] = ["int", "long", "short", "size_t", "unsigned"];

/// A call, and the changes to the source that make it.
pub struct Driver {
    /// With `{n}` for the size.
    pub call: String,
    pub replacements: Vec<Replacement>,
    /// Where the new top-level code is.
    pub place: usize,
    /// Whether the call says where the tower has to go, so that no other peg will do.
    pub fixes_goal: bool,
}

impl Driver {
    /// `None` if the expression names none of the program's functions.
    pub fn calling(outline: &Outline, call: &str) -> Option<Self> {
        let named = call.split_inclusive(|c| !is_word(c)).filter_map(|it| it.strip_suffix('('));
        let functions = named.filter_map(|name| outline.function(name));
        let function = functions.min_by_key(|function| function.is_constructor())?;
        Some(Self { fixes_goal: true, ..Self::new(outline, function, call) })
    }

    /// Calls a function that needs nothing but the size.
    pub fn with_size(outline: &Outline, function: &Function) -> Option<Self> {
        let needs_no_more = function.parameters.get(1..)?.iter().all(|it| it.default.is_some());
        needs_no_more.then(|| Self::new(outline, function, &format!("{}({{n}})", function.called)))
    }

    /// Calls the recursion itself, if its pegs are only labels.
    pub fn with_pegs(recursion: &Recursion, setup: &Setup) -> Option<Self> {
        let function = recursion.function;
        let is_container =
            |word: Span| ["[", ".", "->"].iter().any(|it| word.after().starts_with(it));
        if function.body.words().any(|word| word.is_any(&recursion.pegs) && is_container(word)) {
            return None;
        }
        let (labels, mut arguments) = (labels(recursion, setup)?, Vec::new());
        for (index, parameter) in function.parameters.iter().enumerate() {
            arguments.push(match recursion.peg_parameters.iter().position(|&it| it == index) {
                Some(peg) => &labels[peg],
                None if index == recursion.size => "{n}",
                None if filled_list(function) == Some(parameter.name) => parameter.name,
                None => parameter.default?.source(),
            });
        }
        let call = format!("{}({})", function.called, arguments.join(", "));
        let fixes_goal = named_target_and_spare(recursion).is_some();
        Some(Self { fixes_goal, ..Self::new(recursion.outline, function, &call) })
    }

    fn new(outline: &Outline, function: &Function, call: &str) -> Self {
        let (code, recipe) = (outline.code, outline.code.recipe);
        let class = outline.classes.iter().find(|(_, body)| body.contains(function.name));
        let class = class.filter(|_| recipe.syntax == Syntax::Classes);
        let place = class.map_or(code.files[0].1.end, |(_, body)| body.end);
        let mut replacements: Vec<_> = if recipe.is_script() {
            // The line ends stay, so that an error names the right line.
            let blank = |it: Span| it.replaced_by(String::from_iter(it.source().matches('\n')));
            top_level_code(outline).into_iter().map(blank).collect()
        } else {
            let mains = outline.functions.iter().filter(|it| it.called == "main");
            mains.map(|main| main.name.replaced_by("hanoi_unused_main")).collect()
        };
        let values = [("{mark}", MARK), ("{statements}", &statements(function, call))];
        replacements.push((place..place, format!("\n{}", filled(recipe.driver, &values))));
        Self { call: call.into(), replacements, place, fixes_goal: false }
    }
}

/// The statements that make the call, and show what it returns or fills.
fn statements(function: &Function, call: &str) -> String {
    let recipe = function.name.code.recipe;
    let modifiers = function.name.before().rsplit(['{', '}', ';']).next().unwrap_or_default();
    let is = |modifier| !recipe.is_script() && has_word(modifiers, modifier);
    let is_method = !function.is_constructor() && call.starts_with(function.called);
    let object = match (function.class.filter(|_| is_method), recipe.syntax) {
        (None, _) => String::new(),
        (Some(class), Syntax::Classes) if is("static") => format!("{class}."),
        (Some(class), Syntax::Classes | Syntax::BracedScript) => format!("new {class}()."),
        (Some(class), _) => format!("{class}()."),
    };
    let expression = object + &call.replace("{n}", "hanoi_disks");
    match filled_list(function).map(|name| (name, function.parameter(name))) {
        Some((name, Some(index))) if has_word(call, name) => {
            let declaration = function.parameters[index].declaration.text().replace('&', " ");
            let empty =
                filled(recipe.empty_list, &[("{name}", name), ("{declaration}", &declaration)]);
            format!("{empty}; {expression}; hanoi_show({name})")
        }
        Some((name, None)) if recipe.is_script() => format!("{expression}; hanoi_show({name})"),
        _ if is("void") => expression,
        _ => format!("hanoi_show({expression})"),
    }
}

/// For each peg parameter a literal of its type, so that the tower goes the way that is asked for.
fn labels(recursion: &Recursion, setup: &Setup) -> Option<Vec<String>> {
    let (function, count) = (recursion.function, recursion.pegs.len());
    let mut roles = Comparison::nearest(recursion, false).into_iter().next()?.roles;
    // The names say what is meant, whatever the function does.
    if let Some((target, spare)) = named_target_and_spare(recursion)
        && roles[TARGET] == spare
    {
        let role = roles.iter().position(|&peg| peg == target)?;
        roles.swap(TARGET, role);
    }

    let declaration = function.parameters[recursion.peg_parameters[0]].declaration;
    let is_computed = count > recursion.peg_parameters.len();
    let is_numbered = is_computed || declaration.has_word(&INTEGER_TYPES);
    let is_text =
        declaration.code.recipe.is_script() || declaration.has_word(&["string", "String", "str"]);
    let quote = match declaration.has_word(&["char"]) {
        _ if is_numbered => "",
        _ if is_text => "\"",
        true if declaration.text().contains(['*', '[']) => "\"",
        true => "'",
        false => return None,
    };

    let to = if let Some(Target::Peg(name)) = &setup.to { Some(name) } else { None };
    let is_goal_a_number = to.is_some_and(|name| name.to_string().parse::<u8>().is_ok());
    let first = if is_numbered || is_goal_a_number { '1' } else { 'A' };
    // Pegs from 0 add up to 3, and pegs from 1 to 6.
    let adds_up_to_3 = function.body.has_word(&["3"]) && !function.body.has_word(&["6"]);
    let first = if is_computed && adds_up_to_3 { '0' } else { first };
    let mut names = Vec::from_iter((first..).take(count).map(String::from));
    if !is_numbered && setup.labels.len() == count && setup.labels.concat().chars().all(is_word) {
        names.clone_from(&setup.labels);
    }
    let place = |name: Option<&PegName>| match name? {
        PegName::Place(place) => Some(usize::from(*place) - 1).filter(|&at| at < count),
        PegName::Label(label) => names.iter().position(|it| it.eq_ignore_ascii_case(label)),
    };
    let ends = [place(setup.from.as_ref()).unwrap_or(0), place(to).unwrap_or(count - 1)];
    let places = ends.into_iter().chain((0..count).filter(|it| !ends.contains(it)));
    let mut labels = vec![String::new(); count];
    for (peg, place) in roles.into_iter().zip(places) {
        labels[peg] = format!("{quote}{}{quote}", names[place]);
    }
    Some(labels)
}

/// The name of a list that the function adds to, and that is not its own.
fn filled_list<'a>(function: &Function<'a>) -> Option<&'a str> {
    let mut pairs = function.body.word_pairs();
    let [list, ..] =
        pairs.find(|[_, dot, method]| dot.text() == "." && method.is_any(&APPENDING))?;
    let is_assigned = |word: Span| word.text() == list.text() && word.assigned_value().is_some();
    (!function.body.words().any(is_assigned) && !list.before().ends_with('.')).then(|| list.text())
}

/// All of a script's top level but its definitions, and the assignments that do nothing else.
fn top_level_code<'a>(outline: &Outline<'a>) -> Vec<Span<'a>> {
    let (code, file_end) = (outline.code, outline.code.files[0].1.end);
    let goes_on = |line| !code.indentation(line).is_empty() || code.text[line..].starts_with('{');
    let is_called = |word: Span| {
        word.after().starts_with('(')
            && outline.function(word.text()).is_some_and(|it| !it.is_constructor())
    };
    // `unset` has the variables whose assignments are dropped.
    let (mut dropped, mut unset, mut at) = (Vec::new(), Vec::new(), code.skip_spaces(0));
    while at < file_end {
        let stray_bracket = usize::from(code.text[at..].starts_with([')', ']', '}']));
        let end = code.end_of_lines(at + stray_bracket, |line| line < file_end && goes_on(line));
        let statement = code.span(at, end.min(file_end));
        let name = statement.words().find(|word| !word.is_any(&["const", "let", "var"]));
        let is_definition = code.word_at(at).is_any(&DEFINING)
            || statement.text().starts_with('@')
            || outline.functions.iter().any(|function| Some(function.name) == name);
        let is_assignment = code.text[code.find(at, b"=\n")..].starts_with('=');
        let does_more = statement.opens_block()
            || statement.first_read().is_some()
            || statement.words().any(|word| is_called(word) || word.is_any(&unset));
        if !is_definition && (!is_assignment || does_more) {
            unset.extend(name.filter(|_| is_assignment).map(Span::text));
            dropped.push(statement);
        }
        at = code.skip_spaces(end);
    }
    dropped
}

/// Keeps of a driver's output what the function printed or, if that has no move, what it returned.
pub fn printed_or_returned(whole: Execution, options: &Options) -> io::Result<Execution> {
    let (mut output, mut line, mut mark) = (BufReader::new(whole.output()?), Vec::new(), 0);
    while output.read_until(b'\n', &mut line)? > 0 && line.trim_ascii_end() != MARK.as_bytes() {
        mark += line.len() as u64;
        line.clear();
    }
    if line.is_empty() {
        return Ok(whole);
    }
    let printed = check(Input::stream(whole.output()?.take(mark)), options).unwrap_or_default();
    let is_returned = output.read(&mut [0])? > 0 && !printed.iter().any(has_moves);
    Ok(whole.part(if is_returned { mark + line.len() as u64..u64::MAX } else { 0..mark }))
}
