//! The result of learning.

use super::profile::Profile;
use crate::transcript::aside::Doubt;
use crate::transcript::layout::{Layout, Role, Wording};
use crate::transcript::refusal::Refusal;

/// A layout that no longer changes, and what was found out with it.
#[derive(Clone, Debug, Default)]
pub struct Frozen {
    pub layout: Layout,
    pub profile: Profile,
    /// The name of the strategy that found the layout.
    pub strategy: &'static str,
    /// Whether words, arrows or a heading say which peg is which.
    pub is_cued: bool,
    /// Whether words, a heading or the `[disk, from, to]` convention say which number is the disk.
    pub is_disk_cued: bool,
    /// Whether the moves' own words say that they are calls, sub-goals or the like.
    pub is_like_aside: bool,
}

impl Frozen {
    /// The refusal of a line that this rule finds in doubt.
    pub fn refusal(&self, doubt: Doubt, rule: &'static str) -> Refusal {
        Refusal::of_doubt(doubt, &self.layout).by(rule)
    }

    /// Whether the moves are sentences in which no known word says which peg is the source.
    pub fn guesses_direction(&self) -> bool {
        let names_source = |wording: &Wording| wording.is_sentence() && wording.has(Role::From);
        !self.is_cued && self.layout.shapes().iter().any(names_source)
    }
}
