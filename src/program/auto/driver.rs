//! Calls a function of the program, in place of the program's own top-level code.

use std::io::{self, BufRead, BufReader, Read};

use super::code::{Code, Replacement, Span, is_word};
use super::origin::places;
use super::outline::{Function, Outline, assigned_value};
use super::recursion::{Recursion, SOURCE, TARGET};
use crate::check::{Input, Options, Verdict, check};
use crate::program::Execution;
use crate::program::language::Syntax;
use crate::setup::{PegName, Setup, Target};

/// The line between what a function printed and what it returned.
const MARK: &str = "-- hanoi: the function returned --";
const APPENDING: [&str; 5] = ["append", "push", "push_back", "emplace_back", "add"];
const DEFINING: [&str; 7] = ["def", "class", "import", "from", "function", "async", "export"];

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
        let functions = Vec::from_iter(named.filter_map(|name| outline.function(name)));
        let is_constructor = |it: &&&Function| outline.owner(it.name.start) == Some(&it.called);
        let function = functions.iter().find(|it| !is_constructor(it)).or(functions.first())?;
        Some(Self { fixes_goal: true, ..Self::new(outline, function, call) })
    }

    /// Calls a function that needs nothing but the size.
    pub fn with_size(outline: &Outline, function: &Function) -> Option<Self> {
        let needs_no_more = function.parameters.get(1..)?.iter().all(|it| it.default.is_some());
        needs_no_more.then(|| Self::new(outline, function, &format!("{}({{n}})", function.called)))
    }

    /// Calls the recursion itself, if its pegs are only labels.
    pub fn with_pegs(outline: &Outline, recursion: &Recursion, setup: &Setup) -> Option<Self> {
        let (code, function) = (recursion.code, recursion.function);
        let is_container = |word: &Span| {
            recursion.pegs.contains(&code.at(word))
                && ["[", ".", "->"].iter().any(|it| code.after(word.end).starts_with(it))
        };
        if code.words_in(&function.body).iter().any(is_container) {
            return None;
        }
        let labels = labels(recursion, setup)?;
        let mut arguments = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            let name = code.at(&parameter.name);
            arguments.push(match recursion.peg_parameters.iter().position(|&it| it == index) {
                Some(peg) => labels[peg].clone(),
                None if index == recursion.size => "{n}".into(),
                None if filled_list(code, function) == Some(name) => name.into(),
                None => code.text[parameter.default.clone()?].into(),
            });
        }
        let call = format!("{}({})", function.called, arguments.join(", "));
        let fixes_goal = recursion.named_target_and_spare().is_some();
        Some(Self { fixes_goal, ..Self::new(outline, function, &call) })
    }

    fn new(outline: &Outline, function: &Function, call: &str) -> Self {
        let (code, recipe) = (&outline.code, outline.code.recipe);
        let head =
            code.bare[..function.name.start].rsplit(['{', '}', ';']).next().unwrap_or_default();
        let is = |wanted: &str| {
            !recipe.is_script() && head.split(|c| !is_word(c)).any(|word| word == wanted)
        };
        let owner = outline
            .owner(function.name.start)
            .filter(|it| *it != function.called && call.starts_with(&function.called));
        let object = match (owner, recipe.syntax) {
            (None, _) => String::new(),
            (Some(class), Syntax::Classes) if is("static") => format!("{class}."),
            (Some(class), Syntax::Classes | Syntax::BracedScript) => format!("new {class}()."),
            (Some(class), _) => format!("{class}()."),
        };
        let expression = object + &call.replace("{n}", "hanoi_disks");
        let list = filled_list(code, function);
        let parameter = function.parameters.iter().find(|it| Some(code.at(&it.name)) == list);
        let statements = match (list, parameter) {
            (Some(name), Some(parameter))
                if call.split(|c| !is_word(c)).any(|word| word == name) =>
            {
                let declaration = code.at(&parameter.declaration).replace('&', " ");
                let empty = recipe
                    .empty_list
                    .replace("{name}", name)
                    .replace("{declaration}", &declaration);
                format!("{empty}; {expression}; hanoi_show({name})")
            }
            (Some(name), None) if recipe.is_script() => format!("{expression}; hanoi_show({name})"),
            _ if is("void") => expression,
            _ => format!("hanoi_show({expression})"),
        };

        let class = outline.classes.iter().find(|(_, body)| body.contains(&function.name.start));
        let place = class
            .filter(|_| recipe.syntax == Syntax::Classes)
            .map_or(code.files[0].1.end, |(_, body)| body.end);
        let mains =
            outline.functions.iter().filter(|it| it.called == "main" && !recipe.is_script());
        let mut replacements =
            Vec::from_iter(mains.map(|it| (it.name.clone(), "hanoi_unused_main".into())));
        if recipe.is_script() {
            // The line ends stay, so that an error names the right line.
            let blank = |span: Span| (span.clone(), code.text[span].matches('\n').collect());
            replacements.extend(top_level_code(outline).into_iter().map(blank));
        }
        replacements.push((
            place..place,
            recipe.driver.replace("{mark}", MARK).replace("{statements}", &statements),
        ));
        Self { call: call.into(), replacements, place, fixes_goal: false }
    }
}

/// For each peg parameter a literal of its type, so that the tower goes the way that is asked for.
fn labels(recursion: &Recursion, setup: &Setup) -> Option<Vec<String>> {
    let (code, count) = (recursion.code, recursion.pegs.len());
    let mut roles = recursion.castings(false).into_iter().next()?.roles;
    // The names say what is meant, whatever the function does.
    if let Some((target, spare)) = recursion.named_target_and_spare()
        && roles[TARGET] == spare
    {
        let role = roles.iter().position(|&peg| peg == target)?;
        roles.swap(TARGET, role);
    }
    let declaration =
        code.at(&recursion.function.parameters[recursion.peg_parameters[0]].declaration);
    let has_type =
        |types: &[&str]| declaration.split(|c| !is_word(c)).any(|word| types.contains(&word));
    let to = match &setup.to {
        Some(Target::Peg(name)) => Some(name),
        _ => None,
    };
    let is_number = |name: &PegName| name.to_string().parse::<u8>().is_ok();
    let is_computed = count > recursion.peg_parameters.len();
    let is_text = has_type(&["string", "String", "str"])
        || (has_type(&["char"]) && declaration.contains(['*', '[']));
    let is_numbered = is_computed || has_type(&["int", "long", "short", "size_t", "unsigned"]);
    if !(is_text || is_numbered || has_type(&["char"]) || code.recipe.is_script()) {
        return None;
    }
    // Pegs from 0 add up to 3, and pegs from 1 to 6.
    let has_word =
        |wanted| code.words_in(&recursion.function.body).iter().any(|it| code.at(it) == wanted);
    let is_from_zero = is_computed && has_word("3") && !has_word("6");
    let first = match () {
        () if is_from_zero => b'0',
        () if is_numbered || to.is_some_and(is_number) => b'1',
        () => b'A',
    };
    let mut names = Vec::from_iter((first..).take(count).map(|byte| char::from(byte).to_string()));
    if !is_numbered
        && setup.labels.len() == count
        && setup.labels.iter().all(|it| it.chars().all(is_word))
    {
        names.clone_from(&setup.labels);
    }
    let place = |name: Option<&PegName>| match name? {
        PegName::Place(place) => Some(usize::from(*place) - 1).filter(|&at| at < count),
        PegName::Label(label) => names.iter().position(|it| it.eq_ignore_ascii_case(label)),
    };
    let ends = [place(setup.from.as_ref()).unwrap_or(0), place(to).unwrap_or(count - 1)];
    let places = Vec::from_iter(
        [ends[SOURCE], ends[TARGET]].into_iter().chain((0..count).filter(|it| !ends.contains(it))),
    );
    let quote = if is_numbered {
        ""
    } else if is_text || code.recipe.is_script() {
        "\""
    } else {
        "'"
    };
    let label = |peg| {
        Some(format!("{quote}{}{quote}", names[places[roles.iter().position(|&it| it == peg)?]]))
    };
    (0..count).map(label).collect()
}

/// The name of a list that the function adds to, and that is not its own.
fn filled_list<'a>(code: &'a Code, function: &Function) -> Option<&'a str> {
    let words = code.words_in(&function.body);
    let is_appended_to = |pair: &&[Span]| {
        code.at(&(pair[0].end..pair[1].start)) == "." && APPENDING.contains(&code.at(&pair[1]))
    };
    let list = &words.windows(2).find(is_appended_to)?[0];
    let is_own = words
        .iter()
        .any(|word| code.at(word) == code.at(list) && assigned_value(code, word.end).is_some());
    (!is_own && !code.before(list.start).ends_with('.')).then(|| code.at(list))
}

/// All of a script's top level but its definitions, and the assignments that do nothing else.
fn top_level_code(outline: &Outline) -> Vec<Span> {
    let code = &outline.code;
    let (mut dropped, mut unset, mut at) = (Vec::new(), Vec::new(), code.next(0));
    while at < code.files[0].1.end {
        let mut end = code.find(
            code.bare
                .ceil_char_boundary(at + usize::from(code.bare[at..].starts_with([')', ']', '}']))),
            b"\n",
        );
        let continues =
            |at: usize| !code.indentation(at).is_empty() || code.bare[at..].starts_with('{');
        while code.next(end) < code.files[0].1.end
            && code.next(end) > end
            && continues(code.next(end))
        {
            end = code.find(code.next(end), b"\n");
        }
        let (span, words) = (at..end, code.words_in(&(at..end)));
        let named = words.iter().find(|word| !["const", "let", "var"].contains(&code.at(word)));
        let defines = |word: &Span| outline.functions.iter().any(|it| it.name == *word);
        let is_definition = DEFINING.contains(&code.word_at(at))
            || code.bare[at..].starts_with('@')
            || named.is_some_and(defines);
        let equals = code.find(at, b"=\n");
        let is_called = |word: &Span| {
            code.after(word.end).starts_with('(')
                && outline
                    .function(code.at(word))
                    .is_some_and(|it| outline.owner(it.name.start) != Some(&it.called))
        };
        let is_plain = code.bare[equals..].starts_with('=')
            && !code.is_head(&span)
            && places(code, &span, &code.recipe.reads()).is_empty()
            && !words.iter().any(|word| is_called(word) || unset.contains(&code.at(word)));
        if !is_definition && !is_plain {
            let is_assignment = code.bare[equals..].starts_with('=');
            unset.extend(named.filter(|_| is_assignment).map(|word| code.at(word)));
            dropped.push(span.start..span.end.min(code.files[0].1.end));
        }
        at = code.next(end);
    }
    dropped
}

/// Keeps of a driver's output what the function printed or, if that has no move, what it returned.
pub fn answer(whole: Execution, options: &Options) -> io::Result<Execution> {
    let (mut output, mut line, mut start) = (BufReader::new(whole.output()?), Vec::new(), 0);
    while output.read_until(b'\n', &mut line)? > 0 && line.trim_ascii_end() != MARK.as_bytes() {
        start += line.len() as u64;
        line.clear();
    }
    if line.is_empty() {
        return Ok(whole);
    }
    let printed = check(Input::stream(whole.output()?.take(start)), options).unwrap_or_default();
    let has_moves = printed.iter().any(|it| it.moves > 0 || it.verdict == Verdict::Illegal);
    let has_returned = output.read(&mut [0])? > 0;
    Ok(whole.part(if has_returned && !has_moves {
        start + line.len() as u64..u64::MAX
    } else {
        0..start
    }))
}
