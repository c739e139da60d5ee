//! Why a transcript cannot be judged, and where.

use super::aside::Doubt;
use super::layout::Layout;
use crate::findings::FaultKind;
use crate::remedy::{Obstacle, OptionName, Remedy};
use crate::text::Excerpt;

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

    /// The refusal of a line in doubt.
    pub(super) fn of_doubt(doubt: Doubt, layout: &Layout) -> Self {
        let like = match layout.patterns().first() {
            Some(_) if layout.is_boards() => "a whole board".into(),
            Some(wording) => format!("a move like `{wording}`"),
            None => "a move like `A --> C`".into(),
        };
        let skip = Remedy::give(OptionName::Ignore).when("if it is no move");
        let read = Remedy::give(OptionName::Pattern).when("if it is a move");
        let obstacle = match doubt {
            Doubt::Alike => {
                Obstacle::new(format!("this is almost {like}, but not quite: complete it"))
                    .remedy(skip)
            }
            Doubt::OtherWording => {
                let cause = format!("this may be a move, but is not {like}");
                Obstacle::new(cause).remedy(read).remedy(skip)
            }
            Doubt::Surplus => {
                Obstacle::new(format!("this has more in it than {like}")).remedy(read).remedy(skip)
            }
            Doubt::NotNative => {
                let cause = "the native format has only moves like `A --> C`, `#` comments and \
                             blank lines: mend this line";
                let learn = Remedy::set(OptionName::Format, "auto").when("for another wording");
                Obstacle::new(cause).remedy(learn)
            }
            Doubt::PartOfBoard => {
                Obstacle::new("a board breaks off here, or a part of one is missing: complete it")
            }
            Doubt::PegContents => Obstacle::new(
                "this line shows the pegs' contents and not their names: make the program print \
                 each peg's name",
            ),
        };
        Self::new(FaultKind::MalformedMove, obstacle)
    }
}
