//! A word: where it ends, also where a space was forgotten, and what it can mean.

use compact_str::CompactString;

use super::glyph::{Parsed, Script, glyph, is_raw_byte, plain_text, script, text_of};
use super::lexicon::{self, Entry, LONGEST_UNSPACED, Sense, sense};
use super::token::{Kind, Token};

/// A longer word is not searched for a forgotten space.
const LONGEST_GLUED_WORD: usize = 24;
/// A shorter word after a label is too often the end of an ordinary one: `send`.
const SHORTEST_GLUED_WORD: usize = 4;

/// No listed word has more bytes.
const LONGEST_LISTED_WORD: usize = 24;

/// Makes a blank token the next word, but for its kind. Gives what follows, and that kind.
pub fn fill_word<'a>(token: &mut Token, input: &'a [u8]) -> Option<(&'a [u8], Kind)> {
    let (after_first, first) = glyph(input).ok()?;
    let (mut rest, written) = letters(input).ok()?;
    if rest.len() == after_first.len() && first.is_ascii_uppercase() {
        token.text = text_of(first.to_ascii_lowercase());
    } else if let Some(Entry { word, sense }) = listed(written) {
        (token.text, token.sense) = (CompactString::new(word), *sense);
    } else {
        (rest, token.text) = first_word(input, written).ok()?;
        token.sense = sense(&token.text);
    }
    let is_letter = rest.len() == after_first.len()
        && script(first) != Some(Script::Unspaced)
        && !is_raw_byte(first);
    // Spanish `a` is a cue, and peg `A` is not.
    if is_letter && first.is_ascii_uppercase() {
        token.sense = Sense::empty();
    }
    token.capital = first.is_uppercase();
    Some((rest, if is_letter || token.means(Sense::LABEL) { Kind::Label } else { Kind::Word }))
}

/// The lexicon's entry for these letters. A word that has one hides no other.
fn listed(letters: &[u8]) -> Option<&'static Entry> {
    let mut room = [0; LONGEST_LISTED_WORD];
    let lower_case = room.get_mut(..letters.len())?;
    for (place, letter) in lower_case.iter_mut().zip(letters) {
        *place = letter.to_ascii_lowercase();
    }
    lexicon::entry(lower_case)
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
fn letters(input: &[u8]) -> Parsed<'_, &[u8]> {
    if let Some(rest) = input.strip_prefix(lexicon::NOT_A_NUMBER.as_bytes()) {
        return Ok((rest, lexicon::NOT_A_NUMBER.as_bytes()));
    }
    let (mut rest, mut last) = glyph(input)?;
    let (first_script, mut length) = (script(last), 1);
    while first_script == Some(Script::Latin)
        && let [small @ b'a'..=b'z', after @ ..] = rest
    {
        (rest, last) = (after, char::from(*small));
    }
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
        for Entry { word, .. } in lexicon::listings() {
            let bytes = word.as_bytes();
            assert_eq!(listed(bytes).map(|entry| entry.word), Some(word));
            assert_eq!(first_word(bytes, bytes), Ok((&[][..], word.into())));
        }
    }
}
