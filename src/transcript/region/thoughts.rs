//! The tags that language models put round their thoughts, for transcripts and replies alike.
//!
//! A thought runs from an opening tag to the next closing one, wherever in a line they stand. If
//! the first tag is a closing one, the prompt has opened the thought.

use std::ops::Range;

use super::search::{Mark, SearchedLine, marks, starts_with_any};

/// The names in `<think>`, `<seed:think>`, `[THINK]` and `◁think▷`.
const NAMES: [&str; 6] = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad"];
const BRACKETS: [(&str, &str); 3] = [("<", ">"), ("[", "]"), ("◁", "▷")];
/// Tags of other shapes.
const OTHERS: [(&str, ThoughtTag); 4] = [
    ("<|begin_of_thought|>", ThoughtTag::Opening),
    ("<|end_of_thought|>", ThoughtTag::Closing),
    ("<|channel|>analysis", ThoughtTag::Opening),
    ("<|channel|>final<|message|>", ThoughtTag::Closing),
];
/// A line without any of these has no tag.
const SIGNS: &[Mark] = &marks(["<", "◁", "hink]", "HINK]"]);
/// The most bytes between a tag's brackets.
const LONGEST_NAME: usize = 32;

/// A tag that opens or closes a thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThoughtTag {
    Opening,
    Closing,
}

impl ThoughtTag {
    /// Each tag that the text uses, with its bytes.
    pub fn all_in(text: &[u8]) -> impl Iterator<Item = (Range<usize>, Self)> {
        // Most brackets open a list of numbers, and the byte after them rules that out quickly.
        let may_be_tag =
            |&at: &usize| text.get(at + 1).is_some_and(|&next| next == b'/' || next > b'9');
        let starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text).filter(may_be_tag);
        let tag_at = |at| Self::starting(&text[at..]).map(|(length, tag)| (at..at + length, tag));
        starts.filter_map(tag_at).filter(|(span, _)| !is_only_named(text, span.clone()))
    }

    /// The bytes of the first such tag in a line.
    #[inline]
    pub(super) fn find_in(self, line: &SearchedLine) -> Option<Range<usize>> {
        line.find_any(SIGNS)?;
        Self::all_in(line.bytes).find(|&(_, tag)| tag == self).map(|(span, _)| span)
    }

    /// The tag that the text starts with, in any letter case, and its length.
    fn starting(text: &[u8]) -> Option<(usize, Self)> {
        let &(open, close) = BRACKETS.iter().find(|(open, _)| text.starts_with(open.as_bytes()))?;
        if let Some(&(name, tag)) = OTHERS.iter().find(|it| text.starts_with(it.0.as_bytes())) {
            return Some((name.len(), tag));
        }
        let closes = text.get(open.len()) == Some(&b'/');
        let rest = &text[open.len() + usize::from(closes)..];
        let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b":_-".contains(byte);
        let (name, after) =
            rest.split_at(rest.iter().take(LONGEST_NAME).take_while(is_in_name).count());
        let without_prefix = name.rsplit(|&byte| byte == b':').next()?;
        // `[Reasoning]` is a heading.
        let names = if open == "<" { &NAMES[..] } else { &NAMES[..1] };
        let is_tag = after.starts_with(close.as_bytes())
            && names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(without_prefix));
        let tag = if closes { Self::Closing } else { Self::Opening };
        is_tag.then(|| (text.len() - after.len() + close.len(), tag))
    }
}

/// Whether a tag is named and not used, as in "I put it in `<answer>` tags".
pub fn is_only_named(text: &[u8], tag: Range<usize>) -> bool {
    let (before, after) = (&text[..tag.start], &text[tag.end..]);
    let is_quoted = before.ends_with(b"`") && after.starts_with(b"`") && !after.starts_with(b"```");
    let signs = after.iter().take_while(|byte| b"`\"' ".contains(byte)).count();
    is_quoted || starts_with_any(&after[signs..], &["tag", "block", "and <", "and `<"])
}
