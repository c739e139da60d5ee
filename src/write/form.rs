//! What a written transcript looks like.

use std::io::ErrorKind::InvalidInput;
use std::io::{self, Write};

use num_bigint::BigUint;

use super::style::Style;
use super::template::Template;
use super::writer::Writer;
use crate::error::Error;
use crate::kernel::{Move, Referee};
use crate::placeholders::filled;
use crate::setup::{Labels, Stated, header_line};

/// The format of a transcript. By default, bare `A --> C` lines.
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
    pub fn validate(&self, stated: &Stated) -> Result<(), Error> {
        Labels::listed(&self.labels).map_err(|why| Error::Form(why.to_string()))?;
        let (given, pegs) = (self.labels.len(), stated.names.len());
        if given != 0 && given != pegs {
            let why = format!("there are {pegs} pegs, but {given} names to write for them");
            return Err(Error::Form(why));
        }
        self.template().validate(&self.renamed(stated))
    }

    /// Whether the style always numbers the pegs, and so writes no labels.
    pub fn numbers_pegs(&self) -> bool {
        self.template.is_none() && matches!(self.style, Style::Pairs | Style::Triples)
    }

    /// The user's template, or else the style's.
    pub(super) fn template(&self) -> Template {
        self.template.clone().unwrap_or_else(|| self.style.template())
    }

    /// The puzzle with the names that are written for its pegs.
    pub(super) fn renamed(&self, stated: &Stated) -> Stated {
        let names = if self.numbers_pegs() {
            self.style.default_names(stated.puzzle.pegs())
        } else if self.labels.len() == stated.names.len() {
            self.labels.clone()
        } else {
            stated.names.clone()
        };
        Stated { puzzle: stated.puzzle.clone(), names }
    }

    /// The writer for `count` moves in this puzzle.
    pub(crate) fn writer(&self, stated: &Stated, count: &BigUint) -> Writer {
        Writer::new(&self.template(), &self.renamed(stated).names, self.frame(stated, count))
    }

    /// Plays `count` moves and writes each with the disk that it takes. Gives the referee after them.
    pub(crate) fn write_legal(
        &self,
        stated: &Stated,
        count: &BigUint,
        moves: impl Iterator<Item = io::Result<Move>>,
        out: impl Write,
    ) -> io::Result<Referee> {
        let mut referee = Referee::new(stated.puzzle.clone());
        let played = moves.map(|made| {
            let made = made?;
            Ok((made, referee.play(made).map_err(|why| io::Error::new(InvalidInput, why))?))
        });
        self.writer(stated, count).write_moves(played, out)?;
        Ok(referee)
    }

    /// All the text before the moves, and all after them.
    pub(super) fn frame(&self, stated: &Stated, count: &BigUint) -> (String, String) {
        let (stated, count) = (&self.renamed(stated), &*count.to_string());
        let Template { before, after, .. } = self.template();
        let (disks, pegs) = (stated.puzzle.disks().to_string(), stated.puzzle.pegs().to_string());
        let values = [("{n}", disks.as_str()), ("{k}", &pegs), ("{count}", count)];
        let line_end = if count == "0" { "" } else { "\n" };
        let before = filled(&before, &values);
        let after = filled(after.as_deref().unwrap_or(line_end), &values);
        let header = self.header.then(|| header_line(stated));
        let total = self.total.then_some(count);

        if self.template.is_none() && self.style == Style::Json && (self.header || self.total) {
            // JSON has no comments, so the list goes into an object with the header and the total.
            let header = header.map(|line| format!("\"header\":{},\n", serde_json::json!(line)));
            let total = total.map(|count| format!(",\n\"total\":{count}"));
            let (header, total) = (header.unwrap_or_default(), total.unwrap_or_default());
            return (format!("{{{header}\"moves\":["), format!("\n]{total}}}\n"));
        }
        let header = header.map(|line| line + "\n").unwrap_or_default();
        let total = total.map(|count| format!("# total moves: {count}\n")).unwrap_or_default();
        (header + &before, after + &total)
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
pub fn transcript(
    stated: &Stated,
    moves: &[Move],
    form: &Form,
    mut out: impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    form.write_legal(stated, &moves.len().into(), moves.iter().copied().map(Ok), &mut text)?;
    out.write_all(&text).and_then(|()| out.flush())
}
