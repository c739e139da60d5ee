//! The one matcher, which serves learned and given wordings alike.

use std::ops::Range;

use super::wording::{Part, Role, Wording};
use crate::text::{Kind, Token};

/// The most tokens that `{_}` stands for.
const LONGEST_WILDCARD: usize = 64;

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

impl Wording {
    /// The occurrence that starts at `tokens[start]`.
    pub fn match_at(&self, tokens: &[Token], start: usize) -> Option<Found<'_>> {
        let mut found = Found::empty(self, start);
        found.extend(&self.parts, tokens)?;
        if (self.opened && !tokens.get(start)?.follows_opening_bracket())
            || (self.closed && !tokens.get(found.tokens.end)?.follows_closing_bracket())
        {
            return None;
        }
        // A peg that the tail names again must be the same peg.
        let following = self.tail.iter().zip(&tokens[found.tokens.end..]);
        let fitting = following.take_while(|(part, token)| part.fits(token)).count();
        if fitting > 0 {
            found.extend(&self.tail[..fitting], tokens)?;
        }
        if found.tokens.is_empty() { None } else { Some(found) }
    }

    /// Whether the first `length` tokens are this wording, once or, in brackets, over and over. A
    /// list may have a caption.
    pub(super) fn fills(&self, tokens: &[Token], length: usize) -> bool {
        let is_caption = |token: &&Token| self.opened && token.kind == Kind::Word;
        let mut end = tokens[..length].iter().take_while(is_caption).count();
        while let Some(found) = self.match_at(tokens, end) {
            end = found.tokens.end;
            if end >= length || !self.opened {
                return end == length;
            }
        }
        false
    }
}

impl<'a> Found<'a> {
    fn empty(wording: &'a Wording, at: usize) -> Self {
        Self { wording, tokens: at..at, from: None, to: None, disk: None, step: None }
    }

    /// Matches `parts` where this ends.
    fn extend(&mut self, parts: &[Part], tokens: &[Token]) -> Option<()> {
        for (index, part) in parts.iter().enumerate() {
            let at = self.tokens.end;
            if part.is_wildcard() {
                self.tokens.end += self.wildcard_length(&parts[index + 1..], tokens)?;
                continue;
            }
            if !part.fits(tokens.get(at)?) {
                return None;
            }
            self.tokens.end += 1;
            let field = match part {
                Part::Slot { role: Role::From, .. } => &mut self.from,
                Part::Slot { role: Role::To, .. } => &mut self.to,
                Part::Slot { role: Role::Disk, .. } => &mut self.disk,
                Part::Slot { role: role @ (Role::Step | Role::Tally), .. } => {
                    self.step = Some((at, *role));
                    continue;
                }
                _ => continue,
            };
            let first = *field.get_or_insert(at);
            if first != at && tokens[first].text != tokens[at].text {
                return None;
            }
        }
        Some(())
    }

    /// How many tokens `{_}` takes where this ends. It looks only as far as the next wildcard, so
    /// that several never multiply the work.
    fn wildcard_length(&self, rest: &[Part], tokens: &[Token]) -> Option<usize> {
        let start = self.tokens.end;
        let on_line = tokens[start..].iter().take(LONGEST_WILDCARD);
        let available = on_line.take_while(|token| is_on_same_line(token)).count();
        let piece = rest.split(Part::is_wildcard).next().unwrap_or_default();
        if piece.is_empty() {
            let ends_here = |&length: &usize| self.ends_before(start + length, tokens);
            return Some((0..available).find(ends_here).unwrap_or(available));
        }
        // Bare slots fit anywhere in a row of slots, so they take its end.
        let is_bare =
            piece.len() == rest.len() && piece.iter().all(|part| matches!(part, Part::Slot { .. }));
        (0..=available).find(|&length| {
            let mut found = Self { tokens: start..start + length, ..self.clone() };
            if found.extend(piece, tokens).is_none() {
                return false;
            }
            let next = &tokens[found.tokens.end];
            !(is_bare && next.is_slot() && is_on_same_line(next) && !next.follows_closing_bracket())
        })
    }

    /// Whether a closing `{_}` has to stop before `tokens[at]`: it never takes another move.
    fn ends_before(&self, at: usize, tokens: &[Token]) -> bool {
        if self.wording.closed && tokens[at].follows_closing_bracket() {
            return true;
        }
        let pieces = self.wording.parts.split(Part::is_wildcard);
        let longest = pieces.max_by_key(|piece| piece.len()).unwrap_or_default();
        at > self.tokens.end
            && longest.len() > 1
            && Self::empty(self.wording, at).extend(longest, tokens).is_some()
    }
}

fn is_on_same_line(token: &Token) -> bool {
    token.kind != Kind::End && !token.starts_line()
}
