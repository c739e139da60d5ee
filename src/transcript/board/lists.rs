//! Boards as lists: `[3, 2] [] [1]` on one line, or rows such as `A: 3 2`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use compact_str::CompactString;

use super::grammar::{self, CaptionForm, Link, ParsedPile, PileForm, PileSpelling};
use super::{BoardStyle, Format, Fragment, FragmentContent, Pile, sequence, span_of};
use crate::kernel::MIN_PEGS;
use crate::text::{Kind, Name, Sense, Token, Tokens};

/// The most pegs that are tried for piles which have no captions and a line each.
const MOST_PEGS_TRIED: usize = 100;
/// The most signs that are looked past for the start of a pile's line.
const MOST_LEADING_SIGNS: usize = 8;

/// What a transcript's piles look like.
#[derive(Clone, Debug)]
pub struct Lists {
    form: PileForm,
    spelling: PileSpelling,
    /// Whether a pile may have a line of its own.
    has_rows: bool,
    /// The keys of the pegs' names; none if the captions do not tell the pegs apart.
    captions: BTreeSet<CompactString>,
}

/// Piles of one form, side by side.
#[derive(Clone)]
struct PileSeries<'a> {
    /// Each with its bytes.
    piles: Vec<(ParsedPile<'a>, Range<usize>)>,
    /// Whether it is one pile that fills its line.
    is_row: bool,
}

impl PileSeries<'_> {
    fn form(&self) -> PileForm {
        self.piles[0].0.form
    }

    fn listed(&self) -> impl Iterator<Item = &ParsedPile<'_>> {
        self.piles.iter().map(|(listed, _)| listed)
    }

    /// Whether it is a board by its own evidence: a peg is empty, and no number repeats.
    fn looks_like_board(&self) -> bool {
        let mut seen = BTreeSet::new();
        let mut disks = self.listed().flat_map(ParsedPile::disks);
        !self.is_row
            && self.listed().any(is_empty)
            && !self.listed().all(is_empty)
            && disks.all(|disk| disk <= 0 || seen.insert(disk))
    }
}

/// Some programs fill the empty places with zeros.
fn is_empty(pile: &ParsedPile) -> bool {
    pile.disks().iter().all(|&disk| disk <= 0)
}

pub fn learn(tokens: &[Token], text: &[u8]) -> Option<BoardStyle> {
    if !tokens.iter().any(|token| token.kind == Kind::Number) {
        return None;
    }
    let has_bracket_pair =
        tokens.windows(2).any(|pair| pair[0].is_sign("])") && pair[1].is_sign("[("));
    let has_long_number =
        tokens.iter().any(|token| token.kind == Kind::Number && token.text.len() > 1);
    let spellings = [
        (PileSpelling::Listed, true),
        (PileSpelling::EachInBrackets, has_bracket_pair),
        (PileSpelling::Digits, has_long_number),
    ];
    let mut forms = Vec::new();
    for (spelling, _) in spellings.into_iter().filter(|&(_, is_possible)| is_possible) {
        forms
            .extend(commonest_forms(tokens, spelling).into_iter().map(|series| (spelling, series)));
    }
    // Boards that repeat are the better evidence, whatever their form.
    let tests = [sequence::keep_their_disks, sequence::start_with_all_disks];
    tests.into_iter().find_map(|test| {
        forms.iter().find_map(|(spelling, series)| style(series, *spelling, text, test))
    })
}

/// For each form in which a peg is ever empty, its piles. The commonest form is first.
fn commonest_forms(tokens: &[Token], spelling: PileSpelling) -> Vec<Vec<PileSeries<'_>>> {
    let mut by_form: BTreeMap<PileForm, Vec<PileSeries>> = BTreeMap::new();
    offer_each_series(tokens, spelling, |series| {
        by_form.entry(series.form()).or_default().push(series.clone());
        true
    });
    let mut forms: Vec<_> = by_form.into_values().collect();
    forms.retain(|series| series.iter().flat_map(PileSeries::listed).any(is_empty));
    forms.sort_by_key(|series| Reverse(series.iter().flat_map(PileSeries::listed).count()));
    forms
}

/// The style in which these piles, all of one form, make boards that pass the test.
fn style(
    all: &[PileSeries],
    spelling: PileSpelling,
    text: &[u8],
    test: fn(&[super::Board]) -> bool,
) -> Option<BoardStyle> {
    let rows = all.iter().filter(|series| series.is_row).count();
    let in_lines = all.iter().flat_map(PileSeries::listed).count() - rows;
    let lists = Lists {
        form: all[0].form(),
        spelling,
        has_rows: rows > in_lines,
        captions: peg_names(all),
    };
    let taken: Vec<_> = all.iter().filter(|series| lists.takes(series)).collect();
    let piles = taken.iter().flat_map(|series| series.listed()).count();
    let fewest = usize::from(MIN_PEGS);
    let mut sizes = Vec::new();
    if lists.captions.is_empty() {
        sizes.extend(taken.first().map(|series| series.piles.len()));
        sizes.extend(fewest..=piles.min(MOST_PEGS_TRIED));
    } else {
        sizes.push(lists.captions.len());
    }
    sizes.retain(|&pegs| pegs >= fewest);
    // One pile a fragment suits every size.
    let fragments: Vec<_> = taken.iter().flat_map(|&series| lists.split(series, text, 1)).collect();
    let mut style = BoardStyle::new(Format::Lists(lists), fewest, &fragments);
    style.pegs = sizes.into_iter().find(|&pegs| {
        let trial = BoardStyle { pegs, ..style.clone() };
        test(&trial.boards(&fragments))
    })?;
    Some(style)
}

/// The captions that come about as often as any other does. `Final state:` comes once.
fn peg_names(all: &[PileSeries]) -> BTreeSet<CompactString> {
    let mut uses: BTreeMap<&CompactString, usize> = BTreeMap::new();
    let mut ever_filled = BTreeSet::new();
    for pile in all.iter().flat_map(PileSeries::listed) {
        let Some(name) = pile.name else { continue };
        *uses.entry(&name.text).or_default() += 1;
        if !is_empty(pile) {
            ever_filled.insert(name.text.clone());
        }
    }
    let most = uses.values().copied().max().unwrap_or(0);
    uses.retain(|_, uses| 2 * *uses > most);
    let mut names: BTreeSet<_> = uses.into_keys().cloned().collect();
    // `State:` above each board reads as an empty pile.
    let filled: BTreeSet<_> = names.intersection(&ever_filled).cloned().collect();
    if all[0].form().caption == CaptionForm::Word && filled.len() >= MIN_PEGS.into() {
        names = filled;
    }
    // `deque([3, 2])` names no peg.
    if names.len() == 1 && all[0].form().bracket.is_some() {
        names.clear();
    }
    names
}

impl Lists {
    pub fn fragments(&self, tokens: &[Token], text: &[u8], pegs: usize) -> Vec<Fragment> {
        let mut fragments = Vec::new();
        offer_each_series(tokens, self.spelling, |series| {
            let is_wanted = self.takes(series) || series.looks_like_board();
            if is_wanted {
                fragments.extend(self.split(series, text, pegs));
            }
            is_wanted
        });
        fragments
    }

    /// Whether these are piles of this style.
    fn takes(&self, series: &PileSeries) -> bool {
        let is_named = |pile: &ParsedPile| {
            self.captions.is_empty()
                || pile.name.is_some_and(|name| self.captions.contains(&name.text))
        };
        series.form() == self.form
            && (self.has_rows || !series.is_row)
            && series.listed().any(is_named)
    }

    /// The series in fragments of this many piles.
    fn split(
        &self,
        series: &PileSeries,
        text: &[u8],
        piles: usize,
    ) -> impl Iterator<Item = Fragment> {
        let has_captions = series.form() != self.form || !self.captions.is_empty();
        let pile = move |(listed, _): &(ParsedPile, _)| Pile {
            caption: if has_captions { listed.name.map(|name| Name::of(name, text)) } else { None },
            disks: listed.disks(),
        };
        let fragment = move |chunk: &[(ParsedPile, Range<usize>)]| Fragment {
            span: chunk[0].1.start..chunk[chunk.len() - 1].1.end,
            shows: FragmentContent::Piles(chunk.iter().map(pile).collect()),
        };
        series.piles.chunks(piles).map(fragment)
    }
}

/// Offers every series that is a row, or is long enough for a board. `take` says if it took it.
fn offer_each_series<'a>(
    tokens: &'a [Token],
    spelling: PileSpelling,
    mut take: impl FnMut(&PileSeries<'a>) -> bool,
) {
    let (mut series, mut at) = (PileSeries { piles: Vec::new(), is_row: false }, 0);
    while at < tokens.len() {
        series.piles.clear();
        let end = add_piles(&mut series.piles, tokens, at, spelling);
        series.is_row = series.piles.len() == 1 && fills_line(tokens, at..end, series.form());
        let is_long = series.piles.len() >= MIN_PEGS.into();
        let is_taken = (series.is_row || is_long) && take(&series);
        at = if is_taken || is_long { end } else { at + 1 };
    }
}

/// Adds the piles of one form that start at `at`, and says where the signs after them end.
fn add_piles<'a>(
    piles: &mut Vec<(ParsedPile<'a>, Range<usize>)>,
    tokens: &'a [Token],
    mut at: usize,
    spelling: PileSpelling,
) -> usize {
    // In `to C [3, 2] [] [1]` the C belongs to the move.
    let may_be_captioned = !follows_cue(&tokens[..at]);
    while tokens.at(at, grammar::can_start_pile) {
        let input = &tokens[at..];
        let first = piles.first().map(|(first, _)| first.form);
        let parsed = match first.map(|form| form.caption) {
            None if may_be_captioned => {
                grammar::uncaptioned(input).or_else(|_| grammar::captioned(input, spelling))
            }
            None | Some(CaptionForm::None) => grammar::uncaptioned(input),
            Some(_) => grammar::captioned(input, spelling),
        };
        let Ok((rest, pile)) = parsed else { break };
        if first.is_some_and(|form| form != pile.form) {
            break;
        }
        let end = tokens.len() - rest.len();
        piles.push((pile, span_of(&tokens[at..end])));
        at = end;
        while tokens.at(at, |sign| sign.kind == Kind::Punctuation) && !starts_pile(&tokens[at..]) {
            at += 1;
        }
    }
    at
}

fn starts_pile(tokens: &[Token]) -> bool {
    grammar::uncaptioned(tokens).is_ok() || grammar::captioned(tokens, PileSpelling::Listed).is_ok()
}

/// Whether what comes next is a move's peg: after `to`, `to peg` or an arrow with a peg before it.
fn follows_cue(before: &[Token]) -> bool {
    match before {
        [earlier @ .., noun] if noun.means(Sense::PEG) => earlier.last().is_some_and(is_cue),
        [.., peg, arrow] if arrow.is_arrow() => peg.is_slot(),
        [.., word] => is_cue(word),
        [] => false,
    }
}

fn is_cue(word: &Token) -> bool {
    word.kind == Kind::Word && word.means(Sense::FROM | Sense::TO)
}

/// Whether a pile has its line to itself, but for signs, a prompt or a tag such as `t1` before it.
fn fills_line(tokens: &[Token], pile: Range<usize>, form: PileForm) -> bool {
    if !tokens.get(pile.end).is_none_or(Token::ends_line) {
        return false;
    }
    let is_marked = form.link == Link::Sign || form.bracket.is_some();
    let is_noun_first = tokens[pile.start].means(Sense::PEG);
    for before in tokens[..pile.start].iter().rev().take(MOST_LEADING_SIGNS) {
        if before.ends_line() || (is_marked && before.is_sign(":?>")) {
            return true;
        }
        let is_tag = is_marked && (before.is_letter() || before.kind == Kind::Number);
        if before.kind != Kind::Punctuation && !(is_tag && is_noun_first) {
            return false;
        }
    }
    true
}
