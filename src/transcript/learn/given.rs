//! The layout for patterns that the user gives.
//!
//! The patterns say where the pegs stand. The sample says what they look like, so that
//! `{from} to {to}` does not find a move in `Welcome to Hanoi`.

use super::candidate::Candidate;
use super::profile::Profile;
use super::sample::Sample;
use super::table::FEWEST_TO_TRUST;
use crate::text::{GluedPegs, HashSign};
use crate::transcript::layout::{
    Layout, MoveSource, Pattern, SlotClass, Spacing, Wording, Wordings,
};

/// Labels or numbers are the pegs' class if they are this many times as common as the other.
const CLEAR_MAJORITY: u64 = 3;

pub fn candidate(sample: &Sample, patterns: &[Pattern]) -> Candidate {
    let mut base = sample.base.clone();
    if patterns.iter().any(Pattern::has_comment_sign) {
        base.dialect.hash = HashSign::Plain;
    }
    if patterns.iter().any(Pattern::glues_pegs) {
        base.dialect.glued_pegs = GluedPegs::LettersOrDigits;
    }
    let has_pictures = sample.without_pictures().is_some();
    let with = |base: &Layout, spacing, class| {
        let shapes: Vec<_> =
            patterns.iter().map(|pattern| pattern.wording(&base.dialect, class)).collect();
        let has_pictures = has_pictures && !shapes.iter().any(Wording::is_bare);
        let form = MoveSource::Given(Wordings { shapes, spacing, ..Wordings::default() });
        Candidate::new(sample, Layout { form, has_pictures, ..base.clone() })
    };

    let mut spacing = Spacing::ManyALine;
    let mut any_word = with(&base, spacing, SlotClass::Anything).profile;
    if any_word.moves == 0 {
        spacing = Spacing::AcrossLines;
        any_word = with(&base, spacing, SlotClass::Anything).profile;
    }
    let known_labels = with(&base, spacing, SlotClass::LabelOrNumber).profile;
    for name in own_names(&any_word, &known_labels) {
        base.dialect.names.insert(name.into());
    }
    let mut candidate = Candidate { strategy: "pattern", ..with(&base, spacing, class(&any_word)) };
    for (name, _) in candidate.profile.census.entries() {
        candidate.layout.pegs.insert(&name.key);
    }
    candidate
}

/// The words that stand for pegs, if a quarter of the moves need words that the lexicon lacks.
fn own_names<'a>(any_word: &'a Profile, known_labels: &Profile) -> Vec<&'a str> {
    if 4 * known_labels.moves >= 3 * any_word.moves {
        return Vec::new();
    }
    // In all but the shortest transcripts, a word that is used once is no peg.
    let is_short = any_word.moves < FEWEST_TO_TRUST && known_labels.moves == 0;
    let regulars = any_word.census.entries().iter().filter(|(_, uses)| is_short || *uses > 1);
    let regulars: Vec<_> = regulars.map(|(name, _)| name.key.as_str()).collect();
    if regulars.iter().all(|name| known_labels.census.contains(name)) {
        Vec::new()
    } else {
        regulars
    }
}

fn class(profile: &Profile) -> SlotClass {
    let (mut numbers, mut labels) = (0, 0);
    for (name, uses) in profile.census.entries() {
        if name.key.parse::<i64>().is_ok() {
            numbers += uses;
        } else {
            labels += uses;
        }
    }
    if numbers > CLEAR_MAJORITY * labels {
        SlotClass::Number
    } else if labels > CLEAR_MAJORITY * numbers {
        SlotClass::Label
    } else {
        SlotClass::LabelOrNumber
    }
}
