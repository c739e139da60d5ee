//! Wordings that the user gives.

use std::str::FromStr;

use super::wording::{Part, Role, SlotClass, Wording};
use crate::placeholders::{Piece, parse};
use crate::text::{Dialect, GluedPegs, HashSign, Kind, Lexer, Phrase, Token, Tokens};

const ROLES: [Role; 5] = [Role::From, Role::To, Role::Disk, Role::Step, Role::Other];

/// A wording such as `Move disk {disk} from {from} to {to}`.
///
/// It may hold `{from}`, `{to}`, `{disk}`, `{step}`, and `{_}` for anything. Case, spaces and most
/// punctuation do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(Vec<Piece<Role>>);

/// Why a text is not a [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(source: &str) -> Result<Self, PatternError> {
        let known = ROLES.map(|role| (role.placeholder(), role));
        let pieces = parse(source, &known).map_err(PatternError)?;
        let has = |role| pieces.contains(&Piece::Placeholder(role));
        if !(has(Role::To) && (has(Role::From) || has(Role::Disk))) {
            return Err(PatternError("a pattern needs {to}, and {from} or {disk}".into()));
        }
        Ok(Self(pieces))
    }
}

impl Pattern {
    /// Makes the dialect split a text as this pattern needs: at a `#` that would otherwise start a
    /// comment, and between two pegs that have nothing between them.
    pub(crate) fn adapt(&self, dialect: &mut Dialect) {
        if self.tokens(HashSign::Comment).has(Kind::Comment) {
            dialect.hash = HashSign::Plain;
        }
        let is_peg = |it: &Piece<Role>| matches!(it, Piece::Placeholder(Role::From | Role::To));
        if self.0.windows(2).any(|pair| pair.iter().all(is_peg)) {
            dialect.glued_pegs = GluedPegs::LettersOrDigits;
        }
    }

    /// The tokens, with each placeholder as a number whose text is the placeholder.
    fn tokens(&self, hash: HashSign) -> Vec<Token> {
        let mut tokens = Vec::new();
        for (index, piece) in self.0.iter().enumerate() {
            match piece {
                Piece::Placeholder(role) => {
                    tokens.push(Token::new(Kind::Number, role.placeholder(), 0..0))
                }
                Piece::Text(text) => {
                    // Before a placeholder, `#` is a number sign.
                    let words = text.strip_suffix('#').filter(|_| index + 1 < self.0.len());
                    tokens.extend(Lexer::new(words.unwrap_or(text).as_bytes(), hash));
                    tokens.extend(words.map(|_| Token::new(Kind::Punctuation, "#", 0..0)));
                }
            }
        }
        tokens
    }

    /// The wording, with pegs of the given class.
    pub(crate) fn wording(&self, dialect: &Dialect, pegs: SlotClass) -> Wording {
        let dialect = Dialect { names: dialect.names.clone(), ..Dialect::default() };
        let phrase = Phrase::new(&self.tokens(HashSign::Plain), &dialect);
        let mut parts: Vec<Part> = Vec::new();
        for token in phrase.body() {
            let follows_slot = matches!(parts.last(), Some(Part::Slot { .. }));
            let gap = if follows_slot { Some(token.separator().collect()) } else { None };
            parts.push(match ROLES.into_iter().find(|role| role.placeholder() == token.text) {
                None => Part::Fixed(token.clone()),
                Some(Role::Other) => Part::Wildcard,
                Some(role @ (Role::From | Role::To)) => Part::Slot { role, class: pegs, gap },
                Some(role) => Part::Slot { role, class: SlotClass::Number, gap },
            });
        }
        let closed = !matches!(parts.last(), Some(Part::Fixed(_)))
            && phrase.tokens.last().is_some_and(Token::follows_closing_bracket);
        Wording { parts, closed, ..Wording::default() }
    }
}
