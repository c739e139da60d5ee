//! A program's source files as one text, to search and to change.
//!
//! This is no parser. It blanks comments and strings and matches brackets, which is enough to find
//! functions and calls, even in a program that does not build.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::findings::SourceEdit;
use crate::program::language::Recipe;

/// Some bytes of [`Code::source`], and the text to put in their place.
pub type Replacement = (Range<usize>, String);

pub struct Code {
    pub recipe: &'static Recipe,
    /// The files one after the other, the main one first.
    pub source: String,
    /// The same, with spaces for comments and for the insides of strings.
    pub text: String,
    pub files: Vec<(String, Range<usize>)>,
    pub words: Vec<Range<usize>>,
    /// Where each opening bracket is closed.
    pub closers: BTreeMap<usize, usize>,
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub fn has_word(text: &str, wanted: &str) -> bool {
    text.split(|c| !is_word(c)).any(|word| word == wanted)
}

impl Code {
    /// Takes each file's name and contents.
    pub fn new<'a>(
        recipe: &'static Recipe,
        all: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Self {
        let (mut source, mut text, mut files) = (String::new(), String::new(), Vec::new());
        for (name, contents) in all {
            files.push((name.into(), source.len()..source.len() + contents.len()));
            source = source + contents + "\n";
            text = text + &blanked(contents, recipe) + "\n";
        }
        let (mut words, mut closers, mut open) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (at, c) in text.char_indices() {
            match (c, words.last_mut()) {
                ('(' | '[' | '{', _) => open.push(at),
                (')' | ']' | '}', _) => closers.extend(open.pop().map(|opener| (opener, at))),
                (_, Some(Range { end, .. })) if is_word(c) && *end == at => *end += c.len_utf8(),
                _ if is_word(c) => words.push(at..at + c.len_utf8()),
                _ => {}
            }
        }
        Self { recipe, source, text, files, words, closers }
    }

    pub fn skip_spaces(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    /// The first of these characters that is in no bracket opened since `at`, or else the end of
    /// the bracket that `at` is in.
    pub fn find(&self, mut at: usize, wanted: &[u8]) -> usize {
        let is_end = |byte| wanted.contains(byte) || b")]}".contains(byte);
        while self.text.as_bytes().get(at).is_some_and(|byte| !is_end(byte)) {
            at = self.closers.get(&at).unwrap_or(&at) + 1;
        }
        at
    }

    /// The end of the line that `at` is in, and of the next lines while `goes_on` holds for their starts.
    pub fn end_of_lines(&self, at: usize, goes_on: impl Fn(usize) -> bool) -> usize {
        let mut end = self.find(at, b"\n");
        while let next = self.skip_spaces(end)
            && (end + 1..self.text.len()).contains(&next)
            && goes_on(next)
        {
            end = self.find(next, b"\n");
        }
        end
    }

    /// The whole lines that a range touches, without the last line end.
    fn lines(&self, Range { start, end }: Range<usize>) -> Range<usize> {
        let start = self.source[..start].rfind('\n').map_or(0, |at| at + 1);
        start..self.source[end..].find('\n').map_or(self.source.len(), |at| end + at)
    }

    pub fn indentation(&self, at: usize) -> &str {
        let line = &self.source[self.lines(at..at)];
        &line[..line.len() - line.trim_start().len()]
    }

    pub fn file_at(&self, at: usize) -> &(String, Range<usize>) {
        self.files.iter().rfind(|(_, range)| range.start <= at).unwrap_or(&self.files[0])
    }

    pub fn file_and_line(&self, at: usize) -> (&str, u64) {
        let (name, range) = self.file_at(at);
        (name, self.source[range.start..at].matches('\n').count() as u64 + 1)
    }

    /// A range of the source, with the replacements that lie in it. Of two that overlap, the first
    /// counts.
    pub fn replaced(&self, range: Range<usize>, replacements: &[Replacement]) -> String {
        let mut sorted = Vec::from_iter(replacements);
        sorted.sort_by_key(|(old, _)| old.start);
        let (mut text, mut at) = (String::new(), range.start);
        for (old, new) in sorted {
            if at <= old.start && old.end <= range.end {
                text = text + &self.source[at..old.start] + new;
                at = old.end;
            }
        }
        text + &self.source[at..range.end]
    }

    /// The replacements as changes to whole lines.
    pub fn edits(&self, replacements: &[Replacement]) -> Vec<SourceEdit> {
        let mut ranges = Vec::from_iter(replacements.iter().map(|it| self.lines(it.0.clone())));
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, last| {
            let overlaps = next.start <= last.end;
            last.end = if overlaps { last.end.max(next.end) } else { last.end };
            overlaps
        });
        let mut edits = Vec::new();
        for range in ranges {
            let (file, first) = self.file_and_line(range.start);
            let mut new = self.replaced(range.clone(), replacements);
            for (old, line) in self.source[range].split('\n').zip(first..) {
                let new = std::mem::take(&mut new);
                edits.push(SourceEdit { file: file.into(), line, old: old.into(), new });
            }
        }
        edits
    }
}

/// The text with spaces for its comments and the insides of its strings. What `f"{x}"` and
/// `` `${x}` `` interpolate is kept, in round brackets.
fn blanked(text: &str, recipe: &Recipe) -> String {
    let comment = if recipe.is_indented() { "#" } else { "//" };
    let (mut bare, mut rest) = (String::new(), text);
    while let Some(c) = rest.chars().next() {
        let comment_length = if rest.starts_with(comment) {
            rest.find('\n').unwrap_or(rest.len())
        } else if !recipe.is_indented() && rest.starts_with("/*") {
            rest.find("*/").map_or(rest.len(), |end| end + 2)
        } else if rest.starts_with("\\\n") {
            2
        } else {
            0
        };
        if comment_length > 0 {
            bare += &" ".repeat(comment_length);
        } else if "\"'`".contains(c) {
            let interpolates = c == '`' || (recipe.is_indented() && bare.ends_with(['f', 'F']));
            bare += &blanked_string(rest, interpolates);
        } else {
            bare.push(c);
        }
        rest = &text[bare.len()..];
    }
    bare
}

/// The same for the string literal that the text starts with.
fn blanked_string(text: &str, interpolates: bool) -> String {
    let quote = if text.starts_with(&text[..1].repeat(3)) { &text[..3] } else { &text[..1] };
    let (mut bare, mut is_escaped, mut is_code) = (String::from(quote), false, false);
    for (at, c) in text.char_indices().skip(quote.len()) {
        match c {
            _ if is_escaped => bare += &" ".repeat(c.len_utf8()),
            _ if !is_code && text[at..].starts_with(quote) => return bare + quote,
            '\n' if quote.len() == 1 && quote != "`" => break,
            '{' | '}' if interpolates && is_code == (c == '}') => {
                bare.push(if is_code { ')' } else { '(' });
                is_code = !is_code;
            }
            _ if is_code && !"{}".contains(c) => bare.push(c),
            _ => bare += &" ".repeat(c.len_utf8()),
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    bare
}
