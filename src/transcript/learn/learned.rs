//! What was learned from a sample, and how it compares with other candidates.

use std::ops::Range;

use super::profile::Profile;
use super::sample::Sample;
use crate::transcript::layout::{Layout, MoveSource, Role, Wording};

/// A layout, and what it makes of the sample.
#[derive(Clone, Debug, Default)]
pub struct Learned {
    pub layout: Layout,
    pub profile: Profile,
    /// The name of the strategy that found it.
    pub strategy: &'static str,
    /// Whether words, arrows or a heading say which peg is which.
    pub is_cued: bool,
    /// Whether words, a heading or the `[disk, from, to]` convention say which number is the disk.
    pub is_disk_cued: bool,
    /// Whether the moves' own words say that they are calls, sub-goals or the like.
    pub may_be_no_moves: bool,
    /// If the moves can be read in several ways that fit equally well: all the wordings for each
    /// way, and the bytes of a row that shows them.
    pub(super) ambiguity: Option<(Vec<Vec<Wording>>, Range<usize>)>,
}

impl Learned {
    pub(super) fn new(sample: &Sample, layout: Layout) -> Self {
        let profile = Profile::new(&layout, sample);
        Self { layout, profile, is_cued: true, is_disk_cued: true, ..Self::default() }
    }

    /// The same, where the layout takes its pegs from the moves or boards that it finds.
    pub(super) fn with_found_pegs(sample: &Sample, layout: Layout) -> Self {
        let mut candidate = Self::new(sample, layout);
        let found = candidate.profile.label_counts.entries().iter();
        candidate.layout.pegs.extend(found.map(|(name, _)| name.key.clone()));
        candidate
    }

    /// What the layout of another text by the same writer makes of the sample.
    pub(super) fn reusing(sample: &Sample, known: &Learned) -> Self {
        let Self { is_cued, is_disk_cued, .. } = *known;
        let mut candidate = Self::new(sample, known.layout.clone());
        // A few moves do not show all the pegs, and so not which is which.
        let (label_counts, theirs) =
            (&mut candidate.profile.label_counts, &known.profile.label_counts);
        if label_counts.entries().iter().all(|(name, _)| theirs.contains(&name.key)) {
            label_counts.prefers_zero = theirs.prefers_zero;
            label_counts.starts_with_source |=
                label_counts.entries().is_empty() && theirs.starts_with_source;
            for (name, _) in theirs.entries() {
                label_counts.count(name);
            }
        }
        Self { strategy: "as-in-larger-run", is_cued, is_disk_cued, ..candidate }
    }

    /// Greater is better. A move counts for two, and a malformed line takes one off. A board counts
    /// for one, so that boards give the moves only where hardly anything else does. A trace of calls
    /// counts for less still.
    pub(super) fn score(&self) -> i64 {
        let Profile { moves, malformed, .. } = &self.profile;
        let read = match self.layout.source {
            MoveSource::Boards => moves.saturating_sub(1),
            _ if self.may_be_no_moves && self.layout.boards.is_some() => moves / 2,
            _ => 2 * moves,
        };
        read as i64 - malformed.len() as i64
    }

    /// Whether its moves are bare slots that nothing confirms, as a drawing's rows would give.
    pub(super) fn may_be_drawing(&self) -> bool {
        let is_bare = self.layout.source == MoveSource::Learned
            && self.layout.wordings.first().is_some_and(Wording::is_bare);
        is_bare && !self.is_cued && (self.ambiguity.is_some() || !self.profile.malformed.is_empty())
    }

    /// Whether so many lines are malformed that the layout itself is doubtful. No verdict may rest
    /// on such a layout, not even one on the moves before the first of those lines.
    pub(super) fn is_unsound(&self) -> bool {
        let Profile { moves, malformed, .. } = &self.profile;
        match self.layout.source {
            MoveSource::Native | MoveSource::Given => false,
            _ if self.is_cued => malformed.len() >= *moves,
            _ => 3 * malformed.len() > *moves,
        }
    }

    /// Whether the moves are sentences in which no known word says which peg is the source.
    pub fn guesses_direction(&self) -> bool {
        let names_source = |wording: &Wording| wording.is_sentence() && wording.has(Role::From);
        !self.is_cued && self.layout.wordings.iter().any(names_source)
    }
}
