//! Patterns to offer with a refusal. Each is tried on the sample first, and offered only if it reads
//! the text as it claims to.

use super::candidate::Ambiguity;
use super::given;
use super::sample::Sample;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::layout::{Layout, Pattern, Wording};
use crate::transcript::scan::{Content, Place};

/// One remedy for each reading, if patterns can express every one.
pub fn remedies(sample: &Sample, layout: &Layout, ambiguity: &Ambiguity) -> Vec<Remedy> {
    let remedy = |wordings: &Vec<Wording>| {
        let texts: Vec<_> = wordings.iter().map(ToString::to_string).collect();
        let patterns: Option<Vec<Pattern>> = texts.iter().map(|text| text.parse().ok()).collect();
        let given = given::candidate(sample, &patterns?);
        let meant = Layout { wordings: wordings.clone(), ..layout.clone() };
        let works = given.profile.doubts.is_empty()
            && moves(&given.layout, sample) == moves(&meant, sample);
        works.then(|| Remedy::set_each(OptionName::Pattern, texts))
    };
    let all: Option<_> = ambiguity.readings.iter().map(remedy).collect();
    all.unwrap_or_else(|| vec![Remedy::give(OptionName::Pattern)])
}

fn moves(layout: &Layout, sample: &Sample) -> Vec<(Option<Place>, Place, Option<i64>)> {
    let mut moves = Vec::new();
    sample.scan(layout, |record| {
        if let Content::Move(claim) = record.content {
            moves.push((claim.from, claim.to, claim.disk));
        }
    });
    moves
}
