//! The tags that language models put round their thoughts.

/// The names in `<think>`, `<seed:think>`, `[THINK]` and `◁think▷`.
const NAMES: [&str; 6] = ["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad"];
const BRACKETS: [(&str, &str); 3] = [("<", ">"), ("[", "]"), ("◁", "▷")];
/// Tags of other shapes, each with whether it closes the thought.
const OTHERS: [(&str, bool); 4] = [
    ("<|begin_of_thought|>", false),
    ("<|end_of_thought|>", true),
    ("<|channel|>analysis", false),
    ("<|channel|>final<|message|>", true),
];
/// The most bytes between a tag's brackets.
const LONGEST_NAME: usize = 32;

/// A tag that opens or closes a thought.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThoughtTag {
    pub closes: bool,
    pub length: usize,
}

impl ThoughtTag {
    /// The tag that the text starts with, in any letter case.
    pub fn starting(text: &[u8]) -> Option<Self> {
        let &(open, close) = BRACKETS.iter().find(|(open, _)| text.starts_with(open.as_bytes()))?;
        if let Some(&(tag, closes)) =
            OTHERS.iter().find(|(tag, _)| text.starts_with(tag.as_bytes()))
        {
            return Some(Self { closes, length: tag.len() });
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
        is_tag.then(|| Self { closes, length: text.len() - after.len() + close.len() })
    }

    /// Each tag in the text, with its offset.
    pub fn all_in(text: &[u8]) -> impl Iterator<Item = (usize, Self)> {
        // Most brackets open a list of numbers, and the byte after them rules that out quickly.
        let may_be_tag =
            |&at: &usize| text.get(at + 1).is_some_and(|&next| next == b'/' || next > b'9');
        let starts = memchr::memchr3_iter(b'<', b'[', "◁".as_bytes()[0], text).filter(may_be_tag);
        starts.filter_map(|at| Some((at, Self::starting(&text[at..])?)))
    }
}
