//! Parsers for the forms that prompts ask for: a list of numbers, and "Move disk 1 from peg 0 to
//! peg 2". Every other wording goes to the transcript reader.

use super::words;

/// A move in the numbers that a reply uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub disk: Option<u32>,
    pub from: u32,
    pub to: u32,
    /// Its line in the answer, from 1. In a list, this is the item's number.
    pub line: u32,
}

/// A list such as `[[1, 0, 2], [2, 0, 1]]` or `[(0, 2), (0, 1)]`, as far as it can be parsed.
#[derive(Default)]
pub struct StepList {
    pub steps: Vec<Step>,
    /// The offset after the closing bracket, or else of the first thing that is no item.
    pub end: usize,
    pub is_closed: bool,
    pub has_comments: bool,
    /// How many steps come before the first comment that says that moves are left out.
    pub gap: Option<usize>,
    /// How many come before the last comment that may say so.
    pub hint: Option<usize>,
}

impl StepList {
    /// `text` starts with the list's bracket.
    pub fn parse(text: &str) -> Self {
        let (mut list, mut cursor) = (Self::default(), Cursor { text, at: 1 });
        loop {
            list.skip_comments(&mut cursor);
            list.is_closed = cursor.take(b']');
            list.end = cursor.at;
            if list.is_closed {
                return list;
            }
            let step = cursor.item(list.steps.len() as u32 + 1);
            let is_like_first = |step: &Step| {
                list.steps.first().is_none_or(|first| first.disk.is_some() == step.disk.is_some())
            };
            let Some(step) = step.filter(is_like_first) else { return list };
            list.steps.push(step);
            if !cursor.take(b',') {
                list.skip_comments(&mut cursor);
                cursor.take(b',');
            }
        }
    }

    #[inline]
    fn skip_comments(&mut self, cursor: &mut Cursor) {
        cursor.skip_spaces();
        while cursor.peek() == b'#' || (cursor.peek() == b'/' && cursor.rest().starts_with("//")) {
            let comment = cursor.rest().lines().next().unwrap_or_default();
            let (lower, here) = (comment.to_ascii_lowercase(), self.steps.len());
            self.has_comments = true;
            self.gap = self.gap.or_else(|| words::gap(&lower).map(|_| here));
            self.hint = words::hint(&lower).map(|_| here).or(self.hint);
            cursor.at += comment.len();
            cursor.skip_spaces();
        }
    }
}

/// Whether the text starts with an item of a [`StepList`].
pub fn starts_with_item(text: &str) -> bool {
    Cursor { text, at: 0 }.item(0).is_some()
}

/// A line that is `Move disk 1 from Peg 0 to Peg 2` or `[1, 0, 2]`, and nothing else. The sentence
/// may lack its disk, its nouns and its full stop.
pub fn line_step(text: &str, line: u32) -> Option<Step> {
    let mut cursor = Cursor { text: text.trim_ascii(), at: 0 };
    let step = if cursor.take_word("move") { cursor.sentence(line) } else { cursor.item(line) }?;
    let is_sentence = !text.contains(['[', '(']);
    // Two numbers in brackets may as well be the disks on a peg.
    (matches!(cursor.rest(), "" | "." | ",") && (is_sentence || step.disk.is_some()))
        .then_some(step)
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// The next byte, or 0 at the end.
    #[inline]
    fn peek(&self) -> u8 {
        self.text.as_bytes().get(self.at).copied().unwrap_or(0)
    }

    #[inline]
    fn skip_spaces(&mut self) {
        while self.peek().is_ascii_whitespace() {
            self.at += 1;
        }
    }

    /// Moves past any spaces, and past this sign if it is next.
    #[inline]
    fn take(&mut self, sign: u8) -> bool {
        self.skip_spaces();
        let is_next = self.peek() == sign;
        self.at += usize::from(is_next);
        is_next
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.skip_spaces();
        let is_next = self.rest().get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    #[inline]
    fn number(&mut self) -> Option<u32> {
        self.skip_spaces();
        let (start, mut number) = (self.at, 0_u32);
        while self.peek().is_ascii_digit() {
            number = number.checked_mul(10)?.checked_add((self.peek() - b'0').into())?;
            self.at += 1;
        }
        (self.at > start).then_some(number)
    }

    /// `[1, 0, 2]`, or `[0, 2]` without the disk. The brackets may be round.
    #[inline]
    fn item(&mut self, line: u32) -> Option<Step> {
        let is_square = self.take(b'[');
        if !is_square && !self.take(b'(') {
            return None;
        }
        let (first, _, second) = (self.number()?, self.take(b',').then_some(())?, self.number()?);
        let mut step = Step { disk: None, from: first, to: second, line };
        let closing = if is_square { b']' } else { b')' };
        if self.take(b',') {
            step = Step { disk: Some(first), from: second, to: self.number()?, line };
            self.take(b',');
        }
        self.take(closing).then_some(step)
    }

    /// What follows the word "move".
    fn sentence(&mut self, line: u32) -> Option<Step> {
        let disk = if self.take_word("disk") { Some(self.number()?) } else { None };
        let mut peg_after = |cue| {
            self.take_word(cue).then_some(())?;
            self.take_word("peg");
            self.number()
        };
        Some(Step { disk, from: peg_after("from")?, to: peg_after("to")?, line })
    }
}
