//! A program's source as one text, with its words, brackets and statements.
//!
//! This is no parser. It blanks comments and strings and matches brackets, which is enough to find
//! functions and calls, even in a program that does not build.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::check::diagnosis::SourceEdit;
use crate::program::language::Recipe;

/// Some bytes of [`Code::text`].
pub type Span = Range<usize>;
/// A span, and the text to put in its place.
pub type Replacement = (Span, String);

/// The words that open a block, and are not a statement's own.
const HEADS: [&str; 7] = ["if", "elif", "else", "while", "for", "switch", "catch"];

pub struct Code {
    pub recipe: &'static Recipe,
    /// The files one after the other, the main one first.
    pub text: String,
    /// The same, with spaces for comments and for the insides of strings.
    pub bare: String,
    pub files: Vec<(String, Span)>,
    pub words: Vec<Span>,
    /// Where each opening bracket is closed.
    closers: BTreeMap<usize, usize>,
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl Code {
    /// Each source is a file's name and its text.
    pub fn new(recipe: &'static Recipe, sources: &[(&str, &str)]) -> Self {
        let (mut text, mut bare, mut files) = (String::new(), String::new(), Vec::new());
        for &(name, source) in sources {
            files.push((name.into(), text.len()..text.len() + source.len()));
            text = text + source + "\n";
            bare = bare + &blanked(source, recipe) + "\n";
        }
        let (mut words, mut closers, mut open) = (Vec::<Span>::new(), BTreeMap::new(), Vec::new());
        for (at, c) in bare.char_indices() {
            match (c, words.last_mut()) {
                ('(' | '[' | '{', _) => open.push(at),
                (')' | ']' | '}', _) => closers.extend(open.pop().map(|opener| (opener, at))),
                (_, Some(word)) if is_word(c) && word.end == at => word.end += c.len_utf8(),
                _ if is_word(c) => words.push(at..at + c.len_utf8()),
                _ => {}
            }
        }
        Self { recipe, text, bare, files, words, closers }
    }

    /// The span's text, without what its comments and strings say.
    pub fn at(&self, span: &Span) -> &str {
        &self.bare[span.clone()]
    }

    pub fn before(&self, at: usize) -> &str {
        self.bare[..at].trim_end()
    }

    pub fn after(&self, at: usize) -> &str {
        self.bare[at..].trim_start()
    }

    /// Where the next thing that is no space stands.
    pub fn next(&self, at: usize) -> usize {
        self.bare.len() - self.after(at).len()
    }

    pub fn trimmed(&self, span: Span) -> Span {
        let start = self.next(span.start).min(span.end);
        start..self.before(span.end).len().max(start)
    }

    pub fn words_in(&self, span: &Span) -> &[Span] {
        let [first, last] =
            [span.start, span.end].map(|at| self.words.partition_point(|word| word.start < at));
        &self.words[first..last.max(first)]
    }

    pub fn word_at(&self, at: usize) -> &str {
        self.bare[at..].split(|c| !is_word(c)).next().unwrap_or_default()
    }

    /// The inside of the bracket that comes next, if it is this one.
    pub fn inside(&self, at: usize, bracket: char) -> Option<Span> {
        let opener = Some(self.next(at)).filter(|&it| self.bare[it..].starts_with(bracket))?;
        Some(opener + 1..*self.closers.get(&opener)?)
    }

    /// The first of these characters that is in no bracket opened since `at`, or else the end of
    /// the bracket that `at` is in.
    pub fn find(&self, mut at: usize, wanted: &[u8]) -> usize {
        while let Some(byte) = self.bare.as_bytes().get(at) {
            if wanted.contains(byte) || b")]}".contains(byte) {
                break;
            }
            at = self.closers.get(&at).unwrap_or(&at) + 1;
        }
        at
    }

    /// The items of a list between brackets.
    pub fn items(&self, list: &Span) -> Vec<Span> {
        let (mut items, mut start, mut at) = (Vec::new(), list.start, list.start);
        while at < list.end {
            let end = self.find(at, b",").min(list.end);
            let item = self.trimmed(start..end);
            // A comma may be inside a type, as in `pair<int, int>`.
            let count = |c| self.at(&item).matches(c).count();
            at = end + 1;
            if self.recipe.is_script() || count('<') <= count('>') || end == list.end {
                items.extend(Some(item).filter(|item| !item.is_empty()));
                start = at;
            }
        }
        items
    }

    pub fn is_head(&self, statement: &Span) -> bool {
        HEADS.contains(&self.word_at(statement.start))
    }

    /// The statements, however deeply nested. The head of a block counts as one.
    pub fn statements(&self, body: &Span) -> Vec<Span> {
        let (mut all, mut at) = (Vec::new(), self.next(body.start));
        while at < body.end {
            let word = self.word_at(at);
            let end = match (HEADS.contains(&word), self.recipe.is_indented()) {
                (true, true) => self.find(at, b":\n") + 1,
                (true, false) => {
                    self.inside(at + word.len(), '(').map_or(at + word.len(), |it| it.end + 1)
                }
                (false, true) => self.find(at, b";\n"),
                (false, false) if self.recipe.is_script() => self.find(at, b";{\n"),
                (false, false) => self.find(at, b";{"),
            };
            let end = end.min(body.end);
            all.extend(Some(self.trimmed(at..end)).filter(|it| !it.is_empty()));
            at = self.next(if end == at { self.bare.ceil_char_boundary(at + 1) } else { end });
        }
        all
    }

    /// The block that follows a head.
    pub fn block(&self, head: &Span) -> Span {
        if !self.recipe.is_indented() {
            return self
                .inside(head.end, '{')
                .unwrap_or(head.end..self.find(self.next(head.end), b";\n"));
        }
        let mut end = self.find(head.end, b"\n");
        while self.next(end) < self.bare.len()
            && self.next(end) > end
            && self.indentation(self.next(end)).len() > self.indentation(head.start).len()
        {
            end = self.find(self.next(end), b"\n");
        }
        head.end..end
    }

    /// The whole lines that a span touches, without the last line end.
    fn lines(&self, span: &Span) -> Span {
        let start = self.text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        start..self.text[span.end..].find('\n').map_or(self.text.len(), |at| span.end + at)
    }

    pub fn indentation(&self, at: usize) -> &str {
        let line = &self.text[self.lines(&(at..at))];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The file that a place is in, and the number of its line there.
    pub fn place(&self, at: usize) -> (&str, u64) {
        let (name, span) = self.file(at);
        (name, self.text[span.start..at].matches('\n').count() as u64 + 1)
    }

    pub fn file(&self, at: usize) -> &(String, Span) {
        self.files.iter().rfind(|(_, span)| span.start <= at).unwrap_or(&self.files[0])
    }

    /// A span's text, with those of the replacements that lie in it. Of two that overlap, the
    /// first counts.
    pub fn replaced(&self, span: &Span, replacements: &[Replacement]) -> String {
        let mut sorted = Vec::from_iter(replacements);
        sorted.sort_by_key(|(place, _)| place.start);
        let (mut text, mut at) = (String::new(), span.start);
        for (place, new) in sorted {
            if at <= place.start && place.end <= span.end {
                text = text + &self.text[at..place.start] + new;
                at = place.end;
            }
        }
        text + &self.text[at..span.end]
    }

    /// The replacements as changes to whole lines.
    pub fn edits(&self, replacements: &[Replacement]) -> Vec<SourceEdit> {
        let mut spans = Vec::from_iter(replacements.iter().map(|(span, _)| self.lines(span)));
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|next, last| {
            let overlaps = next.start <= last.end;
            last.end = if overlaps { last.end.max(next.end) } else { last.end };
            overlaps
        });
        let mut edits = Vec::new();
        for span in spans {
            let ((file, first), mut new) =
                (self.place(span.start), self.replaced(&span, replacements));
            for (old, line) in self.text[span].split('\n').zip(first..) {
                let new = std::mem::take(&mut new);
                edits.push(SourceEdit { file: file.into(), line, old: old.into(), new });
            }
        }
        edits
    }
}

/// Keeps the quotes of strings, and what `f"{x}"` and `` `${x}` `` fill in, in round brackets.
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
            let fills_in = c == '`' || (recipe.is_indented() && bare.ends_with(['f', 'F']));
            bare += &blanked_string(rest, fills_in);
        } else {
            bare.push(c);
        }
        rest = &text[bare.len()..];
    }
    bare
}

/// The string literal that the text starts with.
fn blanked_string(text: &str, fills_in: bool) -> String {
    let quote = if text.starts_with(&text[..1].repeat(3)) { &text[..3] } else { &text[..1] };
    let (mut bare, mut is_escaped, mut is_code) = (String::from(quote), false, false);
    for (at, c) in text.char_indices().skip(quote.len()) {
        match c {
            _ if is_escaped => bare += &" ".repeat(c.len_utf8()),
            _ if !is_code && text[at..].starts_with(quote) => return bare + quote,
            '\n' if quote.len() == 1 && quote != "`" => break,
            '{' | '}' if fills_in && is_code == (c == '}') => {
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
