//! What to tell the user about a line that can be neither read nor skipped.

use super::layout::Layout;
use crate::findings::{Fault, FaultKind};
use crate::remedy::{Message, OptionName, Remedy};

const NOT_NATIVE: &str = "the native format has only moves like `A --> C`, `#` comments and blank lines: correct this line";
const PART_OF_BOARD: &str = "a board breaks off here, or a part of one is missing: complete it";
const PEG_CONTENTS: &str = "this line shows the pegs' contents and not their names: make the \
                            program print each peg's name";

/// Why text can be neither read as a move nor skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Malformed {
    /// It is close to the moves' shape.
    Incomplete,
    /// It may be a move in another wording.
    OtherWording,
    /// It has a move, and more that could change it.
    ExtraText,
    NotNative,
    /// It is a piece of a board that the rest is missing from.
    PartOfBoard,
    /// It gives the disks on two pegs in place of their names.
    PegContents,
}

impl Malformed {
    /// The refusal of a line that this rule can neither read nor skip.
    pub(super) fn refusal(self, rule: &'static str, layout: &Layout) -> Fault {
        let like = match layout.patterns().first() {
            Some(_) if layout.is_boards() => "a whole board".into(),
            Some(wording) => format!("a move like `{wording}`"),
            None => "a move like `A --> C`".into(),
        };
        let skip = |message: Message| message.suggest(OptionName::Ignore, "if it is no move");
        let read = |cause| Message::new(cause).suggest(OptionName::Pattern, "if it is a move");
        let message = match self {
            Self::Incomplete => {
                skip(format!("this is almost {like}, but not quite: complete it").into())
            }
            Self::OtherWording => skip(read(format!("this may be a move, but is not {like}"))),
            Self::ExtraText => skip(read(format!("this has more in it than {like}"))),
            Self::NotNative => Message::new(NOT_NATIVE)
                .remedy(Remedy::set(OptionName::Format, "auto").when("for another wording")),
            Self::PartOfBoard => PART_OF_BOARD.into(),
            Self::PegContents => PEG_CONTENTS.into(),
        };
        Fault::new(FaultKind::MalformedMove, message).by(rule)
    }
}
