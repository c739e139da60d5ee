//! A word: where it ends, also where a space was forgotten, and what it can mean.

use compact_str::CompactString;

use super::glyph::{Parsed, Script, glyph, is_raw_byte, plain_text, script, text_of};
use super::lexicon::{self, Entry, LONGEST_UNSPACED, Sense, sense};
use super::token::{Kind, Token};

/// A longer word is not searched for a forgotten space.
const LONGEST_GLUED_WORD: usize = 24;
/// A shorter word after a label is too often the end of an ordinary one: `send`.
const SHORTEST_GLUED_WORD: usize = 4;

/// Makes a blank token the next word, but for its kind. Gives what follows, and that kind.
pub fn fill_word<'a>(token: &mut Token, input: &'a [u8]) -> Option<(&'a [u8], Kind)> {
    let (after_first, first) = glyph(input).ok()?;
    let (mut rest, written) = letters(input).ok()?;
    token.capital = first.is_uppercase();
    // It has no sense: Spanish `a` is a cue, and peg `A` is not.
    if rest.len() == after_first.len() && first.is_ascii_uppercase() {
        token.text = text_of(first.to_ascii_lowercase());
        return Some((rest, Kind::Label));
    }
    if let Some(Entry { word, sense }) = lexicon::entry(written) {
        // A listed word hides no other.
        (token.text, token.sense) = (word.clone(), *sense);
    } else {
        (rest, token.text) = first_word(input, written).ok()?;
        token.sense = sense(&token.text);
    }
    let is_letter = rest.len() == after_first.len()
        && script(first) != Some(Script::Unspaced)
        && !is_raw_byte(first);
    // The `A` of `Ato` is a peg too.
    if is_letter && first.is_ascii_uppercase() {
        token.sense = Sense::empty();
    }
    Some((rest, if is_letter || token.means(Sense::LABEL) { Kind::Label } else { Kind::Word }))
}

/// The first word, in lower case, of the `letters` that start the input.
fn first_word<'a>(input: &'a [u8], letters: &[u8]) -> Parsed<'a, CompactString> {
    let (mut rest, mut word) = (&input[letters.len()..], plain_text(letters));
    let is_ascii = word.is_ascii();
    if is_ascii {
        word.make_ascii_lowercase();
    } else {
        word = word.to_lowercase();
    }
    let kept = match script(glyph(input)?.1) {
        Some(Script::Unspaced) => Some(listed_prefix(&word)),
        _ if is_ascii => glued_prefix(&word),
        _ => None,
    };
    if let Some(kept) = kept {
        word.truncate(kept);
        rest = word.chars().try_fold(input, |rest, _| glyph(rest).map(|(rest, _)| rest))?;
    }
    Ok((rest, word))
}

/// Letters, up to a change of script or case: `fromA` is two words, and so is `CMove`.
#[inline(always)]
fn letters(input: &[u8]) -> Parsed<'_, &[u8]> {
    if let Some(rest) = input.strip_prefix(lexicon::NOT_A_NUMBER.as_bytes()) {
        return Ok((rest, lexicon::NOT_A_NUMBER.as_bytes()));
    }
    // Most words are small ASCII letters after the first, up to a space or a sign.
    if let [first, later @ ..] = input
        && first.is_ascii_alphabetic()
    {
        let (letters, rest) =
            input.split_at(1 + later.iter().take_while(|byte| byte.is_ascii_lowercase()).count());
        if rest.first().is_some_and(|next| next.is_ascii() && !next.is_ascii_uppercase()) {
            return Ok((rest, letters));
        }
    }
    let (mut rest, mut last) = glyph(input)?;
    let (first_script, mut length) = (script(last), 1);
    while let Ok((after, next)) = glyph(rest)
        && script(next) == first_script
    {
        let starts_word = next.is_uppercase()
            && (last.is_lowercase() || glyph(after).is_ok_and(|(_, later)| later.is_lowercase()));
        if starts_word || (first_script == Some(Script::Unspaced) && length == LONGEST_UNSPACED) {
            break;
        }
        (rest, last, length) = (after, next, length + 1);
    }
    Ok((rest, &input[..input.len() - rest.len()]))
}

/// The length of the longest listed word that the text starts with, or of its first character.
fn listed_prefix(text: &str) -> usize {
    let ends = || text.char_indices().map(|(at, c)| at + c.len_utf8());
    ends().rfind(|&end| !sense(&text[..end]).is_empty()).or(ends().next()).unwrap_or(0)
}

/// Where a forgotten space or line end belongs in `fromleft`, `Ato`, `cmove` or `disksmove`.
fn glued_prefix(word: &str) -> Option<usize> {
    if !(lexicon::TO.len() + 1..=LONGEST_GLUED_WORD).contains(&word.len()) {
        return None;
    }
    if word.len() > lexicon::FROM.len() && word.starts_with(lexicon::FROM) {
        return Some(lexicon::FROM.len());
    }
    let is_label_or_nothing = |text: &str| match text.len() {
        0 => true,
        1 => lexicon::GLUED_LETTERS.contains(text),
        _ => sense(text).intersects(Sense::LABEL),
    };
    let to = lexicon::TO;
    for at in (0..word.len()).filter(|&at| word.as_bytes()[at..].starts_with(to.as_bytes())) {
        if is_label_or_nothing(&word[..at]) && is_label_or_nothing(&word[at + to.len()..]) {
            return Some(if at == 0 { to.len() } else { at });
        }
    }
    let starts_move = Sense::MOVE | Sense::DISK | Sense::STEP | Sense::FROM | Sense::LABEL;
    let is_seam = |&at: &usize| {
        let ends_prompt = sense(&word[..at]).intersects(Sense::DISKS | Sense::SIZE);
        (ends_prompt || is_label_or_nothing(&word[..at]))
            && sense(&word[at..]).intersects(starts_move)
    };
    let mut seams = 1..=word.len().saturating_sub(SHORTEST_GLUED_WORD);
    if !seams.is_empty() && sense(word).is_empty() { seams.find(is_seam) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listed_word_is_found_and_hides_no_other() {
        for (word, _) in lexicon::listings() {
            let bytes = word.as_bytes();
            assert_eq!(lexicon::entry(bytes).map(|entry| entry.word.as_str()), Some(word));
            assert_eq!(first_word(bytes, bytes), Ok((&[][..], word.into())));
        }
    }
}
