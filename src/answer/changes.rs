//! Detects code that changes a list of moves, so that the list as written is not the answer.

use super::{Answer, AnswerForm, MOST_TRIED};
use super::{first_line, last_name, line_spans, quoted, starts_with_any};

/// Functions that leave a list as it is.
const HARMLESS_CALLS: [&str; 6] = ["", "print", "list", "array", "deque", "left"];

/// Says how the answer is changed. `lower` is `text` in lower case, without programs.
pub fn to_list(answer: &Answer, text: &str, lower: &str) -> Option<String> {
    let statement = statement(answer, text);
    let name = statement.strip_suffix('=').map(|it| last_name(it.trim_end()));
    let name = name.filter(|name| !name.is_empty()).unwrap_or("moves");
    let is_list = text[answer.span.clone()].ends_with(']') || answer.form == AnswerForm::Assigned;
    let code = is_list.then(|| operation(statement, &text[answer.span.end..])).flatten();
    let code = code.or_else(|| later_statement(name, text, lower, answer.span.end))?;
    Some(format!("the list is changed by {}", quoted(code)))
}

/// The answer's first line, up to its start.
pub fn statement<'a>(answer: &Answer, text: &'a str) -> &'a str {
    text[..answer.span.start].rsplit('\n').next().unwrap_or_default().trim_end()
}

/// `[...][::-1]` or `sorted([...])`
fn operation<'a>(statement: &'a str, after: &'a str) -> Option<&'a str> {
    let next = after.trim_start_matches([' ', '\t']);
    let operand = next.get(1..).unwrap_or_default().trim_start_matches(' ');
    let is_operated_on = (after.starts_with('[') || next.starts_with("[:"))
        || (next.starts_with(['*', '×']) && operand.starts_with(char::is_alphanumeric))
        || is_method_call(after)
        || (starts_with_any(next, &["if ", "for ", "and [", "or [", "and None"])
            && !first_line(next).ends_with('.'));
    let is_changing =
        |call: &str| !HARMLESS_CALLS.contains(&last_name(call)) || call.ends_with('(');
    let is_factor = |code: &str| code.trim_end().ends_with(|c: char| c.is_ascii_digit());
    let is_operand = statement.strip_suffix('(').is_some_and(is_changing)
        || statement.strip_suffix('*').is_some_and(is_factor)
        || statement.ends_with('+')
        || statement.ends_with("+=");
    is_operated_on.then_some(next).or(is_operand.then_some(statement))
}

fn is_method_call(code: &str) -> bool {
    code.strip_prefix('.').is_some_and(|name| name.starts_with(char::is_lowercase))
}

/// A line from `start` on such as `moves += [...]` or `moves.pop()`.
fn later_statement<'a>(name: &str, text: &'a str, lower: &str, start: usize) -> Option<&'a str> {
    // A later program may have a list of its own under the same name.
    let (mut has_passed_fence, mut has_own_list) = (false, false);
    for span in line_spans(text, start..text.len()) {
        let line = &text[span.clone()];
        has_passed_fence |= line.contains("```");
        has_own_list &= !line.contains("```");
        let uses = line.match_indices(name).filter(|&(at, _)| last_name(&line[..at]).is_empty());
        for (at, _) in uses.take(MOST_TRIED) {
            let (head, after) = (line[..at].trim_end(), &line[at + name.len()..]);
            let tail = after.trim_start_matches(' ');
            let starts_statement = head.is_empty() || head.ends_with([';', ':', '`']);
            let value =
                tail.strip_prefix('=').filter(|it| !it.starts_with('=')).map(str::trim_start);
            let is_in_program = lower[span.clone()].trim().is_empty();
            if is_in_program && (has_passed_fence || line.starts_with([' ', '\t'])) {
                has_own_list |= line.contains("def ") || value.is_some_and(|it| !it.contains(name));
            }
            let is_list_or_count =
                |it: &str| it.starts_with("[[") || it.starts_with(char::is_numeric);
            let is_change = is_method_call(after)
                || head.ends_with("del")
                || head.ends_with("shuffle(")
                || starts_with_any(tail, &["+=", "*=", "-="])
                || (after.starts_with('[') && tail.contains(['=', ':']))
                || (starts_statement && !value.is_none_or(is_list_or_count));
            if is_change && !has_own_list {
                return Some(line);
            }
        }
    }
    None
}
