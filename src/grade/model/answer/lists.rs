//! Lists of moves in a response, as Python or JSON has them.

use std::ops::Range;

use super::steps::{StepList, starts_with_item};
use super::{Answer, latex, no_move, words};
use crate::transcript::Glance;

/// How much of a list tells what its items are.
const HEAD_BYTES: usize = 300;
/// The most names that are looked up for one sum.
const MOST_NAMES: usize = 64;

/// The list that starts here, with any that `+` joins to it. A term may be the name of an earlier
/// list. `None` unless its first item is a move, or is cut off.
pub fn sum(text: &str, within: Range<usize>) -> Option<Answer> {
    if text[within.clone()].starts_with('[') {
        let list = StepList::parse(&text[within.clone()]);
        let span = within.start..within.start + list.end;
        // No board has a 0, and this is by far the commonest list.
        let has_peg_zero = list.steps.iter().any(|step| step.from == 0 || step.to == 0);
        if list.is_closed && has_peg_zero && next_term(&text[span.end..within.end]).is_none() {
            return Some(Answer {
                gap: list.gap,
                hint: list.hint,
                ..Answer::of_steps(list.steps, span)
            });
        }
    }
    let (mut joined, mut at, mut names) = (String::from("["), within.start, 0);
    loop {
        at = within.end - text[at..within.end].trim_start().len();
        let rest = &text[at..within.end];
        let name =
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
        names += usize::from(!name.is_empty());
        let named =
            if names <= MOST_NAMES { assigned_to(name, &text[..within.start]) } else { None };
        let list = if rest.starts_with('[') { Some(rest) } else { named };
        if joined.len() == 1 && !list.is_some_and(has_moves) {
            return None;
        }
        // A name may be used again and again, but the sum must not outgrow the reply by much.
        let Some(list) = list.filter(|_| joined.len() <= 2 * text.len()) else {
            let flaw = Some(no_move(rest));
            return Some(Answer {
                flaw,
                ..of_list(&(joined + "]"), within.start..at + name.len())
            });
        };
        let Some(length) = length(list) else {
            return Some(Answer { is_open: true, ..of_list(&(joined + &list[1..]), within) });
        };
        joined += &list[1..length - 1];
        at += if name.is_empty() { length } else { name.len() };
        match next_term(&text[at..within.end]) {
            Some(rest) => (at, joined) = (within.end - rest.len(), joined + "\n"),
            None => return Some(of_list(&(joined + "]"), within.start..at)),
        }
    }
}

/// The text after a `+` that follows a list.
fn next_term(after_list: &str) -> Option<&str> {
    after_list.trim_start_matches([' ', '\\', '\r', '\n']).strip_prefix('+')
}

/// The answer that one list gives. Unlike a transcript, it may have nothing between its moves.
pub fn of_list(written: &str, span: Range<usize>) -> Answer {
    let text = &latex::plain_unless_json(written);
    let StepList { steps, end, is_closed, gap, hint, .. } = StepList::parse(text);
    let rest = if is_closed { "" } else { text[end..].trim() };
    if steps.is_empty()
        && !rest.match_indices(['[', '(']).any(|(at, _)| starts_with_item(&rest[at..]))
    {
        let code = without_comments(text);
        let (length, trails_off) =
            (count_items(&code), words::gap(&text.to_ascii_lowercase()).is_some());
        return Answer { trails_off, ..Answer::of_text(code, span, length) };
    }
    let next_item = rest.split(['[', '(']).next().unwrap_or_default().to_ascii_lowercase();
    let (here, length) = (steps.len(), steps.len().max(1));
    Answer {
        gap: gap.or(words::gap(&next_item).map(|_| here)),
        hint: words::hint(&next_item).map(|_| here).or(hint),
        flaw: (!rest.is_empty()).then(|| no_move(rest)),
        length,
        ..Answer::of_steps(steps, span)
    }
}

/// How many items a list has, going by the commas and brackets outside quotes.
fn count_items(list: &str) -> usize {
    let (mut depth, mut is_quoted, mut is_in_item, mut items) = (0_usize, false, false, 0);
    for byte in list.bytes().skip(1).filter(|byte| !byte.is_ascii_whitespace()) {
        if depth == 0 && !is_quoted {
            items += usize::from(!is_in_item && !b",]".contains(&byte));
            is_in_item = byte != b',';
        }
        match byte {
            b'"' | b'\'' => is_quoted = !is_quoted,
            b'[' | b'(' | b'{' if !is_quoted => depth += 1,
            b']' | b')' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    items.max(1)
}

/// A line without its comment.
fn code(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(code, _)| code);
    line.split_once("//").map_or(line, |(code, _)| code)
}

pub fn without_comments(text: &str) -> String {
    text.lines().flat_map(|line| [code(line), "\n"]).collect()
}

/// The length of the list that `text` starts with, if it is closed.
pub fn length(text: &str) -> Option<usize> {
    let (mut depth, mut is_in_comment) = (0_usize, false);
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'\n' => is_in_comment = false,
            _ if is_in_comment => {}
            b'#' => is_in_comment = true,
            b'/' => is_in_comment = text[at..].starts_with("//"),
            b'[' => depth += 1,
            b']' if depth <= 1 => return Some(at + 1),
            b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// The text from the bracket of the last `name = [`.
fn assigned_to<'a>(name: &str, earlier: &'a str) -> Option<&'a str> {
    if name.is_empty() {
        return None;
    }
    earlier.rmatch_indices(name).find_map(|(at, _)| {
        let is_whole = !earlier[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        let list = earlier[at + name.len()..].trim_start().strip_prefix('=')?.trim_start();
        if is_whole && list.starts_with('[') { Some(list) } else { None }
    })
}

/// Not so for `[]`, for the format `[[disk, from, to], ...]`, and for a board.
fn has_moves(list: &str) -> bool {
    let head = without_comments(&list[1..list.floor_char_boundary(HEAD_BYTES)]);
    let head = latex::plain_unless_json(&head);
    let items = head.trim_start();
    let first =
        items.get(1..).unwrap_or_default().split([']', ')', '}']).next().unwrap_or_default();
    let is_value = |text: &str| {
        let text = text.trim().trim_matches(['"', '\'']);
        text.chars().count() == 1 || text.contains(|c: char| c.is_ascii_digit())
    };
    match items.chars().next() {
        // Cut off, or a long comment comes first.
        None => true,
        Some('[' | '(') if first.contains('[') || is_board(items) => false,
        Some('[' | '(') if !items.contains([']', ')']) => true,
        Some('[' | '(') => {
            first.contains(',') && (first.split(',').any(is_value) || is_quoted_names(first))
        }
        Some('{') => first.contains(',') && first.split([',', ':']).any(is_value),
        Some('"' | '\'') => {
            let text = items[1..].split(['"', '\'']).next().unwrap_or_default();
            matches!(Glance::at(text), Glance::Move { .. })
        }
        _ => false,
    }
}

/// `"left", "right"`, but not `"from", "to"`.
fn is_quoted_names(item: &str) -> bool {
    item.trim_start().starts_with(['"', '\'']) && !item.to_ascii_lowercase().contains("from")
}

/// `[3, 2], [], [1]]`: three lists or more, which have each disk once.
pub fn is_board(items: &str) -> bool {
    let Some(end) = length(&format!("[{items}")) else { return false };
    let pegs: Option<Vec<Vec<usize>>> =
        serde_json::from_str(&format!("[{}", &items[..end - 1])).ok();
    pegs.is_some_and(|pegs| {
        let mut disks = pegs.concat();
        disks.sort_unstable();
        pegs.len() >= 3 && disks.iter().copied().eq(1..=disks.len())
    })
}

/// The last list of moves that has no name.
pub fn last_bare(text: &str, within: Range<usize>) -> Option<Answer> {
    let (mut last, mut at) = (None::<Answer>, within.start);
    while let Some(offset) = text[at..within.end].find('[') {
        at += offset;
        let rest = text[at + 1..within.end].trim_start();
        let may_hold_moves = rest.starts_with(['[', '(', '{', '"', '\'', '#', '\\']);
        let Some(mut list) = may_hold_moves.then(|| sum(text, at..within.end)).flatten() else {
            at += 1;
            continue;
        };
        at = list.span.end;
        let is_rival =
            |it: Answer| it.doubt.is_some() || it.steps != list.steps || it.text != list.text;
        if last.is_some_and(is_rival) {
            list.doubt =
                Some("there are several lists of moves, and none is marked as the answer".into());
        }
        last = Some(list);
    }
    last
}
