//! Code that changes a list of moves, so that the list as it is written is not the answer.

use super::marked::MOST_TRIED;
use super::{Answer, AnswerForm, line_spans, quoted};

/// Functions that leave a list as it is.
const HARMLESS_CALLS: [&str; 5] = ["", "print", "list", "array", "left"];

/// Says how the answer is changed. `lower` is `text` in lower case, without programs.
pub fn to_list(answer: &Answer, text: &str, lower: &str) -> Option<String> {
    let statement = text[..answer.span.start].rsplit('\n').next().unwrap_or_default().trim_end();
    let name = statement.strip_suffix('=').map(|it| last_name(it.trim_end()));
    let name = name.filter(|name| !name.is_empty()).unwrap_or("moves");
    let is_list = text[answer.span.clone()].ends_with(']') || answer.form == AnswerForm::Assigned;
    let code = is_list.then(|| operation(statement, &text[answer.span.end..])).flatten();
    let code = code.or_else(|| later_statement(name, text, lower, answer.span.end))?;
    Some(format!("the list is changed by {}", quoted(code)))
}

/// `[...][::-1]` or `sorted([...])`. `statement` is the list's line up to its bracket.
fn operation<'a>(statement: &'a str, after: &'a str) -> Option<&'a str> {
    let next = after.trim_start_matches([' ', '\t']);
    let operand = next.get(1..).unwrap_or_default().trim_start_matches(' ');
    let is_operated_on = (after.starts_with('[') || next.starts_with("[:"))
        || (next.starts_with(['*', '×']) && operand.starts_with(char::is_alphanumeric))
        || (after.starts_with('.') && after[1..].starts_with(char::is_lowercase))
        || ["if ", "for ", "and [", "or [", "and None"].iter().any(|it| {
            next.starts_with(it) && next.lines().next().is_some_and(|line| !line.ends_with('.'))
        });
    if is_operated_on {
        return Some(next);
    }
    let is_harmless_call = |callee: &str| HARMLESS_CALLS.contains(&last_name(callee));
    let is_argument = statement
        .strip_suffix('(')
        .is_some_and(|callee| !is_harmless_call(callee) || callee.ends_with('('));
    let is_operand = statement
        .strip_suffix('*')
        .is_some_and(|it| it.trim_end().ends_with(|c: char| c.is_ascii_digit()))
        || statement.ends_with('+')
        || statement.ends_with("+=");
    (is_argument || is_operand).then_some(statement)
}

/// A line from `start` on such as `moves += [...]` or `moves.pop()`.
fn later_statement<'a>(name: &str, text: &'a str, lower: &str, start: usize) -> Option<&'a str> {
    // A later program may have a list of its own under the same name.
    let (mut has_passed_fence, mut has_own_list) = (false, false);
    for span in line_spans(text, start..text.len()) {
        let line = &text[span.clone()];
        has_passed_fence |= line.contains("```");
        has_own_list &= !line.contains("```");
        for (at, _) in line
            .match_indices(name)
            .filter(|&(at, _)| last_name(&line[..at]).is_empty())
            .take(MOST_TRIED)
        {
            let (head, tail) =
                (line[..at].trim_end(), line[at + name.len()..].trim_start_matches(' '));
            let starts_statement = head.is_empty() || head.ends_with([';', ':', '`']);
            let value = tail.strip_prefix('=').filter(|it| !it.starts_with('='));
            let is_in_program = lower[span.clone()].trim().is_empty();
            if is_in_program && (has_passed_fence || line.starts_with([' ', '\t'])) {
                has_own_list |= line.contains("def ") || value.is_some_and(|it| !it.contains(name));
            }
            let is_call = line[at + name.len()..]
                .strip_prefix('.')
                .is_some_and(|it| it.starts_with(char::is_lowercase));
            let is_change = is_call
                || head.ends_with("del")
                || head.ends_with("shuffle(")
                || ["+=", "*=", "-="].iter().any(|sign| tail.starts_with(sign))
                || (line[at + name.len()..].starts_with('[')
                    && (tail.contains('=') || tail.contains(':')))
                || value.is_some_and(|it| {
                    let is_list_or_count = it.trim_start().starts_with("[[")
                        || it.trim_start().starts_with(char::is_numeric);
                    starts_statement && !is_list_or_count
                });
            if is_change && !has_own_list {
                return Some(line);
            }
        }
    }
    None
}

/// The name that the code ends with.
fn last_name(code: &str) -> &str {
    &code[code.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()..]
}
