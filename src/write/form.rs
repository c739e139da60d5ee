//! What a written transcript looks like.

use std::io::{self, Write};

use num_bigint::BigUint;

use super::style::{Spelling, Style};
use super::writer::{Framing, Writer};
use crate::kernel::{Move, Referee};
use crate::transcript::puzzle::{Stated, header_line};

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
}

impl Form {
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
        let mut stated = stated.clone();
        if !self.style.takes_labels() {
            stated.names = self.style.default_names(stated.puzzle.pegs());
        }
        let header = self.header.then(|| header_line(&stated));
        let framing = Framing { header, count, first_step, total: self.total };
        Writer::new(out, self.style, &stated.names, framing)
    }

    /// The most bytes that one of the puzzle's moves takes, without a step number.
    pub(crate) fn longest_move(&self, stated: &Stated) -> usize {
        Spelling::new(self.style, &stated.names).longest_move(stated.puzzle.disks())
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
