//! Where a word ends, also where a space was forgotten.

use compact_str::CompactString;

use super::glyph::{Parsed, Script, glyph, plain_text, script};
use super::lexicon::{self, LONGEST_UNSPACED, Sense, sense};

/// A longer word is not searched for a forgotten space.
const LONGEST_GLUED_WORD: usize = 24;
/// A shorter word after a label is too often the end of an ordinary one: `send`.
const SHORTEST_GLUED_WORD: usize = 4;

/// The next word, in lower case.
pub fn word(input: &[u8]) -> Parsed<'_, CompactString> {
    if let Some(rest) = input.strip_prefix(lexicon::NOT_A_NUMBER.as_bytes()) {
        return Ok((rest, lexicon::NOT_A_NUMBER.to_lowercase().into()));
    }
    let (mut rest, script) = letters(input)?;
    let mut word = plain_text(&input[..input.len() - rest.len()]);
    let is_ascii = word.is_ascii();
    if is_ascii {
        word.make_ascii_lowercase();
    } else {
        word = word.to_lowercase();
    }
    let kept = match script {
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
fn letters(input: &[u8]) -> Parsed<'_, Option<Script>> {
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
    Ok((rest, first_script))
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
