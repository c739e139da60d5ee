//! What a rule can decide.

use crate::transcript::aside::{Aside, Doubt, Reason, Scope};
use crate::transcript::rule::Rule;

/// What a rule says that some text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    KeepMove,
    Skip(Reason, Scope),
    Refuse(Doubt),
}

/// What some text turned out to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Decision {
    KeepMove,
    Skip(Aside),
    /// With the name of the rule.
    Refuse(Doubt, &'static str),
}

type Text = &'static str;

/// A rule for text that does no harm to the move beside it.
pub const fn keep<T>(name: Text, example: Text, applies: T) -> Rule<T, Outcome> {
    Rule { name, example, applies, outcome: Outcome::KeepMove }
}

/// A rule for text that is skipped wherever it stands.
pub const fn skip<T>(name: Text, example: Text, why: Reason, applies: T) -> Rule<T, Outcome> {
    Rule { name, example, applies, outcome: Outcome::Skip(why, Scope::Anywhere) }
}

/// A rule for text that is skipped before or after the moves, and refused among them.
pub const fn skip_outside<T>(name: Text, example: Text, why: Reason, test: T) -> Rule<T, Outcome> {
    Rule { name, example, applies: test, outcome: Outcome::Skip(why, Scope::OutsideMoves) }
}

/// A rule for text that can be neither read nor skipped.
pub const fn refuse<T>(name: Text, example: Text, why: Doubt, applies: T) -> Rule<T, Outcome> {
    Rule { name, example, applies, outcome: Outcome::Refuse(why) }
}

impl<T> Rule<T, Outcome> {
    /// Its decision. If that is to skip the text, `describe` adds what the text says.
    pub fn decide(&self, describe: impl FnOnce(Aside) -> Aside) -> Decision {
        match self.outcome {
            Outcome::KeepMove => Decision::KeepMove,
            Outcome::Skip(reason, scope) => {
                Decision::Skip(describe(Aside { scope, ..Aside::new(self.name, reason) }))
            }
            Outcome::Refuse(doubt) => Decision::Refuse(doubt, self.name),
        }
    }
}
