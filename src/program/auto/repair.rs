//! Small changes that bring a recursion nearer to the textbook's, in its own names and order.
//!
//! These are only suggestions. One is shown once a copy with it has passed at every size.

use super::code::{Code, Replacement, Span};
use super::recursion::{Casting, Departure, MoveStatement, PARK, Recursion, UNPARK, comparisons};
use crate::check::diagnosis::DiagnosisKind;

pub struct Repair {
    pub kind: DiagnosisKind,
    /// What is wrong, as a sentence.
    pub reason: String,
    pub replacements: Vec<Replacement>,
    /// Whether it is one of several that the source cannot decide between.
    pub has_rivals: bool,
}

fn repair(
    kind: DiagnosisKind,
    reason: impl Into<String>,
    replacements: Vec<Replacement>,
) -> Repair {
    Repair { kind, reason: reason.into(), replacements, has_rivals: false }
}

/// The likeliest first. A function that is like the textbook's has none.
pub fn suggestions(recursion: &Recursion) -> Vec<Repair> {
    let (castings, reversed) = (recursion.castings(false), recursion.castings(true));
    let distance = |castings: &[Casting]| castings.first().map(|it| it.departures.len());
    let mut all = other_pegs(recursion, &castings);
    if distance(&reversed) < distance(&castings) {
        all.extend(other_pegs(recursion, &reversed));
    }
    all.extend(castings.iter().flat_map(|casting| missing_call(recursion, casting)));
    all.extend(other_sizes(recursion));
    all.extend(missing_return(recursion));
    all.extend(misplaced_move(recursion));
    all.extend(other_base_cases(recursion));
    all
}

fn other_pegs(recursion: &Recursion, castings: &[Casting]) -> Vec<Repair> {
    let mend = |Casting { roles, departures }: &Casting| {
        let sentence = |Departure { call, route, .. }: &Departure| {
            let [from, to] = route.map(|role| recursion.pegs[roles[role]]);
            match call {
                Some(index) => format!(
                    "The {} call has to move its disks from `{from}` to `{to}`.",
                    ["first", "second", "third"][*index]
                ),
                None => format!("The move has to go from `{from}` to `{to}`."),
            }
        };
        let kind = match departures.first()?.call {
            Some(_) => DiagnosisKind::SwappedArguments,
            None => DiagnosisKind::WrongPrint,
        };
        let mut reason = Vec::from_iter(departures.iter().map(sentence));
        reason.dedup();
        let replacements = departures.iter().flat_map(|it| it.replacements.clone()).collect();
        // Two changes could turn it into another program, unless only one casting fits.
        let most = if castings.len() == 1 { 2 } else { 1 };
        (departures.len() <= most).then(|| Repair {
            has_rivals: castings.len() > 1,
            ..repair(kind, reason.join(" "), replacements)
        })
    };
    let mut all = Vec::from_iter(castings.iter().filter_map(mend));
    all.dedup_by(|one, other| one.replacements == other.replacements);
    all
}

fn other_sizes(recursion: &Recursion) -> Vec<Repair> {
    let (code, size) = (recursion.code, recursion.size_name());
    let is_one_less = |span: &&Span| code.at(span).replace(' ', "") == format!("{size}-1");
    let given = Vec::from_iter(recursion.calls.iter().map(|call| &call.arguments[recursion.size]));
    let right = given
        .iter()
        .copied()
        .find(is_one_less)
        .map_or(format!("{size} - 1"), |it| code.at(it).into());
    let is_single_move =
        |span: &&Span| given.len() == 3 && given[1] == *span && code.at(span) == "1";
    let wrong = given
        .iter()
        .copied()
        .filter(|it| recursion.pegs.len() == 3 && !is_one_less(it) && !is_single_move(it));
    let in_calls = Vec::from_iter(wrong.map(|span| (span.clone(), right.clone())));

    let pairs = recursion.inner_moves().flat_map(|it| code.words_in(&it.span).windows(2));
    let sums = pairs.map(|pair| pair[0].start..pair[1].end);
    let is_off = |span: &Span| {
        [format!("{size}-1"), format!("{size}+1")].contains(&code.at(span).replace(' ', ""))
    };
    let in_moves = Vec::from_iter(sums.filter(is_off).map(|span| (span, size.into())));
    let all = [
        repair(
            DiagnosisKind::WrongCallSize,
            "A call has to move all the disks but the largest.",
            in_calls,
        ),
        repair(
            DiagnosisKind::WrongPrint,
            format!("The disk that moves here is disk `{size}`."),
            in_moves,
        ),
    ];
    all.into_iter().filter(|it| !it.replacements.is_empty()).collect()
}

/// The whole statement that a call is in.
fn statement_of(recursion: &Recursion, call: usize) -> Option<Span> {
    let (at, statements) = (
        recursion.calls.get(call)?.span.start,
        recursion.code.statements(&recursion.function.body),
    );
    statements.into_iter().find(|statement| statement.contains(&at))
}

/// Puts a new statement before or after another, on its own line if that one is.
fn inserted(code: &Code, new: &str, beside: &Span, is_after: bool) -> Vec<Replacement> {
    let has_semicolon = code.after(beside.end).starts_with(';');
    let starts_line = code.bare[..beside.start].trim_end_matches([' ', '\t']).ends_with('\n');
    let end = if has_semicolon || !starts_line { ";" } else { "" };
    let gap =
        if starts_line { format!("\n{}", code.indentation(beside.start)) } else { " ".into() };
    // A comment stays on its own statement's line.
    let line_end = code.find(beside.end, b"\n");
    if is_after
        && starts_line
        && code.bare[beside.end..line_end].trim_matches([' ', '\t', ';']).is_empty()
        && code.bare[line_end..].starts_with('\n')
    {
        return vec![(line_end..line_end, format!("{gap}{new}{end}"))];
    }
    vec![match is_after {
        true => (beside.end..beside.end, format!("{end}{gap}{new}")),
        false => (beside.start..beside.start, format!("{new}{end}{gap}")),
    }]
}

fn missing_call(recursion: &Recursion, casting: &Casting) -> Option<Repair> {
    let ([call], []) = (&recursion.calls[..], &casting.departures[..]) else { return None };
    let is_first = recursion.rerouted(call, &casting.roles, PARK).is_empty();
    let changes = recursion.rerouted(call, &casting.roles, if is_first { UNPARK } else { PARK });
    let new = recursion.code.replaced(&statement_of(recursion, 0)?, &changes);
    let (beside, reason) = match is_first {
        true => (
            recursion.moves.iter().find(|it| it.span.start > call.span.start),
            "After the move, a call has to bring the smaller disks onto the largest.",
        ),
        false => (
            recursion.moves.iter().rfind(|it| it.span.start < call.span.start),
            "Before the move, a call has to take the smaller disks out of the way.",
        ),
    };
    Some(repair(
        DiagnosisKind::MissingCall,
        reason,
        inserted(recursion.code, &new, &beside?.span, is_first),
    ))
}

/// The heads of the blocks that depend on the size, each with its comparison.
fn guards(recursion: &Recursion) -> Vec<(Span, (Span, Span))> {
    let code = recursion.code;
    let heads = code.statements(&recursion.function.body).into_iter().filter(|it| code.is_head(it));
    heads
        .filter_map(|head| {
            Some((head.clone(), comparisons(code, &head, recursion.size_name()).pop()?))
        })
        .collect()
}

/// The move that a base case makes, and that base case's block.
fn base_move<'r>(recursion: &'r Recursion) -> Option<(&'r MoveStatement, Span)> {
    let code = recursion.code;
    let heads = code.statements(&recursion.function.body).into_iter().filter(|it| code.is_head(it));
    let has_call =
        |block: &Span| recursion.calls.iter().any(|call| block.contains(&call.span.start));
    let mut blocks = heads.map(|head| code.block(&head)).filter(|block| !has_call(block));
    blocks.find_map(|block| {
        Some((recursion.moves.iter().find(|it| block.contains(&it.span.start))?, block))
    })
}

fn missing_return(recursion: &Recursion) -> Option<Repair> {
    let code = recursion.code;
    let returns_number = code.words_in(&recursion.function.body).iter().any(|word| {
        code.at(word) == "return"
            && !code.bare[word.end..].trim_start_matches(' ').starts_with([';', '\n', '}'])
    });
    let Some((head, _)) = guards(recursion).into_iter().next() else {
        let (size, value) = (recursion.size_name(), if returns_number { " 0" } else { "" });
        let new = if code.recipe.is_indented() {
            format!("if {size} == 0: return{value}")
        } else {
            format!("if ({size} == 0) return{value}")
        };
        let change = inserted(code, &new, &statement_of(recursion, 0)?, false);
        return Some(repair(
            DiagnosisKind::BaseCase,
            "The recursion has to end when no disk is left.",
            change,
        ));
    };
    let base = base_move(recursion);
    let new = match (returns_number, &base) {
        (false, _) => "return",
        (true, None) => "return 0",
        (true, Some(_)) => "return 1",
    };
    let block = base.map_or_else(|| code.block(&head), |(_, block)| block);
    let has_else = ["else", "elif"].iter().any(|word| {
        code.after(block.end).trim_start_matches(['}', ';']).trim_start().starts_with(word)
    });
    let ends = code
        .words_in(&block)
        .iter()
        .any(|word| ["return", "raise", "throw"].contains(&code.at(word)));
    if has_else || ends || block.end > recursion.calls[0].span.start {
        return None;
    }
    let change = match code.statements(&block).pop() {
        None => vec![(block.start..block.start, format!(" {new};"))],
        Some(last) if code.recipe.is_indented() || code.before(block.start).ends_with('{') => {
            inserted(code, new, &last, true)
        }
        Some(last) => {
            let end = code.find(last.end, b";\n");
            vec![(
                last.start..code.bare.ceil_char_boundary(end + 1),
                format!("{{ {}; {new}; }}", &code.text[last]),
            )]
        }
    };
    Some(repair(
        DiagnosisKind::BaseCase,
        "The base case has to return, or the calls below it run too.",
        change,
    ))
}

fn misplaced_move(recursion: &Recursion) -> Option<Repair> {
    if recursion.calls.len() != 2 || recursion.inner_moves().next().is_some() {
        return None;
    }
    let (code, base) = (recursion.code, base_move(recursion));
    let text = |span: &Span| code.text[span.clone()].to_owned();
    let is_stray = |it: &&MoveStatement| {
        base.as_ref().is_none_or(|(_, block)| !block.contains(&it.span.start))
    };
    let change = match recursion.moves.iter().find(is_stray) {
        Some(MoveStatement { span, .. }) => {
            let call =
                statement_of(recursion, usize::from(span.start > recursion.calls[0].span.start))?;
            vec![(span.clone(), text(&call)), (call, text(span))]
        }
        None => inserted(code, &text(&base?.0.span), &statement_of(recursion, 1)?, false),
    };
    Some(repair(
        DiagnosisKind::MisplacedPrint,
        "The largest disk has to move between the two calls.",
        change,
    ))
}

fn other_base_cases(recursion: &Recursion) -> Vec<Repair> {
    let (code, guards) = (recursion.code, guards(recursion));
    let calls_in = |head: &Span| {
        recursion.calls.iter().filter(|call| code.block(head).contains(&call.span.start)).count()
    };
    // The size at which it has to stop calling itself.
    let guards_single_calls =
        recursion.calls.len() > 1 && guards.iter().any(|(head, _)| calls_in(head) == 1);
    let last = u32::from(base_move(recursion).is_some() || guards_single_calls);
    let reason = format!("The recursion has to end when `{}` is {last}.", recursion.size_name());
    let mend = |(head, (operator, number)): &(Span, (Span, Span))| {
        let (sign, value) = (code.at(operator), code.at(number).parse::<u32>().ok()?);
        let is_going_on = calls_in(head) > 0;
        let is_exclusive = ["<", ">="].contains(&sign);
        let (sign, value) = match () {
            () if is_going_on != sign.starts_with(['>', '!']) => {
                (if is_going_on { ">" } else { "==" }, last)
            }
            () if value == last + u32::from(is_exclusive) => return None,
            () if is_exclusive && value == last => (if is_going_on { ">" } else { "<=" }, last),
            () => (sign, last + u32::from(is_exclusive)),
        };
        Some(repair(
            DiagnosisKind::BaseCase,
            &reason,
            vec![(operator.clone(), sign.into()), (number.clone(), value.to_string())],
        ))
    };
    guards.iter().rev().filter_map(mend).collect()
}
