//! Boards with a letter or a digit for each disk, which says its peg: `CAA`, `200`, `(2, 0, 0)`.

use std::collections::{BTreeMap, BTreeSet};

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;
use nom::sequence::delimited;

use super::{BoardStyle, Format, Fragment, FragmentContent, Pile, sequence, span_of};
use crate::kernel::MIN_PEGS;
use crate::text::parse::{Parsed, repeated, sign, token};
use crate::text::{Kind, Name, Token};

/// With more letters than this, the words are not taken for boards.
const MOST_PEGS: usize = 5;
/// Fewer words than this differ in one letter by chance.
const FEWEST_BOARDS: usize = 3;
/// The most disks. A longer word is not taken apart.
const MOST_DISKS: usize = 64;

#[derive(Clone, Debug)]
pub struct Placements {
    form: PlacementForm,
    /// The pegs' letters, in order and in lower case.
    letters: Vec<char>,
    is_capital: bool,
    is_largest_first: bool,
}

/// What the boards of one transcript have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct PlacementForm {
    disks: usize,
    is_digits: bool,
    is_list: bool,
}

/// A word or a list that may be a board.
struct LetterBoard<'a> {
    letters: Vec<char>,
    form: PlacementForm,
    tokens: &'a [Token],
}

pub fn learn(tokens: &[Token], _text: &[u8]) -> Option<BoardStyle> {
    let mut by_form: BTreeMap<PlacementForm, Vec<LetterBoard>> = BTreeMap::new();
    for word in all_spelled(tokens) {
        by_form.entry(word.form).or_default().push(word);
    }
    by_form.into_values().find_map(|words| style(&words))
}

/// `AAAA`, or `BAAA` after the first move. Among numbers only a whole tower will do.
fn could_be_first(word: &LetterBoard) -> bool {
    let are_same = |letters: &[char]| letters.iter().all(|&letter| letter == letters[0]);
    let letters = &word.letters[..];
    let is_moved = || are_same(&letters[1..]) || are_same(&letters[..letters.len() - 1]);
    are_same(letters) || (!word.form.is_digits && letters.len() > 2 && is_moved())
}

fn style(words: &[LetterBoard]) -> Option<BoardStyle> {
    let (earlier, words) = words.split_at(words.iter().position(could_be_first)?);
    let letters: BTreeSet<char> = words.iter().flat_map(|word| &word.letters).copied().collect();
    // A title may have a word as long as the boards. An earlier number makes them a count, and an
    // earlier `(A, C)` makes them moves.
    let is_title = |word: &LetterBoard| {
        !word.form.is_digits && word.letters.iter().any(|letter| !letters.contains(letter))
    };
    if words.len() < FEWEST_BOARDS || !earlier.iter().all(is_title) {
        return None;
    }
    if !(MIN_PEGS.into()..=MOST_PEGS).contains(&letters.len()) {
        return None;
    }
    // The smallest disk moves most.
    let form = words[0].form;
    let changes_at = |place: usize| {
        words.windows(2).filter(|pair| pair[0].letters[place] != pair[1].letters[place]).count()
    };
    // `11 13 12` may be pegs' numbers, and a solution soon moves a second disk.
    if (0..form.disks).filter(|&place| changes_at(place) > 0).count() < 2 {
        return None;
    }
    let placements = Placements {
        form,
        letters: letters.into_iter().collect(),
        is_capital: words[0].tokens.iter().any(|token| token.capital),
        is_largest_first: changes_at(form.disks - 1) > changes_at(0),
    };
    let fragments: Vec<_> = words.iter().filter_map(|word| placements.fragment(word)).collect();
    let pegs = placements.letters.len();
    let style = BoardStyle::new(Format::Placements(placements), pegs, &fragments);
    if sequence::move_one_disk_at_a_time(&style.boards(&fragments)) { Some(style) } else { None }
}

impl Placements {
    pub fn fragments(&self, tokens: &[Token]) -> Vec<Fragment> {
        all_spelled(tokens).filter_map(|word| self.fragment(&word)).collect()
    }

    fn fragment(&self, word: &LetterBoard) -> Option<Fragment> {
        if word.form != self.form {
            return None;
        }
        let empty_pile = |letter: &char| {
            let shown = if self.is_capital { letter.to_ascii_uppercase() } else { *letter };
            Pile { caption: Some(Name::new(&shown.to_string())), disks: Vec::new() }
        };
        let mut piles: Vec<_> = self.letters.iter().map(empty_pile).collect();
        let mut from_largest = word.letters.clone();
        if !self.is_largest_first {
            from_largest.reverse();
        }
        for (letter, disk) in from_largest.iter().zip((1..=self.form.disks as i64).rev()) {
            let peg = self.letters.iter().position(|known| known == letter)?;
            piles[peg].disks.push(disk);
        }
        Some(Fragment { span: span_of(word.tokens), shows: FragmentContent::Piles(piles) })
    }
}

fn all_spelled(mut tokens: &[Token]) -> impl Iterator<Item = LetterBoard<'_>> {
    std::iter::from_fn(move || {
        while !tokens.is_empty() {
            let Ok((rest, (letters, is_list))) = alt((word, list)).parse(tokens) else {
                tokens = &tokens[1..];
                continue;
            };
            let spelling = &tokens[..tokens.len() - rest.len()];
            tokens = rest;
            if (2..=MOST_DISKS).contains(&letters.len()) {
                let is_digits = letters[0].is_ascii_digit();
                let form = PlacementForm { disks: letters.len(), is_digits, is_list };
                return Some(LetterBoard { letters, form, tokens: spelling });
            }
        }
        None
    })
}

/// `CAA` or `002`, but no word that the lexicon has.
fn word(input: &[Token]) -> Parsed<'_, (Vec<char>, bool)> {
    let is_plain = |word: &Token| {
        matches!(word.kind, Kind::Word | Kind::Number)
            && word.sense.is_empty()
            && word.text.bytes().all(|byte| byte.is_ascii_alphanumeric())
            && word.text.len() <= word.span.len()
            && (2..=MOST_DISKS).contains(&word.span.len())
    };
    let (rest, word) = token(is_plain).parse(input)?;
    // A number has lost its leading zeros.
    let zeros = std::iter::repeat_n('0', word.span.len() - word.text.len());
    Ok((rest, (zeros.chain(word.text.chars()).collect(), false)))
}

/// `(2, 0, 0)` or `['C', 'A', 'A']`
fn list(input: &[Token]) -> Parsed<'_, (Vec<char>, bool)> {
    let letter = || token(|slot| slot.is_slot() && slot.text.len() == 1);
    let item = || delimited(opt(sign("'\"")), letter(), opt(sign("'\"")));
    let items = (item(), repeated((sign(","), item())));
    let (rest, (first, others)) = delimited(sign("[("), items, sign("])")).parse(input)?;
    let letters = [first].into_iter().chain(others).filter(|token| token.is_slot());
    Ok((rest, (letters.flat_map(|letter| letter.text.chars()).collect(), true)))
}
