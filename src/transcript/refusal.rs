//! Why a transcript cannot be judged, and where.

use super::layout::Layout;
use crate::findings::FaultKind;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::text::Excerpt;

const NOT_NATIVE: &str =
    "the native format has only moves like `A --> C`, `#` comments and blank lines: mend this line";
const PART_OF_BOARD: &str = "a board breaks off here, or a part of one is missing: complete it";
const PEG_CONTENTS: &str = "this line shows the pegs' contents and not their names: make the \
                            program print each peg's name";

/// Why text can be neither read as a move nor skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// It is close to the moves' shape.
    Alike,
    /// It may be a move in another wording.
    OtherWording,
    /// It has a move, and more that could change it.
    Surplus,
    NotNative,
    /// It is a piece of a board that the rest is missing from.
    PartOfBoard,
    /// It gives the disks on two pegs in place of their names.
    PegContents,
}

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
    pub(super) fn malformed(why: Malformed, rule: &'static str, layout: &Layout) -> Self {
        let like = match layout.patterns().first() {
            Some(_) if layout.is_boards() => "a whole board".into(),
            Some(wording) => format!("a move like `{wording}`"),
            None => "a move like `A --> C`".into(),
        };
        let skip = |obstacle: Obstacle| obstacle.suggest(OptionName::Ignore, "if it is no move");
        let read = |cause| Obstacle::new(cause).suggest(OptionName::Pattern, "if it is a move");
        let obstacle = match why {
            Malformed::Alike => {
                skip(format!("this is almost {like}, but not quite: complete it").into())
            }
            Malformed::OtherWording => skip(read(format!("this may be a move, but is not {like}"))),
            Malformed::Surplus => skip(read(format!("this has more in it than {like}"))),
            Malformed::NotNative => Obstacle::new(NOT_NATIVE)
                .remedy(Remedy::set(OptionName::Format, "auto").when("for another wording")),
            Malformed::PartOfBoard => PART_OF_BOARD.into(),
            Malformed::PegContents => PEG_CONTENTS.into(),
        };
        Self::new(FaultKind::MalformedMove, obstacle).by(rule)
    }
}
