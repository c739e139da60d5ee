//! A piece of a program's source, and the words, lists, statements and blocks in and next to it.

use super::code::{Code, Replacement, is_word};

const BLOCK_KEYWORDS: [&str; 7] = ["if", "elif", "else", "while", "for", "switch", "catch"];

#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub code: &'a Code,
    pub start: usize,
    pub end: usize,
}

impl PartialEq for Span<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.start, self.end) == (other.start, other.end)
    }
}

impl Code {
    pub fn span(&self, start: usize, end: usize) -> Span<'_> {
        Span { code: self, start, end }
    }

    pub fn all(&self) -> Span<'_> {
        self.span(0, self.text.len())
    }

    /// The word that starts here, which may be empty.
    pub fn word_at(&self, at: usize) -> Span<'_> {
        self.span(at, self.text.len() - self.text[at..].trim_start_matches(is_word).len())
    }

    /// The inside of the bracket that comes next, if it is of this kind.
    pub fn inside(&self, at: usize, bracket: char) -> Option<Span<'_>> {
        let opener =
            Some(self.skip_spaces(at)).filter(|&it| self.text[it..].starts_with(bracket))?;
        Some(self.span(opener + 1, *self.closers.get(&opener)?))
    }
}

impl<'a> Span<'a> {
    /// Its text, with comments and strings blanked.
    pub fn text(self) -> &'a str {
        &self.code.text[self.start..self.end]
    }

    /// Its text as it was written.
    pub fn source(self) -> &'a str {
        &self.code.source[self.start..self.end]
    }

    pub fn before(self) -> &'a str {
        self.code.text[..self.start].trim_end()
    }

    pub fn after(self) -> &'a str {
        self.code.text[self.end..].trim_start()
    }

    pub fn is_any(self, texts: &[&str]) -> bool {
        texts.contains(&self.text())
    }

    pub fn number(self) -> Option<u32> {
        self.text().parse().ok()
    }

    /// Whether the other span starts in this one.
    pub fn contains(self, other: Self) -> bool {
        (self.start..self.end).contains(&other.start)
    }

    pub fn replaced_by(self, new: impl Into<String>) -> Replacement {
        (self.start..self.end, new.into())
    }

    pub fn trimmed(self) -> Self {
        let start = self.code.skip_spaces(self.start).min(self.end);
        self.code.span(start, self.code.text[..self.end].trim_end().len().max(start))
    }

    pub fn words(self) -> impl DoubleEndedIterator<Item = Self> {
        let words = &self.code.words;
        let [first, last] =
            [self.start, self.end].map(|at| words.partition_point(|it| it.start < at));
        words[first..last.max(first)].iter().map(|word| self.code.span(word.start, word.end))
    }

    pub fn has_word(self, wanted: &[&str]) -> bool {
        self.words().any(|word| word.is_any(wanted))
    }

    /// Each two neighbouring words with what stands between them, as `n`, `<=` and `1`.
    pub fn word_pairs(self) -> impl Iterator<Item = [Self; 3]> {
        let pairs = self.words().zip(self.words().skip(1));
        pairs.map(|(left, right)| [left, self.code.span(left.end, right.start).trimmed(), right])
    }

    /// Each comparison of a variable with a number, as its operator and that number.
    pub fn comparisons(self, name: &str) -> impl Iterator<Item = (Self, Self)> {
        const OPERATORS: [&str; 8] = ["==", "===", "<=", "<", ">", ">=", "!=", "!=="];
        self.word_pairs().filter_map(move |[left, operator, right]| {
            let is_comparison = left.text() == name && operator.is_any(&OPERATORS);
            right.number().filter(|_| is_comparison).and(Some((operator, right)))
        })
    }

    /// The words at which one of these patterns starts, whatever the spaces in it.
    pub fn matches(self, patterns: &[&str]) -> impl Iterator<Item = Self> {
        self.words().filter(move |word| {
            patterns.iter().any(|pattern| {
                let name = pattern.trim_start_matches('.');
                let rest = self.code.text[word.start..].chars().filter(|&c| c != ' ');
                (name == *pattern || word.before().ends_with('.'))
                    && rest.take(name.len()).eq(name.chars())
            })
        })
    }

    /// The first place in it that reads standard input or an argument.
    pub fn first_read(self) -> Option<Self> {
        let recipe = self.code.recipe;
        self.matches(&[recipe.reads_input, recipe.reads_argument].concat()).next()
    }

    /// If `= value` or `: int = value` comes after it, the value.
    pub fn assigned_value(self) -> Option<Self> {
        let (code, rest) = (self.code, self.after());
        let value = rest.strip_prefix(": int").unwrap_or(rest).trim_start().strip_prefix('=')?;
        let start = code.skip_spaces(code.text.len() - value.len());
        (!value.starts_with(['=', '>']))
            .then(|| code.span(start, code.find(start, b",;\n")).trimmed())
    }

    /// The items of the list that it holds.
    pub fn items(self) -> Vec<Self> {
        let (mut items, mut start, mut at) = (Vec::new(), self.start, self.start);
        while at < self.end {
            let end = self.code.find(at, b",").min(self.end);
            let item = self.code.span(start, end).trimmed();
            // A comma may be inside a type, as in `pair<int, int>`.
            let count = |c| item.text().matches(c).count();
            at = end + 1;
            if self.code.recipe.is_script() || count('<') <= count('>') || end == self.end {
                items.extend(Some(item).filter(|item| item.start < item.end));
                start = at;
            }
        }
        items
    }

    /// Its statements, however deeply nested. A block's header, such as `if (n > 0)`, is one.
    pub fn statements(self) -> Vec<Self> {
        let (code, mut all, mut at) = (self.code, Vec::new(), self.code.skip_spaces(self.start));
        while at < self.end {
            let word = code.word_at(at);
            let end = self.end.min(match (word.opens_block(), code.recipe.is_indented()) {
                (true, true) => code.find(at, b":\n") + 1,
                (true, false) => code.inside(word.end, '(').map_or(word.end, |it| it.end + 1),
                (false, true) => code.find(at, b";\n"),
                (false, false) if code.recipe.is_script() => code.find(at, b";{\n"),
                (false, false) => code.find(at, b";{"),
            });
            all.extend(Some(code.span(at, end).trimmed()).filter(|it| it.start < it.end));
            at = code.skip_spaces(code.text.ceil_char_boundary(end.max(at + 1)));
        }
        all
    }

    pub fn opens_block(self) -> bool {
        self.code.word_at(self.start).is_any(&BLOCK_KEYWORDS)
    }

    /// The block that follows this header.
    pub fn block(self) -> Self {
        let Self { code, start, end } = self;
        if code.recipe.is_indented() {
            let is_deeper = |line| code.indentation(line).len() > code.indentation(start).len();
            return code.span(end, code.end_of_lines(end, is_deeper));
        }
        code.inside(end, '{').unwrap_or(code.span(end, code.find(code.skip_spaces(end), b";\n")))
    }
}
