//! Reduces tokens to the ones that make a line's shape.

use std::collections::BTreeSet;
use std::mem::swap;

use compact_str::CompactString;

use super::lexer::{HashSign, Lexer};
use super::lexicon::{LETTER_SERIES, Sense, sense};
use super::names;
use super::token::{Kind, Token, Tokens, separator};

/// How many bytes of the punctuation between two tokens are kept.
const LONGEST_GAP: usize = 23;
const LINE_END: CompactString = CompactString::const_new("\n");

/// The settings by which one transcript is split into tokens.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    pub hash: HashSign,
    /// The keys of pegs' names that the lexicon lacks: from flags, a header or the text itself.
    pub names: BTreeSet<CompactString>,
    pub glued_pegs: GluedPegs,
    /// Whether a line's end means no more than a space, up to the end of a wrapped paragraph.
    pub is_wrapped: bool,
    /// The letters before a disk's number where a planner names it as an object: the `d` of `d2`.
    pub disk_prefix: Option<CompactString>,
}

/// Whether two pegs are written as one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GluedPegs {
    #[default]
    Never,
    /// `AC`
    Letters,
    /// `AC` or `13`
    LettersOrDigits,
}

/// Words, slots and arrows. Punctuation has become the gaps between them.
#[derive(Clone, Debug, Default)]
pub struct Phrase {
    /// Never empty: the last is of the kind [`Kind::End`].
    pub tokens: Vec<Token>,
    /// The punctuation since the last token.
    gap: CompactString,
}

impl Phrase {
    pub fn new(raw: &[Token], dialect: &Dialect) -> Self {
        let mut phrase = Self::default();
        phrase.refill(raw, dialect);
        phrase
    }

    pub fn of_text(text: &str, dialect: &Dialect) -> Self {
        Self::new(&Vec::from_iter(Lexer::new(text.as_bytes(), dialect.hash)), dialect)
    }

    /// Becomes the phrase of other tokens, reusing its memory.
    pub fn refill(&mut self, raw: &[Token], dialect: &Dialect) {
        self.tokens.clear();
        self.tokens.reserve(raw.len() + 1);
        let mut rest = raw;
        while !rest.is_empty() {
            rest = &rest[self.add(rest, dialect)..];
        }
        let end = raw.last().map_or(0, |token| token.span.end);
        self.push(&Token { span: end..end, ..Token::BLANK });
    }

    /// The tokens without the closing one.
    pub fn body(&self) -> &[Token] {
        &self.tokens[..self.tokens.len() - 1]
    }

    /// Adds what `raw` starts with, and returns how many tokens that was.
    fn add(&mut self, raw: &[Token], dialect: &Dialect) -> usize {
        let token = &raw[0];
        match token.kind {
            Kind::Comment => {}
            Kind::Newline if dialect.is_wrapped && !raw.at(1, Token::ends_line) => {}
            Kind::Newline => self.widen_gap(&LINE_END),
            Kind::Punctuation => return self.add_sign(raw),
            Kind::Word | Kind::Label | Kind::Number => return self.add_word(raw, dialect),
            Kind::Timestamp | Kind::Arrow | Kind::BackArrow | Kind::End => self.push(token),
        }
        1
    }

    /// The same, where `raw` starts with a word, a label or a number.
    fn add_word(&mut self, raw: &[Token], dialect: &Dialect) -> usize {
        if let Some((length, name)) = dialect.name_at(raw) {
            self.push(&name);
            return length;
        }
        if let Some(plural) = optional_plural(raw) {
            self.push(&plural);
            return 4;
        }
        let token = &raw[0];
        match token.kind {
            Kind::Word if token.means(Sense::NOISE) => {
                // `1st` stays an ordinal when its ending goes.
                if let Some(number) = self.tokens.last_mut().filter(|it| it.kind == Kind::Number) {
                    number.sense |= token.sense & Sense::NTH_AFTER;
                }
            }
            // `"target":` is a caption, whatever it says.
            Kind::Label if raw.at(1, |it| it.is_sign("\"'")) && raw.at(2, |it| it.is_sign(":")) => {
                self.push(&Token { kind: Kind::Word, ..token.clone() })
            }
            _ => match halves(token, dialect.glued_pegs) {
                Some(halves) => halves.iter().for_each(|half| self.push(half)),
                None => self.push(token),
            },
        }
        1
    }

    /// The same, where it starts with a sign.
    fn add_sign(&mut self, raw: &[Token]) -> usize {
        if let Some(ending) = self.case_ending(raw) {
            self.push(&ending);
            return 2;
        }
        let sign = &raw[0];
        let opens_call = sign.is_sign("(") && sign.glued && self.gap.is_empty();
        if opens_call && let Some(name) = self.tokens.last_mut() {
            name.sense |= Sense::CALLED;
        }
        self.widen_gap(&sign.text);
        1
    }

    fn widen_gap(&mut self, signs: &CompactString) {
        // Of a long gap, the start and the line ends are what matter.
        if self.gap.is_empty() {
            self.gap = signs.clone();
        } else if self.gap.len() < LONGEST_GAP || (*signs == LINE_END && !self.gap.contains('\n')) {
            self.gap.push_str(signs);
        }
    }

    #[inline(always)]
    fn push(&mut self, token: &Token) {
        if token.is_slot() && !self.gap.is_empty() {
            self.push_arrow_in_gap(token);
        }
        // Filled in its place, for the reason that `Lexer::fill` gives.
        let kept = self.tokens.push_mut(Token::BLANK);
        (kept.kind, kept.sense, kept.span) = (token.kind, token.sense, token.span.clone());
        (kept.capital, kept.glued, kept.tabs) = (token.capital, token.glued, token.tabs);
        kept.text = token.text.clone();
        swap(&mut kept.gap, &mut self.gap);
    }

    /// `>` is an arrow only between two slots: elsewhere it is a prompt or markup.
    fn push_arrow_in_gap(&mut self, slot: &Token) {
        let (sign, arrow) = match separator(&self.gap).next() {
            Some('>') => ('>', Kind::Arrow),
            Some('<') => ('<', Kind::BackArrow),
            _ => return,
        };
        let is_arrow = !self.gap.contains('\n') && separator(&self.gap).all(|other| other == sign);
        if let Some(last) = self.tokens.last().filter(|last| is_arrow && last.is_slot()) {
            self.tokens.push(Token::new(arrow, "", last.span.end..slot.span.start));
            self.gap.clear();
        }
    }

    /// Turkish `A'dan`, `B'den`: an ending that changes with its word is known by its sense alone.
    fn case_ending(&self, raw: &[Token]) -> Option<Token> {
        let [mark, ending, rest @ ..] = raw else { return None };
        let is_attached = mark.is_sign("'") && mark.glued && ending.glued && self.gap.is_empty();
        if !is_attached || rest.at(0, |next| next.is_sign("'")) || !self.tokens.last()?.is_slot() {
            return None;
        }
        let sense = sense(&format!("'{}", ending.text));
        let text = if sense.contains(Sense::FROM_AFTER) { "'den" } else { "'e" };
        (!sense.is_empty())
            .then(|| Token { sense, ..Token::new(Kind::Word, text, raw[..2].span()) })
    }
}

impl Dialect {
    /// The name that starts `raw`, as one token, and how many tokens spell it.
    #[inline(always)]
    pub fn name_at(&self, raw: &[Token]) -> Option<(usize, Token)> {
        if let Some(object) = self.planner_object(raw) {
            return Some((2, object));
        }
        let listed = if self.names.is_empty() { None } else { names::longest(&self.names, raw) };
        let (length, text) = listed.or_else(|| numbered_spare(raw))?;
        let mut name = Token { text, ..raw[0].clone() };
        if length > 1 {
            name.span.end = raw[length - 1].span.end;
            name.sense = Sense::empty();
        }
        if length > 1 || name.kind != Kind::Number {
            name.kind = Kind::Label;
        }
        Some((length, name))
    }

    /// `d2` or `peg3` in a planner's step, as its number.
    #[inline(always)]
    fn planner_object(&self, raw: &[Token]) -> Option<Token> {
        let disk_prefix = self.disk_prefix.as_ref()?;
        let [prefix, number, ..] = raw else { return None };
        let sense = if prefix.text == disk_prefix { Sense::SUPPORT } else { Sense::empty() };
        prefix.is_numbered_by(number).then(|| Token {
            sense,
            glued: prefix.glued,
            ..number.clone()
        })
    }
}

/// The four tokens of `disk(s)`, as one plural.
fn optional_plural(raw: &[Token]) -> Option<Token> {
    let [noun, open, ending, close, ..] = raw else { return None };
    if !(open.is_sign("(") && close.is_sign(")") && noun.kind == Kind::Word && ending.text == "s") {
        return None;
    }
    let text = noun.text.clone() + &ending.text;
    Some(Token { sense: sense(&text), text, span: noun.span.start..close.span.end, ..noun.clone() })
}

/// `aux1` is a name, where `source1` is a caption and a number.
#[inline(always)]
fn numbered_spare(raw: &[Token]) -> Option<(usize, CompactString)> {
    let [name, number, ..] = raw else { return None };
    let is_spare = name.means(Sense::SPARE) && name.text.is_ascii();
    (is_spare && name.is_numbered_by(number)).then(|| (2, name.text.clone() + &number.text))
}

impl Token {
    /// Whether it is two letters of one series: `AC` or `xz`, but not `by`.
    pub fn is_two_letters(&self) -> bool {
        let is_in = |series: &&str| self.text.chars().all(|letter| series.contains(letter));
        let is_short = self.span.len() == 2 && self.text.len() == 2;
        self.kind == Kind::Word && is_short && LETTER_SERIES.iter().any(is_in)
    }
}

/// The two pegs in `AC`, where the dialect writes them so.
fn halves(token: &Token, glued_pegs: GluedPegs) -> Option<[Token; 2]> {
    if glued_pegs == GluedPegs::Never || token.span.len() != 2 {
        return None;
    }
    let (kind, text) = if token.is_two_letters() {
        (Kind::Label, token.text.to_string())
    } else if token.kind == Kind::Number && glued_pegs == GluedPegs::LettersOrDigits {
        (Kind::Number, format!("{:0>2}", token.text))
    } else {
        return None;
    };
    let start = token.span.start;
    let half = |at: usize| Token {
        capital: token.capital,
        ..Token::new(kind, &text[at..=at], start + at..start + at + 1)
    };
    Some([half(0), half(1)])
}
