//! Layouts from patterns: those that the user gives, and those that a refusal offers.

use super::learned::Learned;
use super::profile::Profile;
use super::row::FEWEST_TO_TRUST;
use super::sample::Sample;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::layout::{Layout, MoveSource, Pattern, SlotClass, Spacing, Wording};
use crate::transcript::record::Content;

/// Labels or numbers are the pegs' class if they are this many times as common as the other.
const CLEAR_MAJORITY: u64 = 3;

/// The patterns say where the pegs stand. The sample says what they look like, so that
/// `{from} to {to}` does not find a move in `Welcome to Hanoi`.
pub fn candidate(sample: &Sample, patterns: &[Pattern]) -> Learned {
    let (source, spacing) = (MoveSource::Given, Spacing::ManyALine);
    let mut base = Layout { source, spacing, ..sample.base.clone() };
    patterns.iter().for_each(|pattern| pattern.adapt(&mut base.dialect));
    let has_pictures = sample.pictures().is_some();
    let with = |base: &Layout, class| {
        let wordings = Vec::from_iter(patterns.iter().map(|it| it.wording(&base.dialect, class)));
        let has_pictures = has_pictures && !wordings.iter().any(Wording::is_bare);
        Layout { wordings, has_pictures, ..base.clone() }
    };

    let mut any_word = Profile::new(&with(&base, SlotClass::Anything), sample);
    if any_word.moves == 0 {
        base.spacing = Spacing::AcrossLines;
        any_word = Profile::new(&with(&base, SlotClass::Anything), sample);
    }
    let known_labels = Profile::new(&with(&base, SlotClass::LabelOrNumber), sample);
    // In all but the shortest transcripts, a word that is used once is no peg.
    let is_short = any_word.moves < FEWEST_TO_TRUST && known_labels.moves == 0;
    let names = any_word.label_counts.entries().iter().filter(|(_, uses)| is_short || *uses > 1);
    // Other words are pegs if a quarter of the moves need them.
    if 4 * known_labels.moves < 3 * any_word.moves
        && names.clone().any(|(name, _)| !known_labels.label_counts.contains(&name.key))
    {
        base.dialect.names.extend(names.map(|(name, _)| name.key.clone()));
    }
    let layout = with(&base, class(&any_word));
    Learned { strategy: "pattern", ..Learned::with_found_pegs(sample, layout) }
}

fn class(profile: &Profile) -> SlotClass {
    let (mut numbers, mut labels) = (0, 0);
    for (name, uses) in profile.label_counts.entries() {
        if name.key.parse::<i64>().is_ok() { numbers += uses } else { labels += uses }
    }
    if numbers > CLEAR_MAJORITY * labels {
        SlotClass::Number
    } else if labels > CLEAR_MAJORITY * numbers {
        SlotClass::Label
    } else {
        SlotClass::LabelOrNumber
    }
}

/// A remedy that gives these wordings as patterns, if those read the sample as the wordings do.
pub fn remedy(sample: &Sample, layout: &Layout, wordings: &[Wording]) -> Option<Remedy> {
    let moves = |layout| {
        let mut moves = Vec::new();
        sample.scan(layout, |record| {
            if let Content::Move(it) = record.content {
                moves.push((it.from, it.to, it.disk));
            }
        });
        moves
    };
    let texts: Vec<_> = wordings.iter().map(ToString::to_string).collect();
    let patterns: Option<Vec<Pattern>> = texts.iter().map(|text| text.parse().ok()).collect();
    let given = candidate(sample, &patterns?);
    let meant = Layout { wordings: wordings.into(), ..layout.clone() };
    let works = given.profile.malformed.is_empty() && moves(&given.layout) == moves(&meant);
    works.then(|| Remedy::set_each(OptionName::Pattern, texts))
}
