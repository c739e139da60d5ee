//! Why a transcript cannot be judged, and where.

use super::aside::Doubt;
use super::layout::Layout;
use crate::findings::FaultKind;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::text::Excerpt;

const NOT_NATIVE: &str =
    "the native format has only moves like `A --> C`, `#` comments and blank lines: mend this line";
const PART_OF_BOARD: &str = "a board breaks off here, or a part of one is missing: complete it";
const PEG_CONTENTS: &str = "this line shows the pegs' contents and not their names: make the \
                            program print each peg's name";

/// The reason for an `unreadable` verdict.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub kind: FaultKind,
    pub obstacle: Obstacle,
    pub excerpt: Option<Excerpt>,
    /// The name of the rule that refused, if one did.
    pub rule: Option<&'static str>,
}

impl Refusal {
    pub fn new(kind: FaultKind, obstacle: impl Into<Obstacle>) -> Self {
        Self { kind, obstacle: obstacle.into(), excerpt: None, rule: None }
    }

    #[must_use]
    pub fn at(self, excerpt: impl Into<Option<Excerpt>>) -> Self {
        Self { excerpt: excerpt.into(), ..self }
    }

    #[must_use]
    pub fn by(self, rule: &'static str) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The refusal of a line that this rule can neither read nor skip.
    pub(super) fn of_doubt(doubt: Doubt, rule: &'static str, layout: &Layout) -> Self {
        let like = match layout.patterns().first() {
            Some(_) if layout.is_boards() => "a whole board".into(),
            Some(wording) => format!("a move like `{wording}`"),
            None => "a move like `A --> C`".into(),
        };
        let skip = Remedy::give(OptionName::Ignore).when("if it is no move");
        let read = Remedy::give(OptionName::Pattern).when("if it is a move");
        let learn = Remedy::set(OptionName::Format, "auto").when("for another wording");
        let (cause, remedies) = match doubt {
            Doubt::Alike => {
                (format!("this is almost {like}, but not quite: complete it"), vec![skip])
            }
            Doubt::OtherWording => {
                (format!("this may be a move, but is not {like}"), vec![read, skip])
            }
            Doubt::Surplus => (format!("this has more in it than {like}"), vec![read, skip]),
            Doubt::NotNative => (NOT_NATIVE.into(), vec![learn]),
            Doubt::PartOfBoard => (PART_OF_BOARD.into(), vec![]),
            Doubt::PegContents => (PEG_CONTENTS.into(), vec![]),
        };
        Self::new(FaultKind::MalformedMove, Obstacle { remedies, ..Obstacle::new(cause) }).by(rule)
    }
}
