//! Lists of moves in a response, as Python or JSON has them.

use std::ops::Range;

use super::{Answer, latex};
use crate::grade::model::list::{length, without_comments};
use crate::transcript::Glance;

/// How much of a list tells what its items are.
const HEAD_BYTES: usize = 300;
/// The most names that are looked up for one sum.
const MOST_NAMES: usize = 64;

/// The list that starts here, with any that `+` joins to it. A term may be the name of an earlier
/// list. `None` unless its first item is a move, or is cut off.
pub fn sum(text: &str, within: Range<usize>) -> Option<Answer> {
    let (mut items, mut at, mut names) = (String::new(), within.start, 0);
    loop {
        at = within.end - text[at..within.end].trim_start().len();
        let rest = &text[at..within.end];
        let name =
            &rest[..rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len())];
        names += usize::from(!name.is_empty());
        let named =
            if names <= MOST_NAMES { assigned_to(name, &text[..within.start]) } else { None };
        let list = if rest.starts_with('[') { Some(rest) } else { named };
        if items.is_empty() && !list.is_some_and(has_moves) {
            return None;
        }
        let Some(list) = list else {
            // What the term stands for is unknown, so the rest must not pass for the whole.
            return Some(joined(items + "[?]]", within.start..at + name.len()));
        };
        let Some(length) = length(list) else {
            return Some(Answer { is_open: true, ..joined(items + &list[1..], within) });
        };
        items += &list[1..length - 1];
        at += if name.is_empty() { length } else { name.len() };
        match text[at..within.end].trim_start_matches([' ', '\\', '\r', '\n']).strip_prefix('+') {
            Some(rest) => (at, items) = (within.end - rest.len(), items + "\n"),
            None => return Some(joined(items + "]", within.start..at)),
        }
    }
}

fn joined(items: String, span: Range<usize>) -> Answer {
    let length = items.matches(['[', '(', '{', '>']).count().max(1);
    Answer::new(format!("[{}", latex::plain_unless_json(&items)), span, length)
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
fn is_board(items: &str) -> bool {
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
    let (mut lists, mut at) = (Vec::new(), within.start);
    while let Some(offset) = text[at..within.end].find('[') {
        at += offset;
        let rest = text[at + 1..within.end].trim_start();
        let may_hold_moves = rest.starts_with(['[', '(', '{', '"', '\'', '#', '\\']);
        if may_hold_moves && let Some(list) = sum(text, at..within.end) {
            at = list.span.end;
            lists.push(list);
        } else {
            at += 1;
        }
    }
    let last = lists.pop()?;
    // Two lists of one length are a draft and its correction. More are rather the parts of one.
    let is_rival =
        |it: &Answer| it.length > last.length || (lists.len() > 1 && it.length == last.length);
    if !last.is_open && lists.iter().any(|it| is_rival(it) && it.text != last.text) {
        let doubt = Some("there are several lists of moves, and none is marked as the answer");
        return Some(Answer { doubt, ..last });
    }
    Some(last)
}
