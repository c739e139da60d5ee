//! Moves in the user's own format.

use std::str::FromStr;

use crate::error::Error;
use crate::placeholders::{Field, MOVE_FIELDS, Piece, parse};
use crate::setup::Stated;

/// The exact text of a move, with placeholders, and the text around the moves.
///
/// ```
/// use hanoi_check::write::{Form, Template, transcript};
/// use hanoi_check::{Move, Peg, Puzzle};
///
/// let mut template: Template = r#"["{from}", "{to}"]"#.parse()?;
/// (template.before, template.between, template.after) = ("[".into(), ", ".into(), Some("]".into()));
/// let (mut form, mut text) = (Form::default(), Vec::new());
/// form.template = Some(template);
/// transcript(&Puzzle::classic(1, 3)?.into(), &[Move::new(Peg(0), Peg(2))], &form, &mut text)?;
/// assert_eq!(text, br#"[["A", "C"]]"#);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Template {
    pub(super) pieces: Vec<Piece<Field>>,
    /// The text before the first move. Here and in `after`, `{n}`, `{k}` and `{count}` are the
    /// numbers of disks, pegs and moves.
    pub before: String,
    /// The text between two moves; by default a line end.
    pub between: String,
    /// The text after the last move; by default a line end, if there are moves.
    pub after: Option<String>,
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let pieces = parse(text, &MOVE_FIELDS).map_err(Error::Syntax)?;
        let template = Self { pieces, before: String::new(), between: "\n".into(), after: None };
        if template.has(Field::To) && (template.has(Field::From) || template.has(Field::Disk)) {
            return Ok(template);
        }
        let why = "a template needs {to}, and {from} or {disk}, or its moves cannot be read back";
        Err(Error::Syntax(why.into()))
    }
}

impl Template {
    /// Sets the text before, between and after the moves, as far as it is given.
    pub(crate) fn framed(self, [before, between, after]: [Option<String>; 3]) -> Self {
        let (before, between) = (before.unwrap_or(self.before), between.unwrap_or(self.between));
        Self { pieces: self.pieces, before, between, after }
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.pieces.contains(&Piece::Placeholder(field))
    }

    /// Refuses placeholders that would run together, so that two moves could have one text.
    pub(super) fn validate(&self, Stated { puzzle, names }: &Stated) -> Result<(), Error> {
        let is_number = |piece: &_| matches!(piece, Piece::Placeholder(Field::Disk | Field::Step));
        let varies_in_length = |piece: &&Piece<Field>| match piece {
            Piece::Placeholder(Field::Disk) => puzzle.disks() >= 10,
            Piece::Placeholder(Field::Step) => true,
            _ => names.iter().any(|name| name.len() != names[0].len()),
        };
        let has_digits = names.iter().any(|name| name.contains(|c: char| c.is_ascii_digit()));
        for adjacent in self.pieces.split(|piece| matches!(piece, Piece::Text(_))) {
            let varying: Vec<_> = adjacent.iter().filter(varies_in_length).collect();
            if varying.windows(2).any(|two| has_digits || is_number(two[0]) == is_number(two[1])) {
                let why = "two placeholders would run together: put a sign between them";
                return Err(Error::Form(why.into()));
            }
        }
        Ok(())
    }
}
