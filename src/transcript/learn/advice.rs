//! Patterns to offer with a refusal. Each is tried on the sample first, and offered only if it reads
//! the text as it claims to.

use super::candidate::Candidate;
use super::choose::Rivalry;
use super::given;
use super::profile::scan;
use super::sample::Sample;
use crate::remedy::{OptionName, Remedy};
use crate::transcript::layout::{Layout, MoveSource, Pattern, Wordings};
use crate::transcript::scan::{Content, Place};

/// One remedy for each rival reading, if a pattern can express each.
pub fn for_rivals(sample: &Sample, candidate: &Candidate, rivalry: &Rivalry) -> Vec<Remedy> {
    let mut remedies = Vec::new();
    for shapes in &rivalry.readings {
        let wordings = candidate.layout.wordings().cloned().unwrap_or_default();
        let form = MoveSource::Learned(Wordings { shapes: shapes.clone(), ..wordings });
        let meant = claims(&Layout { form, ..candidate.layout.clone() }, sample);
        let patterns: Vec<_> = shapes.iter().map(ToString::to_string).collect();
        if with_patterns(sample, &patterns)
            .is_some_and(|given| claims(&given.layout, sample) == meant)
        {
            remedies.push(Remedy::set_each(OptionName::Pattern, patterns));
        }
    }
    // Some of the readings must not pass for all of them.
    if remedies.len() < rivalry.readings.len() {
        return vec![Remedy::give(OptionName::Pattern)];
    }
    remedies
}

/// What these patterns make of the sample, unless they leave a line in doubt.
fn with_patterns(sample: &Sample, patterns: &[String]) -> Option<Candidate> {
    let patterns: Vec<Pattern> =
        patterns.iter().map(|text| text.parse().ok()).collect::<Option<_>>()?;
    let candidate = given::candidate(sample, &patterns);
    if candidate.profile.doubts.is_empty() { Some(candidate) } else { None }
}

fn claims(layout: &Layout, sample: &Sample) -> Vec<(Option<Place>, Place, Option<i64>)> {
    let mut claims = Vec::new();
    scan(layout, sample, |record| {
        if let Content::Move(claim) = record.content {
            claims.push((claim.from, claim.to, claim.disk));
        }
    });
    claims
}
