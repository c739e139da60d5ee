//! What a written transcript looks like.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::style::{Spelling, Style};
use super::template::Template;
use super::writer::{Framing, Writer};
use crate::kernel::{Move, Referee};
use crate::remedy::Obstacle;
use crate::setup::{Labels, Stated, header_line};

/// The style of the moves, and what surrounds them. By default, bare `A --> C` lines.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Form {
    /// How to write each move.
    pub style: Style,
    /// Whether to begin with a line that states the puzzle.
    pub header: bool,
    /// Whether to end with the number of moves written.
    pub total: bool,
    /// The user's own format, in place of the style.
    pub template: Option<Template>,
    /// The names to write for the pegs, in place of the puzzle's own.
    pub labels: Vec<String>,
}

impl Form {
    /// Refuses labels that do not fit the puzzle, and a template whose text could not be read back.
    pub fn validate(&self, stated: &Stated) -> Result<(), Obstacle> {
        Labels::listed(&self.labels).map_err(|why| why.0)?;
        let (given, pegs) = (self.labels.len(), stated.names.len());
        if given != 0 && given != pegs {
            return Err(
                format!("there are {pegs} pegs, but {given} names to write for them").into()
            );
        }
        self.template.as_ref().map_or(Ok(()), |template| template.validate(&self.renamed(stated)))
    }

    /// Whether any labels are left unused, since the style always numbers the pegs.
    pub fn numbers_pegs(&self) -> bool {
        !self.written_style().takes_labels()
    }

    pub(super) fn shows_disk(&self) -> bool {
        let in_style = matches!(self.style, Style::Sentence | Style::Triples | Style::Json);
        self.template.as_ref().map_or(in_style, Template::shows_disk)
    }

    /// A template has the header and the total of the plain style.
    fn written_style(&self) -> Style {
        if self.template.is_some() { Style::Arrow } else { self.style }
    }

    fn renamed(&self, stated: &Stated) -> Stated {
        let names = if self.numbers_pegs() {
            self.style.default_names(stated.puzzle.pegs())
        } else if self.labels.len() == stated.names.len() {
            self.labels.clone()
        } else {
            stated.names.clone()
        };
        Stated { puzzle: stated.puzzle.clone(), names }
    }

    /// A writer for `count` moves, numbered from 1.
    pub(crate) fn writer<W: Write>(&self, out: W, stated: &Stated, count: BigUint) -> Writer<W> {
        self.writer_from(1u8.into(), out, stated, count)
    }

    /// The same from any step. A header calls the pegs what the moves call them.
    pub(super) fn writer_from<W: Write>(
        &self,
        first_step: BigUint,
        out: W,
        stated: &Stated,
        count: BigUint,
    ) -> Writer<W> {
        let stated = &self.renamed(stated);
        let template = self.template.as_ref().map(|it| it.fitted(stated, &count.to_string()));
        let header = self.header.then(|| header_line(stated));
        let framing = Framing { header, count, first_step, total: self.total };
        let writer = Writer::new(out, self.written_style(), &stated.names, framing);
        if let Some(template) = template { writer.with_template(template) } else { writer }
    }

    /// The most bytes that one of the puzzle's moves takes, without a step number.
    pub(crate) fn longest_move(&self, stated: &Stated) -> usize {
        match &self.template {
            Some(template) => template.fitted(stated, "").longest_move(stated.puzzle.disks()),
            None => Spelling::new(self.style, &stated.names).longest_move(stated.puzzle.disks()),
        }
    }
}

/// Writes moves that were made from the puzzle's start. They need not reach its goal.
///
/// ```
/// use hanoi_check::write::{Form, Style, transcript};
/// use hanoi_check::{Move, Peg, Puzzle};
///
/// let mut form = Form::default();
/// form.style = Style::Sentence;
/// let mut text = Vec::new();
/// transcript(&Puzzle::classic(3, 3)?.into(), &[Move::new(Peg(0), Peg(2))], &form, &mut text)?;
/// assert_eq!(text, b"Move disk 1 from A to C\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If writing fails. For an illegal move the error has the kind [`io::ErrorKind::InvalidInput`] and
/// holds the [`Violation`](crate::Violation), and nothing is written.
pub fn transcript(stated: &Stated, moves: &[Move], form: &Form, out: impl Write) -> io::Result<()> {
    let mut referee = Referee::new(stated.puzzle.clone());
    let disks: Result<Vec<_>, _> = moves.iter().map(|&made| referee.play(made)).collect();
    let disks = disks.map_err(|broken| io::Error::new(io::ErrorKind::InvalidInput, broken))?;

    let mut writer = form.writer(out, stated, moves.len().into());
    for (&made, disk) in moves.iter().zip(disks) {
        writer.write(made, disk)?;
    }
    writer.finish().map(drop)
}
