//! The shape of a move, and the one matcher that serves learned and given shapes alike.

use std::fmt;
use std::ops::Range;

use compact_str::CompactString;

use crate::transcript::text::{Kind, Sense, Token, printable};

/// The most tokens that `{_}` stands for.
const LONGEST_WILDCARD: usize = 64;

/// What a slot says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    From,
    To,
    Disk,
    /// The move's number, which starts again with each run.
    Step,
    /// Called a step, but does not count as steps do.
    Tally,
    /// Nothing that is checked.
    Other,
}

/// What a slot accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Letter,
    Label,
    Number,
    LabelOrNumber,
    /// A label, a number or any word.
    Anything,
}

impl Class {
    fn accepts(self, token: &Token) -> bool {
        match self {
            Self::Letter => token.is_letter(),
            Self::Label => token.kind == Kind::Label,
            Self::Number => token.kind == Kind::Number,
            Self::LabelOrNumber => token.is_slot(),
            Self::Anything => token.is_slot() || token.kind == Kind::Word,
        }
    }
}

/// One place in a wording.
#[derive(Clone, Debug)]
pub enum Part {
    /// This very word, arrow or label.
    Fixed(Token),
    /// `gap` is the punctuation that must come before it, if it follows another slot.
    Slot { role: Role, class: Class, gap: Option<CompactString> },
    /// Any few tokens, or none.
    Wildcard,
}

impl Part {
    pub(super) fn fits(&self, token: &Token) -> bool {
        match self {
            Self::Fixed(fixed) => {
                let is_text = |kind| matches!(kind, Kind::Word | Kind::Label);
                let same_kind =
                    fixed.kind == token.kind || (is_text(fixed.kind) && is_text(token.kind));
                same_kind && fixed.text == token.text
            }
            Self::Slot { class, gap, .. } => {
                class.accepts(token)
                    && gap.as_ref().is_none_or(|gap| token.separator().eq(gap.chars()))
            }
            Self::Wildcard => token.kind != Kind::End,
        }
    }
}

/// One way of writing a move.
#[derive(Clone, Debug, Default)]
pub struct Wording {
    pub parts: Vec<Part>,
    /// What usually follows. A move does not need it.
    pub tail: Vec<Part>,
    /// Whether a bracket must close after it, as in `[1, 0, 2]`.
    pub closed: bool,
}

/// A wording's occurrence. Each field is an index into the tokens.
#[derive(Clone, Debug)]
pub struct Found<'a> {
    pub wording: &'a Wording,
    pub tokens: Range<usize>,
    pub from: Option<usize>,
    pub to: Option<usize>,
    pub disk: Option<usize>,
    pub step: Option<(usize, Role)>,
}

impl<'a> Found<'a> {
    fn empty(wording: &'a Wording, at: usize) -> Self {
        Self { wording, tokens: at..at, from: None, to: None, disk: None, step: None }
    }
}

impl Wording {
    /// The shape of these tokens, with any value in each slot.
    pub fn shape_of(tokens: &[Token]) -> Self {
        let slot = |class| Part::Slot { role: Role::Other, class, gap: None };
        let part = |token: &Token| match token.kind {
            Kind::Label => slot(Class::Label),
            Kind::Number => slot(Class::Number),
            _ => Part::Fixed(token.clone()),
        };
        Self { parts: tokens.iter().map(part).collect(), ..Self::default() }
    }

    /// A wording that is these very tokens.
    pub fn fixed(tokens: &[Token]) -> Self {
        Self { parts: tokens.iter().cloned().map(Part::Fixed).collect(), ..Self::default() }
    }

    /// The occurrence that starts at `tokens[start]`.
    pub fn match_at(&self, tokens: &[Token], start: usize) -> Option<Found<'_>> {
        let mut found = extend(Found::empty(self, start), &self.parts, tokens)?;
        if self.closed && !tokens.get(found.tokens.end)?.follows_closing_bracket() {
            return None;
        }
        // A peg that the tail names again must be the same peg.
        let fitting = self.tail.iter().zip(&tokens[found.tokens.end..]);
        let length = fitting.take_while(|(part, token)| part.fits(token)).count();
        found = extend(found, &self.tail[..length], tokens)?;
        Some(found).filter(|found| !found.tokens.is_empty())
    }

    /// Its words, in order.
    pub fn words(&self) -> impl Iterator<Item = &Token> {
        self.parts.iter().filter_map(|part| match part {
            Part::Fixed(token) if matches!(token.kind, Kind::Word | Kind::Label) => Some(token),
            _ => None,
        })
    }

    /// Whether it says enough to be a move whatever comes before it. `A -> C` does not.
    pub fn is_sentence(&self) -> bool {
        self.words().any(|word| !word.means(Sense::FROM | Sense::TO | Sense::PEG))
    }

    /// Whether it is nothing but slots.
    pub fn is_bare(&self) -> bool {
        !self.parts.iter().any(|part| matches!(part, Part::Fixed(_)))
    }

    /// Whether the text is this wording, cut short or spoilt at its end.
    pub fn starts_with(&self, line: &[Token]) -> bool {
        let Some((last, earlier)) = line.split_last() else { return false };
        let last_fits = self.parts.get(earlier.len()).is_some_and(|part| match part {
            Part::Fixed(word) if !last.text.is_empty() => word.text.starts_with(last.text.as_str()),
            Part::Slot { .. } if !earlier.is_empty() => true,
            part => part.fits(last) && !matches!(part, Part::Wildcard),
        });
        last_fits
            && self
                .parts
                .iter()
                .zip(earlier)
                .all(|(part, token)| part.fits(token) && !matches!(part, Part::Wildcard))
    }

    /// Whether the text has most of this wording's words, or all of its fixed parts in their places.
    pub(super) fn resembles(&self, line: &[Token]) -> bool {
        let words = self.words().count();
        let shared =
            self.words().filter(|word| line.iter().any(|token| token.text == word.text)).count();
        let fixed =
            || self.parts.iter().zip(line).filter(|(part, _)| matches!(part, Part::Fixed(_)));
        let same_frame = line.len() == self.parts.len()
            && fixed().any(|(_, token)| token.is_arrow() || words >= 2)
            && fixed().all(|(part, token)| part.fits(token));
        same_frame || (words >= 3 && 3 * shared > 2 * words)
    }

    /// Whether it is nothing but numbers.
    pub fn is_bare_numbers(&self) -> bool {
        let is_number = |part: &Part| {
            matches!(part, Part::Slot { class: Class::Number | Class::LabelOrNumber, .. })
        };
        self.parts.iter().all(is_number)
    }

    /// Whether it names its disk with a letter or a word: `disk a`.
    pub fn has_unread_disk(&self) -> bool {
        self.parts.windows(2).any(|pair| matches!(pair, [Part::Fixed(noun), Part::Slot { role: Role::Other, .. }] if noun.means(Sense::DISK)))
    }

    pub fn has(&self, wanted: Role) -> bool {
        self.parts.iter().any(|part| matches!(part, Part::Slot { role, .. } if *role == wanted))
    }
}

/// Matches `parts` where `found` ends.
fn extend<'a>(mut found: Found<'a>, parts: &[Part], tokens: &[Token]) -> Option<Found<'a>> {
    for (index, part) in parts.iter().enumerate() {
        let at = found.tokens.end;
        if let Part::Wildcard = part {
            found.tokens.end += wildcard_length(&found, &parts[index + 1..], tokens)?;
            continue;
        }
        let token = tokens.get(at).filter(|token| part.fits(token))?;
        found.tokens.end += 1;
        let field = match part {
            Part::Slot { role: Role::From, .. } => &mut found.from,
            Part::Slot { role: Role::To, .. } => &mut found.to,
            Part::Slot { role: Role::Disk, .. } => &mut found.disk,
            Part::Slot { role: role @ (Role::Step | Role::Tally), .. } => {
                found.step = Some((at, *role));
                continue;
            }
            _ => continue,
        };
        if tokens[*field.get_or_insert(at)].text != token.text {
            return None;
        }
    }
    Some(found)
}

/// How many tokens `{_}` takes where `found` ends. It looks only as far as the next wildcard, so
/// that several never multiply the work, and it never takes another move.
fn wildcard_length(found: &Found, rest: &[Part], tokens: &[Token]) -> Option<usize> {
    let start = found.tokens.end;
    let is_inside = |token: &Token| token.kind != Kind::End && !token.starts_line();
    let available =
        tokens[start..].iter().take(LONGEST_WILDCARD).take_while(|t| is_inside(t)).count();
    let is_wildcard = |part: &Part| matches!(part, Part::Wildcard);
    let end_of = |piece: &[Part], found: &Found, length| {
        let moved = Found { tokens: start..start + length, ..found.clone() };
        extend(moved, piece, tokens).map(|found| found.tokens.end)
    };
    let piece = rest.split(is_wildcard).next().unwrap_or_default();
    if piece.is_empty() {
        let pieces = found.wording.parts.split(is_wildcard);
        let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or_default();
        let fresh = Found::empty(found.wording, start);
        let ends_move = |&length: &usize| {
            tokens[start + length].follows_closing_bracket() && found.wording.closed
                || (length > 0 && longest.len() > 1 && end_of(longest, &fresh, length).is_some())
        };
        return Some((0..available).find(ends_move).unwrap_or(available));
    }
    let mut fits =
        (0..=available).filter_map(|length| Some((length, end_of(piece, found, length)?)));
    // Bare slots fit anywhere in a row of slots, so they take its end.
    let is_bare =
        piece.len() == rest.len() && piece.iter().all(|part| matches!(part, Part::Slot { .. }));
    let continues =
        |next: &Token| next.is_slot() && is_inside(next) && !next.follows_closing_bracket();
    fits.find(|&(_, end)| !(is_bare && continues(&tokens[end]))).map(|(length, _)| length)
}

/// Written as `--pattern` takes it.
impl fmt::Display for Wording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.closed { "[" } else { "" })?;
        for (index, part) in self.parts.iter().chain(&self.tail).enumerate() {
            let (gap, text) = match part {
                Part::Fixed(token) => match token.kind {
                    Kind::Arrow => (None, "->"),
                    Kind::BackArrow => (None, "<-"),
                    Kind::Stamp => (None, "00:00:00"),
                    Kind::Pile => (None, "[disks]"),
                    _ if printable(&token.text) != token.text => (None, "{_}"),
                    _ => (None, token.text.as_str()),
                },
                Part::Slot { role, gap, .. } => (gap.as_deref(), role.placeholder()),
                Part::Wildcard => (None, "{_}"),
            };
            write!(f, "{}{}{text}", gap.unwrap_or(""), if index > 0 { " " } else { "" })?;
        }
        f.write_str(if self.closed { "]" } else { "" })
    }
}

impl Role {
    pub(super) fn placeholder(self) -> &'static str {
        match self {
            Self::From => "{from}",
            Self::To => "{to}",
            Self::Disk => "{disk}",
            Self::Step | Self::Tally => "{step}",
            Self::Other => "{_}",
        }
    }
}
