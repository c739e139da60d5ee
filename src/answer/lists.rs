//! Lists of moves in a text, as Python or JSON has them.

use std::ops::Range;

use super::{Answer, is_in_name, latex, no_move, steps, up_to, words};
use crate::transcript::{LineKind, comment_length};

/// How much of a list tells what its items are.
const HEAD_BYTES: usize = 300;
/// The most names that are looked up for one sum.
const MOST_NAMES: usize = 64;

/// A list, with any that `+` joins to it. A term may be the name of an earlier list.
pub struct Sum<'a> {
    /// All the items as one list, which is not closed if the text is cut off in it.
    pub joined: String,
    pub is_open: bool,
    /// The offset of its end.
    pub end: usize,
    /// The text from a term that is no known list.
    unknown_term: Option<&'a str>,
}

impl<'a> Sum<'a> {
    /// The one that starts here. `None` unless its first item is a move, or is cut off.
    pub fn at(text: &'a str, within: Range<usize>) -> Option<Self> {
        let (earlier, mut rest) = (&text[..within.start], &text[within.clone()]);
        let ending = |joined: String, rest: &str| Self {
            joined,
            is_open: false,
            end: within.end - rest.len(),
            unknown_term: None,
        };
        let (mut joined, mut names) = (String::from("["), 0);
        loop {
            rest = rest.trim_start();
            let after_name = rest.trim_start_matches(is_in_name);
            let name = &rest[..rest.len() - after_name.len()];
            names += usize::from(!name.is_empty());
            let list = match name {
                "" => Some(rest).filter(|rest| rest.starts_with('[')),
                _ if names > MOST_NAMES => None,
                _ => assigned_to(name, earlier),
            };
            if joined.len() == 1 && !list.is_some_and(has_moves) {
                return None;
            }
            // A name may be used again and again, but the sum must not outgrow the text by much.
            let Some(list) = list.filter(|_| joined.len() <= 2 * text.len()) else {
                return Some(Self { unknown_term: Some(rest), ..ending(joined + "]", after_name) });
            };
            let Some(length) = length(list) else {
                return Some(Self { is_open: true, ..ending(joined + &list[1..], "") });
            };
            joined += &list[1..length - 1];
            rest = if name.is_empty() { &rest[length..] } else { after_name };
            let Some(next) = next_term(rest) else { return Some(ending(joined + "]", rest)) };
            (rest, joined) = (next, joined + "\n");
        }
    }
}

/// The answer that the [`Sum`] which starts here gives.
pub fn sum(text: &str, within: Range<usize>) -> Option<Answer> {
    if text[within.clone()].starts_with('[') {
        let list = steps::list(&text[..within.end], within.start);
        // No board has a 0, and this is by far the commonest list.
        let has_peg_zero = list.steps.iter().any(|step| step.from == 0 || step.to == 0);
        if !list.is_open && has_peg_zero && next_term(&text[list.span.end..within.end]).is_none() {
            return Some(list);
        }
    }
    let Sum { joined, is_open, end, unknown_term } = Sum::at(text, within.clone())?;
    let list = of_list(&joined, within.start..end);
    Some(Answer { is_open, error: unknown_term.map(no_move).or(list.error), ..list })
}

/// The text after a `+` that follows a list.
fn next_term(after_list: &str) -> Option<&str> {
    after_list.trim_start_matches([' ', '\\', '\r', '\n']).strip_prefix('+')
}

/// The answer that one list gives. Unlike a transcript, it may have nothing between its moves.
pub fn of_list(written: &str, span: Range<usize>) -> Answer {
    let text = &latex::plain_unless_json(written);
    let mut list = steps::list(text, 0);
    let rest = if list.is_open { text[list.span.end..].trim() } else { "" };
    let is_item = |(at, _)| steps::item(&rest.as_bytes()[at..]).is_ok();
    if list.steps.is_empty() && !rest.match_indices(['[', '(']).any(is_item) {
        let code = without_comments(text);
        let (length, trails_off) = (count_items(&code), words::gap(text).is_some());
        return Answer { trails_off, ..Answer::of_text(code, span, length) };
    }
    list.note_omission(up_to(rest, ['[', '(']));
    let error = (!rest.is_empty()).then(|| no_move(rest));
    Answer { error, span, length: list.length.max(1), is_open: false, ..list }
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

/// Each byte that is in no comment, with its offset. A comment's line ends stay.
fn outside_comments(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut comment_end = 0;
    text.bytes().enumerate().filter(move |&(at, byte)| {
        if at >= comment_end {
            comment_end = at + comment_length(&text.as_bytes()[at..]).unwrap_or(0);
        }
        at >= comment_end || byte == b'\n'
    })
}

pub fn without_comments(text: &str) -> String {
    String::from_utf8_lossy(&Vec::from_iter(outside_comments(text).map(|(_, byte)| byte))).into()
}

/// The length of the list that `text` starts with, if it is closed.
pub fn length(text: &str) -> Option<usize> {
    let mut depth = 0_isize;
    outside_comments(text).find_map(|(at, byte)| {
        depth += isize::from(byte == b'[') - isize::from(byte == b']');
        (depth == 0).then_some(at + 1)
    })
}

/// The text from the bracket of the last `name = [`.
fn assigned_to<'a>(name: &str, earlier: &'a str) -> Option<&'a str> {
    earlier.rmatch_indices(name).find_map(|(at, _)| {
        let list = earlier[at + name.len()..].trim_start().strip_prefix('=')?.trim_start();
        (list.starts_with('[') && !earlier[..at].ends_with(is_in_name)).then_some(list)
    })
}

/// Whether the items are moves. `[]`, the format `[[disk, from, to], ...]` and a board have none.
fn has_moves(list: &str) -> bool {
    let head = without_comments(&list[1..list.floor_char_boundary(HEAD_BYTES)]);
    let head = latex::plain_unless_json(&head);
    let items = head.trim_start();
    let first = up_to(items.get(1..).unwrap_or_default(), [']', ')', '}']);
    // `"left", "right"`, but not `"from", "to"`.
    let has_names =
        first.trim_start().starts_with(['"', '\'']) && !first.to_ascii_lowercase().contains("from");
    let is_value = |text: &str| {
        let text = text.trim().trim_matches(['"', '\'']);
        text.chars().count() == 1 || text.contains(|c: char| c.is_ascii_digit())
    };
    match items.chars().next() {
        // Cut off, or a long comment comes first.
        None => true,
        Some('[' | '(') if first.contains('[') || is_board(items) => false,
        Some('[' | '(') if !items.contains([']', ')']) => true,
        Some('[' | '(') => first.contains(',') && (first.split(',').any(is_value) || has_names),
        Some('{') => first.contains(',') && first.split([',', ':']).any(is_value),
        Some('"' | '\'') => {
            matches!(LineKind::of(up_to(&items[1..], ['"', '\''])), LineKind::Move { .. })
        }
        _ => false,
    }
}

/// Whether a list's items are like `[3, 2], [], [1]]`: three lists or more, with each disk once.
pub fn is_board(items: &str) -> bool {
    let list = format!("[{items}");
    let parsed = serde_json::Deserializer::from_str(&list).into_iter::<Vec<Vec<usize>>>().next();
    let Some(Ok(pegs)) = parsed else { return false };
    let mut disks = pegs.concat();
    disks.sort_unstable();
    pegs.len() >= 3 && disks.iter().copied().eq(1..=disks.len())
}

/// The last list of moves that has no name.
pub fn last_bare(text: &str, within: Range<usize>) -> Option<Answer> {
    let (mut last, mut at) = (None::<Answer>, within.start);
    while let Some(offset) = text[at..within.end].find('[') {
        at += offset;
        let rest = text[at + 1..within.end].trim_start();
        let may_hold_moves = rest.starts_with(['[', '(', '{', '"', '\'', '#', '/', '\\']);
        let Some(mut list) = may_hold_moves.then(|| sum(text, at..within.end)).flatten() else {
            at += 1;
            continue;
        };
        at = list.span.end;
        let is_rival =
            |it: Answer| it.ambiguity.is_some() || it.steps != list.steps || it.text != list.text;
        if last.is_some_and(is_rival) {
            list.ambiguity =
                Some("there are several lists of moves, and none is marked as the answer".into());
        }
        last = Some(list);
    }
    last
}
