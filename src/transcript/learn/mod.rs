//! Learns a [`Layout`] from a sample of the text.
//!
//! Lines of one shape form a [table], its columns get [roles], and one table is [chosen](choose) as
//! the moves. Where that leaves lines in doubt, the sample is looked at again: for labels that no
//! list has ([discover]), for moves that span lines, and for boards. Shape alone decides among
//! these. No move is played here.

mod choose;
mod cue;
mod cut;
mod discover;
mod evidence;
mod given;
mod heading;
mod kinship;
mod numbers;
mod pegs;
mod profile;
mod roles;
mod sample;
mod table;

use std::hash::BuildHasher;
use std::ops::Range;

use choose::{Choice, Dilemma};
pub use profile::Profile;
pub use sample::SAMPLE_BYTES;
use sample::Sample;
use table::Row;

use super::FaultKind;
use super::layout::{Layout, Role, Wording};
use super::options::Reading;
use super::puzzle::{Labels, Setup};
use super::refusal::{Excerpt, Refusal, line_ends};
use super::text::names::{key, parts};
use super::text::{Hash, Kind, Piles, Sense, Token};

/// A layout, and what it makes of the sample.
#[derive(Clone, Default)]
pub struct Attempt {
    pub layout: Layout,
    pub profile: Profile,
    /// Two wordings that fit equally well, and a row that shows them.
    dilemma: Option<([Wording; 2], Range<usize>)>,
    /// Whether words, arrows or a heading say which peg is which.
    pub is_cued: bool,
}

/// Learns from one part of a text after another, until it has seen enough moves.
pub struct Learner<'a> {
    reading: &'a Reading,
    pegs: Option<u16>,
    base: Layout,
    best: Option<Attempt>,
    /// The length of each sample so far, by a digest of its text.
    studied: foldhash::HashMap<u64, usize>,
    /// Where the next sample starts.
    pub position: usize,
}

impl<'a> Learner<'a> {
    /// With fewer moves than this, a sample may hold only a preamble.
    const ENOUGH_MOVES: usize = 8;

    /// `setup` gives names to look for, and the number of pegs if that is known.
    pub fn new(reading: &'a Reading, setup: &Setup) -> Self {
        let mut base = Layout::default();
        let listed =
            Labels::listed(&setup.labels).unwrap_or_default().into_iter().map(|name| name.key);
        let mentioned = setup.mentioned().filter_map(parts);
        let unknown = mentioned
            .filter(|parts| {
                !parts.iter().any(|part| part.is_slot() || part.means(Sense::FROM | Sense::TO))
            })
            .map(|parts| key(&parts));
        for name in listed.chain(unknown) {
            base.pegs.insert(&name);
            // Numbers are slots already, and `1. 1` must not become peg 11.
            if name.parse::<u64>().is_err() {
                base.dialect.names.insert(name);
            }
        }
        base.ignored = reading.ignore.iter().map(|text| text.to_lowercase()).collect();
        let pegs = setup.stated_pegs(&super::puzzle::Census::default()).ok().flatten();
        Self { reading, pegs, base, best: None, studied: foldhash::HashMap::default(), position: 0 }
    }

    /// Learns from the next sample of `text`, and says whether that is enough.
    pub fn study(&mut self, text: &[u8]) -> bool {
        let ahead = &text[self.position..text.len().min(self.position + SAMPLE_BYTES)];
        let digest = foldhash::quality::FixedState::default().hash_one(ahead);
        // A program that is stuck in a loop prints the same sample over and over.
        let length = match self.studied.get(&digest) {
            Some(&length) => length.min(text.len() - self.position),
            None => self.study_sample(text) - self.position,
        };
        self.studied.insert(digest, length);
        self.position += length;
        let is_enough = |Attempt { profile, .. }: &Attempt| {
            profile.moves >= Self::ENOUGH_MOVES
                || (self.reading.native && !profile.doubts.is_empty())
        };
        self.position >= text.len() || self.best.as_ref().is_some_and(is_enough)
    }

    /// Keeps the sample's layout if it is the best so far, and says where the sample ends.
    fn study_sample(&mut self, text: &[u8]) -> usize {
        let sample = Sample::new(text, self.position, &self.base);
        let study = Study { text, sample: &sample, pegs: self.pegs };
        let attempt = if self.reading.native {
            Some(study.attempt(given::native(self.base.clone())))
        } else if self.reading.patterns.is_empty() {
            study.learn(self.base.clone())
        } else {
            Some(given::patterns(self.base.clone(), &self.reading.patterns, &sample, |layout| {
                study.attempt(layout)
            }))
        };
        let moves =
            |attempt: &Option<Attempt>| attempt.as_ref().map(|attempt| attempt.profile.moves);
        // On a long line without moves, the scanner has looked further than the sample reaches.
        let scanned = attempt.as_ref().map_or(0, |attempt| attempt.profile.end);
        if moves(&attempt) > moves(&self.best) {
            self.best = attempt;
        }
        sample.range.end.max(scanned)
    }

    /// Whether anything like a move has been seen.
    pub fn has_moves(&self) -> bool {
        self.best.as_ref().is_some_and(|attempt| attempt.profile.moves > 0)
    }

    /// The layout, which has no wording if there were no moves, or why there is none.
    pub fn freeze(self, text: &[u8]) -> Result<Attempt, Refusal> {
        let attempt = self.best.unwrap_or(Attempt { layout: self.base, ..Attempt::default() });
        let excerpt = |span: &Range<usize>| {
            Excerpt::new(text, span.clone(), line_ends(&text[..span.start]) + 1)
        };
        let Attempt { layout, profile, .. } = &attempt;
        if let Some(([first, second], span)) = &attempt.dilemma {
            let message = format!(
                "the moves can be read in two ways: pass --pattern '{first}' or --pattern '{second}'"
            );
            return Err(Refusal::new(FaultKind::Ambiguous, message).at(excerpt(span)));
        }
        // With many lines in doubt the layout itself is, and no verdict may rest on it.
        let allowed =
            if attempt.is_cued { profile.moves.saturating_sub(1) } else { profile.moves / 3 };
        let too_many =
            profile.doubts.first().filter(|_| !layout.given && profile.doubts.len() > allowed);
        match too_many {
            Some((doubt, span)) => Err(Refusal::of_doubt(*doubt, layout, excerpt(span))),
            None => Ok(attempt),
        }
    }
}

/// One sample, and the ways of looking at it.
struct Study<'a> {
    text: &'a [u8],
    sample: &'a Sample,
    pegs: Option<u16>,
}

impl Study<'_> {
    fn attempt(&self, layout: Layout) -> Attempt {
        let range = self.sample.range.clone();
        let profile =
            Profile::new(&layout, self.text, range.clone(), range == (0..self.text.len()));
        Attempt { layout, profile, dilemma: None, is_cued: true }
    }

    fn learn(&self, mut base: Layout) -> Option<Attempt> {
        base.dialect.piles = self.sample.piles(&base.dialect);
        let is_clean = |attempt: &Option<Attempt>| {
            attempt.as_ref().is_some_and(|a| a.profile.doubts.is_empty() && a.profile.moves > 2)
        };
        let lines = self.sample.lines(&base.dialect);
        let mut best =
            self.tabulate(&base, &sample::rows(&lines)).or_else(|| self.glued_pairs(&base));
        if !is_clean(&best) {
            let names = discover::names(&lines);
            let is_new =
                |name| !self.sample.has(|token| token.kind == Kind::Label && token.text == name);
            if names.iter().any(is_new) {
                let mut named = base.clone();
                names.into_iter().for_each(|name| named.dialect.names.insert(name));
                let attempt = self.by_lines(&named);
                if best.is_none() || is_better(&attempt, &best) {
                    (best, base) = (attempt, named);
                }
            }
        }
        if !is_clean(&best) {
            let attempt = self.across_lines(&base);
            best = if is_better(&attempt, &best) { attempt } else { best };
        }
        // Boards are the moves only where there is next to no other account of them.
        if let Some(boards) = self.boards(&base) {
            return best
                .filter(|best| 2 * best.profile.moves + 1 >= boards.profile.moves)
                .or(Some(boards));
        }
        best.or_else(|| self.in_headings(&base))
    }

    fn by_lines(&self, base: &Layout) -> Option<Attempt> {
        self.tabulate(base, &sample::rows(&self.sample.lines(&base.dialect)))
    }

    /// Moves that take several lines each, as in indented JSON.
    fn across_lines(&self, base: &Layout) -> Option<Attempt> {
        let phrase = self.sample.joined(&base.dialect);
        let whole = Row::new(&phrase.tokens, 0..phrase.body().len());
        let mut rows =
            cut::cut(&phrase.tokens, true).or_else(|| whole.closed.then(|| vec![whole]))?;
        let spans_lines = |row: &Row| row.tokens.iter().skip(1).any(Token::starts_line);
        let pieces = rows.len();
        rows.retain(spans_lines);
        if 2 * rows.len() <= pieces {
            return None;
        }
        let attempt = self.tabulate(&Layout { multiline: true, ..base.clone() }, &rows)?;
        (attempt.layout.wordings[0].closed || (attempt.is_cued && pieces > 2)).then_some(attempt)
    }

    fn boards(&self, base: &Layout) -> Option<Attempt> {
        let mut layout = Some(base).filter(|base| base.dialect.piles != Piles::None)?.clone();
        (layout.dialect.piles, layout.multiline) = (Piles::All, true);
        let pegs = sample::piles_per_board(&self.sample.joined(&layout.dialect).piles)?;
        layout.wordings = vec![Wording::fixed(&vec![Token::new(Kind::Pile, "", 0..0); pegs])];
        Some(self.attempt(layout))
    }

    /// `AC` for a move from A to C, or `13`.
    fn glued_pairs(&self, base: &Layout) -> Option<Attempt> {
        let mut base = base.clone();
        base.dialect.pairs = self.sample.pairs()?;
        let attempt = self.by_lines(&base)?;
        (attempt.profile.moves > 2 || attempt.layout.wordings[0].parts.len() == 2)
            .then_some(attempt)
    }

    /// Moves that are all Markdown headings, and so look like comments.
    fn in_headings(&self, base: &Layout) -> Option<Attempt> {
        let mut base =
            Some(base).filter(|_| self.sample.has(|token| token.kind == Kind::Comment))?.clone();
        base.dialect.hash = Hash::Heading;
        let sample = Sample::new(self.text, self.sample.range.start, &base);
        Study { sample: &sample, ..*self }
            .by_lines(&base)
            .filter(|attempt| attempt.profile.moves > 2)
    }

    fn tabulate(&self, base: &Layout, rows: &[Row]) -> Option<Attempt> {
        let choice = Choice::new(rows, self.pegs)?;
        let mut layout = Layout { asides: choice.asides.clone(), ..base.clone() };
        for reading in &choice.readings {
            layout.wordings.push(reading.wording());
            reading.labels().for_each(|label| layout.pegs.insert(label));
        }
        let main = choice.main();
        let sources =
            choice.readings.iter().filter_map(|reading| Some(reading.column(Role::From)?.cells[0]));
        layout.pegs.start =
            sources.min_by_key(|source| source.span.start).map(|source| source.text.clone());
        layout.packed = main.table.rows.iter().any(|row| row.is_piece);
        layout.draws =
            !layout.wordings[0].is_bare() && self.sample.drawn_lines() >= main.table.rows.len();
        let is_triple = layout.wordings[0].closed
            && layout.wordings[0].is_bare_numbers()
            && layout.wordings[0].has(Role::Disk);
        let dilemma = choice.dilemma().map(|Dilemma { wordings, row }| {
            (wordings, row.offset()..row.tokens.last().map_or(0, |token| token.span.end))
        });
        let mut attempt = Attempt { dilemma, is_cued: main.cued, ..self.attempt(layout) };
        attempt.profile.census.prefers_zero = is_triple;
        Some(attempt)
    }
}

/// Whether `new` finds far more moves than `old`, or does better in one way and no worse in the other.
fn is_better(new: &Option<Attempt>, old: &Option<Attempt>) -> bool {
    match (new, old) {
        (Some(Attempt { profile: new, .. }), Some(Attempt { profile: old, .. })) => {
            let (moves, doubts) =
                (new.moves.cmp(&old.moves), new.doubts.len().cmp(&old.doubts.len()));
            new.moves > 2 * old.moves || (moves.is_ge() && doubts.is_le() && moves != doubts)
        }
        _ => new.is_some(),
    }
}
