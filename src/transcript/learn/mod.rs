//! Learns a [`Layout`] from a sample of the text.
//!
//! Regions and boards are taken out of the [`sample`] first. Of the rest, lines of one shape form a
//! [`table`], its columns get [roles](move_table), and one table is [chosen](choose) as the moves.
//! Each [`strategy`] does that in its own way, and the highest score picks the layout. Shape alone
//! decides. No move is played here.

mod choose;
mod cue;
mod given;
mod learned;
mod move_table;
mod peg_names;
mod pegs;
mod profile;
mod route;
mod row;
mod sample;
mod strategy;
mod table;
mod variants;

use std::collections::VecDeque;
use std::ops::Range;

pub use learned::Learned;
pub use profile::Profile;
pub use sample::SAMPLE_BYTES;
use sample::Sample;

use super::layout::{Layout, MoveSource};
use super::options::Reading;
use crate::findings::{Fault, FaultKind};
use crate::remedy::{Message, OptionName, Remedy};
use crate::setup::{LabelCounts, Labels, Setup};
use crate::text::names::{key, parts};
use crate::text::{Excerpt, HashSign, Sense, Token};

/// With fewer moves than this, a sample may hold only a preamble.
const ENOUGH_MOVES: usize = 8;
/// How many of the last samples a new one is compared with.
const SAMPLES_REMEMBERED: usize = 32;
/// Fewer rows than this may be a banner's frame, or a few stray numbers.
const ROWS_IN_TWO_DRAWINGS: usize = 8;

/// Learns from one part of a text after another, until it has seen enough moves.
pub struct Learner<'a> {
    reading: &'a Reading,
    /// The layout of a longer text by the same writer.
    known: Option<&'a Learned>,
    /// What is known before any text has been seen.
    base: Layout,
    /// The layout that found the most moves.
    best: Option<Learned>,
    /// The bytes that the last samples saw, and how far each got.
    seen: VecDeque<(Range<usize>, usize)>,
    /// Where the next sample starts.
    pub position: usize,
}

impl<'a> Learner<'a> {
    /// `setup` gives names to look for, and the number of pegs if that is known.
    pub fn new(reading: &'a Reading, setup: &Setup, known: Option<&'a Learned>) -> Self {
        let peg_count = setup.stated_pegs(&LabelCounts::default()).ok().flatten();
        let mut base = Layout { peg_count, ..Layout::default() };
        let listed = Labels::listed(&setup.labels).unwrap_or_default();
        let is_known = |part: &Token| part.is_slot() || part.means(Sense::FROM | Sense::TO);
        let unknown = setup.mentioned().filter_map(parts).map(without_peg_noun);
        let unknown = unknown.filter(|parts| !parts.iter().any(is_known));
        for name in listed.into_iter().map(|it| it.key).chain(unknown.map(|parts| key(&parts))) {
            base.pegs.insert(name.clone());
            // Numbers are slots already, and `1. 1` must not become peg 11.
            if name.parse::<u64>().is_err() {
                base.dialect.names.insert(name);
            }
        }
        base.ignored = reading.ignore.iter().map(|text| text.to_lowercase()).collect();
        if reading.native {
            base.source = MoveSource::Native;
            base.dialect.hash = HashSign::Strict;
        }
        Self { reading, known, base, best: None, seen: VecDeque::new(), position: 0 }
    }

    /// Learns from the next sample of `text`, and says whether that is enough.
    pub fn next_sample(&mut self, text: &[u8]) -> bool {
        let ahead = self.position..text.len().min(self.position + SAMPLE_BYTES);
        // A program that is stuck in a loop prints the same sample over and over.
        let same = self.seen.iter().find(|(bytes, _)| text[bytes.clone()] == text[ahead.clone()]);
        if let Some(&(_, length)) = same {
            self.position = text.len().min(self.position + length);
        } else {
            let end = self.try_sample(text);
            self.seen.truncate(SAMPLES_REMEMBERED);
            self.seen.push_front((ahead, end - self.position));
            self.position = end;
        }
        let is_enough = |Learned { profile, .. }: &Learned| {
            profile.moves >= ENOUGH_MOVES || (self.reading.native && !profile.malformed.is_empty())
        };
        self.position >= text.len() || self.best.as_ref().is_some_and(is_enough)
    }

    /// Keeps the sample's layout if it is the best so far, and says where the sample ends.
    fn try_sample(&mut self, text: &[u8]) -> usize {
        let sample = Sample::new(text, self.position, self.base.clone());
        self.base.has_source = sample.base.has_source;
        let mut candidate = if self.reading.native {
            Some(Learned { strategy: "native", ..Learned::new(&sample, sample.base.clone()) })
        } else if self.reading.patterns.is_empty() {
            strategy::best(&sample)
        } else {
            Some(given::candidate(&sample, &self.reading.patterns))
        };
        let is_trusted = |own: &Learned| own.profile.is_clean() && own.ambiguity.is_none();
        if let Some(known) = self.known.filter(|_| !candidate.as_ref().is_some_and(is_trusted)) {
            let reused = Learned::reusing(&sample, known);
            if candidate.as_ref().is_none_or(|own| reused.score() >= own.score()) {
                candidate = Some(reused);
            }
        }
        let Some(candidate) = candidate else { return sample.range.end };
        // On a long line without moves, the scanner has looked further than the sample reaches.
        let end = sample.range.end.max(candidate.profile.scanned.end);
        if self.best.as_ref().is_none_or(|best| candidate.profile.moves > best.profile.moves) {
            self.best = Some(candidate);
        }
        end
    }

    /// Whether anything like a move has been seen.
    pub fn has_moves(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.profile.moves > 0)
    }

    /// The layout, which has no wording if there were no moves, or why there is none.
    pub fn finish(self, text: &[u8]) -> Result<Learned, Box<Fault>> {
        let start = self.best.as_ref().map_or(0, |best| best.profile.scanned.start);
        let sample = || Sample::new(text, start, self.base.clone());
        if self.best.as_ref().is_none_or(|best| best.may_be_drawing())
            && let Some((rows, _)) = sample().pictures()
            && rows.len() >= ROWS_IN_TWO_DRAWINGS
        {
            let cause = "this drawing and the others do not give one position after another: print each move as a line of its own";
            let refusal = Fault::new(FaultKind::NoMoves, cause).by("unread-drawing");
            return Err(refusal.at(Excerpt::find(text, rows[0].clone())).into());
        }
        let Some(best) = self.best else {
            return Ok(Learned { layout: self.base, strategy: "none", ..Learned::default() });
        };
        if let Some((readings, row)) = &best.ambiguity {
            // Patterns are offered only if they can express every reading.
            let (sample, layout) = (sample(), &best.layout);
            let all = readings.iter().map(|it| given::remedy(&sample, layout, it));
            let mut message = Message::new("the moves can be read in more than one way");
            message.remedies =
                Option::from_iter(all).unwrap_or(vec![Remedy::give(OptionName::Pattern)]);
            let refusal = Fault::new(FaultKind::Ambiguous, message).by("rival-columns");
            return Err(refusal.at(Excerpt::find(text, row.clone())).into());
        }
        if let Some((why, rule, line)) =
            best.profile.malformed.first().filter(|_| best.is_unsound())
        {
            let refusal = why.refusal(rule, &best.layout);
            return Err(refusal.at(Excerpt::find(text, line.clone())).into());
        }
        Ok(best)
    }
}

/// `green` for `Stack green`, as the noun belongs to the wording.
fn without_peg_noun(mut name: Vec<Token>) -> Vec<Token> {
    if name.len() > 1 && name[0].means(Sense::PEG) {
        name.remove(0);
    }
    name
}
